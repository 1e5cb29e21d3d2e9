//! The library `tree`, whose functions define the nodes of a behavior tree.

use super::definition_fields::DefinitionKind;
use super::modules::declare;
use super::native::{LibraryFunction, Native};
use super::stack::{BindingResult, Type};
use crate::mind::NodeKind;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("sequence", |native| from_table(native, NodeKind::Sequence)),
    LibraryFunction::new("fallback", |native| from_table(native, NodeKind::Fallback)),
    LibraryFunction::new("parallel", |native| from_table(native, NodeKind::Parallel)),
    LibraryFunction::new("random", |native| from_table(native, NodeKind::Random)),
    LibraryFunction::new("condition", |native| from_arguments(native, NodeKind::Condition, &["function"])),
    LibraryFunction::new("action", |native| from_arguments(native, NodeKind::Action, &["function"])),
    LibraryFunction::new("invert", |native| from_arguments(native, NodeKind::Invert, &["child"])),
    LibraryFunction::new("succeed", |native| from_arguments(native, NodeKind::Succeed, &["child"])),
    LibraryFunction::new("retry", |native| from_arguments(native, NodeKind::Retry, &["times", "child"])),
    LibraryFunction::new("loop", |native| from_arguments(native, NodeKind::Loop, &["times", "child"])),
    LibraryFunction::new("timeout", |native| from_arguments(native, NodeKind::Timeout, &["seconds", "child"])),
    LibraryFunction::new("cooldown", |native| from_arguments(native, NodeKind::Cooldown, &["seconds", "child"])),
];

fn from_table(native: &mut Native, kind: NodeKind) -> BindingResult {
    if native.stack.top() > 1 {
        return Err(format!("the children go in braces, as in `{} {{ a, b }}`", kind.function()));
    }
    declare(native, DefinitionKind::Tree(kind))
}

/// Defines a node as a table whose items are the arguments. After those may come a table of its fields.
fn from_arguments(native: &mut Native, kind: NodeKind, parameters: &[&str]) -> BindingResult {
    let stack = native.stack;
    let count = parameters.len() as i32;
    let fields = count + 1;
    let usage = || format!("write `{}({})`", kind.function(), parameters.join(", "));
    if (1..=count).any(|at| stack.is_nil(at)) {
        return Err(format!("an argument is missing or nil; {}", usage()));
    }
    let has_fields = stack.type_of(fields) == Type::Table && stack.length(fields) == 0;
    if stack.top() > fields || !(has_fields || stack.is_nil(fields)) {
        return Err(format!(
            "there are too many arguments; {}, and put several children in a `tree.sequence`",
            usage()
        ));
    }
    stack.set_top(fields);
    stack.push_table(parameters.len(), 1);
    let mut cursor = 0;
    while has_fields && stack.next_pair(fields, &mut cursor) {
        stack.set_pair();
    }
    for at in 1..=count {
        stack.push_number(at.into());
        stack.push_copy(at);
        stack.set_pair();
    }
    stack.replace(1);
    declare(native, DefinitionKind::Tree(kind))
}
