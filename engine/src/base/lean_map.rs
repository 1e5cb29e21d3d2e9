//! A sorted map for what each of very many agents holds: it takes no spare room, and copies share until one changes.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Adding a key copies the rest, so it suits hundreds of entries that are far more often read than added to.
#[derive(Clone, Debug)]
pub struct LeanMap<K, V>(Arc<[(K, V)]>);

impl<K: PartialEq, V: PartialEq> PartialEq for LeanMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<K, V> LeanMap<K, V> {
    /// Asks for its entries to be fetched from memory.
    pub fn prefetch(&self) {
        super::prefetch(&*self.0);
    }
}

impl<K, V> Default for LeanMap<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, V> From<BTreeMap<K, V>> for LeanMap<K, V> {
    fn from(map: BTreeMap<K, V>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl<K, V> std::ops::Deref for LeanMap<K, V> {
    type Target = [(K, V)];

    fn deref(&self) -> &[(K, V)] {
        &self.0
    }
}

impl<K: Ord + Clone, V: Clone> LeanMap<K, V> {
    /// The keys must be distinct and in order.
    pub fn from_sorted(entries: &[(K, V)]) -> Self {
        Self(entries.into())
    }

    fn find<Q: Ord>(&self, key: &Q) -> Result<usize, usize>
    where
        K: Borrow<Q>,
    {
        self.0.binary_search_by(|(other, _)| other.borrow().cmp(key))
    }

    pub fn get<Q: Ord>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|at| &self.0[at].1)
    }

    pub fn get_mut<Q: Ord>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|at| &mut Arc::make_mut(&mut self.0)[at].1)
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        Arc::make_mut(&mut self.0).iter_mut().map(|(_, value)| value)
    }

    /// The value of a key, which is added if it is new.
    pub fn entry(&mut self, key: &K) -> &mut V
    where
        V: Default,
    {
        let at = self.find(key).unwrap_or_else(|at| {
            let before = self.0[..at].iter().cloned();
            let after = self.0[at..].iter().cloned();
            self.0 = before.chain([(key.clone(), V::default())]).chain(after).collect();
            at
        });
        &mut Arc::make_mut(&mut self.0)[at].1
    }

    pub fn retain(&mut self, keep: impl Fn(&K) -> bool) {
        self.0 = self.0.iter().filter(|(key, _)| keep(key)).cloned().collect();
    }

    /// Takes in the other's keys. Where both have one, `blend` gives the value, or `None` to keep its own. If that
    /// leaves the two alike, they become one copy.
    pub fn merge(&mut self, other: &Self, blend: impl Fn(&V, &V) -> Option<V>)
    where
        V: PartialEq,
    {
        if self.is(other) {
            return;
        }
        let mut at = 0;
        let mut added = Vec::new();
        for (key, theirs) in other.iter() {
            at += self.0[at..].iter().take_while(|(own, _)| own != key && own < key).count();
            match self.0[..].get(at).filter(|(own, _)| own == key) {
                None => added.push((key.clone(), theirs.clone())),
                Some((_, mine)) => {
                    if let Some(blended) = blend(mine, theirs) {
                        Arc::make_mut(&mut self.0)[at].1 = blended;
                    }
                }
            }
        }
        if !added.is_empty() {
            added.extend_from_slice(&self.0);
            added.sort_by(|a, b| a.0.cmp(&b.0));
            self.0 = added.into();
        }
        if self == other {
            self.0 = other.0.clone();
        }
    }

    /// Whether the two are one copy.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<K: Serialize, V: Serialize> Serialize for LeanMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Ord + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for LeanMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn merges_as_a_tree_would_and_leaves_its_copies_alone(
            maps in prop::array::uniform2(prop::collection::btree_map(0u8..12, 0u8..3, 0..10)),
        ) {
            let [mut mine, theirs] = maps.each_ref().map(|map| {
                let mut lean = LeanMap::default();
                for (key, value) in map.iter().rev() {
                    *lean.entry(key) = *value;
                }
                lean
            });
            let copy = mine.clone();
            let mut expected = maps[0].clone();
            mine.merge(&theirs, |mine, theirs| (theirs > mine).then_some(*theirs));
            for (&key, &value) in &maps[1] {
                expected.insert(key, value.max(expected.get(&key).copied().unwrap_or(0)));
            }
            prop_assert_eq!(mine.is(&theirs), expected == maps[1]);
            prop_assert_eq!(mine.to_vec(), Vec::from_iter(expected));
            prop_assert_eq!(copy.to_vec(), Vec::from_iter(maps[0].clone()));
        }
    }
}
