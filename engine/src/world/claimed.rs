//! What the claims of others leave to an agent.

use super::state::World;
use crate::base::{AgentId, Location};

/// The metres that are kept between the bodies of two agents which stand on points that they have claimed.
pub const ELBOW_ROOM: f32 = 0.3;

impl World {
    /// The agent whose claim on a point or a slot leaves this one no room at a location.
    pub fn claimant_near(&self, at: Location, agent: AgentId) -> Option<AgentId> {
        let room = self.radius_of(agent) + ELBOW_ROOM;
        let others = self.claims.points.iter().filter(|point| point.agent != agent && point.at.floor == at.floor);
        let mut near = others
            .filter(|point| self.space().distance(point.at.position, at.position) < room + self.radius_of(point.agent));
        near.next().map(|point| point.agent)
    }

    /// The metres a second that an agent's followers ask it to keep under.
    #[cold]
    pub fn pace_asked_of(&self, leader: AgentId) -> f32 {
        self.claims.paces.get(&leader).copied().unwrap_or(f32::MAX)
    }
}
