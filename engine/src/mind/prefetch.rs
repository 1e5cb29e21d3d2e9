//! Fetching the scattered parts of a mind before they are needed. It spares time and never changes a run.

use super::activity::{ActivityState, Slot};
use super::agent::{AgentData, Mind};
use crate::base::prefetch;
use crate::locomotion::DriveKind;

impl Mind {
    /// The levels of a tree that are worth fetching.
    pub const PREFETCHED_LEVELS: usize = 5;

    /// Asks for one level of the mind. That follows pointers in the levels above, so they should be asked for first.
    #[inline]
    pub fn prefetch(&self, depth: usize) {
        self.data.prefetch_for_thinking(depth);
        let Some(root) = self.tree.root.as_ref().and_then(Slot::running) else { return };
        if depth == 0 {
            prefetch(root);
        } else if let ActivityState::Tree(tree) = &root.state
            && depth > 1
        {
            // A tree's leaf is one pointer further off than another activity's child.
            prefetch(&tree.nodes[..]);
            if let Some(leaf) = root.line_of_children().nth(depth - 1).filter(|_| depth == 2) {
                prefetch(leaf);
            } else if let Some(leaf) = root.line_of_children().nth(depth - 2) {
                prefetch(leaf.data.entries());
                leaf.state.prefetch();
            }
        } else if let Some(parent) = root.line_of_children().nth(depth - 1) {
            prefetch(parent.data.entries());
            parent.state.prefetch();
            if let Some(Slot::Running(child)) = &parent.child {
                prefetch(&**child);
            }
        }
    }
}

impl AgentData {
    #[inline]
    fn prefetch_for_thinking(&self, depth: usize) {
        if depth == 0 {
            prefetch(self);
            prefetch(self.memory.entries());
            self.experience.prefetch();
        } else if depth == 1 {
            for experience in self.experience.values() {
                prefetch(&experience.shared);
            }
            self.prefetch_for_moving();
        }
    }

    #[inline]
    pub fn prefetch_for_moving(&self) {
        if let Some(feet) = &self.motor.feet {
            prefetch(&**feet);
        }
        if let Some(visits) = &self.visits {
            prefetch(&**visits);
        }
        if self.motor.drives.spilled() {
            prefetch(&self.motor.drives[..]);
        } else if let Some(DriveKind::Seek(seek)) = self.motor.drives.first().map(|drive| &drive.kind) {
            prefetch(seek.ahead());
        }
    }
}
