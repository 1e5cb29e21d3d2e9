//! Moving, reshaping, duplicating and deleting the selected parts, and setting their keys.

use std::cmp::Reverse;

use zaroff_engine::Vec2;
use zaroff_engine::inspect::TomlValue;

use crate::draft::Change;
use crate::parts::{Part, Section};
use crate::record::Tone;
use crate::rewrite::{Rewrite, put_value};
use crate::selection::{Call, is_drawn_by_map};
use crate::session::{Session, first_message};
use crate::shapes::{Grip, Handle, Shape};

/// Metres from a part to its duplicate.
const DUPLICATE_OFFSET: Vec2 = Vec2::ONE;

fn titles(parts: &[Part]) -> String {
    if let [only] = parts { only.title() } else { format!("{} things", parts.len()) }
}

/// A slot goes with its place, so it is left out if that is among the parts.
fn outermost(parts: &[Part]) -> Vec<Part> {
    let is_outermost = |part: &&Part| match part {
        Part::World => false,
        Part::Table { .. } => true,
        Part::Slot { place, .. } => !parts.contains(&Part::named(Section::Places, place)),
    };
    parts.iter().filter(is_outermost).cloned().collect()
}

impl Session {
    /// Begins a change to some parts. `None` if there are none, or if one is a map's, which it then says.
    pub(crate) fn begin_rewrite(&self, verb: &str, parts: &[Part]) -> Option<Rewrite<'_>> {
        let rewrite = Rewrite::new(self.inspector()?, format!("{verb} {}", titles(parts)));
        if let Some(drawn) = parts.iter().find(|part| is_drawn_by_map(part, &rewrite.scenario)) {
            let name = drawn.title();
            self.say(Tone::Warning, format!("{name} is drawn in the map. Change its shape or name in your map editor"));
            return None;
        }
        (!parts.is_empty()).then_some(rewrite)
    }

    pub(crate) fn move_parts(&mut self, parts: &[Part], by: Vec2) {
        let parts = outermost(parts);
        let Some(mut rewrite) = self.begin_rewrite("moving", &parts) else { return };
        let moved = parts.iter().filter(|part| rewrite.shift(part, by)).count();
        if moved == 0 {
            return self.say(Tone::Warning, format!("{} has no `at` to move; set one in Properties", titles(&parts)));
        }
        self.make_change(rewrite.change);
    }

    /// With nowhere to drag it to, the handle's vertex is taken out.
    pub(crate) fn drag_handle(&mut self, handle: &Handle, to: Option<Vec2>) {
        let [part] = &self.selection.parts[..] else { return };
        let Some(mut rewrite) = self.begin_rewrite("reshaping", &self.selection.parts) else { return };
        let Some(shape) = part.table(&rewrite.scenario).and_then(|table| Shape::read(table.get(&handle.key)?)) else {
            return;
        };
        let shape = match (to, handle.grip) {
            (Some(to), grip) => shape.dragged(grip, to),
            (None, Grip::Vertex(index)) => shape.without_vertex(index),
            (None, _) => return,
        };
        rewrite.set(part, &[&handle.key], Some(shape.to_toml()));
        self.make_change(rewrite.change);
    }

    pub(crate) fn duplicate_selection(&mut self) {
        let parts = outermost(&self.selection.parts);
        let Some(mut rewrite) = self.begin_rewrite("duplicating", &parts) else { return };
        let mut copies = Vec::new();
        for part in &parts {
            let Some(table) = part.table(&rewrite.scenario).cloned() else { continue };
            let copy = match part {
                Part::Table { section, name } => rewrite.add(*section, name, table.entries()),
                Part::Slot { place, .. } => rewrite.add_slot(place, table),
                Part::World => continue,
            };
            rewrite.shift(&copy, DUPLICATE_OFFSET);
            copies.push(copy);
        }
        match self.try_change(rewrite.change) {
            Ok(()) => self.selection.set(copies),
            Err(problems) => self.say_not_changed(&problems),
        }
    }

    pub(crate) fn delete_parts(&mut self, parts: Vec<Part>) {
        let mut parts = outermost(&parts);
        // Deleting a slot renumbers those after it.
        parts.sort_by_key(|part| if let Part::Slot { number, .. } = part { Reverse(*number) } else { Reverse(0) });
        let Some(mut rewrite) = self.begin_rewrite("deleting", &parts) else { return };
        for part in &parts {
            rewrite.delete(part);
        }
        match self.try_change(rewrite.change) {
            Ok(()) => self.selection.set(Vec::new()),
            Err(problems) => {
                // The problem's own message would advise on a misspelling, which would mislead here.
                let user = problems.0[0].location();
                self.say(Tone::Bad, format!("Not deleted, since {user} still uses {}", titles(&parts)));
            }
        }
    }

    /// Sets a key of some parts, or with `None` takes it out.
    pub(crate) fn set_field(
        &mut self,
        parts: &[Part],
        keys: &[String],
        value: Option<TomlValue>,
        gesture: Option<u64>,
    ) {
        if let [group @ Part::Table { section: Section::Groups, .. }] = parts
            && matches!(keys[0].as_str(), "run" | "args")
        {
            return self.set_call(group, keys, value);
        }
        let Some(inspector) = self.inspector() else { return };
        let mut rewrite = Rewrite::new(inspector, format!("setting {} of {}", keys.join("."), titles(parts)));
        for part in parts {
            let table = part.table(&rewrite.scenario);
            // The count may come from the `at` that `spawn` replaces.
            let uncounted_points = table.filter(|table| table.get("count").is_none()).and_then(|table| table.get("at"));
            if let Some(Shape::Points(points)) = uncounted_points.and_then(Shape::read).filter(|_| keys == ["spawn"]) {
                rewrite.set(part, &["count"], Some(TomlValue::Number(points.len() as f64)));
            }
            rewrite.set(part, keys, value.clone());
        }
        self.make_change(Change { gesture, ..rewrite.change });
    }

    /// `run` and `args` are right only together, so what is set of them is held until they are.
    fn set_call(&mut self, group: &Part, keys: &[String], value: Option<TomlValue>) {
        let Some(inspector) = self.inspector() else { return };
        let mut rewrite = Rewrite::new(inspector, format!("setting what {} runs", group.title()));
        let Some(table) = group.table(&rewrite.scenario) else { return };
        let no_args = TomlValue::Table(Vec::new());
        let old = Call { run: table.get("run").cloned(), args: table.get("args").cloned().unwrap_or(no_args.clone()) };
        let mut call = self.selection.unfinished_call.clone().unwrap_or(old.clone());
        if keys == ["run"] {
            let taken = inspector.argument_names(value.as_ref().and_then(TomlValue::as_text).unwrap_or_default());
            let kept = call.args.entries().iter().filter(|(name, _)| taken.contains(name));
            call = Call { run: value, args: TomlValue::Table(kept.cloned().collect()) };
        } else if keys == ["args"] {
            call.args = value.unwrap_or(no_args.clone());
        } else {
            put_value(&mut call.args, &keys[1..], value);
        }

        if call.run != old.run {
            rewrite.set(group, &["run"], call.run.clone());
        }
        // An argument that is inherited would show through a table that merely lacks it.
        for (name, _) in old.args.entries().iter().filter(|(name, _)| call.args.get(name).is_none()) {
            rewrite.set(group, &["args", name], None);
        }
        if call.args != old.args {
            rewrite.set(group, &["args"], Some(call.args.clone()).filter(|args| *args != no_args));
        }
        let outcome = self.try_change(rewrite.change);
        if let Err(problems) = &outcome {
            self.say(Tone::Warning, format!("Not applied yet: {}", first_message(problems)));
        }
        self.selection.unfinished_call = (outcome.is_err() && self.selection.parts == [group.clone()]).then_some(call);
    }
}
