//! How far trees and choices have got.

use super::saved::{Damage, Saved};
use crate::mind::{
    Call, ChoiceState, LeftOut, NodeKind, NodeShape, NodeState, NodeStatus, OptionScore, Slot, TreeState,
};
use crate::sim::save::schema::trees as schema;

const DAMAGED_TREE: Damage = Damage("a tree's nodes do not fit together");

/// All but its leaves.
pub fn save_tree(tree: &TreeState) -> schema::Tree {
    let node = |(shape, state): (&NodeShape, &NodeState)| schema::Node {
        kind: shape.kind.word().into(),
        name: shape.name.clone(),
        given_name: shape.given_name.clone(),
        args: shape.call.as_ref().map(|call| call.args.clone()).unwrap_or_default().save(),
        end: shape.end as u32,
        status: match state.status {
            NodeStatus::Untried => schema::NodeStatus::Untried,
            NodeStatus::Running => schema::NodeStatus::Running,
            NodeStatus::Done => schema::NodeStatus::Done,
            NodeStatus::Failed => schema::NodeStatus::Failed,
            NodeStatus::Cancelled => schema::NodeStatus::Cancelled,
        },
        has_had_its_run: state.has_had_its_run,
        current: state.current,
        rounds: state.rounds,
        limit: state.limit,
        since: state.since,
        interrupted_by: state.interrupted_by,
    };
    let nodes = tree.shape.iter().zip(&tree.nodes).map(node).collect();
    schema::Tree { nodes, leaf_nodes: tree.leaf_nodes.iter().flatten().copied().collect() }
}

pub fn restore_tree(saved: schema::Tree, leaves: Vec<Slot>) -> Result<TreeState, Damage> {
    let count = saved.nodes.len() as u32;
    let mut shape = Vec::new();
    let mut nodes = Vec::new();
    for (node, position) in saved.nodes.into_iter().zip(0..) {
        let schema::Node {
            name, given_name, end, has_had_its_run, current, rounds, limit, since, interrupted_by, ..
        } = node;
        let kind = NodeKind::named(&node.kind).ok_or(DAMAGED_TREE)?;
        let status = match node.status {
            schema::NodeStatus::Untried => NodeStatus::Untried,
            schema::NodeStatus::Running => NodeStatus::Running,
            schema::NodeStatus::Done => NodeStatus::Done,
            schema::NodeStatus::Failed => NodeStatus::Failed,
            schema::NodeStatus::Cancelled => NodeStatus::Cancelled,
        };
        let last_place = if kind == NodeKind::Random { end.saturating_sub(1) } else { end };
        let has_its_place = status != NodeStatus::Running || (position + 1..=last_place).contains(&current);
        if !(position + 1..=count).contains(&end) || !has_its_place || interrupted_by.is_some_and(|by| by >= count) {
            return Err(DAMAGED_TREE);
        }
        let args = Saved::restore(node.args)?;
        let call = (kind == NodeKind::Call && !name.is_empty()).then(|| Call { name: name.clone(), args });
        shape.push(NodeShape { kind, name, given_name, call, end: end as usize });
        nodes.push(NodeState { status, has_had_its_run, current, rounds, limit, since, interrupted_by });
    }
    let is_call = |&node: &u32| shape.get(node as usize).is_some_and(|node| node.kind == NodeKind::Call);
    if count == 0 || saved.leaf_nodes.len() != leaves.len() || !saved.leaf_nodes.iter().all(is_call) {
        return Err(DAMAGED_TREE);
    }
    let leaf_nodes = saved.leaf_nodes.into_iter().map(Some).collect();
    Ok(TreeState { shape: shape.into(), nodes, leaves: leaves.into(), leaf_nodes })
}

impl Saved for ChoiceState {
    type Schema = schema::Choice;

    fn save(&self) -> Self::Schema {
        let Self { chosen_at, head_start, scored_at, .. } = *self;
        schema::Choice { running: self.running.clone(), chosen_at, head_start, scored_at, scores: self.scores.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::Choice { running, chosen_at, head_start, scored_at, scores } = saved;
        Ok(Self { running, chosen_at, head_start, scored_at, scores: Saved::restore(scores)? })
    }
}

impl Saved for OptionScore {
    type Schema = schema::OptionScore;

    fn save(&self) -> Self::Schema {
        let left_out = self.left_out.map(|why| match why {
            LeftOut::CoolingDown => schema::LeftOut::CoolingDown,
            LeftOut::EndedAtOnce => schema::LeftOut::EndedAtOnce,
        });
        schema::OptionScore { option: self.option.clone(), factors: self.factors.clone(), score: self.score, left_out }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let left_out = saved.left_out.map(|why| match why {
            schema::LeftOut::CoolingDown => LeftOut::CoolingDown,
            schema::LeftOut::EndedAtOnce => LeftOut::EndedAtOnce,
        });
        Ok(Self { option: saved.option, factors: saved.factors, score: saved.score, left_out })
    }
}
