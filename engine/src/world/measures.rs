//! The speed, radius and height of one agent, where its group gives a range.
//!
//! Nothing is stored. An agent's place in each range follows from the run's seed and its id, so it keeps that place
//! through a reload and a change of group, and no random stream is drawn from.

use super::group::Group;
use crate::base::AgentId;

/// The sizes of body that paths are planned for, in a group whose radius is a range. Each needs a mesh of its own.
const CLEARANCE_CLASSES: f32 = 4.0;

/// A setting that may be a range.
#[derive(Clone, Copy)]
enum Measure {
    Speed = 0,
    Radius = 1,
    Height = 2,
}

/// Gives each agent of a run its place in its group's ranges.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    scrambled_seed: u64,
}

impl Measures {
    pub fn new(seed: u64) -> Self {
        Self { scrambled_seed: scramble(seed) }
    }

    /// The top speed that an agent has as one of `group`, in metres a second.
    #[inline]
    pub fn speed(self, group: &Group, agent: AgentId) -> f32 {
        between(group.minimums.speed, group.speed, || self.share(agent, Measure::Speed))
    }

    /// The radius that an agent has as one of `group`, in metres.
    #[inline]
    pub fn radius(self, group: &Group, agent: AgentId) -> f32 {
        between(group.minimums.radius, group.radius, || self.share(agent, Measure::Radius))
    }

    /// The height that an agent has as one of `group`, in metres.
    #[inline]
    pub fn height(self, group: &Group, agent: AgentId) -> f32 {
        between(group.minimums.height, group.height, || self.share(agent, Measure::Height))
    }

    /// The agent's radius, rounded up to the top of its class.
    #[inline]
    pub fn clearance(self, group: &Group, agent: AgentId) -> f32 {
        let top_of_class = || {
            let class = (self.share(agent, Measure::Radius) * CLEARANCE_CLASSES).floor();
            (class + 1.0) / CLEARANCE_CLASSES
        };
        between(group.minimums.radius, group.radius, top_of_class)
    }

    /// The agent's radius, rounded down to the bottom of its class.
    pub fn least_of_class(self, group: &Group, agent: AgentId) -> f32 {
        let bottom_of_class = || (self.share(agent, Measure::Radius) * CLEARANCE_CLASSES).floor() / CLEARANCE_CLASSES;
        between(group.minimums.radius, group.radius, bottom_of_class)
    }

    /// A number in `0.0..1.0`.
    #[inline]
    fn share(self, agent: AgentId, measure: Measure) -> f32 {
        let key = (measure as u64) << u32::BITS | u64::from(agent.0);
        let bits = scramble(self.scrambled_seed ^ key) >> (u64::BITS - f32::MANTISSA_DIGITS);
        bits as f32 / (1u32 << f32::MANTISSA_DIGITS) as f32
    }
}

impl Group {
    /// The radii at which its classes begin and end, from the least. It has one if its radius is not a range.
    pub fn class_limits(&self) -> impl Iterator<Item = f32> {
        let classes = if self.minimums.radius < self.radius { CLEARANCE_CLASSES as u32 } else { 0 };
        (0..=classes).map(|limit| between(self.minimums.radius, self.radius, || limit as f32 / CLEARANCE_CLASSES))
    }
}

/// `share` is not asked for unless there is a range.
#[inline(always)]
fn between(min: f32, max: f32, share: impl FnOnce() -> f32) -> f32 {
    if min == max { max } else { (min + (max - min) * share()).min(max) }
}

/// One step of SplitMix64.
#[inline]
fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
