//! `--set`: assignments that are laid over a scenario, each above the one before.

use crate::base::{Code, Diagnostic, Name, Span, nearest, suggest};
use crate::config::{Findings, Node, TOP_FILE_LAYER};
use crate::script::Compiled;

/// What has a `public` table, each in the section of a scenario that is named by its plural.
const NOUNS: [&str; 4] = ["group", "door", "place", "wall"];

/// A key that an override adds to a `public` table, rather than changing.
#[derive(Clone, Debug)]
pub struct AddedPublicKey {
    key: Name,
    /// The keys that were beside it already.
    neighbors: Vec<Name>,
    span: Span,
}

pub fn apply_overrides(scenario: &mut Node, overrides: &[String]) -> Result<Vec<AddedPublicKey>, Diagnostic> {
    let mut added = Vec::new();
    for (text, layer) in overrides.iter().zip(TOP_FILE_LAYER + 1..) {
        let assignment = Node::parse_assignment(text, layer)?;
        check_no_extends(&assignment)?;
        check_names(scenario, &assignment)?;
        for section in NOUNS.map(|noun| format!("{noun}s")) {
            for (name, node) in assignment.entries_of(&section) {
                let before = scenario.get_nested([section.as_str(), name, "public"]);
                note_added_keys(node.entries_of("public"), before, &mut added);
            }
        }
        scenario.remove_listed(&assignment)?;
        scenario.merge(assignment);
    }
    Ok(added)
}

fn note_added_keys(entries: &[(Name, Node)], before: Option<&Node>, added: &mut Vec<AddedPublicKey>) {
    for (key, node) in entries {
        match before.and_then(|table| table.get(key)) {
            Some(inner) => note_added_keys(node.entries(), Some(inner), added),
            None => {
                let neighbors = before.into_iter().flat_map(Node::keys).cloned().collect();
                added.push(AddedPublicKey { key: key.clone(), neighbors, span: node.span.clone() });
            }
        }
    }
}

/// A `public` table takes any key, so a new one is suspect only if no script spells it out.
pub fn lint_public_keys(added: &[AddedPublicKey], compiled: &Compiled, findings: &Findings) {
    let references = || compiled.own_scripts().flat_map(|(_, script)| &script.analysis.outline.references);
    let is_spelt_out = |key: &str| {
        let is_field = |text: &str| {
            let mut rests = text.split('.').skip(1).filter_map(|rest| rest.strip_prefix(key));
            rests.any(|rest| !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_'))
        };
        references().any(|it| it.name == key) || compiled.own_scripts().any(|(_, script)| is_field(&script.file.text))
    };
    for AddedPublicKey { key, neighbors, span } in added.iter().filter(|added| !is_spelt_out(&added.key)) {
        let advice = match nearest(key, neighbors).or_else(|| nearest(key, references().map(|it| &it.name))) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => suggest(key, neighbors, "have a script read it"),
        };
        let message = format!("this `public` has no `{key}`, and no script names one, so it changes nothing; {advice}");
        findings.add(Diagnostic::at(Code::UnknownKey, span, message).warning());
    }
}

/// Those of the `earlier` overrides whose keys the `present` ones do not set.
pub fn overrides_left_out<'a>(earlier: &'a [String], present: &[String]) -> Vec<&'a String> {
    let key = |text: &str| text.split('=').next().unwrap_or_default().replace([' ', '"', '\''], "");
    earlier.iter().filter(|old| present.iter().all(|new| key(new) != key(old))).collect()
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
    for noun in NOUNS.into_iter().chain(["link", "floor"]) {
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
