//! The report of all that an agent has learned.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::repertoires::SituationReport;
use crate::base::AgentId;
use crate::learning::{Experience, Situation};

/// What an agent has learned of one repertoire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PolicyReport {
    /// The repertoire's name.
    pub repertoire: String,
    /// All situations together, and then each that it has met.
    pub rows: Vec<PolicyRow>,
}

/// What each behavior has earned in one situation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PolicyRow {
    /// `None` for all situations together.
    pub situation: Option<SituationReport>,
    /// By behavior. One that has not been tried there is left out.
    pub earnings: BTreeMap<String, Earnings>,
}

/// What one behavior has earned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Earnings {
    /// On average.
    pub utility: f64,
    /// How many times it was scored.
    pub episodes: u32,
}

impl Inspector<'_> {
    /// One for each repertoire that the agent has experience of.
    pub fn policies(self, agent: AgentId) -> Vec<PolicyReport> {
        let Some(mind) = self.sim.state.find_mind(agent) else { return Vec::new() };
        let mut reports = Vec::new();
        for (repertoire, experience) in mind.data.experience.iter() {
            reports.push(PolicyReport { repertoire: repertoire.to_string(), rows: self.policy_rows(experience) });
        }
        reports.retain(|report| !report.rows.is_empty());
        reports
    }

    fn policy_rows(self, experience: &Experience) -> Vec<PolicyRow> {
        let mut by_situation = BTreeMap::<Option<Situation>, BTreeMap<String, Earnings>>::new();
        for row in experience.estimates() {
            let earnings = Earnings { utility: row.estimate.mean, episodes: row.estimate.samples };
            by_situation.entry(row.situation).or_default().insert(row.behavior.to_string(), earnings);
        }
        let row = |(situation, earnings): (Option<Situation>, _)| PolicyRow {
            situation: situation.map(|situation| self.situation(&situation)),
            earnings,
        };
        by_situation.into_iter().map(row).collect()
    }
}
