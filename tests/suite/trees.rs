//! Behavior trees.

use zaroff_engine::inspect::{ActivityKindReport, NodeStatus};

use crate::pack::{Drive, Pack, assert_repeatable};
use crate::reports::root_activity;

/// `say(name, thinks, verdict)` is a behavior that prints its life, and ends at that think.
pub const SAY: &str = "local function say(name, thinks, verdict) return behavior { name = name,
  enter = function() print('+' .. name) end,
  update = function(self) self.thinks = (self.thinks or 0) + 1 if self.thinks >= thinks then return verdict or 'done' end end,
  exit = function(_, _, why) print('-' .. name, why) end } end
local function from(tick) return tree.condition(function() return world.tick >= tick end) end
";

pub fn pack(body: &str) -> Pack {
    Pack::solo(&format!("{SAY}{body}"), "")
}

#[test]
fn an_interrupted_branch_exits_before_its_rival_enters_even_if_that_is_a_tree_of_its_own() {
    for rival in ["alarm", "'main.alarm'"] {
        let returned = if rival == "alarm" { "" } else { "alarm = alarm," };
        let pack = pack(&format!(
            "local alarm = tree.sequence {{ from(4), say('flee', 9) }}
            return {{ {returned} root = tree.fallback {{ reactive = true, {rival}, say('graze', 9) }} }}"
        ));
        pack.edit("test.toml", "main", "main.root");
        let mut sim = pack.sim();
        assert_eq!(sim.run(3), ["+graze"]);
        assert_eq!(sim.run(1), ["-graze cancelled", "+flee"]);
    }
}

#[test]
fn an_earlier_child_that_is_not_applicable_or_has_no_enter_disturbs_nothing() {
    let mut sim = pack(
        "return tree.fallback { reactive = true,
           behavior { applicable = function() return false end, enter = print },
           behavior { update = function() return 'failed' end },
           say('graze', 9) }",
    )
    .sim();
    assert_eq!(sim.run(9), ["+graze", "-graze done"]);
}

#[test]
fn the_functions_inside_share_the_outermost_self_and_its_params() {
    let body = "return tree.sequence { params = { pace = 2 },
        tree.action(function(self) self.seconds = self.pace / 10 end),
        tree.succeed(tree.timeout(function(self) return self.seconds end, say('slow', 99))),
        function(self) return { 'wait', seconds = self.seconds } end,
        tree.action(function(self) print(self.seconds, world.tick) end) }";
    assert_eq!(pack(body).prints(12), ["+slow", "-slow cancelled", "0.2 9"]);
}

#[test]
fn a_cooldown_outlasts_the_tree_that_began_it() {
    let body = "local shout = tree.cooldown(0.5, tree.action(function() print(world.tick) end))
        return machine { start = 's', states = { s = { run = shout, transitions = { { to = 's' } } } } }";
    assert_eq!(pack(body).prints(25), ["1", "11", "21"]);
}

#[test]
fn a_random_node_goes_by_its_weights() {
    let body = "local function tell(word) return tree.action(function() print(word) end) end
        return tree.loop(400, tree.random { tell('a'), tell('b'), tell('c'), weights = { 3, 1, 0 } })";
    let said = pack(body).prints(500);
    let count = |word: &str| said.iter().filter(|said| *said == word).count();
    assert!((270..330).contains(&count("a")) && count("a") + count("b") == 400, "{}", count("a"));
}

#[test]
fn a_plain_sequence_of_walks_calls_no_script_on_the_way() {
    let walks = "{ 'go_to', target = { 15, 5 } }, { 'go_to', target = { 5, 5 } }";
    let mut sim =
        pack(&format!("return tree.loop(math.huge, tree.timeout(99, tree.sequence {{ name = 'beat', {walks} }}))"))
            .sim();
    sim.run(5);
    sim.inspector_mut().time_with(|| 0);
    sim.run(100);
    assert!(sim.inspector_mut().take_timings().scripts.is_empty());
    assert_eq!(sim.doing(0), "main:beat/go_to:walk");
    sim.run(100);
    assert!(!sim.inspector_mut().take_timings().scripts.is_empty());
}

#[test]
fn a_tree_keeps_its_place_while_nodes_come_and_go_around_it() {
    let pack = pack("return tree.loop(2, tree.sequence {\nsay('a', 1),\nsay('b', 6),\nsay('c', 1) })");
    let mut sim = pack.sim();
    assert_eq!(sim.run(2), ["+a", "-a done", "+b"]);
    let save = sim.save();
    pack.edit("scripts/main.lua", "say('a', 1),", "say('x', 1), tree.invert(from(99)), say('a', 1),");
    pack.edit("scripts/main.lua", "say('c', 1)", "say('d', 9)");
    assert!(sim.reload().unwrap().is_empty());
    let mut loaded = zaroff::Sim::load(&pack.project(), &save).unwrap();
    for sim in [&mut sim, &mut loaded] {
        assert_eq!(sim.run(4), ["-b done", "+d"]);
    }
    pack.edit("scripts/main.lua", "say('d', 9)", "{ 'wait', seconds = 0 }");
    sim.reload().unwrap();
    assert_eq!(sim.run(1), ["-d cancelled", "+x", "-x done", "+a", "-a done", "+b"]);
}

#[test]
fn an_edit_to_a_running_leafs_call_reaches_it() {
    let pack = pack("return tree.sequence { { 'wait', seconds = 9 }, say('next', 9) }");
    let mut sim = pack.sim();
    sim.run(10);
    pack.edit("scripts/main.lua", "seconds = 9", "seconds = 0.6");
    sim.reload().unwrap();
    assert_eq!(sim.run(4), ["+next"]);
}

#[test]
fn a_walk_that_is_edited_while_another_is_inserted_is_still_the_one_in_hand() {
    let walks = |ends: &[u32]| {
        let calls: String = ends.iter().map(|x| format!("{{ 'go_to', target = {{ {x}, 5 }} }}, ")).collect();
        format!("return tree.sequence {{ {calls} }}")
    };
    let pack = Pack::solo(&walks(&[6, 15, 19]), "");
    let mut sim = pack.sim();
    sim.run(60);
    let save = sim.save();
    pack.write("scripts/main.lua", &walks(&[1, 6, 3, 19]));
    sim.reload().unwrap();
    for mut sim in [sim, zaroff::Sim::load(&pack.project(), &save).unwrap()] {
        let mut furthest_west = f32::MAX;
        for _ in 0..400 {
            sim.run(1);
            furthest_west = furthest_west.min(sim.at(0).x);
        }
        assert!((2.5..3.5).contains(&furthest_west) && sim.at(0).x > 18.0, "{furthest_west}");
    }
}

#[test]
fn a_tree_saves_and_gives_one_hash_on_any_threads() {
    let pack = pack(
        "return tree.loop(math.huge, tree.succeed(tree.fallback { reactive = true,
           tree.cooldown(1, tree.timeout(0.4, 'wander')),
           tree.parallel { need = 1, tree.random { 'wander', { 'wait', seconds = 0.3 } }, { 'wait', seconds = 2 } } }))",
    );
    assert_repeatable(&pack, 120, 7);
}

#[test]
fn the_report_has_each_nodes_last_result_and_what_interrupted_it() {
    let mut sim = pack(
        "return tree.sequence { tree.succeed(tree.sequence { reactive = true,
        tree.condition(function() return world.tick < 3 end), 'wander' }), 'wander' }",
    )
    .sim();
    sim.run(4);
    let ActivityKindReport::Tree(nodes) = root_activity(&sim, 0).kind else { panic!() };
    use NodeStatus::*;
    assert_eq!(
        nodes.iter().map(|node| node.status).collect::<Vec<_>>(),
        [Running, Done, Failed, Failed, Cancelled, Running]
    );
    assert_eq!(nodes[4].interrupted_by.as_deref(), Some("world.tick < 3"));
    assert_eq!(nodes.iter().map(|node| node.depth).collect::<Vec<_>>(), [0, 1, 2, 3, 3, 1]);
}

#[test]
fn a_mistake_in_a_tree_is_reported_on_its_own_line() {
    for (node, complaint) in [
        ("tree.fallback {}", "has no children"),
        ("tree.sequence { 'wander', reactve = true }", "did you mean `reactive`?"),
        ("tree.sequence { 'wander', nil, 'wander' }", "item 2 of `tree.sequence` is nil"),
        ("tree.parallel { 'wander', need = 2 }", "from 1 to 1"),
        ("tree.random { 'wander', weights = { 1, 2 } }", "needs 1 numbers"),
        ("tree.loop('wander')", "write `tree.loop(times, child)`"),
        ("tree.invert('wander', 'wander')", "too many arguments"),
        ("tree.timeout(-1, 'wander')", "must be 0 or more"),
        ("tree.condition('wander')", "function(self, agent)"),
        ("tree.invert('wnader')", "did you mean `wander`?"),
        ("tree.selector { 'wander' }", "here it is called `fallback`"),
        ("tree.sequence('wander', 'wander')", "go in braces"),
        ("function() return true end", "put a test in `tree.condition`"),
        ("tree.action(function() return { 'wander' } end)", "make this function the child"),
        ("tree.action(function() return 'failed' end)", "always done at once"),
        ("tree.condition(function() error('oops') end)", "oops"),
        ("tree.invert(function() return { 'go_to', target = 'nowhere' } end)", "nowhere"),
        ("tree.invert({ 'go_to', target = 'nowhere' })", "nowhere"),
    ] {
        let complaints =
            Pack::solo(&format!("return tree.sequence {{\n{{ 'wait', seconds = 0 }},\n{node},\n}}"), "").complaints(3);
        assert!(complaints.contains(complaint) && complaints.contains("main.lua:3"), "{node}: {complaints}");
    }
}

#[test]
fn a_tree_that_is_too_large_or_runs_itself_is_stopped() {
    let doubling =
        "local node = tree.invert('wander') for _ = 1, 40 do node = tree.sequence { node, node } end return node";
    assert!(pack(doubling).complaints(1).contains("a tree can have 2000 nodes"));
    let deep = "local node = 'main' for _ = 1, 50 do node = tree.succeed(node) end return node";
    assert!(pack(deep).complaints(2).contains("does it run itself?"));
}

#[test]
fn a_branch_that_keeps_being_interrupted_is_reported() {
    let flickering = |ticks: u32| {
        pack(&format!(
            "return tree.loop(math.huge, tree.fallback {{ reactive = true,
               tree.condition(function() return world.tick % {ticks} == 0 end), {{ 'wait', seconds = 99 }} }})"
        ))
    };
    assert!(
        flickering(4)
            .zaroff("run . --ticks 60")
            .2
            .contains("dithers, since `world.tick % 4 == 0` keeps interrupting `wait`")
    );
    assert_eq!(flickering(40).zaroff("run . --ticks 400").2, "");
}

#[test]
fn the_hud_is_drawn_and_changes_no_run() {
    let play = |agent: &str, rules: &str| {
        let pack = Pack::new("rules = 'game'\n[groups.a]\nrun = 'main'");
        let pack = pack.script("main", &format!("return behavior {{ enter = function(_, agent) {agent} end }}"));
        let mut sim = pack.script("game", &format!("return rules {{ start = function() {rules} end }}")).sim();
        sim.run(2);
        let figures = sim.figures(&zaroff_engine::View::default());
        let text = |figure| if let zaroff_engine::Figure::Label { text, .. } = figure { Some(text) } else { None };
        (sim.hash(), figures.len(), figures.into_iter().filter_map(text).collect::<Vec<_>>())
    };
    let (plain_hash, plain_figures, _) = play("", "");
    let (hash, figures, labels) = play(
        "hud.say('Ah.') hud.bar('health', 0.5) hud.flash(agent, 'red')",
        "hud.score('Drinks', 3) hud.banner('Open')",
    );
    assert_eq!(labels, ["Ah.", "Drinks: 3", "Open"]);
    assert_eq!((hash, figures), (plain_hash, plain_figures + 6));
}
