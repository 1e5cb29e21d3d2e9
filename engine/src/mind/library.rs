//! Every definition of a pack, by name, with the params that its scenario gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use slotmap::{SecondaryMap, SlotMap};

use super::policy::Routine;
use super::{Call, Callback, Definition, Kind, Policy};
use crate::base::{Diagnostic, GroupId, Name, NameTable, ROOT, SourceFile, Span, Table, plain, suggest};

slotmap::new_key_type! {
    /// A definition in one library. Running activities are given new keys, by name, at each reload.
    pub struct DefKey;
}

/// With what they come to for a repertoire, once that is needed.
type Params = (Table, OnceLock<Box<Routine>>);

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
    pub scripts: BTreeMap<Name, Arc<SourceFile>>,
    /// Where each callback is written.
    pub callbacks: Vec<Span>,
    /// By group.
    pub root_calls: Vec<RootCall>,
    /// By group.
    pub remember: Vec<crate::world::Remember>,
    pub rules: Option<DefKey>,
    pub vocabulary: Vocabulary,
}

/// What a group's agents run.
#[derive(Clone, Debug)]
pub struct RootCall {
    pub call: Option<Call>,
    /// The lines of its `run` and of its `args`.
    pub span: Span,
    pub args: Span,
}

/// What reading the scripts and the scenario tells of a pack before it runs.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The tags that agents start with or that a script spells out in `add_tag`.
    pub tags: BTreeSet<Name>,
    /// Whether some script adds a tag whose name it computes, so that any name might be one.
    pub computes_tags: bool,
    /// Whether one of the pack's own scripts asks for `last_seen`. If none does, an agent need only keep track of
    /// what it watches.
    pub recalls: bool,
    /// Whether one of them asks for `visits`. If none does, an agent counts them only once it has used the roadmap.
    pub counts_visits: bool,
}

impl Library {
    pub fn add(&mut self, definition: Definition) -> Result<(), Diagnostic> {
        let (name, script) = (definition.name.clone(), definition.script.clone());
        if let Some(other) = self.named(&name).map(|key| self.get(key)) {
            let message = format!("`{name}` is also defined in {}; rename one of them", other.span.file.path);
            return Err(Diagnostic::at(&definition.span, message));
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

    pub fn find(&self, key: DefKey) -> Option<&Definition> {
        self.definitions.get(key)
    }

    pub fn named(&self, name: &str) -> Option<DefKey> {
        self.names.get(name).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = (DefKey, &Definition)> {
        self.names.values().map(|&key| (key, self.get(key)))
    }

    pub fn pack_of(&self, script: &str) -> usize {
        self.scripts.get(script).map_or(ROOT, |file| file.pack)
    }

    /// The full name of what a pack means by `name`; or `name` itself, if that is nothing.
    pub fn full_name(&self, name: &str, pack: usize) -> Result<Name, String> {
        let file_of = |name: &str| self.get(self.names[name]).span.file.path.clone();
        Ok(self.name_table.find(name, pack, file_of)?.unwrap_or_else(|| name.into()))
    }

    /// Looks a name up as `script` would: among its own definitions first. `wanted` is what it must be, as
    /// "an activity" and a test for that.
    pub fn resolve(&self, name: &str, script: &str, wanted: (&str, fn(&Definition) -> bool)) -> Result<DefKey, String> {
        let (noun, fits) = wanted;
        let siblings = self.siblings.get(script);
        let found = match siblings.and_then(|siblings| siblings.get(name)) {
            // Its full name has a pack in front only if another pack has one too, which may override it.
            Some(&sibling) => match self.get(sibling).name.split_once('/') {
                Some((_, name)) => self.named(&self.full_name(name, self.pack_of(script))?),
                None => Some(sibling),
            },
            None => self.named(&self.full_name(name, self.pack_of(script))?),
        };
        match found {
            Some(key) if fits(self.get(key)) => Ok(key),
            Some(key) => {
                Err(format!("`{name}` is defined with `{} {{}}`, but this needs {noun}", self.get(key).kind_name()))
            }
            None => {
                let known = siblings.into_iter().flatten().chain(&self.names).filter(|(_, key)| fits(self.get(**key)));
                let create = format!("create scripts/{}.lua", name.replace('.', "/"));
                let slashed = name.replacen('.', "/", 1);
                let advice = match self.scripts.get(name) {
                    _ if slashed != name && !self.name_table.versions(&slashed, ROOT).is_empty() => {
                        format!("did you mean `{slashed}`?")
                    }
                    Some(file) => {
                        format!("{} must return one, or a table of them to call as `{name}.field`", file.path)
                    }
                    None => suggest(name, known.map(|(name, _)| name).filter(|name| !name.contains('#')), &create),
                };
                Err(format!("`{name}` is not {noun} that any script defines; {advice}"))
            }
        }
    }

    /// Resolves a call and checks its arguments.
    pub fn activity(&self, call: &Call, script: &str) -> Result<DefKey, String> {
        let key = self.resolve(&call.name, script, ("an activity", Definition::is_activity))?;
        self.get(key).check_args(&call.args).map(|()| key)
    }

    pub fn drive(&self, name: &str, script: &str) -> Result<DefKey, String> {
        self.resolve(name, script, ("a drive", |definition| matches!(definition.kind, Kind::Drive { .. })))
    }

    /// A definition's params for an agent of `group`, or for the rules.
    pub fn params(&self, key: DefKey, group: Option<GroupId>) -> &Table {
        static NONE: Table = Table::EMPTY;
        self.params.get(key).map_or(&NONE, |tables| &tables[group.map_or(0, |group| group.index() + 1)].0)
    }

    /// What a repertoire's params come to for an agent of `group`.
    pub(super) fn routine(&self, key: DefKey, group: GroupId) -> &Routine {
        let (params, routine) = &self.params[key][group.index() + 1];
        routine.get_or_init(|| Box::new(Policy { data: &Table::EMPTY, params }.routine(self, self.get(key))))
    }

    /// For the rules, then for each group.
    pub fn set_params(&mut self, key: DefKey, tables: Vec<Table>) {
        self.params.insert(key, tables.into_iter().map(|table| (table, OnceLock::new())).collect());
    }

    pub fn span_of(&self, callback: Callback) -> &Span {
        &self.callbacks[callback.0 as usize]
    }
}
