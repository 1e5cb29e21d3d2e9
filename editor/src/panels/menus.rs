//! The menus and their shortcuts, and the choice of a workspace.

use eframe::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Theme, Ui};
use zaroff_session::{Command, ScenarioLocation, Tone};

use super::context::{Action, PanelContext};
use super::export::Medium;
use super::file_forms::FileKind;
use super::find::Bar;
use super::widgets;
use crate::layout::{Layouts, Pane, Workspace};
use crate::theme::Colored;

/// Bytes shown of the change that Undo or Redo is about.
const LONGEST_CHANGE: usize = 50;
const WORKSPACE_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

pub struct Item {
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    action: Action,
}

pub struct Menu {
    pub title: &'static str,
    /// A line is drawn between one group and the next.
    pub groups: &'static [&'static [Item]],
}

const fn item(label: &'static str, modifiers: Modifiers, key: Key, action: Action) -> Item {
    Item { label, shortcut: Some(KeyboardShortcut::new(modifiers, key)), action }
}

const fn keyless(label: &'static str, action: Action) -> Item {
    Item { label, shortcut: None, action }
}

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
static NEW: [Item; 5] = [
    item("New pack…", COMMAND_SHIFT, Key::N, Action::NewPack),
    item("New script…", Modifiers::COMMAND, Key::N, Action::NewFile(FileKind::Script)),
    keyless("New scenario…", Action::NewFile(FileKind::Scenario)),
    keyless("New test…", Action::NewFile(FileKind::Test)),
    item("Open a scenario or a save…", Modifiers::COMMAND, Key::O, Action::Show(Pane::Packs)),
];
static SAVE: [Item; 2] = [
    item("Save all", Modifiers::COMMAND, Key::S, Action::Save),
    item("Save scenario as…", COMMAND_SHIFT, Key::S, Action::SaveAs),
];
static EXPORT: [Item; 4] = [
    keyless("Save the run…", Action::Export(Medium::Run)),
    keyless("Save a picture…", Action::Export(Medium::Picture)),
    keyless("Save a GIF…", Action::Export(Medium::Gif)),
    keyless("Save an animation…", Action::Export(Medium::Animation)),
];
static EDIT_LEVEL: [Item; 4] = [
    item("Undo", Modifiers::COMMAND, Key::Z, Action::Undo),
    item("Redo", COMMAND_SHIFT, Key::Z, Action::Redo),
    item("Duplicate what is selected", Modifiers::COMMAND, Key::D, Action::Duplicate),
    item("Delete what is selected", Modifiers::NONE, Key::Delete, Action::Delete),
];
static EDIT_TEXT: [Item; 4] = [
    item("Find and replace…", Modifiers::COMMAND, Key::F, Action::OpenBar(Bar::Find)),
    item("Go to line…", Modifiers::COMMAND, Key::G, Action::OpenBar(Bar::GoToLine)),
    item("Go to definition", Modifiers::NONE, Key::F12, Action::GoToDefinition),
    item("Comment lines out or in", Modifiers::COMMAND, Key::Slash, Action::ToggleComment),
];
static RUN: [Item; 6] = [
    item("Play or pause", Modifiers::NONE, Key::Space, Action::PlayOrPause),
    item("One tick on", Modifiers::NONE, Key::Period, Action::StepTicks(1)),
    item("One tick back", Modifiers::NONE, Key::Comma, Action::StepTicks(-1)),
    item("One second on", Modifiers::NONE, Key::CloseBracket, Action::StepSeconds(1.0)),
    item("One second back", Modifiers::NONE, Key::OpenBracket, Action::StepSeconds(-1.0)),
    item("Start again", Modifiers::NONE, Key::R, Action::Restart),
];
static VIEW: [Item; 6] = [
    item("Map or 3D", Modifiers::NONE, Key::V, Action::SwapView),
    item("Whole world", Modifiers::NONE, Key::F, Action::Fit),
    item("Follow the selected agent", Modifiers::NONE, Key::C, Action::Follow),
    item("Look through its eyes", Modifiers::NONE, Key::I, Action::Eyes),
    item("Select nobody", Modifiers::NONE, Key::Escape, Action::Deselect),
    keyless("Reset the layout", Action::ResetLayout),
];
static HELP: [Item; 3] = [
    keyless("Tutorial", Action::Help(Some("tutorial.md"))),
    item("Manual", Modifiers::NONE, Key::F1, Action::Help(Some("window.md"))),
    keyless("Keys", Action::Help(None)),
];
pub static MENUS: [Menu; 5] = [
    Menu { title: "File", groups: &[&NEW, &SAVE, &EXPORT] },
    Menu { title: "Edit", groups: &[&EDIT_LEVEL, &EDIT_TEXT] },
    Menu { title: "Run", groups: &[&RUN] },
    Menu { title: "View", groups: &[&VIEW] },
    Menu { title: "Help", groups: &[&HELP] },
];

impl Menu {
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &'static Item> + use<> {
        self.groups.iter().flat_map(|group| group.iter())
    }
}

/// What the menus need to know, to tell which of their items can be used.
struct Usability<'a, 'context> {
    context: &'a PanelContext<'context>,
    is_writing: bool,
}

impl Usability<'_, '_> {
    fn allows(&self, action: &Action) -> bool {
        let frame = self.context.frame;
        match action {
            Action::Undo => frame.undo.is_some(),
            Action::Redo => frame.redo.is_some(),
            Action::Duplicate | Action::Delete => {
                self.context.is_drawing && frame.run.as_ref().is_some_and(|run| !run.selection.parts.is_empty())
            }
            Action::GoToDefinition | Action::ToggleComment => self.is_writing,
            _ => true,
        }
    }
}

pub fn show(ui: &mut Ui, context: &mut PanelContext, layouts: &mut Layouts) {
    let usability = Usability { context, is_writing: layouts.is_showing(Pane::Source) };
    // An open menu or dialog has the keys, so that Esc closes it.
    let are_keys_free = context.dialog.is_none() && !egui::Popup::is_any_open(ui.ctx());
    let mut chosen = if are_keys_free { take_shortcut(ui, &usability) } else { None };
    let mut leaves_test = false;
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(250.0, ui.spacing().interact_size.y), |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                for menu in &MENUS {
                    if menu.title == "Help" {
                        chosen = chosen.take().or(ui.menu_button("Panels", panels_menu).inner.flatten());
                    }
                    chosen = chosen
                        .take()
                        .or(ui.menu_button(menu.title, |ui| show_menu(ui, &usability, menu)).inner.flatten());
                }
            });
        });
        ui.separator();
        for (workspace, key) in Workspace::ALL.into_iter().zip(WORKSPACE_KEYS) {
            let shortcut = KeyboardShortcut::new(Modifiers::COMMAND, key);
            let tip = format!("{} ({})", workspace.tip(), ui.ctx().format_shortcut(&shortcut));
            let button = widgets::toggle(ui, layouts.current == workspace, format!("{workspace:?}")).on_hover_text(tip);
            if button.clicked() || (are_keys_free && ui.input_mut(|input| input.consume_shortcut(&shortcut))) {
                layouts.current = workspace;
            }
        }
        ui.separator();
        let save = ui.add_enabled(context.unsaved, Button::new("Save"));
        if save.on_hover_text("Write the edits to the scenario and the scripts (Ctrl+S)").clicked() {
            chosen = Some(Action::Save);
        }
        ui.strong(&context.frame.file.name);
        if context.frame.file.path.as_ref().is_some_and(|path| path.starts_with("tests/")) {
            ui.colored_label(Tone::Warning.color(ui), "Drawings and tweaks go into this test.");
            if ui.button("Leave the test").on_hover_text("Open the pack's own scenario, with this seed").clicked() {
                leaves_test = true;
            }
        }
    });
    context.action = chosen;
    if leaves_test {
        context.leave_for(Command::Open(ScenarioLocation::OpenPack(None)));
    }
}

/// Returns the action of an item that has been clicked.
fn show_menu(ui: &mut Ui, usability: &Usability, menu: &Menu) -> Option<Action> {
    let mut chosen = None;
    for (position, group) in menu.groups.iter().enumerate() {
        if position > 0 {
            ui.separator();
        }
        for item in *group {
            if show_item(ui, usability, item) {
                chosen = Some(item.action.clone());
                ui.close();
            }
        }
    }
    if menu.title == "View" {
        ui.separator();
        for (theme, label) in [(Theme::Light, "Light"), (Theme::Dark, "Dark")] {
            if ui.radio(ui.ctx().theme() == theme, label).clicked() {
                ui.ctx().set_theme(theme);
                ui.close();
            }
        }
    }
    chosen
}

fn panels_menu(ui: &mut Ui) -> Option<Action> {
    let mut listed = Vec::new();
    let mut chosen = None;
    for pane in Workspace::ALL.into_iter().flat_map(Workspace::panes) {
        if !listed.contains(&pane)
            && widgets::named(ui.button(pane.title()), &format!("Show {}", pane.title())).clicked()
        {
            chosen = Some(Action::Show(pane));
            ui.close();
        }
        listed.push(pane);
    }
    chosen
}

/// Returns whether it has been clicked.
fn show_item(ui: &mut Ui, usability: &Usability, item: &Item) -> bool {
    let change = match item.action {
        Action::Undo => usability.context.frame.undo.as_ref(),
        Action::Redo => usability.context.frame.redo.as_ref(),
        _ => None,
    };
    let label = match change {
        Some(change) => format!("{} {}", item.label, &change[..change.floor_char_boundary(LONGEST_CHANGE)]),
        None => item.label.to_owned(),
    };
    let shortcut = item.shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
    ui.add_enabled(usability.allows(&item.action), Button::new(label).shortcut_text(shortcut)).clicked()
}

fn take_shortcut(ui: &Ui, usability: &Usability) -> Option<Action> {
    // Esc takes the focus from a field before this is asked, and must not then select nobody as well.
    let was_typing =
        ui.memory(|memory| memory.focused().is_none() && memory.data.get_temp(ui.scope_id()) == Some(true));
    let is_typing = ui.ctx().text_edit_focused();
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), is_typing));

    let mut items: Vec<&Item> = MENUS.iter().flat_map(Menu::items).collect();
    // A shortcut also matches with Shift held, so those that need Shift are tried first.
    items.sort_by_key(|item| !item.shortcut.is_some_and(|shortcut| shortcut.modifiers.shift));
    for item in items {
        let Some(shortcut) = item.shortcut else { continue };
        let is_plain_key = shortcut.modifiers.is_none() && !matches!(shortcut.logical_key, Key::F1 | Key::F12);
        let is_fields_own = is_plain_key || matches!(item.action, Action::Undo | Action::Redo);
        let is_taken = is_fields_own && (is_typing || (was_typing && shortcut.logical_key == Key::Escape));
        if !is_taken && usability.allows(&item.action) && ui.input_mut(|input| input.consume_shortcut(&shortcut)) {
            return Some(item.action.clone());
        }
    }
    None
}
