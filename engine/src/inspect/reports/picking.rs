//! What can be pointed at in the world.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::{AgentId, Location};
use crate::config::Node;
use crate::geometry::Shape;
use crate::world::Fixture;

/// How thick a door is to point at, in metres.
const DOOR_THICKNESS: f32 = 0.1;

/// An agent, or a wall, door or place that the scenario's text draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// What it is.
    pub kind: PickKind,
    /// Its name or, for an agent, that of the group which put it into the world.
    pub name: String,
    /// Its shape when it was picked.
    pub outlines: Vec<Vec<Vec2>>,
}

/// What a [`Pick`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PickKind {
    /// This agent.
    Agent(AgentId),
    /// A door.
    Door,
    /// A wall.
    Wall,
    /// A place.
    Place,
}

impl PickKind {
    /// The table of a scenario that holds all of this kind.
    fn section(self) -> &'static str {
        match self {
            Self::Agent(_) => "groups",
            Self::Door => "doors",
            Self::Wall => "walls",
            Self::Place => "places",
        }
    }
}

impl Pick {
    /// The agent, if it is one.
    pub fn agent(&self) -> Option<AgentId> {
        if let PickKind::Agent(agent) = self.kind { Some(agent) } else { None }
    }

    /// The keys that lead to its table in the scenario, such as `walls` and `shed`, or `groups` and `guards`.
    pub fn path(&self) -> Vec<String> {
        vec![self.kind.section().into(), self.name.clone()]
    }
}

/// Ordered by the gap first, so that the least is the nearest, and a tie goes to the lower number.
#[derive(PartialEq, PartialOrd)]
struct AgentNearPointer {
    gap: f32,
    agent: AgentId,
}

impl<'a> Inspector<'a> {
    /// The nearest agent within `slack` metres of a point of a floor; else the door, wall or place within half of that.
    pub fn pick_at(self, floor: &str, point: Vec2, slack: f32) -> Option<Pick> {
        let at = self.world().level.floor_named(floor).ok()?.point(point);
        self.pick_agent(at, slack).or_else(|| self.pick_fixture(at, slack / 2.0))
    }

    fn pick_agent(self, at: Location, slack: f32) -> Option<Pick> {
        let world = self.world();
        let mut nearest: Option<AgentNearPointer> = None;
        world.floor(at.floor).crowd.around(at.position, slack + world.largest_radius, |other, offset| {
            let candidate = AgentNearPointer { gap: offset.length() - other.radius, agent: other.id };
            if candidate.gap <= slack && nearest.as_ref().is_none_or(|nearest| candidate < *nearest) {
                nearest = Some(candidate);
            }
        });
        let agent = nearest?.agent;
        let placed_as = world.group(self.sim.state.mind(agent).tree.root_group);
        let outlines = Shape::Circle(world.body(agent).position, world.radius_of(agent)).contours();
        Some(Pick { kind: PickKind::Agent(agent), name: placed_as.name.to_string(), outlines })
    }

    fn pick_fixture(self, at: Location, slack: f32) -> Option<Pick> {
        let level = &self.world().level;
        let try_to_pick = |kind: PickKind, fixture: &Fixture, shape: &Shape| {
            let can_be_edited = fixture.is_on(at.floor) && self.written_table(kind, &fixture.name).is_some();
            let is_picked = can_be_edited && shape.distance_to(at.position) <= slack;
            is_picked.then(|| Pick { kind, name: fixture.name.to_string(), outlines: shape.contours() })
        };
        let doors = level.doors.iter().filter_map(|door| {
            try_to_pick(PickKind::Door, &door.frame, &Shape::line(&[door.line.a, door.line.b], DOOR_THICKNESS))
        });
        let walls = level.walls.iter().filter_map(|wall| try_to_pick(PickKind::Wall, wall, &wall.shape));
        let places = level.places.iter().filter_map(|place| try_to_pick(PickKind::Place, place, &place.shape));
        doors.chain(walls).chain(places).next()
    }

    /// The table that the scenario's text has for something. What comes from a map has none.
    pub(super) fn written_table(self, kind: PickKind, name: &str) -> Option<&'a Node> {
        self.scenario().root.get(kind.section())?.get(name)
    }
}
