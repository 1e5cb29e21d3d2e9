//! The control for each kind of field of a form.

use eframe::egui::{Checkbox, ComboBox, DragValue, Ui};
use zaroff_engine::inspect::TomlValue;
use zaroff_session::{Field, FieldKind};

use super::widgets;

/// What has been done with a field. By default, it is unset.
#[derive(Default)]
pub struct Entered {
    /// The key within a table that it is about.
    pub inner_key: Option<String>,
    /// The new value, or why what was typed is none.
    pub value: Option<Result<TomlValue, String>>,
    /// Whether it is one of many from a drag.
    pub is_dragged: bool,
}

impl Entered {
    fn of(value: TomlValue) -> Self {
        Self { value: Some(Ok(value)), ..Self::default() }
    }

    /// An empty text unsets it.
    fn typed(text: &str) -> Self {
        Self { value: (!text.trim().is_empty()).then(|| TomlValue::from_typed(text)), ..Self::default() }
    }

    fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::of(TomlValue::List(names.into_iter().map(|name| TomlValue::Text(name.into())).collect()))
    }
}

/// A value as it would be typed: a text needs no quotes, unless it would be taken for something else.
fn as_typed(value: Option<&TomlValue>) -> String {
    match value {
        Some(value @ TomlValue::Text(text)) if TomlValue::from_typed(text).as_ref() == Ok(value) => text.clone(),
        other => other.map(TomlValue::to_string).unwrap_or_default(),
    }
}

/// `name` is what a screen reader calls the control.
pub fn show(ui: &mut Ui, field: &Field, name: &str) -> Option<Entered> {
    let value = field.value.as_ref();
    let in_force = value.or(field.default.as_ref());
    let hint = if field.is_mixed { "they differ".into() } else { as_typed(field.default.as_ref()) };
    let typed = |ui: &mut Ui| {
        widgets::typed(ui, name, &as_typed(value), &hint, f32::INFINITY).map(|text| Entered::typed(&text))
    };
    match &field.kind {
        FieldKind::Flag => {
            let mut is_on = in_force == Some(&TomlValue::Flag(true));
            let checkbox = ui.add(Checkbox::without_text(&mut is_on).indeterminate(field.is_mixed));
            widgets::named(checkbox, name).changed().then(|| Entered::of(TomlValue::Flag(is_on)))
        }
        FieldKind::Color => ui.horizontal(|ui| color_picker(ui, name, value).or(typed(ui))).inner,
        FieldKind::Coordinates(parts) if value.is_some_and(|value| value.items().len() == parts.len()) => {
            coordinates(ui, name, parts, value?.items())
        }
        FieldKind::OneOf(options) => one_of(ui, name, options, value.and_then(TomlValue::as_text), &hint),
        FieldKind::AnyOf(options) => toggles(ui, name, options, &in_force.map(TomlValue::names).unwrap_or_default()),
        FieldKind::Names(suggested) => names(ui, name, suggested, &value.map(TomlValue::names).unwrap_or_default()),
        FieldKind::Table(suggested) => table(ui, name, suggested, value.map(TomlValue::entries).unwrap_or_default()),
        FieldKind::Coordinates(_) | FieldKind::Typed => typed(ui),
    }
}

fn color_picker(ui: &mut Ui, name: &str, value: Option<&TomlValue>) -> Option<Entered> {
    let written = value.and_then(|value| csscolorparser::parse(value.as_text()?).ok());
    let [red, green, blue, _] = written.map_or([128; 4], |color| color.to_rgba8());
    let mut channels = [red, green, blue];
    let picker = widgets::named(ui.color_edit_button_srgb(&mut channels), &format!("{name} with the picker"));
    let [red, green, blue] = channels;
    let picked =
        || Entered { is_dragged: true, ..Entered::of(TomlValue::Text(format!("#{red:02x}{green:02x}{blue:02x}"))) };
    picker.changed().then(picked)
}

fn coordinates(ui: &mut Ui, name: &str, parts: &[&str], items: &[TomlValue]) -> Option<Entered> {
    let mut numbers: Vec<f64> = items.iter().filter_map(TomlValue::as_number).collect();
    let mut changed = None;
    for (parts, numbers) in parts.chunks(2).zip(numbers.chunks_mut(2)) {
        ui.horizontal(|ui| {
            for (part, number) in parts.iter().zip(numbers) {
                let field = DragValue::new(number).speed(0.05).max_decimals(3).update_while_editing(false);
                let field =
                    ui.add(field.prefix(format!("{} ", &part[..1]))).on_hover_text(format!("{part}, in metres"));
                if widgets::named(field.clone(), &format!("{name} {part}")).changed() {
                    changed = Some(field.dragged());
                }
            }
        });
    }
    let value = TomlValue::List(numbers.into_iter().map(TomlValue::Number).collect());
    Some(Entered { is_dragged: changed?, ..Entered::of(value) })
}

fn one_of(ui: &mut Ui, name: &str, options: &[String], current: Option<&str>, hint: &str) -> Option<Entered> {
    let mut chosen = None;
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).height(420.0).truncate();
    let shown = list.selected_text(current.unwrap_or(hint)).show_ui(ui, |ui| {
        if options.is_empty() {
            ui.weak("There are none yet");
        }
        for option in options {
            if ui.selectable_label(current == Some(option), option).clicked() {
                chosen = Some(Entered::of(TomlValue::Text(option.clone())));
                ui.close();
            }
        }
    });
    widgets::named(shown.response, name);
    chosen
}

/// A checkbox for each of the options, and for each other name that is in the list.
fn toggles(ui: &mut Ui, name: &str, options: &[String], current: &[&str]) -> Option<Entered> {
    let others = current.iter().copied().filter(|other| options.iter().all(|option| option != other));
    let all: Vec<&str> = options.iter().map(String::as_str).chain(others).collect();
    if all.is_empty() {
        return None;
    }
    let mut entered = None;
    ui.horizontal_wrapped(|ui| {
        for option in all {
            let is_on = current.contains(&option);
            if widgets::named(ui.checkbox(&mut is_on.clone(), option), &format!("{name} {option}")).clicked() {
                let kept = current.iter().copied().filter(|other| *other != option);
                entered = Some(Entered::names(kept.chain((!is_on).then_some(option))));
            }
        }
    });
    entered
}

fn names(ui: &mut Ui, name: &str, suggested: &[String], current: &[&str]) -> Option<Entered> {
    let toggled = toggles(ui, name, suggested, current);
    let typed = widgets::typed(ui, &format!("{name} by name"), "", "add a name", f32::INFINITY);
    let added = |text: String| {
        let new_names = text.split([',', ' ']).filter(|word| !word.is_empty() && !current.contains(word));
        Entered::names(current.iter().copied().chain(new_names))
    };
    toggled.or(typed.map(added))
}

fn table(ui: &mut Ui, name: &str, suggested: &[String], entries: &[(String, TomlValue)]) -> Option<Entered> {
    /// With more suggested keys than this, only those that are set get a row.
    const MOST_SUGGESTED: usize = 6;
    let unset = suggested
        .iter()
        .filter(|key| suggested.len() <= MOST_SUGGESTED && entries.iter().all(|(other, _)| other != *key));
    let rows = entries.iter().map(|(key, value)| (key, Some(value))).chain(unset.map(|key| (key, None)));
    let mut entered = None;
    for (key, value) in rows {
        ui.horizontal(|ui| {
            ui.label(key);
            if let Some(text) = widgets::typed(ui, &format!("{name}.{key}"), &as_typed(value), "", f32::INFINITY) {
                entered = Some(Entered { inner_key: Some(key.clone()), ..Entered::typed(&text) });
            }
        });
    }
    let added = widgets::typed(ui, &format!("{name} by key"), "", "add key = value", f32::INFINITY);
    entered.or(added.map(|text| match text.split_once('=') {
        Some((key, value)) => Entered { inner_key: Some(key.trim().into()), ..Entered::typed(value) },
        None => {
            Entered { value: Some(Err("write a key and its value, as in life = 100".into())), ..Entered::default() }
        }
    }))
}
