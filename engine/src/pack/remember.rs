//! Deciding what each group records from the start of a run.
//!
//! Recording sightings costs a look at every think, and counting visits changes what the roadmap tells an agent. So a
//! group with no `remember` key does either only if a script that it can run asks for it.

use super::reachability::Reachable;
use super::scenario::Scenario;
use crate::base::GroupId;
use crate::base::outline::ReferenceKind;
use crate::mind::{InferredRemember, Library, RememberReason, SourceLine};
use crate::script::{Compiled, Script};
use crate::world::Remember;

/// The methods that read what is recorded.
const SIGHTING_METHODS: &[&str] = &["last_seen"];
const VISIT_METHODS: &[&str] = &["visits", "nodes"];

pub fn link_remember(scenario: &Scenario, library: &mut Library, compiled: &Compiled) {
    let inferred = infer(scenario, library, compiled);
    for (spec, inferred) in scenario.groups.iter().zip(inferred) {
        let needed = Remember { sightings: inferred.sightings.is_some(), visits: inferred.visits.is_some() };
        library.remember.push(spec.remember.unwrap_or(needed));
        if spec.remember.is_none() && !spec.removed {
            library.inferred_remember.push(inferred);
        }
    }
}

/// What each group needs, whether or not the scenario says.
fn infer(scenario: &Scenario, library: &Library, compiled: &Compiled) -> Vec<InferredRemember> {
    let names = scenario.groups.iter().map(|spec| spec.group.name.to_string());
    let mut needs: Vec<_> = names.map(|group| InferredRemember { group, sightings: None, visits: None }).collect();
    let asks = |script: &Script| first_call(script, SIGHTING_METHODS).or_else(|| first_call(script, VISIT_METHODS));
    if compiled.own_scripts().all(|(_, script)| asks(script).is_none()) {
        return needs;
    }
    // The rules can ask of any agent, and can make any agent join a group.
    let rules = Reachable::for_rules(library, compiled);
    for first_group in (0..scenario.groups.len()).map(GroupId::at) {
        let career = Career::starting_in(first_group, &rules, scenario, library, compiled);
        let reason = |methods: &[&str]| {
            reason(&career.reachable, methods, compiled).or_else(|| reason(&rules, methods, compiled))
        };
        let sightings = reason(SIGHTING_METHODS);
        let visits = reason(VISIT_METHODS);
        // An agent that joins a group carries on with its activity, and may later be asked of what it saw before.
        for group in career.groups {
            let need = &mut needs[group.index()];
            need.sightings = need.sightings.take().or_else(|| sightings.clone());
            need.visits = need.visits.take().or_else(|| visits.clone());
        }
    }
    needs
}

/// The groups that an agent may be in during its life, and all that it may run in them.
pub(super) struct Career<'a> {
    pub groups: Vec<GroupId>,
    pub reachable: Reachable<'a>,
}

impl<'a> Career<'a> {
    pub fn starting_in(
        first: GroupId,
        rules: &Reachable,
        scenario: &Scenario,
        library: &'a Library,
        compiled: &'a Compiled,
    ) -> Self {
        let joined_by_rules = rules.joined_groups();
        let mut groups = vec![first];
        loop {
            let reachable = Reachable::for_agent(groups.clone(), library, compiled);
            let joined = reachable.joined_groups();
            let known = groups.len();
            for (index, spec) in scenario.groups.iter().enumerate() {
                let may_join = joined.may_be(&spec.group.name) || joined_by_rules.may_be(&spec.group.name);
                if may_join && !groups.contains(&GroupId::at(index)) {
                    groups.push(GroupId::at(index));
                }
            }
            if groups.len() == known {
                return Self { groups, reachable };
            }
        }
    }
}

/// The standard library is left out: it watches what it asks about, and starts counting visits as it begins to search.
fn reason(reachable: &Reachable, methods: &[&str], compiled: &Compiled) -> Option<RememberReason> {
    let mut can_run = compiled.own_scripts().filter(|(name, _)| reachable.scripts.contains(name));
    if let Some(reason) = can_run.find_map(|(_, script)| first_call(script, methods)) {
        return Some(reason);
    }
    let computed = reachable.computed_name.as_ref()?;
    let reason = compiled.own_scripts().find_map(|(_, script)| first_call(script, methods))?;
    let computed_name = Some(SourceLine { file: computed.file.path.clone(), line: computed.line });
    Some(RememberReason { computed_name, ..reason })
}

fn first_call(script: &Script, methods: &[&str]) -> Option<RememberReason> {
    let mut calls = script.analysis.outline.references.iter().filter(|it| it.kind == ReferenceKind::MethodCall);
    let call = calls.find(|call| methods.contains(&call.name.as_str()))?;
    let file = script.file.path.clone();
    Some(RememberReason { method: call.name.to_string(), file, line: call.line, computed_name: None })
}
