//! A slider or a field for every group setting and every param.

use std::collections::BTreeMap;

use eframe::egui::{
    CollapsingHeader, ComboBox, Label, Layout, Response, RichText, ScrollArea, Slider, SliderClamping, TextEdit, Ui,
    vec2,
};
use zaroff_engine::inspect::{Datum, Section, Setting};

use super::{Desk, widgets};
use crate::session::Run;

/// Points across for a setting's name.
const LABEL: f32 = 104.0;

#[derive(Default)]
pub struct Tweak {
    filter: String,
    /// What is shown in place of the frame's value: while it is typed, and until the command with that number is done.
    pending: BTreeMap<Vec<String>, (Datum, u64)>,
    /// Goes up with each drag of a slider.
    gesture: u64,
    /// The selected agent's group, whose section opens as it changes.
    group: Option<String>,
}

impl Tweak {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, run: &Run) {
        self.pending.retain(|_, (_, serial)| *serial > desk.frame.done);
        widgets::field(ui, &mut self.filter, "Filter settings", "Filter: sight, speed, a script…");
        let group = run.selected.as_ref().map(|selected| selected.report.group.clone());
        let newly = Some(group.clone()).filter(|group| *group != self.group).flatten();
        self.group = group;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let sections = |wanted: (bool, bool)| {
                run.settings.iter().filter(move |section| (section.is_group, section.standard) == wanted)
            };
            ui.weak("Groups");
            for section in sections((true, false)) {
                self.section(ui, desk, section, newly.as_ref().map(|group| *group == section.title), false);
            }
            ui.separator();
            ui.horizontal(|ui| {
                let label = ui.weak("Params for");
                let scope = &mut desk.wants.scope;
                scope.take_if(|scope| sections((true, false)).all(|section| section.title != *scope));
                let choice = ComboBox::from_id_salt("scope")
                    .selected_text(scope.as_deref().unwrap_or("everyone"))
                    .show_ui(ui, |ui| {
                        ui.selectable_value(scope, None, "everyone");
                        sections((true, false)).for_each(|section| {
                            drop(ui.selectable_value(
                                scope,
                                Some(section.title.clone()),
                                format!("only {}", section.title),
                            ))
                        });
                    });
                choice.response.labelled_by(label.id);
            });
            sections((false, false)).for_each(|section| self.section(ui, desk, section, None, true));
            let standard = CollapsingHeader::new("Standard library").open((!self.filter.is_empty()).then_some(true));
            standard.show(ui, |ui| {
                sections((false, true)).for_each(|section| self.section(ui, desk, section, None, false))
            });
        });
    }

    fn section(&mut self, ui: &mut Ui, desk: &Desk, section: &Section, open: Option<bool>, usually_open: bool) {
        let filter = self.filter.to_lowercase();
        let wanted = |setting: &&Setting| {
            filter
                .split_whitespace()
                .all(|word| format!("{} {}", section.title, setting.label).to_lowercase().contains(word))
        };
        let settings: Vec<&Setting> = section.settings.iter().filter(wanted).collect();
        if !settings.is_empty() {
            let header = CollapsingHeader::new(RichText::new(&section.title).strong()).id_salt((
                &section.title,
                section.is_group,
                filter.is_empty(),
            ));
            header.default_open(usually_open || !filter.is_empty()).open(open).show(ui, |ui| {
                settings
                    .into_iter()
                    .for_each(|setting| drop(ui.horizontal(|ui| self.setting(ui, desk, &section.title, setting))));
            });
        }
    }

    fn setting(&mut self, ui: &mut Ui, desk: &Desk, title: &str, setting: &Setting) {
        ui.allocate_ui_with_layout(vec2(LABEL, 18.0), Layout::left_to_right(eframe::egui::Align::Center), |ui| {
            ui.set_min_width(LABEL);
            ui.add(Label::new(&setting.label).truncate()).on_hover_text(&setting.help);
        });
        let mut datum = self.pending.get(&setting.path).map_or(&setting.value, |(datum, _)| datum).clone();
        let (response, finished) = edit(ui, &mut datum, &setting.path);
        let response = widgets::named(response, &format!("{title} {}", setting.label));
        self.gesture += u64::from(response.drag_started() || (response.changed() && !response.dragged()));
        if finished && datum != setting.value {
            let value = match &datum {
                Datum::Number { value, .. } => value.to_string(),
                Datum::Flag(flag) => flag.to_string(),
                Datum::Word { value, .. } => serde_json::json!(value).to_string(),
                Datum::Toml(text) => as_toml(text, &setting.value),
            };
            // Keys below 2 are for other drags.
            let (path, gesture) = (setting.path.clone(), self.gesture + 2);
            let serial = desk.link.send_latest(gesture, move |session| session.set(path, value, Some(gesture)));
            self.pending.insert(setting.path.clone(), (datum, serial));
        } else if finished {
            self.pending.remove(&setting.path);
        } else if response.changed() {
            self.pending.insert(setting.path.clone(), (datum, u64::MAX));
        }
    }
}

/// The widget for a value, and whether the value is ready to act. Text is so only once it has been entered.
fn edit(ui: &mut Ui, datum: &mut Datum, path: &[String]) -> (Response, bool) {
    let response = match datum {
        Datum::Number { value, range, whole } => {
            ui.spacing_mut().slider_width = (ui.available_width() - 72.0).max(30.0);
            let slider =
                Slider::new(value, range.0..=range.1).clamping(SliderClamping::Never).update_while_editing(false);
            ui.add(if *whole { slider.integer() } else { slider })
        }
        Datum::Flag(flag) => ui.checkbox(flag, ""),
        Datum::Word { value, options } if !options.is_empty() => {
            let before = value.clone();
            let list =
                ComboBox::from_id_salt(path).width(ui.available_width() - 12.0).truncate().selected_text(&before);
            let mut response = list
                .show_ui(ui, |ui| {
                    for option in options.iter() {
                        if ui.selectable_value(value, option.clone(), option).clicked() {
                            ui.close();
                        }
                    }
                })
                .response;
            if *value != before {
                response.mark_changed();
            }
            response
        }
        Datum::Word { value: text, .. } | Datum::Toml(text) => {
            let response = ui.add(TextEdit::singleline(text).id_salt(path).desired_width(ui.available_width() - 20.0));
            return (response.clone(), response.lost_focus());
        }
    };
    (response.clone(), response.changed())
}

/// Bare words typed over a list are a list of names.
fn as_toml(typed: &str, before: &Datum) -> String {
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'', '=', ']']);
    let words: Vec<&str> = typed.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    let was_list = matches!(before, Datum::Toml(text) if text.starts_with('['));
    if was_list && words.iter().all(is_word) { serde_json::json!(words).to_string() } else { typed.to_owned() }
}
