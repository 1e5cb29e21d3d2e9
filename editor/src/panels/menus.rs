//! The menus, the shortcuts and the status line.

use eframe::egui::{self, Button, Key, KeyboardShortcut, Label, Modifiers, RichText, Theme, Ui};
use egui_tiles::Tree;

use super::{Desk, Dialog, Panels};
use crate::layout::{self, Pane};
use crate::session::Tone;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Browse,
    Save,
    SaveAs,
    Undo,
    Redo,
    PlayOrPause,
    Step(i64),
    Leap(f64),
    Restart,
    Fit,
    Follow,
    Deselect,
    ResetLayout,
}

type Item = (&'static str, Option<KeyboardShortcut>, Action);

const fn key(modifiers: Modifiers, key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(modifiers, key))
}

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const MENUS: [(&str, &[Item]); 4] = [
    (
        "File",
        &[
            ("Open…", key(Modifiers::COMMAND, Key::O), Action::Browse),
            ("Save all", key(Modifiers::COMMAND, Key::S), Action::Save),
            ("Save scenario as…", key(SHIFTED, Key::S), Action::SaveAs),
        ],
    ),
    ("Edit", &[("Undo", key(Modifiers::COMMAND, Key::Z), Action::Undo), ("Redo", key(SHIFTED, Key::Z), Action::Redo)]),
    (
        "Run",
        &[
            ("Play or pause", key(Modifiers::NONE, Key::Space), Action::PlayOrPause),
            ("One tick on", key(Modifiers::NONE, Key::Period), Action::Step(1)),
            ("One tick back", key(Modifiers::NONE, Key::Comma), Action::Step(-1)),
            ("One second on", key(Modifiers::NONE, Key::CloseBracket), Action::Leap(1.0)),
            ("One second back", key(Modifiers::NONE, Key::OpenBracket), Action::Leap(-1.0)),
            ("Start again", key(Modifiers::NONE, Key::R), Action::Restart),
        ],
    ),
    (
        "View",
        &[
            ("Whole world", key(Modifiers::NONE, Key::F), Action::Fit),
            ("Follow the selected agent", key(Modifiers::NONE, Key::C), Action::Follow),
            ("Select nobody", key(Modifiers::NONE, Key::Escape), Action::Deselect),
            ("Reset the layout", None, Action::ResetLayout),
        ],
    ),
];

pub fn show(ui: &mut Ui, desk: &mut Desk, panels: &mut Panels, tree: &mut Tree<Pane>, busy: bool) {
    let mut chosen = shortcut(ui).filter(|_| desk.dialog.is_none());
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, items) in MENUS {
            ui.menu_button(title, |ui| {
                for &(label, keys, action) in items {
                    chosen = chosen.or(item(ui, desk, label, keys, action).then_some(action));
                }
                if title == "View" {
                    ui.separator();
                    for (theme, label) in [(Theme::Light, "Light"), (Theme::Dark, "Dark")] {
                        if ui.radio(ui.ctx().theme() == theme, label).clicked() {
                            ui.ctx().set_theme(theme);
                        }
                    }
                }
            });
        }
        ui.separator();
        ui.strong(&desk.frame.name);
        if ui
            .add_enabled(desk.unsaved, Button::new("Save"))
            .on_hover_text("Write the edits to the scenario and the scripts (Ctrl+S)")
            .clicked()
        {
            chosen = Some(Action::Save);
        }
        ui.separator();
        status(ui, desk, busy);
    });
    match chosen {
        Some(Action::ResetLayout) => *tree = layout::usual(),
        Some(action) => act(action, desk, panels),
        None => {}
    }
}

fn item(ui: &mut Ui, desk: &Desk, label: &str, keys: Option<KeyboardShortcut>, action: Action) -> bool {
    let (enabled, about) = match action {
        Action::Undo => (desk.frame.undo.is_some(), desk.frame.undo.as_ref()),
        Action::Redo => (desk.frame.redo.is_some(), desk.frame.redo.as_ref()),
        Action::Save => (desk.unsaved, None),
        _ => (true, None),
    };
    let label = about.map_or(label.to_owned(), |about| format!("{label} {}", &about[..about.floor_char_boundary(50)]));
    ui.add_enabled(
        enabled,
        Button::new(label).shortcut_text(keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default()),
    )
    .clicked()
}

fn shortcut(ui: &Ui) -> Option<Action> {
    let typing = ui.ctx().text_edit_focused();
    // The last first, since a shortcut also matches with Shift held.
    let items = MENUS.iter().flat_map(|(_, items)| items.iter()).rev();
    let mut usable =
        items.filter(|(.., action)| !typing || matches!(action, Action::Save | Action::SaveAs | Action::Browse));
    usable
        .find(|(_, keys, _)| keys.is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys))))
        .map(|&(.., action)| action)
}

pub fn act(action: Action, desk: &mut Desk, panels: &mut Panels) {
    let (link, run) = (desk.link, desk.frame.run.as_ref());
    match action {
        Action::Browse => desk.forward = Some(Pane::Packs),
        Action::SaveAs => *desk.dialog = Some(Dialog::SaveAs(String::new())),
        Action::Save => {
            panels.source.save_all(desk);
            link.send(|session| session.save(false));
        }
        Action::Undo | Action::Redo => drop(link.send(move |session| session.retrace(action == Action::Undo))),
        Action::PlayOrPause => drop(link.send(|session| session.play(!session.playback.playing))),
        Action::Step(ticks) => drop(link.send(move |session| session.step_by(ticks))),
        Action::Leap(seconds) => {
            act(Action::Step(run.map_or(0, |run| (seconds * run.tick_rate.max(1.0)) as i64)), desk, panels)
        }
        Action::Restart => {
            let seed = desk.frame.seed;
            link.send(move |session| session.restart(seed));
        }
        Action::Fit => panels.world.camera = Default::default(),
        Action::Follow => {
            run.into_iter().for_each(|run| panels.world.camera.follow(!panels.world.camera.following, run.size))
        }
        Action::Deselect if panels.world.put_tool_down() => {}
        Action::Deselect => drop(link.send(|session| session.select(None))),
        Action::ResetLayout => {}
    }
}

fn status(ui: &mut Ui, desk: &mut Desk, busy: bool) {
    let (frame, said) = (desk.frame, desk.link.record().status.clone());
    let errors = frame
        .run
        .iter()
        .flat_map(|run| &run.problems)
        .filter(|problem| problem.severity == zaroff_engine::Severity::Error)
        .count();
    let (tone, text) = match said {
        _ if busy => {
            (Tone::Warning, if frame.seeking.is_some() { "Going there…" } else { "Waiting for a slow tick…" }.into())
        }
        _ if !frame.broken.is_empty() && frame.run.is_some() => {
            (Tone::Bad, "The saved files do not load, so the old code is still running".into())
        }
        _ if !frame.broken.is_empty() => (Tone::Bad, "The files do not load".into()),
        Some(said) => said,
        None if frame.unsaved => (Tone::Plain, "The scenario has edits that are not saved".into()),
        None if frame.project.as_ref().is_some_and(|project| project.is_builtin()) => {
            (Tone::Faint, "This pack is built in. Saving copies it to a folder".into())
        }
        None => (Tone::Faint, "Watching for changes to the files".into()),
    };
    if errors > 0
        && ui
            .button(
                RichText::new(format!("{errors} script error{}", if errors == 1 { "" } else { "s" }))
                    .color(Tone::Bad.color(ui)),
            )
            .clicked()
    {
        desk.forward = Some(Pane::Log);
    }
    ui.add(Label::new(RichText::new(text).color(tone.color(ui))).truncate());
}
