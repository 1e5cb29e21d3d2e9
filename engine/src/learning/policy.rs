//! The settings that say how a repertoire chooses and learns. Each is a param, so a script, a scenario or a call can
//! give it.

use crate::base::{Name, Table, Value, suggest};

/// The largest utility, which keeps sums of squares finite.
pub const LARGEST_UTILITY: f64 = 1e15;

/// The settings that list behaviors.
pub const BEHAVIOR_LISTS: [&str; 3] = ["behaviors", "also", "urgent"];

/// A setting that every repertoire has. The bounds matter only if it is a number.
pub struct RepertoireSetting {
    pub name: &'static str,
    pub default: Value,
    pub min: f64,
    pub max: f64,
}

/// Every setting of a repertoire.
pub fn repertoire_settings() -> impl Iterator<Item = RepertoireSetting> {
    let unbounded = |name, default| RepertoireSetting { name, default, min: f64::NEG_INFINITY, max: f64::INFINITY };
    let table = |name| unbounded(name, Value::Table(Table::default()));
    let settings = [
        table("behaviors"),
        table("also"),
        table("urgent"),
        table("preset"),
        table("pinned"),
        unbounded("selection", Value::text("softmax")),
        unbounded("flock", Value::Bool(false)),
        unbounded("learn", Value::Bool(true)),
        unbounded("share", Value::Bool(true)),
        RepertoireSetting { name: "explore", default: Value::Number(0.05), min: 0.0, max: 1.0 },
        RepertoireSetting { name: "temperature", default: Value::Number(0.2), min: 0.001, max: 100.0 },
        RepertoireSetting { name: "carry", default: Value::Number(0.5), min: 0.0, max: 1.0 },
        RepertoireSetting { name: "window", default: Value::Number(50.0), min: 1.0, max: 1e9 },
        RepertoireSetting { name: "dwell", default: Value::Number(0.25), min: 0.0, max: 3600.0 },
        RepertoireSetting { name: "longest", default: Value::Number(10.0), min: 0.0, max: f64::INFINITY },
    ];
    settings.into_iter()
}

/// How the utilities of the behaviors that apply become their chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionRule {
    Softmax,
    Proportional,
    Greedy,
}

impl SelectionRule {
    pub const ALL: [Self; 3] = [Self::Softmax, Self::Proportional, Self::Greedy];

    /// The word for the rule in the `selection` setting.
    pub fn name(self) -> &'static str {
        match self {
            Self::Softmax => "softmax",
            Self::Proportional => "proportional",
            Self::Greedy => "greedy",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }

    /// From the setting `selection`.
    pub fn parse(setting: &Value) -> Result<Self, String> {
        let word = setting.as_text().map_or("", Name::as_str);
        Self::named(word).ok_or_else(|| {
            format!("there is no selection rule `{word}`; {}", suggest(word, Self::ALL.map(Self::name), ""))
        })
    }
}

/// One entry of the `preset` or `pinned` setting.
pub struct GivenUtility {
    pub behavior: Name,
    pub utility: f64,
}

/// The entries of a `preset` or `pinned` setting, or `None` if it is not a table from names to utilities.
pub fn parse_utilities(setting: &Value) -> Option<Vec<GivenUtility>> {
    let mut found = Vec::new();
    collect_utilities("", setting.as_table()?, &mut found)?;
    Some(found)
}

/// Adds a table's utilities to `found`, and stops with `None` at the first entry that is not one. It looks into inner
/// tables, because TOML makes those of a name with dots that is written without quotes.
fn collect_utilities(prefix: &str, table: &Table, found: &mut Vec<GivenUtility>) -> Option<()> {
    for (key, value) in table.entries() {
        let key = key.as_text()?;
        match value {
            Value::Table(inner) => collect_utilities(&format!("{prefix}{key}."), inner, found)?,
            Value::Number(utility) if utility.abs() <= LARGEST_UTILITY => {
                found.push(GivenUtility { behavior: format!("{prefix}{key}").into(), utility: *utility });
            }
            _ => return None,
        }
    }
    Some(())
}

/// The names in one of the `BEHAVIOR_LISTS`, which may also be a single name. `None` if it is neither.
pub fn listed_names(setting: &Value) -> Option<Vec<&Name>> {
    match setting {
        Value::Text(name) => Some(vec![name]),
        Value::Table(table) => table.as_list()?.map(Value::as_text).collect(),
        _ => None,
    }
}

/// Knows which definition a name means.
pub trait FullNames {
    /// The full name of what `name` means in a script, if it means anything.
    fn full_name_in(&self, name: &str, script: &str) -> Option<&Name>;
}

/// The settings of one running repertoire. A field of its `self` overrides the param of the same name.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    /// The repertoire's `self`.
    pub data: &'a Table,
    pub params: &'a Table,
    /// The repertoire's script, in which the names of its behaviors are looked up.
    pub script: &'a str,
    pub names: &'a dyn FullNames,
}

impl<'a> Policy<'a> {
    pub fn setting(&self, name: &str) -> &'a Value {
        self.data.get(name).or_else(|| self.params.get(name)).unwrap_or(&Value::Nil)
    }

    pub fn number(&self, name: &str) -> f64 {
        self.setting(name).as_number().unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        *self.setting(name) == Value::Bool(true)
    }

    pub fn learns(&self) -> bool {
        self.flag("learn")
    }

    pub fn selection_rule(&self) -> SelectionRule {
        let word = self.setting("selection").as_text();
        word.and_then(|word| SelectionRule::named(word)).unwrap_or(SelectionRule::Softmax)
    }

    /// The utility that a behavior starts with, if the `preset` setting gives it one.
    pub fn preset(&self, behavior: &Name) -> Option<f64> {
        self.given_utility("preset", behavior)
    }

    /// The utility that a behavior has whatever is learned, if the `pinned` setting gives it one.
    pub fn pinned(&self, behavior: &Name) -> Option<f64> {
        self.given_utility("pinned", behavior)
    }

    pub fn preset_utilities(&self) -> Vec<GivenUtility> {
        self.given_utilities("preset")
    }

    pub fn pinned_utilities(&self) -> Vec<GivenUtility> {
        self.given_utilities("pinned")
    }

    fn given_utility(&self, setting: &str, behavior: &Name) -> Option<f64> {
        let given = self.given_utilities(setting).into_iter().rfind(|given| given.behavior == *behavior)?;
        Some(given.utility)
    }

    /// The entries of a setting, by full name, up to the first mistake. `Library::check_param` reports such mistakes.
    fn given_utilities(&self, setting: &str) -> Vec<GivenUtility> {
        let mut found = Vec::new();
        if let Some(table) = self.setting(setting).as_table() {
            collect_utilities("", table, &mut found);
        }
        for given in &mut found {
            if let Some(full_name) = self.names.full_name_in(&given.behavior, self.script) {
                given.behavior = full_name.clone();
            }
        }
        found
    }

    /// The entries of some of the `BEHAVIOR_LISTS`, as they were written.
    pub fn list_entries(self, lists: &'a [&str]) -> impl Iterator<Item = &'a Name> {
        lists.iter().filter_map(move |list| listed_names(self.setting(list))).flatten()
    }

    /// The entries of the `BEHAVIOR_LISTS` that end in `*`.
    pub fn patterns(self) -> impl Iterator<Item = &'a Name> {
        self.list_entries(&BEHAVIOR_LISTS).filter(|entry| entry.ends_with('*'))
    }
}
