//! Where a target is, and what it means to have got there.

use glam::Vec2;

use super::World;
use super::fixture::Role;
use super::target::Target;
use crate::base::{AgentId, FloorId, Location, Name, Table, Value, WallId};
use crate::geometry::Segment;

/// How near to a point counts as there, in metres.
const AT_POINT: f32 = 0.3;
/// The gap between two bodies that counts as touching.
const TOUCHING: f32 = 0.15;
/// The least gap between two bodies that a script can ask them to close to.
const LEAST_GAP: f32 = 0.02;
/// How far short of its surface a wall is taken to be, so that the point can be seen and walked to.
const OFF_THE_WALL: f32 = 0.01;
/// The gap across which an agent can work a door or touch a wall.
const ARMS_LENGTH: f32 = 0.75;
/// The gap across which an agent can pick an item up.
const STOOPING_REACH: f32 = 0.35;

impl World {
    /// The place, door or wall by that name.
    pub fn fixture_named(&self, name: &str) -> Option<Target> {
        let place = self.level.place_named(name).map(Target::Place);
        place
            .or_else(|| self.level.door_named(name).map(Target::Door))
            .or_else(|| self.level.wall_named(name).map(Target::Wall))
    }

    /// Where a target is, for someone at `from`: a wall is at its nearest point.
    #[inline(always)]
    pub fn locate(&self, target: Target, from: Vec2) -> Vec2 {
        match target {
            Target::Point { point, .. } => point,
            Target::Agent(agent) => self.body(agent).position,
            Target::Place(place) => self.level.places[place.index()].position,
            Target::Door(door) => self.level.doors[door.index()].frame.position,
            Target::Wall(wall) => self.nearest_on_wall(wall, from),
            Target::Item(item) => self.location_of_item(item).position,
        }
    }

    #[inline]
    pub fn floor_of_target(&self, target: Target) -> FloorId {
        match target {
            Target::Point { floor, .. } => floor,
            Target::Agent(agent) => self.body(agent).floor,
            Target::Place(place) => self.level.places[place.index()].floor,
            Target::Door(door) => self.level.doors[door.index()].frame.floor,
            Target::Wall(wall) => self.level.walls[wall.index()].floor,
            Target::Item(item) => self.location_of_item(item).floor,
        }
    }

    /// What `locate` gives, with the target's floor.
    pub fn location_of(&self, target: Target, from: Vec2) -> Location {
        self.floor_of_target(target).point(self.locate(target, from))
    }

    pub fn floor_value(&self, floor: FloorId) -> Value {
        Value::Text(self.level.floor_name(floor).clone())
    }

    /// The `floor` field of a table for a script. It is nil unless the scenario has floors.
    pub fn floor_field(&self, floor: FloorId) -> (&'static str, Value) {
        ("floor", if self.level.has_floors() { self.floor_value(floor) } else { Value::Nil })
    }

    /// `{ position, floor }`.
    pub fn location_value(&self, Location { position, floor }: Location) -> Value {
        Value::Table(Table::record([("position", Value::Vector(position)), ("floor", self.floor_value(floor))]))
    }

    /// A target as a script holds it. Where there are floors, a point names its floor, so that it means the
    /// same wherever the agent goes.
    pub fn target_value(&self, target: Target) -> Value {
        match target {
            Target::Point { point, floor } if self.level.has_floors() => self.location_value(floor.point(point)),
            other => other.into(),
        }
    }

    fn nearest_on_wall(&self, wall: WallId, from: Vec2) -> Vec2 {
        let wall = &self.level.walls[wall.index()];
        let from = self.space().near(wall.position, from);
        let contours = wall.shape.contours();
        let offsets = contours.iter().flat_map(|contour| Segment::around(contour)).map(|side| side.offset_from(from));
        let offset = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
        from + offset - offset.normalize_or_zero() * OFF_THE_WALL
    }

    /// Whether an agent has got to a target. `within` widens or narrows the default for that kind of target.
    #[inline]
    pub fn reached(&self, agent: AgentId, target: Target, within: Option<f32>) -> bool {
        let body = self.body(agent);
        if body.floor != self.floor_of_target(target) {
            return false;
        }
        let floor = self.floor(body.floor);
        let from = body.position;
        let radius = self.radius_of(agent);
        let space = self.space();
        let to = self.locate(target, from);
        let near = |limit: f32| space.distance(from, to) <= limit;
        // Nothing is reached through a wall, but a point inside one is reached by coming close to it.
        let in_the_open = || self.is_open_between(floor, from, to) || floor.level.is_solid(to);
        match target {
            Target::Point { .. } => near(within.unwrap_or(AT_POINT.max(radius))) && in_the_open(),
            Target::Agent(other) => {
                let contact = radius + self.radius_of(other);
                // Bodies never overlap, so whoever follows another is always one of its strides behind.
                let stride = self.body(other).velocity.length() * self.move_dt();
                near(within.map_or(contact + TOUCHING + stride, |within| within.max(contact + LEAST_GAP + stride)))
                    && in_the_open()
            }
            Target::Place(place) => {
                self.level.places[place.index()].shape.distance_to(space.near(to, from)) <= within.unwrap_or(0.0)
            }
            Target::Door(door) => {
                let offset = self.level.doors[door.index()].line.offset_from(space.near(to, from));
                offset.length() <= within.unwrap_or(radius + ARMS_LENGTH)
                    && floor.level.is_clear(Segment::new(from, space.near(from, to)))
            }
            Target::Wall(_) => near(within.unwrap_or(radius + ARMS_LENGTH)),
            Target::Item(item) => {
                near(within.unwrap_or_else(|| radius + self.kind_of(item).radius + STOOPING_REACH)) && in_the_open()
            }
        }
    }

    /// False for a removed agent or item, and for a place, door or wall that a reload or the rules took away.
    #[inline]
    pub fn exists(&self, target: Target) -> bool {
        match target {
            Target::Point { .. } => true,
            Target::Agent(agent) => self.body(agent).alive,
            Target::Place(place) => self.level.places[place.index()].present,
            Target::Door(door) => self.level.doors[door.index()].frame.present,
            Target::Wall(wall) => self.level.walls[wall.index()].present,
            Target::Item(item) => !self.item(item).is_removed(),
        }
    }

    /// The names of the places, doors and walls.
    pub fn fixture_names(&self) -> impl Iterator<Item = &Name> {
        let fixtures = self
            .level
            .places
            .iter()
            .chain(self.level.doors.iter().map(|door| &door.frame))
            .chain(self.level.walls.iter());
        fixtures.filter(|fixture| fixture.present && fixture.role != Role::FloorEdge).map(|fixture| &fixture.name)
    }
}
