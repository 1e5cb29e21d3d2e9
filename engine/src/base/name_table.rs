//! What the name of a script or a definition means to each pack of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Name, PackGraph, ROOT, STANDARD, suggest};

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
            let definers = packs.entry(name.clone()).or_default();
            if !definers.contains(&pack) {
                definers.push(pack);
            }
        }
        Self { pack_graph: pack_graph.clone(), packs }
    }

    pub fn full_name(&self, pack: usize, name: &str) -> Name {
        let is_what_the_root_means = self.pack_graph.foremost(self.definers_of(name).iter().copied()).eq([pack]);
        if is_what_the_root_means { name.into() } else { format!("{}/{name}", self.pack_graph.label(pack)).into() }
    }

    fn definers_of(&self, name: &str) -> &[usize] {
        self.packs.get(name).map_or(&[], Vec::as_slice)
    }

    /// The packs in which `from` could mean `name`: those that it builds on and those that build on it. With a
    /// pack in front of the name, only that and those that it builds on.
    fn candidates(&self, name: &str, from: usize) -> Result<Vec<usize>, String> {
        let pack_graph = &*self.pack_graph;
        let definers = self.definers_of(plain(name)).iter().copied();
        let Some((label, _)) = name.split_once('/') else {
            let from = if pack_graph.label(from) == STANDARD { ROOT } else { from };
            let related = |&definer: &usize| {
                definer == from || pack_graph.builds_on(from, definer) || pack_graph.builds_on(definer, from)
            };
            return Ok(definers.filter(related).collect());
        };
        let Some(&pack) = pack_graph.numbers.get(label) else {
            if label.is_empty() || label.starts_with('.') {
                return Ok(Vec::new());
            }
            let dotted = name.replace('/', ".");
            let advice = if self.packs.contains_key(dotted.as_str()) {
                format!("a script in a folder is named with dots, as `{dotted}`")
            } else {
                suggest(label, pack_graph.numbers.keys(), "")
            };
            return Err(format!("`{name}` needs a dependency called `{label}` in pack.toml; {advice}"));
        };
        Ok(definers.filter(|&definer| definer == pack || pack_graph.builds_on(pack, definer)).collect())
    }

    /// The full name of what the pack `from` means by `name`, if anything. `file_of` tells where a full name is defined.
    pub fn find(&self, name: &str, from: usize, file_of: impl Fn(&str) -> String) -> Result<Option<Name>, String> {
        if self.definers_of(name).len() == 1 {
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
