//! Telling which inline definition each one was before an edit.
//!
//! The rules are tried from the surest down. Whatever none of them pairs is a new definition, and starts afresh: that
//! is always better than running on another's `self`.

use std::collections::{BTreeMap, BTreeSet};

use super::identity::{InlineIdentity, ScriptIdentities, UseEntry, UseList, UseOwner};

/// For each definition of `new`, the position of the one in `old` that it is, if any.
pub fn match_definitions(old: &ScriptIdentities, new: &ScriptIdentities) -> Vec<Option<usize>> {
    let mut matcher = Matcher {
        old,
        new,
        old_of_new: vec![None; new.definitions.len()],
        new_of_old: vec![None; old.definitions.len()],
    };
    let rules = [
        Matcher::same_name,
        Matcher::same_code_in_same_list,
        Matcher::same_code,
        Matcher::same_spelling,
        Matcher::most_alike_in_same_list,
        Matcher::between_same_neighbours,
        Matcher::beside_one_same_neighbour,
        Matcher::copies_in_order,
    ];
    // One pair can give the surer rules more to go on, so those are tried again after each rule that finds any.
    while rules.iter().any(|rule| matcher.accept(rule(&matcher))) {}
    matcher.old_of_new
}

struct Matcher<'a> {
    old: &'a ScriptIdentities,
    new: &'a ScriptIdentities,
    old_of_new: Vec<Option<usize>>,
    new_of_old: Vec<Option<usize>>,
}

/// Something from before the edit, and its counterpart after it.
#[derive(Clone, Copy, Default)]
struct Pair<T> {
    old: T,
    new: T,
}

/// The positions of some definitions on each side of the edit.
type Candidates = Pair<Vec<usize>>;

/// Unmatched definitions that follow one another in a list, and the entries on each side of them.
struct Gap {
    before: Option<UseEntry>,
    members: Vec<usize>,
    after: Option<UseEntry>,
}

impl Candidates {
    fn in_order(&self) -> impl Iterator<Item = Pair<usize>> {
        self.old.iter().zip(&self.new).map(|(&old, &new)| Pair { old, new })
    }

    fn is_one_each(&self) -> bool {
        self.old.len() == 1 && self.new.len() == 1
    }
}

impl Matcher<'_> {
    /// Records those pairs that can be one definition. Returns whether there were any.
    fn accept(&mut self, pairs: Vec<Pair<usize>>) -> bool {
        let mut accepted = false;
        for pair in pairs {
            if self.new_of_old[pair.old].is_none() && self.old_of_new[pair.new].is_none() && self.may_be_one(pair) {
                self.new_of_old[pair.old] = Some(pair.new);
                self.old_of_new[pair.new] = Some(pair.old);
                accepted = true;
            }
        }
        accepted
    }

    fn may_be_one(&self, pair: Pair<usize>) -> bool {
        let old = &self.old.definitions[pair.old];
        let new = &self.new.definitions[pair.new];
        if old.kind != new.kind {
            return false;
        }
        if let (Some(old_name), Some(new_name)) = (&old.given_name, &new.given_name) {
            return old_name == new_name;
        }
        // `step("north")` is not an edit of `step("south")`, though one may stand where the other stood.
        let are_both_spelt = !old.spellings.is_empty() && !new.spellings.is_empty();
        old.code == new.code || !are_both_spelt || old.spellings.iter().any(|it| new.spellings.contains(it))
    }

    fn same_name(&self) -> Vec<Pair<usize>> {
        self.unique_by(|definition| Vec::from_iter(definition.given_name.clone()))
    }

    fn same_code_in_same_list(&self) -> Vec<Pair<usize>> {
        let mut pairs = Vec::new();
        for lists in self.lists() {
            let alike = self.group_by(&self.unmatched_in(lists), |definition| vec![definition.code]);
            // If one of several copies has come or gone, only their neighbours can tell which.
            let settled = alike.values().filter(|copies| copies.old.len() == copies.new.len());
            pairs.extend(settled.flat_map(Candidates::in_order));
        }
        pairs
    }

    fn same_code(&self) -> Vec<Pair<usize>> {
        self.unique_by(|definition| vec![definition.code])
    }

    fn same_spelling(&self) -> Vec<Pair<usize>> {
        self.unique_by(|definition| definition.spellings.clone())
    }

    /// Pairs an old definition with the new one that keeps most of the words that set it apart from the others of its
    /// list. That must be at least half of them, and no other old definition may choose the same one.
    fn most_alike_in_same_list(&self) -> Vec<Pair<usize>> {
        let mut pairs = Vec::new();
        for lists in self.lists() {
            let unmatched = self.unmatched_in(lists);
            let mut choosers = BTreeMap::<usize, Vec<usize>>::new();
            for &old in &unmatched.old {
                if let Some(new) = self.most_alike(old, lists.old, &unmatched.new) {
                    choosers.entry(new).or_default().push(old);
                }
            }
            let uncontested = choosers.into_iter().filter(|(_, choosers)| choosers.len() == 1);
            pairs.extend(uncontested.map(|(new, choosers)| Pair { old: choosers[0], new }));
        }
        pairs
    }

    fn most_alike(&self, old: usize, old_list: &UseList, candidates: &[usize]) -> Option<usize> {
        let mut own_words: BTreeSet<u32> = self.old.definitions[old].words.iter().copied().collect();
        for neighbour in old_list.inline_entries().filter(|&neighbour| neighbour != old) {
            own_words.retain(|word| self.old.definitions[neighbour].words.binary_search(word).is_err());
        }
        let words_kept =
            |new: usize| self.new.definitions[new].words.iter().filter(|it| own_words.contains(it)).count();
        let possible = || candidates.iter().copied().filter(|&new| self.may_be_one(Pair { old, new }));
        let most = possible().map(words_kept).max().filter(|&most| most > 0 && 2 * most >= own_words.len())?;
        only(possible().filter(|&new| words_kept(new) == most))
    }

    fn between_same_neighbours(&self) -> Vec<Pair<usize>> {
        self.by_gaps(|gaps| gaps.old.before == gaps.new.before && gaps.old.after == gaps.new.after)
    }

    fn beside_one_same_neighbour(&self) -> Vec<Pair<usize>> {
        self.by_gaps(|gaps| gaps.old.before == gaps.new.before || gaps.old.after == gaps.new.after)
    }

    /// Pairs the members of two gaps by position, if the gaps are equally long and each fits only the other.
    fn by_gaps(&self, is_same_position: impl Fn(Pair<&Gap>) -> bool) -> Vec<Pair<usize>> {
        let fits = |old: &Gap, new: &Gap| old.members.len() == new.members.len() && is_same_position(Pair { old, new });
        let mut pairs = Vec::new();
        for lists in self.lists() {
            let old_gaps = gaps(lists.old, |old| self.new_of_old[old]);
            let new_gaps = gaps(lists.new, |new| self.old_of_new[new].map(|_| new));
            for old in &old_gaps {
                if let Some(new) = only(new_gaps.iter().filter(|new| fits(old, new)))
                    && only(old_gaps.iter().filter(|old| fits(old, new))).is_some()
                {
                    pairs.extend(Candidates { old: old.members.clone(), new: new.members.clone() }.in_order());
                }
            }
        }
        pairs
    }

    fn copies_in_order(&self) -> Vec<Pair<usize>> {
        let alike = self.group_by(&self.unmatched(), |definition| vec![definition.code]);
        alike.values().flat_map(Candidates::in_order).collect()
    }

    /// Pairs the unmatched definitions that are the only ones on their side to have some key.
    fn unique_by<K: Ord>(&self, keys: impl Fn(&InlineIdentity) -> Vec<K>) -> Vec<Pair<usize>> {
        let groups = self.group_by(&self.unmatched(), keys);
        groups.values().filter(|group| group.is_one_each()).flat_map(Candidates::in_order).collect()
    }

    fn group_by<K: Ord>(
        &self,
        candidates: &Candidates,
        keys: impl Fn(&InlineIdentity) -> Vec<K>,
    ) -> BTreeMap<K, Candidates> {
        let mut groups = BTreeMap::<K, Candidates>::new();
        for &old in &candidates.old {
            for key in keys(&self.old.definitions[old]) {
                groups.entry(key).or_default().old.push(old);
            }
        }
        for &new in &candidates.new {
            for key in keys(&self.new.definitions[new]) {
                groups.entry(key).or_default().new.push(new);
            }
        }
        groups
    }

    fn unmatched(&self) -> Candidates {
        Candidates {
            old: (0..self.new_of_old.len()).filter(|&old| self.new_of_old[old].is_none()).collect(),
            new: (0..self.old_of_new.len()).filter(|&new| self.old_of_new[new].is_none()).collect(),
        }
    }

    fn unmatched_in(&self, lists: Pair<&UseList>) -> Candidates {
        Candidates {
            old: each_once(lists.old.inline_entries().filter(|&old| self.new_of_old[old].is_none())),
            new: each_once(lists.new.inline_entries().filter(|&new| self.old_of_new[new].is_none())),
        }
    }

    /// The lists that are the same field of the same owner on both sides.
    fn lists(&self) -> Vec<Pair<&UseList>> {
        let new_lists: BTreeMap<_, _> =
            self.new.uses.iter().map(|list| ((list.owner.clone(), &list.path), list)).collect();
        let counterpart = |old: &UseList| {
            let owner = match &old.owner {
                UseOwner::Inline(owner) => UseOwner::Inline(self.new_of_old[*owner]?),
                named => named.clone(),
            };
            new_lists.get(&(owner, &old.path)).copied()
        };
        self.old.uses.iter().filter_map(|old| Some(Pair { old, new: counterpart(old)? })).collect()
    }
}

/// `position_after_edit` tells where a definition that has been matched is, so that both sides number it alike.
fn gaps(list: &UseList, position_after_edit: impl Fn(usize) -> Option<usize>) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut open = Gap { before: None, members: Vec::new(), after: None };
    for &entry in &list.entries {
        let neighbour = match entry {
            UseEntry::Other(_) => entry,
            UseEntry::Inline(position) => match position_after_edit(position) {
                Some(matched) => UseEntry::Inline(matched),
                None => {
                    open.members.push(position);
                    continue;
                }
            },
        };
        gaps.push(Gap { after: Some(neighbour), ..open });
        open = Gap { before: Some(neighbour), members: Vec::new(), after: None };
    }
    gaps.push(open);
    gaps.retain(|gap| !gap.members.is_empty());
    gaps
}

fn each_once(positions: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut met = BTreeSet::new();
    positions.filter(|&position| met.insert(position)).collect()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
