//! What agents leave on the shared roadmap for one another: marks on nodes, and weights on edges.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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

/// An amount as it was at the tick of its last change, so that fading costs nothing until someone reads it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Deposit {
    pub amount: f64,
    pub tick: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deposits(pub BTreeMap<DepositSite, Deposit>);

/// Half-lives in seconds; `None` never fades.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fading {
    pub marks: Option<f64>,
    pub by_key: BTreeMap<Name, f64>,
    pub weights: Option<f64>,
}

/// The half-lives, and the moment up to which they have acted.
#[derive(Clone, Copy)]
pub struct FadingUntil<'a> {
    half_lives: &'a Fading,
    tick: u64,
    tick_rate: f64,
}

impl Fading {
    pub(super) fn at(&self, tick: u64, tick_rate: f64) -> FadingUntil<'_> {
        FadingUntil { half_lives: self, tick, tick_rate }
    }
}

impl FadingUntil<'_> {
    fn remainder(&self, site: &DepositSite, deposit: &Deposit) -> f64 {
        let half_life = match site {
            DepositSite::Mark(_, key) => self.half_lives.by_key.get(key).copied().or(self.half_lives.marks),
            DepositSite::Edge(..) => self.half_lives.weights,
        };
        let seconds = (self.tick - deposit.tick) as f64 / self.tick_rate;
        half_life.map_or(deposit.amount, |half_life| deposit.amount * libm::exp2(-seconds / half_life))
    }
}

impl Deposits {
    pub(super) fn amount(&self, site: &DepositSite, now: FadingUntil) -> f64 {
        self.0.get(site).map_or(0.0, |deposit| now.remainder(site, deposit))
    }

    pub(super) fn marks(&self, node: NodeId, now: FadingUntil) -> impl Iterator<Item = (&Name, f64)> {
        let from_this_node_on = self.0.range(DepositSite::Mark(node, Name::default())..);
        from_this_node_on.map_while(move |(site, deposit)| match site {
            DepositSite::Mark(marked, key) if *marked == node => Some((key, now.remainder(site, deposit))),
            _ => None,
        })
    }

    pub(super) fn add(&mut self, site: DepositSite, amount: f64, now: FadingUntil) {
        if let DepositSite::Mark(node, _) = site
            && !self.0.contains_key(&site)
            && self.marks(node, now).count() >= MOST_MARKS
        {
            let faintest = self.marks(node, now).min_by(|(_, a), (_, b)| a.abs().total_cmp(&b.abs()));
            let (key, _) = faintest.expect("the node is full");
            self.0.remove(&DepositSite::Mark(node, key.clone()));
        }
        let total = self.amount(&site, now) + amount;
        if total == 0.0 {
            self.0.remove(&site);
        } else {
            self.0.insert(site, Deposit { amount: total, tick: now.tick });
        }
    }

    /// Carries everything over to another roadmap. Where nodes fall together, their amounts add up.
    pub(super) fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId, now: FadingUntil) {
        for (site, deposit) in self.0.clone() {
            let moved = match &site {
                DepositSite::Mark(node, key) => DepositSite::Mark(successor(*node), key.clone()),
                DepositSite::Edge(from, to) => DepositSite::Edge(successor(*from), successor(*to)),
            };
            if moved != site {
                self.0.remove(&site);
                self.add(moved, now.remainder(&site, &deposit), now);
            }
        }
    }
}
