//! Which pack builds on which.

use std::collections::{BTreeMap, BTreeSet};

use super::Name;

/// The pack that is being run.
pub const ROOT: usize = 0;
/// What the standard library is called, as in `std/chase`.
pub const STANDARD: &str = "std";

/// The packs of a run, by number: the root, what it depends on, and last the standard library.
#[derive(Debug, Default)]
pub struct PackGraph {
    /// The first name that each was depended on by. The root needs none.
    labels: Vec<Name>,
    /// The number of the pack for every name that one is depended on by.
    pub(super) numbers: BTreeMap<Name, usize>,
    /// For each pack, all those that it builds on, at any remove.
    below: Vec<BTreeSet<usize>>,
}

impl PackGraph {
    /// From each pack's dependencies, by name and number. They must form no circle.
    pub fn new(packs: &[Vec<(Name, usize)>]) -> Self {
        let standard = packs.len();
        let mut numbers: BTreeMap<Name, usize> = packs.iter().flatten().cloned().collect();
        numbers.insert(STANDARD.into(), standard);
        let label = |pack| numbers.iter().find(|(_, number)| **number == pack).map(|(name, _)| name.clone());
        let all_below = |pack: usize| {
            let mut found = BTreeSet::from([standard]);
            let mut pending = vec![pack];
            while let Some(pack) = pending.pop() {
                for &(_, dependency) in &packs[pack] {
                    if found.insert(dependency) {
                        pending.push(dependency);
                    }
                }
            }
            found
        };
        Self {
            labels: (0..=standard).map(|pack| label(pack).unwrap_or_default()).collect(),
            below: (0..standard).map(all_below).chain([BTreeSet::new()]).collect(),
            numbers,
        }
    }

    pub fn label(&self, pack: usize) -> &Name {
        &self.labels[pack]
    }

    pub(super) fn builds_on(&self, pack: usize, other: usize) -> bool {
        self.below[pack].contains(&other)
    }

    /// Those of some packs that none of the others overrides.
    pub(super) fn foremost(&self, packs: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = usize> {
        packs.clone().filter(move |&pack| !packs.clone().any(|other| self.builds_on(other, pack)))
    }
}
