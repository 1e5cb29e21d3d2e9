//! What one settling of the claims works with.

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
}

#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub world: &'a World,
    pub navigator: &'a Navigator,
}
