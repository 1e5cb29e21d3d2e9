//! The editor of text: tabs, finding, indenting, completing and going to definitions.

use eframe::egui::{Event, Key, Modifiers, OutputCommand};
use zaroff_engine::inspect::lua_surface;

use super::{GUARD, Window, YARD};
use crate::code::api::API;

fn writing(text: &str) -> Window {
    let mut window = Window::open(&[]);
    window.allow_any_script();
    window.click(&["Write", "scripts/guard.lua"]);
    window.enter("Source text", text);
    window
}

/// Puts the cursor within the first of some words.
fn go_to_word(window: &mut Window, words: &str) {
    let at = window.value_of("Source text").find(words).unwrap() + words.len() - 1;
    window.harness.state_mut().panels.source.text.select(at..at);
    window.settle();
}

#[test]
fn tabs_keep_their_typing_and_closing_one_that_is_unsaved_asks() {
    let mut window = writing("-- mine");
    window.click(&["yard.toml"]);
    assert_eq!(window.value_of("Source text"), YARD);
    window.click(&["Tab scripts/guard.lua", "Close scripts/guard.lua", "Cancel"]);
    assert_eq!(window.value_of("Source text"), "-- mine");
    window.click(&["Close scripts/guard.lua", "Close without saving", "scripts/guard.lua"]);
    assert_eq!((window.value_of("Source text"), window.read("scripts/guard.lua")), (GUARD.into(), GUARD.into()));
}

#[test]
fn it_finds_replaces_and_goes_to_a_line() {
    let mut window = writing(GUARD);
    window.press(Modifiers::COMMAND, Key::F);
    window.type_text("MARCH");
    window.expect(&["1 of 3"]);
    window.click(&["Next"]);
    assert_eq!(window.place_in_source().1, 5);
    window.enter("Replace with", "行進");
    window.click(&["Replace"]);
    assert_eq!(window.value_of("Source text"), GUARD.replace("march = {", "行進 = {"));
    window.enter("Find what", "stare");
    window.enter("Replace with", "gaze");
    window.click(&["Replace all", "Match case"]);
    assert_eq!(window.value_of("Source text"), GUARD.replace("march = {", "行進 = {").replace("stare", "gaze"));

    window.press(Modifiers::COMMAND, Key::G);
    window.enter("Line number", "9");
    window.type_text("--");
    assert!(window.value_of("Source text").lines().nth(8).unwrap().starts_with("--  "));
}

#[test]
fn typing_indents_itself_even_when_it_all_comes_in_one_frame() {
    let mut window = writing(" ");
    window.press(Modifiers::NONE, Key::Backspace);
    let enter = |pressed| Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let lines = [
        "return behavior {",
        "update = function(_, agent) -- each think",
        "if x then",
        "y = '{'",
        "else",
        "y = 2",
        "end",
        "end,",
        "}",
    ];
    for line in lines {
        window.harness.input_mut().events.extend([Event::Text(line.into()), enter(true), enter(false)]);
    }
    window.harness.run_steps(30);
    let expected = "return behavior {\n  update = function(_, agent) -- each think\n    if x then\n      y = '{'\n    else\n      y = 2\n    end\n  end,\n}\n";
    assert_eq!(window.value_of("Source text"), expected);
}

#[test]
fn tab_indents_selected_lines_rather_than_replacing_them_and_comments_toggle() {
    let code = "a = 1\n\n  b = 'é'";
    let mut window = writing(code);
    window.press(Modifiers::COMMAND, Key::A);
    for (modifiers, key, expected) in [
        (Modifiers::NONE, Key::Tab, "  a = 1\n\n    b = 'é'"),
        (Modifiers::COMMAND, Key::Slash, "  -- a = 1\n\n  --   b = 'é'"),
        (Modifiers::COMMAND, Key::Slash, "  a = 1\n\n    b = 'é'"),
        (Modifiers::SHIFT, Key::Tab, code),
    ] {
        window.press(modifiers, key);
        assert_eq!(window.value_of("Source text"), expected);
    }
    window.click(&["Edit", "Comment lines out or in"]);
    assert_eq!(window.value_of("Source text"), "-- a = 1\n\n--   b = 'é'");
}

#[test]
fn the_clipboard_is_copied_to_and_pasted_from() {
    let mut window = writing("-- حارس");
    window.press(Modifiers::COMMAND, Key::A);
    window.harness.event(Event::Cut);
    window.harness.step();
    assert!(window.harness.output().platform_output.commands.contains(&OutputCommand::CopyText("-- حارس".into())));
    window.harness.event(Event::Paste(GUARD.replace("0.5", "0.7")));
    window.settle();
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(window.read("scripts/guard.lua"), GUARD.replace("0.5", "0.7"));
}

#[test]
fn completion_knows_classes_names_and_keys_and_gives_their_help() {
    let mut window = writing("local dog = agent:nea");
    window.expect(&["Complete nearest", "The nearest selected agent in sight"]);
    window.press(Modifiers::NONE, Key::Tab);
    window.type_text("('thi");
    window.click(&["Complete thieves"]);
    window.type_text("')");
    window.press(Modifiers::NONE, Key::Enter);
    window.type_text("dog.position:");
    window.press(Modifiers::NONE, Key::ArrowDown);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.value_of("Source text"), "local dog = agent:nearest('thieves')\ndog.position:unit");
    window.type_text("() wor");
    window.press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("Complete world"));
    window.press(Modifiers::CTRL, Key::Space);
    window.expect(&["Complete world"]);

    window.click(&["yard.toml"]);
    window.enter("Source text", "[doors.front]\nsw");
    window.expect(&["Complete swing_seconds", "For a quarter turn."]);
}

#[test]
fn the_console_completes_too() {
    let mut window = Window::open(&[]);
    window.panel("Console");
    window.widget("Lua").focus();
    window.settle();
    window.type_text("40 + #world:agen");
    window.press(Modifiers::NONE, Key::Tab);
    window.type_text("()");
    window.press(Modifiers::NONE, Key::Enter);
    window.expect(&["42"]);
    window.press(Modifiers::NONE, Key::ArrowUp);
    assert_eq!(window.value_of("Lua"), "40 + #world:agents()");
}

#[test]
fn completion_has_every_member_of_an_agent_the_world_and_the_libraries() {
    let surface = lua_surface();
    for class in ["Agent", "World", "math", "hud", "tree", "curve"] {
        assert!(!surface[class].is_empty());
        for member in &surface[class] {
            let separator = if member.starts_with(':') { ":" } else { "." };
            let offered = API.members_after(&format!("{}{separator}", class.to_lowercase())).unwrap();
            assert!(offered.iter().any(|it| it.name == member.trim_start_matches(':')), "{class} {member}");
        }
    }
}

#[test]
fn it_goes_to_the_definition_of_a_state_a_local_a_script_a_group_and_a_method() {
    let script = format!("local function is_near() end\n{GUARD}is_near('idle')");
    let mut window = writing(&script);
    for (words, file, line) in [
        ("to = \"sta", "scripts/guard.lua", 14),
        ("}\nis_near", "scripts/guard.lua", 1),
        ("'idl", "scripts/idle.lua", 1),
        ("\"thie", "yard.toml", 20),
    ] {
        window.click(&["scripts/guard.lua"]);
        go_to_word(&mut window, words);
        window.press(Modifiers::NONE, Key::F12);
        assert_eq!(window.place_in_source(), (file, line), "{words}");
    }
    window.click(&["scripts/guard.lua"]);
    go_to_word(&mut window, "agent:steer");
    window.click(&["Edit", "Go to definition"]);
    window.type_text("scribble");
    let line = window.value_of("Source text").lines().nth(window.place_in_source().1 as usize - 1).unwrap().to_owned();
    assert!(line.starts_with("function Agent:steer("), "{line}");
}
