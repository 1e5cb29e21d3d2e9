//! Names that scripts spell out on lines which may never run.

use std::collections::BTreeSet;

use super::link::call_error_code;
use super::mark_lint::lint_marks;
use super::overrides::lint_public_keys;
use super::scenario::Scenario;
use super::target_lint::lint_targets;
use crate::base::outline::{FieldOwner, Reference, ReferenceKind};
use crate::base::{Code, Diagnostic, Name, ROOT, Span, nearest};
use crate::config::Findings;
use crate::mind::{Definition, Given, Library, Trigger};
use crate::script::{Compiled, DRIVE_OPTIONS, MentionKind, Script, unknown_option};

/// One, less room for a tick's length that was written rounded, such as 0.033.
const LEAST_TICKS_IN_A_BEAT: f64 = 0.98;

pub fn lint(scenario: &Scenario, library: &Library, compiled: &Compiled, findings: &Findings) {
    let linter = Linter { library, compiled, findings };
    lint_targets(scenario, library, compiled, findings);
    lint_marks(scenario, compiled, findings);
    lint_public_keys(&scenario.added_public_keys, compiled, findings);
    for (name, script) in compiled.own_scripts() {
        linter.check_mentions(name, script);
    }
    linter.check_fields_of_self();
    linter.check_messages();
    linter.check_beats(scenario.tick_rate);
    for (_, script) in compiled.own_scripts() {
        for suspicion in &script.analysis.suspicions {
            let span = Span::new(&script.file, suspicion.line);
            let problem = Diagnostic::at(suspicion.code, &span, &suspicion.message);
            findings.add(if suspicion.stops_script { problem.latent() } else { problem.warning() });
        }
    }
}

struct Linter<'a> {
    library: &'a Library,
    compiled: &'a Compiled,
    findings: &'a Findings,
}

fn near_miss(name: &str, known: &[&str]) -> Option<String> {
    if known.contains(&name) { None } else { nearest(name, known) }
}

fn references(script: &Script, kind: ReferenceKind) -> impl Iterator<Item = &Reference> {
    script.analysis.outline.references.iter().filter(move |reference| reference.kind == kind)
}

impl<'a> Linter<'a> {
    fn check_mentions(&self, script_name: &Name, script: &Script) {
        for mention in &script.analysis.mentions.names {
            let name = &mention.name;
            let span = Span::new(&script.file, mention.line);
            let resolved = match &mention.kind {
                MentionKind::Activity { arguments } => {
                    self.library.activity_taking(name, arguments.iter().map(|argument| argument.as_str()), script_name)
                }
                MentionKind::Drive { options } => {
                    let drive = self.library.drive(name, script_name);
                    drive.inspect(|&key| self.check_drive_options(self.library.get(key), options, &span))
                }
                _ => continue,
            };
            if let Err(message) = resolved {
                let code = call_error_code(name, script_name, self.library);
                self.findings.add(Diagnostic::at(code, &span, message).latent());
            }
        }
    }

    fn check_drive_options(&self, drive: &Definition, options: &[Name], span: &Span) {
        let params = drive.params.iter().map(|param| param.name.as_str());
        let known: Vec<&str> = DRIVE_OPTIONS.keys.iter().copied().chain(params).collect();
        for complaint in options.iter().filter_map(|key| unknown_option(key, &known)) {
            self.findings.add(Diagnostic::at(Code::UnknownKey, span, complaint).latent());
        }
    }

    /// The names that any of the pack's own scripts uses in the given way.
    fn names_used(&self, kind: ReferenceKind) -> impl Iterator<Item = &'a str> {
        let used = self.compiled.own_scripts().flat_map(move |(_, script)| references(script, kind));
        used.map(|reference| reference.name.as_str())
    }

    /// `self.paec` is nil, which many calls take for "not given".
    fn check_fields_of_self(&self) {
        let mut set_somewhere: BTreeSet<&str> =
            self.names_used(ReferenceKind::Assigned(FieldOwner::SelfTable)).collect();
        // Any table may be a call, whose keys become fields of `self`.
        set_somewhere.extend(self.names_used(ReferenceKind::Key));
        for call in self.library.root_calls.iter().flat_map(|root_call| &root_call.call) {
            set_somewhere.extend(call.args.fields().map(|(name, _)| name.as_str()));
        }
        for (script_name, script) in self.compiled.own_scripts() {
            let own = self.library.definitions().filter(|definition| definition.script == *script_name);
            let declared: Vec<&str> =
                own.flat_map(Definition::input_names).map(Name::as_str).chain(["elapsed"]).collect();
            for Reference { name, line, .. } in references(script, ReferenceKind::Read(FieldOwner::SelfTable)) {
                if !set_somewhere.contains(name.as_str())
                    && let Some(meant) = near_miss(name, &declared)
                {
                    let message = format!("nothing sets `self.{name}`; did you mean `self.{meant}`?");
                    let span = Span::new(&script.file, *line);
                    self.findings.add(Diagnostic::at(Code::UnknownName, &span, message).warning());
                }
            }
        }
    }

    /// A transition holds at most once in a tick, so beats that come faster are lost.
    fn check_beats(&self, tick_rate: f64) {
        let own = self.library.definitions().filter(|definition| definition.span.file.pack == ROOT);
        for transition in own.filter_map(Definition::machine).flat_map(|machine| machine.all_transitions()) {
            if let Some(Given::Fixed(every)) = transition.every
                && every * tick_rate < LEAST_TICKS_IN_A_BEAT
            {
                let message = format!(
                    "`every` is {every} s, which is less than a tick, so it holds only {tick_rate} times a second; \
                     raise it or `tick_rate`"
                );
                let span = transition.written.field("every").span();
                self.findings.add(Diagnostic::at(Code::BadValue, &span, message).warning());
            }
        }
    }

    /// A handler for a message that nobody sends never runs, and nothing else would say why.
    fn check_messages(&self) {
        // One name that is computed could be any name.
        if self.compiled.own_scripts().any(|(_, script)| script.analysis.mentions.computes_messages) {
            return;
        }
        let sent: Vec<&str> = self.names_used(ReferenceKind::Sent).chain(["done", "failed", "landed"]).collect();
        for AwaitedMessage { name, span } in self.library.definitions().flat_map(awaited_messages) {
            let advice = match near_miss(name, &sent) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if name == "arrived" && !sent.contains(&"arrived") => {
                    "a child that has arrived is `on = \"done\"`".into()
                }
                None => continue,
            };
            let message = format!("no script sends or emits `{name}`; {advice}");
            self.findings.add(Diagnostic::at(Code::UnknownName, &span, message).warning());
        }
    }
}

struct AwaitedMessage<'a> {
    name: &'a Name,
    span: Span,
}

/// The messages that a definition's handlers and transitions wait for.
fn awaited_messages(definition: &Definition) -> Vec<AwaitedMessage<'_>> {
    let mut awaited = Vec::new();
    for name in definition.on.iter().map(|handler| &handler.message) {
        awaited.push(AwaitedMessage { name, span: definition.written.field("on").field(name).span() });
    }
    for transition in definition.machine().into_iter().flat_map(|machine| machine.all_transitions()) {
        if let Some(Trigger::Message(name)) = &transition.on {
            awaited.push(AwaitedMessage { name, span: transition.written.field("on").span() });
        }
    }
    awaited
}
