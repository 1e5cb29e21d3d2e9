//! Tests, sweeps and saves of a run.

use eframe::egui::{Key, Modifiers};
use zaroff_engine::{Project, Sim};

use super::{GAME, Window, YARD, builtins};

/// Its `luck` is the run's first random number, and its `pace` a param.
const DICE: &str = "return rules { params = { pace = 1 },
  start = function(self) self.luck = math.random() end,
  metrics = function(self) return { luck = self.luck, score = self.pace * 10 + self.luck } end }";

fn luck_of(window: &Window, seed: u64) -> f64 {
    let project = Project::find(window.path("yard.toml").to_str().unwrap(), &builtins()).unwrap();
    Sim::new(&project, seed).unwrap().metrics()["luck"].as_f64().unwrap()
}

#[test]
fn tests_run_in_the_background_and_a_click_opens_the_failing_seed() {
    let test = |expect: &str| format!("extends = 'yard'\nduration = 1\n[test]\nseeds = '1..8'\nexpect = ['{expect}']");
    let mut window = Window::open(&[
        ("scripts/game.lua", DICE),
        ("tests/always.toml", &test("luck >= 0")),
        ("tests/lucky.toml", &test("luck > 0.5")),
        ("tests/broken.toml", "extends = 'yrad'"),
    ]);
    let unlucky: Vec<u64> = (1..=8).filter(|&seed| luck_of(&window, seed) <= 0.5).collect();
    window.click(&["Test", "Run the tests"]);
    window.until(|window| window.shows("3 tests: 1 passed, 2 failed"));
    window.expect(&[
        &format!("held on {} of 8 seeds", 8 - unlucky.len()),
        "`luck > 0.5` does not hold",
        "did you mean `yard`?",
    ]);
    window.click(&[&format!("Open seed {}", unlucky[1])]);
    assert_eq!(window.sim(|sim| sim.seed()), unlucky[1]);
    assert!(window.session(|session| session.project().name().ends_with("tests/lucky")) && window.shows("3 tests"));

    window.click(&["Leave the test"]);
    assert!(window.session(|session| session.project().name().ends_with("/yard")) && !window.shows("have changed"));

    window.click(&["tests/broken.toml"]);
    window.enter("Source text", "extends = 'yrd'");
    window.click(&["Save file", "Test"]);
    window.expect(&["The files have changed since these tests ran"]);
    window.click(&["tests/broken.toml"]);
    window.enter("Source text", "extends = 'yard'");
    window.click(&["Test", "Save, and run the tests"]);
    window.until(|window| window.shows("3 tests: 2 passed, 1 failed"));
}

#[test]
fn a_long_test_shows_its_progress_leaves_the_window_free_and_can_be_stopped() {
    let mut window = Window::open(&[("tests/long.toml", "extends = 'yard'\nduration = 1e8")]);
    window.click(&["Test", "Run the tests"]);
    window.until(|window| window.shows("0 of 1 runs"));
    window.go_to(10);
    window.click(&["Stop"]);
    window.until(|window| window.shows("Stopped after 0 of 1 runs"));
    assert!(!window.shows("passed"));
}

#[test]
fn a_sweep_compares_settings_and_a_failed_run_opens_with_its_setting_and_seed() {
    let fragile = DICE.replace("self.luck = ", "assert(self.pace < 3, 'too fast') self.luck = ");
    let mut window = Window::open(&[("scripts/game.lua", &fragile), ("yard.toml", &format!("duration = 1\n{YARD}"))]);
    window.click(&["Test", "Sweep"]);
    window.enter("Setting 1", "params.game.paec");
    window.enter("Values 1", "1, 2");
    window.click(&["Run the sweep"]);
    window.expect(&["did you mean `pace`?"]);

    window.click(&["Choose setting 1", "params.game.pace"]);
    window.enter("Values 1", "1, 2, 3");
    window.enter("Seeds", "5..8");
    window.click(&["Run the sweep"]);
    window.until(|window| window.shows("4 runs failed") && !window.shows("Stop"));
    window.click(&["score"]);
    let mean = 20.0 + (5..=8).map(|seed| luck_of(&window, seed)).sum::<f64>() / 4.0;
    window.expect(&["game.pace=2", &format!("{mean:.1} ("), "10.0 (10.0 to 10.0)", "clearly higher", "too fast"]);
    window.click(&["Open seed 6"]);
    assert!(window.sim(|sim| sim.seed() == 6 && sim.errors()[0].message.contains("too fast")));
    assert!(!window.read("yard.toml").contains("pace"));
    window.expect(&["That is now an edit"]);
}

#[test]
fn a_search_finds_a_setting_and_a_click_makes_it_an_edit() {
    let mut window = Window::open(&[("scripts/game.lua", DICE), ("yard.toml", &format!("duration = 0\n{YARD}"))]);
    window.click(&["Test", "Tune"]);
    window.enter("Setting 1", "params.game.pace");
    window.enter("Values 1", "9..1");
    window.click(&["score", "Search"]);
    window.expect(&["this range is reversed; write 1..9"]);

    window.enter("Values 1", "1..9");
    window.slide("Target", 42.5);
    window.enter("Runs", "200");
    window.click(&["Search"]);
    window.until(|window| window.shows("which the search did not use"));
    window.click(&["Use these values", "Save"]);
    let pace =
        window.sim(|sim| (sim.metrics()["score"].as_f64().unwrap() - sim.metrics()["luck"].as_f64().unwrap()) / 10.0);
    assert!((pace - 4.2).abs() < 0.03 && window.read("yard.toml").contains("pace = 4."), "{pace}");
}

#[test]
fn a_save_is_written_and_opened_in_the_scenario_that_it_is_of() {
    let night = "extends = 'yard'\ngroups.guards.speed = 0.5";
    let mut window = Window::open(&[("night.toml", night), ("scripts/game.lua", GAME), ("junk.save", "junk")]);
    window.slide("Seed", 9.0);
    window.go_to(70);
    let hash = window.sim(|sim| sim.hash());
    window.click(&["File", "Save the run…"]);
    window.enter("File name", "moment");
    window.click(&["Write it"]);
    window.press(Modifiers::COMMAND, Key::O);
    window.click(&["night", "junk.save"]);
    window.expect(&["Not opened: this is not a Zaroff save"]);
    window.click(&["moment.save"]);
    assert_eq!(window.sim(|sim| (sim.tick(), sim.seed(), sim.hash())), (70, 9, hash));
    assert!(window.session(|session| session.project().name().ends_with("/yard")));
}
