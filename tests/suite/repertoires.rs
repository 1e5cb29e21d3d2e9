//! The life of a repertoire's episodes.

use crate::pack::{Drive, Pack};

/// A repertoire of `b.*` that prints each episode as it is scored.
fn scoring(settings: &str) -> String {
    format!(
        "return repertoire {{ behaviors = {{ 'b.*' }}, {settings}
          utility = function(_, _, e) print(e.behavior, e.outcome, e.result, e.seconds, e.messages) end }}"
    )
}

fn refereed(main: &str, rules: &str) -> Pack {
    Pack::new("rules = 'game'\n[groups.hero]\nat = [[5, 5]]\nrun = 'main'")
        .script("main", main)
        .script("game", &format!("return rules {{ {rules} }}"))
}

#[test]
fn an_episode_ends_when_done_failed_inapplicable_or_out_of_time() {
    for (behavior, scored) in [
        ("update = function(self) if self.elapsed >= 0.5 then return 'done', 7 end end", "b.x done 7 0.5 {}"),
        ("update = function(self) if self.elapsed >= 0.5 then return 'failed', 'no' end end", "b.x failed no 0.5 {}"),
        ("applicable = function() return world.time < 1.01 end", "b.x cancelled stopped applying 1 {}"),
        (
            "applicable = function() return world.tick == 1 end, keep = function() return world.time < 1.51 end",
            "b.x cancelled stopped applying 1.5 {}",
        ),
        ("", "b.x cancelled timed out 2 {}"),
    ] {
        let pack = Pack::solo(&scoring("longest = 2,"), "").script("b/x", &format!("return behavior {{ {behavior} }}"));
        assert_eq!(pack.prints(45)[0], scored);
    }
}

#[test]
fn only_applicable_behaviors_are_chosen_and_with_none_it_idles() {
    let during = |from: u32, to: u32| {
        format!("return behavior {{ applicable = function() return world.time >= {from} and world.time < {to} end }}")
    };
    let pack = Pack::solo("return repertoire { behaviors = { 'b.*' }, explore = 1 }", "")
        .script("b/early", &during(0, 1))
        .script("b/late", &during(2, 3));
    let mut sim = pack.sim();
    let doing: Vec<String> =
        (0..4).map(|second| (sim.run(if second == 0 { 10 } else { 20 }), sim.doing(0)).1).collect();
    assert_eq!(doing, ["main/b.early", "main", "main/b.late", "main"]);
}

#[test]
fn a_flickering_condition_neither_restarts_a_behavior_within_its_dwell_nor_runs_it_while_false() {
    let flickers = "return behavior { applicable = function() return world.tick % 2 == 1 end,
      enter = function() print('enter', world.tick) end, update = function() assert(world.tick % 2 == 1) end }";
    let pack = Pack::solo("return repertoire { behaviors = { 'x' }, dwell = 0.5 }", "").script("x", flickers);
    assert_eq!(pack.prints(30), ["enter 1", "enter 13", "enter 25"]);
}

#[test]
fn a_reply_counts_toward_the_episode_that_emitted_however_late_in_it() {
    let emitter = |name: &str, when: &str| {
        format!(
            "return behavior {{ {when} = function(_, agent) agent:emit('{name}') end, run = {{ 'wait', seconds = 0.3 }} }}"
        )
    };
    let echo = "on = { first = function(_, _, who) world:send(who, 'one') end, last = function(_, _, who) world:send(who, 'two') end }";
    let pack = refereed(&scoring("explore = 1,"), echo)
        .script("b/first", &emitter("first", "enter"))
        .script("b/last", &emitter("last", "exit"));
    let mut scored = pack.prints(400);
    scored.sort();
    scored.dedup();
    assert_eq!(scored, ["b.first done nil 0.3 { one = 1 }", "b.last done nil 0.3 { two = 1 }"]);
}

#[test]
fn the_last_episode_is_scored_on_removal_with_the_message_that_came_with_it() {
    let rules = "update = function() if world.tick == 21 then world:send('hero', 'eaten') world:remove(world:agents()[1]) end end";
    let pack = refereed(&scoring(""), rules)
        .script("b/x", "return behavior { exit = function(_, _, why) print('exit', why) end }");
    assert_eq!(pack.prints(30), ["exit cancelled", "b.x cancelled removed 1 { eaten = 1 }"]);
}

#[test]
fn a_parent_that_moves_on_has_the_episode_scored_once() {
    let main = "return machine { start = 'a', states = { a = { run = 'pick', transitions = { { on = 'stop', to = 'b' } } }, b = {} } }";
    let rules = "update = function() if world.tick == 10 then world:send('hero', 'stop') end end";
    let pack = refereed(main, rules).script("pick", &scoring("")).script("b/x", "return behavior {}");
    assert_eq!(pack.prints(30), ["b.x cancelled interrupted 0.5 { stop = 1 }"]);
}

#[test]
fn a_behavior_with_a_mistake_is_left_out_until_it_is_mended_and_teaches_nothing() {
    let pack = Pack::solo(&scoring("longest = 0.5, explore = 1,"), "")
        .script("b/good", "return behavior {}")
        .script("b/bad", "return behavior { enter = function() error('oops') end }");
    let mut sim = pack.sim();
    assert!(sim.stumble(400).iter().all(|line| line.starts_with("b.good")));
    assert_eq!(sim.problems().iter().map(|problem| problem.count).collect::<Vec<_>>(), [1]);
    pack.edit("scripts/b/bad.lua", "error('oops')", "");
    sim.reload().unwrap();
    assert!(sim.run(400).iter().any(|line| line.starts_with("b.bad")));
}

#[test]
fn deleting_the_running_behavior_or_changing_the_kind_of_activity_exits_cleanly() {
    let noisy = "return behavior { enter = function() print('enter') end, exit = function() print('exit') end }";
    let pack = Pack::solo("return repertoire { behaviors = { 'b.*' } }", "").script("b/x", noisy);
    let mut sim = pack.sim();
    assert_eq!(sim.run(10), ["enter"]);
    std::fs::rename(pack.path("scripts/b/x.lua"), pack.path("scripts/b/y.lua")).unwrap();
    sim.reload().unwrap();
    assert_eq!((sim.run(10), sim.doing(0)), (vec!["exit".into(), "enter".into()], "main/b.y".into()));
    pack.write("scripts/main.lua", "return behavior { run = 'b.y' }");
    sim.reload().unwrap();
    assert_eq!(sim.run(10), ["exit", "enter"]);
}

#[test]
fn flocking_underneath_lines_up_agents_whose_behaviors_ignore_each_other() {
    let alignment = |flock: &str| {
        let scenario = format!(
            "[world]\nsize = [20, 20]\nwrap = true\n[groups.birds]\ncount = 20\nrun = 'main'\nmin_speed = 1\nsolid = false\n[params.main]\nflock = {flock}"
        );
        let pack = Pack::new(&scenario)
            .script("main", "return repertoire { behaviors = { 'x' } }")
            .script("x", "return behavior {}");
        let mut sim = pack.sim();
        sim.run(600);
        sim.poses().map(|pose| pose.velocity.normalize()).sum::<zaroff_engine::Vec2>().length() / 20.0
    };
    let without = alignment("false");
    let with = alignment("{ cohesion = 0.2 }");
    assert!(without < 0.5 && with > 0.9, "{without} {with}");
}

#[test]
fn mistakes_in_a_repertoire_say_where_and_what_to_write() {
    let cases = [
        ("", ""),
        ("behaviors = {\n'evade.zigzga' }", ""),
        ("behaviors = {\n'evad.*' }", ""),
        ("behaviors = { 'go_to' }", ""),
        ("behaviors = { { 'wait', seconds = 1 } }", ""),
        ("behaviors = { 'main' }", ""),
        ("behaviors = { 'wander' },\nselection = 'gredy'", ""),
        ("behaviors = { 'wander' },\nexplore = 5", ""),
        ("behaviors = { 'wander' }", "[params.main]\npinned = { wandr = 1 }"),
        ("behaviors = { 'wander' }", "[params.main]\nflock = { cohesoin = 1 }"),
        ("behaviors = { 'wander' }, longest = 0.1,\nutility = function()\nreturn 0 / 0 end", ""),
        ("behaviors = { 'wander' }, enter = function(self) self.learn = 'no' end", ""),
    ];
    let complaints =
        cases.map(|(fields, more)| Pack::solo(&format!("return repertoire {{\n{fields}\n}}"), more).complaints(20));
    insta::assert_snapshot!(complaints.join("\n\n"));
}

#[test]
fn only_an_urgent_behavior_cuts_an_episode_short() {
    let first = |list: &str| {
        let pack = Pack::solo(&scoring(&format!("{list} = {{ 'eat' }}, longest = 3,")), "")
            .script("b/x", "return behavior {}");
        pack.script("eat", "return behavior { applicable = function() return world.time > 1.01 end }")
            .prints(70)
            .remove(0)
    };
    assert_eq!([first("also"), first("urgent")], ["b.x cancelled timed out 3 {}", "b.x cancelled gave way 1 {}"]);
}
