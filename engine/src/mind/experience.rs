//! What one agent has learned of one repertoire: how each behavior has paid, overall and in each situation.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Interned, LeanMap, Name, NodeId, Shelved, ShelvedMap};

/// Situations remembered. The one met longest ago is forgotten first.
const MOST_SITUATIONS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Situation {
    /// The nearest node, and the agents in sight as the least of their bucket: 0, 1, 2 or 4.
    At(NodeId, u8),
    /// As the repertoire's `situation` gave it. Behind a pointer, to keep the far commoner kind small.
    Named(Arc<Name>),
}

/// Running means of what a behavior's episodes have earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub samples: u32,
    pub mean: f64,
    /// The mean of the squares.
    pub square: f64,
}

/// By behavior.
pub type Estimates = LeanMap<Interned, Estimate>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub overall: Estimates,
    /// Each with the tick at which it was last met.
    pub situations: ShelvedMap<Situation, (u64, Estimates)>,
    /// The repertoire's `share` and `learn`, when it last ran.
    pub shared: bool,
    pub learning: bool,
    /// False for what was loaded from a file, until the repertoire has run.
    pub used: bool,
}

impl Situation {
    pub fn named(name: impl Into<Name>) -> Self {
        Self::Named(Arc::new(name.into()))
    }

    pub fn at(node: NodeId, neighbors: usize) -> Self {
        Self::At(node, [0, 1, 2, 2, 4][neighbors.min(4)])
    }
}

impl Shelved for Situation {
    /// By node alone, since an agent changes what it knows of one spot at a time.
    fn scatter(&self) -> u32 {
        match self {
            Self::At(NodeId(x, y), _) => (x.wrapping_mul(8191) ^ y) as u32,
            Self::Named(name) => xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32,
        }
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

impl Estimate {
    pub fn new(samples: u32, mean: f64, spread: f64) -> Self {
        Self { samples, mean, square: mean * mean + spread * spread }
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        (self.square - self.mean * self.mean).max(0.0).sqrt()
    }

    /// Past `window` samples, old ones fade, so that it can follow a world that changes.
    pub fn add(&mut self, utility: f64, window: u32) {
        self.samples = self.samples.saturating_add(1);
        let weight = f64::from(self.samples.min(window));
        self.mean += (utility - self.mean) / weight;
        self.square += (utility * utility - self.square) / weight;
    }

    /// Revises a recent sample, which has turned out to be worth more or less.
    pub fn revise(&mut self, was: f64, is: f64, window: u32) {
        let weight = f64::from(self.samples.clamp(1, window));
        self.mean += (is - was) / weight;
        self.square += (is * is - was * was) / weight;
    }
}

/// Keeps whichever has more samples. Adding them up would count twice what the two had already shared.
fn keep_surer(mine: &mut Estimates, theirs: &Estimates) {
    mine.merge(theirs, |own, other| (other.samples > own.samples).then_some(*other));
}

/// What is known of one situation after hearing what another knows of it; `None` if that is nothing new.
fn take_in((met, mine): &(u64, Estimates), (tick, theirs): &(u64, Estimates)) -> Option<(u64, Estimates)> {
    if met >= tick && mine.is(theirs) {
        return None;
    }
    let mut merged = mine.clone();
    keep_surer(&mut merged, theirs);
    (met < tick || !merged.is(mine)).then(|| (*met.max(tick), merged))
}

impl Experience {
    pub fn local(&self, situation: &Situation, behavior: &Name) -> Option<Estimate> {
        self.situations.get(situation)?.1.get(behavior).copied()
    }

    /// A behavior's estimates, overall and in a situation that is being met at `tick`.
    pub fn entries(&mut self, situation: &Situation, behavior: &Name, tick: u64) -> [&mut Estimate; 2] {
        self.situations.entry(situation).0 = tick;
        self.trim(Some(situation));
        let (_, local) = self.situations.get_mut(situation).expect("it was spared");
        let behavior = Interned::from(behavior);
        [&mut self.overall, local].map(|estimates| estimates.entry(&behavior))
    }

    pub fn learn_from(&mut self, other: &Self) {
        keep_surer(&mut self.overall, &other.overall);
        self.situations.merge(&other.situations, take_in);
        self.trim(None);
    }

    /// Carries it over to another roadmap.
    pub fn relocate(this: &mut Arc<Self>, successor: impl Fn(NodeId) -> NodeId) {
        let moved = |situation: &Situation| match situation {
            Situation::At(node, neighbors) => Situation::At(successor(*node), *neighbors),
            named => named.clone(),
        };
        if this.situations.unsorted().any(|(situation, _)| moved(situation) != *situation) {
            let situations = &mut Arc::make_mut(this).situations;
            for (situation, theirs) in std::mem::take(situations).iter() {
                let mine = situations.entry(&moved(situation));
                take_in(mine, theirs).into_iter().for_each(|merged| *mine = merged);
            }
        }
    }

    /// Drops the situations met longest ago, and among equals those with the fewest samples.
    pub fn trim(&mut self, spared: Option<&Situation>) {
        let Some(excess @ 1..) = self.situations.len().checked_sub(MOST_SITUATIONS) else { return };
        let samples = |estimates: &Estimates| estimates.values().map(|one| u64::from(one.samples)).sum::<u64>();
        let others = self.situations.unsorted().filter(|(situation, _)| Some(situation) != spared);
        let mut ranked: Vec<_> =
            others.map(|(key, (tick, estimates))| (*tick, samples(estimates), key.clone())).collect();
        ranked.sort_unstable();
        ranked.iter().take(excess).for_each(|(.., situation)| self.situations.remove(situation));
    }

    /// What several agents know, as one. Means are weighted by samples; the samples are those of the surest, since
    /// agents that share hold the same ones.
    pub fn pooled<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut sums = BTreeMap::<(Option<&Situation>, &Name), (f64, Estimate)>::new();
        for experience in all {
            let local = experience.situations.unsorted().map(|(situation, (_, estimates))| (Some(situation), estimates));
            for (situation, estimates) in local.chain([(None, &experience.overall)]) {
                for (behavior, one) in estimates.iter().filter(|(_, one)| one.samples > 0) {
                    let (total, pool) = sums.entry((situation, &**behavior)).or_default();
                    *total += f64::from(one.samples);
                    let share = f64::from(one.samples) / *total;
                    pool.samples = pool.samples.max(one.samples);
                    pool.mean += (one.mean - pool.mean) * share;
                    pool.square += (one.square - pool.square) * share;
                }
            }
        }
        Self::of(
            sums.into_iter().map(|((situation, behavior), (_, pool))| ((situation.cloned(), behavior.clone()), pool)),
        )
    }

    /// From estimates by situation and behavior. Those with no situation are the overall ones.
    pub fn of(rows: impl IntoIterator<Item = ((Option<Situation>, Name), Estimate)>) -> Self {
        let mut all = BTreeMap::<Option<Situation>, Estimates>::new();
        rows.into_iter().for_each(|((situation, behavior), one)| {
            *all.entry(situation).or_default().entry(&Interned::from(&behavior)) = one
        });
        let overall = all.remove(&None).unwrap_or_default();
        let situations = all.into_iter().filter_map(|(situation, estimates)| Some((situation?, (0, estimates))));
        Self { overall, situations: situations.collect::<BTreeMap<_, _>>().into(), ..Self::default() }
    }
}
