//! The body, senses and relations that a group's agents share.

use super::Look;
use crate::base::{GroupId, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Steps,
    Forces,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub name: Name,
    pub look: Look,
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
