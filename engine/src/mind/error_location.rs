//! Turning a fault into a diagnostic that points at a line the designer wrote.

use super::{Callback, DefKey, Fault, Library};
use crate::base::{Diagnostic, Name, Span};

/// Frames shown of a long traceback.
const FRAMES_SHOWN: usize = 10;

/// An activity that is thinking, and the state it is in.
#[derive(Clone, Copy)]
pub struct Link {
    pub def: DefKey,
    pub state: Option<usize>,
}

/// Where in an agent's tree something went wrong.
pub struct CallStack<'a> {
    /// From the root down.
    pub chain: &'a [Link],
    /// Where the root is called from.
    pub origin: Option<&'a Span>,
    pub callback: Option<Callback>,
    /// The activity that the last link was trying to start.
    pub starting: Option<&'a Name>,
}

impl Library {
    /// A fault inside the standard library is blamed on the nearest call from outside it: the usual cause is a
    /// bad argument, and the designer cannot edit the library anyway.
    pub fn blame(&self, fault: &Fault, at: &CallStack) -> Diagnostic {
        let frames: Vec<(Span, &Option<String>)> = fault
            .frames
            .iter()
            .filter_map(|frame| Some((Span::new(self.scripts.get(&frame.script)?, frame.line), &frame.function)))
            .collect();
        let written = at.callback.map(|callback| self.span_of(callback));
        let in_callback = written.map(|span| fault.clue.as_ref().map_or_else(|| span.clone(), |clue| span.find(clue)));

        let span_of = |link: &Link| {
            let def = self.get(link.def);
            link.state.and_then(|state| Some(&def.machine()?.states[state].span)).unwrap_or(&def.span)
        };
        let callees = at.chain.iter().skip(1).map(|link| Some(&self.get(link.def).name)).chain([at.starting]);
        let call_sites: Vec<Span> = at
            .chain
            .iter()
            .zip(callees)
            .map(|(link, callee)| match callee {
                Some(name) => span_of(link).find(&format!("\"{name}\"")),
                None => span_of(link).clone(),
            })
            .collect();

        let inward =
            frames.iter().map(|(span, _)| span).chain(&in_callback).chain(call_sites.iter().rev()).chain(at.origin);
        let span = inward.clone().find(|span| !span.file.standard).or_else(|| inward.clone().next());
        let mut diagnostic =
            span.map_or_else(|| Diagnostic::error(&fault.message), |span| Diagnostic::at(span, &fault.message));

        let calls = frames.iter().map(|(span, function)| match function {
            Some(function) => format!("at {}:{} in {function}", span.file.path, span.line),
            None => format!("at {}:{}", span.file.path, span.line),
        });
        let activities = at.chain.iter().rev().map(|link| {
            let def = self.get(link.def);
            match link.state.zip(def.machine()) {
                Some((state, machine)) => format!("in state `{}` of `{}`", machine.states[state].name, def.name),
                None => format!("in {} `{}`", def.kind_name(), def.name),
            }
        });
        let mut lines: Vec<String> = calls.chain(activities).collect();
        lines.dedup();
        lines.truncate(FRAMES_SHOWN);
        diagnostic.traceback = lines;
        diagnostic
    }
}
