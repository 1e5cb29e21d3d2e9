//! Renaming a part of the scenario, along with what the scenario says of it elsewhere.

use zaroff_engine::Pose;
use zaroff_engine::inspect::{Edit, TomlValue};

use crate::parts::{Part, Section};
use crate::record::Tone;
use crate::rewrite::Rewrite;
use crate::session::Session;

/// The keys whose values may name a thing of a section.
fn keys_that_name(section: Section) -> &'static [&'static str] {
    match section {
        Section::Groups => &["prey", "groups", "args", "params"],
        Section::Places => &["spawn", "args", "params"],
        Section::Floors => &["floor", "from_floor", "to_floor"],
        Section::Walls | Section::Doors | Section::Links | Section::Items => &["args", "params"],
    }
}

struct Renaming<'a> {
    section: Section,
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    /// Goes through a value, which is at `path`. It `may_name` the part if it is under a key that can.
    fn follow(&self, rewrite: &mut Rewrite, path: &[String], value: &TomlValue, may_name: bool) {
        if may_name && value.names().contains(&self.old) {
            let renamed = |item: &TomlValue| {
                if item.as_text() == Some(self.old) { TomlValue::Text(self.new.into()) } else { item.clone() }
            };
            let value = match value {
                TomlValue::List(items) => TomlValue::List(items.iter().map(renamed).collect()),
                name => renamed(name),
            };
            return rewrite.set_at(path, Some(value));
        }
        for (key, inner) in value.entries() {
            let inner_path = [path, std::slice::from_ref(key)].concat();
            if self.section == Section::Places && key == self.old && path.last().is_some_and(|last| last == "costs") {
                rewrite.change.edits.push(Edit::Rename(inner_path, self.new.into()));
                continue;
            }
            // At the top of the file, `groups` is the section and not a link's list of them.
            let is_naming_key = keys_that_name(self.section).contains(&key.as_str()) && inner_path != ["groups"];
            self.follow(rewrite, &inner_path, inner, may_name || is_naming_key);
        }
    }
}

impl Session {
    pub(crate) fn rename(&mut self, part: &Part, new: &str) {
        let Part::Table { section, name: old } = part else { return };
        let new = new.trim();
        let renamed = Part::named(*section, new);
        let Some(mut rewrite) = self.begin_rewrite("renaming", std::slice::from_ref(part)) else { return };
        if new.is_empty() || renamed.table(&rewrite.scenario).is_some() {
            return self.say(Tone::Bad, format!("Not renamed: give {old} a name that no other {} has", section.noun()));
        }
        let scenario = rewrite.scenario.clone();
        Renaming { section: *section, old, new }.follow(&mut rewrite, &[], &scenario, false);
        rewrite.change.edits.push(Edit::Rename(vec![section.key().into(), old.clone()], new.into()));
        // The old agents must go before the new ones come, or they would stand in their way.
        rewrite.bring_run_into_line(*section, old, None);
        rewrite.bring_run_into_line(*section, new, None);
        rewrite.change.undo_inputs.reverse();
        if scenario.get("extends").is_some()
            && let Some(table) = part.table(&rewrite.scenario).cloned()
        {
            // What is inherited is not in this file to be renamed.
            rewrite.fill(&renamed, table.entries());
            rewrite.delete(part);
        }

        let was_shown = *section == Section::Floors && self.shown_floor() == *old;
        let is_selected = |pose: Pose| Some(pose.id) == self.selected && pose.group == old;
        let was_of_selected =
            *section == Section::Groups && self.live.sim().is_some_and(|sim| sim.poses().any(is_selected));
        if let Err(problems) = self.try_change(rewrite.change) {
            return self.say_not_changed(&problems);
        }
        if self.selection.parts.contains(part) {
            self.selection.set(vec![renamed]);
        }
        if was_of_selected {
            let first = self.live.sim().and_then(|sim| sim.poses().find(|pose| pose.group == new));
            self.selected = first.map(|pose| pose.id);
        }
        if was_shown {
            self.floor.choose(new.into());
        }
        self.say_renamed(old, new);
    }

    /// Says which of the pack's files still spell out the old name.
    pub(crate) fn say_renamed(&self, old: &str, new: &str) {
        let editing = self.project().editing();
        let mentions_it = |path: &String| {
            let is_open = editing.scenario_path().as_ref() == Some(path);
            let text = if is_open { editing.draft().ok() } else { editing.read(path).ok().flatten() };
            text.is_some_and(|text| text.contains(&format!("\"{old}\"")) || text.contains(&format!("'{old}'")))
        };
        let own_files = editing.sources().into_iter().filter(|file| !file.standard).map(|file| file.path);
        let files: Vec<String> = own_files.filter(mentions_it).collect();
        if files.is_empty() {
            self.say(Tone::Good, format!("Renamed {old} to {new}"));
        } else {
            self.say(Tone::Warning, format!("Renamed {old} to {new}, but \"{old}\" is still in {}", files.join(", ")));
        }
    }
}
