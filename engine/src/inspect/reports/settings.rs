//! The report of every group setting and every param, for a panel of sliders and fields.

use serde::{Deserialize, Serialize};

use crate::inspect::values::ValueReport;
use crate::mind::InferredRemember;

/// The settings of one group, or the params of one definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SettingsSection {
    /// The name of the group or the definition.
    pub title: String,
    /// Which of those it is.
    pub kind: SectionKind,
    /// In the order in which to show them.
    pub settings: Vec<Setting>,
}

/// What a [`SettingsSection`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionKind {
    /// A group.
    Group,
    /// A definition of the pack, or of a pack that it depends on.
    OwnParams,
    /// A definition of the standard library.
    StandardParams,
}

/// One thing that can be set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Its key, with a dot if it is inside a small table.
    pub label: String,
    /// The keys that lead to it in the scenario.
    pub path: Vec<String>,
    /// What it is now.
    pub value: SettingValue,
    /// What there is to tell of it.
    pub help: SettingHelp,
}

/// A setting's value, in the form in which it is edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SettingValue {
    /// A number. One may be typed beyond the slider's ends, and is then checked like any other.
    Number {
        /// What it is now.
        value: f64,
        /// The slider's left end.
        low: f64,
        /// The slider's right end.
        high: f64,
        /// Whether it takes only whole numbers.
        whole: bool,
    },
    /// A boolean.
    Flag(bool),
    /// A string.
    Word {
        /// What it is now.
        value: String,
        /// What it can be. With none, it can be any text.
        options: Vec<String>,
    },
    /// A list or a table, as TOML.
    Toml(String),
}

/// What there is to tell of a setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SettingHelp {
    /// It is a key of a group.
    GroupKey {
        /// What the manual says of it.
        manual: String,
        /// For a `remember` that is not written, what the group records all the same.
        inferred: Option<InferredRemember>,
    },
    /// It is a param of a script.
    Param {
        /// The comment beside it in the script.
        comment: Option<String>,
        /// What the script gives it.
        default: ValueReport,
        /// The groups that have another value for it, if this is its value for everyone.
        set_separately_for: Vec<String>,
    },
}
