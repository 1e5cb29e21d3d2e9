//! Which parts of the scenario are selected, and what a window shows of them.

use std::collections::HashMap;

use zaroff_engine::Vec2;
use zaroff_engine::inspect::{Inspector, Pick, TomlValue};

use crate::command::Pointer;
use crate::forms::{self, Field};
use crate::parts::{Part, Section};
use crate::rewrite::put_value;
use crate::session::Session;
use crate::shapes::{self, Handle, Outline};

#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    pub parts: Vec<Part>,
    /// The outlines of those that were picked in the world, for want of a shape in the scenario.
    picked_outlines: HashMap<Part, Vec<Outline>>,
    /// What the selected group is to run, while that still lacks an argument.
    pub unfinished_call: Option<Call>,
}

/// A group's `run` and `args`.
#[derive(Clone, PartialEq)]
pub struct Call {
    pub run: Option<TomlValue>,
    pub args: TomlValue,
}

/// The selected parts, as a window shows them.
#[derive(Default)]
pub struct SelectionView {
    /// In the order in which they were selected.
    pub parts: Vec<Part>,
    /// Of those that are on the floor which is shown.
    pub outlines: Vec<Outline>,
    /// There are none unless one part alone is selected.
    pub handles: Vec<Handle>,
    /// Those that all of the parts have.
    pub fields: Vec<Field>,
}

/// Whether a part's shape is a map's, and so cannot be changed here.
pub fn is_drawn_by_map(part: &Part, scenario: &TomlValue) -> bool {
    let needs_shape =
        matches!(part, Part::Table { section: Section::Walls | Section::Doors | Section::Places | Section::Links, .. });
    needs_shape && part.table(scenario).is_none_or(|table| shapes::shapes_in(table).all(|(key, _)| key == "queue"))
}

impl Selection {
    pub fn set(&mut self, parts: Vec<Part>) {
        *self = Self { parts, ..Self::default() };
    }

    /// With `adding`, the part joins those that are selected or, if it is among them, leaves them.
    pub fn choose(&mut self, part: Option<Part>, adding: bool) {
        self.unfinished_call = None;
        match part {
            Some(part) if adding && self.parts.contains(&part) => self.parts.retain(|other| *other != part),
            part if adding => self.parts.extend(part),
            part => self.set(part.into_iter().collect()),
        }
    }

    fn choose_pick(&mut self, pick: &Pick, adding: bool, scenario: &TomlValue) {
        let part = Part::of_pick(pick);
        self.choose(Some(part.clone()), adding);
        if is_drawn_by_map(&part, scenario) {
            let closed = |points: &Vec<Vec2>| Outline { points: points.clone(), is_closed: true };
            self.picked_outlines.insert(part, pick.outlines.iter().map(closed).collect());
        }
    }

    /// Lets go of the parts that an edit has taken away.
    pub fn keep_those_in(&mut self, scenario: &TomlValue) {
        self.parts.retain(|part| part.table(scenario).is_some() || self.picked_outlines.contains_key(part));
    }

    pub fn view(&self, inspector: Inspector, scenario: &TomlValue, floor: &str) -> SelectionView {
        let mut view = SelectionView { parts: self.parts.clone(), ..SelectionView::default() };
        for part in &self.parts {
            view.outlines.extend(self.picked_outlines.get(part).into_iter().flatten().cloned());
            if let Some(table) = part.table(scenario).filter(|_| part.is_on(floor, scenario)) {
                view.outlines.extend(shapes::outlines(table));
                if self.parts.len() == 1 {
                    view.handles = shapes::handles(table, !matches!(part, Part::Table { section: Section::Doors, .. }));
                }
            }
        }
        let mut scenario = scenario.clone();
        if let (Some(call), [Part::Table { name, .. }]) = (&self.unfinished_call, &self.parts[..]) {
            put_value(&mut scenario, &["groups", name, "run"], call.run.clone());
            put_value(&mut scenario, &["groups", name, "args"], Some(call.args.clone()));
        }
        view.fields = forms::common_fields(&self.parts, &scenario, inspector);
        view
    }
}

impl Session {
    /// Selects the agent under the pointer and its group, or nobody.
    pub(crate) fn select_agent_at(&mut self, pointer: Pointer) {
        let pick = self.pick(pointer).filter(|pick| pick.agent().is_some());
        self.select(pick.as_ref().and_then(Pick::agent));
        self.selection.choose(pick.as_ref().map(Part::of_pick), false);
    }

    pub(crate) fn select_part_at(&mut self, pointer: Pointer, adding: bool) {
        let Some(scenario) = self.inspector().map(Inspector::scenario_as_written) else { return };
        let pick = self.pick(pointer);
        self.select(pick.as_ref().and_then(Pick::agent));
        match pick {
            Some(pick) => self.selection.choose_pick(&pick, adding, &scenario),
            None => self.selection.choose(None, adding),
        }
    }

    /// Selects all that lies wholly within a rectangle of the floor that is shown.
    pub(crate) fn select_parts_within(&mut self, from: Vec2, to: Vec2) {
        let Some(scenario) = self.inspector().map(Inspector::scenario_as_written) else { return };
        let floor = self.shown_floor();
        let is_within = |point: &Vec2| point.cmpge(from.min(to)).all() && point.cmple(from.max(to)).all();
        let mut parts = Vec::new();
        for section in Section::ALL.into_iter().filter(|section| *section != Section::Floors) {
            for (name, table) in section.tables(&scenario) {
                let part = Part::named(section, name);
                let points: Vec<Vec2> =
                    shapes::outlines(table).into_iter().flat_map(|outline| outline.points).collect();
                if !points.is_empty() && points.iter().all(is_within) && part.is_on(&floor, &scenario) {
                    parts.push(part);
                }
            }
        }
        self.selection.set(parts);
    }
}
