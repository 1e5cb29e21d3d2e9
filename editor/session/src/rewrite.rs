//! Building up one change to a scenario, key by key.

use zaroff_engine::Vec2;
use zaroff_engine::inspect::{Edit, Input, Inspector, TomlValue};

use crate::draft::Change;
use crate::parts::{Part, Section};
use crate::shapes::shapes_in;

/// Puts a value at the end of some keys, or with `None` takes it out.
pub fn put_value(table: &mut TomlValue, keys: &[impl AsRef<str>], value: Option<TomlValue>) {
    let (TomlValue::Table(entries), Some((key, inner_keys))) = (table, keys.split_first()) else { return };
    let key = key.as_ref();
    if value.is_none() && inner_keys.is_empty() {
        return entries.retain(|(other, _)| other != key);
    }
    let position = entries.iter().position(|(other, _)| other == key).unwrap_or(entries.len());
    if position == entries.len() {
        entries.push((key.into(), TomlValue::Table(Vec::new())));
    }
    let (_, inner) = &mut entries[position];
    match value {
        Some(value) if inner_keys.is_empty() => *inner = value,
        value => put_value(inner, inner_keys, value),
    }
}

/// A change, and the scenario as it is with that change so far.
pub struct Rewrite<'a> {
    pub scenario: TomlValue,
    pub change: Change,
    inspector: Inspector<'a>,
}

impl<'a> Rewrite<'a> {
    pub fn new(inspector: Inspector<'a>, title: String) -> Self {
        Self { scenario: inspector.scenario_as_written(), change: Change::new(title, Vec::new()), inspector }
    }

    /// A name such as `wall_3`, from `wall` or `wall_1`, that nothing has had in this run.
    pub fn unused_name(&self, like: &str) -> String {
        let stem = like.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(like, |(stem, _)| stem);
        let is_written =
            |name: &str| Section::ALL.iter().any(|it| self.scenario.get_nested([it.key(), name]).is_some());
        let mut candidates = (1..).map(|number| format!("{stem}_{number}"));
        candidates
            .find(|name| !is_written(name) && !self.inspector.has_used_name(name))
            .expect("numbers do not run out")
    }

    /// Sets a key of a part, or with `None` takes it out. With no keys, that is the whole part.
    pub fn set(&mut self, part: &Part, keys: &[impl AsRef<str>], value: Option<TomlValue>) {
        let keys: Vec<&str> = keys.iter().map(AsRef::as_ref).collect();
        match part {
            Part::World => self.set_at(&keys, value),
            Part::Table { section, name } => {
                self.set_at(&[&[section.key(), name], &keys[..]].concat(), value);
                self.bring_run_into_line(*section, name, keys.first().copied());
            }
            Part::Slot { place, number } => {
                let mut slots = self.slots_of(place);
                match slots.get_mut(*number) {
                    Some(_) if keys.is_empty() => drop(slots.remove(*number)),
                    Some(slot) => put_value(slot, &keys, value),
                    None => return,
                }
                self.set_slots(place, slots);
            }
        }
    }

    pub fn delete(&mut self, part: &Part) {
        self.set(part, &[] as &[&str], None);
    }

    /// Adds a table with an unused name.
    pub fn add(&mut self, section: Section, like: &str, entries: &[(String, TomlValue)]) -> Part {
        let part = Part::named(section, &self.unused_name(like));
        self.fill(&part, entries);
        part
    }

    /// Gives a new table its keys.
    pub fn fill(&mut self, part: &Part, entries: &[(String, TomlValue)]) {
        let Part::Table { section, name } = part else { return };
        if entries.is_empty() {
            self.set_at(&[section.key(), name], Some(TomlValue::Table(Vec::new())));
        }
        for (key, value) in entries {
            self.set_at(&[section.key(), name, key], Some(value.clone()));
        }
        self.bring_run_into_line(*section, name, None);
    }

    pub fn add_slot(&mut self, place: &str, slot: TomlValue) -> Part {
        if self.scenario.get_nested(["places", place, "capacity"]).is_some() {
            self.set_at(&["places", place, "capacity"], None);
        }
        let mut slots = self.slots_of(place);
        let number = slots.len();
        slots.push(slot);
        self.set_slots(place, slots);
        Part::Slot { place: place.into(), number }
    }

    /// Moves every point of a part. A place takes its slots and its queue along. Returns whether it has any points.
    pub fn shift(&mut self, part: &Part, by: Vec2) -> bool {
        let Some(table) = part.table(&self.scenario).cloned() else { return false };
        for (key, shape) in shapes_in(&table) {
            self.set(part, &[key], Some(shape.moved(by).to_toml()));
        }
        if let Part::Table { section: Section::Places, name } = part {
            for number in 0..self.slots_of(name).len() {
                self.shift(&Part::Slot { place: name.clone(), number }, by);
            }
        }
        shapes_in(&table).next().is_some()
    }

    /// Has the run take up a change that a reload leaves for a restart. With no key, the table has come or gone.
    pub fn bring_run_into_line(&mut self, section: Section, name: &str, key: Option<&str>) {
        let input = match (section, key) {
            (Section::Groups, None) => Input::ApplyGroupKey { group: name.into(), key: "count".into() },
            (Section::Groups, Some(key)) if self.inspector.acts_only_at_start(key) => {
                Input::ApplyGroupKey { group: name.into(), key: key.into() }
            }
            (Section::Items, None | Some("count" | "at" | "spawn" | "floor" | "public")) => {
                Input::LayOutItems { kind: name.into() }
            }
            _ => return,
        };
        if !self.change.inputs.contains(&input) {
            self.change.inputs.push(input.clone());
            self.change.undo_inputs.push(input);
        }
    }

    fn slots_of(&self, place: &str) -> Vec<TomlValue> {
        self.scenario.get_nested(["places", place, "slots"]).map_or(Vec::new(), |slots| slots.items().to_vec())
    }

    fn set_slots(&mut self, place: &str, slots: Vec<TomlValue>) {
        self.set_at(&["places", place, "slots"], (!slots.is_empty()).then_some(TomlValue::List(slots)));
    }

    pub fn set_at(&mut self, keys: &[impl AsRef<str>], value: Option<TomlValue>) {
        let path = keys.iter().map(|key| key.as_ref().to_owned()).collect();
        self.change.edits.push(match &value {
            Some(value) => Edit::Set(path, value.to_string()),
            None => Edit::Remove(path),
        });
        put_value(&mut self.scenario, keys, value);
    }
}
