//! The first screen, Help, the layouts, and making, renaming and deleting packs and files.

use eframe::App;
use eframe::egui::{Color32, Key, Modifiers, Theme};
use zaroff_session::{SCRIPT_TEMPLATES, Tone};

use super::see::Memory;
use super::{GUARD, Window, YARD};
use crate::options::{Options, Page};
use crate::theme::Colored;

#[test]
fn the_first_screen_says_what_is_shown_and_opens_packs_and_recent_files() {
    let mut earlier = Window::open(&[]);
    let mut memory = Memory::default();
    earlier.harness.state_mut().save(&mut memory);

    let mut window = Window::open(&[("yard.toml", &YARD.replace("The yard.", "Another yard."))]);
    window.harness.state_mut().recall(&memory);
    window.harness.state_mut().start_with(Options { shows_gallery: true, ..Options::default() });
    window.settle();
    window.expect(&["/yard", "Another yard.", "Built-in packs"]);
    window.click(&["Open patrol"]);
    assert!(window.session(|session| session.project().is_builtin()) && window.shows("This is patrol/yard"));
    window.click(&[&format!("{}/yard.toml", earlier.folder.path().file_name().unwrap().display())]);
    let folder = window.session(|session| session.project().editing().folder().map(ToOwned::to_owned));
    assert_eq!(folder.as_deref(), Some(earlier.folder.path()));
}

#[test]
fn help_shows_the_keys_and_the_manual_and_follows_its_links() {
    let mut window = Window::open(&[]);
    let page = |file: &str, text| Page { file: file.into(), text };
    let manual = vec![
        page("tutorial.md", "# Tutorial\n\nRead [the rest](window.md#more)."),
        page("window.md", "# The window\n\n## More\n\n| Key | Meaning |\n|---|---|\n| x | Marks the spot. |"),
    ];
    window.harness.state_mut().start_with(Options { manual, ..Options::default() });
    window.click(&["Help", "Keys"]);
    window.expect(&["Ctrl+Shift+S", "Save scenario as", "Offer completions"]);
    window.click(&["Help", "Tutorial", "the rest"]);
    window.expect(&["Marks the spot."]);
    window.click(&["Close help"]);
    assert!(!window.shows("Marks the spot."));
}

#[test]
fn the_world_has_most_of_the_window_beside_why_and_tweak() {
    let mut window = Window::open(&[]);
    assert!(window.widget("The world").rect().area() > 0.5 * 1280.0 * 800.0);
    window.drag(&[[3.0, 10.0]]);
    window.expect(&["Take over", "guards speed"]);
    window.press(Modifiers::COMMAND, Key::Num3);
    window.expect(&["Add a floor"]);
}

#[test]
fn text_of_every_tone_has_a_contrast_of_at_least_four_and_a_half_in_both_themes() {
    let luminance = |color: Color32| {
        let linear = eframe::egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    for theme in [Theme::Dark, Theme::Light] {
        let context = eframe::egui::Context::default();
        crate::theme::apply(&context);
        context.set_theme(theme);
        let mut output = context.run_ui(Default::default(), |ui| {
            assert!(ui.visuals().widgets.inactive.bg_stroke.width > 0.0);
            for tone in [Tone::Plain, Tone::Faint, Tone::Good, Tone::Warning, Tone::Bad] {
                let ratio = luminance(tone.color(ui)) / luminance(ui.visuals().panel_fill);
                assert!(ratio.max(1.0 / ratio) >= 4.5, "{tone:?} in {theme:?}: {ratio}");
            }
        });
        output.textures_delta.clear();
    }
}

#[test]
fn a_new_pack_takes_a_script_of_every_kind_and_each_runs_as_it_is() {
    let mut window = Window::new_pack("castle", "An empty field");
    assert!(
        window.read("castle/pack.toml").contains("default = \"main\"") && window.path("castle/.luarc.json").exists()
    );
    let mut scenario = "rules = 'my_rules'\nworld.size = [12, 12]\n[groups.mice]\nrun = 'wander'\n".to_owned();
    for template in &SCRIPT_TEMPLATES {
        let kind = template.kind;
        window.click(&["File", "New script…", &format!("{kind}: ")]);
        window.enter("Name", &format!("my_{kind}"));
        assert_eq!(window.value_of("Source text"), window.read(&format!("castle/scripts/my_{kind}.lua")));
        if kind != "rules" {
            scenario += &format!("[groups.{kind}]\nrun = 'my_{kind}'\nprey = ['mice']\n");
        }
    }
    window.click(&["main.toml"]);
    window.enter("Source text", &scenario);
    window.click(&["Save", "Restart"]);
    window.go_to(400);
    assert_eq!(window.sim(|sim| (sim.poses().count(), sim.problems().to_vec())), (8, Vec::new()));
    assert!(window.sim(|sim| sim.metrics()["caught"].as_f64()) > Some(0.0));
}

#[test]
fn a_name_that_is_taken_or_leaves_the_pack_is_refused() {
    let mut window = Window::open(&[]);
    window.click(&["File", "New script…"]);
    for (name, complaint) in [("guard", "There is already a scripts/guard.lua"), ("../../out", "Not that name")] {
        window.enter("Name", name);
        window.expect(&[complaint]);
    }
    window.click(&["Cancel", "File", "New pack…"]);
    window.enter("Name", "scripts");
    window.expect(&["That folder has files in it"]);
    assert_eq!(window.read("scripts/guard.lua"), GUARD);
}

#[test]
fn scenarios_and_tests_are_made_renamed_and_deleted_and_nothing_is_lost() {
    let mut window = Window::open(&[]);
    window.click(&["File", "New scenario…", "Build on yard"]);
    window.enter("Name", "night");
    assert!(
        window.read("night.toml").contains("extends = \"yard\"") && window.read("pack.toml") == "default = \"yard\"\n"
    );
    window.click(&["File", "New test…"]);
    window.enter("Name", "sees");
    assert!(window.read("tests/sees.toml").contains("extends = \"yard\""));

    window.click(&["Watch"]);
    window.drag(&[[3.0, 10.0]]);
    window.slide("guards speed", 2.0);
    window.click(&["Write", "yard.toml", "Rename…"]);
    window.enter("Name", "court");
    window.expect(&["\"yard\" is still in night.toml, tests/sees.toml"]);
    window.click(&["Save"]);
    assert!(window.read("court.toml").contains("speed = 2 #") && !window.path("yard.toml").exists());
    assert_eq!(window.read("pack.toml"), "default = \"court\"\n");

    window.click(&["Delete…", "Delete it"]);
    window.expect(&["is the scenario that is running"]);
    window.click(&["night.toml"]);
    window.enter("Source text", "# typed last");
    window.click(&["Delete…", "Delete it"]);
    assert!(!window.path("night.toml").exists() && window.read(".zaroff/trash/night.toml") == "# typed last");
}
