//! A slider or a field for every group setting and every param.

use std::collections::BTreeMap;

use eframe::egui::{
    Align, CollapsingHeader, ComboBox, Label, Layout, Response, RichText, ScrollArea, Slider, SliderClamping, TextEdit,
    Ui, vec2,
};
use zaroff_engine::inspect::{SectionKind, Setting, SettingValue, SettingsSection};
use zaroff_session::{Coalescing, Command, Run};

use super::context::PanelContext;
use super::widgets;
use crate::words;

/// Points across for a setting's name.
const LABEL_WIDTH: f32 = 104.0;

/// A value that is shown in place of the frame's.
struct PendingValue {
    value: SettingValue,
    /// The number of the command that sets it; `None` while it is still being typed.
    command: Option<u64>,
}

#[derive(Default)]
pub struct Tweak {
    filter: String,
    /// By the setting's path.
    pending: BTreeMap<Vec<String>, PendingValue>,
    /// Goes up with each drag of a slider.
    gesture: u64,
    /// The selected agent's group, whose section opens as it changes.
    selected_group: Option<String>,
}

fn sections_of(run: &Run, kind: SectionKind) -> impl Iterator<Item = &SettingsSection> {
    run.settings.iter().filter(move |section| section.kind == kind)
}

impl Tweak {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, run: &Run) {
        let last_command = context.frame.last_command;
        self.pending.retain(|_, pending| pending.command.is_none_or(|command| command > last_command));
        widgets::field(ui, &mut self.filter, "Filter settings", "Filter: sight, speed, a script…");
        let group = run.selected.as_ref().map(|selected| &selected.report.group);
        let newly_selected = group.filter(|_| group != self.selected_group.as_ref());
        self.selected_group = group.cloned();

        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.weak("Groups");
            for section in sections_of(run, SectionKind::Group) {
                self.section(ui, context, section, newly_selected.map(|group| *group == section.title));
            }
            ui.separator();
            ui.horizontal(|ui| choose_params_group(ui, &mut context.request.params_group, run));
            for section in sections_of(run, SectionKind::OwnParams) {
                self.section(ui, context, section, None);
            }
            let standard = CollapsingHeader::new("Standard library").open((!self.filter.is_empty()).then_some(true));
            standard.show(ui, |ui| {
                for section in sections_of(run, SectionKind::StandardParams) {
                    self.section(ui, context, section, None);
                }
            });
        });
    }

    /// With `force_open`, the section is opened or closed whatever it was before.
    fn section(&mut self, ui: &mut Ui, context: &PanelContext, section: &SettingsSection, force_open: Option<bool>) {
        let filter = self.filter.to_lowercase();
        let passes_filter = |setting: &&Setting| {
            let name = || format!("{} {}", section.title, setting.label).to_lowercase();
            filter.split_whitespace().all(|word| name().contains(word))
        };
        let settings: Vec<&Setting> = section.settings.iter().filter(passes_filter).collect();
        if settings.is_empty() {
            return;
        }
        // A filtered section has an id of its own, so that clearing the filter brings back how it was folded.
        let id = (&section.title, section.kind == SectionKind::Group, filter.is_empty());
        let starts_open = section.kind == SectionKind::OwnParams || !filter.is_empty();
        let header = CollapsingHeader::new(RichText::new(&section.title).strong()).id_salt(id);
        header.default_open(starts_open).open(force_open).show(ui, |ui| {
            for setting in settings {
                ui.horizontal(|ui| self.setting(ui, context, &section.title, setting));
            }
        });
    }

    fn setting(&mut self, ui: &mut Ui, context: &PanelContext, title: &str, setting: &Setting) {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 18.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(&setting.label).truncate()).on_hover_text(words::setting_help(setting));
        });
        let path = &setting.path;
        let mut value = self.pending.get(path).map_or(&setting.value, |pending| &pending.value).clone();
        let response = widgets::named(value_widget(ui, &mut value, setting), &format!("{title} {}", setting.label));
        if response.drag_started() || (response.changed() && !response.dragged()) {
            self.gesture += 1;
        }

        let is_ready = if is_typed(&value) { response.lost_focus() } else { response.changed() };
        if is_ready && value != setting.value {
            let toml = to_toml(&value, &setting.value);
            let set = Command::Set { path: path.clone(), value: toml, gesture: Some(self.gesture) };
            let command = Some(context.link.send_latest(Coalescing::Slider(self.gesture), set));
            self.pending.insert(path.clone(), PendingValue { value, command });
        } else if is_ready {
            self.pending.remove(path);
        } else if response.changed() {
            self.pending.insert(path.clone(), PendingValue { value, command: None });
        }
    }
}

fn choose_params_group(ui: &mut Ui, chosen: &mut Option<String>, run: &Run) {
    let groups = || sections_of(run, SectionKind::Group).map(|section| &section.title);
    chosen.take_if(|chosen| groups().all(|group| group != chosen));
    let label = ui.weak("Params for");
    let list = ComboBox::from_id_salt("scope").selected_text(chosen.as_deref().unwrap_or("everyone"));
    let shown = list.show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, "everyone");
        for group in groups() {
            ui.selectable_value(chosen, Some(group.clone()), format!("only {group}"));
        }
    });
    shown.response.labelled_by(label.id);
}

/// Whether a value is edited as text, and so is ready to act only once its field is left.
fn is_typed(value: &SettingValue) -> bool {
    match value {
        SettingValue::Number { .. } | SettingValue::Flag(_) => false,
        SettingValue::Word { options, .. } => options.is_empty(),
        SettingValue::Toml(_) => true,
    }
}

fn value_widget(ui: &mut Ui, value: &mut SettingValue, setting: &Setting) -> Response {
    let path = &setting.path;
    match value {
        SettingValue::Number { value, low, high, whole } => {
            ui.spacing_mut().slider_width = (ui.available_width() - 72.0).max(30.0);
            let slider = Slider::new(value, *low..=*high).clamping(SliderClamping::Never).update_while_editing(false);
            ui.add(if *whole { slider.integer() } else { slider })
        }
        SettingValue::Flag(flag) => ui.checkbox(flag, ""),
        SettingValue::Word { value, options } if !options.is_empty() => option_list(ui, value, options, path),
        SettingValue::Word { value: text, .. } | SettingValue::Toml(text) => {
            let field = TextEdit::singleline(text).id_salt(path).hint_text(words::setting_hint(setting));
            ui.add(field.desired_width(ui.available_width() - 20.0))
        }
    }
}

fn option_list(ui: &mut Ui, value: &mut String, options: &[String], path: &[String]) -> Response {
    let before = value.clone();
    let list = ComboBox::from_id_salt(path).width(ui.available_width() - 12.0).truncate().selected_text(&before);
    let mut shown = list.show_ui(ui, |ui| {
        for option in options {
            if ui.selectable_value(value, option.clone(), option).clicked() {
                ui.close();
            }
        }
    });
    if *value != before {
        shown.response.mark_changed();
    }
    shown.response
}

fn to_toml(value: &SettingValue, before: &SettingValue) -> String {
    match value {
        SettingValue::Number { value, .. } => value.to_string(),
        SettingValue::Flag(flag) => flag.to_string(),
        SettingValue::Word { value, .. } => serde_json::json!(value).to_string(),
        SettingValue::Toml(typed) => {
            // Bare words typed over a list, or over nothing, are a list of names.
            let was_list = matches!(before, SettingValue::Toml(text) if text.starts_with('[') || text.is_empty());
            let is_bare = |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'', '=', ']']);
            let words: Vec<&str> = typed.split([',', ' ']).filter(|word| !word.is_empty()).collect();
            if was_list && words.iter().all(is_bare) { serde_json::json!(words).to_string() } else { typed.clone() }
        }
    }
}
