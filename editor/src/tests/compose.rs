//! Drawing a scenario, opening another, and taking an agent over.

use eframe::egui::{Key, Modifiers};

use super::{Window, YARD};

fn way_to_the_gate(window: &Window) -> Option<f64> {
    window.sim(|sim| sim.path_length([3.0, 10.0].into(), [17.0, 10.0].into(), 0.1))
}

#[test]
fn walls_doors_and_places_are_drawn_moved_erased_undone_and_saved_as_a_scenario() {
    let mut window = Window::open(&[]);
    window.click(&["Draw"]);
    for (tool, from, to) in [
        ("Wall", [8.0, 0.0], [8.0, 15.0]),
        ("Door", [8.0, 15.0], [8.0, 16.5]),
        ("Block", [7.0, 16.5], [9.0, 20.0]),
        ("Place", [1.0, 1.0], [3.0, 4.0]),
    ] {
        window.click(&[tool]);
        window.drag(&[from, [10.0, 18.0], to]);
    }
    assert!(way_to_the_gate(&window).unwrap() > 17.0);
    window.click(&["Move"]);
    window.drag(&[[13.0, 3.0], [14.0, 5.0], [15.0, 3.5]]);
    window.click(&["Erase"]);
    window.drag(&[[8.0, 5.0]]);
    assert_eq!(way_to_the_gate(&window), Some(14.0));
    window.click(&["Edit", "Undo deleting wall_1"]);
    window.drag(&[[17.0, 10.0]]);
    window.press(Modifiers::COMMAND, Key::Z);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);

    window.click(&["File", "Save scenario as…"]);
    window.widget("Name").type_text("night");
    window.click(&["Create"]);
    let night = window.read("night.toml");
    for text in [
        "# Keep this comment.\n[walls.shed]\nrect = [14, 2.5, 3, 3]",
        "[walls.wall_1]\nline = [[8, 0], [8, 15]]",
        "[doors.door_1]",
        "rect = [7, 16.5, 2, 3.5]",
        "[places.place_1]",
    ] {
        assert!(night.contains(text), "no {text} in {night}");
    }
    assert!(
        !night.contains("gate")
            && window.read("yard.toml") == YARD
            && window.read("pack.toml") == "default = \"yard\"\n"
    );
    window.click(&["Restart"]);
    assert_eq!(window.sim(|sim| sim.hash()), window.headless_hash("night.toml", 0));
}

#[test]
fn groups_are_added_given_something_to_run_dragged_and_erased() {
    let mut window = Window::open(&[]);
    window.click(&["Draw", "Group"]);
    window.drag(&[[5.0, 15.0]]);
    window.click(&["Set run", "guard", "Move"]);
    window.drag(&[[5.0, 15.0], [6.0, 16.0], [7.0, 17.0]]);
    window.click(&["Erase"]);
    window.drag(&[[12.0, 10.0]]);
    window.go_to(40);
    let agents = window.agents();
    assert!(agents.len() == 2 && agents[1].1.x > 8.0 && (agents[1].1.y - 17.0).abs() < 0.01, "{agents:?}");
    window.click(&["Save"]);
    assert_eq!(
        window.read("yard.toml"),
        YARD.replace("[groups.thieves]\nat = [[12, 10]]", "[groups.group_1]\nat = [[7, 17]]\nrun = \"guard\"")
    );
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.agents().len(), 3);
}

#[test]
fn what_is_inherited_is_erased_by_way_of_remove_and_leaving_asks_about_edits() {
    let mut window = Window::open(&[("night.toml", "extends = \"yard\"\n")]);
    window.panel("Open");
    window.click(&["night", "Pause", "Draw", "Erase"]);
    window.drag(&[[13.0, 3.0]]);
    window.click(&["Start", "Built in", "patrol/yard", "Cancel", "Save", "Draw", "Erase"]);
    assert_eq!(
        (window.read("night.toml"), window.read("yard.toml")),
        ("extends = \"yard\"\nremove = [\"walls.shed\"]\n".into(), YARD.into())
    );
    window.drag(&[[17.0, 10.0]]);
    window.click(&["Start", "patrol/yard", "Discard them"]);
    assert!(window.session(|session| session.project().is_builtin()) && !window.read("night.toml").contains("gate"));
    window.click(&["night.toml"]);
    assert!(window.session(|session| session.project().name().ends_with("/night")));
}

#[test]
fn an_agent_is_steered_by_the_keyboard_through_a_door_while_the_scripts_play_on() {
    let walled = "[walls.a]\nline = [[10, 0], [10, 9.4]]\n[walls.b]\nline = [[10, 10.6], [10, 20]]\n[doors.d]\nline = [[10, 9.4], [10, 10.6]]";
    let mut window = Window::open(&[("yard.toml", &format!("{YARD}{walled}"))]);
    window.select(2);
    window.click(&["Take over", "Pause"]);
    let run_on = |window: &mut Window, ticks: u64| {
        window.settle();
        window.go_to(window.sim(|sim| sim.tick()) + ticks);
    };
    window.harness.key_down(Key::ArrowLeft);
    run_on(&mut window, 60);
    assert!((10.0..10.5).contains(&window.agents()[1].1.x) && window.doing() == "guard:march");
    window.press(Modifiers::NONE, Key::E);
    run_on(&mut window, 60);
    window.harness.key_up(Key::ArrowLeft);
    run_on(&mut window, 20);
    assert!(window.agents()[1].1.x < 9.0 && window.doing() == "guard:stare");
    let (end, hash) = window.sim(|sim| (sim.tick(), sim.hash()));
    window.go_to(0);
    window.go_to(end);
    assert_eq!(window.sim(|sim| sim.hash()), hash);
}

#[test]
fn what_is_drawn_goes_on_the_floor_that_is_shown() {
    let scenario = format!("{YARD}\n[floors.roof]\nelevation = 3");
    let mut window = Window::open(&[("yard.toml", &scenario)]);
    window.click(&["Draw", "roof", "Wall"]);
    window.drag(&[[8.0, 0.0], [10.0, 18.0], [8.0, 15.0]]);
    assert_eq!(way_to_the_gate(&window), Some(14.0));
    window.click(&["File", "Save scenario as…"]);
    window.widget("Name").type_text("night");
    window.click(&["Create"]);
    assert!(window.read("night.toml").contains("line = [[8, 0], [8, 15]]\nfloor = \"roof\""));
}
