//! What one agent has learned of one repertoire: how each behavior has paid, overall and in each situation.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, keep_surer};
use super::situation::Situation;
use super::situation_memory::{SituationEstimates, Situations};
use crate::base::{Interned, LeanMap, Name, NodeId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Experience {
    /// The estimate of each behavior, whatever the situation.
    pub overall: LeanMap<Interned, Estimate>,
    pub situations: Situations,
    /// The repertoire's `share` setting when it last ran.
    pub shared: bool,
    /// The repertoire's `learn` setting when it last ran.
    pub learning: bool,
    /// Whether the repertoire has run. It has not when the experience has only been loaded from a file.
    pub used: bool,
}

/// One estimate of an `Experience`, with what it is an estimate of.
pub struct EstimateRow<'a> {
    /// `None` for the behavior's overall estimate.
    pub situation: Option<Situation>,
    pub behavior: &'a Name,
    pub estimate: Estimate,
}

impl Experience {
    /// Changes a behavior's overall estimate, and its estimate in a situation that is being met at `tick`. An estimate
    /// that does not exist yet is started.
    pub fn meet(&mut self, situation: &Situation, behavior: &Name, tick: u64, change: impl Fn(&mut Estimate)) {
        let behavior = Interned::from(behavior.clone());
        change(self.overall.entry(&behavior));
        self.situations.meet(situation, behavior, tick, change);
    }

    /// Changes a behavior's overall estimate and its estimate in a situation, but starts neither.
    pub fn revise(&mut self, situation: &Situation, behavior: &Name, change: impl Fn(&mut Estimate)) {
        if let Some(overall) = self.overall.get_mut(behavior) {
            change(overall);
        }
        self.situations.revise(situation, behavior, change);
    }

    pub fn learn_from(&mut self, other: &Self) {
        keep_surer(&mut self.overall, &other.overall);
        self.situations.learn_from(&other.situations);
    }

    /// Carries an experience over to another roadmap. A shared one is copied only if one of its nodes has moved.
    pub fn relocate(experience: &mut Arc<Self>, successor: impl Fn(NodeId) -> NodeId) {
        if let Some(moved) = experience.situations.relocated(successor) {
            Arc::make_mut(experience).situations = moved;
        }
    }

    pub fn from_rows<'a>(rows: impl IntoIterator<Item = EstimateRow<'a>>) -> Self {
        let mut overall = LeanMap::default();
        let mut by_situation = BTreeMap::<Situation, SituationEstimates>::new();
        for EstimateRow { situation, behavior, estimate } in rows {
            let behavior = Interned::from(behavior.clone());
            match situation {
                None => *overall.entry(&behavior) = estimate,
                Some(situation) => *by_situation.entry(situation).or_default().means.entry(&behavior) = estimate.into(),
            }
        }
        Self { overall, situations: by_situation.into(), ..Self::default() }
    }

    /// Its estimates under other names. Those of a behavior that has no new name are left out.
    pub fn renamed<'a>(&'a self, new_name: impl Fn(&'a Name) -> Option<&'a Name>) -> Self {
        Self::from_rows(
            self.estimates().filter_map(|row| Some(EstimateRow { behavior: new_name(row.behavior)?, ..row })),
        )
    }

    /// Every estimate: the overall ones first, and the rest in order of situation and then of behavior.
    pub fn estimates(&self) -> impl Iterator<Item = EstimateRow<'_>> {
        let overall = self.overall.iter();
        let overall =
            overall.map(|(behavior, estimate)| EstimateRow { situation: None, behavior, estimate: *estimate });
        let by_situation = self.situations.records().flat_map(|record| {
            record.means().iter().map(|(behavior, mean)| EstimateRow {
                situation: Some(record.situation()),
                behavior,
                estimate: (*mean).into(),
            })
        });
        overall.chain(by_situation)
    }
}
