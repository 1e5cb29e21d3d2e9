//! The body, senses and relations that a group's agents share.

use std::f32::consts::PI;

use glam::Vec2;

use super::Attributes;
use crate::base::{GroupId, Name};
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
    /// Metres.
    pub radius: f32,
    pub solid: bool,
    /// Metres a second.
    pub speed: f32,
    pub min_speed: f32,
    /// Radians a second, in the `forces` gait.
    pub turn_rate: f32,
    /// Metres.
    pub sight_range: f32,
    /// The whole width of the cone, in radians.
    pub fov: f32,
    /// Metres.
    pub hearing_range: f32,
    pub prey_groups: Vec<GroupId>,
    pub prey_tags: Vec<Name>,
    /// Whether its agents start out knowing the whole roadmap, rather than only what they explore.
    pub knows_roadmap: bool,
    /// Thinks a second.
    pub think_rate: f64,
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
    /// The direction of the furthest turn in a tick; `None` if that is right round.
    pub furthest_turn: Option<Vec2>,
    /// The share of ticks in which it thinks.
    pub thinks_per_tick: f64,
}

impl GroupConstants {
    pub fn of(group: &Group, tick_rate: f64) -> Self {
        let turn = group.turn_rate * (1.0 / tick_rate) as f32;
        Self {
            cone_edge: cone_edge(group.fov),
            furthest_turn: (turn < PI).then(|| direction(turn)),
            thinks_per_tick: group.think_rate / tick_rate,
        }
    }
}
