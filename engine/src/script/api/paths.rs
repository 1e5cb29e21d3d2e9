//! Asking for the shortest path.

use super::member::Member;
use super::options::OptionTable;
use super::search::own_map;
use crate::base::{DoorId, Handle, Table, Value};
use crate::geometry::Segment;
use crate::nav::{BodiesInTheWay, PathQuery, Route, RouteQuery};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Target, World};

/// What asking for a path costs of a call's budget, besides the work of the search.
const PATH_FUEL: usize = 1000;
/// In metres.
const LARGEST_CLEARANCE: f32 = 100.0;
const CENTIMETRES_IN_A_METRE: f32 = 100.0;

pub const OPTIONS: OptionTable =
    OptionTable { class: "PathOptions", keys: &["clearance", "within", "open_doors", "known", "nearest", "avoid"] };

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("path_length", 2, path_length).with_options(1, &OPTIONS),
    Member::method("path_to", 2, path_to).with_options(1, &OPTIONS),
    Member::method("why_no_path", 2, why_no_path).with_options(1, &OPTIONS),
];

fn path_length(native: &mut Native) -> BindingResult {
    let length = find_route(native)?.map_or(f64::INFINITY, |route| route.path.length);
    native.give(Value::Number(length))
}

/// Gives the corners and the length, or nil. If standing bodies plug every way, it gives the first of them too.
fn path_to(native: &mut Native) -> BindingResult {
    let Some(Route { path, blocker }) = find_route(native)? else { return native.give(Value::Nil) };
    let corners = Table::list(path.points.into_iter().map(Value::Vector));
    native.stack.push_entries(&corners, 0, false);
    native.stack.push_number(path.length);
    let Some(blocker) = blocker else { return Ok(2) };
    Ok(2 + native.give(Value::Handle(Handle::Agent(blocker)))?)
}

/// Gives the reason in words, or nil if there is a path.
fn why_no_path(native: &mut Native) -> BindingResult {
    let blocker = match find_route(native)? {
        Some(Route { blocker: None, .. }) => return native.give(Value::Nil),
        route => route.and_then(|route| route.blocker),
    };
    let reason = match blocker {
        Some(blocker) => format!("{} stands in the way", native.world()?.describe(&Target::Agent(blocker).into())),
        None => why_walled_off(native)?,
    };
    native.give(Value::Text(reason.into()))
}

fn why_walled_off(native: &mut Native) -> Result<String, String> {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let options = native.options(3, OPTIONS.keys)?;
    let context = native.context()?;
    let world = context.world();
    let from = world.body(agent).position;
    let to = world.locate(target, from);
    let clearance = options.amount("clearance")?.map_or(0.0, usable_clearance).max(world.radius_of(agent));
    let slack = options.amount("within")?.unwrap_or(0.0) + half_width_of_place(world, target);
    let through_any_door = PathQuery { slack, ..PathQuery::new(from, to, clearance) };
    let Some(path) = context.tick_context.navigator.find_path(&through_any_door) else {
        return Ok(if !world.space().wrap && !world.space().contains(to) {
            "the target is outside the world".into()
        } else if world.level.is_solid(to) {
            "the target is inside a wall".into()
        } else {
            format!("walls, or gaps narrower than {} m, shut the target off", 2.0 * clearance)
        });
    };
    let opens_doors = options.flag("open_doors")?.unwrap_or(true);
    for leg in Segment::legs(from, &path.points) {
        let leg = Segment::new(leg.a, world.space().near(leg.a, leg.b));
        for (_, door) in world.level.doorways.along(leg, 0.0).filter(|(doorway, _)| leg.crossing(*doorway).is_some()) {
            let state = context.door(door);
            if state.is_barred() || (!opens_doors && !state.is_open()) {
                let how = if state.is_barred() { "locked" } else { "closed" };
                return Ok(format!("{} is {how}", world.describe(&Target::Door(door).into())));
            }
        }
    }
    Ok("the way leads through regions that it has not seen".into())
}

fn find_route(native: &mut Native) -> Result<Option<Route>, String> {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let options = native.options(3, OPTIONS.keys)?;
    let nearest = options.flag("nearest")?.unwrap_or(false);
    let avoided = match options.get("avoid") {
        Value::Nil => None,
        avoided => Some(native.target_of(avoided)?),
    };
    native.stack.burn(PATH_FUEL)?;
    let context = native.context()?;
    let keeps_to_own_map = options.flag("known")?.unwrap_or(false);
    let map = if keeps_to_own_map { Some(own_map(context)?.map.clone()) } else { None };
    let opens_doors = options.flag("open_doors")?.unwrap_or(true);

    let world = context.world();
    let from = world.body(agent).position;
    let radius = world.radius_of(agent);
    let asked_clearance = options.amount("clearance")?.map_or(0.0, usable_clearance);
    let class_clearance = world.clearance_of(agent);
    let clearance = asked_clearance.max(class_clearance);
    let slack = options.amount("within")?.unwrap_or(0.0) + half_width_of_place(world, target);
    let is_barred = |door: DoorId| {
        let state = context.door(door);
        if opens_doors { state.is_barred() } else { !state.is_open() }
    };
    let navigator = context.tick_context.navigator;
    let to = world.locate(target, from);
    let query = PathQuery { slack, barred: &is_barred, ..PathQuery::new(from, to, clearance) };
    let target = if let Target::Agent(other) = target { Some(other) } else { None };
    let bodies = BodiesInTheWay { standing: &world.standing, walker: agent, walker_radius: radius, target };
    let bodies = world.group_of(agent).solid.then_some(bodies);
    let jam = avoided.map(|avoided| world.locate(avoided, from));
    let route_along = |path: PathQuery| navigator.find_route(&RouteQuery { path, bodies, jam, nearest });
    let Some(map) = map else {
        // A body that is thinner than its class may fit where the class does not.
        let own_clearance = asked_clearance.max(radius);
        let route = route_along(query);
        let falls_short = nearest || route.as_ref().is_none_or(|route| route.blocker.is_some());
        let tries_again = falls_short && own_clearance < clearance;
        return Ok(if tries_again { route_along(PathQuery { clearance: own_clearance, ..query }) } else { route });
    };
    // The agent's map is of the regions for its own radius, so a greater clearance cannot be kept.
    let is_known = |region: u32| map.knows(region);
    Ok(route_along(PathQuery { clearance: class_clearance, known_regions: Some(&is_known), ..query }))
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
