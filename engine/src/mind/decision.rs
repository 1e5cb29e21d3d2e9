//! What activities tell an observer of their decisions. None of it is state.

use super::{Event, Given, Library, Thinker, Transition};
use crate::base::{AgentId, Name, Span, Value};
use crate::locomotion::Signal;

/// How closely a run is being watched.
#[derive(Clone, Copy, Default)]
pub struct ObserverSettings {
    /// Whether to take every note, rather than only those that trouble is detected from.
    pub recording: bool,
    /// Nanoseconds from any fixed moment. The engine has no clock of its own.
    pub clock: Option<fn() -> u64>,
}

#[derive(Clone, Debug)]
pub enum DecisionKind {
    /// `from` is `None` as the machine starts.
    Entered {
        machine: Name,
        from: Option<Name>,
        to: Name,
        cause: Cause,
    },
    /// `failure` is `None` if the step is done.
    Stepped {
        task: Name,
        step: Name,
        failure: Option<Name>,
    },
    Chose {
        repertoire: Name,
        behavior: Name,
        chance: f32,
    },
    Scored {
        repertoire: Name,
        behavior: Name,
        utility: f64,
    },
    Received {
        name: Name,
        sender: Option<AgentId>,
        data: Value,
        handled: bool,
    },
}

/// The conditions of a transition.
#[derive(Clone, Debug, Default)]
pub struct Cause {
    pub on: Option<Event>,
    /// The seconds, unless a function gives them.
    pub after: Option<Option<f32>>,
    /// Where its `when` is written.
    pub when: Option<Span>,
    /// What came with `on`.
    pub data: Value,
}

impl Cause {
    pub fn of(transition: &Transition, data: Value, library: &Library) -> Self {
        let seconds = |after: &Given<f64>| if let Given::Fixed(seconds) = after { Some(*seconds as f32) } else { None };
        Self {
            on: transition.on.clone(),
            after: transition.after.as_ref().map(seconds),
            when: transition.when.map(|when| library.span_of(when).clone()),
            data,
        }
    }

    /// Words that tell its line from those of other transitions to the same state.
    pub fn telltale(&self) -> Option<String> {
        match (&self.when, &self.on) {
            (Some(span), _) => Some(span.file.line(span.line)?.split("--").next()?.trim().replace('\'', "\"")),
            (None, Some(on)) => Some(format!("on = \"{}\"", name_of(on))),
            (None, None) => self.after.map(|_| "after".into()),
        }
    }
}

fn name_of(event: &Event) -> &str {
    match event {
        Event::Done => "done",
        Event::Failed => "failed",
        Event::Message(name) => name,
        Event::Signal(signal) => Signal::NAMES.iter().find(|(_, it)| it == signal).map_or("", |(name, _)| name),
    }
}

/// What the function at `span` returns, if that is all that it does; else its name, if it has one.
fn condition(span: &Span) -> Option<String> {
    let lines = (span.line..span.line + 3).filter_map(|number| span.file.line(number)?.split("--").next());
    let code = lines.map(str::trim).collect::<Vec<_>>().join(" ");
    let head = span.file.line(span.line)?.find("when").and_then(|_| code.split_once("when")).map_or(&*code, |it| it.1);
    let (name, body) = head.split_once("function")?.1.split_once('(')?;
    let returned = body.split_once(')')?.1.trim().strip_prefix("return ").and_then(|rest| rest.split_once(" end"));
    returned.map(|(test, _)| test).or(Some(name.trim()).filter(|name| !name.is_empty())).map(str::to_owned)
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let on = self.on.as_ref().map(|event| format!("on {}", name_of(event)));
        let when = self
            .when
            .as_ref()
            .map(|span| condition(span).map_or("its condition held".into(), |test| format!("when {test}")));
        let after =
            self.after.map(|seconds| seconds.map_or("after its wait".into(), |seconds| format!("after {seconds} s")));
        let parts: Vec<String> = on.into_iter().chain(after).chain(when).collect();
        f.write_str(&if parts.is_empty() { "at once".into() } else { parts.join(", ") })
    }
}

impl Thinker<'_> {
    pub(super) fn note(&mut self, note: impl FnOnce() -> DecisionKind) {
        if self.context.stage.probe.recording {
            self.context.outbox.notes.extend(self.context.me().map(|me| (me, note())));
        }
    }

    /// Takes a note that is wanted of the pack's own activities even when nobody is recording.
    pub(super) fn note_always(&mut self, note: impl FnOnce() -> DecisionKind) {
        let own = self.chain.last().is_some_and(|link| !self.library.get(link.def).span.file.standard);
        if own || self.context.stage.probe.recording {
            self.context.outbox.notes.extend(self.context.me().map(|me| (me, note())));
        }
    }

    /// Notes this think's messages, each with whether anything took notice of it.
    pub(super) fn note_messages(&mut self) {
        for (index, message) in std::mem::take(&mut self.messages).into_iter().enumerate() {
            let handled = self.heard.contains(&index) || !self.counted.is_empty();
            self.note(|| DecisionKind::Received {
                name: message.name,
                sender: message.sender,
                data: message.data,
                handled,
            });
        }
    }
}
