//! Suspending code that would otherwise hold up a whole run, until the next reload.
//!
//! Agents think in blocks whose bounds depend only on their number. A block knows what was suspended before the tick,
//! and what has gone wrong within itself. So a loop in all of 10,000 agents is run only a few dozen times, and yet
//! which ones does not depend on the threads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Actor, Callback, Context, DefKey, Library};
use crate::base::{Diagnostic, Name, Span};

/// Times that something may run away before it is suspended for everyone.
const STRIKES: u32 = 2;
/// Errors in a row after which a callback is suspended for the agent, or the rules, that had them.
const FAILURES: u32 = 20;
/// What a message, a print or any other command is counted as.
pub const OUTPUT_BYTES: usize = 1024;
/// A call that hands over fewer bytes than this is not counted.
const SLIGHT: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Offender {
    /// By its number, which holds for one set of scripts.
    Callback(u32),
    /// One that keeps starting itself.
    Definition(Name),
}

/// How often each culprit has run away.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suspensions(BTreeMap<Offender, u32>);

/// For one agent, or the rules: each callback that failed when it was last called, and how often in a row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failures(Vec<(u32, u32)>);

/// How the callbacks of one block have behaved.
#[derive(Default)]
pub struct Usage {
    pub strikes: Suspensions,
    /// Those of a reload's rehearsals, which spare the rest of the rehearsals and count for nothing else.
    pub rehearsed: Suspensions,
    /// The bytes that each callback has handed over.
    pub loads: Vec<(Callback, usize)>,
    /// Those of the last call, as the VM counted them.
    pub last_load: usize,
    /// Each callback that left commands, after the position of its first.
    pub senders: Vec<(usize, Callback)>,
    /// Messages that are waiting for agents who did not think.
    pub backlog: usize,
}

impl From<Callback> for Offender {
    fn from(callback: Callback) -> Self {
        Self::Callback(callback.0)
    }
}

impl Suspensions {
    fn of(&self, offender: &Offender) -> u32 {
        self.0.get(offender).copied().unwrap_or(0)
    }

    pub fn add(&mut self, offender: Offender) {
        *self.0.entry(offender).or_default() += 1;
    }

    pub fn suspend(&mut self, offender: Offender) {
        self.0.insert(offender, STRIKES);
    }

    /// Adds a block's, and returns a warning for each culprit that this suspends.
    pub fn absorb(&mut self, block: Self, library: &Library) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (offender, count) in block.0 {
            let before = self.of(&offender);
            if before < STRIKES && before + count >= STRIKES {
                let span = match &offender {
                    Offender::Callback(number) => Some(library.span_of(Callback(*number))),
                    Offender::Definition(name) => library.named(name).map(|key| &library.get(key).span),
                };
                warnings.extend(span.map(|span| suspension(span, "for everyone, so that it cannot hold up the run")));
            }
            self.0.insert(offender, (before + count).min(STRIKES));
        }
        warnings
    }
}

pub fn suspension(span: &Span, why: &str) -> Diagnostic {
    let message =
        format!("this is suspended {why}; it will not run again until you save a change, and then its agents resume");
    Diagnostic::at(span, message).warning()
}

impl Failures {
    #[inline]
    pub fn suspends(&self, callback: Callback) -> bool {
        self.0.contains(&(callback.0, FAILURES))
    }

    /// Notes how a call went, and returns whether that suspends its callback.
    #[inline]
    pub fn record(&mut self, callback: Callback, failed: bool) -> bool {
        let before = self.0.iter().position(|(other, _)| *other == callback.0).map(|at| self.0.remove(at).1);
        if failed {
            self.0.push((callback.0, before.unwrap_or(0) + 1));
        }
        failed && self.suspends(callback)
    }
}

impl Context<'_> {
    #[inline]
    pub(super) fn is_suspended(&self, offender: impl FnOnce() -> Offender) -> bool {
        let (earlier, here) = (self.stage.strikes, &self.outbox.usage.strikes);
        !(earlier.0.is_empty() && here.0.is_empty()) && {
            let offender = offender();
            earlier.of(&offender) + here.of(&offender) >= STRIKES
        }
    }

    /// Accounts for a call, before which there were `sent` commands. `Err` if its callback has now handed over more
    /// than a block may, which suspends it.
    #[inline]
    pub(super) fn account(&mut self, (callback, def): (Callback, DefKey), sent: usize) -> Result<(), String> {
        let (usage, commands) = (&mut self.outbox.usage, self.outbox.commands.len().saturating_sub(sent));
        if commands > 0 {
            usage.senders.push((sent, callback));
        }
        let load = usage.last_load + commands * OUTPUT_BYTES;
        if load < SLIGHT {
            return Ok(());
        }
        let at = usage.loads.iter().position(|(other, _)| other.0 == callback.0).unwrap_or(usage.loads.len());
        usage.loads.resize(usage.loads.len().max(at + 1), (callback, 0));
        usage.loads[at].1 += load;
        let allowance = self.stage.allowance[usize::from(!matches!(self.actor, Actor::Agent { .. }))];
        if usage.loads[at].1 <= allowance || self.stage.library.get(def).span.file.standard {
            return Ok(());
        }
        usage.strikes.suspend(callback.into());
        Err("over all its calls, this stores, sends or prints more than one tick can hold; look for a table that keeps growing, or do less in each think".into())
    }
}
