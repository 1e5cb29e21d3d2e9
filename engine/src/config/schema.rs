//! The JSON schema of a scenario. The part for a group is made from the table of settings.

use serde_json::{Map, Value as Json, json};

use super::group_settings::{GROUP_SETTINGS, group_tables, settings_in_table};
use super::setting::{GroupSetting, SettingDefault, SettingKind};

/// All of the schema but `#/definitions/group`.
const SCHEMA_WITHOUT_GROUP: &str = include_str!("editor_files/scenario.schema.json");

pub fn scenario_schema() -> String {
    let mut schema: Json = serde_json::from_str(SCHEMA_WITHOUT_GROUP).expect("the schema is valid JSON");
    schema["definitions"]["group"] = group_schema();
    format!("{schema:#}\n")
}

fn group_schema() -> Json {
    let mut group = table_schema(GROUP_SETTINGS.iter().filter(|setting| setting.table().is_none()));
    group["description"] = "A group of agents.".into();
    for key in group_tables() {
        let mut table = table_schema(settings_in_table(key));
        table["description"] = format!("The settings of an agent's {key}.").into();
        group["properties"][key] = table;
    }
    group
}

fn table_schema(settings: impl Iterator<Item = &'static GroupSetting>) -> Json {
    let properties: Map<String, Json> =
        settings.map(|setting| (setting.inner_key().to_owned(), setting_schema(setting))).collect();
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn setting_schema(setting: &GroupSetting) -> Json {
    let mut schema = kind_schema(setting.kind);
    let mut description = setting.tooltip();
    match setting.default {
        SettingDefault::None => {}
        SettingDefault::Number(number) => schema["default"] = json_number(number),
        SettingDefault::Flag(flag) => schema["default"] = flag.into(),
        SettingDefault::Word(word) => schema["default"] = word.into(),
        SettingDefault::Unlimited { words, .. } | SettingDefault::Described(words) => {
            description += &format!(" By default: {words}.");
        }
    }
    schema["description"] = description.into();
    schema
}

fn kind_schema(kind: SettingKind) -> Json {
    match kind {
        SettingKind::Number { min, max } => {
            json!({ "type": "number", "minimum": json_number(min), "maximum": json_number(max) })
        }
        SettingKind::NumberOrRange { min, max } => {
            let end = kind_schema(SettingKind::Number { min, max });
            // Neither end is required, since the other may come from a scenario that this one extends.
            let range = json!({
                "type": "object",
                "description": "A range, within which each agent has its own.",
                "additionalProperties": false,
                "properties": { "min": end, "max": end },
            });
            json!({ "minimum": json_number(min), "maximum": json_number(max), "anyOf": [{ "type": "number" }, range] })
        }
        SettingKind::Whole { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        SettingKind::Flag => json!({ "type": "boolean" }),
        SettingKind::Word { options, .. } => json!({ "type": "string", "enum": options }),
        SettingKind::Words { options } => json!({ "type": "array", "items": { "type": "string", "enum": options } }),
        SettingKind::Text | SettingKind::Activity | SettingKind::Place | SettingKind::Color => {
            json!({ "type": "string" })
        }
        SettingKind::Names => json!({ "allOf": [{ "$ref": "#/definitions/names" }] }),
        SettingKind::Positions => json!({ "type": ["array", "string"] }),
        SettingKind::Table => json!({ "type": "object" }),
        SettingKind::Params => json!({ "allOf": [{ "$ref": "#/definitions/params" }] }),
    }
}

/// A whole number is written with no point, since a text editor copies a default into the file as it stands.
fn json_number(number: f64) -> Json {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}
