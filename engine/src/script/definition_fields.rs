//! The kinds of definition, and the fields that their tables may have.

use crate::learning::repertoire_settings;

/// The key under which `param` leaves its default. No Lua name can clash with it.
pub const PARAM_DEFAULT: &str = "@default";
pub const PARAM_FIELDS: &[&str] = &["min", "max"];

const ACTIVITY_FIELDS: [&str; 9] = ["name", "params", "args", "applicable", "keep", "enter", "update", "exit", "on"];
pub const METHOD_FIELDS: &[&str] = &["name", "applicable", "steps"];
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
    Drive,
    Rules,
}

impl DefinitionKind {
    pub const ALL: [Self; 7] =
        [Self::Behavior, Self::Machine, Self::Operator, Self::Task, Self::Repertoire, Self::Drive, Self::Rules];

    /// The name of its function in Lua.
    pub fn name(self) -> &'static str {
        match self {
            Self::Behavior => "behavior",
            Self::Machine => "machine",
            Self::Operator => "operator",
            Self::Task => "task",
            Self::Repertoire => "repertoire",
            Self::Drive => "drive",
            Self::Rules => "rules",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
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
            Self::Drive => vec!["name", "params", "stress"],
            Self::Rules => vec!["params", "start", "update", "on", "finished", "metrics"],
        }
    }
}

/// Whether what a global function returns is, to a reader, the table or value that it is given.
pub fn passes_its_argument_on(function: &str) -> bool {
    function == "param" || DefinitionKind::named(function).is_some()
}

/// The fields of a definition, or of a `method`, `state` or `transition`.
pub fn fields(table: &str) -> Vec<&'static str> {
    match table {
        "method" => METHOD_FIELDS.to_vec(),
        "state" => STATE_FIELDS.to_vec(),
        "transition" => TRANSITION_FIELDS.to_vec(),
        definition => DefinitionKind::named(definition).map(DefinitionKind::fields).unwrap_or_default(),
    }
}
