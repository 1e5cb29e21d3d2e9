//! The large graph and its breakpoints, the timeline's zoom and lanes, the old run, and what has been learned.

use super::{GUARD, Window};

fn play_until_paused(window: &mut Window) -> u64 {
    window.slide("Speed", 64.0);
    window.click(&["Play"]);
    window.until(|window| window.shows("Paused: ") && window.shows("Play"));
    window.settle();
    window.sim(|sim| sim.tick())
}

#[test]
fn a_machines_graph_labels_its_transitions_and_a_click_sets_a_breakpoint() {
    for ring in ["Pause on guard: entering stare", "Pause on guard: from march to stare"] {
        let mut window = Window::open(&[]);
        window.select(1);
        window.click(&["Step", "Study", "Pause on guard: from stare to march", ring]);
        window.expect(&["to stare, when agent:sees(\"thieves\")", "to march, on dismissed"]);
        let tick = play_until_paused(&mut window);
        assert_eq!(window.doing(), "guard:stare");
        window.go_to(tick - 1);
        assert_eq!(window.doing(), "guard:march");
        window.click(&[ring, "to march, on dismissed"]);
        assert_eq!(window.place_in_source(), ("scripts/guard.lua", 15));
        assert_eq!(window.harness.state().link.frame().breaks.points.len(), 1);
    }
}

#[test]
fn a_trees_graph_pauses_as_a_node_starts_or_a_condition_comes_true() {
    let guard = "local function is_late() return world.time > 0.52 end
return tree.fallback { reactive = true, tree.sequence { tree.condition(is_late), tree.sequence { name = 'nap', 'idle' } }, 'idle' }";
    for ring in ["Pause on guard: nap", "Pause on guard: world.time > 0.52"] {
        let mut window = Window::open(&[("scripts/guard.lua", guard)]);
        window.select(1);
        window.click(&["Step", "Study", ring]);
        let tick = play_until_paused(&mut window);
        window.expect(&["world.time > 0.52: yes"]);
        window.go_to(tick - 1);
        window.expect(&["world.time > 0.52: no"]);
    }
}

#[test]
fn the_timeline_zooms_and_a_lane_leads_to_the_start_of_a_state() {
    let mut window = Window::open(&[]);
    window.go_to(400);
    window.select(1);
    window.click(&["Lane"]);
    let lane = window.widget("Lane of guards #1: stare").rect();
    window.stroke(&[lane.lerp_inside([0.9, 0.5])]);
    let entered = window.sim(|sim| sim.tick());
    window.expect(&["Lane of guards #1: stare"]);
    window.go_to(entered - 1);
    assert!(window.doing() == "guard:march" && window.shows("Lane of guards #1: march"));

    window.go_to(200);
    let tick_at_three_quarters = |window: &mut Window| {
        window.stroke(&[window.widget("Timeline").rect().shrink(4.0).lerp_inside([0.75, 0.9])]);
        window.sim(|sim| sim.tick())
    };
    window.click(&["Zoom the timeline in", "Zoom the timeline in"]);
    assert_eq!(tick_at_three_quarters(&mut window), 225);
    window.click(&["Whole run"]);
    assert_eq!(tick_at_three_quarters(&mut window), 300);
    window.click(&["Take away the lane of guards #1"]);
    assert!(!window.shows("Lane of"));
}

#[test]
fn after_a_branch_the_old_runs_metrics_and_events_are_beside_the_new() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.go_to(300);
    window.go_to(100);
    window.slide("guards speed", 0.0);
    window.panel("Compare");
    window.click(&["Run the new one as far"]);
    assert_eq!(window.sim(|sim| sim.tick()), 300);
    window.expect(&[
        "part at 5.00 s",
        "old sightings: 1",
        "new sightings: 0",
        "of the old run (1)",
        "#1 emitted spotted",
    ]);
    window.expect(&["Events of the new run (0)"]);
}

#[test]
fn two_runs_are_compared_at_a_tick_that_both_were_read_at() {
    let clock = "return rules { metrics = function() return { ticks = world.tick } end }";
    let mut window = Window::open(&[("scripts/game.lua", clock)]);
    window.select(1);
    window.go_to(47);
    window.go_to(20);
    window.slide("guards speed", 0.0);
    window.panel("Compare");
    window.go_to(33);
    window.expect(&["Metric at 1.50 s", "old ticks: 30", "new ticks: 30"]);
    window.go_to(60);
    window.expect(&["Metric at 2.35 s", "old ticks: 47", "new ticks: 47"]);
}

/// A repertoire for which `b.early` pays in the first two seconds, and `b.late` after.
pub fn learner() -> Window {
    let worth = |early: u32, late: u32| {
        format!("return behavior {{ update = function() return 'done', world.time < 2 and {early} or {late} end }}")
    };
    let guard = "return repertoire { behaviors = { 'b.*' }, dwell = 0, carry = 0, explore = 0.5,
      situation = function() return world.time < 2 and 'dawn' or 'day' end,
      utility = function(_, _, episode) return episode.result end }";
    let files =
        [("scripts/guard.lua", guard), ("scripts/b/early.lua", &worth(3, 0)), ("scripts/b/late.lua", &worth(1, 5))];
    let mut window = Window::open(&files);
    window.select(1);
    window.go_to(100);
    window
}

#[test]
fn the_whole_policy_is_shown_by_situation() {
    let mut window = learner();
    window.panel("Learned");
    window.expect(&["guard, in 2 situations", "overall", "dawn", "day", "3.00 in ", "5.00 in ", "0.00 in "]);
    window.enter("Filter situations", "dawn");
    assert!(window.shows("3.00 in ") && !window.shows("5.00 in "));
}

#[test]
fn the_log_and_values_are_for_people_and_state_is_apart_from_params() {
    let long = "a long sentence ".repeat(20);
    let chatty = format!("self.laps = 1 / 3 agent:emit('said', {{ share = 2 / 3 }}) print('{long}') debug.watch");
    let mut window = Window::open(&[("scripts/guard.lua", &GUARD.replace("debug.watch", &chatty))]);
    window.select(1);
    window.click(&["Step", "Log"]);
    window.expect(&["#1 emitted said with { share = 0.67 }"]);
    let sentence = window.widget(&long).rect();
    assert!(sentence.height() > 60.0 && sentence.right() <= 1280.0);
    let top = |label: &str| window.widget(label).rect().top();
    assert!(
        top("State") < top("laps = 0.33") && top("laps = 0.33") < top("Params") && top("Params") < top("pace = 0.5")
    );
}
