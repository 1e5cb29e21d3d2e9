//! Reading a group's settings by their keys, with the ranges and defaults that their rows give.

use std::collections::BTreeMap;

use super::document::Node;
use super::fields::Fields;
use super::group_settings::{group_keys, group_setting, group_tables, settings_in_table};
use super::range::NumberRange;
use super::setting::{GroupSetting, SettingDefault, SettingKind, list_words};
use crate::base::{Name, suggest};

/// Each method panics unless its key has a row of the kind that it reads. Every group reads every key, so such a slip
/// shows in the first scenario that is loaded.
pub struct GroupReader<'a> {
    group: Fields<'a>,
    /// The small tables that the group writes, such as `sight`, by key.
    tables: BTreeMap<&'static str, Fields<'a>>,
}

impl<'a> GroupReader<'a> {
    /// Complains of every key that has no row.
    pub fn new(group: &Fields<'a>) -> Self {
        group.allow(&group_keys());
        let mut tables = BTreeMap::new();
        for key in group_tables() {
            if let Some(table) = group.table(key) {
                let known: Vec<&str> = settings_in_table(key).map(GroupSetting::inner_key).collect();
                table.allow(&known);
                tables.insert(key, table);
            }
        }
        Self { group: group.clone(), tables }
    }

    /// The table that a setting is written in, if the group has that table.
    fn table_of(&self, setting: &GroupSetting) -> Option<&Fields<'a>> {
        match setting.table() {
            Some(table) => self.tables.get(table),
            None => Some(&self.group),
        }
    }

    /// A number whose row has no fixed default.
    pub fn optional_number(&self, key: &str) -> Option<f64> {
        let setting = group_setting(key);
        let SettingKind::Number { min, max } = setting.kind else { panic!("`{key}` is not a number") };
        self.table_of(setting)?.number(setting.inner_key(), min, max)
    }

    pub fn number(&self, key: &str) -> f64 {
        let default = group_setting(key).default_value().as_number().expect("the row has a number as its default");
        self.optional_number(key).unwrap_or(default)
    }

    pub fn float(&self, key: &str) -> f32 {
        self.number(key) as f32
    }

    pub fn range(&self, key: &str) -> NumberRange {
        let setting = group_setting(key);
        let SettingKind::NumberOrRange { min, max } = setting.kind else { panic!("`{key}` cannot be a range") };
        let SettingDefault::Number(default) = setting.default else { panic!("`{key}` has no number as its default") };
        let read = |table: &Fields| table.number_or_range(setting.inner_key(), NumberRange { min, max });
        self.table_of(setting).and_then(read).unwrap_or(NumberRange::only(default))
    }

    /// A whole number whose row has no fixed default.
    pub fn optional_whole(&self, key: &str) -> Option<u32> {
        let setting = group_setting(key);
        let SettingKind::Whole { min, max } = setting.kind else { panic!("`{key}` is not a whole number") };
        self.table_of(setting)?.whole(setting.inner_key(), min, max)
    }

    pub fn flag(&self, key: &str) -> bool {
        let setting = group_setting(key);
        let SettingDefault::Flag(default) = setting.default else { panic!("`{key}` is not a flag with a default") };
        self.table_of(setting).and_then(|table| table.flag(setting.inner_key())).unwrap_or(default)
    }

    pub fn text(&self, key: &str) -> Option<Name> {
        let setting = group_setting(key);
        self.table_of(setting)?.text(setting.inner_key())
    }

    /// One of the row's words.
    pub fn word(&self, key: &str) -> &'static str {
        let setting = group_setting(key);
        let SettingKind::Word { options, noun } = setting.kind else { panic!("`{key}` is not a word") };
        let SettingDefault::Word(default) = setting.default else { panic!("`{key}` has no word as its default") };
        let Some(table) = self.table_of(setting) else { return default };
        let Some(written) = table.text(setting.inner_key()) else { return default };
        if let Some(word) = find_word(options, &written) {
            return word;
        }
        let message = match noun {
            Some(noun) => format!("there is no {noun} `{written}`; {}", suggest(&written, options, "")),
            None => format!("a group's `{key}` is {}, not \"{written}\"", list_words(options, in_quotes, "or")),
        };
        table.complain(setting.inner_key(), message);
        default
    }

    /// A list of the row's words; `None` if the group does not write one.
    pub fn words(&self, key: &str) -> Option<Vec<&'static str>> {
        let setting = group_setting(key);
        let SettingKind::Words { options } = setting.kind else { panic!("`{key}` is not a list of words") };
        let table = self.table_of(setting)?;
        let expected = || format!("a list of any of {}", list_words(options, in_quotes, "and"));
        let convert = |node: &'a Node| node.as_list()?.iter().map(Node::as_text).collect::<Option<Vec<&Name>>>();
        let mut words = Vec::new();
        for written in table.read(setting.inner_key(), expected, convert)? {
            match find_word(options, written) {
                Some(word) => words.push(word),
                None => {
                    let message = format!("`{key}` cannot list `{written}`; {}", suggest(written, options, ""));
                    table.complain(setting.inner_key(), message);
                }
            }
        }
        Some(words)
    }
}

fn find_word(options: &[&'static str], written: &str) -> Option<&'static str> {
    options.iter().copied().find(|option| *option == written)
}

fn in_quotes(word: &str) -> String {
    format!("\"{word}\"")
}
