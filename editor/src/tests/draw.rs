//! Selecting parts of the level, their forms and handles, and doors that cut their openings.

use eframe::egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

use super::{Window, YARD};

fn drawing(more: &str) -> Window {
    let mut window = Window::open(&[("yard.toml", &format!("{YARD}{more}"))]);
    window.click(&["Draw"]);
    window
}

/// Saves, and checks that the scenario's file has each of some texts.
#[track_caller]
fn expect_saved(window: &mut Window, texts: &[&str]) -> String {
    window.press(Modifiers::COMMAND, Key::S);
    let saved = window.read("yard.toml");
    for text in texts {
        assert!(saved.contains(text), "no {text} in {saved}\n{:#?}", window.labels().last());
    }
    saved
}

#[test]
fn a_form_sets_colours_tags_flags_prey_and_coordinates_and_unsets_them() {
    let mut window = drawing("");
    window.drag(&[[13.0, 3.0]]);
    window.enter("Set color", "sienna");
    window.enter("Set tags by name", "wood, old");
    window.click(&["Set tags old", "Set blocks sight"]);
    window.slide("Set rect width", 4.0);
    window.enter("Set height", "-1");
    window.expect(&["Not changed: "]);
    window.drag(&[[3.0, 10.0]]);
    window.click(&["Set prey thieves", "Set sight.partial", "Unset speed"]);
    window.enter("Set public by key", "life = 100");
    window.enter("Set count", "3");
    assert_eq!(window.sim(|sim| sim.public(sim.poses().next().unwrap().id)["life"].as_f64()), Some(100.0));
    assert_eq!(window.agents().len(), 4);
    let wall = "rect = [12, 2, 4, 3]\ncolor = \"sienna\"\ntags = [\"wood\"]\nblocks = [\"bodies\", \"shots\"]\n";
    let saved = expect_saved(&mut window, &[wall, "prey = [\"thieves\"]", "partial = true", "life = 100", "# brisk"]);
    assert!(!saved.contains("speed") && !saved.contains("height"));
}

#[test]
fn an_activity_that_needs_arguments_is_held_until_it_has_them() {
    let visit = "return behavior { args = { 'target', 'pace' }, update = function(self, agent) agent:attract(self.target) end }";
    let mut window = Window::open(&[("scripts/visit.lua", visit)]);
    window.click(&["Draw", "Select guards", "Set run", "visit"]);
    window.enter("Set args.target", "gate");
    window.expect(&["Not applied yet: "]);
    window.enter("Set args.pace", "2");
    window.go_to(5);
    assert_eq!(window.doing(), "visit");
    expect_saved(&mut window, &["run = \"visit\"", "args = { target = \"gate\", pace = 2 }"]);
    window.click(&["Set run", "guard"]);
    assert_eq!(expect_saved(&mut window, &[]), YARD);
}

#[test]
fn handles_resize_and_bend_and_a_right_click_takes_a_vertex_out() {
    let mut window = drawing("[walls.fence]\nline = [[2, 15], [6, 15]]\n");
    window.drag(&[[13.0, 3.0]]);
    window.drag(&[[15.0, 5.0], [16.0, 6.0], [17.0, 7.0]]);
    window.drag(&[[17.0, 10.0]]);
    window.drag(&[[18.0, 10.0], [19.5, 10.0], [19.0, 10.0]]);
    window.drag(&[[3.0, 15.0]]);
    window.drag(&[[4.0, 15.0], [4.0, 16.0], [4.0, 18.0]]);
    expect_saved(&mut window, &["rect = [12, 2, 5, 5]", "circle = [17, 10, 2]", "line = [[2, 15], [4, 18], [6, 15]]"]);
    for vertex in [[2.0, 15.0], [4.0, 18.0]] {
        window.drag_with(PointerButton::Secondary, Modifiers::NONE, &[vertex]);
    }
    window.expect(&["Not changed: "]);
    expect_saved(&mut window, &["line = [[4, 18], [6, 15]]"]);
}

#[test]
fn several_things_are_selected_moved_set_duplicated_and_deleted_as_one_change_each() {
    let mut window = drawing("");
    window.drag(&[[13.0, 3.0]]);
    window.drag_with(PointerButton::Primary, Modifiers::SHIFT, &[[17.0, 10.0]]);
    window.expect(&["2 things"]);
    window.drag(&[[13.0, 3.0], [13.0, 5.0], [12.0, 4.0]]);
    window.enter("Set color", "red");
    window.press(Modifiers::COMMAND, Key::D);
    let copies = ["[walls.shed_1]\nrect = [12, 4, 3, 3]\ncolor = \"red\"", "[places.gate_1]\ncircle = [17, 12, 1]"];
    let before = expect_saved(&mut window, &[&copies[..], &["rect = [11, 3, 3, 3]", "circle = [16, 11, 1]"]].concat());

    window.drag_with(PointerButton::Primary, Modifiers::COMMAND, &[[10.0, 1.0], [14.0, 6.0], [19.0, 8.0]]);
    window.press(Modifiers::NONE, Key::Delete);
    assert!(!expect_saved(&mut window, &["gate_1"]).contains("shed"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(expect_saved(&mut window, &[]), before);
}

#[test]
fn a_rename_keeps_its_place_and_is_followed_through_the_scenario() {
    let mut window = drawing("[groups.dogs] # loud\nspawn = \"gate\"\nprey = [\"thieves\"]\ncosts = { gate = 2 }\n");
    window.allow_any_script();
    window.click(&["Select gate"]);
    window.enter("Rename to", "門");
    window.click(&["Select thieves"]);
    window.enter("Rename to", "dogs");
    window.expect(&["Not renamed"]);
    window.enter("Rename to", "robbers");
    window.expect(&["\"thieves\" is still in scripts/guard.lua"]);
    let groups = window.sim(|sim| sim.poses().map(|pose| pose.group.to_owned()).collect::<Vec<_>>());
    assert_eq!(groups, ["guards", "dogs", "robbers"]);
    let expected = YARD.replace("places.gate", "places.\"門\"").replace("thieves", "robbers")
        + "[groups.dogs] # loud\nspawn = \"門\"\nprey = [\"robbers\"]\ncosts = { \"門\" = 2 }\n";
    assert_eq!(expect_saved(&mut window, &[]), expected);
}

#[test]
fn what_is_inherited_can_be_renamed() {
    let mut window = Window::open(&[("night.toml", "extends = \"yard\"\n")]);
    window.panel("Open");
    window.click(&["night", "Pause", "Draw", "Select shed"]);
    window.enter("Rename to", "barn");
    window.click(&["Save"]);
    let night = "extends = \"yard\"\nremove = [\"walls.shed\"]\n\n[walls.barn]\nrect = [12, 2, 3, 3]\n";
    assert_eq!((window.read("night.toml"), window.read("yard.toml")), (night.into(), YARD.into()));
}

#[test]
fn slots_links_items_and_floors_are_added_selected_and_set() {
    let mut window = drawing("");
    window.click(&["Slot"]);
    window.drag(&[[16.5, 10.0]]);
    window.drag(&[[17.5, 10.0]]);
    window.enter("Set heading_deg", "90");
    window.click(&["Item"]);
    window.drag(&[[5.0, 5.0]]);
    window.enter("Set count", "3");
    assert_eq!(window.sim(|sim| sim.inspector().props().count()), 3);
    window.click(&["Link"]);
    window.drag(&[[2.0, 2.0], [3.0, 3.0], [4.0, 2.0]]);
    window.click(&["Add a floor", "Select link_1", "Set to_floor"]);
    window.harness.get_all_by_label("floor_1").last().unwrap().click_accesskit();
    window.settle();
    window.click(&["ground", "Select"]);
    for (point, field) in [([5.0, 5.0], "Set radius"), ([2.0, 2.0], "Set one_way"), ([16.5, 10.0], "slot 1 of gate")] {
        window.drag(&[point]);
        window.expect(&[field]);
    }
    window.click(&["Delete", "Select gate"]);
    window.drag(&[[16.5, 10.4], [16.5, 12.0], [16.5, 13.4]]);
    let link = "from = [2, 2]\nto = [4, 2]\nto_floor = \"floor_1\"";
    let slots = "circle = [17, 13, 1]\nslots = [{ at = [17.5, 13], heading_deg = 90 }]";
    expect_saved(&mut window, &[slots, link, "[floors.floor_1]\nelevation = 3", "at = [[5, 5]]\ncount = 3"]);

    window.click(&["Select item_1", "Delete"]);
    assert_eq!(window.sim(|sim| sim.inspector().props().count()), 0);
}

#[test]
fn the_world_has_a_size_and_drawing_snaps_to_the_grid() {
    let mut window = drawing("");
    window.click(&["Select the world"]);
    window.slide("Set size width", 30.0);
    assert_eq!(window.sim(|sim| sim.size().x), 30.0);
    window.slide("Grid", 2.0);
    window.click(&["Wall"]);
    window.drag(&[[22.4, 1.7], [24.0, 5.0], [25.7, 8.6]]);
    expect_saved(&mut window, &["size = [30, 20]", "line = [[22, 2], [26, 8]]"]);
}

#[test]
fn a_door_cuts_its_opening_in_a_room_a_line_and_a_thin_block() {
    let mut window =
        drawing("[walls.fence]\nline = [[10, 12], [18, 12]]\ncolor = \"red\"\n[walls.slab]\nrect = [10, 16, 8, 1]\n");
    let way_in = |window: &Window| window.sim(|sim| sim.path_length([5.0, 10.0].into(), [5.0, 15.0].into(), 0.2));
    window.click(&["Room"]);
    window.drag(&[[2.0, 13.0], [4.0, 15.0], [8.0, 18.0]]);
    assert_eq!(way_in(&window), None);
    window.click(&["Door"]);
    for [from, to] in [[[4.5, 13.2], [5.5, 12.8]], [[13.0, 12.0], [12.0, 12.0]], [[14.0, 16.2], [15.0, 16.2]]] {
        window.drag(&[from, [9.0, 9.0], to]);
    }
    assert_eq!(way_in(&window), Some(5.0));
    assert_eq!(window.sim(|sim| sim.problems().to_vec()), []);
    expect_saved(
        &mut window,
        &[
            "line = [[5.5, 13], [8, 13], [8, 18], [2, 18], [2, 13], [4.5, 13]]",
            "[doors.door_1]\nline = [[4.5, 13], [5.5, 13]]",
            "[walls.fence]\nline = [[10, 12], [12, 12]]",
            "[walls.fence_1]\nline = [[13, 12], [18, 12]]\ncolor = \"red\"",
            "[doors.door_2]\nline = [[13, 12], [12, 12]]",
            "rect = [10, 16, 4, 1]",
            "rect = [15, 16, 3, 1]",
            "line = [[14, 16.5], [15, 16.5]]",
        ],
    );
    window.drag(&[[12.5, 3.0], [9.0, 9.0], [14.0, 3.0]]);
    window.click(&["1 warning"]);
    window.expect(&["the door `door_4` is blocked by the wall `shed`"]);
}

#[test]
fn what_a_map_draws_can_be_given_properties_but_not_moved() {
    let map = r#"{ "width": 20, "height": 20, "tilewidth": 1, "tileheight": 1, "orientation": "orthogonal", "layers": [
        { "type": "objectgroup", "name": "rooms", "objects": [{ "id": 1, "name": "hall", "x": 2, "y": 2, "width": 5, "height": 5 }] }] }"#;
    let scenario = "[world]\nmap = \"yard.tmj\"\nsolid = []\nplaces = [\"layer:rooms\"]\n";
    let mut window = Window::open(&[("yard.tmj", map), ("yard.toml", scenario)]);
    window.click(&["Draw"]);
    window.drag(&[[4.0, 4.0]]);
    window.enter("Set cost", "3");
    window.drag(&[[4.0, 4.0], [6.0, 6.0], [8.0, 8.0]]);
    window.expect(&["hall is drawn in the map"]);
    assert_eq!(expect_saved(&mut window, &[]), format!("{scenario}\n[places.hall]\ncost = 3\n"));
}
