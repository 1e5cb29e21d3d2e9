//! What one agent has learned of one repertoire: how each behavior has paid, overall and in each situation.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Name, NodeId};

/// Situations remembered. The one met longest ago is forgotten first.
const MOST_SITUATIONS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Situation {
    /// The nearest node, and the agents in sight as the least of their bucket: 0, 1, 2 or 4.
    At(NodeId, u8),
    /// As the repertoire's `situation` gave it.
    Named(Name),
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
pub type Estimates = BTreeMap<Name, Estimate>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub overall: Estimates,
    /// Each with the tick at which it was last met.
    pub situations: BTreeMap<Situation, (u64, Estimates)>,
    /// The repertoire's `share` and `learn`, when it last ran.
    pub shared: bool,
    pub learning: bool,
    /// False for what was loaded from a file, until the repertoire has run.
    pub used: bool,
}

impl Situation {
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
    for (behavior, estimate) in theirs {
        match mine.get_mut(behavior) {
            Some(own) if own.samples >= estimate.samples => {}
            Some(own) => *own = *estimate,
            None => drop(mine.insert(behavior.clone(), *estimate)),
        }
    }
}

impl Experience {
    pub fn local(&self, situation: &Situation, behavior: &Name) -> Option<Estimate> {
        self.situations.get(situation)?.1.get(behavior).copied()
    }

    /// A behavior's estimates, overall and in a situation that is being met at `tick`.
    pub fn entries(&mut self, situation: &Situation, behavior: &Name, tick: u64) -> [&mut Estimate; 2] {
        self.situations.entry(situation.clone()).or_default().0 = tick;
        self.trim(Some(situation));
        let (_, local) = self.situations.get_mut(situation).expect("it was spared");
        [&mut self.overall, local].map(|estimates| estimates.entry(behavior.clone()).or_default())
    }

    pub fn learn_from(&mut self, other: &Self) {
        keep_surer(&mut self.overall, &other.overall);
        other.situations.iter().for_each(|(situation, theirs)| self.take_in(situation, theirs));
        self.trim(None);
    }

    fn take_in(&mut self, situation: &Situation, (tick, estimates): &(u64, Estimates)) {
        let (met, mine) = self.situations.entry(situation.clone()).or_default();
        *met = (*met).max(*tick);
        keep_surer(mine, estimates);
    }

    /// Carries it over to another roadmap.
    pub fn relocate(this: &mut Arc<Self>, successor: impl Fn(NodeId) -> NodeId) {
        let moved = |situation: &Situation| match situation {
            Situation::At(node, neighbors) => Situation::At(successor(*node), *neighbors),
            named => named.clone(),
        };
        if this.situations.keys().any(|situation| moved(situation) != *situation) {
            let this = Arc::make_mut(this);
            std::mem::take(&mut this.situations)
                .iter()
                .for_each(|(situation, entry)| this.take_in(&moved(situation), entry));
        }
    }

    /// Drops the situations met longest ago, and among equals those with the fewest samples.
    pub fn trim(&mut self, spared: Option<&Situation>) {
        let Some(excess @ 1..) = self.situations.len().checked_sub(MOST_SITUATIONS) else { return };
        let samples = |estimates: &Estimates| estimates.values().map(|one| u64::from(one.samples)).sum::<u64>();
        let others = self.situations.iter().filter(|(situation, _)| Some(*situation) != spared);
        let mut ranked: Vec<_> =
            others.map(|(key, (tick, estimates))| (*tick, samples(estimates), key.clone())).collect();
        ranked.sort_unstable();
        ranked[..excess].iter().for_each(|(.., situation)| drop(self.situations.remove(situation)));
    }

    /// What several agents know, as one. Means are weighted by samples; the samples are those of the surest, since
    /// agents that share hold the same ones.
    pub fn pooled<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut sums = BTreeMap::<(Option<&Situation>, &Name), (f64, Estimate)>::new();
        for experience in all {
            let local = experience.situations.iter().map(|(situation, (_, estimates))| (Some(situation), estimates));
            for (situation, estimates) in local.chain([(None, &experience.overall)]) {
                for (behavior, one) in estimates.iter().filter(|(_, one)| one.samples > 0) {
                    let (total, pool) = sums.entry((situation, behavior)).or_default();
                    *total += f64::from(one.samples);
                    let share = f64::from(one.samples) / *total;
                    pool.samples = pool.samples.max(one.samples);
                    pool.mean += (one.mean - pool.mean) * share;
                    pool.square += (one.square - pool.square) * share;
                }
            }
        }
        let mut pooled = Self::default();
        for ((situation, behavior), (_, estimate)) in sums {
            pooled.estimates_mut(situation.cloned()).insert(behavior.clone(), estimate);
        }
        pooled
    }

    /// Those of a situation or, with none, the overall ones.
    pub fn estimates_mut(&mut self, situation: Option<Situation>) -> &mut Estimates {
        match situation {
            Some(situation) => &mut self.situations.entry(situation).or_default().1,
            None => &mut self.overall,
        }
    }
}
