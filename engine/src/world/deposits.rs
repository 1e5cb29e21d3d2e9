//! What agents leave on the shared roadmap for one another: marks on nodes, and weights on edges.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::World;
use crate::base::{Name, NodeId};

/// Keys that one node holds. A new one beyond that takes the place of the faintest.
const MOST_MARKS: usize = 32;

/// Somewhere that an amount can be left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DepositSite {
    Mark(NodeId, Name),
    /// From one node to a neighbour; the way back has a weight of its own.
    Edge(NodeId, NodeId),
}

/// Each amount is kept as it was at the tick of its last change, so fading costs nothing until someone reads it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deposits(BTreeMap<DepositSite, (f64, u64)>);

/// Half-lives in seconds; `None` never fades.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fading {
    pub marks: Option<f64>,
    pub by_key: BTreeMap<Name, f64>,
    pub weights: Option<f64>,
}

impl World {
    pub fn deposit_at(&self, site: &DepositSite) -> f64 {
        let Some(&(amount, tick)) = self.state.traces.0.get(site) else { return 0.0 };
        let half_life = match site {
            DepositSite::Mark(_, key) => self.fading.by_key.get(key).copied().or(self.fading.marks),
            DepositSite::Edge(..) => self.fading.weights,
        };
        half_life.map_or(amount, |half_life| amount * libm::exp2(-self.seconds_since(tick) / half_life))
    }

    /// The marks on a node, by key.
    pub fn marks(&self, node: NodeId) -> impl Iterator<Item = (&Name, f64)> {
        let sites = self.state.traces.0.range(DepositSite::Mark(node, Name::default())..);
        sites.map_while(move |(site, _)| match site {
            DepositSite::Mark(on, key) if *on == node => Some((key, self.deposit_at(site))),
            _ => None,
        })
    }

    pub fn deposit(&mut self, site: DepositSite, amount: f64) {
        if let DepositSite::Mark(node, _) = site
            && !self.state.traces.0.contains_key(&site)
            && self.marks(node).count() >= MOST_MARKS
        {
            let faintest = self.marks(node).min_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|(key, _)| key.clone());
            self.state.traces.0.remove(&DepositSite::Mark(node, faintest.expect("the node is full")));
        }
        let total = self.deposit_at(&site) + amount;
        if total == 0.0 {
            self.state.traces.0.remove(&site);
        } else {
            self.state.traces.0.insert(site, (total, self.state.tick));
        }
    }

    /// Carries everything over to another roadmap. Where nodes fall together, their amounts add up.
    pub fn relocate_deposits(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        let amounts: Vec<(DepositSite, f64)> =
            self.state.traces.0.keys().map(|site| (site.clone(), self.deposit_at(site))).collect();
        for (site, amount) in amounts {
            let moved = match &site {
                DepositSite::Mark(node, key) => DepositSite::Mark(successor(*node), key.clone()),
                DepositSite::Edge(from, to) => DepositSite::Edge(successor(*from), successor(*to)),
            };
            if moved != site {
                self.state.traces.0.remove(&site);
                self.deposit(moved, amount);
            }
        }
    }
}
