//! `--set`: assignments that are laid over a scenario, each above the one before.

use crate::base::{Code, Diagnostic, Name, nearest};
use crate::config::{Node, TOP_FILE_LAYER};

pub fn apply_overrides(scenario: &mut Node, overrides: &[String]) -> Result<(), Diagnostic> {
    for (text, layer) in overrides.iter().zip(TOP_FILE_LAYER + 1..) {
        let assignment = Node::parse_assignment(text, layer)?;
        check_no_extends(&assignment)?;
        check_names(scenario, &assignment)?;
        scenario.remove_listed(&assignment)?;
        scenario.merge(assignment);
    }
    Ok(())
}

/// Every `extends` has been followed before the overrides are applied, so one here would do nothing.
fn check_no_extends(assignment: &Node) -> Result<(), Diagnostic> {
    let groups = assignment.entries_of("groups").iter().map(|(_, group)| group);
    match groups.chain([assignment]).find_map(|table| table.get("extends")) {
        Some(extends) => {
            Err(Diagnostic::at(Code::UnknownKey, &extends.span, "`extends` can only be set in the scenario file"))
        }
        None => Ok(()),
    }
}

/// A slip in `--set groups.gaurds.speed=2` would otherwise quietly make a new group.
fn check_names(scenario: &Node, assignment: &Node) -> Result<(), Diagnostic> {
    for noun in ["group", "door", "place", "wall"] {
        let section = format!("{noun}s");
        let existing: Vec<&Name> = scenario.entries_of(&section).iter().map(|(name, _)| name).collect();
        for (name, node) in assignment.entries_of(&section) {
            if !existing.contains(&name)
                && let Some(meant) = nearest(name, &existing)
            {
                let message = format!("there is no {noun} `{name}`; did you mean `{meant}`?");
                return Err(Diagnostic::at(Code::UnknownName, &node.span, message));
            }
        }
    }
    Ok(())
}
