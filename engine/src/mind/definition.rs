//! What a script defines, with its functions replaced by numbers.

use serde::{Deserialize, Serialize};

use crate::base::{Name, Span, Table, Value, suggest};
use crate::locomotion::Signal;

/// A function of a script. The number means the same in every worker's VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callback(pub u32);

/// Written out in the definition, or left to a function of `(self, agent)`.
#[derive(Clone, Debug)]
pub enum Given<T> {
    Fixed(T),
    Computed(Callback),
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    /// The script it is in, whose other definitions it may call by their short names.
    pub script: Name,
    pub span: Span,
    pub params: Vec<Param>,
    /// Each with whether it is required; `None` if anything goes.
    pub args: Option<Vec<(Name, bool)>>,
    pub applicable: Option<Callback>,
    pub keep: Option<Callback>,
    pub enter: Option<Callback>,
    pub update: Option<Callback>,
    pub exit: Option<Callback>,
    pub on: Vec<(Name, Callback)>,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Behavior {
        run: Option<Given<Call>>,
    },
    Operator {
        run: Option<Given<Call>>,
        effect: Option<Callback>,
    },
    Machine(Machine),
    Task(Task),
    Repertoire(Repertoire),
    Drive {
        stress: Callback,
    },
    /// Their `start` is the definition's `enter`.
    Rules {
        finished: Option<Callback>,
        metrics: Option<Callback>,
    },
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Name,
    pub default: Value,
    pub min: f64,
    pub max: f64,
}

/// Its behaviors and its other settings are among the definition's params.
#[derive(Clone, Debug)]
pub struct Repertoire {
    pub utility: Option<Callback>,
    pub situation: Option<Callback>,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub methods: Vec<Method>,
    pub lookahead: bool,
    /// Times that it plans again after a failure.
    pub retries: u32,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: Name,
    pub applicable: Option<Callback>,
    pub steps: Steps,
}

#[derive(Clone, Debug)]
pub enum Steps {
    Listed(Vec<Given<Call>>),
    Computed(Callback),
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub start: Given<usize>,
    pub states: Vec<State>,
    /// What runs in every state, and is not restarted by a transition.
    pub alongside: Vec<Given<Call>>,
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub name: Name,
    pub span: Span,
    pub enter: Option<Callback>,
    pub update: Option<Callback>,
    pub exit: Option<Callback>,
    pub run: Option<Given<Call>>,
    pub alongside: Vec<Given<Call>>,
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub to: Destination,
    pub on: Option<Event>,
    pub after: Option<Given<f64>>,
    pub when: Option<Callback>,
    pub action: Option<Callback>,
    /// What the machine ends with, if this ends it.
    pub result: Option<Given<Value>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    State(usize),
    Done,
    Failed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Done,
    Failed,
    Message(Name),
    Signal(Signal),
}

/// An activity to start, and its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub name: Name,
    pub args: Table,
}

impl Call {
    /// From `"turn"` or `{ "turn", target = x }`.
    pub fn parse(value: &Value) -> Result<Self, String> {
        const SHAPE: &str = "write \"name\" or { \"name\", argument = value }";
        match value {
            Value::Text(name) => Ok(Self { name: name.clone(), args: Table::default() }),
            Value::Table(table) => match table.entries() {
                [(Value::Number(1.0), Value::Text(name)), args @ ..]
                    if args.iter().all(|(key, _)| key.as_text().is_some()) =>
                {
                    Ok(Self { name: name.clone(), args: Table::new(args.to_vec()) })
                }
                [(Value::Number(1.0), Value::Text(name)), ..] => {
                    Err(format!("the arguments of `{name}` need names; {SHAPE}"))
                }
                _ => Err(format!("a call starts with the name of an activity; {SHAPE}")),
            },
            other => Err(format!("expected a call, got {}; {SHAPE}", other.kind())),
        }
    }
}

impl Machine {
    pub fn state_named(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state.name == name)
    }

    pub fn name_of(&self, destination: Destination) -> Name {
        match destination {
            Destination::State(index) => self.states[index].name.clone(),
            Destination::Done => "done".into(),
            Destination::Failed => "failed".into(),
        }
    }

    /// The transitions checked in a state, in order: the machine's that lead elsewhere, then the state's own.
    pub fn exits(&self, state: usize) -> impl Iterator<Item = &Transition> {
        let shared = self.transitions.iter().filter(move |transition| transition.to != Destination::State(state));
        shared.chain(&self.states[state].transitions)
    }
}

impl Definition {
    pub fn kind_name(&self) -> &'static str {
        match self.kind {
            Kind::Behavior { .. } => "behavior",
            Kind::Operator { .. } => "operator",
            Kind::Machine(_) => "machine",
            Kind::Task(_) => "task",
            Kind::Repertoire(_) => "repertoire",
            Kind::Drive { .. } => "drive",
            Kind::Rules { .. } => "rules",
        }
    }

    pub fn is_activity(&self) -> bool {
        !matches!(self.kind, Kind::Drive { .. } | Kind::Rules { .. })
    }

    pub fn task(&self) -> Option<&Task> {
        if let Kind::Task(task) = &self.kind { Some(task) } else { None }
    }

    pub fn repertoire(&self) -> Option<&Repertoire> {
        if let Kind::Repertoire(repertoire) = &self.kind { Some(repertoire) } else { None }
    }

    pub fn machine(&self) -> Option<&Machine> {
        if let Kind::Machine(machine) = &self.kind { Some(machine) } else { None }
    }

    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// The calls that are written out rather than computed, each with where to look for it.
    pub fn fixed_calls(&self) -> Vec<(&Call, &Span)> {
        let calls: Vec<(&Given<Call>, &Span)> = match &self.kind {
            Kind::Behavior { run } | Kind::Operator { run, .. } => run.iter().map(|call| (call, &self.span)).collect(),
            Kind::Task(task) => {
                let listed = task
                    .methods
                    .iter()
                    .filter_map(|method| if let Steps::Listed(steps) = &method.steps { Some(steps) } else { None });
                listed.flatten().map(|call| (call, &self.span)).collect()
            }
            Kind::Machine(machine) => machine
                .states
                .iter()
                .flat_map(|state| state.run.iter().chain(&state.alongside).map(|call| (call, &state.span)))
                .chain(machine.alongside.iter().map(|call| (call, &self.span)))
                .collect(),
            Kind::Repertoire(_) | Kind::Drive { .. } | Kind::Rules { .. } => Vec::new(),
        };
        calls
            .into_iter()
            .filter_map(|(call, span)| if let Given::Fixed(call) = call { Some((call, span)) } else { None })
            .collect()
    }

    pub fn check_args(&self, given: &Table) -> Result<(), String> {
        let activity = &self.name;
        for (name, value) in given.fields() {
            match (self.param(name), &self.args) {
                (Some(param), _) if param.default.as_number().is_some() && value.as_number().is_none() => {
                    return Err(format!("`{name}` of `{activity}` must be a number, not {}", value.kind()));
                }
                (None, Some(args)) if args.iter().all(|(arg, _)| arg != name) => {
                    let known = args.iter().map(|(arg, _)| arg).chain(self.params.iter().map(|param| &param.name));
                    return Err(format!(
                        "`{activity}` has no argument `{name}`; {}",
                        suggest(name, known, "it takes none")
                    ));
                }
                _ => {}
            }
        }
        match self.args.iter().flatten().find(|(name, required)| *required && given.get(name).is_none()) {
            Some((name, _)) => Err(format!("`{activity}` needs the argument `{name}`, which is missing or nil")),
            None => Ok(()),
        }
    }
}

impl Param {
    /// Whether a scenario may set it to `value`.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let Self { name, min, max, .. } = self;
        match value.as_number() {
            _ if value.kind() != self.default.kind() => {
                Err(format!("`{name}` must be {}, not {}", self.default.kind(), value.kind()))
            }
            Some(number) if number < *min => Err(format!("`{name}` must be at least {min}, not {number}")),
            Some(number) if number > *max => Err(format!("`{name}` must be at most {max}, not {number}")),
            _ => Ok(()),
        }
    }
}
