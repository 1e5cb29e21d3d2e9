//! What can be pointed at in the world.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::{AgentId, Location};
use crate::geometry::Shape;
use crate::world::{Fixture, Role};

/// How thick a door is to point at, in metres.
const DOOR_THICKNESS: f32 = 0.1;
/// The radius of a slot, and of the end of a link, in metres.
const POINT_RADIUS: f32 = 0.25;

/// An agent, or something that the scenario or its map draws.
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
    /// A slot of a place, counted from 0.
    Slot(usize),
    /// A link.
    Link,
    /// An item, which stands for its whole kind.
    Item,
}

impl PickKind {
    /// The table of a scenario that holds all of this kind.
    fn section(self) -> &'static str {
        match self {
            Self::Agent(_) => "groups",
            Self::Door => "doors",
            Self::Wall => "walls",
            Self::Place | Self::Slot(_) => "places",
            Self::Link => "links",
            Self::Item => "items",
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

impl Inspector<'_> {
    /// The nearest agent within `slack` metres of a point of a floor; else anything else within half of that.
    pub fn pick_at(self, floor: &str, point: Vec2, slack: f32) -> Option<Pick> {
        let at = self.world().level.floor_named(floor).ok()?.point(point);
        self.pick_agent(at, slack).or_else(|| self.pick_scenery(floor, point, slack))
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

    /// Like [`pick_at`](Self::pick_at), as if there were no agents. The smallest things come first.
    pub fn pick_scenery(self, floor: &str, point: Vec2, slack: f32) -> Option<Pick> {
        let at = self.world().level.floor_named(floor).ok()?.point(point);
        self.pick_point(at, slack / 2.0).or_else(|| self.pick_fixture(at, slack / 2.0))
    }

    /// An item, a slot, or the end of a link.
    fn pick_point(self, at: Location, slack: f32) -> Option<Pick> {
        let world = self.world();
        let level = &self.scenario().level;
        let try_to_pick = |kind: PickKind, name: &str, centre: Location, radius: f32| {
            let is_picked = centre.floor == at.floor && centre.position.distance(at.position) <= radius + slack;
            is_picked.then(|| Pick {
                kind,
                name: name.into(),
                outlines: Shape::Circle(centre.position, radius).contours(),
            })
        };
        let lying = world.state.items.present().filter(|(_, item)| item.is_lying());
        let items = lying.filter_map(|(id, item)| {
            try_to_pick(PickKind::Item, &item.kind, world.location_of_item(id), world.kind_of(id).radius)
        });
        let slots = level.places.iter().filter(|place| place.present).flat_map(|place| {
            place.seating.slots.iter().enumerate().filter_map(move |(number, slot)| {
                try_to_pick(PickKind::Slot(number), &place.name, place.floor.point(slot.position), POINT_RADIUS)
            })
        });
        let links = level.links.iter().filter(|link| link.present).flat_map(|link| {
            [link.from, link.to].map(|end| try_to_pick(PickKind::Link, &link.name, end, POINT_RADIUS))
        });
        items.chain(slots).chain(links.flatten()).next()
    }

    /// What the rules have added during the run is not of the scenario, and cannot be picked.
    fn pick_fixture(self, at: Location, slack: f32) -> Option<Pick> {
        let level = &self.scenario().level;
        let try_to_pick = |kind: PickKind, fixture: &Fixture, shape: &Shape| {
            let is_there = fixture.is_on(at.floor) && fixture.role != Role::FloorEdge;
            let is_picked = is_there && shape.distance_to(at.position) <= slack;
            is_picked.then(|| Pick { kind, name: fixture.name.to_string(), outlines: shape.contours() })
        };
        let doors = level.doors.iter().filter_map(|door| {
            try_to_pick(PickKind::Door, &door.frame, &Shape::line(&[door.line.a, door.line.b], DOOR_THICKNESS))
        });
        let walls = level.walls.iter().filter_map(|wall| try_to_pick(PickKind::Wall, wall, &wall.shape));
        let mut places: Vec<&Fixture> = level.places.iter().collect();
        let extent = |place: &Fixture| place.shape.bounding_box().low.distance(place.shape.bounding_box().high);
        places.sort_by(|a, b| extent(a).total_cmp(&extent(b)));
        let places = places.into_iter().filter_map(|place| try_to_pick(PickKind::Place, place, &place.shape));
        doors.chain(walls).chain(places).next()
    }
}
