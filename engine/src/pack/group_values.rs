//! What a group's settings come to, by their rows in `GROUP_SETTINGS`: for comparing two loads, and for the editor.

use super::groups::GroupSpec;
use super::scenario::Scenario;
use crate::base::Value;
#[cfg(feature = "inspect")]
use crate::config::{Control, NumberRange, SettingDefault, SettingKind, SliderEnd, group_setting};
use crate::config::{GROUP_SETTINGS, GroupSetting, Node};

/// Where a slider stands, and its two ends.
#[cfg(feature = "inspect")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliderState {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Scenario {
    /// A setting's value in the unit that a designer writes it in: as it is written, or else its default. It is nil if
    /// there is neither.
    pub fn group_value(&self, spec: &GroupSpec, setting: &GroupSetting) -> Value {
        match setting.key {
            // These four depend on more than their own key.
            "count" => Value::Number(spec.placement.count as f64),
            "spawn" => spec.placement.spawn.clone().map_or(Value::Nil, Value::Text),
            "color" => Value::text(&spec.group.attributes.color.name),
            "run" => spec.root_call.call.as_ref().map_or(Value::Nil, |call| Value::text(&call.name)),
            key => {
                let path = ["groups", spec.group.name.as_str()].into_iter().chain(key.split('.'));
                self.root.get_nested(path).map_or_else(|| setting.default_value(), Node::to_value)
            }
        }
    }

    /// The keys of one group that act only at the start of a run, and differ from what they were in `earlier`. Both
    /// scenarios must have a group in that slot.
    pub fn group_keys_needing_restart(&self, earlier: &Self, slot: usize) -> Vec<&'static str> {
        let new = &self.groups[slot];
        let old = &earlier.groups[slot];
        let differs = |setting: &&GroupSetting| match setting.key {
            // These are compared as they were read, and not as they are written. Selectors choose other points when
            // the map is edited, an empty `public` is the same as none, and a group that was removed has no text.
            "at" => new.placement.at != old.placement.at,
            "heading_deg" => new.placement.heading != old.placement.heading,
            "public" => new.group.attributes.public != old.group.attributes.public,
            _ => self.group_value(new, setting) != earlier.group_value(old, setting),
        };
        let only_at_start = GROUP_SETTINGS.iter().filter(|setting| setting.acts_only_at_start);
        only_at_start.filter(differs).map(|setting| setting.key).collect()
    }

    /// `None` unless the group writes the setting as a range.
    #[cfg(feature = "inspect")]
    pub fn group_range(&self, spec: &GroupSpec, setting: &GroupSetting) -> Option<NumberRange> {
        let SettingKind::NumberOrRange { .. } = setting.kind else { return None };
        let value = self.group_value(spec, setting);
        let end = |key: &str| value.as_table()?.get(key)?.as_number();
        Some(NumberRange { min: end("min")?, max: end("max")? })
    }

    /// `None` unless the setting has a slider. With no value it stands at 0, with no limit at its high end, and for a
    /// range at its `min`.
    #[cfg(feature = "inspect")]
    pub fn group_slider(&self, spec: &GroupSpec, setting: &GroupSetting) -> Option<SliderState> {
        let Control::Slider { low, high } = setting.control else { return None };
        let number = |setting: &GroupSetting| match self.group_range(spec, setting) {
            Some(range) => range.min,
            None => self.group_value(spec, setting).as_number().unwrap_or(0.0),
        };
        let high = match high {
            SliderEnd::At(number) => number,
            SliderEnd::WorldDiagonal => self.level.space.size.length().ceil().into(),
            SliderEnd::TickRate => self.tick_rate,
            SliderEnd::Setting(key) => number(group_setting(key)),
        };
        let can_be_unlimited = matches!(setting.default, SettingDefault::Unlimited { .. });
        let value = if can_be_unlimited { number(setting).min(high) } else { number(setting) };
        Some(SliderState { value, low, high })
    }
}
