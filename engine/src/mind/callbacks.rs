//! Calling an activity's functions. A call that fails is reported, its effects are taken back, and its activity ends.

use super::activity::Activity;
use super::context::DriveOwner;
use super::definition::{Call, Callback, Given, Kind};
use super::fault::{Fault, FaultSite};
use super::outcome::{Outcome, Status};
use super::scripts::{Invocation, Returns};
use super::suspensions::suspension_warning;
use super::thinker::Thinker;
use crate::base::{Code, Diagnostic, Handle, Value};
use crate::locomotion::{DriveKind, Life};

/// Why a callback is called, which decides what it returns and how long its drives last.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// It is asked a yes-or-no question, perhaps at every think.
    Test,
    /// It is called at every think, and may return a verdict.
    Update { scope: u32 },
    /// It is called as its scope begins. A reload may replace the drives that it binds.
    Enter { scope: u32 },
    /// It is called once, for its effect.
    Act { scope: u32 },
    /// It is called once, for its value.
    Compute { scope: u32 },
}

impl Role {
    #[inline]
    fn returns(self) -> Returns {
        match self {
            Self::Test => Returns::Truth,
            Self::Update { .. } | Self::Compute { .. } => Returns::Values,
            Self::Enter { .. } | Self::Act { .. } => Returns::Nothing,
        }
    }

    #[inline]
    fn drive_owner(self, activity: &Activity) -> DriveOwner {
        match self {
            Self::Test => DriveOwner { scope: activity.innermost_scope(), life: Life::Think, entering: false },
            Self::Update { scope } => DriveOwner { scope, life: Life::Think, entering: false },
            Self::Enter { scope } => DriveOwner { scope, life: Life::Scope, entering: true },
            Self::Act { scope } | Self::Compute { scope } => DriveOwner { scope, life: Life::Scope, entering: false },
        }
    }
}

impl Thinker<'_> {
    /// Asks a yes-or-no question. A test that is left out holds.
    pub(super) fn holds(
        &mut self,
        activity: &mut Activity,
        test: Option<Callback>,
        args: &[Value],
    ) -> Result<bool, Outcome> {
        let Some(test) = test else { return Ok(true) };
        let [answer, _] = self.invoke(activity, test, args, Role::Test)?;
        Ok(answer == Value::Bool(true))
    }

    /// Calls a function for its effect, if the definition has one.
    pub(super) fn invoke_optional(
        &mut self,
        activity: &mut Activity,
        callback: Option<Callback>,
        args: &[Value],
        role: Role,
    ) -> Result<(), Outcome> {
        if let Some(callback) = callback {
            self.invoke(activity, callback, args, role)?;
        }
        Ok(())
    }

    /// Calls a function for its first result. The drives that it binds belong to the activity itself.
    pub(super) fn compute(
        &mut self,
        activity: &mut Activity,
        callback: Callback,
        args: &[Value],
    ) -> Result<Value, Outcome> {
        let [value, _] = self.invoke(activity, callback, args, Role::Compute { scope: activity.scope })?;
        Ok(value)
    }

    /// The value of a field that may be a function. `parse` checks what the function returns.
    pub(super) fn evaluate<T: Clone>(
        &mut self,
        activity: &mut Activity,
        given: &Given<T>,
        parse: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Result<T, Outcome> {
        match *given {
            Given::Fixed(ref value) => Ok(value.clone()),
            Given::Computed(callback) => {
                let role = Role::Compute { scope: activity.innermost_scope() };
                let [value, _] = self.invoke(activity, callback, &[], role)?;
                parse(&value).map_err(|message| self.report(&Fault::bad_return(message), Some(callback)))
            }
        }
    }

    /// Calls the function of a `tree.action`, and warns if it returns what looks meant to count.
    pub(super) fn act(&mut self, activity: &mut Activity, action: Callback) -> Result<(), Outcome> {
        let [result, _] = self.invoke(activity, action, &[], Role::Update { scope: activity.scope })?;
        let advice = match &result {
            Value::Text(word) if word == "failed" || word == "running" => {
                "use a `behavior`, whose `update` gives a verdict"
            }
            Value::Table(_) if Call::parse(&result).is_ok() => "to run a call, make this function the child itself",
            _ => return Ok(()),
        };
        let message = format!("an action is always done at once, so what this returns is ignored; {advice}");
        self.add_problem(Diagnostic::at(Code::BadValue, self.library.span_of(action), message).warning());
        Ok(())
    }

    /// Like `evaluate`, for a number that may be asked for at every think. Its drives last only for this one.
    pub(super) fn measure(
        &mut self,
        activity: &mut Activity,
        given: &Given<f64>,
        parse: impl FnOnce(&Value) -> Result<f64, String>,
    ) -> Result<f64, Outcome> {
        match *given {
            Given::Fixed(number) => Ok(number),
            Given::Computed(callback) => {
                let [value, _] = self.invoke(activity, callback, &[], Role::Update { scope: activity.scope })?;
                parse(&value).map_err(|message| self.report(&Fault::bad_return(message), Some(callback)))
            }
        }
    }

    /// Calls the activity's own `update`, and ends the activity if that returns a verdict.
    #[inline]
    pub(super) fn update_activity(&mut self, activity: &mut Activity, update: Option<Callback>) -> Result<(), Outcome> {
        match self.update(activity, update, activity.scope)? {
            Some(verdict) => Err(verdict),
            None => Ok(()),
        }
    }

    /// Calls an `update`, and returns the outcome that it asks for.
    pub(super) fn update(
        &mut self,
        activity: &mut Activity,
        update: Option<Callback>,
        scope: u32,
    ) -> Result<Option<Outcome>, Outcome> {
        let Some(update) = update else { return Ok(None) };
        let [verdict, value] = self.invoke(activity, update, &[Value::Number(self.dt)], Role::Update { scope })?;
        match &verdict {
            // `return agent:attract(x)` is a way of leaving early, not a verdict.
            Value::Nil | Value::Handle(Handle::Drive(..)) => Ok(None),
            Value::Text(word) if word == "done" => Ok(Some(Outcome::new(Status::Done, value))),
            Value::Text(word) if word == "failed" => Ok(Some(Outcome::new(Status::Failed, value))),
            other => {
                let shown = self.context.world().describe(other);
                let mut fault = Fault::bad_return(format!(
                    "`update` returned {shown}; return nothing to go on, or \"done\" or \"failed\""
                ));
                if let Value::Text(word) = other {
                    fault.site = Some(FaultSite::ReturnedText(word.clone()));
                }
                Err(self.report(&fault, Some(update)))
            }
        }
    }

    /// Calls a function with the activity's `self`, and returns its first two results.
    fn invoke(
        &mut self,
        activity: &mut Activity,
        callback: Callback,
        args: &[Value],
        role: Role,
    ) -> Result<[Value; 2], Outcome> {
        self.sleep.wake();
        if self.context.is_suspended(|| callback.into()) || self.agent().failures.suspends(callback) {
            return Err(Outcome::suspended(&activity.name));
        }
        let random_before = self.agent().random.clone();
        let first_command = self.context.outbox.commands.len();
        let first_request = self.context.outbox.requests.len();
        self.context.def = activity.def;
        self.context.drive_owner = role.drive_owner(activity);
        let invocation = Invocation {
            callback,
            def: activity.def,
            this: &mut activity.data,
            elapsed: self.context.world().seconds_since(activity.started),
            args,
            returns: role.returns(),
        };
        let result = self.scripts.call(&mut self.context, invocation);
        let result = result.and_then(|values| self.sample_drives().map(|()| values));
        let quota = self.context.check_quota(callback, first_command);
        let result = result.and_then(|values| quota.map(|()| values));
        self.count_failure(callback, result.is_err());
        result.map_err(|fault| {
            if fault.runaway {
                // How far the call got can depend on the VM's history, and the run must not.
                self.agent().random = random_before;
                self.context.outbox.usage.strikes.add_strike(callback.into());
            }
            let outbox = &mut *self.context.outbox;
            outbox.usage.forget_sender(first_command);
            outbox.commands.truncate(first_command);
            outbox.requests.truncate(first_request);
            self.report(&fault, Some(callback))
        })
    }

    /// Keeps count of a callback's failures in a row, and warns when they suspend it for this agent.
    #[inline]
    fn count_failure(&mut self, callback: Callback, failed: bool) {
        let library = self.library;
        // The standard library fails for what it is given, and may be given something better next time.
        let counts = failed && !library.span_of(callback).file.standard;
        if self.agent().failures.record(callback, counts) {
            self.add_problem(suspension_warning(library.span_of(callback), "for the agents that it keeps failing for"));
        }
    }

    /// Gives each of the designer's own drives its table of stress, and unbinds any that cannot have one.
    pub(super) fn sample_drives(&mut self) -> Result<(), Fault> {
        let library = self.library;
        let group = self.context.group();
        let mut result = Ok(());
        let agent = self.context.agent_data().expect("a thinker's actor is an agent");
        agent.motor.drives.retain_mut(|drive| {
            let DriveKind::Custom { name, params, table: table @ None, .. } = &mut drive.kind else { return true };
            let Some(key) = library.named(name) else { return false };
            let Kind::Drive { stress } = library.get(key).kind else { return false };
            let mut all_params = library.params(key, group).clone();
            for (name, value) in params.fields() {
                all_params.set(name, value.clone());
            }
            match self.scripts.sample(stress, &all_params) {
                Ok(sampled) => *table = Some(sampled),
                Err(fault) => result = Err(fault),
            }
            table.is_some()
        });
        result
    }
}
