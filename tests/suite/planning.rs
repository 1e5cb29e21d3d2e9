//! Tasks and operators.

use crate::pack::{Drive, Pack, reporting};

const ACTIONS: &str = r#"
local function say(self) print(self.word) end
local domain = {
  say = operator { enter = say },
  slow = operator { enter = say, run = { "wait", seconds = 1 } },
  fail = operator { enter = say, update = function() return "failed", "on purpose" end },
  put = operator { enter = function(self) print("put", self.v) end, effect = function(self, agent) agent.memory.flag = self.v end },
  get = operator { applicable = function(self, agent) return agent.memory.flag == self.v end, enter = function(self) print("get", self.v) end },
  answer = operator { update = function() return "done", 42 end },
}
local function S(word) return { "say", word = word } end
local function P(v) return { "put", v = v } end
local function G(v) return { "get", v = v } end
"#;

/// Runs `d.goal`, of a script that has the actions above and `tasks`.
fn domain(tasks: &str) -> Pack {
    Pack::solo(&reporting("'d.goal'"), "").script("d", &format!("{ACTIONS}{tasks}\nreturn domain"))
}

#[test]
fn a_task_chooses_when_its_turn_comes_and_returns_its_last_result() {
    let tasks = "domain.goal = task { methods = { { steps = { P(1), 'inner', function(_, agent) return S(agent.memory.flag) end, 'answer' } } } }
      domain.inner = task { methods = { { applicable = function(_, a) return not a.memory.flag end, steps = { S('early') } }, { steps = { P(2) } } } }";
    assert_eq!(domain(tasks).prints(3), ["put 1", "put 2", "2", "done 42"]);
}

#[test]
fn a_failed_step_tries_the_next_method_and_the_reasons_are_kept() {
    let tasks = "domain.goal = task { methods = { { name = 'a', applicable = function() end, steps = {} },
      { name = 'b', steps = { { 'fail', word = 'b' }, S('never') } }, { name = 'c', steps = { { 'slow', word = 'c' }, G(9) } } } }";
    let mut sim = domain(tasks).sim();
    assert_eq!(sim.run(5), ["b", "c"]);
    let root = crate::reports::root_activity(&sim, 0);
    let report = root.children[0].running().unwrap().task().unwrap();
    let rejected: Vec<_> = report.rejected.iter().map(|rejected| (&*rejected.method, &*rejected.why)).collect();
    assert_eq!(rejected, [("a", "not applicable"), ("b", "fail failed: on purpose")]);
    let arguments: Vec<_> = report.steps[0].arguments.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
    let activity = |step: usize| report.steps[step].activity.as_deref().unwrap();
    assert_eq!(
        ((activity(0), arguments.join(", ")), activity(1), report.current_step),
        (("slow", "word = \"c\"".into()), "get", 0)
    );
    assert!(sim.run(30)[0].ends_with("c: get failed: d.get is not applicable)"));
}

#[test]
fn lookahead_backtracks_into_a_task_that_was_already_expanded() {
    let tasks = |lookahead: bool| {
        format!(
            "domain.put_it = task {{ methods = {{ {{ steps = {{ P(0), G(1) }} }}, {{ steps = {{ P(0), G(0) }} }}, {{ steps = {{ P(1), G(1) }} }} }} }}
             domain.goal = task {{ lookahead = {lookahead}, methods = {{ {{ steps = {{ 'put_it', G(1) }} }} }} }}"
        )
    };
    assert_eq!(domain(&tasks(true)).prints(3), ["put 1", "get 1", "get 1", "done nil"]);
    assert!(domain(&tasks(false)).prints(3).last().unwrap().starts_with("failed"));
}

#[test]
fn replanning_backs_off_and_ends_in_the_next_method() {
    let tasks = "domain.flaky = operator { update = function() print(world.tick) return 'failed' end }
      domain.goal = task { lookahead = true, methods = { { steps = { 'flaky' } }, { steps = { S('other') } } } }";
    assert_eq!(domain(tasks).prints(40), ["1", "3", "7", "15", "other", "done nil"]);
}

#[test]
fn a_precondition_is_checked_again_when_its_step_is_reached() {
    let tasks = "domain.early = operator { applicable = function() return world.time < 0.5 end }
      domain.goal = task { lookahead = true, methods = { { steps = { { 'slow', word = 'wait' }, 'early', S('never') } }, { steps = { S('late') } } } }";
    assert_eq!(domain(tasks).prints(40), ["wait", "late", "done nil"]);
}

#[test]
fn runaway_recursion_names_the_task_but_a_loop_may_go_on_for_ever() {
    for lookahead in [true, false] {
        for steps in ["'goal'", "'goal', S('x')"] {
            let tasks = format!(
                "domain.goal = task {{ lookahead = {lookahead}, methods = {{ {{ steps = {{ {steps} }} }}, {{ steps = {{ {steps} }} }} }} }}"
            );
            let complaints = domain(&tasks).complaints(3);
            assert!(
                complaints.contains("goal` keeps starting") && complaints.contains("--> scripts/d.lua"),
                "{complaints}"
            );
        }
    }
    let laps =
        domain("domain.goal = task { methods = { { steps = { S('lap'), { 'wait', seconds = 0.05 }, 'goal' } } } }")
            .prints(500);
    assert_eq!(laps.len(), 500);
}

#[test]
fn a_task_edited_in_mid_plan_carries_on_under_its_new_methods() {
    let tasks = |lookahead: bool| {
        format!(
            "domain.goal = task {{ lookahead = {lookahead}, methods = {{ {{ name = 'm', steps = {{ {{ 'slow', word = 'one' }}, S('old') }} }} }} }}"
        )
    };
    let cases: [(bool, &str, &str, &[&str]); 5] = [
        (true, "S('old')", "S('old'), S('extra')", &["old", "extra", "done nil"]),
        (false, "{ 'slow', word = 'one' }, S('old')", "", &["done nil"]),
        (false, "S('old')", "S('new'), S('extra')", &["new", "extra", "done nil"]),
        (false, "'m'", "'renamed'", &["one", "old", "done nil"]),
        (true, "{ 'slow', word = 'one' }, S('old')", "S('new')", &["new", "done nil"]),
    ];
    for (lookahead, from, to, expected) in cases {
        let pack = domain(&tasks(lookahead));
        let mut sim = pack.sim();
        sim.run(10);
        pack.edit("scripts/d.lua", from, to);
        sim.reload().unwrap();
        assert_eq!(sim.run(40), expected, "{to}");
    }
}

#[test]
fn an_edit_to_a_whole_plan_does_not_repeat_the_steps_already_done() {
    let pack = domain(
        "domain.goal = task { lookahead = true, methods = { { applicable = function(_, a) return not a.memory.flag end, steps = { P(1), { 'slow', word = 'wait' }, S('old') } } } }",
    );
    let mut sim = pack.sim();
    assert_eq!(sim.run(10), ["put 1", "wait"]);
    pack.edit("scripts/d.lua", "S('old')", "G(1)");
    sim.reload().unwrap();
    assert_eq!(sim.run(12), ["get 1", "done nil"]);
}
