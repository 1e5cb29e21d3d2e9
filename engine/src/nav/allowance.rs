//! The work that one request for a path may take, before it must wait in the queue.

use std::cell::{Cell, OnceCell};

use super::shared_search::SharedSearch;
use crate::base::{GroupId, fuel};
use crate::world::PathLeg;

/// The fuel that any request may use, however much of the tick's budget has gone. It is about what the callback that asks
/// costs anyway, so a path that is next to no search never waits.
pub const FREE_WORK: usize = 2000;
/// The same, for a request that will very likely have to wait with others for the same target.
const FREE_WORK_IN_A_RUSH: usize = 300;
/// Work that cannot be stopped half way may begin if this much is left, however much it is.
const ENOUGH_FOR_ANYTHING: usize = 100_000;

pub struct PathAllowance<'a> {
    /// In fuel.
    work: usize,
    /// How much of that is free.
    free: usize,
    fuel_at_start: usize,
    /// What has been done that a script is not charged fuel for.
    charged: Cell<usize>,
    pub(super) group: GroupId,
    pub(super) searches: &'a [SharedSearch],
    /// The serials of those that the agent has waited for. It takes their paths even if its target has since moved far.
    pub(super) awaited: &'a [u64],
    overrun: OnceCell<Overrun>,
}

/// A request has used up its allowance, and whatever it has come to means nothing.
pub struct Overrun {
    /// The path that it was searching for; `None` if that search cannot be spread over several ticks.
    pub leg: Option<PathLeg>,
    /// The least that it needs, in fuel.
    pub work: usize,
}

impl<'a> PathAllowance<'a> {
    /// It allows `work` more than `FREE_WORK`.
    pub fn new(work: usize, group: GroupId, searches: &'a [SharedSearch], awaited: &'a [u64]) -> Self {
        Self {
            work: work.saturating_add(FREE_WORK),
            free: FREE_WORK,
            fuel_at_start: fuel::spent(),
            charged: Cell::new(0),
            group,
            searches,
            awaited,
            overrun: OnceCell::new(),
        }
    }

    /// Allows next to nothing.
    pub fn in_a_rush(self) -> Self {
        Self { work: FREE_WORK_IN_A_RUSH, free: FREE_WORK_IN_A_RUSH, ..self }
    }

    pub fn used(&self) -> usize {
        fuel::spent().wrapping_sub(self.fuel_at_start) + self.charged.get()
    }

    /// Never less than a search that is next to none needs, so a request that has got past its dear part can finish.
    pub(super) fn left(&self) -> usize {
        self.work.saturating_sub(self.used()).max(self.free / 2)
    }

    pub(super) fn charge(&self, work: usize) {
        self.charged.set(self.charged.get() + work);
    }

    /// Charges for work that cannot be stopped half way, unless it is more than is left. That is an overrun.
    pub fn take(&self, work: usize) -> bool {
        if self.is_overrun() || work.min(ENOUGH_FOR_ANYTHING) > self.left() {
            self.overrun.get_or_init(|| Overrun { leg: None, work: self.used() + work });
            return false;
        }
        self.charge(work);
        true
    }

    pub(super) fn overrun_on(&self, leg: Option<PathLeg>) {
        self.overrun.get_or_init(|| Overrun { leg, work: self.used() });
    }

    pub(super) fn is_overrun(&self) -> bool {
        self.overrun.get().is_some()
    }

    pub fn into_overrun(self) -> Option<Overrun> {
        self.overrun.into_inner()
    }
}
