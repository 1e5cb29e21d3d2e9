//! What a reload, or opening a save, does to an activity that an edit has turned into another kind.

use zaroff_engine::Sim;

use crate::pack::{Drive, Pack};

const MAIN: &str = "scripts/main.lua";

/// Each kind, written so that it runs `rest` if it runs anything.
const CHILDLESS: &str = "return behavior { update = function() end }";
const BEHAVIOR: &str = "return behavior { run = 'rest' }";
const MACHINE: &str = "return machine { start = 's', states = { s = { run = 'rest' } } }";
const TASK: &str = "return task { methods = { { name = 'm', steps = { 'rest' } } } }";
const REPERTOIRE: &str = "return repertoire { behaviors = { 'rest' } }";

fn pack_running(main: &str) -> Pack {
    Pack::solo(main, "").script("rest", CHILDLESS)
}

/// The path of an agent that has run `main` from the start.
fn fresh_path(main: &str) -> String {
    let mut sim = pack_running(main).sim();
    sim.run(5);
    sim.doing(0)
}

/// Edits `main` in mid-run, and returns the notices of the reload. Both the reloaded run and a save from before the edit
/// must go on as the new kind.
fn notices_of_edit(before: &str, after: &str) -> Vec<String> {
    let pack = pack_running(before);
    let mut reloaded = pack.sim();
    reloaded.run(5);
    let save = reloaded.save();
    pack.write(MAIN, after);
    let notices = reloaded.reload().unwrap();
    let opened = Sim::load(&pack.project(), &save).unwrap();
    let expected = fresh_path(after);
    for mut sim in [reloaded, opened] {
        sim.stumble(5);
        assert_eq!(sim.doing(0), expected, "from `{before}` to `{after}`");
    }
    notices
}

#[test]
fn a_behavior_that_runs_nothing_becomes_a_task_or_a_repertoire_without_restarting() {
    for after in [BEHAVIOR, TASK, REPERTOIRE] {
        assert_eq!(notices_of_edit(CHILDLESS, after), [""; 0], "{after}");
    }
}

#[test]
fn any_other_change_of_kind_restarts_the_activity() {
    for (before, after, why) in [
        (CHILDLESS, MACHINE, "has become a machine"),
        (BEHAVIOR, TASK, "has become a task"),
        (BEHAVIOR, REPERTOIRE, "has become a repertoire"),
        (MACHINE, BEHAVIOR, "has become a behavior"),
        (MACHINE, TASK, "has become a task"),
        (TASK, BEHAVIOR, "has stopped being a task"),
        (TASK, MACHINE, "has become a machine"),
        (TASK, REPERTOIRE, "has stopped being a task"),
        (REPERTOIRE, BEHAVIOR, "has become a behavior"),
        (REPERTOIRE, TASK, "has become a task"),
    ] {
        assert_eq!(notices_of_edit(before, after), [format!("`main` {why}, so it restarted for 1 agent")]);
    }
}
