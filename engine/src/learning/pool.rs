//! What many agents have learned of one repertoire, as one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimate::Estimate;
use super::experience::{EstimateRow, Experience};
use super::situation::Situation;
use crate::base::{Name, NodeId};

/// Estimates that a pool holds. A script can make up situations without end, and the pool outlives its agents.
const MOST_ESTIMATES: usize = 1_000_000;

/// Means are weighted by samples. The samples are those of the surest agent, since agents that share hold the same ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pool {
    pub estimates: BTreeMap<PoolKey, PooledEstimate>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PoolKey {
    /// `None` for the behavior's overall estimate.
    pub situation: Option<Situation>,
    pub behavior: Name,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PooledEstimate {
    /// The samples of all its agents added up, which is what it counts for against the next one.
    pub total_samples: f64,
    pub estimate: Estimate,
}

impl PooledEstimate {
    fn add(&mut self, other: Self) {
        self.total_samples += other.total_samples;
        let share = other.total_samples / self.total_samples;
        self.estimate.samples = self.estimate.samples.max(other.estimate.samples);
        self.estimate.mean += (other.estimate.mean - self.estimate.mean) * share;
        self.estimate.square += (other.estimate.square - self.estimate.square) * share;
    }
}

impl Pool {
    pub fn add(&mut self, experience: &Experience) {
        for EstimateRow { situation, behavior, estimate } in experience.estimates() {
            if estimate.samples > 0 {
                let pooled = self.estimates.entry(PoolKey { situation, behavior: behavior.clone() }).or_default();
                pooled.add(PooledEstimate { total_samples: estimate.samples.into(), estimate });
            }
        }
        if self.estimates.len() > MOST_ESTIMATES {
            self.drop_least_sure_half();
        }
    }

    fn drop_least_sure_half(&mut self) {
        let mut totals: Vec<f64> = self.estimates.values().map(|pooled| pooled.total_samples).collect();
        totals.sort_by(f64::total_cmp);
        let median = totals[totals.len() / 2];
        self.estimates.retain(|key, pooled| key.situation.is_none() || pooled.total_samples > median);
    }

    /// Carries it over to another roadmap. Where nodes fall together, their estimates are pooled.
    pub fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        for (mut key, pooled) in std::mem::take(&mut self.estimates) {
            if let Some(Situation::At(node, _)) = &mut key.situation {
                *node = successor(*node);
            }
            self.estimates.entry(key).and_modify(|known| known.add(pooled)).or_insert(pooled);
        }
    }

    pub fn to_experience(&self) -> Experience {
        Experience::from_rows(self.estimates.iter().map(|(key, pooled)| EstimateRow {
            situation: key.situation.clone(),
            behavior: &key.behavior,
            estimate: pooled.estimate,
        }))
    }
}
