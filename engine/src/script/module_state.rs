//! What a VM keeps of the scripts that it has run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::compiled::Compiled;
use super::definition_fields::DefinitionKind;
use super::stack::Ref;
use crate::base::outline::Written;
use crate::base::{Name, SourceFile};

#[derive(Default)]
pub struct Modules {
    pub compiled: Arc<Compiled>,
    /// What each script has returned, by its full name.
    pub(super) loaded: BTreeMap<Name, Ref>,
    /// The chain of scripts that are running now, outermost first.
    pub(super) loading: Vec<Name>,
    /// In the order in which they were made.
    pub(super) declared: Vec<Declared>,
    /// The identities of the tables and functions that have been frozen.
    pub(super) frozen: BTreeSet<usize>,
    /// What scripts printed as they loaded.
    pub printed: Vec<String>,
}

/// A table that was passed to `behavior` or one of its kin.
pub struct Declared {
    pub kind: DefinitionKind,
    pub table: Ref,
    pub identity: usize,
    /// The script that was loading, which need not be the one that it is written in.
    pub script: Name,
    pub written: Written,
    /// The names that scripts return it under. An inline definition has none.
    pub names: Vec<NameInPack>,
}

/// A definition's plain name, and the pack that gives it that name.
#[derive(Clone)]
pub struct NameInPack {
    pub pack: usize,
    pub name: Name,
}

impl Modules {
    pub fn files(&self) -> BTreeMap<Name, Arc<SourceFile>> {
        self.compiled.scripts.iter().map(|(name, script)| (name.clone(), script.file.clone())).collect()
    }
}
