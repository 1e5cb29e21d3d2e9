//! The rows in which the settings of a sweep or a search are chosen.

use eframe::egui::{ComboBox, TextEdit, Ui};
use zaroff_engine::inspect::{SectionKind, Setting, SettingValue};
use zaroff_session::Run;

use super::widgets;

/// What a setting is varied over.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Values,
    Range,
}

/// One setting to vary, as it is typed.
#[derive(Default)]
pub struct Varied {
    key: String,
    values: String,
}

pub fn show_rows(ui: &mut Ui, run: &Run, rows: &mut [Varied], form: Form) {
    for (varied, number) in rows.iter_mut().zip(1..) {
        ui.horizontal(|ui| {
            ui.label("Vary");
            varied.show(ui, run, number, form);
        });
    }
}

/// Each row that is filled in, as `--vary` takes it.
pub fn as_arguments(rows: &[Varied]) -> Vec<String> {
    let filled = rows.iter().filter(|varied| !varied.key.trim().is_empty());
    filled.map(|varied| format!("{}={}", varied.key.trim(), varied.values)).collect()
}

/// Keys with dots in them need quotes.
fn dotted_key(setting: &Setting) -> String {
    let is_bare = |key: &str| key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || it == '-');
    let keys: Vec<String> =
        setting.path.iter().map(|key| if is_bare(key) { key.clone() } else { format!("{key:?}") }).collect();
    keys.join(".")
}

/// Something to start from: the value that a setting has, and another.
fn first_values(value: &SettingValue, form: Form) -> String {
    match value {
        SettingValue::Number { low, high, .. } if form == Form::Range => format!("{low}..{high}"),
        SettingValue::Number { value, high, .. } => {
            let other = if *value == 0.0 {
                *high
            } else if 2.0 * value > *high {
                value / 2.0
            } else {
                2.0 * value
            };
            format!("{value}, {other}")
        }
        SettingValue::Flag(flag) => format!("{flag}, {}", !flag),
        SettingValue::Word { value, .. } | SettingValue::Toml(value) => value.clone(),
    }
}

impl Varied {
    fn show(&mut self, ui: &mut Ui, run: &Run, number: usize, form: Form) {
        let key = TextEdit::singleline(&mut self.key).hint_text("groups.guards.speed").desired_width(170.0);
        widgets::named(ui.add(key), &format!("Setting {number}"));
        let list = ComboBox::from_id_salt(number).selected_text("Choose").width(70.0).height(480.0).show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
            let of_kind = |kind| run.settings.iter().filter(move |section| section.kind == kind);
            for setting in
                of_kind(SectionKind::OwnParams).chain(of_kind(SectionKind::Group)).flat_map(|it| &it.settings)
            {
                if ui.selectable_label(false, dotted_key(setting)).clicked() {
                    *self = Self { key: dotted_key(setting), values: first_values(&setting.value, form) };
                    ui.close();
                }
            }
        });
        widgets::named(list.response, &format!("Choose setting {number}"));
        ui.label("over");
        let hint = if form == Form::Range { "a range, such as 1..3" } else { "values, such as 1, 2, 3 or 1..3:5" };
        widgets::field(ui, &mut self.values, &format!("Values {number}"), hint);
    }
}
