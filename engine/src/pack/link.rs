//! Joining a scenario to its scripts: every name that one uses must be one that the other has.

use std::collections::BTreeSet;

use super::Scenario;
use crate::base::{Diagnostic, GroupId, Name, Span, Table, Value, nearest, plain, suggest};
use crate::config::document::{Data, Node};
use crate::config::fields::Findings;
use crate::mind::{CallStack, DefKey, Kind, Library, Policy, RootCall, Scripts};

pub fn link(scenario: &mut Scenario, library: &mut Library, scripts: &mut dyn Scripts, findings: &Findings) {
    library.vocabulary.tags.extend(scenario.groups.iter().flat_map(|spec| spec.group.look.tags.iter().cloned()));
    let inferred =
        crate::world::Remember { sightings: library.vocabulary.recalls, visits: library.vocabulary.counts_visits };
    library.remember = scenario.groups.iter().map(|spec| spec.remember.unwrap_or(inferred)).collect();
    link_prey(scenario, library, findings);
    link_params(scenario, library, findings);
    // A scenario of a dependency means by a name what the scripts of that pack do.
    let calls = scenario
        .groups
        .iter_mut()
        .filter_map(|spec| Some((&mut spec.root_call.call.as_mut()?.name, &spec.root_call.span)));
    for (name, span) in calls.chain(scenario.rules.as_mut().map(|(name, span)| (name, &*span))) {
        // What is wrong with one is found again below.
        *name = library.full_name(name, span.file.pack).unwrap_or(name.clone());
    }
    library.root_calls = scenario.groups.iter().map(|spec| spec.root_call.clone()).collect();
    if let Some((name, span)) = &scenario.rules {
        let rules = library.resolve(name, "", ("a set of rules", |def| matches!(def.kind, Kind::Rules { .. })));
        library.rules = rules.map_err(|message| findings.error(span, message)).ok();
    }
    library.root_calls.iter().for_each(|root_call| check_root_call(root_call, library, findings));
    for (key, definition) in library.all() {
        for (call, span) in definition.fixed_calls() {
            if let Err(message) = library.activity(call, &definition.script) {
                findings.error(&span.find(&format!("\"{}\"", call.name)), message);
            }
        }
        check_drive(key, library, scripts, findings);
        check_repertoire(key, library, findings);
    }
    scenario.lessons.iter().for_each(|lesson| lesson.check(library, findings));
    if !scenario.roadmap.plan.nodes.is_empty() {
        for (node, span) in scenario.roadmap.buried(&scenario.level()) {
            findings.add(Diagnostic::at(span, format!("the node at {node} is inside a wall; move it out")).warning());
        }
    }
}

fn link_prey(scenario: &mut Scenario, library: &Library, findings: &Findings) {
    let groups: Vec<Name> = scenario.groups.iter().map(|spec| spec.group.name.clone()).collect();
    let vocabulary = &library.vocabulary;
    for spec in &mut scenario.groups {
        let (names, span) = &spec.prey;
        let number = |name: &Name| groups.iter().position(|group| group == name).map(GroupId::at);
        spec.group.prey_groups = names.iter().filter_map(number).collect();
        spec.group.prey_tags = names.iter().filter(|name| number(name).is_none()).cloned().collect();
        for name in
            spec.group.prey_tags.iter().filter(|name| !vocabulary.tags.contains(*name) && !vocabulary.computes_tags)
        {
            findings.add(match nearest(name, groups.iter().chain(&vocabulary.tags)) {
                Some(meant) => {
                    Diagnostic::at(span, format!("there is no group or tag `{name}`; did you mean `{meant}`?"))
                }
                None => Diagnostic::at(span, format!("no group or tag is called `{name}`, so it is nobody")).warning(),
            });
        }
    }
}

/// Script default, then `[params]`, then the group's own.
fn link_params(scenario: &Scenario, library: &mut Library, findings: &Findings) {
    let read = |node: &Option<Node>| {
        let mut settings = Vec::new();
        node.iter()
            .flat_map(Node::entries)
            .for_each(|(name, node)| read_params(name, node, library, findings, &mut settings));
        // `[params."a.b"]` and `--set params.a.b.x` are different tables, so only their layers say which wins.
        settings.sort_by_key(|(_, _, node)| node.layer);
        settings.into_iter().map(|(key, name, node)| (key, name, node.to_value())).collect::<Vec<_>>()
    };
    let (shared, by_group) =
        (read(&scenario.params), scenario.groups.iter().map(|spec| read(&spec.params)).collect::<Vec<_>>());
    for key in library.all().map(|(key, _)| key).collect::<Vec<_>>() {
        let apply = |mut table: Table, settings: &[(DefKey, Name, Value)]| {
            settings.iter().filter(|(def, ..)| *def == key).for_each(|(_, name, value)| table.set(name, value.clone()));
            table
        };
        let defaults =
            Table::record(library.get(key).params.iter().map(|param| (param.name.as_str(), param.default.clone())));
        let base = apply(defaults, &shared);
        library.set_params(
            key,
            [base.clone()].into_iter().chain(by_group.iter().map(|settings| apply(base.clone(), settings))).collect(),
        );
    }
}

/// The table for the definition `name`. Without quotes, the dots of a name make tables inside tables.
fn read_params(
    name: &str,
    node: &Node,
    library: &Library,
    findings: &Findings,
    settings: &mut Vec<(DefKey, Name, Node)>,
) {
    let leads_on = |prefix: &str| {
        library.all().any(|(_, def)| {
            plain(&def.name).strip_prefix(plain(prefix)).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    };
    if !matches!(node.data, Data::Table(_)) {
        return findings
            .error(&node.span, format!("params belong to a script, as in [params.\"guard\"] and then `{name} = ...`"));
    }
    for (key, value) in node.entries() {
        let deeper = format!("{name}.{key}");
        // A param also reaches what its script overrides, since that may be what does the work.
        let versions = library.name_table.versions(name, value.span.file.pack);
        let versions: Vec<DefKey> = versions.iter().filter_map(|name| library.named(name)).collect();
        let takers: Vec<DefKey> =
            versions.iter().copied().filter(|&def| library.get(def).param(key).is_some()).collect();
        let meant = library.full_name(name, value.span.file.pack);
        let definition = meant.as_ref().ok().and_then(|name| library.named(name)).map(|def| library.get(def));
        match (definition, meant) {
            (_, Err(message)) if name.contains('/') || !takers.is_empty() => findings.error(&value.span, message),
            _ if !takers.is_empty() => {
                let check = |def: DefKey| library.check_param(library.get(def), key, &value.to_value());
                let fitting: Vec<DefKey> = takers.iter().copied().filter(|&def| check(def).is_ok()).collect();
                let own = definition
                    .and_then(|definition| library.named(&definition.name))
                    .filter(|def| takers.contains(def));
                match own.or(fitting.is_empty().then_some(takers[0])).map(check) {
                    Some(Err(message)) => findings.error(&value.span, message),
                    _ => settings.extend(fitting.into_iter().map(|def| (def, key.clone(), value.clone()))),
                }
            }
            _ if matches!(value.data, Data::Table(_)) && (definition.is_none() || leads_on(&deeper)) => {
                read_params(&deeper, value, library, findings, settings)
            }
            (Some(definition), _) => {
                let advice =
                    suggest(key, definition.params.iter().map(|param| &param.name), "add it to `params` in the script");
                findings.error(&value.span, format!("`{name}` has no param `{key}`; {advice}"));
            }
            (None, _) => {
                let known = library.all().filter(|(_, def)| !def.params.is_empty()).map(|(_, def)| &def.name);
                findings.error(
                    &node.span,
                    format!(
                        "no script defines `{name}`; {}",
                        suggest(
                            name,
                            known,
                            "`params` takes a script's name; for one group, write `groups.NAME.params.SCRIPT`"
                        )
                    ),
                );
            }
        }
    }
}

fn check_root_call(root_call: &RootCall, library: &Library, findings: &Findings) {
    let Some(call) = &root_call.call else { return };
    if let Err(message) = library.activity(call, "") {
        let about_args = !call.args.is_empty() && library.named(&call.name).is_some();
        findings.error(if about_args { &root_call.args } else { &root_call.span }, message);
    }
}

/// Samples a drive with each set of params that it has, so that a mistake in `stress` shows at load.
fn check_drive(key: DefKey, library: &Library, scripts: &mut dyn Scripts, findings: &Findings) {
    let Kind::Drive { stress } = library.get(key).kind else { return };
    for group in (0..library.root_calls.len()).map(|index| Some(GroupId::at(index))).chain([None]) {
        if let Err(fault) = scripts.sample(stress, library.params(key, group)) {
            findings.add(
                library.blame(&fault, &CallStack { chain: &[], origin: None, callback: Some(stress), starting: None }),
            );
        }
    }
}

fn check_repertoire(key: DefKey, library: &Library, findings: &Findings) {
    let definition = library.get(key);
    if definition.repertoire().is_none() {
        return;
    }
    for param in &definition.params {
        if let Err(message) = library.check_param(definition, &param.name, &param.default) {
            // The name in quotes, if the message is about one.
            let span = definition.span.find(&param.name);
            findings.error(&span.find(&format!("\"{}\"", message.split('`').nth(1).unwrap_or_default())), message);
        }
    }
    let tables = (0..library.root_calls.len()).map(|index| library.params(key, Some(GroupId::at(index))));
    let policies = || tables.clone().map(|params| Policy { data: params, params });
    let members: BTreeSet<Name> = policies().flat_map(|policy| policy.behaviors(library, definition)).collect();
    let rated = policies().flat_map(|policy| ["preset", "pinned"].map(|setting| policy.utilities(setting))).flatten();
    for name in rated.map(|(name, _)| name).filter(|name| !members.contains(name)).collect::<BTreeSet<_>>() {
        let message = format!(
            "`{name}` is given a utility, but is not among the behaviors of `{}`; add it to `also`",
            definition.name
        );
        findings.add(Diagnostic::at(&definition.span, message).warning());
    }
    let patterns: BTreeSet<&Name> = tables.flat_map(|params| Policy { data: params, params }.patterns()).collect();
    for pattern in patterns {
        let warn = |span: &Span, message: String| findings.add(Diagnostic::at(span, message).warning());
        let Ok(matches) = library.matching(pattern, &definition.script) else { continue };
        if matches.is_empty() {
            let folders = library.all().filter_map(|(_, def)| Some(format!("{}.*", def.name.rsplit_once('.')?.0)));
            let create = format!("add a script to scripts/{}", pattern.trim_end_matches('*').replace('.', "/"));
            let advice = nearest(pattern, folders).map_or(create, |meant| format!("did you mean `{meant}`?"));
            warn(
                &definition.span.find(&format!("\"{pattern}\"")),
                format!("no behavior matches `{pattern}`; {advice}"),
            );
        }
        for member in matches.into_iter().filter(|member| !member.span.file.standard) {
            if let Err(message) = member.check_args(&Table::default()) {
                warn(&member.span, format!("`{}` leaves this out of `{pattern}`: {message}", definition.name));
            }
        }
    }
}
