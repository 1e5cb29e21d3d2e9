//! Unsaved work outlives a window that is cut short.

use std::path::Path;

use tempfile::TempDir;
use zaroff_engine::Project;

use super::{GUARD, Window, YARD, builtins};

fn keeping(mut window: Window, store: &Path) -> Window {
    window.harness.state_mut().keep_unsaved_work_in(store.to_owned());
    window.settle();
    window
}

/// A window on something else than the work that was left.
fn next_start(store: &Path) -> Window {
    keeping(Window::of(Project::builtin("patrol", &builtins()).unwrap(), TempDir::new().unwrap()), store)
}

/// A window with a drawing, a tweak and some typing that are not saved.
fn busy_window(store: &Path) -> Window {
    let mut window = keeping(Window::open(&[]), store);
    window.select(1);
    window.slide("guards speed", 2.0);
    window.click(&["Draw", "Wall"]);
    window.drag(&[[8.0, 0.0], [9.0, 9.0], [8.0, 15.0]]);
    window.click(&["Write", "scripts/guard.lua"]);
    window.enter("Source text", &GUARD.replace("0.5", "0.75"));
    window
}

/// It ends with no chance to ask or to save. Returns the folder of its pack.
fn cut_short(window: Window) -> TempDir {
    window.folder
}

#[test]
fn drawings_tweaks_and_typing_are_offered_at_the_next_start_until_they_are_saved() {
    let store = TempDir::new().unwrap();
    let pack = cut_short(busy_window(store.path()));
    next_start(store.path()).click(&["Cancel"]);
    let mut window = next_start(store.path());
    window.expect(&["drawings and tweaks", "typing in scripts/guard.lua"]);
    window.click(&["Restore them"]);
    drop(window);

    let mut window = next_start(store.path());
    window.click(&["Restore them"]);
    let read = |file: &str| std::fs::read_to_string(pack.path().join(file)).unwrap();
    assert!(window.sim(|sim| sim.path_length([3.0, 10.0].into(), [17.0, 10.0].into(), 0.1)) > Some(17.0));
    assert_eq!(read("yard.toml"), YARD);
    window.click(&["Save"]);
    assert!(read("yard.toml").contains("speed = 2 # brisk") && read("yard.toml").contains("[walls.wall_1]"));
    assert_eq!(read("scripts/guard.lua"), GUARD.replace("0.5", "0.75"));
    drop(window);
    assert_eq!(store.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_work_of_a_window_that_is_still_open_is_not_offered_and_what_is_discarded_is_gone() {
    let store = TempDir::new().unwrap();
    let window = busy_window(store.path());
    assert!(!next_start(store.path()).shows("unsaved work"));
    let _pack = cut_short(window);
    next_start(store.path()).click(&["Discard them"]);
    assert!(!next_start(store.path()).shows("unsaved work"));
}

#[test]
fn work_is_kept_while_its_pack_is_away_and_does_not_overwrite_what_has_changed_since() {
    let store = TempDir::new().unwrap();
    let pack = cut_short(busy_window(store.path()));
    let scenario = pack.path().join("yard.toml");
    std::fs::remove_file(&scenario).unwrap();
    next_start(store.path()).click(&["Restore them"]);

    std::fs::write(&scenario, YARD).unwrap();
    std::fs::write(pack.path().join("scripts/guard.lua"), "retrun").unwrap();
    let mut window = next_start(store.path());
    window.click(&["Restore them"]);
    window.expect(&["This file has also changed on disk"]);
    window.click(&["Keep mine", "Save"]);
    assert!(std::fs::read_to_string(&scenario).unwrap().contains("[walls.wall_1]"));
    assert_eq!(window.agents().len(), 2);
}
