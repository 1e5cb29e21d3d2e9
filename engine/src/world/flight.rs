//! Launching an item, and its flight. It is stopped by whatever stops a shot at its height.

use glam::Vec2;

use super::barrier::Medium;
use super::item::{Flight, ItemState};
use super::rays::{Heights, Hit};
use super::state::World;
use super::target::Target;
use crate::base::{AgentId, FloorId, Handle, ItemId, Name, Table, Value};

/// An arc is followed in straight pieces: this many to the whole flight.
const PIECES_OF_AN_ARC: f32 = 32.0;
/// An item leaves a thrower, and is aimed at an agent, at this share of eye height.
const THROWING_HEIGHT_SHARE: f32 = 0.9;

/// What an agent asks for when it launches an item.
#[derive(Clone, Debug)]
pub struct Launch {
    pub thrower: AgentId,
    pub missile: Missile,
    pub target: Target,
    /// Metres a second.
    pub speed: f32,
    /// In metres.
    pub arc: f32,
}

#[derive(Clone, Debug)]
pub enum Missile {
    Carried(ItemId),
    /// Of this kind.
    New(Name),
}

/// The end of a flight.
pub struct Landing {
    pub thrower: AgentId,
    /// The data of the event `landed`.
    pub data: Value,
}

impl World {
    pub(super) fn launch(&mut self, launch: Launch) {
        let Launch { thrower, missile, target, speed, arc } = launch;
        let Some(item) = self.item_to_launch(thrower, missile) else { return };
        let at = self.body(thrower).location();
        let space = self.space();
        let aim = self.locate(target, at.position);
        let from_height = self.eye_height_of(thrower) * THROWING_HEIGHT_SHARE;
        let to_height = match target {
            Target::Agent(agent) => self.eye_height_of(agent) * THROWING_HEIGHT_SHARE,
            _ if arc > 0.0 => 0.0,
            _ => from_height,
        };
        let to =
            if space.wrap { space.near(at.position, space.wrapped(aim)) } else { self.cut_at_edge(at.position, aim) };
        let flight = Flight { thrower, from: at.position, to, from_height, to_height, arc, speed, flown: 0.0 };
        self.state.items.put(item, at, ItemState::Flying(flight));
    }

    /// Where the line from a point of the world toward another leaves the world, if it does.
    fn cut_at_edge(&self, from: Vec2, to: Vec2) -> Vec2 {
        let inside = to.clamp(Vec2::ZERO, self.space().size);
        let share_along =
            |axis: usize| if inside[axis] == to[axis] { 1.0 } else { (inside - from)[axis] / (to - from)[axis] };
        from.lerp(to, share_along(0).min(share_along(1)))
    }

    fn item_to_launch(&mut self, thrower: AgentId, missile: Missile) -> Option<ItemId> {
        let name = match missile {
            Missile::Carried(item) => return (self.item(item).holder() == Some(thrower)).then_some(item),
            Missile::New(name) => name,
        };
        let kind = self.item_kind_named(&name).filter(|_| !self.state.items.is_full())?.clone();
        Some(self.state.items.add(&kind, self.body(thrower).location()))
    }

    /// Takes every flight on by a tick.
    pub fn fly_items(&mut self) -> Vec<Landing> {
        let mut flights = Vec::new();
        for (id, item) in self.state.items.present() {
            if let ItemState::Flying(flight) = item.state {
                flights.push((id, item.at.floor, flight));
            }
        }
        flights.into_iter().filter_map(|(item, floor, flight)| self.fly(item, floor, flight)).collect()
    }

    fn fly(&mut self, item: ItemId, floor: FloorId, mut flight: Flight) -> Option<Landing> {
        let length = flight.length();
        let goal = (flight.flown + flight.speed * self.dt()).min(length);
        let longest_piece = if flight.arc > 0.0 { length / PIECES_OF_AN_ARC } else { length };
        while flight.flown < goal {
            let next = (flight.flown + longest_piece).min(goal);
            if let Some(hit) = self.hit_in_flight(floor, &flight, next) {
                flight.flown += (next - flight.flown) * hit.along;
                return Some(self.land_item(item, floor, flight, Some(hit.what)));
            }
            flight.flown = next;
        }
        if goal >= length {
            return Some(self.land_item(item, floor, flight, None));
        }
        let position = self.space().wrapped(flight.point_at(goal));
        self.state.items.put(item, floor.point(position), ItemState::Flying(flight));
        None
    }

    /// The first thing that is met before the item has flown `until` metres.
    fn hit_in_flight(&self, floor: FloorId, flight: &Flight, until: f32) -> Option<Hit> {
        let heights = Heights { from: flight.height_at(flight.flown), to: flight.height_at(until) };
        let start = self.space().wrapped(flight.point_at(flight.flown));
        let ray = self.ray(start, flight.point_at(until), heights, Medium::Shots);
        self.first_obstacle(self.floor(floor), ray, Target::Agent(flight.thrower))
    }

    fn land_item(&mut self, item: ItemId, floor: FloorId, flight: Flight, hit: Option<Target>) -> Landing {
        let short_by = if hit.is_some() { self.kind_of(item).radius } else { 0.0 };
        self.lay_item(item, floor, flight.from, flight.point_at(flight.flown - short_by));
        let mut fields = vec![
            ("item", Value::Handle(Handle::Item(item))),
            ("position", Value::Vector(self.item(item).at.position)),
            self.floor_field(floor),
        ];
        fields.extend(hit.map(|what| (what.noun(), what.into())));
        Landing { thrower: flight.thrower, data: Value::Table(Table::record(fields)) }
    }
}
