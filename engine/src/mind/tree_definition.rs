//! What a script defines with `tree.sequence` and its kin.
//!
//! Every node is a definition of its own, so any can be run or named. A tree that runs is one activity, and the nodes that
//! are written inside it are laid out in one list, in the order of the script.

use std::sync::Arc;

use super::call::{Call, CallSite, Callback, DefKey, Given};
use crate::base::Name;
use crate::base::outline::Written;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Sequence,
    Fallback,
    Parallel,
    Random,
    Condition,
    Action,
    Invert,
    Succeed,
    Retry,
    Loop,
    Timeout,
    Cooldown,
    /// A leaf that runs an activity. No function makes one.
    Call,
}

impl NodeKind {
    /// Those that the library `tree` has a function for.
    pub const WRITTEN: [Self; 12] = [
        Self::Sequence,
        Self::Fallback,
        Self::Parallel,
        Self::Random,
        Self::Condition,
        Self::Action,
        Self::Invert,
        Self::Succeed,
        Self::Retry,
        Self::Loop,
        Self::Timeout,
        Self::Cooldown,
    ];

    /// Its function in Lua.
    pub fn function(self) -> &'static str {
        match self {
            Self::Sequence => "tree.sequence",
            Self::Fallback => "tree.fallback",
            Self::Parallel => "tree.parallel",
            Self::Random => "tree.random",
            Self::Condition => "tree.condition",
            Self::Action => "tree.action",
            Self::Invert => "tree.invert",
            Self::Succeed => "tree.succeed",
            Self::Retry => "tree.retry",
            Self::Loop => "tree.loop",
            Self::Timeout => "tree.timeout",
            Self::Cooldown => "tree.cooldown",
            Self::Call => "call",
        }
    }

    pub fn word(self) -> &'static str {
        self.function().trim_start_matches("tree.")
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::WRITTEN.into_iter().chain([Self::Call]).find(|kind| kind.word() == word)
    }

    /// Whether it is written as a table of any number of children.
    pub fn is_composite(self) -> bool {
        matches!(self, Self::Sequence | Self::Fallback | Self::Parallel | Self::Random)
    }
}

/// The ending of a child after which its parent goes on: to the next child, or round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoesOnAfter {
    Done,
    Failed,
}

/// What a node does with its children.
#[derive(Clone, Debug)]
pub enum Rule {
    /// A sequence or a fallback.
    InOrder {
        goes_on_after: GoesOnAfter,
        is_reactive: bool,
    },
    Parallel {
        need: usize,
    },
    /// There is a weight for each child.
    Random {
        weights: Vec<Given<f64>>,
    },
    Condition(Callback),
    Action(Callback),
    Invert,
    Succeed,
    /// A loop or a retry.
    Repeat {
        goes_on_after: GoesOnAfter,
        times: Given<f64>,
    },
    Timeout {
        seconds: Given<f64>,
    },
    Cooldown {
        seconds: Given<f64>,
    },
    Call(Given<Call>),
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub kind: NodeKind,
    pub rule: Rule,
    pub children: Vec<TreeChild>,
    /// Its `name` field.
    pub given_name: Option<Name>,
    /// For a condition or an action: the source of what its function returns, or else that function's name.
    pub text: Option<Name>,
    /// Whether it has any of the fields of an activity, other than `name`. It then has a `self` of its own.
    pub has_activity_fields: bool,
    /// Itself and all that is written inside it. Like `shape`, it is empty until `Library::lay_out_trees`.
    pub nodes: Vec<Node>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub struct TreeChild {
    pub call: Given<Call>,
    pub written: Written,
}

/// A node, where a tree has it. Its first child is the next node, and each other child is at the `end` of the last.
#[derive(Clone, Debug)]
pub struct Node {
    pub rule: Rule,
    /// The position after its last descendant.
    pub end: usize,
    /// Whether it or any descendant runs an activity.
    pub has_calls: bool,
    /// The definition that it is or, for a call, that it is written in.
    pub owner: DefKey,
    /// What reports call it.
    pub label: Name,
    pub written: Written,
}

/// By node: what a running tree needs to find its place again in an edited one.
pub type Shape = Arc<[NodeShape]>;

#[derive(Clone, Debug, PartialEq)]
pub struct NodeShape {
    pub kind: NodeKind,
    /// That of its definition, or of the activity that it calls. It is empty for a call that a function makes.
    pub name: Name,
    pub given_name: Option<Name>,
    pub call: Option<Call>,
    pub end: usize,
}

impl Node {
    pub fn call_site(&self) -> Option<CallSite<'_>> {
        let Rule::Call(call) = &self.rule else { return None };
        Some(CallSite::new(call, None, self.written.clone()))
    }
}

/// The positions of a node's children, from `first` on. `end_of` gives the `end` of a node.
#[inline]
pub fn children_from(first: usize, parent_end: usize, end_of: impl Fn(usize) -> usize) -> impl Iterator<Item = usize> {
    let within_parent = move |child: usize| Some(child).filter(|&child| child < parent_end);
    std::iter::successors(within_parent(first), move |&child| within_parent(end_of(child)))
}
