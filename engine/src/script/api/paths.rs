//! Asking for the cheapest path.

use glam::Vec2;

use super::member::Member;
use super::no_path::why_no_way;
use super::options::OptionTable;
use super::search::own_map;
use super::way::{Way, WayRequest};
use crate::base::{Handle, Location, Table, Value};
use crate::mind::{Context, MustWait};
use crate::nav::{Itinerary, PathAllowance, usable_clearance};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Target, World};

/// What asking for a path costs of a call's budget, besides the work of the search.
const PATH_FUEL: usize = 1000;

pub const OPTIONS: OptionTable = OptionTable {
    class: "PathOptions",
    keys: &["clearance", "within", "open_doors", "known", "nearest", "avoid", "limit", "queue"],
};

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("path_length", 2, path_length).with_options(1, &OPTIONS),
    Member::method("path_to", 2, path_to).with_options(1, &OPTIONS),
    Member::method("why_no_path", 2, why_no_path).with_options(1, &OPTIONS),
];

// Each of these gives false if the agent must wait.

fn path_length(native: &mut Native) -> BindingResult {
    let length = match ask(native, WayRequest::find)? {
        Ok(Some(way)) => way.itinerary.length(native.world()?),
        Ok(None) => f64::INFINITY,
        Err(MustWait) => return native.give(Value::Bool(false)),
    };
    native.give(Value::Number(length))
}

/// Gives the corners and the length, or nil. If standing bodies plug every way, it gives the first of them too.
fn path_to(native: &mut Native) -> BindingResult {
    let Way { itinerary, blocker } = match ask(native, WayRequest::find)? {
        Ok(Some(way)) => way,
        Ok(None) => return native.give(Value::Nil),
        Err(MustWait) => return native.give(Value::Bool(false)),
    };
    let world = native.world()?;
    let length = itinerary.length(world);
    let corners = corners_of(world, itinerary);
    native.stack.push_entries(&corners, 0, false);
    native.stack.push_number(length);
    let Some(blocker) = blocker else { return Ok(2) };
    Ok(2 + native.give(Value::Handle(Handle::Agent(blocker)))?)
}

/// Gives the reason in words, or nil if there is a path.
fn why_no_path(native: &mut Native) -> BindingResult {
    let reason = match ask(native, why_no_way)? {
        Ok(reason) => reason.map_or(Value::Nil, |reason| Value::Text(reason.into())),
        Err(MustWait) => Value::Bool(false),
    };
    native.give(reason)
}

/// Reads the arguments that all three take, and calls `answer` with them.
fn ask<T>(
    native: &mut Native,
    answer: impl FnOnce(&WayRequest, &Context, Option<&PathAllowance>) -> T,
) -> Result<Result<T, MustWait>, String> {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let options = native.options(3, OPTIONS.keys)?;
    let request = WayRequest {
        agent,
        target,
        nearest: options.flag("nearest")?.unwrap_or(false),
        jam: match options.get("avoid") {
            Value::Nil => None,
            avoided => Some(native.target_of(avoided)?),
        },
        keeps_to_own_map: options.flag("known")?.unwrap_or(false),
        opens_doors: options.flag("open_doors")?.unwrap_or(true),
        clearance: options.amount("clearance")?.map_or(0.0, usable_clearance),
        slack: options.amount("within")?.unwrap_or(0.0) + half_width_of_place(native.world()?, target),
        limit: options.amount("limit")?.unwrap_or(f32::INFINITY),
    };
    native.stack.burn(PATH_FUEL)?;
    let context = native.context()?;
    if request.keeps_to_own_map {
        own_map(context)?;
    }
    if !options.flag("queue")?.unwrap_or(false) {
        return Ok(Ok(answer(&request, context, None)));
    }
    Ok(context.ask_for_path(agent, target, |context, allowance| answer(&request, context, allowance)))
}

/// Vectors as far as the first link. From there on each is `{ position, floor }`, and the far end of a link has `link`.
fn corners_of(world: &World, itinerary: Itinerary) -> Table {
    let stages = itinerary.stages.into_iter().map(|stage| (stage.walk, Some(stage.passage)));
    let mut corners = Vec::new();
    let mut last_exit: Option<Location> = None;
    for (walk, passage) in stages.chain(itinerary.last_walk.map(|walk| (walk, None))) {
        let corner =
            |point: Vec2| last_exit.map_or(Value::Vector(point), |exit| world.location_value(exit.floor.point(point)));
        corners.extend(walk.points.into_iter().map(corner));
        if let Some(passage) = passage {
            let exit = world.exit_of(passage);
            corners.push(Value::Table(Table::record([
                ("position", Value::Vector(exit.position)),
                ("floor", world.floor_value(exit.floor)),
                ("link", Value::Handle(Handle::Link(passage.link))),
            ])));
            last_exit = Some(exit);
        }
    }
    Table::list(corners)
}

/// How far from the middle of a place a path may end. It is 0 for any other target.
fn half_width_of_place(world: &World, target: Target) -> f32 {
    let Target::Place(id) = target else { return 0.0 };
    world.level.places[id.index()].shape.bounding_box().size().min_element() / 2.0
}
