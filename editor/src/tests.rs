//! The window, driven by the labels of its widgets.

use std::time::{Duration, Instant};

use eframe::egui::{Event, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use zaroff_engine::{Builtins, Live, Project, Sim, Start};

use crate::app::Editor;

const WALKER: &str = r#"return machine { start = "march", states = { rest = {}, march = {
  update = function(_, agent) agent.memory.mood = "keen" agent:steer(vec(0.1, 0)) end } } }"#;

fn open(script: &str) -> (TempDir, Harness<'static, Editor>) {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("scripts")).unwrap();
    std::fs::write(folder.path().join("scripts/walker.lua"), script).unwrap();
    std::fs::write(
        folder.path().join("s.toml"),
        "duration = 30\n[world]\nsize = [20, 20]\n[groups.walkers]\nrun = \"walker\"",
    )
    .unwrap();
    let project = Project::find(folder.path().to_str().unwrap(), &Builtins::default()).unwrap();
    let editor = Editor::new(Live::new(project, Start::Seed(1)).unwrap(), 1);
    (
        folder,
        Harness::builder()
            .with_size([1280.0, 800.0])
            .with_max_steps(4)
            .build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor),
    )
}

fn sim<'a>(harness: &'a Harness<Editor>) -> &'a Sim {
    harness.state().live.sim().unwrap()
}

fn click(harness: &mut Harness<Editor>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(2);
}

fn wait_for(harness: &mut Harness<Editor>, text: &str) {
    let began = Instant::now();
    while harness.query_all_by_label_contains(text).next().is_none() {
        assert!(began.elapsed() < Duration::from_secs(60), "the window never showed {text}");
        std::thread::sleep(Duration::from_millis(10));
        harness.step();
    }
}

#[test]
fn it_plays_pauses_steps_and_restarts() {
    let (_folder, mut harness) = open(WALKER);
    harness.run_steps(3);
    click(&mut harness, "Pause");
    let paused = sim(&harness).tick();
    harness.run_steps(3);
    assert!(paused > 0 && sim(&harness).tick() == paused);
    click(&mut harness, "Step");
    assert_eq!(sim(&harness).tick(), paused + 1);
    harness.state_mut().seed = 7;
    click(&mut harness, "Restart");
    assert_eq!((sim(&harness).tick(), sim(&harness).seed()), (0, 7));
    click(&mut harness, "Play");
    harness.state_mut().playback.speed = 32.0;
    wait_for(&mut harness, "Time is up");
    assert_eq!(sim(&harness).tick(), 600);
}

#[test]
fn clicking_an_agent_in_the_world_shows_its_tree_and_memory() {
    let (_folder, mut harness) = open(WALKER);
    harness.run_steps(2);
    click(&mut harness, "Pause");
    let lens = harness.state().camera.lens(harness.get_by_label("World").rect(), sim(&harness).size());
    let pos = lens.to_screen(sim(&harness).poses().next().unwrap().position);
    harness.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    harness.run_steps(3);
    for label in ["walkers #1", "walker", "march", "mood = \"keen\"", "» steer along vec(0.1, 0)"] {
        assert!(harness.query_by_label(label).is_some(), "{label}");
    }
}

#[test]
fn reloads_and_errors_are_shown_from_a_broken_start_onward() {
    let (folder, mut harness) = open("return machine {");
    let save = |script: &str| std::fs::write(folder.path().join("scripts/walker.lua"), script).unwrap();
    wait_for(&mut harness, "The files do not load");
    save(WALKER);
    wait_for(&mut harness, "Reloaded walker.lua");
    save(&WALKER.replace("\"march\"", "\"marhc\""));
    wait_for(&mut harness, "the old code is still running");
    wait_for(&mut harness, "did you mean `march`?");
    assert_eq!(sim(&harness).activity(sim(&harness).poses().next().unwrap().id), "walker:march");
}
