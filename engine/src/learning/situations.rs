//! What an agent knows of each situation that it has met or been told of.
//!
//! This is most of a learning agent's memory. So each situation is one small block that never changes, and neighbours
//! who know the same of it hold the same block.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use triomphe::ThinArc;

use super::estimate::{Estimate, Mean, keep_surer};
use crate::base::{Interned, LeanMap, Name, NodeId};

/// Situations remembered. The one met longest ago is forgotten first.
const MOST_SITUATIONS: usize = 256;

/// By behavior.
pub type Means = LeanMap<Interned, Mean>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Situation {
    /// The nearest node, and the agents in sight as the least of their bucket: 0, 1, 2 or 4.
    At(NodeId, u8),
    /// As the repertoire's `situation` gave it. Behind a pointer, to keep the far commoner kind small.
    Named(Arc<Name>),
}

impl Situation {
    pub fn named(name: impl Into<Name>) -> Self {
        Self::Named(Arc::new(name.into()))
    }

    pub fn at(node: NodeId, neighbors: usize) -> Self {
        Self::At(node, [0, 1, 2, 2, 4][neighbors.min(4)])
    }
}

impl std::fmt::Display for Situation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::At(node, 2) => write!(f, "node {node}, 2 or 3 in sight"),
            Self::At(node, 4) => write!(f, "node {node}, 4 or more in sight"),
            Self::At(node, count) => write!(f, "node {node}, {count} in sight"),
            Self::Named(name) => f.write_str(name),
        }
    }
}

/// A `Situation`, with the tick at which it was last met in the six bytes that would be its padding.
#[derive(Debug, PartialEq)]
enum Meeting {
    At(NodeId, u8, [u8; 6]),
    Named(Arc<Name>, [u8; 6]),
}

/// The estimates are sorted by behavior.
#[derive(Clone, Debug, PartialEq)]
struct Record(ThinArc<Meeting, (Interned, Mean)>);

impl Record {
    fn new(situation: Situation, met: u64, estimates: &[(Interned, Mean)]) -> Self {
        let [met @ .., _, _] = met.to_le_bytes();
        let meeting = match situation {
            Situation::At(node, neighbors) => Meeting::At(node, neighbors, met),
            Situation::Named(name) => Meeting::Named(name, met),
        };
        Self(ThinArc::from_header_and_slice(meeting, estimates))
    }

    #[inline]
    fn situation(&self) -> Situation {
        match &self.0.header.header {
            Meeting::At(node, neighbors, _) => Situation::At(*node, *neighbors),
            Meeting::Named(name, _) => Situation::Named(name.clone()),
        }
    }

    fn met(&self) -> u64 {
        let (Meeting::At(.., [a, b, c, d, e, f]) | Meeting::Named(_, [a, b, c, d, e, f])) = self.0.header.header;
        u64::from_le_bytes([a, b, c, d, e, f, 0, 0])
    }

    fn estimates(&self) -> &[(Interned, Mean)] {
        &self.0.slice
    }

    fn row(&self, behavior: &Name) -> Option<(Interned, Mean)> {
        self.estimates().iter().find(|(known, _)| **known == *behavior).copied()
    }

    fn is(&self, other: &Self) -> bool {
        self.0.ptr() == other.0.ptr()
    }

    /// Hears what another knows of the same situation.
    fn take_in(&mut self, other: &Self) {
        let is_news = |(behavior, theirs): &(Interned, Mean)| {
            !self.estimates().iter().any(|(own, mine)| own == behavior && mine.samples() >= theirs.samples())
        };
        if other.met() > self.met() || other.estimates().iter().any(is_news) {
            let mut merged = Means::from_sorted(self.estimates());
            keep_surer(&mut merged, &Means::from_sorted(other.estimates()));
            *self = Self::new(self.situation(), self.met().max(other.met()), &merged);
        }
        if self == other {
            self.clone_from(other);
        }
    }
}

/// Sorted by situation.
#[derive(Clone, Debug, Default)]
pub struct Situations(Vec<Record>);

impl Situations {
    fn find(&self, situation: &Situation) -> Result<usize, usize> {
        self.0.binary_search_by(|record| record.situation().cmp(situation))
    }

    fn insert(&mut self, at: usize, record: Record) {
        self.0.reserve_exact(1);
        self.0.insert(at, record);
    }

    /// In order of situation, and then of behavior.
    pub fn iter(&self) -> impl Iterator<Item = (Situation, &Name, Estimate)> {
        self.0.iter().flat_map(|record| {
            record.estimates().iter().map(|(behavior, estimate)| (record.situation(), &**behavior, (*estimate).into()))
        })
    }

    pub fn get(&self, situation: &Situation, behavior: &Name) -> Option<Estimate> {
        self.0[self.find(situation).ok()?].row(behavior).map(|(_, estimate)| estimate.into())
    }

    /// Changes an estimate, if there is one.
    pub fn revise(&mut self, situation: &Situation, behavior: &Name, change: impl FnOnce(&mut Estimate)) {
        let Ok(at) = self.find(situation) else { return };
        let Some((behavior, before)) = self.0[at].row(behavior) else { return };
        let after = before.changed(change);
        if after != before {
            let mut estimates = Means::from_sorted(self.0[at].estimates());
            *estimates.entry(&behavior) = after;
            self.0[at] = Record::new(situation.clone(), self.0[at].met(), &estimates);
        }
    }

    /// Changes an estimate, or starts one, in a situation that is being met at `tick`.
    pub fn meet(&mut self, situation: &Situation, behavior: Interned, tick: u64, change: impl FnOnce(&mut Estimate)) {
        let found = self.find(situation);
        let mut estimates = found.map(|at| Means::from_sorted(self.0[at].estimates())).unwrap_or_default();
        let mean = estimates.entry(&behavior);
        *mean = mean.changed(change);
        let record = Record::new(situation.clone(), tick, &estimates);
        match found {
            Ok(at) => self.0[at] = record,
            Err(at) => self.insert(at, record),
        }
        self.trim(Some(situation));
    }

    pub fn learn_from(&mut self, other: &Self) {
        let mut at = 0;
        for theirs in &other.0 {
            let order = |mine: &Record| match mine.is(theirs) {
                true => Ordering::Equal,
                false => mine.situation().cmp(&theirs.situation()),
            };
            at += self.0[at..].iter().take_while(|mine| order(mine).is_lt()).count();
            match self.0.get_mut(at).filter(|mine| order(mine).is_eq()) {
                Some(mine) if mine.is(theirs) => {}
                Some(mine) => mine.take_in(theirs),
                None => self.insert(at, theirs.clone()),
            }
            at += 1;
        }
        self.trim(None);
    }

    /// As it is on another roadmap; `None` if that is as it was.
    pub fn relocated(&self, successor: impl Fn(NodeId) -> NodeId) -> Option<Self> {
        let moved = |record: &Record| match record.situation() {
            Situation::At(node, neighbors) => Situation::At(successor(node), neighbors),
            named => named,
        };
        self.0.iter().find(|record| moved(record) != record.situation())?;
        let mut all = Self::default();
        for record in self.0.iter().map(|old| Record::new(moved(old), old.met(), old.estimates())) {
            match all.find(&record.situation()) {
                Ok(at) => all.0[at].take_in(&record),
                Err(at) => all.insert(at, record),
            }
        }
        Some(all)
    }

    /// Drops the situations met longest ago, and among equals those with the fewest samples.
    pub fn trim(&mut self, spared: Option<&Situation>) {
        let Some(excess @ 1..) = self.0.len().checked_sub(MOST_SITUATIONS) else { return };
        let samples = |record: &Record| record.estimates().iter().map(|(_, one)| u64::from(one.samples())).sum::<u64>();
        let others = self.0.iter().enumerate().filter(|(_, record)| Some(&record.situation()) != spared);
        let mut ranked: Vec<_> = others.map(|(at, record)| (record.met(), samples(record), at)).collect();
        ranked.sort_unstable();
        let dropped: BTreeSet<usize> = ranked.into_iter().take(excess).map(|(.., at)| at).collect();
        let kept = self.0.drain(..).enumerate().filter(|(at, _)| !dropped.contains(at));
        self.0 = kept.map(|(_, record)| record).collect();
        self.0.shrink_to_fit();
    }
}

/// Each with the tick at which it was last met.
impl From<BTreeMap<Situation, (u64, Means)>> for Situations {
    fn from(map: BTreeMap<Situation, (u64, Means)>) -> Self {
        Self(map.into_iter().map(|(situation, (met, estimates))| Record::new(situation, met, &estimates)).collect())
    }
}

struct AsMap<'a>(&'a [(Interned, Mean)]);

impl Serialize for AsMap<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl Serialize for Situations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|it| (it.situation(), (it.met(), AsMap(it.estimates())))))
    }
}

impl<'de> Deserialize<'de> for Situations {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Episodes, each as its node, its behavior and its tick.
    fn lived(episodes: &[(i32, u8, u64)], utility: f64) -> Situations {
        let mut known = Situations::default();
        for &(node, behavior, tick) in episodes {
            known.meet(&spot(node), name(behavior).into(), tick, |estimate| estimate.add(utility, 20));
        }
        known
    }

    fn spot(node: i32) -> Situation {
        Situation::at(NodeId(node, 0), 0)
    }

    fn name(behavior: u8) -> Name {
        behavior.to_string().into()
    }

    #[test]
    fn forgets_the_situation_met_longest_ago_but_never_the_present_one() {
        let mut episodes: Vec<_> = (0..MOST_SITUATIONS as i32).map(|node| (node, 0, 1000 - node as u64)).collect();
        episodes.push((-1, 0, 0));
        let known = lived(&episodes, 1.0);
        let forgotten: Vec<i32> = (-1..256).filter(|&node| known.get(&spot(node), &name(0)).is_none()).collect();
        assert_eq!(forgotten, [255]);
    }

    #[test]
    fn a_record_is_small_and_keeps_a_late_tick() {
        assert_eq!((size_of::<Meeting>(), size_of::<(Interned, Mean)>()), (16, 16));
        for situation in [spot(-7), Situation::named("cornered")] {
            let record = Record::new(situation.clone(), 0xfedc_ba98_7654, &[]);
            assert_eq!((record.situation(), record.met()), (situation, 0xfedc_ba98_7654));
        }
    }

    proptest! {
        #[test]
        fn takes_the_surer_of_each_estimate_and_holds_what_is_alike_once(
            episodes in prop::array::uniform2(prop::collection::vec((0..8, 0u8..3, 0u64..4), 0..30)),
        ) {
            let (before, theirs) = (lived(&episodes[0], 1.0), lived(&episodes[1], 2.0));
            let mut mine = before.clone();
            mine.learn_from(&theirs);
            for (node, behavior) in (0..8).flat_map(|node| (0..3).map(move |behavior| (spot(node), name(behavior)))) {
                let [own, other, merged] = [&before, &theirs, &mine].map(|known| known.get(&node, &behavior));
                let samples = |estimate: Option<Estimate>| estimate.map_or(0, |it| it.samples);
                prop_assert_eq!(merged, if samples(other) > samples(own) { other } else { own });
            }
            prop_assert!(mine.0.is_sorted_by(|a, b| a.situation() < b.situation()));
            for record in &theirs.0 {
                let own = &mine.0[mine.find(&record.situation()).unwrap()];
                prop_assert!(own.met() >= record.met());
                prop_assert_eq!(own.is(record), own == record);
            }
        }
    }
}
