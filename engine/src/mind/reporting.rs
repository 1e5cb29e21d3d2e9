//! What a thinking agent tells of itself: its scripts' mistakes, and its decisions.

use super::decision::DecisionKind;
use super::definition::Callback;
use super::error_location::CallStack;
use super::fault::Fault;
use super::outbox::RootFailure;
use super::outcome::{Outcome, Status};
use super::suspensions::Offender;
use super::thinker::Thinker;
use crate::base::{Code, Diagnostic, Handle, Name, ROOT, Value};

impl Thinker<'_> {
    /// Adds a problem to the outbox, with who met it and when.
    pub(super) fn add_problem(&mut self, problem: Diagnostic) {
        let problem = self.attributed(problem);
        self.context.outbox.problems.push(problem);
    }

    fn attributed(&self, mut problem: Diagnostic) -> Diagnostic {
        let agent = self.context.world().describe(&Value::Handle(Handle::Agent(self.me())));
        problem.traceback.push(format!("first for {agent}, at tick {}", self.now()));
        problem
    }

    /// Reports a mistake of the activity that is thinking, and returns the outcome that it ends with.
    pub(super) fn report(&mut self, fault: &Fault, callback: Option<Callback>) -> Outcome {
        let problem = self.locate(fault, callback, None);
        self.end_in_error(fault, problem)
    }

    /// Reports a mistake of the activity that is thinking which lies in none of its functions, and returns the outcome
    /// that it ends with.
    pub(super) fn report_mistake(&mut self, code: Code, message: String) -> Outcome {
        let fault = Fault::from(message);
        let problem = self.locate(&fault, None, None).with_code(code);
        self.end_in_error(&fault, problem)
    }

    /// Reports why the activity `name` cannot be started, and returns the outcome that stands in its place.
    pub(super) fn report_bad_start(&mut self, name: &Name, code: Code, message: String) -> Outcome {
        let fault = Fault::from(message);
        let problem = self.locate(&fault, None, Some(name)).with_code(code);
        self.end_in_error(&fault, problem)
    }

    fn locate(&self, fault: &Fault, callback: Option<Callback>, starting: Option<&Name>) -> Diagnostic {
        let origin = Some(&self.root_call().span);
        self.library.blame(fault, &CallStack { chain: &self.chain, origin, callback, starting })
    }

    fn end_in_error(&mut self, fault: &Fault, problem: Diagnostic) -> Outcome {
        self.add_problem(problem);
        self.context.outbox.fatal |= fault.fatal;
        Outcome::new(Status::Error, Value::text(&fault.message))
    }

    /// Reports that the activity `name` has started too many others, or nested them too deep.
    pub(super) fn report_runaway(&mut self, name: &Name) -> Outcome {
        // Only an activity that recurs is at fault. The last of a long chain may only have been in the wrong place.
        let times_in_chain = self.chain.iter().filter(|link| self.library.get(link.def).name == *name).count();
        if !self.has_run_away && times_in_chain > 1 {
            self.context.outbox.usage.strikes.add_strike(Offender::Definition(name.clone()));
        }
        self.has_run_away = true;
        let advice = match self.library.name_table.versions(name, ROOT).iter().find(|other| *other != name) {
            Some(original) if !name.contains('/') => format!("The one that it overrides is `{original}`"),
            _ => "See \"Loops\" in the manual's page on planning".into(),
        };
        let message = format!("`{name}` keeps starting activities inside one another; does it run itself? {advice}");
        self.report_bad_start(name, Code::Runaway, message)
    }

    /// Tells the designer why the agent has stopped, since nothing is above the root to handle its failure.
    pub(super) fn report_root_failure(&mut self, why: &Value) {
        let root_call = self.root_call();
        let name = root_call.call.as_ref().map_or("", |call| &call.name);
        let why = if why.is_nil() { String::new() } else { format!(" with {}", self.context.world().describe(why)) };
        let advice = match self.library.definition_named(name).and_then(|root| root.tree()) {
            Some(_) => "a further branch of a `tree.fallback`, or a `tree.succeed` inside a `tree.loop`",
            None => "a transition `on = \"failed\"` or a further method",
        };
        let message = format!("`{name}` failed{why}, so the agent now idles; to carry on, handle that with {advice}");
        let warning = self.attributed(Diagnostic::at(Code::RootFailed, &root_call.span, message).warning());
        self.context.outbox.root_failures.push(RootFailure { agent: self.me(), warning });
    }

    /// Records a decision, if the observer is recording.
    pub(super) fn record(&mut self, decision: impl FnOnce() -> DecisionKind) {
        if self.context.tick_context.observer_settings.recording {
            self.context.outbox.add_decision(self.me(), decision());
        }
    }

    /// Records a decision that the watchdog looks for trouble in. It wants those of the pack's own activities even when
    /// nobody is recording.
    pub(super) fn record_for_watchdog(&mut self, decision: impl FnOnce() -> DecisionKind) {
        let is_packs_own = self.chain.last().is_some_and(|link| !self.library.get(link.def).span.file.standard);
        if is_packs_own || self.context.tick_context.observer_settings.recording {
            self.context.outbox.add_decision(self.me(), decision());
        }
    }

    /// Records that a leaf of a tree, or an option of a choice, has ended.
    pub(super) fn record_ending(&mut self, parent: &Name, part: &Name, outcome: &Outcome) {
        let why = || match &outcome.value {
            Value::Text(why) => why.clone(),
            other => self.context.world().describe(other).into(),
        };
        let failure = (outcome.status != Status::Done).then(why);
        self.record_for_watchdog(|| DecisionKind::Stepped { task: parent.clone(), step: part.clone(), failure });
    }

    /// Empties the mailbox, and records each message with whether anything took notice of it.
    pub(super) fn record_messages(&mut self) {
        for (index, message) in std::mem::take(&mut self.mailbox.messages).into_iter().enumerate() {
            let handled = self.mailbox.was_handled(index);
            self.record(|| DecisionKind::Received {
                name: message.name,
                sender: message.sender,
                data: message.data,
                handled,
            });
        }
    }
}
