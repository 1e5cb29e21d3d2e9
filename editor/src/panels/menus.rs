//! The menus and their shortcuts.

use eframe::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Theme, Ui};
use egui_tiles::Tree;
use zaroff_session::Command;

use super::context::{Dialog, PanelContext};
use super::export::{Export, Medium};
use super::state::Panels;
use super::status;
use crate::camera::Camera;
use crate::layout::{self, Pane};

/// Bytes shown of the change that Undo or Redo is about.
const LONGEST_CHANGE: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Browse,
    Save,
    SaveAs,
    Export(Medium),
    Undo,
    Redo,
    PlayOrPause,
    StepTicks(i64),
    StepSeconds(f64),
    Restart,
    Fit,
    Follow,
    SwapView,
    Eyes,
    Deselect,
    ResetLayout,
}

struct Item {
    label: &'static str,
    shortcut: Option<KeyboardShortcut>,
    action: Action,
}

struct Menu {
    title: &'static str,
    items: &'static [Item],
    /// Whether it ends with the choice between light and dark.
    has_themes: bool,
}

const fn item(label: &'static str, modifiers: Modifiers, key: Key, action: Action) -> Item {
    Item { label, shortcut: Some(KeyboardShortcut::new(modifiers, key)), action }
}

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const FILE: [Item; 6] = [
    item("Open…", Modifiers::COMMAND, Key::O, Action::Browse),
    item("Save all", Modifiers::COMMAND, Key::S, Action::Save),
    item("Save scenario as…", COMMAND_SHIFT, Key::S, Action::SaveAs),
    Item { label: "Save a picture…", shortcut: None, action: Action::Export(Medium::Picture) },
    Item { label: "Save a GIF…", shortcut: None, action: Action::Export(Medium::Gif) },
    Item { label: "Save an animation…", shortcut: None, action: Action::Export(Medium::Animation) },
];
const EDIT: [Item; 2] =
    [item("Undo", Modifiers::COMMAND, Key::Z, Action::Undo), item("Redo", COMMAND_SHIFT, Key::Z, Action::Redo)];
const RUN: [Item; 6] = [
    item("Play or pause", Modifiers::NONE, Key::Space, Action::PlayOrPause),
    item("One tick on", Modifiers::NONE, Key::Period, Action::StepTicks(1)),
    item("One tick back", Modifiers::NONE, Key::Comma, Action::StepTicks(-1)),
    item("One second on", Modifiers::NONE, Key::CloseBracket, Action::StepSeconds(1.0)),
    item("One second back", Modifiers::NONE, Key::OpenBracket, Action::StepSeconds(-1.0)),
    item("Start again", Modifiers::NONE, Key::R, Action::Restart),
];
const VIEW: [Item; 6] = [
    item("Map or 3D", Modifiers::NONE, Key::V, Action::SwapView),
    item("Whole world", Modifiers::NONE, Key::F, Action::Fit),
    item("Follow the selected agent", Modifiers::NONE, Key::C, Action::Follow),
    item("Look through its eyes", Modifiers::NONE, Key::I, Action::Eyes),
    item("Select nobody", Modifiers::NONE, Key::Escape, Action::Deselect),
    Item { label: "Reset the layout", shortcut: None, action: Action::ResetLayout },
];
const MENUS: [Menu; 4] = [
    Menu { title: "File", items: &FILE, has_themes: false },
    Menu { title: "Edit", items: &EDIT, has_themes: false },
    Menu { title: "Run", items: &RUN, has_themes: false },
    Menu { title: "View", items: &VIEW, has_themes: true },
];

pub fn show(ui: &mut Ui, context: &mut PanelContext, panels: &mut Panels, tree: &mut Tree<Pane>, is_busy: bool) {
    // An open menu or dialog has the keys, so that Esc closes it.
    let are_keys_free = context.dialog.is_none() && !egui::Popup::is_any_open(ui.ctx());
    let mut chosen = if are_keys_free { take_shortcut(ui) } else { None };
    egui::MenuBar::new().ui(ui, |ui| {
        for menu in &MENUS {
            let opened = ui.menu_button(menu.title, |ui| show_menu(ui, context, menu));
            chosen = chosen.or(opened.inner.flatten());
        }
        ui.separator();
        ui.strong(&context.frame.name);
        let save = ui.add_enabled(context.unsaved, Button::new("Save"));
        if save.on_hover_text("Write the edits to the scenario and the scripts (Ctrl+S)").clicked() {
            chosen = Some(Action::Save);
        }
        ui.separator();
        status::show(ui, context, is_busy);
    });
    if let Some(action) = chosen {
        carry_out(action, context, panels, tree);
    }
}

/// Returns the action of an item that has been clicked.
fn show_menu(ui: &mut Ui, context: &PanelContext, menu: &Menu) -> Option<Action> {
    let mut chosen = None;
    for item in menu.items {
        if show_item(ui, context, item) {
            chosen = Some(item.action);
            ui.close();
        }
    }
    if menu.has_themes {
        ui.separator();
        for (theme, label) in [(Theme::Light, "Light"), (Theme::Dark, "Dark")] {
            if ui.radio(ui.ctx().theme() == theme, label).clicked() {
                ui.ctx().set_theme(theme);
            }
        }
    }
    chosen
}

/// Returns whether it has been clicked.
fn show_item(ui: &mut Ui, context: &PanelContext, item: &Item) -> bool {
    let change = match item.action {
        Action::Undo => context.frame.undo.as_ref(),
        Action::Redo => context.frame.redo.as_ref(),
        _ => None,
    };
    let is_enabled = match item.action {
        Action::Undo | Action::Redo => change.is_some(),
        Action::Save => context.unsaved,
        _ => true,
    };
    let label = match change {
        Some(change) => format!("{} {}", item.label, &change[..change.floor_char_boundary(LONGEST_CHANGE)]),
        None => item.label.to_owned(),
    };
    let shortcut = item.shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
    ui.add_enabled(is_enabled, Button::new(label).shortcut_text(shortcut)).clicked()
}

fn take_shortcut(ui: &Ui) -> Option<Action> {
    let is_typing = ui.ctx().text_edit_focused();
    // The last is tried first, since a shortcut also matches with Shift held.
    for item in MENUS.iter().flat_map(|menu| menu.items).rev() {
        let is_usable = !is_typing || matches!(item.action, Action::Save | Action::SaveAs | Action::Browse);
        if let Some(shortcut) = item.shortcut
            && is_usable
            && ui.input_mut(|input| input.consume_shortcut(&shortcut))
        {
            return Some(item.action);
        }
    }
    None
}

pub fn save_all(context: &PanelContext, panels: &Panels) {
    panels.source.save_all(context);
    context.link.send(Command::Save { confirmed: false });
}

fn carry_out(action: Action, context: &mut PanelContext, panels: &mut Panels, tree: &mut Tree<Pane>) {
    let link = context.link;
    let run = context.frame.run.as_ref();
    match action {
        Action::Browse => context.bring_forward = Some(Pane::Packs),
        Action::Save => save_all(context, panels),
        Action::SaveAs => *context.dialog = Some(Dialog::SaveAs(String::new())),
        Action::Export(medium) => {
            *context.dialog =
                run.map(|run| Dialog::Export(Export::new(medium, &context.frame.name, run, &panels.home)));
        }
        Action::SwapView => panels.world.swap_view(),
        Action::Eyes => panels.world.toggle_eyes(),
        Action::Undo => link.send(Command::Undo),
        Action::Redo => link.send(Command::Redo),
        Action::PlayOrPause => link.send(Command::PlayOrPause),
        Action::StepTicks(ticks) => link.send(Command::StepBy(ticks)),
        Action::StepSeconds(seconds) => {
            let ticks = run.map_or(0, |run| (seconds * run.tick_rate.max(1.0)) as i64);
            link.send(Command::StepBy(ticks));
        }
        Action::Restart => link.send(Command::Restart { seed: context.frame.seed }),
        Action::Fit => panels.world.camera = Camera::default(),
        Action::Follow => {
            if let Some(run) = run {
                panels.world.camera.toggle_following(run.size);
            }
        }
        Action::Deselect => {
            let had_tool = panels.world.put_tool_down();
            if !had_tool {
                link.send(Command::Select(None));
            }
        }
        Action::ResetLayout => *tree = layout::usual(),
    }
}
