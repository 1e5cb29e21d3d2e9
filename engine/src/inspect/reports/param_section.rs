//! A definition's params, as settings.

use super::inspector::Inspector;
use super::settings::{SectionKind, Setting, SettingHelp, SettingValue, SettingsSection};
use super::toml_text::toml_of;
use crate::base::{GroupId, Value};
use crate::inspect::values::ValueReport;
use crate::learning::SelectionRule;
use crate::mind::{DefKey, Definition, Kind, Param};

/// A slider with no bound to go by reaches this many times the param's default.
const REACH_IN_DEFAULTS: f64 = 4.0;
/// How far it reaches if that default is 0.
const REACH_FROM_ZERO: f64 = 10.0;
/// A bound that is more than this many reaches away would make a slider too coarse to use.
const FURTHEST_USEFUL_BOUND: f64 = 25.0;

impl Inspector<'_> {
    /// Each group, then each definition that has params: as they are for one group or, with none, for everyone.
    pub fn settings(self, params_group: Option<&str>) -> Vec<SettingsSection> {
        let groups = self.scenario().groups.iter().filter(|spec| !spec.removed);
        let params_group = params_group.and_then(|name| self.world().group_named(name));
        let with_params = self.library().all().filter(|(_, definition)| !definition.params.is_empty());
        let mut definitions: Vec<_> = with_params.map(|(key, _)| self.param_section(key, params_group)).collect();
        definitions.sort_by_key(|section| section.kind == SectionKind::StandardParams);
        groups.map(|spec| self.group_section(spec)).chain(definitions).collect()
    }

    fn param_section(self, key: DefKey, group: Option<GroupId>) -> SettingsSection {
        let definition = self.library().get(key);
        // The rules belong to no group.
        let group = group.filter(|_| !matches!(definition.kind, Kind::Rules { .. }));
        let is_standard = definition.span.file.standard;
        SettingsSection {
            title: definition.name.to_string(),
            kind: if is_standard { SectionKind::StandardParams } else { SectionKind::OwnParams },
            settings: definition.params.iter().map(|param| self.param_setting(key, param, group)).collect(),
        }
    }

    fn param_setting(self, key: DefKey, param: &Param, group: Option<GroupId>) -> Setting {
        let definition = self.library().get(key);
        let value = self.library().params(key, group).get(&param.name).unwrap_or(&param.default);
        let mut path = Vec::new();
        if let Some(group) = group {
            path.extend(["groups", &self.world().group(group).name]);
        }
        path.extend(["params", &definition.name_in_files, &param.name]);
        Setting {
            label: param.name.to_string(),
            path: path.into_iter().map(String::from).collect(),
            value: param_value(definition, param, value),
            help: SettingHelp::Param {
                comment: param.comment.as_deref().map(str::to_owned),
                default: ValueReport::of(self.world(), &param.default),
                set_separately_for: if group.is_none() {
                    self.groups_that_differ(key, param, value)
                } else {
                    Vec::new()
                },
            },
        }
    }

    fn groups_that_differ(self, key: DefKey, param: &Param, value: &Value) -> Vec<String> {
        let groups = (0..self.world().groups.len()).map(GroupId::at);
        let differing = groups.filter(|&group| self.library().params(key, Some(group)).get(&param.name) != Some(value));
        differing.map(|group| self.world().group(group).name.to_string()).collect()
    }
}

fn param_value(definition: &Definition, param: &Param, value: &Value) -> SettingValue {
    match value {
        Value::Number(number) if number.is_finite() => slider(param, *number),
        Value::Bool(flag) => SettingValue::Flag(*flag),
        Value::Text(text) if param.name == "selection" && definition.repertoire().is_some() => {
            let options = SelectionRule::ALL.map(|rule| rule.name().to_owned()).into();
            SettingValue::Word { value: text.to_string(), options }
        }
        Value::Text(text) => SettingValue::Word { value: text.to_string(), options: Vec::new() },
        other => SettingValue::Toml(toml_of(other)),
    }
}

fn slider(param: &Param, value: f64) -> SettingValue {
    let usual = param.default.as_number().filter(|default| default.is_finite()).unwrap_or(value);
    let reach = if usual == 0.0 { REACH_FROM_ZERO } else { REACH_IN_DEFAULTS * usual.abs() };
    let is_useful = |bound: f64| bound.abs() <= FURTHEST_USEFUL_BOUND * reach;
    let low_without_bound = if usual < 0.0 { -reach } else { param.min.max(0.0) };
    SettingValue::Number {
        value,
        low: if is_useful(param.min) { param.min } else { low_without_bound },
        high: if is_useful(param.max) { param.max } else { reach },
        whole: false,
    }
}
