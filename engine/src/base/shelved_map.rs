//! A map for what neighbours hold nearly alike. Its keys are spread over shelves, and two maps share each shelf on which
//! they agree.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LeanMap;

const SHELVES: usize = 16;

pub trait Shelved: Ord + Clone {
    /// Any number that equal keys have in common. It changes no result.
    fn scatter(&self) -> u32;
}

#[derive(Clone, Debug)]
pub struct ShelvedMap<K, V>([LeanMap<K, V>; SHELVES]);

impl<K, V> Default for ShelvedMap<K, V> {
    fn default() -> Self {
        Self(Default::default())
    }
}

fn shelf_of(key: &impl Shelved) -> usize {
    // The high bits of the product depend on all those of the number.
    (key.scatter().wrapping_mul(0x9E37_79B9) >> (32 - SHELVES.ilog2())) as usize
}

impl<K: Shelved, V: Clone> From<BTreeMap<K, V>> for ShelvedMap<K, V> {
    fn from(map: BTreeMap<K, V>) -> Self {
        let mut shelves: [BTreeMap<K, V>; SHELVES] = Default::default();
        map.into_iter().for_each(|(key, value)| drop(shelves[shelf_of(&key)].insert(key, value)));
        Self(shelves.map(LeanMap::from))
    }
}

impl<K: Shelved, V: Clone> ShelvedMap<K, V> {
    pub fn len(&self) -> usize {
        self.0.iter().map(|shelf| shelf.len()).sum()
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.0[shelf_of(key)].get(key)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.0[shelf_of(key)].get_mut(key)
    }

    /// The value of a key, which is added if it is new.
    pub fn entry(&mut self, key: &K) -> &mut V
    where
        V: Default,
    {
        self.0[shelf_of(key)].entry(key)
    }

    pub fn remove(&mut self, key: &K) {
        self.0[shelf_of(key)].retain(|other| other != key);
    }

    /// In no order that a result may depend on.
    pub fn unsorted(&self) -> impl Iterator<Item = &(K, V)> {
        self.0.iter().flat_map(|shelf| shelf.iter())
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &(K, V)> {
        let mut entries: Vec<_> = self.unsorted().collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.into_iter()
    }

    /// As `LeanMap::merge`.
    pub fn merge(&mut self, other: &Self, blend: impl Fn(&V, &V) -> Option<V>)
    where
        V: PartialEq,
    {
        self.0.iter_mut().zip(&other.0).for_each(|(mine, theirs)| mine.merge(theirs, &blend));
    }
}

impl<K: Shelved + Serialize, V: Clone + Serialize> Serialize for ShelvedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Shelved + Deserialize<'de>, V: Clone + Deserialize<'de>> Deserialize<'de> for ShelvedMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    impl Shelved for u8 {
        fn scatter(&self) -> u32 {
            (*self).into()
        }
    }

    proptest! {
        #[test]
        fn holds_what_a_tree_would_and_shares_all_but_the_shelf_that_differs(
            [mine, theirs] in prop::array::uniform2(prop::collection::btree_map(0u8..80, 0u8..3, 0..60)),
            dropped in 0u8..80,
        ) {
            let mut expected = mine.clone();
            for (&key, &value) in &theirs {
                expected.insert(key, value.max(mine.get(&key).copied().unwrap_or(0)));
            }
            expected.remove(&dropped);

            let (mut mine, mut theirs) = (ShelvedMap::from(mine), ShelvedMap::from(theirs));
            let greater = |mine: &u8, theirs: &u8| (theirs > mine).then_some(*theirs);
            mine.merge(&theirs, greater);
            theirs.merge(&mine, greater);
            mine.remove(&dropped);
            prop_assert_eq!(mine.0.iter().zip(&theirs.0).filter(|(a, b)| a.is(b)).count(), SHELVES - 1);
            prop_assert!((0..80).all(|key| mine.get(&key) == expected.get(&key)));
            prop_assert_eq!(mine.iter().copied().collect::<Vec<_>>(), Vec::from_iter(expected));
        }
    }
}
