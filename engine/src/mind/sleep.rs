//! Skipping thinks that would do nothing. It spares time and never changes a run.

use super::Mind;
use crate::base::AgentId;
use crate::locomotion::Signal;
use crate::world::World;

/// What a think that did nothing was waiting for. The default is wide awake.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sleep {
    /// No timer runs out before this tick.
    until: u64,
    signals: u16,
}

impl Sleep {
    pub(super) const FOR_EVER: Self = Self { until: u64::MAX, signals: 0 };

    /// For a think that has called a script or changed the tree, and may do so again.
    pub fn wake(&mut self) {
        self.until = 0;
    }

    pub(super) fn listen_for(&mut self, signal: Signal) {
        self.signals |= signal.bit();
    }

    /// A tick early does no harm, and allows for rounding.
    pub(super) fn set_timer(&mut self, from: u64, seconds: f64, world: &World) {
        self.until = self.until.min(from.saturating_add((seconds * world.tick_rate - 1.0) as u64));
    }
}

impl Mind {
    #[inline]
    pub fn sleeps_on(&self, world: &World, id: AgentId) -> bool {
        let Sleep { until, signals } = self.plan.sleep;
        world.state.tick < until
            && self.plan.root.is_some()
            && self.plan.inbox.is_empty()
            && !self.own.motor.raises_any(signals, world, id)
    }
}
