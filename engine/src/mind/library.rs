//! Every definition of a pack, by name, with the params that its scenario gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use slotmap::{SecondaryMap, SlotMap};

use super::definition::{Call, Callback, DefKey, Definition, INLINE_SEPARATOR, Kind};
use super::routine::Routine;
use crate::base::outline::Outline;
use crate::base::{Code, Diagnostic, GroupId, Name, NameTable, ROOT, SourceFile, Span, Table, Value, plain, suggest};
use crate::world::Remember;

#[derive(Debug, Default)]
pub struct Library {
    definitions: SlotMap<DefKey, Definition>,
    /// By full name.
    names: BTreeMap<Name, DefKey>,
    pub name_table: NameTable,
    /// For each script that returns several definitions, their short names.
    siblings: BTreeMap<Name, BTreeMap<Name, DefKey>>,
    /// Each definition's params for the rules, then for each group.
    params: SecondaryMap<DefKey, Vec<Params>>,
    /// By full name.
    pub scripts: BTreeMap<Name, Arc<SourceFile>>,
    /// One for each script, in the same order.
    pub outlines: Vec<Arc<Outline>>,
    /// Where each callback is written.
    pub callbacks: Vec<Span>,
    /// By group.
    pub root_calls: Vec<RootCall>,
    /// By link: the full name of its `run`.
    pub link_activities: Vec<Option<Name>>,
    pub rules: Option<DefKey>,
    pub vocabulary: Vocabulary,
    /// By group.
    pub remember: Vec<Remember>,
    /// Why the groups that have no `remember` key record what they do.
    pub inferred_remember: Vec<InferredRemember>,
    /// By group.
    pub wayfinding: Vec<Wayfinding>,
}

/// What a group's agents may come to ask of the level. It is built before the first tick, and never changes a run.
#[derive(Clone, Debug, Default)]
pub struct Wayfinding {
    pub paths: bool,
    pub regions: bool,
    pub roadmap: bool,
    /// The metres that its params and arguments give as a `clearance`.
    pub clearances: Vec<f32>,
}

#[derive(Debug)]
struct Params {
    values: Table,
    /// What the values come to for a repertoire, once that is needed.
    routine: OnceLock<Box<Routine>>,
}

/// What a group's agents run.
#[derive(Clone, Debug)]
pub struct RootCall {
    pub call: Option<Call>,
    /// The line of its `run`.
    pub span: Span,
    /// The line of its `args`.
    pub args: Span,
}

/// The tags that a pack may use, as far as reading its scripts and its scenario tells.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The tags that agents start with or that a script spells out in `add_tag`.
    pub tags: BTreeSet<Name>,
    /// Whether some script adds a tag whose name it computes, so that any name might be one.
    pub computes_tags: bool,
    /// The names and tags that the rules spell out for the walls and places that they add.
    pub added_words: BTreeSet<Name>,
}

/// What a group with no `remember` key records, going by the scripts that it can run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InferredRemember {
    /// The name of the group.
    pub group: String,
    /// Why it records sightings, if it does.
    pub sightings: Option<RememberReason>,
    /// Why it counts visits from the start, if it does.
    pub visits: Option<RememberReason>,
}

/// A call in a script that needs something to have been recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RememberReason {
    /// `last_seen`, `visits` or `nodes`.
    pub method: String,
    /// As errors name it.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Set if the call counts only because a name is computed here, so that any script might run.
    pub computed_name: Option<SourceLine>,
}

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    /// As errors name it.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

/// What a name must be the name of.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// For messages, as "an activity".
    pub noun: &'static str,
    pub accepts: fn(&Definition) -> bool,
}

impl Wanted {
    pub const ACTIVITY: Self = Self { noun: "an activity", accepts: Definition::is_activity };
    pub const REPERTOIRE: Self = Self { noun: "a repertoire", accepts: |it| it.repertoire().is_some() };
    pub const DRIVE: Self = Self { noun: "a drive", accepts: |it| matches!(it.kind, Kind::Drive { .. }) };
    pub const RULES: Self = Self { noun: "a set of rules", accepts: |it| matches!(it.kind, Kind::Rules { .. }) };
}

impl Library {
    pub fn add(&mut self, definition: Definition) -> Result<(), Diagnostic> {
        let name = definition.name.clone();
        let script = definition.script.clone();
        if let Some(other) = self.definition_named(&name) {
            let message = format!("`{name}` is also defined in {}; rename one of them", other.span.file.path);
            return Err(Diagnostic::at(Code::AmbiguousName, &definition.span, message));
        }
        let key = self.definitions.insert(definition);
        if let Some(short) = plain(&name).strip_prefix(plain(&script)).and_then(|rest| rest.strip_prefix('.')) {
            self.siblings.entry(script).or_default().insert(short.into(), key);
        }
        self.names.insert(name, key);
        Ok(())
    }

    #[inline]
    pub fn get(&self, key: DefKey) -> &Definition {
        &self.definitions[key]
    }

    pub(super) fn get_mut(&mut self, key: DefKey) -> &mut Definition {
        &mut self.definitions[key]
    }

    pub fn find(&self, key: DefKey) -> Option<&Definition> {
        self.definitions.get(key)
    }

    pub fn named(&self, name: &str) -> Option<DefKey> {
        self.names.get(name).copied()
    }

    pub fn definition_named(&self, name: &str) -> Option<&Definition> {
        self.named(name).map(|key| self.get(key))
    }

    /// In order of name.
    pub fn all(&self) -> impl Iterator<Item = (DefKey, &Definition)> {
        self.names.values().map(|&key| (key, self.get(key)))
    }

    /// In order of name.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.names.values().map(|&key| self.get(key))
    }

    pub fn pack_of(&self, script: &str) -> usize {
        self.scripts.get(script).map_or(ROOT, |file| file.pack)
    }

    /// What this run calls the definition that a scenario or another file calls `name`.
    pub fn name_in_run(&self, name: &str) -> Name {
        let inline = name.contains(INLINE_SEPARATOR).then(|| self.definitions().find(|it| it.name_in_files == name));
        inline.flatten().map_or_else(|| name.into(), |definition| definition.name.clone())
    }

    /// What files call the definition that this run calls `name`. They have no name for an inline one that is gone.
    pub fn name_in_files<'a>(&'a self, name: &'a Name) -> Option<&'a Name> {
        match self.definition_named(name) {
            Some(definition) => Some(&definition.name_in_files),
            None => Some(name).filter(|name| !name.contains(INLINE_SEPARATOR)),
        }
    }

    /// The full name of what a pack means by `name`; or `name` itself, if that is nothing.
    pub fn full_name(&self, name: &str, pack: usize) -> Result<Name, String> {
        let file_of = |name: &str| self.definition_named(name).map_or(name, |it| &it.span.file.path).to_owned();
        Ok(self.name_table.find(name, pack, file_of)?.unwrap_or_else(|| name.into()))
    }

    /// Looks a name up as `script` would: among its own definitions first.
    pub fn look_up(&self, name: &str, script: &str) -> Result<Option<DefKey>, String> {
        let sibling = self.siblings.get(script).and_then(|siblings| siblings.get(name));
        let name = match sibling {
            // A sibling's full name has a pack in front only if another pack has one too, which may override it.
            Some(&sibling) => match self.get(sibling).name.split_once('/') {
                Some((_, plain_name)) => plain_name,
                None => return Ok(Some(sibling)),
            },
            None => name,
        };
        Ok(self.named(&self.full_name(name, self.pack_of(script))?))
    }

    /// Like `look_up`, but it is an error if the name does not mean what is wanted.
    pub fn resolve(&self, name: &str, script: &str, wanted: Wanted) -> Result<DefKey, String> {
        let Wanted { noun, accepts } = wanted;
        let Some(key) = self.look_up(name, script)? else {
            let advice = self.advice_on_unknown(name, script, wanted);
            return Err(format!("`{name}` is not {noun} that any script defines; {advice}"));
        };
        let definition = self.get(key);
        if !accepts(definition) {
            return Err(format!("`{name}` is defined with `{} {{}}`, but this needs {noun}", definition.kind_name()));
        }
        Ok(key)
    }

    fn advice_on_unknown(&self, name: &str, script: &str, wanted: Wanted) -> String {
        let in_dependency = name.replacen('.', "/", 1);
        if in_dependency != name && !self.name_table.versions(&in_dependency, ROOT).is_empty() {
            return format!("did you mean `{in_dependency}`?");
        }
        if let Some(file) = self.scripts.get(name) {
            return format!("{} must return one, or a table of them to call as `{name}.field`", file.path);
        }
        let visible = self.siblings.get(script).into_iter().flatten().chain(&self.names);
        let fitting = visible.filter(|(_, key)| (wanted.accepts)(self.get(**key)) && !self.get(**key).is_inline());
        let otherwise = format!("create scripts/{}.lua", name.replace('.', "/"));
        suggest(name, fitting.map(|(name, _)| name), &otherwise)
    }

    /// Resolves a call of which only the names of the arguments are known, and checks those.
    pub fn activity_taking<'a>(
        &self,
        name: &str,
        arguments: impl Iterator<Item = &'a str>,
        script: &str,
    ) -> Result<DefKey, String> {
        let key = self.resolve(name, script, Wanted::ACTIVITY)?;
        let stand_ins = Table::record(arguments.map(|argument| (argument, Value::Number(0.0))));
        self.get(key).check_args(&stand_ins)?;
        Ok(key)
    }

    /// Resolves a call and checks its arguments.
    pub fn activity(&self, call: &Call, script: &str) -> Result<DefKey, String> {
        let key = self.resolve(&call.name, script, Wanted::ACTIVITY)?;
        let definition = self.get(key);
        definition.check_args(&call.args)?;
        for name in &definition.calls {
            if let Some(inner) = call.args.get(name) {
                let explain = |message: String| format!("the `{name}` of `{}` cannot run: {message}", definition.name);
                let inner = Call::parse(inner).map_err(explain)?;
                let inner_key = self.resolve(&inner.name, script, Wanted::ACTIVITY).map_err(explain)?;
                self.get(inner_key).check_each_arg(&inner.args).map_err(explain)?;
            }
        }
        Ok(key)
    }

    /// The arguments that a call of `key`, which `script` has written, gives to its activity. Those that are calls get
    /// their full names, since the activity that runs them may be in another script.
    #[inline]
    pub fn arguments(&self, key: DefKey, given: &Table, script: &str) -> Table {
        let definition = self.get(key);
        let mut args = definition.take_offers(given);
        for name in &definition.calls {
            let Some(inner) = args.get(name).and_then(|value| Call::parse(value).ok()) else { continue };
            if let Ok(Some(inner_key)) = self.look_up(&inner.name, script) {
                let args_in_full = self.arguments(inner_key, &inner.args, script);
                args.set(name, Call { name: self.get(inner_key).name.clone(), args: args_in_full }.to_value());
            }
        }
        args
    }

    pub fn drive(&self, name: &str, script: &str) -> Result<DefKey, String> {
        self.resolve(name, script, Wanted::DRIVE)
    }

    /// A definition's params for an agent of `group`, or for the rules.
    pub fn params(&self, key: DefKey, group: Option<GroupId>) -> &Table {
        static NONE: Table = Table::EMPTY;
        self.params.get(key).map_or(&NONE, |params| &params[params_position(group)].values)
    }

    /// Where to keep what a repertoire's params come to for an agent of `group`.
    pub(super) fn routine_cache(&self, key: DefKey, group: GroupId) -> &OnceLock<Box<Routine>> {
        &self.params[key][params_position(Some(group))].routine
    }

    pub fn set_params(&mut self, key: DefKey, for_rules: Table, by_group: Vec<Table>) {
        let tables = [for_rules].into_iter().chain(by_group);
        self.params.insert(key, tables.map(|values| Params { values, routine: OnceLock::new() }).collect());
    }

    pub fn span_of(&self, callback: Callback) -> &Span {
        &self.callbacks[callback.0 as usize]
    }

    /// The outline of the script that a span is in.
    pub fn outline_at(&self, span: &Span) -> Option<&Arc<Outline>> {
        self.outlines.iter().find(|outline| Arc::ptr_eq(&outline.file, &span.file))
    }
}

/// The rules' params come first, and then each group's.
fn params_position(group: Option<GroupId>) -> usize {
    group.map_or(0, |group| group.index() + 1)
}
