//! The reports of a tree and of a choice.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::{AgentId, Value};
use crate::mind::{Activity, ActivityState, Choice, ChoiceOption, Given, LeftOut, NodeStatus, Rule, Tree};

/// One node of a tree. They are listed in the order of the script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeReport {
    /// How many nodes it lies within.
    pub depth: usize,
    /// `sequence`, `condition`, `call` and so on.
    pub kind: String,
    /// Its `name`, the text of its condition or the activity that it calls; failing those, its kind.
    pub label: String,
    /// Whether it is a sequence or a fallback that tries its earlier children again.
    pub reactive: bool,
    /// The times of a loop or a retry, the seconds of a timeout or a cooldown, or what a parallel needs. It is there
    /// only if it is written out, and is finite.
    pub limit: Option<f64>,
    /// How often the child of a loop or a retry has ended.
    pub rounds: u32,
    /// That it is running, or how it last ended.
    pub status: NodeStatus,
    /// The label of the node that had it cancelled, if a reactive parent did that.
    pub interrupted_by: Option<String>,
}

/// One option of a choice, as it was last scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionReport {
    /// Its name.
    pub name: String,
    /// The product of its factors.
    pub score: f64,
    /// What a rival must exceed that by, if this is the option that is running.
    pub lead: Option<f64>,
    /// Empty unless its score is a table.
    pub factors: Vec<FactorReport>,
    /// Why it could not be chosen, whatever its score.
    pub left_out: Option<LeftOut>,
}

/// One factor of a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FactorReport {
    /// Its key in the table.
    pub name: String,
    /// What it came to.
    pub value: f64,
}

fn written_limit(rule: &Rule) -> Option<f64> {
    match rule {
        Rule::Repeat { times: Given::Fixed(limit), .. }
        | Rule::Timeout { seconds: Given::Fixed(limit) }
        | Rule::Cooldown { seconds: Given::Fixed(limit) } => limit.is_finite().then_some(*limit),
        Rule::Parallel { need } => Some(*need as f64),
        _ => None,
    }
}

impl Inspector<'_> {
    pub(super) fn tree(self, tree: &Tree, activity: &Activity) -> Vec<NodeReport> {
        let ActivityState::Tree(progress) = &activity.state else { return Vec::new() };
        // Only when it is running is it known what a function has called.
        let running_at = |position: usize| {
            let leaf = progress.leaf_nodes.iter().position(|&node| node == Some(position as u32))?;
            Some(&progress.leaves[leaf].running()?.name).filter(|_| tree.shape[position].call.is_none())
        };
        let mut ends_of_ancestors = Vec::new();
        let mut reports = Vec::new();
        for (position, (node, state)) in tree.nodes.iter().zip(&progress.nodes).enumerate() {
            ends_of_ancestors.retain(|&end| end > position);
            reports.push(NodeReport {
                depth: ends_of_ancestors.len(),
                kind: tree.shape[position].kind.word().into(),
                label: running_at(position).unwrap_or(&node.label).to_string(),
                reactive: matches!(node.rule, Rule::InOrder { is_reactive: true, .. }),
                limit: written_limit(&node.rule),
                rounds: state.rounds,
                status: state.status,
                interrupted_by: state.interrupted_by.map(|cause| tree.nodes[cause as usize].label.to_string()),
            });
            ends_of_ancestors.push(node.end);
        }
        reports
    }

    pub(super) fn choice(self, choice: &Choice, activity: &Activity, agent: AgentId) -> Vec<OptionReport> {
        let ActivityState::Choice(state) = &activity.state else { return Vec::new() };
        let params = self.library().params(activity.def, Some(self.world().body(agent).group));
        let inertia = activity.data.get("inertia").or(params.get("inertia")).and_then(Value::as_number);
        let report = |option: &ChoiceOption| {
            let scored = state.scores.iter().find(|scored| scored.option == option.name)?;
            let factors = option.factors.iter().zip(&scored.factors);
            let factors = factors
                .filter_map(|(factor, &value)| Some(FactorReport { name: factor.name.as_ref()?.to_string(), value }));
            let is_running = state.running.as_ref() == Some(&option.name);
            Some(OptionReport {
                name: option.name.to_string(),
                score: scored.score,
                lead: is_running.then(|| inertia.unwrap_or(0.0) + state.head_start),
                factors: factors.collect(),
                left_out: scored.left_out,
            })
        };
        choice.options.iter().filter_map(report).collect()
    }
}
