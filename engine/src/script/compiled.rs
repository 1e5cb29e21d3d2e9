//! A pack's scripts as bytecode, with what is known of them. Every VM loads from one copy.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::analysis::{Analysis, NameSource};
use super::host_functions::HostFunctions;
use super::inline::identity::InlineIdentities;
use super::stack::Bytecode;
use crate::base::outline::{Reference, ReferenceKind};
use crate::base::{Name, NameTable, SourceFile};
use crate::mind::Vocabulary;

/// Every script of a pack, of its dependencies and of the standard library.
#[derive(Default)]
pub struct Compiled {
    /// By full name.
    pub(super) scripts: BTreeMap<Name, Arc<Script>>,
    pub(super) name_table: NameTable,
    pub(super) functions: HostFunctions,
    /// The inline definitions of the run that these scripts take over, whose names they are to keep.
    pub(super) earlier_inline: Arc<InlineIdentities>,
    /// Their own inline definitions. The first VM to load the scripts names these, and the others follow it.
    pub(super) inline: OnceLock<Arc<InlineIdentities>>,
}

pub struct Script {
    pub file: Arc<SourceFile>,
    pub(super) bytecode: Bytecode,
    pub analysis: Analysis,
}

impl Compiled {
    /// By full name.
    pub fn scripts(&self) -> &BTreeMap<Name, Arc<Script>> {
        &self.scripts
    }

    /// The scripts that are not of the standard library.
    pub fn own_scripts(&self) -> impl Iterator<Item = (&Name, &Arc<Script>)> {
        self.scripts.iter().filter(|(_, script)| !script.file.standard)
    }

    /// The full name of the script that `require(name)` gives in a pack, if there is one.
    pub fn required_script(&self, name: &str, pack: usize) -> Result<Option<Name>, String> {
        self.name_table.find(name, pack, |name| self.scripts[name].file.path.clone())
    }

    /// What a save must hold for its inline definitions to be recognised. It is empty until a VM has loaded.
    pub fn inline_identities(&self) -> Arc<InlineIdentities> {
        self.inline.get().cloned().unwrap_or_default()
    }

    /// The scripts that are as they were in `earlier`, and so is all that they may require.
    pub fn unaffected_since(&self, earlier: &Self) -> BTreeSet<Name> {
        if !self.scripts.keys().eq(earlier.scripts.keys()) {
            return BTreeSet::new();
        }
        let unchanged = self.scripts.iter().filter(|(name, script)| script.file == earlier.scripts[*name].file);
        let mut unaffected: BTreeSet<Name> = unchanged.map(|(name, _)| name.clone()).collect();
        while let Some(affected) = unaffected.iter().find(|name| !self.requires_only(name, &unaffected)).cloned() {
            unaffected.remove(&affected);
        }
        unaffected
    }

    /// Whether every script that one may require is among `allowed`.
    fn requires_only(&self, script: &Name, allowed: &BTreeSet<Name>) -> bool {
        let script = &self.scripts[script];
        script.analysis.name_flow.required.iter().all(|required| match required {
            NameSource::Text(name) => {
                let found = self.required_script(name, script.file.pack);
                found.is_ok_and(|found| found.is_none_or(|name| allowed.contains(&name)))
            }
            _ => allowed.len() == self.scripts.len(),
        })
    }

    /// The scripts that add walls or places.
    pub fn builders(&self) -> impl Iterator<Item = &Script> {
        let adds = |reference: &Reference| {
            reference.kind == ReferenceKind::MethodCall && ["add_wall", "add_place"].contains(&reference.name.as_str())
        };
        let scripts = self.own_scripts().map(|(_, script)| script.as_ref());
        scripts.filter(move |script| script.analysis.outline.references.iter().any(adds))
    }

    fn added_words(&self) -> BTreeSet<Name> {
        let flows = self.builders().map(|script| &script.analysis.name_flow);
        let sources = flows.flat_map(|flow| ["name", "tags"].map(|key| flow.fields.get(key))).flatten().flatten();
        sources
            .filter_map(|source| if let NameSource::Text(word) = source { Some(word.clone()) } else { None })
            .collect()
    }

    pub fn vocabulary(&self) -> Vocabulary {
        let mentions = || self.scripts.values().map(|script| &script.analysis.mentions);
        Vocabulary {
            tags: mentions().flat_map(|mentions| mentions.tags.iter().cloned()).collect(),
            computes_tags: mentions().any(|mentions| mentions.computes_tags),
            added_words: self.added_words(),
        }
    }
}
