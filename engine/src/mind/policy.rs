//! How a repertoire chooses and learns. Each setting is a param, so a script, a scenario or a call can give it.

use super::{Call, DefKey, Definition, Library};
use crate::base::{Name, Table, Value, suggest};

/// The largest utility, which keeps sums of squares finite.
pub const LARGEST_UTILITY: f64 = 1e15;

/// Name, default, least and most.
const NUMBERS: [(&str, f64, f64, f64); 6] = [
    ("explore", 0.05, 0.0, 1.0),
    ("temperature", 0.2, 0.001, 100.0),
    ("carry", 0.5, 0.0, 1.0),
    ("window", 50.0, 1.0, 1e9),
    ("dwell", 0.25, 0.0, 3600.0),
    ("longest", 10.0, 0.0, f64::INFINITY),
];
/// The settings that list behaviors.
const LISTS: [&str; 3] = ["behaviors", "also", "urgent"];
const RULES: [(&str, Rule); 3] =
    [("softmax", Rule::Softmax), ("proportional", Rule::Proportional), ("greedy", Rule::Greedy)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Softmax,
    Proportional,
    Greedy,
}

/// The settings of one running repertoire: its `self`, over its params.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub data: &'a Table,
    pub params: &'a Table,
}

/// The settings that a repertoire needs at every think or choice, looked up once.
#[derive(Clone, Debug)]
pub struct Routine {
    pub shares: bool,
    pub learns: bool,
    pub dwell: f64,
    pub longest: f64,
    /// What runs underneath every behavior.
    pub flock: Option<Call>,
    pub behaviors: Vec<DefKey>,
    pub urgent: Vec<DefKey>,
}

/// Every setting, with its default and its bounds.
pub fn settings() -> impl Iterator<Item = (&'static str, Value, f64, f64)> {
    let tables = ["behaviors", "also", "urgent", "preset", "pinned"].map(|name| (name, Value::Table(Table::default())));
    let words = [("selection", Value::text("softmax")), ("flock", Value::Bool(false))];
    let others = tables.into_iter().chain(words).chain(["learn", "share"].map(|name| (name, Value::Bool(true))));
    let numbers = NUMBERS.into_iter().map(|(name, default, min, max)| (name, Value::Number(default), min, max));
    others.map(|(name, default)| (name, default, f64::NEG_INFINITY, f64::INFINITY)).chain(numbers)
}

/// Utilities by behavior. Without quotes, the dots of a name make tables inside tables.
fn flatten(prefix: &str, table: &Table, found: &mut Vec<(Name, f64)>) -> Option<()> {
    table.entries().iter().try_for_each(|(key, value)| match (key.as_text()?, value) {
        (key, Value::Table(inner)) => flatten(&format!("{prefix}{key}."), inner, found),
        (key, Value::Number(utility)) if utility.abs() <= LARGEST_UTILITY => {
            found.push((format!("{prefix}{key}").into(), *utility));
            Some(())
        }
        _ => None,
    })
}

/// A list of names, or one by itself.
fn names(value: &Value) -> Option<Vec<&Name>> {
    value.as_text().map(|name| vec![name]).or_else(|| value.as_table()?.as_list()?.map(Value::as_text).collect())
}

impl<'a> Policy<'a> {
    fn get(&self, name: &str) -> &'a Value {
        self.data.get(name).or_else(|| self.params.get(name)).unwrap_or(&Value::Nil)
    }

    pub fn number(&self, name: &str) -> f64 {
        self.get(name).as_number().unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        *self.get(name) == Value::Bool(true)
    }

    pub fn rule(&self) -> Rule {
        let word = self.get("selection").as_text();
        RULES.iter().find(|(name, _)| word.is_some_and(|word| word == name)).map_or(Rule::Softmax, |(_, rule)| *rule)
    }

    /// What `preset` or `pinned` gives a behavior.
    pub fn utility(&self, setting: &str, behavior: &Name) -> Option<f64> {
        self.utilities(setting).into_iter().rfind(|(name, _)| name == behavior).map(|(_, utility)| utility)
    }

    pub fn utilities(&self, setting: &str) -> Vec<(Name, f64)> {
        let mut found = Vec::new();
        self.get(setting).as_table().and_then(|table| flatten("", table, &mut found));
        found
    }

    pub fn routine(&self, library: &Library, repertoire: &Definition) -> Routine {
        let keys =
            |lists| self.members(lists, library, repertoire).iter().filter_map(|name| library.named(name)).collect();
        Routine {
            shares: self.flag("share"),
            learns: self.flag("learn"),
            dwell: self.number("dwell"),
            longest: self.number("longest"),
            flock: flocking(self.get("flock")),
            behaviors: keys(&LISTS),
            urgent: keys(&["urgent"]),
        }
    }

    /// The full names of its behaviors, each once, in the order listed.
    pub fn behaviors(&self, library: &Library, repertoire: &Definition) -> Vec<Name> {
        self.members(&LISTS, library, repertoire)
    }

    fn members(&self, lists: &[&str], library: &Library, repertoire: &Definition) -> Vec<Name> {
        let mut found: Vec<Name> = Vec::new();
        for entry in lists.iter().filter_map(|setting| names(self.get(setting))).flatten() {
            for name in library.members(entry, repertoire).unwrap_or_default() {
                if !found.contains(name) {
                    found.push(name.clone());
                }
            }
        }
        found
    }

    /// The entries of its lists that end in `*`.
    pub fn patterns(self) -> impl Iterator<Item = &'a Name> {
        let lists = LISTS.map(|setting| names(self.get(setting)));
        lists.into_iter().flatten().flatten().filter(|entry| entry.ends_with('*'))
    }
}

fn flocking(setting: &Value) -> Option<Call> {
    match setting {
        Value::Bool(true) => Some(Call { name: "flock".into(), args: Table::default() }),
        Value::Table(args) => Some(Call { name: "flock".into(), args: args.clone() }),
        _ => None,
    }
}

impl Library {
    /// The activities whose names begin as a pattern does. Helpers that no script returns are left out.
    pub fn matching(&self, pattern: &str, script: &str) -> Result<Vec<&Definition>, String> {
        let (pack, mut found) = (self.pack_of(script), Vec::new());
        for name in self.name_table.starting_with(pattern.trim_end_matches('*'), pack) {
            let definition = self.named(&self.full_name(&name, pack)?).map(|key| self.get(key));
            found.extend(definition.filter(|def| def.is_activity() && !def.name.contains('#')));
        }
        Ok(found)
    }

    /// What one entry of `behaviors` stands for.
    fn members<'a>(&'a self, entry: &'a Name, repertoire: &Definition) -> Result<Vec<&'a Name>, String> {
        if entry.ends_with('*') {
            let fits = |def: &&Definition| def.name != repertoire.name && def.check_args(&Table::default()).is_ok();
            return Ok(self
                .matching(entry, &repertoire.script)?
                .into_iter()
                .filter(fits)
                .map(|def| &def.name)
                .collect());
        }
        if self.named(entry).is_none() && !self.matching(&format!("{entry}."), &repertoire.script)?.is_empty() {
            return Err(format!("`{entry}` is a folder of behaviors; for all of them, write `{entry}.*`"));
        }
        let member = self.get(self.resolve(entry, &repertoire.script, ("an activity", Definition::is_activity))?);
        match member.check_args(&Table::default()) {
            _ if member.name == repertoire.name => Err(format!("`{entry}` cannot be one of its own behaviors")),
            Err(message) => Err(format!("{message}; a repertoire gives none, so wrap the call in a behavior's `run`")),
            Ok(()) => Ok(vec![&member.name]),
        }
    }

    /// Whether a param of `definition` may be set to `value`.
    pub fn check_param(&self, definition: &Definition, name: &str, value: &Value) -> Result<(), String> {
        let Some(param) = definition.param(name) else { return Ok(()) };
        match name {
            _ if definition.repertoire().is_none() => param.check(value),
            _ if LISTS.contains(&name) => names(value)
                .ok_or_else(|| format!("`{name}` must be a list of names in quotes; to give arguments, wrap the call in a behavior's `run`"))?
                .into_iter()
                .try_for_each(|entry| self.members(entry, definition).map(drop)),
            "preset" | "pinned" => {
                let mut found = Vec::new();
                value.as_table().and_then(|table| flatten("", table, &mut found)).ok_or_else(|| {
                    format!("`{name}` must be a table from the names of behaviors to numbers of at most {LARGEST_UTILITY:e}")
                })?;
                found.iter().try_for_each(|(name, _)| self.resolve(name, "", ("an activity", Definition::is_activity)).map(drop))
            }
            "flock" if matches!(value, Value::Bool(_) | Value::Table(_)) => {
                flocking(value).map_or(Ok(()), |call| self.activity(&call, "").map(drop))
            }
            "flock" => Err(format!("`flock` must be true, false or a table of options, not {}", value.kind())),
            "selection" => param.check(value).and_then(|()| {
                let (word, known) = (value.as_text().map_or("", Name::as_str), RULES.map(|(name, _)| name));
                let advice = || format!("there is no selection rule `{word}`; {}", suggest(word, known, ""));
                known.contains(&word).then_some(()).ok_or_else(advice)
            }),
            _ => param.check(value),
        }
    }
}
