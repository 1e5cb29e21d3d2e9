//! What a group records when its scenario does not say: whatever the scripts that it can run ask for.

use crate::pack::{Drive, Pack, on_update, repository};

/// A script that needs sightings to have been recorded.
const RECALLS: &str = "return behavior { update = function(_, agent) agent:last_seen(agent) end }";

/// The hero and a bystander see each other for a few ticks. Whatever either records is then part of the hash.
fn scene(main: &str, more: &str) -> Pack {
    let groups = "[groups.bystander]\nat = [[7, 5]]\nheading_deg = 180\n";
    Pack::new(&format!("{more}\n{groups}[groups.hero]\nat = [[5, 5]]\nrun = \"main\"\n")).script("main", main)
}

fn hash(pack: &Pack) -> u64 {
    let mut sim = pack.sim();
    sim.stumble(5);
    sim.hash()
}

/// The groups that record sightings. Each is found by whether forbidding it changes the state.
fn recording(pack: &Pack) -> Vec<&'static str> {
    let scenario = pack.read("test.toml");
    let inferred = hash(pack);
    let records = |group: &&str| {
        let heading = format!("[groups.{group}]\n");
        pack.write("test.toml", &scenario.replace(&heading, &format!("{heading}remember = []\n")));
        hash(pack) != inferred
    };
    ["hero", "bystander"].into_iter().filter(records).collect()
}

/// A machine that has `state` but never enters it.
fn never_entering(state: &str) -> String {
    format!("return machine {{ start = 'idle', states = {{ idle = {{}}, later = {{ {state} }} }} }}")
}

#[test]
fn a_script_that_nobody_runs_changes_nothing() {
    let chase = std::fs::read_to_string(repository().join("scripts/chase.lua")).unwrap();
    // The word is there as a state, a message and a comment, but not as a call.
    let main = "-- chase, agent:last_seen(x)
      return machine { start = function(self) return self.angry and 'chase' or 'idle' end, states = {
        idle = { run = function(self) return self.tired and 'wander' or { 'wait', seconds = 9 } end,
          update = function(self, agent) if self.mode == 'chase' then agent:emit('chase') end end,
          transitions = { { on = 'chase', to = 'chase' } } },
        chase = {} } }";
    let without = hash(&scene(main, ""));
    assert_eq!(hash(&scene(main, "").script("chase", &chase)), without);
    assert_eq!(hash(&scene(main, "").script("unused", &on_update("print(agent:visits(agent:node()))"))), without);
}

#[test]
fn an_unused_script_that_counts_visits_does_not_change_a_trace() {
    let main =
        "return task { methods = { { steps = { { 'go_to', target = vec(15, 15) }, 'search.least_visited' } } } }";
    let trace = |pack: Pack| {
        let mut sim = pack.sim();
        sim.run(600);
        (sim.at(0), sim.hash())
    };
    let unused = on_update("print(#agent:nodes())");
    assert_eq!(trace(Pack::solo(main, "").script("unused", &unused)), trace(Pack::solo(main, "")));
}

#[test]
fn only_a_group_that_can_run_the_script_records() {
    for state in [
        "run = 'recall'",
        "alongside = { { 'recall' } }",
        "run = function() return 'recall' end",
        "run = function(self) local call = { 'wait' } if self.x then call = { 'recall' } end return call end",
        "run = function(self) return 'rec' .. self.rest end",
        "run = function(_, agent) return agent.memory.anything end",
        "run = repertoire { behaviors = { 'rec*' } }",
        "run = task { methods = { { steps = function() local steps = {} table.insert(steps, 'recall') return steps end } } }",
        "run = { behavior { run = function(self) return self.job end }, job = 'recall' }",
        "run = behavior { params = { job = 'recall' }, run = function(self) return self.job end }",
        "run = require('recall')",
        "run = { 'go_to', target = find('hero', { score = 'recall' }) }",
    ] {
        assert_eq!(recording(&scene(&never_entering(state), "").script("recall", RECALLS)), ["hero"], "{state}");
    }
}

#[test]
fn a_param_counts_only_for_the_names_that_it_holds() {
    let main = format!("local job = 'wander'\n{}", never_entering("run = function(self) return self.job end"))
        .replace("start =", "params = { job = job }, start =");
    assert_eq!(recording(&scene(&main, "").script("recall", RECALLS)), [""; 0]);
    assert_eq!(recording(&scene(&main, "[params.main]\njob = \"recall\"").script("recall", RECALLS)), ["hero"]);
}

#[test]
fn an_override_counts_when_the_standard_library_calls_it() {
    let main = never_entering("run = { 'chase', target = 'bystander' }");
    assert_eq!(recording(&scene(&main, "")), [""; 0]);
    assert_eq!(recording(&scene(&main, "").script("turn", RECALLS)), ["hero"]);
}

#[test]
fn what_the_rules_ask_is_recorded_by_everyone() {
    let rules = "local helper = require('helper')\nreturn rules {}";
    let pack = scene("return behavior {}", "rules = \"game\"")
        .script("game", rules)
        .script("helper", "return { ask = function(a, b) return a:last_seen(b) end }");
    assert_eq!(recording(&pack), ["hero", "bystander"]);
}

#[test]
fn joining_a_group_shares_what_each_needs() {
    let joins = never_entering("enter = function(_, agent) agent:join('bystander') end");
    let takes_its_activity = joins.replace("later = {", "later = { run = 'recall',");
    assert_eq!(recording(&scene(&takes_its_activity, "").script("recall", RECALLS)), ["hero", "bystander"]);

    let may_be_restarted = scene(&joins, "").script("recall", RECALLS);
    may_be_restarted.edit("test.toml", "heading_deg = 180", "heading_deg = 180\nrun = \"recall\"");
    assert_eq!(recording(&may_be_restarted), ["hero", "bystander"]);
}
