//! The keys of marks on the roadmap. A misspelt one is no error, since a mark that nobody has left reads as 0.

use std::collections::BTreeSet;

use super::scenario::Scenario;
use crate::base::{Code, Diagnostic, Span, nearest};
use crate::config::{Findings, Node};
use crate::script::{Compiled, MentionKind};

struct KeyUse<'a> {
    key: &'a str,
    span: Span,
}

pub fn lint_marks(scenario: &Scenario, compiled: &Compiled, findings: &Findings) {
    let mut left = Vec::new();
    let mut read = Vec::new();
    let mut computes_left = false;
    let mut computes_read = false;
    for (_, script) in compiled.own_scripts() {
        let mentions = &script.analysis.mentions;
        computes_left |= mentions.computes_marks_left;
        computes_read |= mentions.computes_marks_read;
        for mention in &mentions.names {
            let key_use = || KeyUse { key: &mention.name, span: Span::new(&script.file, mention.line) };
            match mention.kind {
                MentionKind::MarkLeft => left.push(key_use()),
                MentionKind::MarkRead => read.push(key_use()),
                _ => {}
            }
        }
    }
    let fades = scenario.root.get_nested(["roadmap", "fade"]).map(Node::entries).unwrap_or_default();
    let fading: Vec<KeyUse> = fades.iter().map(|(key, node)| KeyUse { key, span: node.span.clone() }).collect();
    let keys_left: BTreeSet<&str> = left.iter().map(|it| it.key).collect();
    let keys_read: BTreeSet<&str> = read.iter().map(|it| it.key).collect();
    let warn = |span: &Span, message: String| findings.add(Diagnostic::at(Code::UnknownName, span, message).warning());

    // A key that is computed may come from any string in a script or in the scenario's params.
    let may_be_computed = |key: &str| computes_left && is_spelt_out_twice(key, scenario, compiled);
    let mut blamed = BTreeSet::new();
    for (uses, consequence) in [(&read, "so this is always 0"), (&fading, "so this fades nothing")] {
        for KeyUse { key, span } in uses.iter().filter(|it| !keys_left.contains(it.key) && !may_be_computed(it.key)) {
            let meant = nearest(key, &keys_left);
            let advice = match &meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if computes_left => continue,
                None => "leave one with `agent:mark`".into(),
            };
            warn(span, format!("no script leaves a mark `{key}`, {consequence}; {advice}"));
            blamed.extend(meant);
        }
    }
    for KeyUse { key, span } in left.iter().filter(|it| !keys_read.contains(it.key) && !blamed.contains(it.key)) {
        if !computes_read && let Some(meant) = nearest(key, &keys_read) {
            warn(span, format!("no script reads a mark `{key}`; did you mean `{meant}`?"));
        }
    }
}

/// Whether a key is a string somewhere besides the one place that is being checked.
fn is_spelt_out_twice(key: &str, scenario: &Scenario, compiled: &Compiled) -> bool {
    let references = compiled.own_scripts().flat_map(|(_, script)| &script.analysis.outline.references);
    references.filter(|reference| reference.name == key).count() > 1 || holds_text(&scenario.root, key)
}

fn holds_text(node: &Node, text: &str) -> bool {
    let mut inner = node.items().iter().chain(node.entries().iter().map(|(_, value)| value));
    node.as_text().is_some_and(|own| own == text) || inner.any(|value| holds_text(value, text))
}
