//! Pushing a binding's results. Each function returns how many it has pushed.

use crate::base::{AgentId, Code, Diagnostic, Handle, Span, Table, Value};
use crate::script::native::Native;
use crate::script::registry::Store;
use crate::script::stack::BindingResult;

/// How many of the latest problems a warning is compared with.
const RECENT_PROBLEMS: usize = 16;

impl Native<'_, '_> {
    #[inline(always)]
    pub fn give(&self, value: Value) -> BindingResult {
        // The commonest results are matched here, where the compiler knows which it is.
        match value {
            Value::Number(number) => self.stack.push_number(number),
            Value::Vector(vector) => self.stack.push_vector(vector),
            other => self.stack.push(&other, false),
        }
        Ok(1)
    }

    pub fn give_agent(&self, agent: Option<AgentId>) -> BindingResult {
        self.give(agent.map_or(Value::Nil, |agent| Value::Handle(Handle::Agent(agent))))
    }

    pub fn give_list(&self, handles: impl ExactSizeIterator<Item = Handle> + Send) -> BindingResult {
        self.stack.burn(handles.len())?;
        self.stack.push_handle_list(handles);
        Ok(1)
    }

    /// Gives `true, nil`, for an action that was done.
    pub fn give_success(&self) -> BindingResult {
        self.stack.push_bool(true);
        self.stack.push_nil();
        Ok(2)
    }

    /// Gives `false, reason`, for an action that could not be done.
    pub fn give_refusal(&self, reason: &str) -> BindingResult {
        self.stack.push_bool(false);
        self.stack.push_text(reason);
        Ok(2)
    }

    /// Gives a store's table, the same one however often this call asks for it.
    pub fn give_store(&mut self, store: Store, contents: &Table) -> BindingResult {
        let stack = self.stack;
        let table = self.registry.open_stores.entry(store).or_insert_with(|| {
            stack.push_entries(contents, 0, matches!(store, Store::ReadOnlyPublic(_)));
            stack.keep_temporarily()
        });
        stack.push_temporary(table);
        Ok(1)
    }

    /// Warns at the line that called the binding. A loop that gives one warning again and again gives it once.
    pub fn warn(&mut self, code: Code, message: String) {
        let Some(context) = &mut self.context else { return };
        let Some(frame) = self.stack.frame(1) else { return };
        let Some(file) = context.tick_context.library.scripts.get(&frame.script) else { return };
        let is_same =
            |other: &Diagnostic| other.line == frame.line && other.file == file.path && other.message == message;
        if !context.outbox.problems.iter().rev().take(RECENT_PROBLEMS).any(is_same) {
            context.outbox.problems.push(Diagnostic::at(code, &Span::new(file, frame.line), message).warning());
        }
    }
}
