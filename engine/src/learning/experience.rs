//! What one agent has learned of one repertoire: how each behavior has paid, overall and in each situation.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Estimates, keep_surer};
use super::situations::{Means, Situation, Situations};
use crate::base::{Interned, Name, NodeId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    pub overall: Estimates,
    pub situations: Situations,
    /// The repertoire's `share` and `learn`, when it last ran.
    pub shared: bool,
    pub learning: bool,
    /// False for what was loaded from a file, until the repertoire has run.
    pub used: bool,
}

impl Experience {
    /// Changes a behavior's estimates, or starts them: overall, and in a situation that is being met at `tick`.
    pub fn meet(&mut self, situation: &Situation, behavior: &Name, tick: u64, change: impl Fn(&mut Estimate)) {
        let behavior = Interned::from(behavior.clone());
        change(self.overall.entry(&behavior));
        self.situations.meet(situation, behavior, tick, change);
    }

    /// Changes those of the two that it has.
    pub fn revise(&mut self, situation: &Situation, behavior: &Name, change: impl Fn(&mut Estimate)) {
        self.overall.get_mut(behavior).into_iter().for_each(&change);
        self.situations.revise(situation, behavior, change);
    }

    pub fn learn_from(&mut self, other: &Self) {
        keep_surer(&mut self.overall, &other.overall);
        self.situations.learn_from(&other.situations);
    }

    /// Carries it over to another roadmap.
    pub fn relocate(this: &mut Arc<Self>, successor: impl Fn(NodeId) -> NodeId) {
        if let Some(moved) = this.situations.relocated(successor) {
            Arc::make_mut(this).situations = moved;
        }
    }

    /// What several agents know, as one. Means are weighted by samples; the samples are those of the surest, since
    /// agents that share hold the same ones.
    pub fn pooled<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut sums = BTreeMap::<(Option<Situation>, &Name), (f64, Estimate)>::new();
        for (situation, behavior, one) in all.flat_map(Self::rows).filter(|(.., one)| one.samples > 0) {
            let (total, pool) = sums.entry((situation, behavior)).or_default();
            *total += f64::from(one.samples);
            let share = f64::from(one.samples) / *total;
            pool.samples = pool.samples.max(one.samples);
            pool.mean += (one.mean - pool.mean) * share;
            pool.square += (one.square - pool.square) * share;
        }
        Self::of(sums.into_iter().map(|((situation, behavior), (_, pool))| ((situation, behavior.clone()), pool)))
    }

    /// From estimates by situation and behavior. Those with no situation are the overall ones.
    pub fn of(rows: impl IntoIterator<Item = ((Option<Situation>, Name), Estimate)>) -> Self {
        let (mut overall, mut local) = (Estimates::default(), BTreeMap::<Situation, (u64, Means)>::new());
        for ((situation, behavior), one) in rows {
            let behavior = Interned::from(behavior);
            match situation {
                None => *overall.entry(&behavior) = one,
                Some(situation) => *local.entry(situation).or_default().1.entry(&behavior) = one.into(),
            }
        }
        Self { overall, situations: local.into(), ..Self::default() }
    }

    /// Each estimate with its situation and behavior. The overall ones have no situation, and come first.
    pub fn rows(&self) -> impl Iterator<Item = (Option<Situation>, &Name, Estimate)> {
        let overall = self.overall.iter().map(|(behavior, one)| (None, &**behavior, *one));
        overall.chain(self.situations.iter().map(|(situation, behavior, one)| (Some(situation), behavior, one)))
    }
}
