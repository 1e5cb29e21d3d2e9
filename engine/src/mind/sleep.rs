//! Skipping thinks that would do nothing. It spares time and never changes a run.

use crate::locomotion::Signal;
use crate::world::World;

/// What a think that did nothing was waiting for. The default is wide awake.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sleep {
    /// No timer runs out before this tick.
    pub(super) until: u64,
    /// A bit for each signal that a transition listens for.
    pub(super) signals: u16,
}

impl Sleep {
    pub(super) const FOR_EVER: Self = Self { until: u64::MAX, signals: 0 };

    /// Rules out sleep after a think that has called a script or changed the tree, since the next may do so again.
    pub fn wake(&mut self) {
        self.until = 0;
    }

    pub(super) fn listen_for(&mut self, signal: Signal) {
        self.signals |= signal.bit();
    }

    /// Ends the sleep `seconds` after the tick `from`. It ends a tick early, which does no harm and allows for rounding.
    pub(super) fn set_timer(&mut self, from: u64, seconds: f64, world: &World) {
        let ticks = (seconds * world.tick_rate - 1.0) as u64;
        self.until = self.until.min(from.saturating_add(ticks));
    }
}
