//! What inline definitions are recognised by after an edit. It is plain data, so a save can hold it.

use std::collections::BTreeMap;

use crate::base::Name;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InlineIdentities {
    /// By the full name of each script that has inline definitions, or has had them in this run.
    pub scripts: BTreeMap<Name, ScriptIdentities>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptIdentities {
    /// In the order in which the script makes them.
    pub definitions: Vec<InlineIdentity>,
    pub uses: Vec<UseList>,
    /// The suffixes of those that edits have removed. A stored value may still hold such a name, so its number is not
    /// given out again.
    pub retired: Vec<Name>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InlineIdentity {
    /// What follows the `#` in its name.
    pub suffix: Name,
    /// `behavior`, `machine` and so on.
    pub kind: Name,
    /// Its `name` field.
    pub given_name: Option<Name>,
    /// A hash of its fields, of the source of its functions, and of the values that those capture.
    pub code: u64,
    /// Hashes of the words in all of that, sorted. They tell an edited definition from its neighbours.
    pub words: Vec<u32>,
    /// How it is written where it is used, if that is as a variable or as a call such as `step("north")`. Sorted.
    pub spellings: Vec<Name>,
}

/// A field that holds inline definitions: a state's `run`, a method's `steps`, an `alongside`, and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct UseList {
    pub owner: UseOwner,
    /// The keys that lead from the owner to the field, as `.states.work.run`. Positions in lists are left out, since an
    /// insertion changes them, so the steps of all the unnamed methods of a task make one list.
    pub path: Name,
    pub entries: Vec<UseEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UseOwner {
    /// What the script returns, where that is not itself a definition.
    Script,
    /// A definition that the script returns, by its plain name.
    Named(Name),
    /// By its position among the script's inline definitions.
    Inline(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UseEntry {
    /// By its position among the script's inline definitions.
    Inline(usize),
    /// A hash of any other entry, such as the name of an activity.
    Other(u64),
}

impl ScriptIdentities {
    /// Those in use, then those that are retired.
    pub fn suffixes(&self) -> impl Iterator<Item = &Name> {
        self.definitions.iter().map(|definition| &definition.suffix).chain(&self.retired)
    }

    /// Whether every position in its `uses` is that of one of its definitions.
    pub fn is_consistent(&self) -> bool {
        let count = self.definitions.len();
        self.uses.iter().all(|list| {
            let has_owner = !matches!(list.owner, UseOwner::Inline(position) if position >= count);
            has_owner && list.inline_entries().all(|position| position < count)
        })
    }
}

impl UseList {
    /// The positions of the inline definitions among its entries.
    pub fn inline_entries(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().filter_map(|entry| match entry {
            UseEntry::Inline(position) => Some(*position),
            UseEntry::Other(_) => None,
        })
    }
}

impl InlineIdentity {
    /// `number` is its place among the inline definitions of its script, from 1.
    pub fn suffix_in_fresh_run(&self, number: usize) -> Name {
        self.given_name.clone().unwrap_or_else(|| number.to_string().into())
    }
}
