//! Fetching the scattered parts of a mind before they are needed. It spares time and never changes a run.

use super::{Activity, Mind, Own, Slot};
use crate::base::warm;
use crate::locomotion::DriveKind;

impl Mind {
    /// The levels of a tree that are worth fetching.
    pub const WARMED: usize = 5;

    /// Asks for one level of its tree. That follows pointers in the levels above, so they should be asked for first.
    #[inline]
    pub fn warm(&self, depth: usize) {
        if depth == 0 {
            warm(&self.own);
            warm(self.own.memory.entries());
            self.own.experience.warm();
        } else if depth == 1 {
            self.own.experience.iter().for_each(|(_, experience)| warm(&experience.shared));
            self.own.warm_for_moving();
        }
        let mut line =
            std::iter::successors(self.plan.root.as_ref().and_then(Slot::running), |activity: &&Activity| {
                activity.child.as_ref()?.running()
            });
        if let Some(parent) = depth.checked_sub(1).and_then(|above| line.nth(above)) {
            warm(parent.data.entries());
            parent.choosing.iter().for_each(|choosing| warm(&**choosing));
            parent.visit.iter().for_each(|visit| warm(&**visit));
            parent.child.iter().filter_map(Slot::running).for_each(warm);
        } else if depth == 0 {
            self.plan.root.iter().filter_map(Slot::running).for_each(warm);
        }
    }
}

impl Own {
    #[inline]
    pub fn warm_for_moving(&self) {
        self.motor.feet.iter().for_each(|feet| warm(&**feet));
        self.visits.iter().for_each(|visits| warm(&**visits));
        if self.motor.drives.spilled() {
            warm(&self.motor.drives[..]);
        } else if let Some(DriveKind::Seek(seek)) = self.motor.drives.first().map(|drive| &drive.kind) {
            warm(seek.ahead());
        }
    }
}
