//! The manual's tables of a group's settings.

use super::group_settings::GROUP_SETTINGS;
use super::setting::{GroupSetting, SettingDefault, SettingKind, Topic, list_words};

const HEADINGS: [(Topic, &str); 5] = [
    (Topic::Start, "Where they start"),
    (Topic::Activity, "What they do"),
    (Topic::Body, "Their bodies"),
    (Topic::Senses, "Their senses"),
    (Topic::Attributes, "Their colour, tags and public data"),
];

/// The tables of a group's settings in Markdown, exactly as `docs/scenarios.md` must hold them.
pub fn group_settings_reference() -> String {
    let mut text = String::new();
    for (topic, heading) in HEADINGS {
        text += &format!("\n### {heading}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
        for setting in GROUP_SETTINGS.iter().filter(|setting| setting.topic == topic) {
            let cells = [format!("`{}`", setting.key), values(setting), default(setting), meaning(setting)];
            text += &format!("| {} |\n", cells.join(" | "));
        }
    }
    text
}

fn values(setting: &GroupSetting) -> String {
    let values = match setting.kind {
        SettingKind::Number { min, max } | SettingKind::NumberOrRange { min, max } => {
            format!("{} to {}", with_commas(min), with_commas(max))
        }
        SettingKind::Whole { min, max } => format!("{} to {}", with_commas(min.into()), with_commas(max.into())),
        SettingKind::Flag => "true or false".into(),
        SettingKind::Word { options, .. } => list_words(options, as_code, "or"),
        SettingKind::Words { options } => format!("a list of any of {}", list_words(options, as_code, "and")),
        SettingKind::Text => "a string".into(),
        SettingKind::Activity => "an activity's name".into(),
        SettingKind::Place => "a place's name".into(),
        SettingKind::Color => "a colour".into(),
        SettingKind::Names => "a list of names".into(),
        SettingKind::Positions => "points or selectors".into(),
        SettingKind::Table | SettingKind::Params => "a table".into(),
    };
    match setting.unit {
        Some(unit) => format!("{values} {unit}"),
        None => values,
    }
}

fn default(setting: &GroupSetting) -> String {
    match setting.default {
        SettingDefault::None => String::new(),
        SettingDefault::Number(number) => with_commas(number),
        SettingDefault::Flag(flag) => flag.to_string(),
        SettingDefault::Word(word) => as_code(word),
        SettingDefault::Unlimited { words, .. } | SettingDefault::Described(words) => words.into(),
    }
}

fn meaning(setting: &GroupSetting) -> String {
    let mut sentences = vec![setting.help];
    sentences.extend(setting.details);
    if matches!(setting.kind, SettingKind::NumberOrRange { .. }) {
        sentences.push("It may be a [range](#agents-that-differ).");
    }
    if setting.acts_only_at_start {
        sentences.push("An edit to it needs a restart.");
    }
    sentences.join(" ")
}

fn as_code(word: &str) -> String {
    format!("`\"{word}\"`")
}

/// 1,000,000 for a million. A number with a fraction is left as it is.
fn with_commas(number: f64) -> String {
    if number.abs() < 1000.0 || number.fract() != 0.0 {
        return number.to_string();
    }
    let thousands = (number / 1000.0).trunc();
    format!("{},{:03}", with_commas(thousands), number.abs() % 1000.0)
}
