//! What is known of a script without running it. `syntax` works this out.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::outline::{Constructor, Outline};
use crate::base::{Code, Name};

pub struct Analysis {
    pub outline: Arc<Outline>,
    /// In the order in which the calls finish, which puts an inner one before the one around it.
    pub declarations: Vec<Declaration>,
    pub outer_writes: Vec<OuterWrite>,
    pub suspicions: Vec<Suspicion>,
    /// The names that are read without being a local or a global.
    pub undefined_names: Vec<Name>,
    pub mentions: Mentions,
    pub name_flow: NameFlow,
    /// By line: whether any function that starts there may use its first parameter.
    pub wants_self: BTreeMap<u32, bool>,
    /// Whether the script has no code at all.
    pub is_blank: bool,
}

/// A call of `behavior`, `machine` or the like.
pub struct Declaration {
    pub function: Name,
    pub line: u32,
    pub table: Constructor,
}

/// An assignment to a local from inside a function that the local outlives.
pub struct OuterWrite {
    /// Where the function starts.
    pub function_line: u32,
    pub name: Name,
    pub line: u32,
}

/// A mistake that can be seen without running the script.
pub struct Suspicion {
    pub code: Code,
    pub line: u32,
    pub message: String,
    /// Whether it will be an error if its line is reached.
    pub stops_script: bool,
}

/// The names that a script spells out in a position that tells what they must be the names of.
#[derive(Default)]
pub struct Mentions {
    pub names: Vec<Mention>,
    /// The tags that it adds to agents.
    pub tags: Vec<Name>,
    /// Whether it adds a tag whose name it computes.
    pub computes_tags: bool,
    /// Whether it sends a message, sound or event whose name it computes.
    pub computes_messages: bool,
    /// Whether it leaves, and whether it reads, a mark whose key it computes.
    pub computes_marks_left: bool,
    pub computes_marks_read: bool,
}

pub struct Mention {
    pub kind: MentionKind,
    pub name: Name,
    pub line: u32,
}

pub enum MentionKind {
    /// A call that a `run` function returns.
    Activity {
        arguments: Vec<Name>,
    },
    /// A selector or a target, or data that looks like one.
    Subject,
    /// A target, so that it is an error if nothing has the name.
    Target,
    /// The name in `world:place`, `world:door` or `world:wall`.
    Fixture(FixtureKind),
    /// A drive that `agent:bind` is given, with the keys of its options.
    Drive {
        options: Vec<Name>,
    },
    MarkLeft,
    MarkRead,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FixtureKind {
    Place,
    Door,
    Wall,
}

/// Whether this argument of a standard activity must be a target, rather than a selector.
pub fn takes_target(activity: &str, argument: &str) -> bool {
    const ACTIVITIES: [&str; 6] = ["go_to", "follow_path", "attract", "open_door", "close_door", "turn"];
    (argument == "target" && ACTIVITIES.contains(&activity)) || (activity == "wander" && argument == "place")
}

/// Which strings may reach the places where a string names code or a group. It tells what a script can run.
#[derive(Default)]
pub struct NameFlow {
    /// What each local is set to, by its number.
    pub variables: Vec<Vec<NameSource>>,
    /// What each function returns, by its offset.
    pub results: BTreeMap<usize, Vec<NameSource>>,
    /// What fields of each name are set to, in whichever table.
    pub fields: BTreeMap<Name, Vec<NameSource>>,
    /// What is stored in `self` under a computed key, and so may be in any of its fields.
    pub any_field: Vec<NameSource>,
    /// The arguments of `require`.
    pub required: Vec<NameSource>,
    /// The arguments of `join`.
    pub joined: Vec<NameSource>,
    /// The strings inside functions, apart from those whose position shows that they name no activity. They stand in
    /// for the ways in which a name can travel that are not followed, such as a list that another function fills.
    pub loose_texts: Vec<Name>,
    /// Whether it writes `find(...)`, which runs the activity of that name.
    pub calls_find: bool,
}

/// Where a string, or the strings in a list, may come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameSource {
    Text(Name),
    /// Text that starts with this and goes on with something computed.
    Prefix(Name),
    /// A field of `self` or of a local table.
    Field(Name),
    Variable(usize),
    /// What the function at this offset returns.
    ResultOf(usize),
    /// Anything at all.
    Computed {
        line: u32,
    },
}
