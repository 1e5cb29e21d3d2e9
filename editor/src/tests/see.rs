//! Playing, looking and measuring.

use std::collections::BTreeMap;

use eframe::egui::{Key, Modifiers};
use eframe::{App, Storage};
use zaroff_engine::{Figure, Overlay};

use super::{GUARD, Window, YARD};
use crate::camera::FloorOnScreen;

#[test]
fn it_plays_pauses_steps_and_restarts() {
    let mut window = Window::open(&[]);
    window.click(&["Step", "Step", "Back"]);
    window.press(Modifiers::NONE, Key::CloseBracket);
    assert_eq!(window.sim(|sim| sim.tick()), 21);
    window.slide("Seed", 7.0);
    assert_eq!(window.sim(|sim| (sim.tick(), sim.seed())), (0, 7));
    window.slide("Speed", 64.0);
    window.click(&["Play"]);
    window.until(|window| window.shows("Time is up"));
    assert_eq!(window.sim(|sim| sim.tick()), 1200);
}

/// An agent that gives every overlay something to show.
const BUSY: &str = r#"return machine { start = "s", states = { s = { run = "pick",
  enter = function(_, agent) agent:begin_search() agent:watch("thieves") agent:attract("gate") agent:avoid("walls", { range = 9 }) end,
  update = function(_, agent)
    agent:mark(agent:node(), "scent") agent:sound("hum") agent:spots { hidden_from = "gate" } debug.line(agent, "gate")
  end } } }"#;

#[test]
fn every_overlay_draws_something_and_none_changes_the_run() {
    let yard = YARD.replace("run = ", "gait = 'steps'\nrun = ").replace("[[12, 10]]", "[[6, 11.5]]");
    let pick = "return repertoire { behaviors = { 'idle' }, longest = 0.5 }";
    let mut window = Window::open(&[("yard.toml", &yard), ("scripts/guard.lua", BUSY), ("scripts/pick.lua", pick)]);
    window.select(1);
    window.click(&["Agents", "Overlays"]);
    window.go_to(100);
    let drawn = |window: &Window| format!("{:?}", window.harness.state().link.frame().run.as_ref().unwrap().figures);
    for overlay in Overlay::ALL {
        let before = drawn(&window);
        let was_on = window.harness.state().request.view.overlays.contains(overlay);
        window.click(&[overlay.words().0]);
        assert_ne!(drawn(&window), before, "{overlay:?}");
        window.click(&[overlay.words().0][..usize::from(was_on)]);
    }
    assert_eq!(window.harness.state().request.view.overlays.len(), Overlay::ALL.len());
    let labels = window
        .harness
        .state()
        .link
        .frame()
        .run
        .as_ref()
        .unwrap()
        .figures
        .iter()
        .any(|figure| matches!(figure, Figure::Label { text, .. } if text == "guard: avoid walls"));
    assert!(labels);
    window.slide("Speed", 10.0);
    window.click(&["Play"]);
    window.until(|window| window.sim(|sim| sim.tick()) > 300);
    window.click(&["Pause"]);
    let (tick, hash) = window.sim(|sim| (sim.tick(), sim.hash()));
    assert_eq!(hash, window.headless_hash("yard.toml", tick));
}

#[test]
fn the_list_filters_and_the_camera_follows() {
    let mut window = Window::open(&[]);
    window.click(&["Agents"]);
    window.enter("Filter agents", "march");
    window.go_to(1);
    assert!(window.shows("#1 march") && !window.shows("#2 "));
    window.click(&["#1 march", "Why", "Follow"]);
    window.go_to(100);
    let rect = window.widget("The world").rect();
    let lens = window.harness.state().panels.world.camera.lens(rect, [20.0, 20.0].into());
    assert!(lens.to_screen(window.agents()[0].1).distance(rect.center()) < 1.0);
}

#[test]
fn plots_and_the_profile_follow_the_run() {
    let mut window = Window::open(&[]);
    window.drag(&[[3.0, 10.0]]);
    window.go_to(300);
    window.panel("Plots");
    window.expect(&["sightings: 1"]);
    window.go_to(20);
    window.expect(&["sightings: 0"]);
    window.click(&["Watches"]);
    window.expect(&["east: 3.4"]);
    window.panel("Profile");
    window.expect(&["A tick takes", "sense and move", "calls a tick", "The worst took", "Go to tick"]);
    window.click(&["guard"]);
    assert_eq!(window.place_in_source(), ("scripts/guard.lua", 1));
}

#[test]
fn a_pack_that_is_broken_from_the_start_begins_once_it_is_mended() {
    let mut window = Window::open(&[("scripts/guard.lua", &GUARD.replace("start = \"march\"", "start = \"marhc\""))]);
    window.expect(&["The files do not load"]);
    window.click(&["did you mean `march`?"]);
    assert_eq!(window.place_in_source(), ("scripts/guard.lua", 3));
    window.change("scripts/guard.lua", "marhc", "march");
    window.go_to(5);
    window.change("scripts/guard.lua", "return", "retrun");
    window.expect(&["the old code is still running"]);
    assert_eq!(window.doing(), "guard:march");
}

#[test]
fn the_window_goes_on_working_while_the_run_is_held_up() {
    let mut window = Window::open(&[]);
    let (release, held) = std::sync::mpsc::channel::<()>();
    // Ticks run on the thread that commands do, so this holds it up as a tick of any length would.
    window.harness.state().link.visit(move |_| held.recv().unwrap());
    for label in ["Step", "Overlays"] {
        window.widget(label).click_accesskit();
        window.harness.run_steps(3);
    }
    window.until(|window| window.shows("Waiting for a slow tick") && window.shows("Step fan"));
    release.send(()).unwrap();
    window.settle();
    assert_eq!(window.sim(|sim| sim.tick()), 1);
}

#[derive(Default)]
pub struct Memory(BTreeMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn panels_dock_and_are_remembered_and_the_world_follows_the_theme() {
    let mut window = Window::open(&[]);
    let mut memory = Memory::default();
    let tab = window.widget("Overlays").rect().center();
    let world = window.widget("The world").rect();
    window.stroke(&[
        tab,
        tab + [-40.0, 40.0].into(),
        world.center(),
        world.left_center() + [9.0, 0.0].into(),
        world.left_center() + [8.0, 0.0].into(),
    ]);
    window.click(&["Roadmap", "View", "Light"]);
    let side_by_side = |window: &Window| window.shows("Params for") && window.shows("Step fan");
    assert!(side_by_side(&window) && window.harness.state().request.view.light);
    window.harness.state_mut().save(&mut memory);

    let mut next = Window::open(&[]);
    next.harness.state_mut().recall(&memory);
    next.settle();
    assert!(side_by_side(&next) && next.harness.state().request.view.overlays.contains(&Overlay::Roadmap));
    next.click(&["View", "Reset the layout"]);
    assert!(!side_by_side(&next));
}
