//! Asking for the cheapest path.

use glam::Vec2;

use super::member::Member;
use super::options::OptionTable;
use super::search::own_map;
use crate::base::{AgentId, DoorId, Handle, Location, Table, Value, WallId};
use crate::geometry::{Segment, Shape};
use crate::nav::{BodiesInTheWay, Itinerary, Navigator, PathQuery, RouteQuery, Trip};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{GroupCosts, Passage, Solid, Target, Upheaval, World};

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

/// The way that an agent should take.
struct Way {
    /// Its first walk goes round the bodies that stand on it.
    itinerary: Itinerary,
    /// If standing bodies plug every way, the first of them.
    blocker: Option<AgentId>,
}

fn path_length(native: &mut Native) -> BindingResult {
    let length = match find_way(native)? {
        Some(way) => way.itinerary.length(native.world()?),
        None => f64::INFINITY,
    };
    native.give(Value::Number(length))
}

/// Gives the corners and the length, or nil. If standing bodies plug every way, it gives the first of them too.
fn path_to(native: &mut Native) -> BindingResult {
    let Some(Way { itinerary, blocker }) = find_way(native)? else { return native.give(Value::Nil) };
    let world = native.world()?;
    let length = itinerary.length(world);
    let corners = corners_of(world, itinerary);
    native.stack.push_entries(&corners, 0, false);
    native.stack.push_number(length);
    let Some(blocker) = blocker else { return Ok(2) };
    Ok(2 + native.give(Value::Handle(Handle::Agent(blocker)))?)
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

/// Gives the reason in words, or nil if there is a path.
fn why_no_path(native: &mut Native) -> BindingResult {
    let blocker = match find_way(native)? {
        Some(Way { blocker: None, .. }) => return native.give(Value::Nil),
        way => way.and_then(|way| way.blocker),
    };
    let reason = match blocker {
        Some(blocker) => format!("{} stands in the way", native.world()?.describe(&Target::Agent(blocker).into())),
        None => why_walled_off(native)?,
    };
    native.give(Value::Text(reason.into()))
}

/// It lifts one hindrance after another, and names the one that made the difference.
fn why_walled_off(native: &mut Native) -> Result<String, String> {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let options = native.options(3, OPTIONS.keys)?;
    let context = native.context()?;
    let world = context.world();
    let navigator = context.tick_context.navigator;
    let group = world.group_of(agent);
    let from = world.origin_of(agent);
    let to = world.location_of(target, from.position);
    let clearance = options.amount("clearance")?.map_or(0.0, usable_clearance).max(world.radius_of(agent));
    let slack = options.amount("within")?.unwrap_or(0.0) + half_width_of_place(world, target);
    let path = PathQuery { slack, costs: &group.costs, ..PathQuery::new(from.position, to.position, clearance) };
    let through_any_door =
        Trip { path, from_floor: from.floor, to_floor: to.floor, group: Some(group), nearest: false };
    let Some(itinerary) = navigator.find_itinerary(world, &through_any_door) else {
        return Ok(why_cut_off(world, navigator, through_any_door));
    };
    let opens_doors = options.flag("open_doors")?.unwrap_or(true);
    let starts = std::iter::once(from).chain(itinerary.stages.iter().map(|stage| world.exit_of(stage.passage)));
    for (start, walk) in starts.zip(itinerary.stages.iter().map(|stage| &stage.walk).chain(&itinerary.last_walk)) {
        let doorways = &world.floor(start.floor).level.doorways;
        for leg in Segment::legs(start.position, &walk.points) {
            let leg = Segment::new(leg.a, world.space().near(leg.a, leg.b));
            for (_, door) in doorways.along(leg, 0.0).filter(|(doorway, _)| leg.crossing(*doorway).is_some()) {
                let state = context.door(door);
                if state.is_barred() || (!opens_doors && !state.is_open()) {
                    let how = if state.is_barred() { "locked" } else { "closed" };
                    return Ok(format!("{} is {how}", world.describe(&Target::Door(door).into())));
                }
            }
        }
    }
    Ok("the way leads through regions that it has not seen".into())
}

/// For a trip that no door and no lack of knowledge is to blame for.
fn why_cut_off(world: &World, navigator: &Navigator, trip: Trip) -> String {
    let level = &world.floor(trip.to_floor).level;
    let over_any_ground = Trip { path: PathQuery { costs: GroupCosts::IGNORED, ..trip.path }, ..trip };
    if !world.space().wrap && !world.space().contains(trip.path.to) {
        "the target is outside the world".into()
    } else if level.is_solid(trip.path.to) {
        let is_off_the_floor =
            !Shape::Area(world.level.floors[trip.to_floor.index()].outlines.clone()).contains(trip.path.to);
        if is_off_the_floor { "the target is beyond the edge of its floor" } else { "the target is inside a wall" }
            .into()
    } else if navigator.find_itinerary(world, &over_any_ground).is_some() {
        "every way crosses ground whose cost is inf".into()
    } else if let Some(shut) = navigator.find_shut_passage(world, &trip) {
        why_shut(world, shut)
    } else if let Some(wall) = new_wall_in_the_way(world, navigator, &trip) {
        format!("{}, which the rules have put there, is in the way", world.describe(&Target::Wall(wall).into()))
    } else if trip.from_floor != trip.to_floor {
        format!(
            "no link that it can walk to leads to the target, on the floor `{}`",
            world.level.floor_name(trip.to_floor)
        )
    } else {
        format!("walls, or gaps narrower than {} m, shut the target off", 2.0 * trip.path.clearance)
    }
}

/// One that the rules have added or moved, across the way to the target or, if that is on another floor, to a link.
fn new_wall_in_the_way(world: &World, navigator: &Navigator, trip: &Trip) -> Option<WallId> {
    let floor = world.floor(trip.from_floor);
    let written = floor.level.written.as_ref()?;
    let entries = world.passages().map(|passage| world.entry_of(passage));
    let goals = std::iter::once(trip.to_floor.point(trip.path.to)).chain(entries);
    goals.filter(|goal| goal.floor == trip.from_floor).find_map(|goal| {
        let query = PathQuery { to: goal.position, ..trip.path };
        let path =
            navigator.find_written_path(floor, &query).filter(|_| navigator.find_path(floor, &query).is_none())?;
        let is_on_path = |solid: &&Solid| {
            let new_ground = Upheaval { floor: floor.id(), shape: Shape::Area(solid.contours.clone()) };
            Segment::legs(query.from, &path.points).any(|leg| new_ground.touches(leg, query.clearance))
        };
        Some(floor.level.solids_not_in(written).find(is_on_path)?.wall)
    })
}

fn why_shut(world: &World, passage: Passage) -> String {
    let link = world.link(passage.link);
    let how = if !world.is_enabled(passage.link) {
        "is switched off"
    } else if link.one_way && passage.is_backward {
        "leads only the other way"
    } else {
        "is not for its group"
    };
    format!("link {} {how}", link.name)
}

fn find_way(native: &mut Native) -> Result<Option<Way>, String> {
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
    let group = world.group_of(agent);
    let from = world.origin_of(agent);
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
    let to = world.location_of(target, from.position);
    let query = PathQuery {
        slack,
        barred: &is_barred,
        costs: &group.costs,
        ..PathQuery::new(from.position, to.position, clearance)
    };
    let target = if let Target::Agent(other) = target { Some(other) } else { None };
    let standing = &world.floor(from.floor).standing;
    let bodies = group.solid.then_some(BodiesInTheWay { standing, walker: agent, walker_radius: radius, target });
    let jam = avoided.map(|avoided| world.locate(avoided, from.position));
    let way_along = |path: PathQuery| {
        let trip = Trip { path, from_floor: from.floor, to_floor: to.floor, group: Some(group), nearest };
        way_round_bodies(world, navigator, &trip, RouteQuery { path, bodies, jam, nearest })
    };
    let Some(map) = map else {
        // A body that is thinner than its class may fit where the class does not.
        let own_clearance = asked_clearance.max(radius);
        let way = way_along(query);
        let falls_short = nearest || way.as_ref().is_none_or(|way| way.blocker.is_some());
        let tries_again = falls_short && own_clearance < clearance;
        return Ok(if tries_again { way_along(PathQuery { clearance: own_clearance, ..query }) } else { way });
    };
    // The agent's map is of the regions for its own radius, so a greater clearance cannot be kept.
    let is_known = |region: u32| map.knows(region);
    Ok(way_along(PathQuery { clearance: class_clearance, known_regions: Some(&is_known), ..query }))
}

/// The links are chosen as if no body stood anywhere. `route` is the whole trip as one walk.
fn way_round_bodies(world: &World, navigator: &Navigator, trip: &Trip, route: RouteQuery) -> Option<Way> {
    let floor = world.floor(trip.from_floor);
    let may_take_links = !world.level.links.is_empty() || trip.from_floor != trip.to_floor;
    let mut itinerary = if may_take_links { navigator.find_itinerary(world, trip)? } else { Itinerary::default() };
    let Some(first) = itinerary.stages.first_mut() else {
        let route = navigator.find_route(floor, &route)?;
        return Some(Way { itinerary: Itinerary { last_walk: Some(route.path), ..itinerary }, blocker: route.blocker });
    };
    let to_link = PathQuery { to: world.entry_of(first.passage).position, slack: 0.0, ..route.path };
    let walk = navigator.find_route(floor, &RouteQuery { path: to_link, nearest: false, ..route })?;
    first.walk = walk.path;
    Some(Way { itinerary, blocker: walk.blocker })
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
