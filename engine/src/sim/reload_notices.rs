//! What a designer should be told of an edit, found by comparing the pack before it and after.

use crate::base::{Code, Diagnostic, Problems};
use crate::mind::Library;
use crate::pack::Scenario;
use crate::world::Fixture;

pub fn counted_agents(count: usize) -> String {
    if count == 1 { "1 agent".into() } else { format!("{count} agents") }
}

/// An editor that truncates before it writes leaves an empty file for a moment, which must not count as a deletion.
pub fn check_emptied(before: &Library, now: &Library) -> Result<(), Problems> {
    let mut problems = Vec::new();
    for (name, file) in &now.scripts {
        let had_code = before.scripts.get(name).is_some_and(|old| !old.standard && !old.text.trim().is_empty());
        if had_code && file.text.trim().is_empty() {
            let message = "this script is now empty; write it again, or delete the file";
            problems.push(Diagnostic::in_file(&file.path, 0, message).with_code(Code::BadDefinition));
        }
    }
    Problems::check(problems)
}

/// The changes that act only at the start of a run.
pub fn needs_restart(before: &Scenario, now: &Scenario) -> Vec<String> {
    let mut changes = Vec::new();
    if before.tick_rate != now.tick_rate {
        changes.push("`tick_rate`".to_owned());
    }
    if before.map_origin != now.map_origin {
        changes.push("moving the agents with the map, whose top left corner has moved,".to_owned());
    }
    let learned_file = |scenario: &Scenario| scenario.lessons.first().map(|lesson| lesson.span.file.text.clone());
    if learned_file(before) != learned_file(now) {
        changes.push("`learned`".to_owned());
    }
    for slot in 0..now.groups.len() {
        changes.extend(group_changes(before, now, slot));
    }
    for spec in &now.items {
        let name = &spec.kind.name;
        match before.items.iter().find(|old| old.kind.name == *name) {
            None if spec.placement.count > 0 => changes.push(format!("laying out the new items `{name}`")),
            Some(old) if !old.starts_like(spec) => changes.push(format!("how the items `{name}` start")),
            _ => {}
        }
    }
    changes.into_iter().map(|change| format!("{change} needs a restart to take effect")).collect()
}

fn group_changes(before: &Scenario, now: &Scenario, slot: usize) -> Vec<String> {
    let spec = &now.groups[slot];
    let name = &spec.group.name;
    match before.groups.get(slot) {
        None if spec.placement.count > 0 => vec![format!("the new group `{name}`")],
        Some(old) if spec.removed && !old.removed => vec![format!("removing the group `{name}`")],
        Some(_) if !spec.removed => {
            let keys = now.group_keys_needing_restart(before, slot);
            keys.iter().map(|key| format!("`groups.{name}.{key}`")).collect()
        }
        _ => Vec::new(),
    }
}

/// The places and doors that are gone, since whoever was on the way to one is about to fail.
pub fn vanished(before: &Scenario, now: &Scenario) -> Vec<String> {
    let notice = |noun: &str, old: &Fixture, new: &Fixture| {
        (old.present && !new.present).then(|| format!("the {noun} `{}` is gone", old.name))
    };
    let places = before.level.places.iter().zip(&now.level.places).filter_map(|(old, new)| notice("place", old, new));
    let doors =
        before.level.doors.iter().zip(&now.level.doors).filter_map(|(old, new)| notice("door", &old.frame, &new.frame));
    let floors = before.level.floors.iter().zip(&now.level.floors).filter(|(old, new)| old.present && !new.present);
    places.chain(doors).chain(floors.map(|(old, _)| format!("the floor `{}` is gone", old.name))).collect()
}
