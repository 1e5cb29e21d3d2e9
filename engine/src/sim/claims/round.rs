//! What one settling of the claims works with.

use std::cell::Cell;

use crate::base::AgentId;
use crate::locomotion::Claim;
use crate::nav::Navigator;
use crate::world::World;

/// A copy of one agent's claim.
pub struct Filed {
    pub agent: AgentId,
    /// That of its drive.
    pub serial: u32,
    pub claim: Claim,
    /// Whether the agent has no other, which spares looking for it among those that have been dealt with.
    pub is_only_claim: bool,
}

#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub world: &'a World,
    pub navigator: &'a Navigator,
    /// What choosing places has taken in this tick, and what it may. Beyond that, claims wait for the next.
    pub choosing_fuel: &'a Cell<usize>,
    pub most_choosing_fuel: usize,
}
