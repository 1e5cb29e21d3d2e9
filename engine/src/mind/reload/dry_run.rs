//! Evaluating the parts of an activity that are evaluated only once, and throwing away all that this does.

use crate::base::Diagnostic;
use crate::locomotion::Drive;
use crate::mind::activity::{Activity, UNUSED_SCOPE};
use crate::mind::callbacks::Role;
use crate::mind::definition::{Call, Callback, Given};
use crate::mind::outcome::Outcome;
use crate::mind::thinker::Thinker;

/// What those parts come to at this moment. A part is `None` if the activity has no such part, or if it fails, as it
/// may for no other reason than that it is evaluated out of its time.
#[derive(Default)]
pub struct DryRun {
    /// What the activity's own `enter` binds.
    pub drives: Option<Vec<Drive>>,
    /// The `run` of a behavior, or of a machine's state.
    pub run: Option<Call>,
    pub machine: MachineDryRun,
    /// The steps of a task's present method or, with `lookahead`, of its whole plan.
    pub steps: Option<Vec<Option<Call>>>,
    /// The call of each of a tree's leaves that is running.
    pub leaves: Vec<Option<Call>>,
    /// What went wrong in any of that.
    pub problems: Vec<Diagnostic>,
}

#[derive(Default)]
pub struct MachineDryRun {
    /// What the state's `enter` binds.
    pub state_drives: Option<Vec<Drive>>,
    /// What each `after` that is a function returns.
    pub waits: Option<Vec<f64>>,
    /// Each call of the state's `alongside`.
    pub alongside: Vec<Option<Call>>,
    /// Each call of the machine's own `alongside`.
    pub throughout: Vec<Option<Call>>,
}

/// The dry runs of one activity under the old code and under the new.
pub struct DryRunPair {
    pub before: DryRun,
    pub now: DryRun,
}

/// What one call came to under the old code and under the new.
#[derive(Clone, Copy)]
pub struct CallChange<'a> {
    pub before: Option<&'a Call>,
    pub now: Option<&'a Call>,
}

impl<'a> CallChange<'a> {
    /// For a call that no edit can have reached.
    pub const NONE: Self = Self { before: None, now: None };

    /// Picks the same call out of each of two dry runs.
    pub fn between(dry_runs: Option<&'a DryRunPair>, pick: impl Fn(&'a DryRun) -> Option<&'a Call>) -> Self {
        dry_runs.map_or(Self::NONE, |pair| Self { before: pick(&pair.before), now: pick(&pair.now) })
    }

    /// Takes a call that has failed under the new code to be unchanged. It may have failed only for being out of its
    /// time, which says nothing about the edit.
    pub fn ignoring_failure(self) -> Self {
        Self { now: self.now.or(self.before), ..self }
    }

    pub fn is_unchanged(self) -> bool {
        self.before == self.now
    }
}

impl Thinker<'_> {
    /// Runs `work` and then undoes all that it did. What went wrong in it is kept in `dry_run_problems`.
    pub(in crate::mind) fn without_effects<T>(
        &mut self,
        activity: &mut Activity,
        work: impl FnOnce(&mut Self, &mut Activity) -> Result<T, Outcome>,
    ) -> Option<T> {
        let agent_before = self.agent().clone();
        let data_before = activity.data.clone();
        let mut real_outbox = std::mem::take(self.context.outbox);
        self.context.outbox.usage.strikes = std::mem::take(&mut real_outbox.usage.dry_run_strikes);

        let result = work(self, activity);

        real_outbox.usage.dry_run_strikes = std::mem::take(&mut self.context.outbox.usage.strikes);
        self.dry_run_problems.append(&mut self.context.outbox.problems);
        *self.context.outbox = real_outbox;
        activity.data = data_before;
        *self.agent() = agent_before;
        result.ok()
    }

    pub(in crate::mind) fn dry_run_call(&mut self, activity: &mut Activity, call: &Given<Call>) -> Option<Call> {
        match call {
            Given::Fixed(call) => Some(call.clone()),
            Given::Computed(_) => {
                self.without_effects(activity, |thinker, activity| thinker.evaluate(activity, call, Call::parse))
            }
        }
    }

    /// The drives that an `enter` binds, with their serial numbers and scopes all alike, so that two lists of them can
    /// be compared.
    pub(in crate::mind) fn dry_run_enter(
        &mut self,
        activity: &mut Activity,
        enter: Option<Callback>,
    ) -> Option<Vec<Drive>> {
        if enter.is_none() {
            return Some(Vec::new());
        }
        self.without_effects(activity, |thinker, activity| {
            thinker.agent().motor.drives.clear();
            thinker.invoke_optional(activity, enter, &[], Role::Enter { scope: UNUSED_SCOPE })?;
            Ok(thinker.agent().motor.drives.drain(..).map(|drive| Drive { serial: 0, ..drive }).collect())
        })
    }
}
