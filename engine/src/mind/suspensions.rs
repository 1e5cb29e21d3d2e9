//! Suspending code that would otherwise hold up a whole run, until the next reload.
//!
//! Agents think in blocks whose bounds depend only on their number. A block knows what was suspended before the tick,
//! and what has gone wrong within itself. So a loop in all of 10,000 agents is run only a few dozen times, and yet
//! the threads have no say in which agents run it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::definition::Callback;
use super::library::Library;
use crate::base::{Code, Diagnostic, Name, Span};

/// Something that has run away.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Offender {
    /// A callback, by its number, which holds for one set of scripts.
    Callback(u32),
    /// A definition that keeps starting itself.
    Definition(Name),
}

impl From<Callback> for Offender {
    fn from(callback: Callback) -> Self {
        Self::Callback(callback.0)
    }
}

impl Offender {
    fn span<'a>(&self, library: &'a Library) -> Option<&'a Span> {
        match self {
            Self::Callback(number) => Some(library.span_of(Callback(*number))),
            Self::Definition(name) => library.named(name).map(|key| &library.get(key).span),
        }
    }
}

/// What is suspended for everyone, or is on its way to that.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suspensions {
    /// How often each offender has run away.
    pub strikes: BTreeMap<Offender, u32>,
}

impl Suspensions {
    /// The times that something may run away before it is suspended for everyone.
    pub const MOST_STRIKES: u32 = 2;

    fn strikes_of(&self, offender: &Offender) -> u32 {
        self.strikes.get(offender).copied().unwrap_or(0)
    }

    pub(super) fn add_strike(&mut self, offender: Offender) {
        *self.strikes.entry(offender).or_default() += 1;
    }

    pub fn suspend(&mut self, offender: Offender) {
        self.strikes.insert(offender, Self::MOST_STRIKES);
    }

    /// Whether an offender is suspended once the strikes of a `block` are counted as well. There are hardly ever any
    /// strikes, so the offender is named only if there are.
    #[inline]
    pub(super) fn suspends(&self, block: &Self, offender: impl FnOnce() -> Offender) -> bool {
        if self.strikes.is_empty() && block.strikes.is_empty() {
            return false;
        }
        let offender = offender();
        self.strikes_of(&offender) + block.strikes_of(&offender) >= Self::MOST_STRIKES
    }

    /// Adds a block's strikes, and returns a warning for each offender that this suspends.
    pub fn absorb(&mut self, block: Self, library: &Library) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (offender, added) in block.strikes {
            let before = self.strikes_of(&offender);
            let after = (before + added).min(Self::MOST_STRIKES);
            if before < after
                && after == Self::MOST_STRIKES
                && let Some(span) = offender.span(library)
            {
                warnings.push(suspension_warning(span, "for everyone, so that it cannot hold up the run"));
            }
            self.strikes.insert(offender, after);
        }
        warnings
    }
}

pub(super) fn suspension_warning(span: &Span, why: &str) -> Diagnostic {
    let message =
        format!("this is suspended {why}; it will not run again until you edit the pack, and then its agents resume");
    Diagnostic::at(Code::Suspended, span, message).warning()
}

/// The callbacks that failed when one agent, or the rules, last called them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failures {
    /// Nearly always empty, so it is kept as small as it can be.
    pub streaks: Box<[FailureStreak]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailureStreak {
    /// The number of the callback.
    pub callback: u32,
    /// How many calls in a row have failed.
    pub length: u32,
}

impl Failures {
    /// The errors in a row after which a callback is suspended for the agent, or the rules, that had them.
    pub const LONGEST_STREAK: u32 = 20;

    #[inline]
    pub(super) fn suspends(&self, callback: Callback) -> bool {
        self.streaks.contains(&FailureStreak { callback: callback.0, length: Self::LONGEST_STREAK })
    }

    /// Notes how a call went, and returns whether that suspends its callback.
    #[inline]
    pub(super) fn record(&mut self, callback: Callback, failed: bool) -> bool {
        let earlier = self.streaks.iter().position(|streak| streak.callback == callback.0);
        if earlier.is_none() && !failed {
            return false;
        }
        let mut streaks = std::mem::take(&mut self.streaks).into_vec();
        let length = earlier.map_or(0, |index| streaks.remove(index).length);
        if failed {
            streaks.push(FailureStreak { callback: callback.0, length: length + 1 });
        }
        self.streaks = streaks.into();
        failed && self.suspends(callback)
    }
}
