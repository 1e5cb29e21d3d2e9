//! Things that the window once got wrong.

use eframe::egui::{Key, Modifiers};
use zaroff_engine::{Figure, Overlay};

use super::understand::learner;
use super::{GUARD, Window, YARD};
use crate::external::command_line;

fn labels_in_the_world(window: &Window) -> Vec<String> {
    let frame = window.harness.state().link.frame();
    let label = |figure: &Figure| if let Figure::Label { text, .. } = figure { Some(text.clone()) } else { None };
    frame.run.as_ref().unwrap().figures.iter().filter_map(label).collect()
}

#[test]
fn a_load_error_shows_its_file_line_and_reason_in_every_layout() {
    let mut window = Window::open(&[]);
    window.change("scripts/guard.lua", "start = \"march\"", "start = \"marhc\"");
    for layout in ["Start", "Watch", "Draw", "Study", "Test"] {
        window.click(&[layout]);
        window.expect(&["still running. scripts/guard.lua:3: there is no state `marhc`"]);
    }
    window.click(&["still running"]);
    assert_eq!(window.place_in_source(), ("scripts/guard.lua", 3));
}

#[test]
fn source_shows_unsaved_drawings_and_typing_is_saved_along_with_them() {
    let mut window = Window::open(&[]);
    window.click(&["Write", "yard.toml", "Draw", "Select shed"]);
    window.slide("Set rect width", 4.0);
    window.click(&["Write"]);
    let drawn = YARD.replace("2, 3, 3]", "2, 4, 3]");
    assert_eq!(window.value_of("Source text"), drawn);
    window.enter("Source text", &drawn.replace("The yard", "My yard"));
    window.click(&["Draw", "Select guards"]);
    window.enter("Set speed", "2");
    window.click(&["Write", "Save"]);
    assert_eq!(window.read("yard.toml"), drawn.replace("The yard", "My yard").replace("1.0 #", "2 #"));
    assert!(!window.shows("also changed") && !window.shows("Not saved") && !window.shows("not saved"));

    window.enter("Source text", &window.read("yard.toml").replace("2 #", "3 #"));
    window.click(&["Draw"]);
    window.enter("Set speed", "4");
    window.click(&["Write"]);
    window.expect(&["A drawing or a tweak has changed the same lines"]);
}

#[test]
fn setting_at_and_erasing_an_inline_wall_keep_the_comments_beside_them() {
    let scenario = "[world]
size = [20, 20]
[walls]
# Out back.
shed = { rect = [12, 2, 3, 3] } # leaks
post = { point = [1, 1] } # stays
[places.gate]
circle = [17, 10, 1]
[groups.guards]
at = [
  [3, 10], # west
  [6, 10], # east
]
[groups.thieves]
# They slip in.
spawn = \"gate\" # by night
speed = 1
";
    let mut window = Window::open(&[("yard.toml", scenario)]);
    window.click(&["Draw", "Select thieves"]);
    window.enter("Set at", "[[9, 9]]");
    window.click(&["Move"]);
    window.drag(&[[6.0, 10.0], [6.0, 12.0], [6.0, 14.0]]);
    window.click(&["Erase"]);
    window.drag(&[[13.0, 3.0]]);
    window.click(&["Save"]);
    let expected = scenario.replace("shed = { rect = [12, 2, 3, 3] } ", "").replace("[6, 10]", "[6, 14]");
    assert_eq!(window.read("yard.toml"), expected.replace("spawn = \"gate\"", "at = [[9, 9]]"));
}

#[test]
fn a_first_key_at_the_top_goes_below_the_files_heading() {
    let mut window = Window::open(&[("yard.toml", "# A field.\n\n# Its ground.\n[world]\nsize = [20, 20]\n")]);
    window.click(&["Draw", "Select the world", "Set rules", "game", "Save"]);
    assert_eq!(window.read("yard.toml"), "# A field.\nrules = \"game\"\n\n# Its ground.\n[world]\nsize = [20, 20]\n");
}

#[test]
fn an_agent_whose_script_crashed_is_labelled_so() {
    let mut window = Window::open(&[("scripts/guard.lua", &GUARD.replace("debug.watch", "error('oops') debug.watch"))]);
    window.go_to(3);
    window.click(&["Agents"]);
    window.expect(&["#1 script error", "#2 idle"]);
    assert!(labels_in_the_world(&window).contains(&"#1 script error".to_owned()));
}

#[test]
fn taking_over_hides_the_unseen_everywhere_and_only_while_it_lasts() {
    let mut window = Window::open(&[]);
    let is_thief_drawn = |window: &Window| labels_in_the_world(window).iter().any(|label| label.starts_with("#2"));
    window.select(1);
    window.expect(&["thieves #2, 9.0 m"]);
    window.click(&["Take over", "Pause"]);
    assert!(!window.shows("thieves #2") && !is_thief_drawn(&window));
    window.click(&["Agents"]);
    assert!(!window.shows("#2 "));
    window.press(Modifiers::NONE, Key::Escape);
    window.select(1);
    assert!(is_thief_drawn(&window) && !window.harness.state().request.view.overlays.contains(&Overlay::Blinkers));
}

#[test]
fn pause_on_goes_on_watching_everyone_and_says_when_a_name_does_not_exist() {
    let mut window = Window::open(&[("yard.toml", &YARD.replace("[[3, 10]]", "[[3, 10], [1, 11]]"))]);
    window.click(&["Pause on"]);
    window.enter("Entering a state", "stair");
    window.enter("A message or event", "spoted");
    window.expect(&["`stair`; did you mean `stare`?", "`spoted`; did you mean `spotted`?"]);
    window.enter("A message or event", " ");
    window.enter("Entering a state", "guard:stare");
    assert!(!window.shows("never pause"));
    window.slide("Speed", 64.0);
    for number in [1, 2] {
        window.click(&["Play"]);
        window.until(|window| window.shows(&format!("Paused: #{number} entered")) && window.shows("Play"));
        window.settle();
        window.expect(&[&format!("Only #{number}")]);
    }
}

#[test]
fn the_plot_has_the_tables_overall_utility_and_the_overlays_colours() {
    let mut window = learner();
    window.click(&["Study", "Plots", "Overall utilities"]);
    let frame = window.harness.state().link.frame();
    let report = &frame.run.as_ref().unwrap().selected.as_ref().unwrap().report;
    let choices = &report.activity.as_ref().unwrap().running().unwrap().repertoire().unwrap().choices;
    for choice in choices {
        let overall = choice.overall.unwrap();
        assert_ne!(format!("{overall:.2}"), format!("{:.2}", choice.utility));
        window.expect(&[
            &format!("{overall:.2}"),
            &format!("{}: {}", choice.behavior, (overall * 100.0).round() / 100.0),
        ]);
    }
    let texts = |shape: &eframe::egui::epaint::ClippedShape| match &shape.shape {
        eframe::egui::Shape::Text(text) if text.galley.text().starts_with("b.late: ") => {
            Some(text.galley.job.sections[0].format.color)
        }
        _ => None,
    };
    let in_legend = window.harness.output().shapes.iter().find_map(texts);
    assert_eq!(in_legend, Some(crate::theme::color(report.behavior_colors["b.late"])));
}

#[test]
fn escape_closes_a_menu_and_leaves_a_field_without_selecting_nobody() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.click(&["File"]);
    window.expect(&["Save all"]);
    window.press(Modifiers::NONE, Key::Escape);
    window.widget("Filter settings").focus();
    window.settle();
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("Save all") && window.shows("Take over"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("Take over"));
}

#[test]
fn whys_controls_stay_where_they_are_as_rows_come_and_go() {
    let mut window = learner();
    let controls =
        |window: &Window| ["Follow", "Details", "Pin b.late"].map(|label| window.widget(label).rect().center());
    let before = controls(&window);
    window.session(|session| {
        let code = "agent.memory.more = 1 self.other = 2".into();
        session.carry_out(zaroff_session::Command::Evaluate(code));
    });
    window.slide("guards count", 4.0);
    window.go_to(130);
    window.expect(&["more = 1", "guards #5"]);
    assert_eq!(controls(&window), before);
}

#[test]
fn forgetting_asks_first() {
    let mut window = learner();
    window.panel("Learned");
    window.click(&["Forget…", "Cancel"]);
    window.expect(&["dawn"]);
    window.click(&["Forget…", "Forget it all"]);
    window.expect(&["has learned nothing so far"]);
}

#[test]
fn a_quoted_path_of_an_editor_keeps_its_spaces() {
    let words = |editor: &str| command_line(Some(editor), "/a.lua".as_ref(), 7);
    assert_eq!(words("'/opt/My Editor/code' -r").unwrap()[..3], ["/opt/My Editor/code", "-r", "--goto"]);
    assert_eq!(words("\"/opt/My Editor/e\" \"at {line}\" {file}").unwrap()[..2], ["/opt/My Editor/e", "at 7"]);
    assert!(words("\"/opt/My Editor").unwrap_err().contains("check its quotes"));
}
