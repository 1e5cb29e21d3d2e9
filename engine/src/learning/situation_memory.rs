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
use super::situation::Situation;
use crate::base::{Interned, LeanMap, Name, NodeId};

/// The number of situations that are remembered. The one met longest ago is forgotten first.
const MOST_SITUATIONS: usize = 256;

/// The mean utility of each behavior.
type Means = LeanMap<Interned, Mean>;

/// What is known of one situation, in a form that can be built up piece by piece.
#[derive(Default, Deserialize)]
pub struct SituationEstimates {
    /// The tick at which the situation was last met.
    pub last_met: u64,
    pub means: Means,
}

/// The low six bytes of a tick, which fit in what would otherwise be the padding of a `Situation`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PackedTick([u8; 6]);

impl PackedTick {
    fn new(tick: u64) -> Self {
        let [low @ .., _, _] = tick.to_le_bytes();
        Self(low)
    }

    fn get(self) -> u64 {
        let [a, b, c, d, e, f] = self.0;
        u64::from_le_bytes([a, b, c, d, e, f, 0, 0])
    }
}

/// A `Situation`, with the tick at which it was last met.
#[derive(Debug, PartialEq)]
enum RecordHeader {
    At { node: NodeId, in_sight: u8, last_met: PackedTick },
    Named { name: Arc<Name>, last_met: PackedTick },
}

/// The block that holds what is known of one situation. Its means are sorted by behavior.
#[derive(Clone, Debug, PartialEq)]
pub struct SituationRecord(ThinArc<RecordHeader, (Interned, Mean)>);

impl SituationRecord {
    fn new(situation: Situation, last_met: u64, means: &[(Interned, Mean)]) -> Self {
        let last_met = PackedTick::new(last_met);
        let header = match situation {
            Situation::At(node, in_sight) => RecordHeader::At { node, in_sight, last_met },
            Situation::Named(name) => RecordHeader::Named { name, last_met },
        };
        Self(ThinArc::from_header_and_slice(header, means))
    }

    #[inline]
    pub fn situation(&self) -> Situation {
        match &self.0.header.header {
            RecordHeader::At { node, in_sight, .. } => Situation::At(*node, *in_sight),
            RecordHeader::Named { name, .. } => Situation::Named(name.clone()),
        }
    }

    /// The tick at which the situation was last met.
    pub fn last_met(&self) -> u64 {
        let (RecordHeader::At { last_met, .. } | RecordHeader::Named { last_met, .. }) = self.0.header.header;
        last_met.get()
    }

    /// Each behavior that has been tried in the situation, with its mean utility.
    pub fn means(&self) -> &[(Interned, Mean)] {
        &self.0.slice
    }

    fn entry(&self, behavior: &Name) -> Option<(Interned, Mean)> {
        self.means().iter().find(|(known, _)| **known == *behavior).copied()
    }

    fn total_samples(&self) -> u64 {
        self.means().iter().map(|(_, mean)| u64::from(mean.samples)).sum()
    }

    fn is_same_block(&self, other: &Self) -> bool {
        self.0.ptr() == other.0.ptr()
    }

    /// Compares the situations of two records, without reading them if the two are one block.
    fn order(&self, other: &Self) -> Ordering {
        if self.is_same_block(other) { Ordering::Equal } else { self.situation().cmp(&other.situation()) }
    }

    /// Takes in what another record knows of the same situation. If that leaves the two alike, they become one block.
    fn merge(&mut self, other: &Self) {
        let is_news = |(behavior, theirs): &(Interned, Mean)| {
            !self.means().iter().any(|(known, mine)| known == behavior && mine.samples >= theirs.samples)
        };
        if other.last_met() > self.last_met() || other.means().iter().any(is_news) {
            let mut merged = Means::from_sorted(self.means());
            keep_surer(&mut merged, &Means::from_sorted(other.means()));
            *self = Self::new(self.situation(), self.last_met().max(other.last_met()), &merged);
        }
        if self == other {
            self.clone_from(other);
        }
    }
}

/// A record for each situation, sorted by situation.
#[derive(Clone, Debug, Default)]
pub struct Situations {
    records: Vec<SituationRecord>,
}

impl Situations {
    fn find(&self, situation: &Situation) -> Result<usize, usize> {
        self.records.binary_search_by(|record| record.situation().cmp(situation))
    }

    /// Adds a record and leaves no spare room, since every agent would pay for that.
    fn insert(&mut self, index: usize, record: SituationRecord) {
        self.records.reserve_exact(1);
        self.records.insert(index, record);
    }

    pub fn records(&self) -> impl Iterator<Item = &SituationRecord> {
        self.records.iter()
    }

    pub fn get(&self, situation: &Situation, behavior: &Name) -> Option<Estimate> {
        let index = self.find(situation).ok()?;
        let (_, mean) = self.records[index].entry(behavior)?;
        Some(mean.into())
    }

    /// Changes an estimate, if there is one.
    pub fn revise(&mut self, situation: &Situation, behavior: &Name, change: impl FnOnce(&mut Estimate)) {
        let Ok(index) = self.find(situation) else { return };
        let record = &mut self.records[index];
        let Some((behavior, before)) = record.entry(behavior) else { return };
        let after = before.changed(change);
        if after != before {
            let mut means = Means::from_sorted(record.means());
            *means.entry(&behavior) = after;
            *record = SituationRecord::new(situation.clone(), record.last_met(), &means);
        }
    }

    /// Changes an estimate, or starts one, in a situation that is being met at `tick`.
    pub fn meet(&mut self, situation: &Situation, behavior: Interned, tick: u64, change: impl FnOnce(&mut Estimate)) {
        let found = self.find(situation);
        let mut means = match found {
            Ok(index) => Means::from_sorted(self.records[index].means()),
            Err(_) => Means::default(),
        };
        let mean = means.entry(&behavior);
        *mean = mean.changed(change);
        let record = SituationRecord::new(situation.clone(), tick, &means);
        match found {
            Ok(index) => self.records[index] = record,
            Err(index) => self.insert(index, record),
        }
        self.trim(Some(situation));
    }

    pub fn learn_from(&mut self, other: &Self) {
        // Both lists are sorted, so one pass over each is enough.
        let mut index = 0;
        for theirs in &other.records {
            index += self.records[index..].iter().take_while(|mine| mine.order(theirs).is_lt()).count();
            match self.records.get_mut(index).filter(|mine| mine.order(theirs).is_eq()) {
                Some(mine) if mine.is_same_block(theirs) => {}
                Some(mine) => mine.merge(theirs),
                None => self.insert(index, theirs.clone()),
            }
            index += 1;
        }
        self.trim(None);
    }

    /// The same knowledge on another roadmap, or `None` if none of its nodes has moved.
    pub fn relocated(&self, successor: impl Fn(NodeId) -> NodeId) -> Option<Self> {
        let moved = |record: &SituationRecord| match record.situation() {
            Situation::At(node, in_sight) => Situation::At(successor(node), in_sight),
            named @ Situation::Named(_) => named,
        };
        if self.records().all(|record| moved(record) == record.situation()) {
            return None;
        }
        let mut relocated = Self::default();
        for old in &self.records {
            let record = SituationRecord::new(moved(old), old.last_met(), old.means());
            match relocated.find(&record.situation()) {
                Ok(index) => relocated.records[index].merge(&record),
                Err(index) => relocated.insert(index, record),
            }
        }
        Some(relocated)
    }

    /// Forgets situations until no more than `MOST_SITUATIONS` are left. Those met longest ago go first, and among
    /// equals those with the fewest samples.
    pub fn trim(&mut self, spared: Option<&Situation>) {
        let excess = self.records.len().saturating_sub(MOST_SITUATIONS);
        if excess == 0 {
            return;
        }
        let candidates = self.records().enumerate().filter(|(_, record)| Some(&record.situation()) != spared);
        let rank = |(index, record): (usize, &SituationRecord)| ForgettingOrder {
            last_met: record.last_met(),
            samples: record.total_samples(),
            index,
        };
        let mut ranked: Vec<ForgettingOrder> = candidates.map(rank).collect();
        ranked.sort_unstable();
        let forgotten: BTreeSet<usize> = ranked.iter().take(excess).map(|rank| rank.index).collect();
        let kept = self.records.drain(..).enumerate().filter(|(index, _)| !forgotten.contains(index));
        self.records = kept.map(|(_, record)| record).collect();
        self.records.shrink_to_fit();
    }
}

/// Sorts the record that is to be forgotten first before the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ForgettingOrder {
    last_met: u64,
    samples: u64,
    index: usize,
}

impl From<BTreeMap<Situation, SituationEstimates>> for Situations {
    fn from(map: BTreeMap<Situation, SituationEstimates>) -> Self {
        let records =
            map.into_iter().map(|(situation, known)| SituationRecord::new(situation, known.last_met, &known.means));
        Self { records: records.collect() }
    }
}

/// Writes a record's means as a map, which is how `Means` reads them.
struct MeansAsMap<'a>(&'a [(Interned, Mean)]);

impl Serialize for MeansAsMap<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// Writes what `SituationEstimates` reads, without copying the means.
#[derive(Serialize)]
struct BorrowedEstimates<'a> {
    last_met: u64,
    means: MeansAsMap<'a>,
}

impl Serialize for Situations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.records.iter().map(|record| {
            let estimates = BorrowedEstimates { last_met: record.last_met(), means: MeansAsMap(record.means()) };
            (record.situation(), estimates)
        }))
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

    #[derive(Clone, Copy, Debug)]
    struct Sample {
        node: i32,
        behavior: u8,
        tick: u64,
    }

    fn lessons() -> impl Strategy<Value = Vec<Sample>> {
        let lesson = (0..8, 0u8..3, 0u64..4).prop_map(|(node, behavior, tick)| Sample { node, behavior, tick });
        prop::collection::vec(lesson, 0..30)
    }

    fn learned_from(lessons: &[Sample], utility: f64) -> Situations {
        let mut known = Situations::default();
        for &Sample { node, behavior, tick } in lessons {
            known.meet(&at_node(node), name(behavior).into(), tick, |estimate| estimate.add(utility, 20));
        }
        known
    }

    fn at_node(node: i32) -> Situation {
        Situation::at(NodeId(node, 0), 0)
    }

    fn name(behavior: u8) -> Name {
        behavior.to_string().into()
    }

    #[test]
    fn forgets_the_situation_met_longest_ago_but_never_the_present_one() {
        let nodes = 0..MOST_SITUATIONS as i32;
        let mut lessons: Vec<_> = nodes.map(|node| Sample { node, behavior: 0, tick: 1000 - node as u64 }).collect();
        lessons.push(Sample { node: -1, behavior: 0, tick: 0 });
        let known = learned_from(&lessons, 1.0);
        let forgotten: Vec<i32> = (-1..256).filter(|&node| known.get(&at_node(node), &name(0)).is_none()).collect();
        assert_eq!(forgotten, [255]);
    }

    #[test]
    fn a_record_is_small_and_keeps_a_late_tick() {
        assert_eq!(size_of::<RecordHeader>(), 16);
        assert_eq!(size_of::<(Interned, Mean)>(), 16);
        for situation in [at_node(-7), Situation::named("cornered")] {
            let record = SituationRecord::new(situation.clone(), 0xfedc_ba98_7654, &[]);
            assert_eq!(record.situation(), situation);
            assert_eq!(record.last_met(), 0xfedc_ba98_7654);
        }
    }

    proptest! {
        #[test]
        fn takes_the_surer_of_each_estimate_and_holds_what_is_alike_once(
            my_lessons in lessons(),
            their_lessons in lessons(),
        ) {
            let before = learned_from(&my_lessons, 1.0);
            let theirs = learned_from(&their_lessons, 2.0);
            let mut mine = before.clone();
            mine.learn_from(&theirs);
            for situation in (0..8).map(at_node) {
                for behavior in (0..3).map(name) {
                    let [own, other, merged] = [&before, &theirs, &mine].map(|known| known.get(&situation, &behavior));
                    let samples = |estimate: Option<Estimate>| estimate.map_or(0, |estimate| estimate.samples);
                    prop_assert_eq!(merged, if samples(other) > samples(own) { other } else { own });
                }
            }
            prop_assert!(mine.records.is_sorted_by(|a, b| a.situation() < b.situation()));
            for record in theirs.records() {
                let own = &mine.records[mine.find(&record.situation()).unwrap()];
                prop_assert!(own.last_met() >= record.last_met());
                prop_assert_eq!(own.is_same_block(record), own == record);
            }
        }
    }
}
