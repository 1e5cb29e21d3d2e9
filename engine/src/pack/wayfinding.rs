//! Finding out from a group's scripts what navigation it may need, so that no tick has to build that.

use super::reachability::Reachable;
use super::remember::Career;
use super::scenario::Scenario;
use crate::base::GroupId;
use crate::mind::{Library, Wayfinding};
use crate::script::Compiled;

const PATH_METHODS: &[&str] = &["path_to", "path_length", "why_no_path", "spots", "query", "claim"];
const REGION_METHODS: &[&str] = &["begin_search", "unexplored"];
const ROADMAP_METHODS: &[&str] = &["node", "nodes", "visits", "mark", "weigh"];

pub fn link_wayfinding(scenario: &Scenario, library: &mut Library, compiled: &Compiled) {
    let rules = Reachable::for_rules(library, compiled);
    let mut needs = vec![Wayfinding::default(); scenario.groups.len()];
    for first_group in (0..scenario.groups.len()).map(GroupId::at) {
        let Career { groups, reachable } = Career::starting_in(first_group, &rules, scenario, library, compiled);
        let calls = |methods: &[&str]| reachable.calls_any(methods) || rules.calls_any(methods);
        let paths = calls(PATH_METHODS) || reachable.computed_name.is_some();
        let regions = calls(REGION_METHODS);
        let roadmap = calls(ROADMAP_METHODS) || reachable.has_repertoire();
        let clearances = reachable.numbers_given_as("clearance");
        for group in groups {
            let need = &mut needs[group.index()];
            need.paths |= paths;
            need.regions |= regions;
            need.roadmap |= roadmap;
            need.clearances.extend(clearances.iter().map(|&metres| metres as f32));
        }
    }
    library.wayfinding = needs;
}
