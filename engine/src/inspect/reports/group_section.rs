//! A group's settings, as the table in `config` lists them.

use super::inspector::Inspector;
use super::settings::{SectionKind, Setting, SettingHelp, SettingValue, SettingsSection};
use super::toml_text::toml_of;
use crate::base::{Name, Value};
use crate::config::{Control, GROUP_SETTINGS, GroupSetting, NumberRange, SettingKind};
use crate::mind::Definition;
use crate::pack::GroupSpec;

struct RangeSliders {
    min: SettingValue,
    max: SettingValue,
}

impl Inspector<'_> {
    /// Whether a key of a group acts only at the start of a run, so that an edit to it should be followed by
    /// [`Input::ApplyGroupKey`](crate::inspect::Input::ApplyGroupKey).
    pub fn acts_only_at_start(self, group_key: &str) -> bool {
        GROUP_SETTINGS.iter().any(|row| row.key == group_key && row.acts_only_at_start)
    }

    pub(super) fn group_section(self, spec: &GroupSpec) -> SettingsSection {
        let name = spec.group.name.as_str();
        let inferred = self.library().inferred_remember.iter().find(|inferred| inferred.group == name);
        let setting = |row: &GroupSetting, key: &str, value: SettingValue| Setting {
            label: key.into(),
            path: ["groups", name].into_iter().chain(key.split('.')).map(String::from).collect(),
            value,
            help: SettingHelp::GroupKey {
                manual: row.tooltip(),
                inferred: inferred.filter(|_| row.key == "remember").cloned(),
            },
        };
        let mut settings = Vec::new();
        for row in GROUP_SETTINGS.iter().filter(|row| row.control != Control::Hidden) {
            match self.range_sliders(spec, row) {
                Some(RangeSliders { min, max }) => {
                    settings.push(setting(row, &format!("{}.min", row.key), min));
                    settings.push(setting(row, &format!("{}.max", row.key), max));
                }
                None => settings.push(setting(row, row.key, self.group_value(spec, row))),
            }
        }
        SettingsSection { title: name.into(), kind: SectionKind::Group, settings }
    }

    /// `None` unless the group writes the setting as a range. Neither slider can be dragged past the other.
    fn range_sliders(self, spec: &GroupSpec, row: &GroupSetting) -> Option<RangeSliders> {
        let NumberRange { min, max } = self.scenario().group_range(spec, row)?;
        let slider = self.scenario().group_slider(spec, row)?;
        Some(RangeSliders {
            min: SettingValue::Number { value: min, low: slider.low.min(max), high: max, whole: false },
            max: SettingValue::Number { value: max, low: min, high: slider.high.max(min), whole: false },
        })
    }

    fn group_value(self, spec: &GroupSpec, row: &GroupSetting) -> SettingValue {
        if let Some(slider) = self.scenario().group_slider(spec, row) {
            let whole = matches!(row.kind, SettingKind::Whole { .. });
            return SettingValue::Number { value: slider.value, low: slider.low, high: slider.high, whole };
        }
        let value = self.scenario().group_value(spec, row);
        let word = |options: Vec<String>| SettingValue::Word {
            value: value.as_text().map(Name::to_string).unwrap_or_default(),
            options,
        };
        let toml = |empty: &str| {
            let is_empty = value.is_nil() || value.as_table().is_some_and(|table| table.is_empty());
            SettingValue::Toml(if is_empty { empty.into() } else { toml_of(&value) })
        };
        match row.kind {
            SettingKind::Flag => SettingValue::Flag(value == Value::Bool(true)),
            SettingKind::Text | SettingKind::Color => word(Vec::new()),
            SettingKind::Word { options, .. } => word(options.iter().map(|&option| option.into()).collect()),
            SettingKind::Activity => word(self.activities_for(spec)),
            SettingKind::Place => word(self.place_names()),
            SettingKind::Table | SettingKind::Params => toml("{}"),
            SettingKind::Names | SettingKind::Positions => toml("[]"),
            // For these, to be unset is not the same as to be empty.
            SettingKind::Words { .. }
            | SettingKind::Number { .. }
            | SettingKind::NumberOrRange { .. }
            | SettingKind::Whole { .. } => SettingValue::Toml(toml_of(&value)),
        }
    }

    /// The activities that a group could run with the args that it has, the standard library's last.
    fn activities_for(self, spec: &GroupSpec) -> Vec<String> {
        let args = spec.root_call.call.as_ref().map(|call| call.args.clone()).unwrap_or_default();
        let fits = |definition: &&Definition| {
            definition.is_activity() && !definition.is_inline() && definition.check_args(&args).is_ok()
        };
        let mut activities: Vec<&Definition> = self.library().definitions().filter(fits).collect();
        activities.sort_by_key(|definition| definition.span.file.standard);
        activities.iter().map(|definition| definition.name.to_string()).collect()
    }

    /// The places that are there now.
    pub fn place_names(self) -> Vec<String> {
        let places = self.world().level.places.iter().filter(|place| place.present);
        places.map(|place| place.name.to_string()).collect()
    }
}
