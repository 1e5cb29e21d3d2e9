//! Asking an agent why.

use super::{Window, YARD};

#[test]
fn a_machine_shows_its_states_history_data_and_messages_and_each_leads_to_its_line() {
    let mut window = Window::open(&[]);
    window.drag(&[[3.0, 10.0]]);
    window.go_to(10);
    window.go_to(11);
    window.expect(&["guards #1", "guard: march", "• steps = 11", "» steer along vec(0.5, 0)"]);
    window.expect(&["thieves #2, 8.8 m: beyond its 4.0 m"]);
    assert!(window.shows("pace = 0.5") && !window.shows("• pace"));
    let leads_to = |window: &mut Window, label: &str, file: &str, line: u32| {
        window.click(&[label]);
        assert_eq!(window.place_in_source(), (file, line), "{label}");
    };
    for (label, line) in [("guard: march", 1), ("pace = 0.5", 2), ("stare", 13), ("steps = 11", 7), ("» steer", 8)] {
        leads_to(&mut window, label, "scripts/guard.lua", line);
    }
    window.go_to(300);
    window.expect(&["m: in sight"]);
    leads_to(&mut window, "guard: march to stare, when agent:sees(\"thieves\")", "scripts/guard.lua", 11);
    leads_to(&mut window, "unhandled: praise from the rules", "scripts/game.lua", 3);
    window.click(&["  0.05"]);
    assert!(window.sim(|sim| sim.tick()) == 1 && !window.shows("march to stare"));
}

#[test]
fn a_plan_shows_its_steps_its_search_and_why_methods_were_rejected() {
    let plan = r#"return task { methods = {
      { name = "fly", applicable = function() return false end, steps = {} },
      { name = "jump", steps = { "trip" } },
      { name = "walk", steps = { "nod", { "nod", at = find("thieves") } } } } }"#;
    let trip = "return behavior { update = function() return 'failed', 'too high' end }";
    let files = [
        ("scripts/guard.lua", plan),
        ("scripts/trip.lua", trip),
        ("scripts/nod.lua", "return operator {}"),
        ("scripts/find.lua", "return behavior {}"),
    ];
    let mut window = Window::open(&files);
    window.select(1);
    window.click(&["Step"]);
    window.expect(&[
        "guard: walk",
        "not \"fly\": not applicable",
        "2. nod at = find(\"thieves\")",
        "find, for nod",
        "guard: nod is done",
    ]);
    window.click(&["not \"jump\": trip failed: too high"]);
    assert_eq!(window.place_in_source(), ("scripts/guard.lua", 3));
}

#[test]
fn a_repertoire_shows_every_behavior_and_can_be_pinned_frozen_reset_and_saved() {
    let worth = |utility: u32| format!("return behavior {{ update = function() return 'done', {utility} end }}");
    let mut window = Window::open(&[
        (
            "scripts/guard.lua",
            "return repertoire { behaviors = { 'b.*' }, dwell = 0, carry = 0, utility = function(_, _, e) return e.result end }",
        ),
        ("scripts/b/good.lua", &worth(3)),
        ("scripts/b/poor.lua", &worth(1)),
        ("scripts/b/never.lua", "return behavior { applicable = function() return false end }"),
    ]);
    let choices = |window: &Window| {
        window.sim(|sim| {
            let root = sim.inspector().agent(sim.poses().next().unwrap().id).unwrap().activity.unwrap();
            root.running().unwrap().repertoire().unwrap().choices.clone()
        })
    };
    window.select(1);
    window.go_to(100);
    window.expect(&["b.never", "n/a", "3.00", "97%", "b.good earned 3"]);
    window.panel("Plots");
    window.click(&["Overall utilities", "Pin b.poor"]);
    window.expect(&["b.good: 3"]);
    window.slide("Utility of b.poor", 9.0);
    assert!(choices(&window)[2].chance.unwrap() > 0.9);

    window.click(&["Learned", "Freeze guard", "Step"]);
    let samples = choices(&window)[0].samples;
    window.go_to(300);
    assert_eq!(choices(&window)[0].samples, samples);
    window.click(&["Save learned", "Save", "Save learned"]);
    window.expect(&["There is already a yard.learned.toml"]);
    window.click(&["Cancel", "Forget…", "Forget it all"]);
    assert!(
        window.read("yard.learned.toml").contains("behavior = \"b.good\", utility = 3.0")
            && choices(&window)[0].samples == 0
    );
    let saved = window.read("yard.toml");
    assert!(
        ["learned = \"yard.learned.toml\"", "pinned = { \"b.poor\" = 9 }", "learn = false"]
            .iter()
            .all(|text| saved.contains(text)),
        "{saved}"
    );
}

#[test]
fn an_agent_that_is_stuck_is_marked_on_the_timeline_and_the_mark_leads_to_it() {
    let pushing = "return behavior { enter = function(_, agent) agent:attract(vec(13.5, 0.5)) end }";
    let mut window =
        Window::open(&[("scripts/guard.lua", pushing), ("yard.toml", &YARD.replace("[[3, 10]]", "[[13.5, 7]]"))]);
    window.go_to(400);
    window.click(&["Log"]);
    window.expect(&["guards #1 is stuck at [13.5, 5."]);
    let since = window.harness.state().link.record().markers[0].tick;
    let bar = window.widget("Timeline").rect().shrink(4.0);
    window.stroke(&[bar.left_top() + [bar.width() * since as f32 / 400.0 + 2.0, 4.0].into()]);
    assert!((20..=60).contains(&since) && window.sim(|sim| sim.tick()) == since && window.shows("Take over"));
}

#[test]
fn a_tree_shows_how_each_node_ended_and_a_choice_its_factors() {
    let guard = "local function is_late() return world.time > 0.5 end
return tree.fallback {
  reactive = true,
  tree.sequence { tree.condition(is_late), choice { options = {
    { name = 'stroll', run = 'idle', score = 0.2 },
    { name = 'nap', run = 'idle', score = {
      dark = 0.5,
      tired = 0.8 } } } } },
  tree.sequence { name = 'beat', 'idle' },
}";
    let mut window = Window::open(&[("scripts/guard.lua", guard)]);
    window.drag(&[[3.0, 10.0]]);
    window.go_to(5);
    window.expect(&["reactive fallback", "world.time > 0.5: no", "beat (sequence)"]);
    window.go_to(15);
    window.expect(&["world.time > 0.5: yes", "beat (sequence): interrupted by world.time > 0.5", "0.40", "0.80"]);
    for (label, line) in [("beat (sequence): interrupted", 9), ("  × tired", 8)] {
        window.click(&[label]);
        assert_eq!(window.place_in_source(), ("scripts/guard.lua", line), "{label}");
    }
}
