//! Sliders, the source panel and the console, and what they save.

use eframe::egui::{Key, Modifiers};
use tempfile::TempDir;
use zaroff_engine::Project;

use super::{GUARD, Window, YARD, builtins};
use crate::external::command_line;

#[test]
fn a_slider_acts_at_once_and_save_changes_nothing_else_in_the_file() {
    let mut window = Window::open(&[("yard.toml", &YARD.replace('\n', "\r\n"))]);
    window.select(1);
    window.go_to(20);
    window.slide("guards speed", 2.5);
    window.slide("guards sight.range", 15.0);
    window.enter("Filter settings", "pace");
    window.slide("guard pace", 0.25);
    window.click(&["Step"]);
    assert!(window.doing() == "guard:stare" && window.read("yard.toml").contains("speed = 1.0"));
    window.click(&["Save"]);
    let expected = YARD.replace("1.0 # brisk", "2.5 # brisk").replace("range = 4", "range = 15")
        + "\n[params.guard]\npace = 0.25\n";
    assert_eq!(window.read("yard.toml"), expected.replace('\n', "\r\n"));
    for _ in 0..3 {
        window.press(Modifiers::COMMAND, Key::Z);
    }
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(window.read("yard.toml"), YARD.replace('\n', "\r\n"));
}

#[test]
fn fields_count_and_params_for_one_group_act_at_once_and_a_bad_value_is_refused() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.slide("guards count", 3.0);
    assert_eq!(window.agents().len(), 4);
    window.enter("guards color", "mauvish");
    window.expect(&["Not changed: "]);
    window.enter("guards tags", "[\"armed\"]");
    window.enter("Filter settings", "pace");
    window.click(&["Params for", "only guards"]);
    window.slide("guard pace", 0.0);
    window.go_to(40);
    assert!(window.agents()[0].1.x < 3.1);
    window.click(&["Save"]);
    let saved = window.read("yard.toml");
    assert!(
        saved.contains("count = 3\ntags = [\"armed\"]\n\n[groups.guards.params.guard]\npace = 0\n")
            && !saved.contains("mauvish"),
        "{saved}"
    );
}

#[test]
fn saving_asks_if_the_scenario_has_also_changed_on_disk_and_then_keeps_both() {
    let mut window = Window::open(&[]);
    window.select(1);
    window.slide("guards speed", 2.0);
    window.change("yard.toml", "[12, 2, 3, 3]", "[12, 2, 4, 4]");
    window.click(&["Save", "Cancel"]);
    assert!(window.read("yard.toml").contains("speed = 1.0"));
    window.click(&["Save", "Add my edits to it"]);
    assert_eq!(window.read("yard.toml"), YARD.replace("1.0 #", "2 #").replace("3, 3]", "4, 4]"));
}

#[test]
fn the_source_panel_saves_shows_errors_at_their_line_and_never_overwrites_unasked() {
    let mut window = Window::open(&[]);
    window.panel("Source");
    window.click(&["scripts/guard.lua"]);
    window.enter("Source text", &GUARD.replace("to = \"stare\"", "to = \"stair\""));
    window.click(&["Save file"]);
    window.expect(&["line 11: there is no state `stair`"]);

    let backward = GUARD.replace("vec(self.pace", "vec(-self.pace");
    window.enter("Source text", &backward);
    window.change("scripts/guard.lua", "stair", "stare");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows("This file has also changed on disk") && window.read("scripts/guard.lua") == GUARD);
    window.click(&["Keep mine", "Save file"]);
    window.go_to(40);
    assert!(window.read("scripts/guard.lua") == backward && window.agents()[0].1.x < 2.5);

    window.click(&["Library", "scripts/idle.lua"]);
    window.enter("Source text", "return behavior {} -- mine");
    window.click(&["Save file"]);
    assert!(window.read("scripts/idle.lua").ends_with("mine"));
}

#[test]
#[cfg(unix)]
fn the_designers_own_editor_opens_at_the_line() {
    let mut window = Window::open(&[]);
    window.harness.state_mut().panels.source.editor = Some("cp {file} {file}.at{line}".into());
    window.select(1);
    window.click(&["Step", "stare", "Open in my editor"]);
    window.until(|window| window.path("scripts/guard.lua.at13").exists());
    let words = |editor: &str| command_line(Some(editor), "/a b.lua".as_ref(), 7).unwrap();
    assert_eq!(
        [words("code -r"), words("emacs")],
        [&["code", "-r", "--goto", "/a b.lua:7"][..], &["emacs", "+7", "/a b.lua"]]
    );
}

#[test]
fn a_built_in_pack_is_copied_to_a_new_folder_when_it_is_first_saved() {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("patrol")).unwrap();
    let mut window = Window::of(Project::builtin("patrol", &builtins()).unwrap(), folder);
    window.select(1);
    window.go_to(20);
    window.slide("guards speed", 2.0);
    window.click(&["Save"]);
    assert!(
        window.read("patrol-2/yard.toml").contains("speed = 2 #")
            && window.path("patrol").read_dir().unwrap().count() == 0
    );
    window.change("patrol-2/scripts/guard.lua", "\"march\",", "\"stare\",");
    assert!(window.shows("Reloaded guard.lua") && window.sim(|sim| sim.tick()) == 20);
}

#[test]
fn the_console_runs_as_the_selected_agent_or_as_the_rules() {
    let mut window = Window::open(&[]);
    window.go_to(40);
    window.select(1);
    window.panel("Console");
    window.enter("Lua", "agent.memory.steps + self.pace");
    window.enter("Lua", "agent.memory.steps = 1000 print('set')");
    window.enter("Lua", "agent:fly()");
    window.expect(&["40.5", "set", "an agent has no method `fly`"]);
    window.click(&["Why"]);
    window.expect(&["steps = 1000"]);
    window.click(&["View", "Select nobody", "Console"]);
    window.enter("Lua", "world:remove(world:agents('thieves')[1])");
    assert_eq!(window.agents().len(), 1);
}
