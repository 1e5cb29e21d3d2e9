//! Which pack builds on which, and so what a name means to each of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Name, suggest};

/// The pack that is being run.
pub const ROOT: usize = 0;
/// What the standard library is called, as in `std/chase`.
pub const STANDARD: &str = "std";

/// The packs of a run, by number: the root, what it depends on, and last the standard library.
#[derive(Debug, Default)]
pub struct PackGraph {
    /// The first name that each was depended on by. The root needs none.
    labels: Vec<Name>,
    /// Every such name.
    numbers: BTreeMap<Name, usize>,
    /// For each pack, all those that it builds on, at any remove.
    below: Vec<BTreeSet<usize>>,
}

impl PackGraph {
    /// From each pack's dependencies, which form no circle.
    pub fn new(packs: &[Vec<(Name, usize)>]) -> Self {
        let standard = packs.len();
        let mut numbers: BTreeMap<Name, usize> = packs.iter().flatten().cloned().collect();
        numbers.insert(STANDARD.into(), standard);
        let label = |pack| numbers.iter().find(|(_, number)| **number == pack).map(|(name, _)| name.clone());
        let reach = |pack: usize| {
            let (mut found, mut pending) = (BTreeSet::from([standard]), vec![pack]);
            while let Some(pack) = pending.pop() {
                pending.extend(packs[pack].iter().map(|(_, next)| *next).filter(|&next| found.insert(next)));
            }
            found
        };
        Self {
            labels: (0..=standard).map(|pack| label(pack).unwrap_or_default()).collect(),
            below: (0..standard).map(reach).chain([BTreeSet::new()]).collect(),
            numbers,
        }
    }

    pub fn label(&self, pack: usize) -> &Name {
        &self.labels[pack]
    }

    fn builds_on(&self, pack: usize, other: usize) -> bool {
        self.below[pack].contains(&other)
    }

    /// Those of some packs that none of the others overrides.
    fn foremost(&self, packs: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = usize> {
        packs.clone().filter(move |&pack| !packs.clone().any(|other| self.builds_on(other, pack)))
    }
}

/// The packs that define each name, of a script or of a definition.
///
/// A *full name* is the plain one where that is what the root pack means by it, and otherwise `pack/name`.
#[derive(Clone, Debug, Default)]
pub struct NameTable {
    pub pack_graph: Arc<PackGraph>,
    packs: BTreeMap<Name, Vec<usize>>,
}

/// A full name without its pack.
pub fn plain(name: &str) -> &str {
    name.split_once('/').map_or(name, |(_, plain)| plain)
}

impl NameTable {
    pub fn new<'a>(pack_graph: &Arc<PackGraph>, names: impl IntoIterator<Item = (usize, &'a Name)>) -> Self {
        let mut packs = BTreeMap::<Name, Vec<usize>>::new();
        for (pack, name) in names {
            let name_table = packs.entry(name.clone()).or_default();
            name_table.extend((!name_table.contains(&pack)).then_some(pack));
        }
        Self { pack_graph: pack_graph.clone(), packs }
    }

    pub fn full_name(&self, pack: usize, name: &str) -> Name {
        match self.pack_graph.foremost(self.of(name).iter().copied()).eq([pack]) {
            true => name.into(),
            false => format!("{}/{name}", self.pack_graph.label(pack)).into(),
        }
    }

    fn of(&self, name: &str) -> &[usize] {
        self.packs.get(name).map_or(&[], Vec::as_slice)
    }

    /// The packs in which `from` could mean `name`: those that it builds on and those that build on it. With a
    /// pack in front of the name, only that and those that it builds on.
    fn candidates(&self, name: &str, from: usize) -> Result<Vec<usize>, String> {
        let (pack_graph, name_table) = (&*self.pack_graph, self.of(plain(name)).iter().copied());
        let Some((label, _)) = name.split_once('/') else {
            let from = if pack_graph.label(from) == STANDARD { ROOT } else { from };
            let related =
                |&home: &usize| home == from || pack_graph.builds_on(from, home) || pack_graph.builds_on(home, from);
            return Ok(name_table.filter(related).collect());
        };
        let Some(&pack) = pack_graph.numbers.get(label) else {
            if label.is_empty() || label.starts_with('.') {
                return Ok(Vec::new());
            }
            let dotted = name.replace('/', ".");
            let advice = match self.packs.contains_key(dotted.as_str()) {
                true => format!("a script in a folder is named with dots, as `{dotted}`"),
                false => suggest(label, pack_graph.numbers.keys(), ""),
            };
            return Err(format!("`{name}` needs a dependency called `{label}` in pack.toml; {advice}"));
        };
        Ok(name_table.filter(|&home| home == pack || pack_graph.builds_on(pack, home)).collect())
    }

    /// The full name of what the pack `from` means by `name`, if anything. `file_of` tells where a full name is defined.
    pub fn find(&self, name: &str, from: usize, file_of: impl Fn(&str) -> String) -> Result<Option<Name>, String> {
        if self.of(name).len() == 1 {
            return Ok(Some(name.into()));
        }
        let mut candidates = self.candidates(name, from)?;
        if candidates.is_empty() {
            // It may have been handed the name, by a scenario that joins it to another pack.
            candidates = self.candidates(name, ROOT)?;
        }
        let mut found = self.pack_graph.foremost(candidates.into_iter()).map(|pack| self.full_name(pack, plain(name)));
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => Err(format!(
                "`{name}` is defined in both {} and {}; write `{one}` or `{other}`, or define it in this pack",
                file_of(&one),
                file_of(&other)
            )),
            (found, _) => Ok(found),
        }
    }

    /// The full names of what `from` means by `name`, and of all that this overrides.
    pub fn versions(&self, name: &str, from: usize) -> Vec<Name> {
        let candidates = self.candidates(name, from).unwrap_or_default();
        candidates.into_iter().map(|pack| self.full_name(pack, plain(name))).collect()
    }

    /// The names that `from` can use which begin with `prefix`, in order.
    pub fn starting_with(&self, prefix: &str, from: usize) -> Vec<Name> {
        let (pack, start) = prefix.split_at(prefix.len() - plain(prefix).len());
        let names =
            self.packs.range(Name::from(start)..).map(|(name, _)| name).take_while(|name| name.starts_with(start));
        let names = names.map(|name| Name::from(format!("{pack}{name}")));
        names.filter(|name| self.candidates(name, from).is_ok_and(|packs| !packs.is_empty())).collect()
    }
}
