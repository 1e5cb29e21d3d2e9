//! What a row of the table of group settings can say.

// Only the editor's sliders, the schema and the manual read the words of a row.
#![cfg_attr(not(feature = "inspect"), allow(dead_code))]

use crate::base::Value;

/// One key of `[groups.NAME]`.
#[derive(Clone, Copy, Debug)]
pub struct GroupSetting {
    /// A key inside one of the group's small tables is dotted, as `sight.range` is.
    pub key: &'static str,
    pub topic: Topic,
    pub kind: SettingKind,
    pub default: SettingDefault,
    /// In the plural, as "metres a second"; `None` for a setting that is not a measure.
    pub unit: Option<&'static str>,
    /// Plain sentences, for the tooltip, the schema and the manual.
    pub help: &'static str,
    /// Further sentences in Markdown, for the manual alone.
    pub details: Option<&'static str>,
    pub control: Control,
    /// Whether an edit to the setting needs a restart to take effect.
    pub acts_only_at_start: bool,
}

/// The heading that the manual has a setting under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Start,
    Activity,
    Body,
    Senses,
    Attributes,
}

/// The values that a setting takes. A range includes both its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingKind {
    Number {
        min: f64,
        max: f64,
    },
    /// A number, or `{ min = a, max = b }` for each agent to have its own. The bounds hold for both `a` and `b`.
    NumberOrRange {
        min: f64,
        max: f64,
    },
    Whole {
        min: u32,
        max: u32,
    },
    Flag,
    /// One of a few words.
    Word {
        options: &'static [&'static str],
        /// What such a word is called, if a message can say "there is no gait `step`".
        noun: Option<&'static str>,
    },
    /// A list of any of a few words. An empty list is not the same as none.
    Words {
        options: &'static [&'static str],
    },
    Text,
    /// The name of an activity.
    Activity,
    /// The name of a place.
    Place,
    Color,
    /// A list of names, or one name by itself.
    Names,
    /// A list of points, or selectors for things in a map.
    Positions,
    /// A table of plain data for scripts.
    Table,
    /// A table of params for each of some scripts.
    Params,
}

/// What a setting is when a group does not write it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingDefault {
    /// It is simply absent, or empty.
    None,
    Number(f64),
    Flag(bool),
    Word(&'static str),
    /// A number so large that it limits nothing, with the words that the manual has for it.
    Unlimited {
        number: f64,
        words: &'static str,
    },
    /// It depends on other things, as these words in Markdown tell.
    Described(&'static str),
}

/// How the editor lets a designer change a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// The setting is not in the panel.
    Hidden,
    /// A checkbox, a menu or a text field, as suits the setting's kind.
    Field,
    /// A slider over the values that are likely to be of use. Others can still be typed.
    Slider { low: f64, high: SliderEnd },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SliderEnd {
    At(f64),
    /// The distance across the world from corner to corner.
    WorldDiagonal,
    TickRate,
    /// The group's value of the setting with this key, or its `min` if that is a range.
    Setting(&'static str),
}

impl GroupSetting {
    /// A row with no default and no unit, which has a field in the editor and takes effect on a reload.
    pub(super) const fn new(key: &'static str, topic: Topic, kind: SettingKind) -> Self {
        Self {
            key,
            topic,
            kind,
            default: SettingDefault::None,
            unit: None,
            help: "",
            details: None,
            control: Control::Field,
            acts_only_at_start: false,
        }
    }

    pub(super) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn by_default(self, default: SettingDefault) -> Self {
        Self { default, ..self }
    }

    pub(super) const fn unit(self, unit: &'static str) -> Self {
        Self { unit: Some(unit), ..self }
    }

    pub(super) const fn details(self, details: &'static str) -> Self {
        Self { details: Some(details), ..self }
    }

    pub(super) const fn slider(self, low: f64, high: SliderEnd) -> Self {
        Self { control: Control::Slider { low, high }, ..self }
    }

    pub(super) const fn hidden(self) -> Self {
        Self { control: Control::Hidden, ..self }
    }

    pub(super) const fn only_at_start(self) -> Self {
        Self { acts_only_at_start: true, ..self }
    }

    /// The small table that the setting is in: `sight` for `sight.range`.
    pub fn table(&self) -> Option<&'static str> {
        self.key.split_once('.').map(|(table, _)| table)
    }

    /// The key within its own table: `range` for `sight.range`.
    pub fn inner_key(&self) -> &'static str {
        self.key.split_once('.').map_or(self.key, |(_, key)| key)
    }

    /// The default, or nil if it is not one fixed value.
    pub fn default_value(&self) -> Value {
        match self.default {
            SettingDefault::Number(number) | SettingDefault::Unlimited { number, .. } => Value::Number(number),
            SettingDefault::Flag(flag) => Value::Bool(flag),
            SettingDefault::Word(word) => Value::text(word),
            SettingDefault::None | SettingDefault::Described(_) => Value::Nil,
        }
    }

    /// The help, then the unit.
    pub fn tooltip(&self) -> String {
        match self.unit {
            Some(unit) => format!("{} In {unit}.", self.help),
            None => self.help.to_owned(),
        }
    }
}

/// Words as a sentence lists them, each passed through `quote`: `"a", "b" or "c"`.
pub(super) fn list_words(words: &[&str], quote: impl Fn(&str) -> String, conjunction: &str) -> String {
    let quoted: Vec<String> = words.iter().map(|word| quote(word)).collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}
