//! Where an agent stands in the taking of turns at a narrow way.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mover::{Errand, Mover};
use crate::base::AgentId;

/// Within this many radii of its spot, an agent is on it.
const ON_SPOT_RADII: f32 = 0.12;
/// After being cornered this often at one narrow way, an agent is getting nowhere, whoever it waits for.
const MOST_CORNERINGS: u8 = 3;
/// The same goes for waiting this many seconds.
const LONGEST_EXCUSE: f32 = 180.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    /// The tick since which it has had its lane without a break.
    pub granted_since: Option<u64>,
    /// The direction of its lane, if it has that and is within the narrow part.
    pub way_through: Option<Vec2>,
    /// Whether it has come to a halt against oncoming walkers, and so takes turns where two could only just pass.
    pub is_jammed: bool,
    /// Whether someone nearby cannot get out of a narrow way, for the crowd at its end.
    pub is_near_gridlock: bool,
    /// How long it has given way for. Like the next, this is in seconds divided by its slowness.
    pub seconds_waited: f32,
    /// How long it has been unable to get out of a lane.
    pub seconds_cornered: f32,
    /// How often that has lasted so long that the others had to give way to it instead.
    pub times_cornered: u8,
    pub giving_way: Option<GivingWay>,
    /// The direction in which it is leaving a dead end, if it was cornered there with nowhere to be.
    pub way_out: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct GivingWay {
    pub to: AgentId,
    /// Where it goes meanwhile; `None` if it waits where it is.
    pub spot: Option<Vec2>,
    /// Whether the spot is still in the lane, and only a stage in backing out of it.
    pub is_backing_out: bool,
    /// Whether anyone that it waits for is getting anywhere.
    pub is_worth_it: bool,
}

impl Turn {
    /// Whether the agent has a lane, or is on its way to a spot that may lie within a narrow way.
    #[inline]
    pub(super) fn has_business_inside(&self) -> bool {
        self.granted_since.is_some() || self.giving_way.is_some_and(|giving_way| giving_way.is_backing_out)
    }

    /// Whether the agent's lack of progress is no sign of being stuck.
    #[inline]
    pub fn is_excused(&self) -> bool {
        let has_hope = self.times_cornered < MOST_CORNERINGS && self.seconds_waited < LONGEST_EXCUSE;
        has_hope && self.giving_way.is_some_and(|giving_way| giving_way.is_worth_it)
    }
}

impl GivingWay {
    pub(super) fn errand(&self, mover: &Mover) -> Errand {
        let is_far =
            |spot: &Vec2| mover.world.space().distance(mover.body.position, *spot) > ON_SPOT_RADII * mover.radius;
        self.spot.filter(is_far).map_or(Errand::Stay, Errand::StepAside)
    }
}
