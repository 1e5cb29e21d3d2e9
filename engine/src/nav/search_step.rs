//! What the two searches have in common: they go by steps, and can be stopped after any.

/// What came of one step. An estimate is the least that a path through what was expanded could cost, in lattice units.
pub(super) enum Step {
    Expanded {
        estimate: f64,
    },
    /// `last` is the root or the node from which the cheapest path goes straight to the goal.
    Arrived {
        estimate: f64,
        last: u32,
    },
    Exhausted,
}

#[derive(Clone, Copy)]
pub(super) struct SearchLimits {
    /// In fuel.
    pub work: usize,
    /// A path that is longer than this many metres is of no use.
    pub length: f32,
}

impl SearchLimits {
    pub const NONE: Self = Self { work: usize::MAX, length: f32::INFINITY };
}

/// A search has done all the work that it may, and does not yet know the answer.
pub(super) struct OutOfWork;
