//! A repertoire's settings as they stand under a library: checking them, and finding the behaviors that they name.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::base::{Code, GroupId, Name, Table, Value};
use crate::learning::{
    BEHAVIOR_LISTS, FullNames, LARGEST_UTILITY, Policy, SelectionRule, listed_names, parse_utilities,
    repertoire_settings,
};
use crate::mind::activity::Activity;
use crate::mind::definition::{Call, DefKey, Definition};
use crate::mind::library::{Library, Wanted};
use crate::mind::outcome::Outcome;
use crate::mind::routine::Routine;
use crate::mind::thinker::Thinker;

static SETTING_NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| repertoire_settings().map(|setting| setting.name).collect());

/// The settings of a running repertoire.
pub fn policy_of<'a: 'p, 'p>(thinker: &Thinker<'a>, activity: &'p Activity) -> Policy<'p> {
    Policy { data: &activity.data, ..thinker.library.policy(activity.def, thinker.context.group()) }
}

/// The routine of a running repertoire, which ends if a setting is wrong. Its params were checked when they were loaded,
/// but a call or a callback may have put anything over them.
pub fn checked_routine<'a>(thinker: &mut Thinker<'a>, activity: &Activity) -> Result<Cow<'a, Routine>, Outcome> {
    let library = thinker.library;
    let definition = library.get(activity.def);
    let mut overrides = activity.data.fields().filter(|(name, _)| SETTING_NAMES.contains(&name.as_str())).peekable();
    if overrides.peek().is_none() {
        return Ok(Cow::Borrowed(routine_of_params(thinker, activity)));
    }
    for (name, value) in overrides {
        if let Err(message) = library.check_param(definition, name, value) {
            return Err(thinker.report_mistake(Code::BadValue, message));
        }
    }
    Ok(Cow::Owned(policy_of(thinker, activity).routine(library, definition)))
}

/// The routine of a running repertoire, with whatever is wrong in its settings left out.
pub fn unchecked_routine<'a>(thinker: &Thinker<'a>, activity: &Activity) -> Cow<'a, Routine> {
    if activity.data.is_empty() {
        return Cow::Borrowed(routine_of_params(thinker, activity));
    }
    Cow::Owned(policy_of(thinker, activity).routine(thinker.library, thinker.library.get(activity.def)))
}

/// What a repertoire's params come to for the agent's group, which is worked out once for all its agents.
fn routine_of_params<'a>(thinker: &Thinker<'a>, activity: &Activity) -> &'a Routine {
    let library = thinker.library;
    let group = thinker.context.group().unwrap_or_default();
    library.routine_cache(activity.def, group).get_or_init(|| {
        let policy = library.policy(activity.def, Some(group));
        Box::new(policy.routine(library, library.get(activity.def)))
    })
}

impl Policy<'_> {
    fn routine(&self, library: &Library, repertoire: &Definition) -> Routine {
        let keys_in = |lists: &[&str]| -> Vec<DefKey> {
            self.behaviors_in(lists, library, repertoire).iter().filter_map(|name| library.named(name)).collect()
        };
        Routine {
            shares: self.flag("share"),
            learns: self.learns(),
            dwell: self.number("dwell"),
            longest: self.number("longest"),
            flock: flock_call(self.setting("flock")),
            behaviors: keys_in(&BEHAVIOR_LISTS),
            urgent: keys_in(&["urgent"]),
        }
    }

    /// The full names of a repertoire's behaviors, each once, in the order in which they are listed.
    pub fn behaviors(&self, library: &Library, repertoire: &Definition) -> Vec<Name> {
        self.behaviors_in(&BEHAVIOR_LISTS, library, repertoire)
    }

    fn behaviors_in(&self, lists: &[&str], library: &Library, repertoire: &Definition) -> Vec<Name> {
        let mut found: Vec<Name> = Vec::new();
        for entry in self.list_entries(lists) {
            for name in library.behaviors_meant_by(entry, repertoire).unwrap_or_default() {
                if !found.contains(name) {
                    found.push(name.clone());
                }
            }
        }
        found
    }
}

/// The call that the `flock` setting stands for, if it is on.
fn flock_call(setting: &Value) -> Option<Call> {
    let args = match setting {
        Value::Bool(true) => Table::default(),
        Value::Table(args) => args.clone(),
        _ => return None,
    };
    Some(Call { name: "flock".into(), args })
}

/// A name is looked up as in the repertoire's lists. Failing that it may be a full name, as the window writes.
impl FullNames for Library {
    fn full_name_in(&self, name: &str, script: &str) -> Option<&Name> {
        let key = self.look_up(name, script).ok().flatten().or_else(|| self.named(name))?;
        Some(&self.get(key).name)
    }
}

impl Library {
    /// The settings of a repertoire whose `self` overrides none of its params.
    pub fn policy(&self, repertoire: DefKey, group: Option<GroupId>) -> Policy<'_> {
        let script = &self.get(repertoire).script;
        Policy { data: const { &Table::EMPTY }, params: self.params(repertoire, group), script, names: self }
    }

    /// The activities whose names begin as a pattern does. Inline definitions, which no script returns, are left out.
    pub fn matching(&self, pattern: &str, script: &str) -> Result<Vec<&Definition>, String> {
        let pack = self.pack_of(script);
        let mut found = Vec::new();
        for name in self.name_table.starting_with(pattern.trim_end_matches('*'), pack) {
            let Some(key) = self.named(&self.full_name(&name, pack)?) else { continue };
            let definition = self.get(key);
            if definition.is_activity() && !definition.is_inline() {
                found.push(definition);
            }
        }
        Ok(found)
    }

    /// The full names of the behaviors that one entry of a repertoire's lists stands for.
    fn behaviors_meant_by(&self, entry: &Name, repertoire: &Definition) -> Result<Vec<&Name>, String> {
        let script = &repertoire.script;
        let no_args = Table::default();
        if entry.ends_with('*') {
            let fits = |other: &&Definition| other.name != repertoire.name && other.check_args(&no_args).is_ok();
            let matches = self.matching(entry, script)?;
            return Ok(matches.into_iter().filter(fits).map(|behavior| &behavior.name).collect());
        }
        if self.named(entry).is_none() && !self.matching(&format!("{entry}."), script)?.is_empty() {
            return Err(format!("`{entry}` is a folder of behaviors; for all of them, write `{entry}.*`"));
        }
        let behavior = self.get(self.resolve(entry, script, Wanted::ACTIVITY)?);
        if behavior.name == repertoire.name {
            return Err(format!("`{entry}` cannot be one of its own behaviors"));
        }
        if let Err(message) = behavior.check_args(&no_args) {
            return Err(format!("{message}; a repertoire gives none, so wrap the call in a behavior's `run`"));
        }
        Ok(vec![&behavior.name])
    }

    /// Checks that a param of `definition` may be set to `value`. A repertoire's settings have rules of their own.
    pub fn check_param(&self, definition: &Definition, name: &str, value: &Value) -> Result<(), String> {
        let Some(param) = definition.param(name) else { return Ok(()) };
        let is_selection_of_choice = definition.choice().is_some() && name == "selection";
        if definition.repertoire().is_none() && !is_selection_of_choice {
            return param.check(value);
        }
        match name {
            _ if BEHAVIOR_LISTS.contains(&name) => self.check_behavior_list(definition, name, value),
            "preset" | "pinned" => self.check_utilities(definition, name, value),
            "flock" => self.check_flock(value),
            "selection" => {
                param.check(value)?;
                SelectionRule::parse(value).map(drop)
            }
            _ => param.check(value),
        }
    }

    fn check_behavior_list(&self, repertoire: &Definition, setting: &str, value: &Value) -> Result<(), String> {
        let Some(entries) = listed_names(value) else {
            return Err(format!(
                "`{setting}` must be a list of names in quotes; to give arguments, wrap the call in a behavior's `run`"
            ));
        };
        for entry in entries {
            self.behaviors_meant_by(entry, repertoire)?;
        }
        Ok(())
    }

    fn check_utilities(&self, repertoire: &Definition, setting: &str, value: &Value) -> Result<(), String> {
        let Some(utilities) = parse_utilities(value) else {
            return Err(format!(
                "`{setting}` must be a table from the names of behaviors to numbers of at most {LARGEST_UTILITY:e}"
            ));
        };
        for given in utilities {
            let in_script = self.resolve(&given.behavior, &repertoire.script, Wanted::ACTIVITY);
            in_script.or_else(|complaint| self.resolve(&given.behavior, "", Wanted::ACTIVITY).or(Err(complaint)))?;
        }
        Ok(())
    }

    fn check_flock(&self, value: &Value) -> Result<(), String> {
        if !matches!(value, Value::Bool(_) | Value::Table(_)) {
            return Err(format!("`flock` must be true, false or a table of options, not {}", value.kind()));
        }
        if let Some(call) = flock_call(value) {
            self.activity(&call, "")?;
        }
        Ok(())
    }
}
