//! Asking for the shortest path.

use super::member::Member;
use super::options::OptionTable;
use super::search::own_map;
use crate::base::{DoorId, Table, Value};
use crate::nav::{Path, PathQuery};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Target, World};

/// What asking for a path costs of a call's budget, besides the work of the search.
const PATH_FUEL: usize = 1000;
/// In metres.
const LARGEST_CLEARANCE: f32 = 100.0;
const CENTIMETRES_IN_A_METRE: f32 = 100.0;

pub const OPTIONS: OptionTable =
    OptionTable { class: "PathOptions", keys: &["clearance", "within", "open_doors", "known"] };

pub const AGENT_MEMBERS: &[Member] = &[Member::method("path_length", path_length), Member::method("path_to", path_to)];

fn path_length(native: &mut Native) -> BindingResult {
    let length = find_path(native)?.map_or(f64::INFINITY, |path| path.length);
    native.give(Value::Number(length))
}

/// Gives the corners and the length, or nil.
fn path_to(native: &mut Native) -> BindingResult {
    let Some(path) = find_path(native)? else { return native.give(Value::Nil) };
    let corners = Table::list(path.points.into_iter().map(Value::Vector));
    native.stack.push_entries(&corners, 0, false);
    native.stack.push_number(path.length);
    Ok(2)
}

fn find_path(native: &mut Native) -> Result<Option<Path>, String> {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let options = native.options(3, OPTIONS.keys)?;
    native.stack.burn(PATH_FUEL)?;
    let context = native.context()?;
    let keeps_to_own_map = options.flag("known")?.unwrap_or(false);
    let map = if keeps_to_own_map { Some(own_map(context)?.map.clone()) } else { None };
    let opens_doors = options.flag("open_doors")?.unwrap_or(true);

    let world = context.world();
    let from = world.body(agent).position;
    let radius = world.radius_of(agent);
    let clearance = options.amount("clearance")?.map_or(radius, |asked| usable_clearance(asked).max(radius));
    let slack = options.amount("within")?.unwrap_or(0.0) + half_width_of_place(world, target);
    let is_barred = |door: DoorId| {
        let state = context.door(door);
        if opens_doors { state.is_barred() } else { !state.is_open() }
    };
    let navigator = context.tick_context.navigator;
    let to = world.locate(target, from);
    let query = PathQuery { slack, barred: &is_barred, ..PathQuery::new(from, to, clearance) };
    let Some(map) = map else { return Ok(navigator.find_path(&query)) };
    // The agent's map is of the regions for its own radius, so a greater clearance cannot be kept.
    let is_known = |region: u32| map.knows(region);
    Ok(navigator.find_path(&PathQuery { clearance: radius, known_regions: Some(&is_known), ..query }))
}

/// In whole centimetres, since every distinct clearance needs a mesh of its own.
fn usable_clearance(asked: f32) -> f32 {
    (asked.min(LARGEST_CLEARANCE) * CENTIMETRES_IN_A_METRE).round() / CENTIMETRES_IN_A_METRE
}

/// How far from the middle of a place a path may end. It is 0 for any other target.
fn half_width_of_place(world: &World, target: Target) -> f32 {
    let Target::Place(id) = target else { return 0.0 };
    world.level.places[id.index()].shape.bounding_box().size().min_element() / 2.0
}
