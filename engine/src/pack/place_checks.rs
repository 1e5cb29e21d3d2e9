//! Places and doors that cannot do what they were drawn for.

use super::scenario::Scenario;
use crate::base::{Code, Diagnostic, FloorId};
use crate::config::{Findings, Node};
use crate::geometry::{Segment, intersect, subtract};
use crate::world::{Fixture, LevelDef, Medium, Role};

pub fn check_places(scenario: &Scenario, findings: &Findings) {
    let root = &scenario.root;
    for place in scenario.level.places.iter().filter(|place| place.present) {
        check_seating(place, scenario, findings);
        let Some(trouble) = trouble_with(place, &scenario.level) else { continue };
        let written = root.get_nested(["places", &place.name]).or(root.get_nested(["world", "map"])).unwrap_or(root);
        let message = format!("the place `{}` {trouble}", place.name);
        findings.add(Diagnostic::at(Code::BadLevel, &written.span, message).warning());
    }
}

/// Warns of each door that lies inside a wall, so that opening it lets nobody through.
pub fn check_doors(scenario: &Scenario, findings: &Findings) {
    /// The shares of the way along a door at which it is looked at. Its ends may well be in the walls beside it.
    const SAMPLES: [f32; 3] = [0.3, 0.5, 0.7];
    let Scenario { root, level, .. } = scenario;
    for door in level.doors.iter().filter(|door| door.frame.present) {
        let wall_at = |share: f32| {
            let point = door.line.a.lerp(door.line.b, share);
            let is_solid = |wall: &&Fixture| wall.is_on(door.frame.floor) && wall.barrier.blocks.has(Medium::Bodies);
            level.walls.iter().filter(is_solid).find(|wall| wall.shape.contains(point))
        };
        let [Some(_), Some(wall), Some(_)] = SAMPLES.map(wall_at) else { continue };
        let name = &door.frame.name;
        let written = root.get_nested(["doors", name]).or(root.get_nested(["world", "map"])).unwrap_or(root);
        let message = format!(
            "the door `{name}` is blocked by the wall `{}`, so nobody can go through it; leave a gap in that wall",
            wall.name
        );
        findings.add(Diagnostic::at(Code::BadLevel, &written.span, message).warning());
    }
}

/// Warns of each slot, and of a queue, that nobody could stand on.
fn check_seating(place: &Fixture, scenario: &Scenario, findings: &Findings) {
    let Some(table) = scenario.root.get_nested(["places", &place.name]) else { return };
    let level = &scenario.level;
    let warn =
        |node: &Node, message: String| findings.add(Diagnostic::at(Code::BadLevel, &node.span, message).warning());
    let written_slots = table.get("slots").map_or(&[][..], Node::items);
    for ((slot, node), number) in place.seating.slots.iter().zip(written_slots).zip(1..) {
        if let Some(trouble) = where_blocked(Segment::at(slot.position), place.floor, level) {
            warn(node, format!("slot {number} of `{}` is {trouble}, so nobody can use it; move it", place.name));
        }
    }
    if let (Some((&head, _)), Some(node)) = (place.seating.queue.split_first(), table.get("queue"))
        && let Some(trouble) =
            Segment::legs(head, &place.seating.queue).find_map(|leg| where_blocked(leg, place.floor, level))
    {
        warn(node, format!("part of the queue of `{}` is {trouble}; move it", place.name));
    }
}

fn where_blocked(line: Segment, floor: FloorId, level: &LevelDef) -> Option<String> {
    if !level.space.contains(line.a) || !level.space.contains(line.b) {
        return Some("outside the world".into());
    }
    let is_crossed = |wall: &Fixture| {
        wall.shape.contours().iter().any(|contour| Segment::around(contour).any(|side| line.crossing(side).is_some()))
    };
    let mut walls = level.walls.iter().filter(|wall| wall.is_on(floor) && wall.barrier.blocks.has(Medium::Bodies));
    let wall = walls.find(|wall| {
        wall.shape.bounding_box().overlaps(line.bounds()) && (wall.shape.contains(line.b) || is_crossed(wall))
    })?;
    let is_edge = wall.role == Role::FloorEdge;
    Some(if is_edge { "beyond the edge of its floor".into() } else { format!("inside the wall `{}`", wall.name) })
}

fn trouble_with(place: &Fixture, level: &LevelDef) -> Option<String> {
    let floor = &level.floors[place.floor.index()];
    let is_walled_up = || {
        let walls =
            level.walls.iter().filter(|wall| wall.is_on(place.floor) && wall.barrier.blocks.has(Medium::Bodies));
        let near = walls.filter(|wall| wall.shape.bounding_box().overlaps(place.shape.bounding_box()));
        subtract(&place.shape.contours(), &near.flat_map(|wall| wall.shape.contours()).collect::<Vec<_>>()).is_empty()
    };
    if place.floor != FloorId::GROUND && intersect(&place.shape.contours(), &floor.outlines).is_empty() {
        Some(format!("is beyond the edge of the floor `{}`; move it in", floor.name))
    } else if place.role == Role::SearchRegion && is_walled_up() {
        Some("is a search region that lies wholly inside walls, so `find` has nowhere to look there; move it".into())
    } else if place.going.speed == Some(0.0) && place.going.cost.is_none() {
        Some(
            "has `speed = 0`, so walkers will head into it and never get out; add `cost = inf` to keep them off, \
              or `cost = 1` for a trap"
                .into(),
        )
    } else {
        None
    }
}
