//! Choice by score, and the curves that scores are made with.

use zaroff_engine::inspect::{ActivityKindReport, LeftOut};

use crate::pack::{Drive, Pack, assert_repeatable, on_enter};
use crate::reports::root_activity;
use crate::trees::pack;

/// The score of `eat` rises by 0.1 a second.
const HUNGER: &str = "{ name = 'rest', run = say('rest', 999), score = 0.2 },
    { name = 'eat', run = say('eat', 5), cooldown = 2, score = { hunger = function() return world.time / 5 end, near = 0.5 } }";

#[test]
fn an_option_runs_until_another_beats_it_and_its_inertia() {
    let mut sim = pack(&format!("return choice {{ inertia = 0.1, options = {{ {HUNGER} }} }}")).sim();
    assert_eq!(sim.run(60), ["+rest"]);
    assert_eq!(sim.run(1), ["-rest cancelled", "+eat"]);
    assert_eq!(sim.doing(0), "main:eat/main#eat");
    assert_eq!(sim.run(4), ["-eat done", "+rest"]);
    let ActivityKindReport::Choice(options) = root_activity(&sim, 0).kind else { panic!() };
    assert_eq!((options[0].lead, options[1].left_out), (Some(0.1), Some(LeftOut::CoolingDown)));
    assert!(sim.run(39).is_empty());
    assert_eq!(sim.run(1), ["-rest cancelled", "+eat"]);
}

#[test]
fn a_scenario_can_set_its_inertia_and_a_wrong_selection_is_refused() {
    let pack = pack(&format!("return choice {{ options = {{ {HUNGER} }} }}"));
    pack.write("test.toml", &(pack.read("test.toml") + "\n[params.main]\ninertia = 9\nselection = 'greedy'"));
    assert_eq!(pack.prints(200), ["+rest"]);
    pack.edit("test.toml", "greedy", "gredy");
    assert!(pack.complaints(1).contains("did you mean `greedy`?"));
}

#[test]
fn a_factor_of_zero_or_less_rules_an_option_out_even_if_it_is_running() {
    let body = "return choice { inertia = 5, options = { { run = say('a', 999), score = function() return 1 - world.time end },
        { run = say('b', 999), score = { one = -1, other = -1 } } } }";
    assert_eq!(pack(body).prints(40), ["+a", "-a cancelled"]);
}

#[test]
fn an_option_that_is_not_applicable_disturbs_nothing() {
    let body = "return choice { options = { { run = say('a', 999), score = 0.1 },
        { score = 1, cooldown = 99, run = behavior { applicable = function() return world.time > 1 end, enter = function() print('+b') end } } } }";
    assert_eq!(pack(body).prints(40), ["+a", "-a cancelled", "+b"]);
}

#[test]
fn an_option_that_is_drawn_by_chance_runs_to_its_end() {
    let body = "return choice { selection = 'proportional', every = 0.05,
        options = { { run = say('a', 3), score = 3 }, { run = say('b', 3), score = 1 } } }";
    let said = pack(body).prints(800);
    let count = |line: &str| said.iter().filter(|said| *said == line).count();
    assert!((75..125).contains(&count("-b done")) && count("-b cancelled") == 0, "{}", count("-b done"));
}

#[test]
fn a_choice_keeps_its_option_by_name_across_an_edit_and_a_save() {
    let pack = pack(&format!("return choice {{ selection = 'softmax', options = {{ {HUNGER} }} }}"));
    assert_repeatable(&pack, 150, 7);
    pack.edit("scripts/main.lua", "softmax", "greedy");
    let mut sim = pack.sim();
    sim.run(5);
    pack.edit("scripts/main.lua", "options = {", "options = { { run = 'wander', score = 0.1 },");
    sim.reload().unwrap();
    assert!(sim.run(5).is_empty());
    pack.edit("scripts/main.lua", "{ name = 'rest', run = say('rest', 999), score = 0.2 },", "");
    sim.reload().unwrap();
    assert_eq!(sim.run(1), ["-rest cancelled"]);
    assert!(sim.doing(0).starts_with("main:wander/"));
}

#[test]
fn a_mistake_in_an_option_is_reported_on_its_own_line() {
    for (option, complaint) in [
        ("{ run = 'wander', score = function() return 0 / 0 end }", "not NaN"),
        ("{ run = 'wander', score = { near = function() return true end } }", "test and 1 or 0"),
        ("{ run = 'wander', score = function() end }", "not nil"),
        ("{ run = 'wander', score = 'high' }", "must be a number"),
        ("{ run = 'wander' }", "needs a `score`"),
        ("{ score = 1 }", "needs `run`"),
        ("{ run = 'wander', score = 1, coldown = 1 }", "did you mean `cooldown`?"),
        ("{ run = 'wnader', score = 1 }", "did you mean `wander`?"),
        ("{ run = 'wander', score = 1 }, { run = 'wander', score = 2 }", "two options are called `wander`"),
    ] {
        let complaints = Pack::solo(&format!("return choice {{ options = {{\n{option},\n}} }}"), "").complaints(2);
        assert!(complaints.contains(complaint) && complaints.contains("main.lua:2"), "{option}: {complaints}");
    }
}

#[test]
fn options_that_keep_beating_each_other_are_reported() {
    let wavering = |inertia: f64| {
        pack(&format!(
            "return choice {{ inertia = {inertia}, options = {{ {{ name = 'a', run = 'wander', score = 0.5 }},
               {{ name = 'b', run = 'wander', score = function() return world.tick % 20 < 10 and 0.55 or 0.45 end }} }} }}"
        ))
    };
    assert!(wavering(0.0).zaroff("run . --ticks 200").2.contains("dithers between `a` and `b` of `main`"));
    assert_eq!(wavering(0.2).zaroff("run . --ticks 200").2, "");
}

#[test]
fn every_curve_runs_from_zero_to_one_either_way() {
    let body = "for _, shape in ipairs { curve.linear, curve.smooth, curve.logistic } do
        print(shape(-5, 2, 6), shape(9, 2, 6), shape(2, 6, 2), string.format('%.2f %.2f', shape(3, 2, 6), shape(4, 2, 6))) end";
    assert_eq!(Pack::solo(&on_enter(body), "").prints(1), ["0 1 1 0.25 0.50", "0 1 1 0.16 0.50", "0 1 1 0.07 0.50"]);
}
