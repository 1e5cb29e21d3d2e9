//! Places that cannot do what they were drawn for.

use super::scenario::Scenario;
use crate::base::{Code, Diagnostic, FloorId};
use crate::config::Findings;
use crate::geometry::{intersect, subtract};
use crate::world::{Fixture, LevelDef, Medium, Role};

pub fn check_places(scenario: &Scenario, findings: &Findings) {
    let root = &scenario.root;
    for place in scenario.level.places.iter().filter(|place| place.present) {
        let Some(trouble) = trouble_with(place, &scenario.level) else { continue };
        let written = root.get_nested(["places", &place.name]).or(root.get_nested(["world", "map"])).unwrap_or(root);
        let message = format!("the place `{}` {trouble}", place.name);
        findings.add(Diagnostic::at(Code::BadLevel, &written.span, message).warning());
    }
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
