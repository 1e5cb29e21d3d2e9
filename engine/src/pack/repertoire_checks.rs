//! Checking a repertoire's settings, once every name is known.

use std::collections::BTreeSet;

use crate::base::outline::ReferenceKind;
use crate::base::{Code, Diagnostic, GroupId, Name, Span, Table, Value, nearest};
use crate::config::Findings;
use crate::learning::Policy;
use crate::mind::{DefKey, Definition, Library, Param};

pub fn check_repertoire(key: DefKey, library: &Library, findings: &Findings) {
    let repertoire = library.get(key);
    if repertoire.repertoire().is_none() {
        return;
    }
    for param in &repertoire.params {
        if let Err(message) = library.check_param(repertoire, &param.name, &param.default) {
            findings.add_error(Code::BadValue, &span_of_mistake(param, repertoire, library), message);
        }
    }
    let groups = (0..library.root_calls.len()).map(GroupId::at);
    let policies: Vec<Policy> = groups.map(|group| library.policy(key, Some(group))).collect();
    check_given_utilities(repertoire, &policies, library, findings);
    let patterns: BTreeSet<&Name> = policies.iter().flat_map(|policy| policy.patterns()).collect();
    for pattern in patterns {
        check_pattern(pattern, repertoire, library, findings);
    }
}

/// The line of the first entry of a setting that is wrong by itself, or else that of the setting.
fn span_of_mistake(setting: &Param, repertoire: &Definition, library: &Library) -> Span {
    let is_wrong = |key: &Value, value: &Value| {
        let alone = match key {
            Value::Number(_) => Table::list([value.clone()]),
            _ => Table::new(vec![(key.clone(), value.clone())]),
        };
        library.check_param(repertoire, &setting.name, &Value::Table(alone)).is_err()
    };
    let entries = setting.default.as_table().map(Table::entries).unwrap_or_default();
    match entries.iter().find(|(key, value)| is_wrong(key, value)) {
        Some((key, _)) => setting.written.under(key).span(),
        None => setting.written.span(),
    }
}

fn check_given_utilities(repertoire: &Definition, policies: &[Policy], library: &Library, findings: &Findings) {
    let mut behaviors = BTreeSet::new();
    let mut given_utility = BTreeSet::new();
    for policy in policies {
        behaviors.extend(policy.behaviors(library, repertoire));
        let given = policy.preset_utilities().into_iter().chain(policy.pinned_utilities());
        given_utility.extend(given.map(|given| given.behavior));
    }
    for name in given_utility.difference(&behaviors) {
        let message = format!(
            "`{name}` is given a utility, but is not among the behaviors of `{}`; add it to `also`",
            repertoire.name
        );
        findings.add(Diagnostic::at(Code::BadValue, &repertoire.span, message).warning());
    }
}

fn check_pattern(pattern: &Name, repertoire: &Definition, library: &Library, findings: &Findings) {
    let Ok(matches) = library.matching(pattern, &repertoire.script) else { return };
    if matches.is_empty() {
        let folders = library.definitions().filter_map(|it| Some(format!("{}.*", it.name.rsplit_once('.')?.0)));
        let advice = match nearest(pattern, folders) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("add a script to scripts/{}", pattern.trim_end_matches('*').replace('.', "/")),
        };
        let written = repertoire.written.outline().find_anywhere(ReferenceKind::Text, pattern);
        let span = repertoire.written.find(ReferenceKind::Text, pattern).or(written);
        let message = format!("no behavior matches `{pattern}`; {advice}");
        findings.add(Diagnostic::at(Code::UnknownName, span.as_ref().unwrap_or(&repertoire.span), message).warning());
    }
    for member in matches.into_iter().filter(|member| !member.span.file.standard) {
        if let Err(reason) = member.check_args(&Table::default()) {
            let message = format!("`{}` leaves this out of `{pattern}`: {reason}", repertoire.name);
            findings.add(Diagnostic::at(Code::BadCall, &member.span, message).warning());
        }
    }
}
