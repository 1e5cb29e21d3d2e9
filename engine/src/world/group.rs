//! The body, senses and relations that a group's agents share.

use std::f32::consts::PI;

use glam::Vec2;

use super::Attributes;
use super::look::Look;
use super::terrain::GroupCosts;
use crate::base::{FloorId, GroupId, Name};
use crate::geometry::{cone_edge, direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Steps,
    Forces,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub name: Name,
    pub attributes: Attributes,
    pub gait: Gait,
    /// Whether a game is there, and moves their bodies.
    pub is_moved_by_host: bool,
    pub look: Look,
    /// Metres. Like `speed` and `height`, it is the `max` of a range; `World::radius_of` gives an agent's own.
    pub radius: f32,
    /// Metres.
    pub height: f32,
    pub solid: bool,
    /// Metres a second.
    pub speed: f32,
    pub minimums: Minimums,
    pub min_speed: f32,
    /// Metres a second, each second. It is infinite unless the group sets it.
    pub acceleration: f32,
    /// Radians a second, in the `forces` gait.
    pub turn_rate: f32,
    /// Metres.
    pub sight_range: f32,
    /// The whole width of the cone, in radians.
    pub fov: f32,
    /// Whether its agents see a body whose middle is hidden, if one of its edges shows.
    pub partial_sight: bool,
    /// Metres.
    pub hearing_range: f32,
    pub costs: GroupCosts,
    /// Where its agents start.
    pub home_floor: FloorId,
    pub prey_groups: Vec<GroupId>,
    pub prey_tags: Vec<Name>,
    /// Whether its agents start out knowing the whole roadmap, rather than only what they explore.
    pub knows_roadmap: bool,
    /// Thinks a second.
    pub think_rate: f64,
}

/// The `min` of each setting that may be a range. Where a group gives one number, it is that number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minimums {
    /// The top speed of the slowest agent that the group can have.
    pub speed: f32,
    pub radius: f32,
    pub height: f32,
}

/// What a group's agents record from the start of a run, beyond what they `watch` and their use of the roadmap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Remember {
    /// Where each last saw every other agent.
    pub sightings: bool,
    /// How often each has been at every node of the roadmap.
    pub visits: bool,
}

/// What follows from a group's settings, worked out once rather than for each agent in each tick.
#[derive(Clone, Copy, Debug)]
pub struct GroupConstants {
    /// The `cone_edge` of its sight.
    pub cone_edge: f32,
    /// The direction of the furthest turn in a move; `None` if that is right round.
    pub furthest_turn: Option<Vec2>,
    pub furthest_turn_in_tick: Option<Vec2>,
    /// The share of ticks in which it thinks.
    pub thinks_per_tick: f64,
}

impl GroupConstants {
    pub fn of(group: &Group, tick_rate: f64, move_dt: f32) -> Self {
        let turn_in = |seconds: f32| Some(group.turn_rate * seconds).filter(|&turn| turn < PI).map(direction);
        Self {
            cone_edge: cone_edge(group.fov),
            furthest_turn: turn_in(move_dt),
            furthest_turn_in_tick: turn_in((1.0 / tick_rate) as f32),
            thinks_per_tick: group.think_rate / tick_rate,
        }
    }
}
