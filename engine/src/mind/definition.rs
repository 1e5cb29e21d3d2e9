//! What a script defines, with its functions replaced by numbers.

use serde::{Deserialize, Serialize};

pub use super::call::{Call, CallSite, Callback, DefKey, Given};
use super::choice_definition::Choice;
use super::tree_definition::Tree;
use crate::base::outline::Written;
use crate::base::{Name, Span, Table, Value, suggest};
use crate::locomotion::Signal;

/// What separates the name of an inline definition from its script's, as in `guard#2`.
pub const INLINE_SEPARATOR: char = '#';
/// What ends the name of an argument that an activity gets only if it takes it, as in `["partner?"] = other`.
pub const OFFERED: char = '?';

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    /// What a scenario or a file of learned utilities calls it. This differs from `name` only for an inline definition
    /// after an edit: `name` then stays as it was, while this follows the order of the script, as a fresh run does.
    pub name_in_files: Name,
    /// The script it is in, whose other definitions it may call by their short names.
    pub script: Name,
    pub span: Span,
    /// The way to the lines of its fields.
    pub written: Written,
    pub params: Vec<Param>,
    /// The arguments that it takes, or `None` if it takes any.
    pub args: Option<Vec<DeclaredArgument>>,
    /// The names of the arguments that are themselves calls.
    pub calls: Vec<Name>,
    pub applicable: Option<Callback>,
    pub keep: Option<Callback>,
    pub enter: Option<Callback>,
    pub update: Option<Callback>,
    pub exit: Option<Callback>,
    pub on: Vec<Handler>,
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
    Tree(Tree),
    Choice(Choice),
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
    /// The comment on its line, which is its help in the window.
    pub comment: Option<Name>,
    pub written: Written,
}

/// An entry of a definition's `on`.
#[derive(Clone, Debug)]
pub struct Handler {
    pub message: Name,
    pub callback: Callback,
}

/// An entry of a definition's `args`.
#[derive(Clone, Debug)]
pub struct DeclaredArgument {
    pub name: Name,
    pub required: bool,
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
    /// Whether the script gives no `name`, so that it is called by its position, as `method 2`.
    pub is_unnamed: bool,
    pub written: Written,
}

#[derive(Clone, Debug)]
pub enum Steps {
    Listed(Vec<Given<Call>>),
    Computed(Callback),
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub start: Given<usize>,
    pub states: Vec<StateDefinition>,
    /// What runs in every state, and is not restarted by a transition.
    pub alongside: Vec<Given<Call>>,
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Debug)]
pub struct StateDefinition {
    pub name: Name,
    pub written: Written,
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
    pub on: Option<Trigger>,
    pub after: Option<Given<f64>>,
    /// Seconds, above 0.
    pub every: Option<Given<f64>>,
    pub when: Option<Callback>,
    pub action: Option<Callback>,
    /// What the machine ends with, if this ends it.
    pub result: Option<Given<Value>>,
    pub id: TransitionId,
    /// The source of what `when` returns, or else that function's name.
    pub condition: Option<Name>,
    pub written: Written,
}

/// Which of a machine's transitions is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TransitionId {
    /// The state whose `transitions` it is among, or `None` for the machine's own.
    pub state: Option<Name>,
    /// Its position in that list, from 0.
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    State(usize),
    Done,
    Failed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Done,
    Failed,
    Message(Name),
    Signal(Signal),
}

impl Trigger {
    /// As a transition's `on` is written.
    pub fn name(&self) -> &str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Message(name) => name,
            Self::Signal(signal) => Signal::NAMES.iter().find(|(_, it)| it == signal).map_or("", |(name, _)| name),
        }
    }
}

impl Task {
    pub fn method_named(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name)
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

    /// Those of each state, and then the machine's own.
    pub fn all_transitions(&self) -> impl Iterator<Item = &Transition> {
        self.states.iter().flat_map(|state| &state.transitions).chain(&self.transitions)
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
            Kind::Tree(_) => "tree",
            Kind::Choice(_) => "choice",
            Kind::Drive { .. } => "drive",
            Kind::Rules { .. } => "rules",
        }
    }

    pub fn is_activity(&self) -> bool {
        !matches!(self.kind, Kind::Drive { .. } | Kind::Rules { .. })
    }

    /// Whether it has no name from being returned by its script, and so is used only through a variable or in place.
    pub fn is_inline(&self) -> bool {
        self.name.contains(INLINE_SEPARATOR)
    }

    pub fn task(&self) -> Option<&Task> {
        if let Kind::Task(task) = &self.kind { Some(task) } else { None }
    }

    pub fn repertoire(&self) -> Option<&Repertoire> {
        if let Kind::Repertoire(repertoire) = &self.kind { Some(repertoire) } else { None }
    }

    pub fn tree(&self) -> Option<&Tree> {
        if let Kind::Tree(tree) = &self.kind { Some(tree) } else { None }
    }

    pub fn choice(&self) -> Option<&Choice> {
        if let Kind::Choice(choice) = &self.kind { Some(choice) } else { None }
    }

    pub fn machine(&self) -> Option<&Machine> {
        if let Kind::Machine(machine) = &self.kind { Some(machine) } else { None }
    }

    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    #[inline]
    pub fn handler_of(&self, message: &Name) -> Option<Callback> {
        self.on.iter().find(|handler| handler.message == *message).map(|handler| handler.callback)
    }

    /// Where a task writes one step of a method, or a tree one node. The steps of a plan that looked ahead are written
    /// in other tasks.
    pub fn step_site(&self, method: usize, index: usize) -> Option<CallSite<'_>> {
        if let Some(tree) = self.tree() {
            return tree.nodes.get(index)?.call_site();
        }
        let method = self.task().filter(|task| !task.lookahead)?.methods.get(method)?;
        let written = method.written.field("steps");
        match &method.steps {
            Steps::Listed(steps) => CallSite::list(steps, None, written).nth(index),
            Steps::Computed(steps) => Some(CallSite { call: Given::Computed(*steps), state: None, written }),
        }
    }

    /// Every place where it starts an activity, apart from a repertoire's behaviors, which are params.
    pub fn call_sites(&self) -> Vec<CallSite<'_>> {
        let mut sites = Vec::new();
        match &self.kind {
            Kind::Behavior { run } | Kind::Operator { run, .. } => {
                sites.extend(run.iter().map(|run| CallSite::new(run, None, self.written.field("run"))));
            }
            Kind::Task(task) => {
                for method in &task.methods {
                    let written = method.written.field("steps");
                    match &method.steps {
                        Steps::Listed(steps) => sites.extend(CallSite::list(steps, None, written)),
                        Steps::Computed(steps) => {
                            sites.push(CallSite { call: Given::Computed(*steps), state: None, written });
                        }
                    }
                }
            }
            Kind::Machine(machine) => {
                for (index, state) in machine.states.iter().enumerate() {
                    let StateDefinition { run, alongside, written, .. } = state;
                    sites.extend(run.iter().map(|run| CallSite::new(run, Some(index), written.field("run"))));
                    sites.extend(CallSite::list(alongside, Some(index), written.field("alongside")));
                }
                sites.extend(CallSite::list(&machine.alongside, None, self.written.field("alongside")));
            }
            Kind::Tree(tree) => {
                sites.extend(tree.children.iter().map(|child| CallSite::new(&child.call, None, child.written.clone())));
            }
            Kind::Choice(choice) => {
                let options = choice.options.iter();
                sites.extend(options.map(|option| CallSite::new(&option.run, None, option.written.field("run"))));
            }
            Kind::Repertoire(_) | Kind::Drive { .. } | Kind::Rules { .. } => {}
        }
        sites
    }

    /// The names of its `args`, then of its params.
    pub fn input_names(&self) -> impl Iterator<Item = &Name> {
        let arguments = self.args.iter().flatten().map(|argument| &argument.name);
        arguments.chain(self.params.iter().map(|param| &param.name))
    }

    pub fn check_args(&self, given: &Table) -> Result<(), String> {
        self.check_each_arg(given)?;
        let is_given = |name: &Name| given.fields().any(|(key, _)| key.strip_suffix(OFFERED).unwrap_or(key) == name);
        let is_missing = |argument: &&DeclaredArgument| argument.required && !is_given(&argument.name);
        match self.args.iter().flatten().find(is_missing) {
            Some(missing) => {
                Err(format!("`{}` needs the argument `{}`, which is missing or nil", self.name, missing.name))
            }
            None => Ok(()),
        }
    }

    /// Like `check_args`, for a call that more may yet be added to.
    pub fn check_each_arg(&self, given: &Table) -> Result<(), String> {
        let mut plain = given.fields().filter(|(name, _)| !name.ends_with(OFFERED));
        plain.try_for_each(|(name, value)| self.check_argument(name, value))
    }

    /// The arguments, with each that is only offered either made an ordinary one or left out.
    pub fn take_offers(&self, given: &Table) -> Table {
        let mut args = given.clone();
        for (key, value) in given.fields() {
            let Some(name) = key.strip_suffix(OFFERED) else { continue };
            let is_taken = self
                .args
                .as_ref()
                .map_or(self.param(name).is_none(), |declared| declared.iter().any(|argument| argument.name == name));
            args.set(key, Value::Nil);
            if is_taken && given.get(name).is_none() {
                args.set(name, value.clone());
            }
        }
        args
    }

    fn check_argument(&self, name: &Name, value: &Value) -> Result<(), String> {
        let activity = &self.name;
        match (self.param(name), &self.args) {
            (Some(param), _) if param.default.as_number().is_some() && value.as_number().is_none() => {
                Err(format!("`{name}` of `{activity}` must be a number, not {}", value.kind()))
            }
            (None, Some(declared)) if declared.iter().all(|argument| argument.name != *name) => {
                let advice = suggest(name, self.input_names(), "it takes none");
                Err(format!("`{activity}` has no argument `{name}`; {advice}"))
            }
            _ => Ok(()),
        }
    }
}

impl Param {
    /// Whether a scenario may set it to `value`.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let Self { name, default, min, max, .. } = self;
        if value.kind() != default.kind() {
            return Err(format!("`{name}` must be {}, not {}", default.kind(), value.kind()));
        }
        match value.as_number() {
            Some(number) if number < *min => Err(format!("`{name}` must be at least {min}, not {number}")),
            Some(number) if number > *max => Err(format!("`{name}` must be at most {max}, not {number}")),
            _ => Ok(()),
        }
    }
}
