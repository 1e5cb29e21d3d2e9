//! Fetching the scattered parts of a mind before they are needed. It spares time and never changes a run.

use super::{Activity, AgentData, Mind, Slot};
use crate::base::prefetch;
use crate::locomotion::DriveKind;

impl Mind {
    /// The levels of a tree that are worth fetching.
    pub const PREFETCHED_LEVELS: usize = 5;

    /// Asks for one level of its tree. That follows pointers in the levels above, so they should be asked for first.
    #[inline]
    pub fn prefetch(&self, depth: usize) {
        if depth == 0 {
            prefetch(&self.own);
            prefetch(self.own.memory.entries());
            self.own.experience.prefetch();
        } else if depth == 1 {
            self.own.experience.iter().for_each(|(_, experience)| prefetch(&experience.shared));
            self.own.prefetch_for_moving();
        }
        let mut line =
            std::iter::successors(self.plan.root.as_ref().and_then(Slot::running), |activity: &&Activity| {
                activity.child.as_ref()?.running()
            });
        if let Some(parent) = depth.checked_sub(1).and_then(|above| line.nth(above)) {
            prefetch(parent.data.entries());
            parent.choosing.iter().for_each(|choosing| prefetch(&**choosing));
            parent.visit.iter().for_each(|visit| prefetch(&**visit));
            parent.child.iter().filter_map(Slot::running).for_each(prefetch);
        } else if depth == 0 {
            self.plan.root.iter().filter_map(Slot::running).for_each(prefetch);
        }
    }
}

impl AgentData {
    #[inline]
    pub fn prefetch_for_moving(&self) {
        self.motor.feet.iter().for_each(|feet| prefetch(&**feet));
        self.visits.iter().for_each(|visits| prefetch(&**visits));
        if self.motor.drives.spilled() {
            prefetch(&self.motor.drives[..]);
        } else if let Some(DriveKind::Seek(seek)) = self.motor.drives.first().map(|drive| &drive.kind) {
            prefetch(seek.ahead());
        }
    }
}
