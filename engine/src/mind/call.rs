//! How one definition refers to a function, or to another definition.

use serde::{Deserialize, Serialize};

use crate::base::outline::Written;
use crate::base::{Name, Span, Table, Value};

slotmap::new_key_type! {
    /// A definition in one library. Running activities are given new keys, by name, at each reload.
    pub struct DefKey;
}

/// A function of a script. The number means the same in every worker's VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callback(pub u32);

/// Written out in the definition, or left to a function of `(self, agent)`.
#[derive(Clone, Debug)]
pub enum Given<T> {
    Fixed(T),
    Computed(Callback),
}

/// An activity to start, and its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub name: Name,
    pub args: Table,
}

/// A place where a definition starts other activities.
pub struct CallSite<'a> {
    pub call: Given<&'a Call>,
    /// The state of a machine that it belongs to.
    pub state: Option<usize>,
    pub written: Written,
}

impl<'a> CallSite<'a> {
    pub(super) fn new(call: &'a Given<Call>, state: Option<usize>, written: Written) -> Self {
        let call = match call {
            Given::Fixed(call) => Given::Fixed(call),
            Given::Computed(callback) => Given::Computed(*callback),
        };
        Self { call, state, written }
    }

    pub(super) fn list(calls: &'a [Given<Call>], state: Option<usize>, written: Written) -> impl Iterator<Item = Self> {
        calls.iter().enumerate().map(move |(index, call)| Self::new(call, state, written.item(index)))
    }

    /// The line of the activity's name, or of the function that computes the call.
    pub fn span(&self) -> Span {
        self.written.item(0).span()
    }
}

impl Call {
    /// From `"turn"` or `{ "turn", target = x }`.
    pub fn parse(value: &Value) -> Result<Self, String> {
        const SHAPE: &str = "write \"name\" or { \"name\", argument = value }";
        let entries = match value {
            Value::Text(name) => return Ok(Self { name: name.clone(), args: Table::default() }),
            Value::Table(table) => table.entries(),
            other => return Err(format!("expected a call, got {}; {SHAPE}", other.kind())),
        };
        let [(Value::Number(1.0), Value::Text(name)), args @ ..] = entries else {
            return Err(format!("a call starts with the name of an activity; {SHAPE}"));
        };
        if args.iter().any(|(key, _)| key.as_text().is_none()) {
            return Err(format!("the arguments of `{name}` need names; {SHAPE}"));
        }
        Ok(Self { name: name.clone(), args: Table::new(args.to_vec()) })
    }

    /// As `{ "turn", target = x }`.
    pub fn to_value(&self) -> Value {
        let name = (Value::Number(1.0), Value::Text(self.name.clone()));
        Value::Table(Table::new([name].into_iter().chain(self.args.entries().iter().cloned()).collect()))
    }

    /// The same call, with these arguments in place of its own of the same names.
    pub fn with_args(&self, args: &Table) -> Self {
        let mut call = self.clone();
        for (name, value) in args.fields() {
            call.args.set(name, value.clone());
        }
        call
    }
}

/// Checks seconds, a weight or a count. `what` names it for the message.
pub fn parse_amount(value: &Value, what: &str) -> Result<f64, String> {
    match value {
        Value::Number(amount) if *amount >= 0.0 => Ok(*amount),
        Value::Number(amount) => Err(format!("{what} must be 0 or more, not {amount}")),
        other => Err(format!("{what} must be a number, not {}", other.kind())),
    }
}
