//! The report of an `agent:query`.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::AgentId;
use crate::mind::DebugItem;
use crate::sense::{JudgedPoint, PointVerdict};

/// One `agent:query`, point by point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryReport {
    /// When it was made.
    pub tick: u64,
    /// All that it judged.
    pub points: Vec<PointReport>,
}

/// One point of a query.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointReport {
    /// In metres.
    pub position: Vec2,
    /// What came of it.
    pub verdict: PointVerdict,
    /// `None` if it was rejected before it was scored.
    pub score: Option<f64>,
}

impl Inspector<'_> {
    /// Those of the last think in which the agent made any.
    pub(super) fn queries(self, agent: AgentId) -> Vec<QueryReport> {
        let Some(considered) = self.sim.observer.spots.get(&agent) else { return Vec::new() };
        let report = |point: &JudgedPoint| PointReport {
            position: point.at.position,
            verdict: point.verdict,
            score: point.score,
        };
        let mut queries = Vec::new();
        for item in &considered.items {
            if let DebugItem::Query(points) = item {
                queries.push(QueryReport { tick: considered.tick, points: points.iter().map(report).collect() });
            }
        }
        queries
    }
}
