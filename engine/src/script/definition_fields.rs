//! The kinds of definition, and the fields that their tables may have.

use crate::learning::repertoire_settings;
use crate::mind::{NodeKind, choice_settings};

/// The key under which `param` leaves its default. No Lua name can clash with it.
pub const PARAM_DEFAULT: &str = "@default";
pub const PARAM_FIELDS: &[&str] = &["min", "max"];

pub const ACTIVITY_FIELDS: [&str; 10] =
    ["name", "params", "args", "calls", "applicable", "keep", "enter", "update", "exit", "on"];
pub const METHOD_FIELDS: &[&str] = &["name", "applicable", "steps"];
pub const OPTION_FIELDS: &[&str] = &["name", "run", "score", "cooldown"];
pub const STATE_FIELDS: &[&str] = &["enter", "update", "exit", "run", "alongside", "transitions"];
pub const TRANSITION_FIELDS: &[&str] = &["to", "on", "after", "every", "when", "action", "result"];

/// The functions with which a script defines something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Behavior,
    Machine,
    Operator,
    Task,
    Repertoire,
    Choice,
    Tree(NodeKind),
    Drive,
    Rules,
}

impl DefinitionKind {
    /// Those whose functions are globals.
    const GLOBAL: [Self; 8] = [
        Self::Behavior,
        Self::Machine,
        Self::Operator,
        Self::Task,
        Self::Repertoire,
        Self::Choice,
        Self::Drive,
        Self::Rules,
    ];

    /// The name of its function in Lua.
    pub fn name(self) -> &'static str {
        match self {
            Self::Behavior => "behavior",
            Self::Machine => "machine",
            Self::Operator => "operator",
            Self::Task => "task",
            Self::Repertoire => "repertoire",
            Self::Choice => "choice",
            Self::Tree(kind) => kind.function(),
            Self::Drive => "drive",
            Self::Rules => "rules",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::GLOBAL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn fields(self) -> Vec<&'static str> {
        let activity_with = |own: &[&'static str]| [&ACTIVITY_FIELDS, own].concat();
        match self {
            Self::Behavior => activity_with(&["run"]),
            Self::Machine => activity_with(&["start", "states", "transitions", "alongside"]),
            Self::Operator => activity_with(&["run", "effect"]),
            Self::Task => activity_with(&["methods", "lookahead", "retries"]),
            Self::Repertoire => {
                let mut fields = activity_with(&["utility", "situation"]);
                fields.extend(repertoire_settings().map(|setting| setting.name));
                fields
            }
            Self::Choice => {
                [activity_with(&["options"]), choice_settings().map(|setting| setting.name).to_vec()].concat()
            }
            Self::Tree(NodeKind::Sequence | NodeKind::Fallback) => activity_with(&["reactive"]),
            Self::Tree(NodeKind::Parallel) => activity_with(&["need"]),
            Self::Tree(NodeKind::Random) => activity_with(&["weights"]),
            Self::Tree(_) => activity_with(&[]),
            Self::Drive => vec!["name", "params", "stress"],
            Self::Rules => vec!["params", "start", "update", "on", "finished", "metrics"],
        }
    }
}

/// Whether what a global function returns is, to a reader, the table or value that it is given.
pub fn passes_its_argument_on(function: &str) -> bool {
    function == "param" || DefinitionKind::named(function).is_some()
}

/// The fields of a definition, or of a `method`, `option`, `state` or `transition`.
pub fn fields(table: &str) -> Vec<&'static str> {
    match table {
        "method" => METHOD_FIELDS.to_vec(),
        "option" => OPTION_FIELDS.to_vec(),
        "tree" => NodeKind::WRITTEN.into_iter().flat_map(|kind| DefinitionKind::Tree(kind).fields()).collect(),
        "state" => STATE_FIELDS.to_vec(),
        "transition" => TRANSITION_FIELDS.to_vec(),
        definition => DefinitionKind::named(definition).map(DefinitionKind::fields).unwrap_or_default(),
    }
}
