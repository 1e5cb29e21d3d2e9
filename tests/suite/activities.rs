//! The life cycle, machines and messages.

use crate::pack::{Drive, Pack, on_enter, on_update, reporting};

/// Prints its `enter` and `exit`, and ends as its arguments say.
const NOISY: &str = r#"return behavior {
  enter = function(self) print("enter", self.name) end,
  update = function(self) if self.ends and self.elapsed >= 0.1 then return self.ends, self.with end end,
  exit = function(self, _, reason) print("exit", self.name, reason) end }"#;

fn prints(main: &str, ticks: u64) -> Vec<String> {
    Pack::solo(main, "").script("noisy", NOISY).prints(ticks)
}

#[test]
fn leaving_a_state_ends_children_first_and_runs_the_action_in_between() {
    let main = r#"return machine { start = "a", exit = function(_, _, reason) print("exit machine", reason) end, states = {
      a = { enter = function() print("enter a") end, exit = function(_, _, reason) print("exit a", reason) end,
            run = { "noisy", name = "child" }, alongside = { { "noisy", name = "beside" } },
            transitions = { { after = 0.1, action = function() print("action") end, to = "b" } } },
      b = { enter = function() print("enter b") end, transitions = { { to = "done" } } } } }"#;
    let expected = [
        "enter a",
        "enter child",
        "enter beside",
        "exit child cancelled",
        "exit beside cancelled",
        "exit a cancelled",
        "action",
        "enter b",
        "exit machine done",
    ];
    assert_eq!(prints(main, 10), expected);
}

#[test]
fn a_think_runs_handlers_then_transitions_then_update_and_parents_first() {
    let main = r#"local function say(word) return function() if world.tick == 2 then print(word) end end end
    return { child = behavior { on = { ping = say("child on") }, update = say("child update") },
      root = machine { start = "s", enter = function(_, agent) agent:send(agent, "ping") end,
        on = { ping = say("on") }, update = say("update"), transitions = { { when = say("machine when"), to = "done" } },
        states = { s = { run = "child", update = say("state update"), transitions = { { when = say("state when"), to = "done" } } } } } }"#;
    let pack = Pack::new("[groups.g]\nrun = \"main.root\"").script("main", main);
    assert_eq!(
        pack.prints(4),
        ["on", "machine when", "state when", "update", "state update", "child on", "child update"]
    );
}

#[test]
fn a_parent_reads_its_childs_result() {
    assert_eq!(
        prints(&reporting(r#"{ "noisy", name = "n", ends = "done", with = { 7 } }"#), 9)[1..],
        ["exit n done", "done { 7 }"]
    );
    assert_eq!(
        prints(&reporting(r#"{ "noisy", name = "n", ends = "failed", with = "why" }"#), 9)[1..],
        ["exit n failed", "failed why"]
    );
}

#[test]
fn an_unhandled_failure_fails_the_machine_and_an_unhandled_done_stays_put() {
    for (ends, doing) in [("failed", "idle"), ("done", "main:s")] {
        let main = format!(
            r#"return machine {{ start = "s", states = {{ s = {{ run = {{ "noisy", ends = "{ends}" }} }} }} }}"#
        );
        let mut sim = Pack::solo(&main, "").script("noisy", NOISY).sim();
        sim.stumble(20);
        assert_eq!(sim.doing(0), doing);
        assert_eq!(
            sim.problems().iter().filter(|problem| problem.message.starts_with("`main` failed")).count(),
            usize::from(ends == "failed")
        );
    }
}

#[test]
fn every_condition_of_a_transition_must_hold() {
    let main = r#"return machine { start = "s", states = { s = { run = { "noisy", ends = "failed" },
      transitions = { { on = "failed", after = 1, action = function() print(world.tick) end, to = "done" } } } } }"#;
    assert_eq!(prints(main, 40).last().unwrap(), "21");
}

#[test]
fn a_machines_transition_skips_its_own_target_and_a_states_re_enters_it() {
    let main = r#"return machine { start = "a", transitions = { { to = "b" } }, states = { a = {},
      b = { enter = function() print(world.tick) end, transitions = { { after = 0.25, to = "b" } } } } }"#;
    assert_eq!(prints(main, 12), ["1", "6", "11"]);
}

#[test]
fn applicable_gates_the_start_and_keep_ends_the_run() {
    let picky = r#"return behavior { applicable = function(self) return self.welcome end, keep = function(self) return self.elapsed < 0.2 end,
      enter = function() print("enter") end, exit = function(_, _, reason) print(reason, world.tick) end }"#;
    let run = |call| Pack::solo(&reporting(call), "").script("picky", picky).prints(10);
    assert_eq!(run(r#""picky""#), ["failed picky is not applicable"]);
    assert_eq!(run(r#"{ "picky", welcome = true }"#), ["enter", "failed 5", "failed picky was ended by its `keep`"]);
}

#[test]
fn a_states_verdict_goes_to_its_transitions_or_else_ends_the_machine() {
    let inner = r#"return machine { start = "a", states = {
      a = { update = function() return "done" end, transitions = { { on = "done", to = "b" } } },
      b = { update = function() return "failed", "from b" end } } }"#;
    assert_eq!(Pack::solo(&reporting(r#""inner""#), "").script("inner", inner).prints(9), ["failed from b"]);
}

#[test]
fn params_come_from_the_script_then_the_scenario_then_the_group_then_the_call() {
    let scenario = "[params.main]\nb = 2\nc = 2\nd = 2\n[groups.g]\nrun = \"main\"\nargs = { d = 4 }\nparams.main = { c = 3, d = 3 }";
    let main = "return behavior { params = { a = 1, b = param(1), c = 1, d = 1 }, enter = function(s) print(s.a, s.b, s.c, s.d) end }";
    let pack = Pack::new(scenario).script("main", main);
    assert_eq!(pack.prints(1), ["1 2 3 4"]);
    assert_eq!(zaroff_engine::Sim::new(&pack.project().set("params.main.a=9"), 1).unwrap().run(1), ["9 2 3 4"]);
}

#[test]
fn a_name_is_found_in_the_file_then_the_pack_then_the_library() {
    let pack = Pack::new("[groups.g]\nrun = \"deep.pair.first\"")
        .script(
            "deep/pair",
            r#"return { first = behavior { run = "second" }, second = behavior { run = { "wait", seconds = 9 } } }"#,
        )
        .script("second", &on_enter("print('the wrong second')"))
        .script("wait", &on_enter("print('our own wait', require('lib.numbers').answer)"))
        .script("lib/numbers", "return { answer = 42 }");
    assert_eq!(pack.prints(1), ["our own wait 42"]);
}

#[test]
fn a_message_arrives_once_at_the_next_think_and_is_a_copy() {
    let main = r#"return behavior {
      enter = function(_, agent) local data = { n = agent.id } agent:send("own_group", "hello", data) data.n = 0 end,
      on = { hello = function(_, agent, data, sender) print(world.tick, agent.id, data.n, sender.id) end } }"#;
    assert_eq!(
        Pack::new("[groups.g]\ncount = 2\nrun = \"main\"").script("main", main).prints(5),
        ["2 1 2 2", "2 2 1 1"]
    );
}

#[test]
fn a_message_that_fires_a_transition_is_not_heard_again_by_what_it_starts() {
    let main = r#"return machine { start = "a", enter = function(_, agent) agent:send(agent, "go") agent:send(agent, "other") end,
      states = { a = { transitions = { { on = "go", to = "b" } } }, b = { run = "ear" } } }"#;
    let ear = "return behavior { on = { go = function() print('go') end, other = function() print('other') end } }";
    assert_eq!(Pack::solo(main, "").script("ear", ear).prints(4), ["other"]);
}

#[test]
fn a_slow_thinker_misses_no_message_and_is_told_the_time_between_thinks() {
    let main = "return behavior { update = function(_, _, dt) if world.tick > 8 then print(dt) end end, on = { n = function(_, agent) agent.public.heard = (agent.public.heard or 0) + 1 end } }";
    let rules = "return rules { update = function() if world.tick < 10 then world:send('g', 'n') end end, metrics = function() return world:agents()[1].public end }";
    let mut sim = Pack::new("rules = \"game\"\n[groups.g]\nrun = \"main\"\nthink_rate = 5")
        .script("main", main)
        .script("game", rules)
        .sim();
    assert_eq!(sim.run(20), ["0.2", "0.2", "0.2"]);
    assert_eq!(sim.metrics()["heard"], 9);
}

#[test]
fn an_agent_sees_its_own_changes_at_once_and_others_a_tick_later() {
    let main = on_update("agent.public.tick = world.tick agent:add_tag('it')
        if agent.id == 2 and world.tick < 3 then local first = world:agents()[1] print(agent:has_tag('it'), first:has_tag('it'), first.public.tick) end");
    assert_eq!(
        Pack::new("[groups.g]\ncount = 2\nrun = \"main\"").script("main", &main).prints(3),
        ["true false nil", "true true 1"]
    );
}

#[test]
fn an_error_ends_only_its_own_activity_and_undoes_the_call() {
    let main = r#"return machine { start = "s", states = {
      s = { run = "bad", transitions = { { on = "failed", to = "after" } } },
      after = { enter = function(_, agent) print("memory", agent.memory.x) end, transitions = { { on = "leak", action = function() print("leak") end, to = "done" } } } } }"#;
    let bad = "return behavior { update = function(_, agent) agent.memory.x = 1 agent:send(agent, 'leak') error('oops') end, exit = function(_, _, reason) print(reason) end }";
    let mut sim = Pack::solo(main, "").script("bad", bad).sim();
    assert_eq!(sim.stumble(5), ["error", "memory nil"]);
    assert_eq!(sim.doing(0), "main:after");
}

#[test]
fn a_machines_own_alongside_runs_through_its_states_and_follows_edits() {
    let logging = "return behavior { args = { 'name' }, enter = function(self) print('enter', self.name) end, exit = function(self, _, why) print('exit', self.name, why) end }";
    let main = "return machine { alongside = { { 'log', name = 'ears' } }, start = 'a', exit = function() print('over') end, states = {
        a = { run = { 'log', name = 'a' }, transitions = { { after = 0.2, to = 'b' } } },
        b = { transitions = { { after = 1, to = 'done' } } } } }";
    let pack = Pack::solo(main, "").script("log", logging);
    let mut sim = pack.sim();
    assert_eq!(sim.run(10), ["enter ears", "enter a", "exit a cancelled"]);
    pack.edit("scripts/main.lua", "'ears' }", "'ears' }, { 'log', name = 'nose' }");
    sim.reload().unwrap();
    assert_eq!(sim.run(1), ["enter nose"]);
    pack.edit("scripts/main.lua", "{ 'log', name = 'ears' }, { 'log', name = 'nose' }", "{ 'log', name = 'eyes' }");
    sim.reload().unwrap();
    assert_eq!(
        sim.run(20),
        ["exit nose cancelled", "exit ears cancelled", "enter eyes", "exit eyes cancelled", "over"]
    );
}

#[test]
fn a_callback_gets_self_however_it_comes_to_use_it() {
    let main = "local spec = { params = { n = 1 }, keep = function(_, agent) return agent end, on = {} }
      function spec:enter() self.n = 2 end
      spec.update = function(_, agent) (function() print(_.n) end)() agent:send(agent, 'a') agent:send(agent, 'b') end
      spec.on.a, spec.on.b = function(_) end, function(...) (...).n = 3 end
      return behavior(spec)";
    assert_eq!(Pack::solo(main, "").prints(2), ["2", "3"]);
}

#[test]
fn an_agent_that_only_waits_reacts_on_the_same_tick_as_one_that_is_asked_at_every_think() {
    let run = |update: &str| {
        let main = format!(
            "local function say() print(world.tick) end
            return machine {{ start = 'a', {update} states = {{
              a = {{ transitions = {{ {{ after = 0.35, action = say, to = 'b' }} }} }},
              b = {{ run = {{ 'go_to', target = vec(9, 5) }}, transitions = {{ {{ on = 'done', action = say, to = 'c' }} }} }},
              c = {{ enter = function(_, agent) agent:watch('other') end, transitions = {{ {{ on = '@seen', action = say, to = 'd' }} }} }},
              d = {{ transitions = {{ {{ on = 'hello', action = say, to = 'done' }} }} }} }} }}"
        );
        let other = on_update("agent:attract(vec(11, 5)) if world.tick == 250 then agent:sound('hello') end");
        let more = "sight.range = 3\n[groups.other]\nat = [[19, 5]]\nspeed = 1\nrun = 'other'";
        Pack::solo(&main, more).script("other", &other).prints(260)
    };
    let asleep = run("");
    assert_eq!((asleep.len(), asleep), (4, run("update = function() end,")));
}
