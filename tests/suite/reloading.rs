//! What a reload keeps, and what it changes.

use zaroff_engine::Sim;

use crate::pack::{Drive, Pack, on_enter, on_update};

const MAIN: &str = "scripts/main.lua";

struct Reloaded {
    sim: Sim,
    notices: Vec<String>,
}

/// Runs for a second, makes one edit, and reloads.
fn edited(pack: &Pack, file: &str, from: &str, to: &str) -> Reloaded {
    let mut sim = pack.sim();
    sim.stumble(20);
    pack.edit(file, from, to);
    let notices = sim.reload().unwrap();
    Reloaded { sim, notices }
}

#[test]
fn memory_self_and_timers_carry_over_to_the_new_code() {
    let main = "return machine { start = 's', states = { s = {
      enter = function(self, agent) print('enter') self.n, agent.memory.m = 7, 8 end,
      transitions = { { after = 2, action = function(self, agent) print('old', world.tick, self.n, agent.memory.m) end, to = 'done' } } } } }";
    assert_eq!(edited(&Pack::solo(main, ""), MAIN, "'old'", "'new'").sim.run(40), ["new 41 7 8"]);
}

#[test]
fn a_required_module_is_reloaded() {
    let pack = Pack::solo(&format!("local lib = require('lib')\n{}", on_update("print(lib.word)")), "")
        .script("lib", "return { word = 'old' }");
    assert_eq!(edited(&pack, "scripts/lib.lua", "old", "new").sim.run(1), ["new"]);
}

#[test]
fn a_changed_param_reaches_a_wait_that_is_under_way() {
    let main = "return behavior { params = { nap = 10 }, run = function(self) return { 'wait', seconds = self.nap } end, exit = function() print(world.tick) end }";
    assert_eq!(edited(&Pack::solo(main, ""), MAIN, "nap = 10", "nap = 2").sim.run(40), ["41"]);
    assert_eq!(
        edited(&Pack::solo(main, "[params.main]\nnap = 9"), "test.toml", "nap = 9", "nap = 2").sim.run(40),
        ["41"]
    );
}

#[test]
fn drives_bound_by_enter_follow_an_edit_without_entering_again() {
    let Reloaded { mut sim, .. } =
        edited(&Pack::solo(&on_enter("print('enter') agent:steer(vec(1, 0))"), ""), MAIN, "vec(1, 0)", "vec(0, 1)");
    assert_eq!(sim.run(40), [""; 0]);
    assert!(sim.at(0).x < 6.5 && sim.at(0).y > 7.0, "{}", sim.at(0));
}

#[test]
fn an_edit_elsewhere_does_not_redraw_a_random_choice() {
    let main = "return behavior { enter = function(_, agent) agent:attract(world:random_point()) end, run = function() return { 'wait', seconds = 5 + math.random() } end } -- a";
    let pack = Pack::solo(main, "");
    let mut plain = pack.sim();
    let Reloaded { mut sim, .. } = edited(&pack, MAIN, "-- a", "-- b");
    plain.run(60);
    sim.run(40);
    assert_eq!(sim.hash(), plain.hash());
}

#[test]
fn a_changed_run_replaces_the_child() {
    let pack = Pack::solo("return machine { start = 's', states = { s = { run = 'a', alongside = { 'a' } } } }", "")
        .script("a", "return behavior { exit = function(_, _, why) print('a', why) end }")
        .script("b", &on_enter("print('b')"));
    assert_eq!(
        edited(&pack, MAIN, "run = 'a', alongside = { 'a' }", "run = 'b'").sim.run(1),
        ["a cancelled", "b", "a cancelled"]
    );
    assert_eq!(edited(&pack, "test.toml", "\"main\"", "\"b\"").sim.run(1), ["b"]);
}

#[test]
fn a_vanished_state_exits_under_the_old_code_and_restarts() {
    let main = "return machine { start = 'old', states = { old = { enter = function() print('enter old') end, exit = function() print('exit old') end } } }";
    let pack = Pack::solo(main, "");
    let Reloaded { mut sim, notices } = edited(&pack, MAIN, main, &main.replace("old", "new"));
    assert_eq!(notices, ["state `old` of `main` is gone, so it restarted for 1 agent"]);
    assert_eq!(sim.run(1), ["exit old", "enter new"]);
}

#[test]
fn mending_a_script_restarts_what_its_error_ended() {
    let pack = Pack::solo("return behavior { run = 'child' }", "").script("child", &on_update("prnit('fine')"));
    let Reloaded { mut sim, .. } = edited(&pack, "scripts/child.lua", "prnit", "print");
    assert_eq!((sim.run(1), sim.errors().len()), (vec!["fine".to_owned()], 1));
}

#[test]
fn a_broken_empty_or_missing_file_changes_nothing() {
    let pack = Pack::solo(&on_update("print('old')"), "");
    let mut sim = pack.sim();
    sim.run(1);
    let before = sim.hash();
    for source in ["return behavior {", "", "error('at load')", "behavior {}", "return behavior { run = 'nothing' }"] {
        pack.write(MAIN, source);
        assert!(sim.reload().is_err(), "{source}");
    }
    std::fs::remove_file(pack.path(MAIN)).unwrap();
    assert!(sim.reload().is_err());
    assert_eq!((sim.hash(), sim.run(1)), (before, vec!["old".to_owned()]));
}

#[test]
fn group_settings_apply_at_once_and_a_count_says_that_it_needs_a_restart() {
    let Reloaded { mut sim, notices } = edited(
        &Pack::solo(&on_enter("agent:steer(vec(1, 0))"), "speed = 1"),
        "test.toml",
        "speed = 1",
        "speed = 3\ncount = 4",
    );
    sim.run(40);
    assert_eq!(notices, ["`groups.hero.count` needs a restart to take effect"]);
    assert_eq!(sim.poses().map(|pose| pose.velocity.x.round()).collect::<Vec<_>>(), [3.0]);
}

#[test]
fn an_edited_level_reroutes_a_walker_and_unburies_an_idler() {
    let pack = Pack::new(
        "[world]\nmap = \"level.map\"\ncell = 2\n[groups.walker]\nat = [[1, 1]]\nrun = \"go_to\"\nargs.target = [11, 1]\n[groups.idler]\nat = [[7, 3.5]]",
    );
    pack.write("level.map", "type octile\nheight 4\nwidth 6\nmap\n......\n......\n......\n......\n");
    let Reloaded { mut sim, notices } = edited(&pack, "level.map", "......\n......", "...@..\n...@..");
    sim.run(300);
    assert_eq!(notices, ["moved 1 agent that stood in a wall or beyond the edge"]);
    assert!(sim.at(0).x > 10.5 && sim.at(1).y > 4.2, "{} {}", sim.at(0), sim.at(1));
}

#[test]
fn a_stored_handle_keeps_its_meaning_when_places_are_added_and_removed() {
    let main = "return behavior { enter = function(self) self.a, self.b = world:place('first'), world:place('second') end, update = function(self) print(self.a.name, self.b.name, self.b.position) end }";
    let pack = Pack::solo(main, "[places.first]\npoint = [1, 1]\n[places.second]\npoint = [2, 2]");
    let Reloaded { mut sim, .. } = edited(
        &pack,
        "test.toml",
        "[places.first]\npoint = [1, 1]\n[places.second]\npoint = [2, 2]",
        "[places.second]\npoint = [3, 3]\n[places.third]\npoint = [4, 4]",
    );
    assert_eq!(sim.stumble(1), ["first second vec(3, 3)"]);
    // It runs on, with a warning that its `enter` would fail next time.
    assert!(sim.errors().is_empty());
    assert!(matches!(sim.problems(), [only] if only.to_string().contains("warning: there is no place `first`")));
}

#[test]
fn an_agent_that_gave_up_on_a_misspelt_place_sets_off_again_when_it_is_mended() {
    let pack =
        Pack::new("[places.goal]\npoint = [15, 5]\n[groups.g]\nat = [[5, 5]]\nrun = \"go_to\"\nargs.target = \"goal\"");
    let Reloaded { mut sim, notices } = edited(&pack, "test.toml", "places.goal", "places.gaol");
    sim.stumble(5);
    assert_eq!((notices, sim.doing(0)), (vec!["the place `goal` is gone".to_owned()], "idle".into()));
    pack.edit("test.toml", "places.gaol", "places.goal");
    sim.reload().unwrap();
    sim.run(200);
    assert!(sim.at(0).x > 14.5, "{}", sim.at(0));
}

#[test]
fn an_edit_to_a_module_reaches_an_enter_however_it_is_required() {
    for require in ["require('middle')", "require 'middle'", "require('mid' .. 'dle')"] {
        let pack = Pack::solo(&on_enter(&format!("agent:steer({require}.way())")), "")
            .script("middle", "return { way = function() return require('lib').way end }")
            .script("lib", "return { way = vec(1, 0) }");
        let Reloaded { mut sim, .. } = edited(&pack, "scripts/lib.lua", "vec(1, 0)", "vec(0, 1)");
        sim.run(40);
        assert!(sim.at(0).x < 6.5 && sim.at(0).y > 7.0, "{require}: {}", sim.at(0));
    }
}

#[test]
fn an_edit_to_a_place_or_a_group_reaches_the_enter_of_an_unchanged_script() {
    let main = on_enter("agent:attract(world:place('goal').position + vec(0, agent.sight_range))");
    for (from, to) in [("[9, 3, 1]", "[9, 7, 1]"), ("range = 2", "range = 6")] {
        let pack = Pack::solo(&main, "sight.range = 2\n[places.goal]\ncircle = [9, 3, 1]");
        let Reloaded { mut sim, .. } = edited(&pack, "test.toml", from, to);
        sim.run(200);
        assert!(sim.at(0).distance([9.0, 9.0].into()) < 0.4, "{to}: {}", sim.at(0));
    }
}

#[test]
fn a_mistake_edited_into_an_enter_is_reported_and_its_mend_takes_effect() {
    for mistake in ["vec(0, 1), { wieght = 2 }", "(function() while true do end end)()"] {
        let pack = Pack::solo(&on_enter("agent:steer(vec(1, 0))"), "");
        let Reloaded { mut sim, .. } = edited(&pack, MAIN, "vec(1, 0)", mistake);
        assert!(sim.problems().iter().any(|it| it.to_string().contains("main.lua:2")), "{:?}", sim.problems());
        pack.edit(MAIN, mistake, "vec(0, 1)");
        sim.reload().unwrap();
        sim.stumble(40);
        assert!(sim.at(0).x < 6.5 && sim.at(0).y > 7.0, "{}", sim.at(0));
    }
}
