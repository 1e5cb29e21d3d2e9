//! The tools that add to the world, and those that move or erase what is under the pointer.

use zaroff_engine::Vec2;
use zaroff_engine::inspect::{Input, Inspector, Pick, TomlValue};

use crate::command::{Drawing, Pointer};
use crate::doorway::cut_opening;
use crate::draft::Change;
use crate::parts::{Part, Section};
use crate::record::Tone;
use crate::rewrite::Rewrite;
use crate::session::Session;
use crate::shapes::{self, Shape, corners};

/// Metres from the highest floor to a new one.
const STOREY: f64 = 3.0;

impl Session {
    /// The name of the floor that is shown.
    pub(crate) fn shown_floor(&self) -> String {
        self.live.sim().map_or("", |sim| self.floor.name(sim)).to_owned()
    }

    /// The entries that put something on the floor which is shown, under these keys.
    fn floor_entries(&self, keys: &[&str]) -> Vec<(String, TomlValue)> {
        let Some(floor) = self.live.sim().and_then(|sim| self.floor.name_to_write(sim)) else { return Vec::new() };
        keys.iter().map(|&key| (key.into(), TomlValue::Text(floor.into()))).collect()
    }

    /// Makes a change that adds a part, and selects the part. Returns it, unless the change was refused.
    fn add_part(&mut self, add: impl FnOnce(&mut Rewrite) -> Part) -> Option<Part> {
        let mut rewrite = Rewrite::new(self.inspector()?, String::new());
        let part = add(&mut rewrite);
        let change = Change { title: format!("adding {}", part.title()), ..rewrite.change };
        self.try_change(change).inspect_err(|problems| self.say_not_changed(problems)).ok()?;
        self.selection.set(vec![part.clone()]);
        Some(part)
    }

    pub(crate) fn draw(&mut self, drawing: Drawing, from: Vec2, to: Vec2) {
        let floor = self.shown_floor();
        let on_floor =
            self.floor_entries(if drawing == Drawing::Link { &["from_floor", "to_floor"] } else { &["floor"] });
        self.add_part(|rewrite| {
            let shapes = match drawing {
                Drawing::Wall => vec![("line", Shape::Points(vec![from, to]))],
                Drawing::Room => vec![("line", Shape::Points([&corners(from, to)[..], &[from]].concat()))],
                Drawing::Block | Drawing::Place => vec![("rect", Shape::rect_between(from, to))],
                Drawing::Door => vec![("line", Shape::Points(cut_opening(rewrite, &floor, [from, to]).into()))],
                Drawing::Link => vec![("from", Shape::Point(from)), ("to", Shape::Point(to))],
            };
            let section = match drawing {
                Drawing::Wall | Drawing::Room | Drawing::Block => Section::Walls,
                Drawing::Door => Section::Doors,
                Drawing::Place => Section::Places,
                Drawing::Link => Section::Links,
            };
            let entries = shapes.into_iter().map(|(key, shape)| (key.to_owned(), shape.to_toml()));
            rewrite.add(section, section.noun(), &entries.chain(on_floor).collect::<Vec<_>>())
        });
    }

    /// Adds a group of one agent, or a kind of item.
    fn add_at(&mut self, section: Section, position: Vec2) -> Option<Part> {
        let mut entries = vec![("at".into(), Shape::Points(vec![position]).to_toml())];
        entries.extend(self.floor_entries(&["floor"]));
        self.add_part(|rewrite| rewrite.add(section, section.noun(), &entries))
    }

    pub(crate) fn add_group(&mut self, position: Vec2) {
        let Some(name) = self.add_at(Section::Groups, position).map(|part| part.title()) else { return };
        let newcomer = self.live.sim().and_then(|sim| sim.poses().find(|pose| pose.group == name));
        self.select(newcomer.map(|pose| pose.id));
        self.say(Tone::Good, format!("Added {name}. In Properties, choose what it runs and how many there are"));
    }

    pub(crate) fn add_item(&mut self, position: Vec2) {
        self.add_at(Section::Items, position);
    }

    /// The slot goes to the place that is there, or else to the one that is selected.
    pub(crate) fn add_slot(&mut self, position: Vec2) {
        let floor = self.shown_floor();
        let there = self.inspector().and_then(|inspector| inspector.pick_scenery(&floor, position, 0.0));
        let place_of = |part: &Part| match part {
            Part::Table { section: Section::Places, name: place } | Part::Slot { place, .. } => Some(place.clone()),
            _ => None,
        };
        let place = there.and_then(|pick| place_of(&Part::of_pick(&pick)));
        let Some(place) = place.or_else(|| self.selection.parts.iter().find_map(place_of)) else {
            return self.say(Tone::Warning, "A slot belongs to a place. Click inside one, or select one first");
        };
        let slot = TomlValue::Table(vec![("at".into(), Shape::Point(position).to_toml())]);
        self.add_part(|rewrite| rewrite.add_slot(&place, slot));
    }

    pub(crate) fn add_floor(&mut self) {
        let added = self.add_part(|rewrite| {
            let floors = Section::Floors.tables(&rewrite.scenario).iter();
            let highest = floors.filter_map(|(_, floor)| floor.get("elevation")?.as_number()).fold(0.0, f64::max);
            rewrite.add(Section::Floors, "floor", &[("elevation".into(), TomlValue::Number(highest + STOREY))])
        });
        if let Some(floor) = added {
            self.floor.choose(floor.title());
        }
    }

    pub(crate) fn drop_grabbed(&mut self, moved_by: Vec2) {
        let Some((pick, inspector)) = self.grabbed.take().zip(self.inspector()) else { return };
        match change_to_move_agent(inspector, &pick, moved_by) {
            Some(change) => self.make_change(change),
            None if pick.agent().is_none() => self.move_parts(&[Part::of_pick(&pick)], moved_by),
            None => {}
        }
    }

    pub(crate) fn erase(&mut self, pointer: Pointer) {
        let Some((pick, inspector)) = self.pick(pointer).zip(self.inspector()) else { return };
        match change_to_erase_one_agent(inspector, &pick) {
            Some(change) => self.make_change(change),
            None => self.delete_parts(vec![Part::of_pick(&pick)]),
        }
    }
}

fn change_to_move_agent(inspector: Inspector, pick: &Pick, dragged_by: Vec2) -> Option<Change> {
    let agent = pick.agent()?;
    let position = inspector.motion_of(agent)?.position;
    // The agent may have walked on since it was grabbed, so the drag is measured from its outline then.
    let to = shapes::middle(&pick.outlines[0]) + dragged_by;
    let edits = inspector.edit_to_move_agent(pick, to - position).into_iter().collect();
    Some(Change {
        inputs: vec![Input::Move { agent, to }],
        undo_inputs: vec![Input::Move { agent, to: position }],
        ..Change::new(format!("moving {}", pick.name), edits)
    })
}

/// `None` unless the pick is an agent, and not the last of its group.
fn change_to_erase_one_agent(inspector: Inspector, pick: &Pick) -> Option<Change> {
    let name = &pick.name;
    Some(Change {
        inputs: vec![Input::Remove { agent: pick.agent()? }],
        undo_inputs: vec![Input::ApplyGroupKey { group: name.clone(), key: "count".into() }],
        ..Change::new(format!("deleting one of {name}"), inspector.edits_to_remove_agent(pick)?)
    })
}
