//! Turning a fault into a diagnostic that points at a line the designer wrote.

use super::definition::{CallSite, Callback, DefKey, Definition, Given};
use super::fault::{Fault, FaultSite};
use super::library::Library;
use super::tree_definition::Node;
use crate::base::outline::{Constructor, FieldOwner, ReferenceKind, Written};
use crate::base::{Code, Diagnostic, Name, Span};

/// Frames shown of a long traceback.
const FRAMES_SHOWN: usize = 10;

/// An activity that is thinking, and the state or the step that it is in.
#[derive(Clone, Copy)]
pub struct StackedActivity {
    pub def: DefKey,
    pub state: Option<usize>,
    pub step: Option<StepPosition>,
}

/// One step of a task.
#[derive(Clone, Copy)]
pub struct StepPosition {
    pub method: u32,
    pub index: u32,
}

/// Where in an agent's tree something went wrong.
#[derive(Default)]
pub struct CallStack<'a> {
    /// From the root down.
    pub chain: &'a [StackedActivity],
    /// Where the root is called from.
    pub origin: Option<&'a Span>,
    pub callback: Option<Callback>,
    /// The activity that the last link was trying to start.
    pub starting: Option<&'a Name>,
}

impl Library {
    /// A fault inside the standard library is blamed on the nearest call from outside it: the usual cause is a
    /// bad argument, and the designer cannot edit the library anyway.
    pub fn blame(&self, fault: &Fault, stack: &CallStack) -> Diagnostic {
        let mut innermost_first = Vec::new();
        let mut traceback = Vec::new();
        for frame in &fault.frames {
            let Some(file) = self.scripts.get(&frame.script) else { continue };
            innermost_first.push(Span::new(file, frame.line));
            traceback.push(match &frame.function {
                Some(function) => format!("at {}:{} in {function}", file.path, frame.line),
                None => format!("at {}:{}", file.path, frame.line),
            });
        }
        innermost_first.extend(stack.callback.map(|callback| self.span_in_callback(callback, fault)));
        let mut callee = stack.starting;
        for link in stack.chain.iter().rev() {
            innermost_first.push(self.span_in_link(link, callee));
            traceback.push(self.describe_link(link));
            callee = Some(&self.get(link.def).name);
        }
        innermost_first.extend(stack.origin.cloned());
        traceback.dedup();
        traceback.truncate(FRAMES_SHOWN);

        let blamed = innermost_first.iter().find(|span| !span.file.standard).or(innermost_first.first());
        let code = code_of(fault, stack);
        let mut diagnostic = match blamed {
            Some(span) => Diagnostic::at(code, span, &fault.message),
            None => Diagnostic::error(&fault.message).with_code(code),
        };
        diagnostic.traceback = traceback;
        diagnostic
    }

    /// A fault that is found after a function has returned has no line of its own, so one is looked for.
    fn span_in_callback(&self, callback: Callback, fault: &Fault) -> Span {
        let found = fault.site.as_ref().and_then(|site| match site {
            FaultSite::Return => self.first_return(callback),
            FaultSite::ReturnedText(text) => {
                self.find_in_callback(callback, ReferenceKind::Text, text).or_else(|| self.first_return(callback))
            }
            FaultSite::StoredField(field) => self.where_stored(callback, field),
        });
        found.unwrap_or_else(|| self.span_of(callback).clone())
    }

    fn first_return(&self, callback: Callback) -> Option<Span> {
        let line = self.functions_of(callback).find_map(|it| it.function()?.return_lines.first().copied())?;
        Some(Span::new(&self.span_of(callback).file, line))
    }

    /// The callback may have left the storing to another function of its script.
    fn where_stored(&self, callback: Callback, field: &str) -> Option<Span> {
        let owners = [FieldOwner::SelfTable, FieldOwner::Memory, FieldOwner::Public, FieldOwner::Other];
        let kinds = || owners.into_iter().map(ReferenceKind::Assigned).chain([ReferenceKind::Key]);
        let outline = self.outline_at(self.span_of(callback))?;
        let inside = kinds().find_map(|kind| self.find_in_callback(callback, kind, field));
        inside.or_else(|| kinds().find_map(|kind| outline.find_anywhere(kind, field)))
    }

    /// The functions that a callback may be: those that start on its line.
    fn functions_of(&self, callback: Callback) -> impl Iterator<Item = Written> {
        let span = self.span_of(callback);
        self.outline_at(span).into_iter().flat_map(move |outline| {
            let offsets = outline.functions_on(span.line).map(|(&offset, _)| offset);
            offsets.map(move |offset| Written::new(outline, span.line, Constructor::Function(offset)))
        })
    }

    /// The first place in a callback's function where `name` is used in the given way.
    pub fn find_in_callback(&self, callback: Callback, kind: ReferenceKind, name: &str) -> Option<Span> {
        self.functions_of(callback).find_map(|function| function.find(kind, name))
    }

    /// Where a link calls `callee`; failing that, where its state or its definition is.
    fn span_in_link(&self, link: &StackedActivity, callee: Option<&Name>) -> Span {
        let definition = self.get(link.def);
        let step = link.step.and_then(|step| definition.step_site(step.method as usize, step.index as usize));
        let call = callee.and_then(|callee| {
            // A task may call one activity in several steps, and only the step in hand is to blame.
            let at_step = step.and_then(|site| self.span_at_site(definition, &site, callee));
            at_step.or_else(|| self.span_of_call(definition, link.state, callee))
        });
        call.unwrap_or_else(|| match link.state.zip(definition.machine()) {
            Some((state, machine)) => machine.states[state].written.span(),
            None => definition.span.clone(),
        })
    }

    /// Where a definition calls an activity. With a `state`, the calls of the machine's other states are left out.
    pub fn span_of_call(&self, caller: &Definition, state: Option<usize>, callee: &str) -> Option<Span> {
        let mut sites = caller.call_sites();
        sites.extend(caller.tree().into_iter().flat_map(|tree| tree.nodes.iter().filter_map(Node::call_site)));
        sites.retain(|site| state.is_none() || site.state.is_none() || site.state == state);
        let at_site = sites.iter().find_map(|site| self.span_at_site(caller, site, callee));
        let among_behaviors = || caller.params.iter().find_map(|it| it.written.find(ReferenceKind::Text, callee));
        at_site.or_else(among_behaviors)
    }

    fn span_at_site(&self, caller: &Definition, site: &CallSite, callee: &str) -> Option<Span> {
        match site.call {
            Given::Fixed(call) => {
                let called = self.look_up(&call.name, &caller.script).ok().flatten();
                let is_callee = call.name == callee || called.is_some_and(|key| self.get(key).name == callee);
                is_callee.then(|| site.span())
            }
            Given::Computed(callback) => {
                let short_name = callee.strip_prefix(caller.script.as_str()).and_then(|rest| rest.strip_prefix('.'));
                let mut spellings = [callee].into_iter().chain(short_name);
                spellings.find_map(|name| self.find_in_callback(callback, ReferenceKind::Text, name))
            }
        }
    }

    fn describe_link(&self, link: &StackedActivity) -> String {
        let definition = self.get(link.def);
        match link.state.zip(definition.machine()) {
            Some((state, machine)) => format!("in state `{}` of `{}`", machine.states[state].name, definition.name),
            None => format!("in {} `{}`", definition.kind_name(), definition.name),
        }
    }
}

fn code_of(fault: &Fault, stack: &CallStack) -> Code {
    if fault.runaway || fault.fatal {
        Code::Runaway
    } else if stack.starting.is_some() {
        Code::BadCall
    } else {
        Code::ScriptError
    }
}
