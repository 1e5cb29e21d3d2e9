//! What inline definitions are recognised by.

use super::saved::{Damage, Saved};
use crate::script::inline::identity::{
    InlineIdentities, InlineIdentity, ScriptIdentities, UseEntry, UseList, UseOwner,
};
use crate::sim::save::schema::inline_definitions as schema;

impl Saved for InlineIdentities {
    type Schema = Vec<schema::InlineScript>;

    fn save(&self) -> Self::Schema {
        let scripts = self.scripts.iter().map(|(script, own)| schema::InlineScript {
            script: script.clone(),
            definitions: own.definitions.save(),
            uses: own.uses.save(),
            retired: own.retired.clone(),
        });
        scripts.collect()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut identities = Self::default();
        for schema::InlineScript { script, definitions, uses, retired } in saved {
            let own =
                ScriptIdentities { definitions: Saved::restore(definitions)?, uses: Saved::restore(uses)?, retired };
            if !own.is_consistent() {
                return Err(Damage("its inline definitions are misnumbered"));
            }
            identities.scripts.insert(script, own);
        }
        Ok(identities)
    }
}

impl Saved for InlineIdentity {
    type Schema = schema::InlineDefinition;

    fn save(&self) -> Self::Schema {
        let Self { suffix, kind, given_name, code, words, spellings } = self.clone();
        schema::InlineDefinition { suffix, kind, given_name, code, words, spellings }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::InlineDefinition { suffix, kind, given_name, code, words, spellings } = saved;
        Ok(Self { suffix, kind, given_name, code, words, spellings })
    }
}

impl Saved for UseList {
    type Schema = schema::UseList;

    fn save(&self) -> Self::Schema {
        let owner = match &self.owner {
            UseOwner::Script => schema::UseOwner::Script,
            UseOwner::Named(name) => schema::UseOwner::Named(name.clone()),
            UseOwner::Inline(position) => schema::UseOwner::Inline(*position as u32),
        };
        schema::UseList { owner, path: self.path.clone(), entries: self.entries.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let owner = match saved.owner {
            schema::UseOwner::Script => UseOwner::Script,
            schema::UseOwner::Named(name) => UseOwner::Named(name),
            schema::UseOwner::Inline(position) => UseOwner::Inline(position as usize),
        };
        Ok(Self { owner, path: saved.path, entries: Saved::restore(saved.entries)? })
    }
}

impl Saved for UseEntry {
    type Schema = schema::UseEntry;

    fn save(&self) -> Self::Schema {
        match *self {
            Self::Inline(position) => schema::UseEntry::Inline(position as u32),
            Self::Other(hash) => schema::UseEntry::Other(hash),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::UseEntry::Inline(position) => Self::Inline(position as usize),
            schema::UseEntry::Other(hash) => Self::Other(hash),
        })
    }
}
