//! What repertoires learn, and how a designer directs, shares and keeps it.

use zaroff_engine::Sim;
use zaroff_engine::inspect::{ChoiceReport, UtilityBasis};

use crate::pack::{Drive, Pack};
use crate::reports::root_activity;

const PAID: &str =
    "return repertoire { behaviors = { 'b.*' }, dwell = 0, utility = function(_, _, e) return e.result end }";

/// A behavior that prints its name, and at once ends with what it is worth.
fn worth(name: &str, utility: &str) -> String {
    format!("return behavior {{ update = function(_, agent) print('{name}') return 'done', {utility} end }}")
}

fn bandit(more: &str) -> Pack {
    Pack::solo(PAID, more).script("b/good", &worth("good", "3")).script("b/poor", &worth("poor", "1"))
}

fn share_of(name: &str, printed: &[String]) -> f64 {
    printed.iter().filter(|line| *line == name).count() as f64 / printed.len() as f64
}

/// The share of 2,000 choices that go to a behavior, once there has been time to learn.
fn settled(sim: &mut Sim, name: &str) -> f64 {
    sim.run(200);
    share_of(name, &sim.run(2000))
}

fn choices(sim: &Sim, agent: usize) -> Vec<ChoiceReport> {
    root_activity(sim, agent).repertoire().unwrap().choices.clone()
}

#[test]
fn the_foragers_learn_to_pick() {
    let share = Pack::sample("foragers").json("run .")["metrics"]["share_picking"].as_f64().unwrap();
    assert!(share >= 0.85, "{share}");
}

#[test]
fn an_agent_learns_opposite_behaviors_in_two_places() {
    let paid_in = |test: &str| {
        format!(
            "return behavior {{ enter = function(_, agent) agent:emit('did', agent.position.x {test} 10) end, run = {{ 'wait', seconds = 1 }} }}"
        )
    };
    let rules = "return rules { start = function(self) self.right, self.all = { 0, 0 }, { 0, 0 } end,
      update = function() if world.tick % 210 == 0 then world:move(world:agents()[1], vec(world.tick % 420 == 0 and 3 or 17, 10)) end end,
      on = { did = function(self, right, who)
        if right then world:send(who, 'fed') end
        local side = who.position.x < 10 and 1 or 2
        if world.time > 200 then self.all[side], self.right[side] = self.all[side] + 1, self.right[side] + (right and 1 or 0) end
      end },
      metrics = function(self) return { worse = math.min(self.right[1] / self.all[1], self.right[2] / self.all[2]) } end }";
    let pack = Pack::new("rules = 'game'\nduration = 400\n[groups.hero]\nat = [[3, 10]]\nrun = 'main'\n[test]\nseeds = '1..20'\nexpect = ['worse >= 0.8']")
        .script("main", "return repertoire { behaviors = { 'b.*' }, utility = function(_, _, e) return e.messages.fed end }")
        .script("game", rules)
        .script("b/west", &paid_in("<"))
        .script("b/east", &paid_in(">"));
    let (status, out, _) = pack.zaroff("test test.toml");
    assert!(status == 0 && out.contains("20 of 20"), "{out}");
    // Told that everywhere is alike, it cannot.
    pack.edit("scripts/main.lua", "utility =", "situation = function() return 'anywhere' end, utility =");
    assert_eq!(pack.zaroff("test test.toml").0, 1);
}

#[test]
fn a_file_added_to_a_running_repertoire_is_tried_then_favoured_or_dropped_on_merit() {
    let pack = bandit("");
    let mut sim = pack.sim();
    assert!(settled(&mut sim, "good") > 0.9);
    let known = choices(&sim, 0)[0].samples;

    for (name, utility, favoured) in [("worse", "-2", false), ("better", "9", true)] {
        pack.write(&format!("scripts/b/{name}.lua"), &worth(name, utility));
        sim.reload().unwrap();
        assert!(choices(&sim, 0).iter().any(|choice| choice.behavior == "b.good" && choice.samples >= known));
        let first = share_of(name, &sim.run(20));
        let later = settled(&mut sim, name);
        assert!(first >= 0.1 && if favoured { later > 0.8 } else { later < 0.05 }, "{name}: {first}, then {later}");
    }
}

#[test]
fn each_selection_rule_spreads_its_choices_as_it_says() {
    for (settings, expected) in [
        ("selection = 'greedy'\nexplore = 0", 1.0),
        ("selection = 'greedy'\nexplore = 0.2", 0.9),
        ("selection = 'proportional'\nexplore = 0", 0.75),
        // e / (e + 1)
        ("temperature = 1\nexplore = 0", 0.731),
        ("learn = false", 0.5),
        ("pinned = { b.poor = 50 }\nexplore = 0\nselection = 'greedy'", 0.0),
        ("preset = { 'b.poor' = 50 }\nlearn = false\nexplore = 0\nselection = 'greedy'", 0.0),
    ] {
        let mut sim = bandit(&format!("[params.main]\ncarry = 0\n{settings}")).sim();
        let share = settled(&mut sim, "good");
        let shown = choices(&sim, 0)[0].chance.unwrap();
        assert!((share - expected).abs() < 0.03 && (shown - expected).abs() < 0.001, "{settings}: {share}, {shown}");
    }
}

#[test]
fn choices_do_not_depend_on_the_unit_of_utility() {
    let in_units = |unit: &str| {
        bandit("")
            .script("b/good", &worth("good", &format!("3 * {unit}")))
            .script("b/poor", &worth("poor", unit))
            .prints(500)
    };
    assert_eq!(in_units("1024"), in_units("2 ^ -20"));
}

#[test]
fn a_preset_is_believed_at_first_and_then_unlearned() {
    let mut sim = bandit("[params.main]\npreset = { b.poor = 40 }").sim();
    assert!(share_of("poor", &sim.run(20)) > 0.8);
    assert!(settled(&mut sim, "good") > 0.8);
}

#[test]
fn a_behavior_that_only_leads_to_a_reward_earns_a_share_of_it() {
    let finding = |carry: f64| {
        let hungry = "applicable = function(_, agent) return not agent.memory.found end";
        let pack = Pack::solo(PAID, &format!("[params.main]\ncarry = {carry}"))
            .script("b/eat", "return behavior { applicable = function(_, agent) return agent.memory.found end, update = function(_, agent) agent.memory.found = nil return 'done', 1 end }")
            .script("b/find", &format!("return behavior {{ {hungry}, update = function(_, agent) print('find') agent.memory.found = true return 'done' end }}"))
            .script("b/loaf", &format!("return behavior {{ {hungry}, update = function() print('loaf') return 'done' end }}"));
        settled(&mut pack.sim(), "find")
    };
    assert!(finding(0.5) > 0.85 && finding(0.0) < 0.6, "{} {}", finding(0.5), finding(0.0));
}

#[test]
fn experience_passes_only_between_friends_in_sight_of_each_other_that_share() {
    let pupil_samples = |pupil: &str| {
        let pack = bandit(&format!("[groups.pupil]\nat = [[8, 5]]\nrun = 'main'\nthink_rate = 1\n{pupil}"));
        let mut sim = pack.sim();
        sim.run(400);
        let samples = |agent| choices(&sim, agent).iter().map(|choice| choice.samples).sum::<u32>();
        assert!(samples(1) <= samples(0) + 20, "samples were counted twice");
        samples(1)
    };
    assert!(pupil_samples("") > 300);
    for apart in [
        "params.main.share = false",
        "params.main.learn = false",
        "prey = ['hero']",
        "sight = { range = 1 }",
        "[groups.hero.sight]\nrange = 1",
        "[groups.hero.params.main]\nshare = false",
        "[walls.w]\nrect = [6, 0, 1, 20]",
    ] {
        assert!(pupil_samples(apart) <= 20, "{apart}");
    }
}

#[test]
fn those_who_see_an_agent_removed_learn_what_it_cost() {
    let rules = "return rules { update = function() if world.tick == 5 then world:remove(world:agents()[1]) end end,
      metrics = function() return world:agents()[1]:learned('main').x end }";
    let pack = Pack::new("rules = 'game'\n[groups.herd]\nat = [[5, 5], [7, 5]]\nrun = 'main'")
        .script("main", "return repertoire { behaviors = { 'x' }, utility = function(_, agent) return agent.alive and 0 or -9 end }")
        .script("x", "return behavior {}")
        .script("game", rules);
    assert_eq!(pack.json("run . --ticks 6")["metrics"], serde_json::json!({ "samples": 1, "utility": -9 }));
}

#[test]
fn forgetting_starts_the_trials_again() {
    let pack = bandit("").script(
        "main",
        &PAID.replace(
            "dwell = 0,",
            "dwell = 0, update = function(_, agent) if world.tick == 100 then agent:forget() end end,",
        ),
    );
    let mut sim = pack.sim();
    sim.run(99);
    assert!(choices(&sim, 0)[0].samples > 50);
    sim.run(1);
    assert!(choices(&sim, 0).iter().all(|choice| choice.samples == 0 && choice.chance == Some(0.5)));
}

#[test]
fn what_was_learned_is_saved_as_text_and_loaded_by_a_scenario_even_on_another_roadmap() {
    let pack = bandit("");
    assert_eq!(pack.zaroff("run . --ticks 200 --save-learned brain.toml").0, 0);
    for roadmap in ["", "[roadmap]\nspacing = 7"] {
        pack.write("test.toml", &format!("learned = 'brain.toml'\n[world]\nsize = [20, 20]\n[groups.heir]\nat = [[5, 5]]\nrun = 'main'\n[groups.idle]\n[params.main]\nlearn = false\n{roadmap}"));
        let mut sim = pack.sim();
        assert!(share_of("good", &sim.run(200)) > 0.9);
        assert_eq!(choices(&sim, 0)[0].basis, UtilityBasis::LearnedHere);
        assert!(!roadmap.is_empty() || sim.learned() == pack.read("brain.toml").replace("hero", "heir"));
    }
}

#[test]
fn the_first_formats_of_learned_utilities_and_of_roadmaps_always_open() {
    let pack = Pack::sample("foragers");
    pack.write("known.toml", include_str!("../data/format-1.learned.toml"));
    pack.write("roads.toml", include_str!("../data/format-1.roadmap.toml"));
    let sim = Sim::new(&pack.project().set("learned=known.toml").set("roadmap.file=roads.toml"), 1).unwrap();
    let rows = |text: &str| text.lines().filter(|line| line.starts_with("  ")).map(String::from).collect::<Vec<_>>();
    assert_eq!(rows(&sim.learned()), rows(&pack.read("known.toml")));
    assert_eq!(rows(&sim.roadmap()), rows(&pack.read("roads.toml")));
}

#[test]
fn learning_repeats_on_any_threads_and_across_a_save() {
    let pack = Pack::sample("foragers");
    let run = |more: &str| pack.json(&format!("run . --set groups.foragers.count=60 {more}"))["hash"].clone();
    run("--ticks 130 --save half");
    let straight = run("--ticks 300 --threads 1");
    assert_eq!([run("--ticks 300 --threads 3"), run("--ticks 300 --load half")], [straight.clone(), straight]);
}

#[test]
fn mistakes_in_a_file_of_utilities_say_where_they_are() {
    let complaints = [
        "kind = 'learned'\nformat = 2",
        "kind = 'roadmap'",
        "",
        "kind = 'learned'\n[groups.hero]\nmain = [\n{ behavior = 'b.good', utilty = 1 },\n{ behavior = 'b.good', utility = nan },\n]",
        "kind = 'learned'\n[groups.hero]\nmain = [\n{ behavior = 'b.god', utility = 1 },\n]",
    ]
    .map(|text| {
        let pack = bandit("");
        pack.write("test.toml", &format!("learned = 'brain.toml'\n{}", pack.read("test.toml")));
        pack.write("pack.toml", "name = 'bandit'\ndefault = 'test'");
        pack.write("brain.toml", text);
        pack.complaints(0)
    });
    insta::assert_snapshot!(complaints.join("\n\n"));
}
