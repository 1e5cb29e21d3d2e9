//! Saying why there is no path.

use super::way::WayRequest;
use crate::base::WallId;
use crate::geometry::{Segment, Shape};
use crate::mind::Context;
use crate::nav::{Navigator, PathAllowance, PathQuery, Trip};
use crate::world::{GroupCosts, Passage, Solid, Target, Upheaval, World};

/// The reason in words; `None` if there is a path.
pub(super) fn why_no_way(request: &WayRequest, context: &Context, allowance: Option<&PathAllowance>) -> Option<String> {
    match request.find(context, allowance) {
        Some(way) => {
            Some(format!("{} stands in the way", context.world().describe(&Target::Agent(way.blocker?).into())))
        }
        None if request.limit.is_finite() && is_only_too_long(request, context, allowance) => {
            Some(format!("the way is longer than the limit of {} m", request.limit))
        }
        None => Some(why_walled_off(request, context, allowance)),
    }
}

fn is_only_too_long(request: &WayRequest, context: &Context, allowance: Option<&PathAllowance>) -> bool {
    WayRequest { limit: f32::INFINITY, ..*request }.find(context, allowance).is_some()
}

/// It lifts one hindrance after another, and names the one that made the difference.
fn why_walled_off(request: &WayRequest, context: &Context, allowance: Option<&PathAllowance>) -> String {
    let WayRequest { agent, slack, opens_doors, .. } = *request;
    let world = context.world();
    let navigator = context.tick_context.navigator;
    let group = world.group_of(agent);
    let from = world.origin_of(agent);
    let to = world.location_of(request.target, from.position);
    let through_any_door = |clearance: f32| {
        let anywhere = PathQuery::new(from.position, to.position, request.clearance.max(clearance));
        let path = PathQuery { slack, costs: &group.costs, allowance, ..anywhere };
        Trip { path, from_floor: from.floor, to_floor: to.floor, group: Some(group), nearest: false }
    };
    // The meshes for the two ends of its class are at hand, and one for its own radius may not be.
    let [thinnest, own, widest] =
        [world.measures.least_of_class(group, agent), world.radius_of(agent), world.clearance_of(agent)]
            .map(through_any_door);
    let find = |trip: &Trip| navigator.find_itinerary(world, trip);
    let is_range = thinnest.path.clearance < widest.path.clearance;
    let as_thinnest = || is_range.then(|| find(&thinnest)).flatten();
    let Some(itinerary) = find(&widest).or_else(|| as_thinnest().and_then(|_| find(&own))) else {
        return why_cut_off(world, navigator, widest, own.path.clearance);
    };
    let starts = std::iter::once(from).chain(itinerary.stages.iter().map(|stage| world.exit_of(stage.passage)));
    for (start, walk) in starts.zip(itinerary.stages.iter().map(|stage| &stage.walk).chain(&itinerary.last_walk)) {
        let doorways = &world.floor(start.floor).level.doorways;
        for leg in Segment::legs(start.position, &walk.points) {
            let leg = Segment::new(leg.a, world.space().near(leg.a, leg.b));
            for (_, door) in doorways.along(leg, 0.0).filter(|(doorway, _)| leg.crossing(*doorway).is_some()) {
                let state = context.door(door);
                if state.is_barred() || (!opens_doors && !state.is_open()) {
                    let how = if state.is_barred() { "locked" } else { "closed" };
                    return format!("{} is {how}", world.describe(&Target::Door(door).into()));
                }
            }
        }
    }
    "the way leads through regions that it has not seen".into()
}

/// For a trip that no door and no lack of knowledge is to blame for.
fn why_cut_off(world: &World, navigator: &Navigator, trip: Trip, clearance: f32) -> String {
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
        format!("walls, or gaps narrower than {} m, shut the target off", 2.0 * clearance)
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
            navigator.find_path(floor, &query).is_none().then(|| navigator.find_written_path(floor, &query))??;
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
