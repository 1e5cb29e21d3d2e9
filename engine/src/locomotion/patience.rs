//! How long a solid agent has been held up. That is its claim to go first, and it tells when the agent is boxed in.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An agent is *held up* while it makes less than this share of the headway that it wishes for.
const HELD_UP_BELOW: f32 = 0.5;
/// An agent is *stalled* while it makes less than this share.
const STALLED_BELOW: f32 = 0.1;
/// Seconds of free movement after which a claim to go first lapses. It does not lapse at once, so that whoever wins a
/// doorway keeps it until it is through.
const CLAIM_LAPSES_AFTER: f32 = 2.0;
/// Seconds of being stalled after which an agent is boxed in.
const BOXED_IN_AFTER: f32 = 2.0;
/// Seconds of being stalled, or of being free, that are more than a moment.
const NOTICED_AFTER: f32 = 0.5;
/// Seconds that an agent must have waited before it starts to fidget.
const FIDGETS_AFTER: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Patience {
    /// Seconds since the agent was first held up, or since it was spawned. Zero once its claim has lapsed.
    pub seconds_waited: f32,
    /// Seconds since the agent was last held up. An agent that wishes to go nowhere is never held up.
    pub seconds_free: f32,
    /// Rises while the agent is stalled and falls while it is not, so a brief lurch does not wipe it out.
    pub seconds_stalled: f32,
    /// The direction in which the agent went through a narrow way, if it has done so since its claim last lapsed.
    pub leaving: Option<Vec2>,
}

impl Patience {
    /// Takes in one move: the velocity that the agent wished for, and the one that it got. A slow agent's seconds pass
    /// more slowly, so `dt` is divided by its slowness.
    pub(super) fn observe(&mut self, wish: Vec2, velocity: Vec2, dt: f32) {
        let headway = velocity.dot(wish);
        let is_held_up = headway < HELD_UP_BELOW * wish.length_squared();
        let is_stalled = headway < STALLED_BELOW * wish.length_squared();
        // These two counts stop at twice their thresholds. So an agent that gets going is soon no longer boxed in.
        let stalled_change = if is_stalled { dt } else { -dt };
        self.seconds_stalled = (self.seconds_stalled + stalled_change).clamp(0.0, 2.0 * BOXED_IN_AFTER);
        self.seconds_free = if is_held_up { 0.0 } else { (self.seconds_free + dt).min(2.0 * CLAIM_LAPSES_AFTER) };
        self.seconds_waited = if self.seconds_free > CLAIM_LAPSES_AFTER { 0.0 } else { self.seconds_waited + dt };
        if self.has_lapsed() {
            self.leaving = None;
        }
    }

    #[inline]
    pub(super) fn way_out_of_crowd(&self) -> Option<Vec2> {
        self.leaving.filter(|_| self.seconds_free < NOTICED_AFTER)
    }

    #[inline]
    pub(super) fn has_lapsed(&self) -> bool {
        self.seconds_waited == 0.0
    }

    #[inline]
    pub(super) fn is_boxed_in(&self) -> bool {
        self.seconds_stalled > BOXED_IN_AFTER
    }

    /// Whether the agent has hardly moved for long enough that someone watching would wonder why.
    pub fn is_stalled(&self) -> bool {
        self.seconds_stalled > NOTICED_AFTER
    }

    #[inline]
    pub(super) fn is_held_up(&self) -> bool {
        self.seconds_free <= 0.0
    }

    /// Whether the agent is held up now, and has been waiting for a while.
    #[inline]
    pub(super) fn is_restless(&self) -> bool {
        self.is_held_up() && self.seconds_waited >= FIDGETS_AFTER
    }
}
