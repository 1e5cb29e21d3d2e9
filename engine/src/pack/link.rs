//! Joining a scenario to its scripts: every name that one uses must be one that the other has.

use super::groups::PreySpec;
use super::link_checks::{check_links, span_of_link};
use super::link_params::link_params;
use super::place_checks::{check_doors, check_places};
use super::remember::link_remember;
use super::repertoire_checks::check_repertoire;
use super::scenario::{RulesSpec, Scenario};
use super::wayfinding::link_wayfinding;
use crate::base::{Code, Diagnostic, GroupId, Handle, LinkId, Name, Span, Table, Value, nearest};
use crate::config::Findings;
use crate::mind::{Call, CallStack, DefKey, Definition, Given, Kind, Library, RootCall, Scripts, Vocabulary, Wanted};
use crate::script::Compiled;

pub fn link(
    scenario: &mut Scenario,
    library: &mut Library,
    compiled: &Compiled,
    scripts: &mut dyn Scripts,
    findings: &Findings,
) {
    library.vocabulary.tags.extend(scenario.groups.iter().flat_map(|spec| spec.group.attributes.tags.iter().cloned()));
    link_prey(scenario, &library.vocabulary, findings);
    link_params(scenario, library, findings);
    link_rules(scenario, library, findings);
    link_root_calls(scenario, library, findings);
    link_activities_of_links(scenario, library, findings);
    check_links(scenario, findings);
    check_places(scenario, findings);
    check_doors(scenario, findings);
    link_remember(scenario, library, compiled);
    link_wayfinding(scenario, library, compiled);
    for (key, definition) in library.all() {
        check_fixed_calls(definition, library, findings);
        check_drive(key, library, scripts, findings);
        check_repertoire(key, library, findings);
    }
    for lesson in &mut scenario.lessons {
        lesson.adopt_names_of_run(library);
        lesson.check(library, findings);
    }
    check_roadmap(scenario, findings);
}

fn link_prey(scenario: &mut Scenario, vocabulary: &Vocabulary, findings: &Findings) {
    let groups: Vec<Name> = scenario.groups.iter().map(|spec| spec.group.name.clone()).collect();
    let group_named = |name: &Name| groups.iter().position(|group| group == name).map(GroupId::at);
    for spec in &mut scenario.groups {
        let PreySpec { names, span } = &spec.prey;
        spec.group.prey_groups = names.iter().filter_map(group_named).collect();
        spec.group.prey_tags = names.iter().filter(|name| group_named(name).is_none()).cloned().collect();
        if vocabulary.computes_tags {
            continue;
        }
        for name in spec.group.prey_tags.iter().filter(|name| !vocabulary.tags.contains(*name)) {
            let unknown = |message: String| Diagnostic::at(Code::UnknownName, span, message);
            findings.add(match nearest(name, groups.iter().chain(&vocabulary.tags)) {
                Some(meant) => unknown(format!("there is no group or tag `{name}`; did you mean `{meant}`?")),
                None => unknown(format!("no group or tag is called `{name}`, so it is nobody")).warning(),
            });
        }
    }
}

/// A scenario of a dependency means by a name what the scripts of that pack do. A name that is wrong is left as it is,
/// to be reported when it is resolved.
fn full_name(name: &Name, span: &Span, library: &Library) -> Name {
    library.name_in_run(&library.full_name(name, span.file.pack).unwrap_or_else(|_| name.clone()))
}

fn link_rules(scenario: &mut Scenario, library: &mut Library, findings: &Findings) {
    let Some(RulesSpec { name, span }) = &mut scenario.rules else { return };
    *name = full_name(name, span, library);
    match library.resolve(name, "", Wanted::RULES) {
        Ok(rules) => library.rules = Some(rules),
        Err(message) => findings.add_error(Code::UnknownName, span, message),
    }
}

fn link_root_calls(scenario: &mut Scenario, library: &mut Library, findings: &Findings) {
    for spec in &mut scenario.groups {
        if let Some(call) = &mut spec.root_call.call {
            call.name = full_name(&call.name, &spec.root_call.span, library);
        }
        check_root_call(&spec.root_call, library, findings);
        library.root_calls.push(spec.root_call.clone());
    }
}

fn link_activities_of_links(scenario: &Scenario, library: &mut Library, findings: &Findings) {
    for (index, link) in scenario.level.links.iter().enumerate() {
        let span = span_of_link(scenario, &link.name, "run");
        let name = link.run.as_ref().map(|name| full_name(name, span, library));
        let args = Table::record([("link", Value::Handle(Handle::Link(LinkId::at(index))))]);
        if let Some(name) = &name
            && let Err(message) = library.activity(&Call { name: name.clone(), args }, "")
        {
            findings.add_error(
                call_error_code(name, "", library),
                span,
                format!("the `run` of a link must be an activity that takes the argument `link`, but {message}"),
            );
        }
        library.link_activities.push(name);
    }
}

fn check_root_call(root_call: &RootCall, library: &Library, findings: &Findings) {
    let Some(call) = &root_call.call else { return };
    let Err(message) = library.activity(call, "") else { return };
    let is_about_args = !call.args.is_empty() && library.named(&call.name).is_some();
    let span = if is_about_args { &root_call.args } else { &root_call.span };
    findings.add_error(call_error_code(&call.name, "", library), span, message);
}

fn check_fixed_calls(definition: &Definition, library: &Library, findings: &Findings) {
    for site in definition.call_sites() {
        if let Given::Fixed(call) = site.call
            && let Err(message) = library.activity(call, &definition.script)
        {
            let code = call_error_code(&call.name, &definition.script, library);
            findings.add_error(code, &site.span(), message);
        }
    }
}

/// The kind of mistake in a call of `name` that cannot be started.
pub(super) fn call_error_code(name: &str, script: &str, library: &Library) -> Code {
    match library.look_up(name, script) {
        Ok(Some(_)) => Code::BadCall,
        Ok(None) => Code::UnknownName,
        Err(_) => Code::Dependency,
    }
}

/// Samples a drive with each set of params that it has, so that a mistake in `stress` shows at load.
fn check_drive(key: DefKey, library: &Library, scripts: &mut dyn Scripts, findings: &Findings) {
    let Kind::Drive { stress } = library.get(key).kind else { return };
    let groups = (0..library.root_calls.len()).map(GroupId::at);
    for group in groups.map(Some).chain([None]) {
        if let Err(fault) = scripts.sample(stress, library.params(key, group)) {
            findings.add(library.blame(&fault, &CallStack { callback: Some(stress), ..CallStack::default() }));
        }
    }
}

fn check_roadmap(scenario: &Scenario, findings: &Findings) {
    if scenario.roadmap.plan.nodes.is_empty() {
        return;
    }
    for (node, span) in scenario.roadmap.nodes_in_walls(&scenario.level.build()) {
        let message = format!("the node at {node} is inside a wall; move it out");
        findings.add(Diagnostic::at(Code::BadLevel, span, message).warning());
    }
}
