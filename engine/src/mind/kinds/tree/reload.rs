//! Keeping a tree's place across an edit.

use std::sync::Arc;

use super::run::with_state;
use crate::mind::activity::{Activity, Slot, TreeState};
use crate::mind::definition::{Call, Definition};
use crate::mind::kinds::find::unbound_argument;
use crate::mind::progress::{NodeState, NodeStatus};
use crate::mind::reload::alignment::Alignment;
use crate::mind::reload::dry_run::{CallChange, DryRun, DryRunPair};
use crate::mind::reload::migration::Migration;
use crate::mind::thinker::Thinker;
use crate::mind::tree_definition::{NodeKind, NodeShape, Rule, Tree, children_from};

/// Moves what each node has done to where that node now is.
pub fn link(state: &mut TreeState, definition: &Definition) {
    let shape = &definition.tree().expect("the activity fits its definition").shape;
    let old_shape = std::mem::replace(&mut state.shape, shape.clone());
    if old_shape.is_empty() || Arc::ptr_eq(&old_shape, shape) || old_shape == *shape {
        return;
    }
    let mut mapping = Mapping {
        old_shape: &old_shape,
        new_shape: shape,
        old_states: &state.nodes,
        new_states: vec![NodeState::default(); shape.len()],
        new_of_old: vec![None; old_shape.len()],
    };
    if old_shape[0].kind == shape[0].kind {
        mapping.carry(0, 0);
    }
    let Mapping { new_states, new_of_old, .. } = mapping;
    state.nodes = new_states;
    for node in &mut state.leaf_nodes {
        *node = node.and_then(|old| new_of_old[old as usize]);
    }
}

struct Mapping<'a> {
    old_shape: &'a [NodeShape],
    new_shape: &'a [NodeShape],
    old_states: &'a [NodeState],
    new_states: Vec<NodeState>,
    new_of_old: Vec<Option<u32>>,
}

fn children_of(shape: &[NodeShape], node: usize) -> Vec<usize> {
    children_from(node + 1, shape[node].end, |child| shape[child].end).collect()
}

fn is_one_node(before: &&NodeShape, now: &&NodeShape) -> bool {
    before.kind == now.kind && before.name == now.name
}

impl Mapping<'_> {
    /// The node that was at `old` is now at `new`.
    fn carry(&mut self, old: usize, new: usize) {
        self.new_of_old[old] = Some(new as u32);
        let old_children = children_of(self.old_shape, old);
        let new_children = children_of(self.new_shape, new);
        let before: Vec<&NodeShape> = old_children.iter().map(|&child| &self.old_shape[child]).collect();
        let now: Vec<&NodeShape> = new_children.iter().map(|&child| &self.new_shape[child]).collect();
        let is_same = |before: &&NodeShape, now: &&NodeShape| is_one_node(before, now) && before.call == now.call;
        let alignment = Alignment::new(&before, &now, is_same, is_one_node);
        for (index, &child) in old_children.iter().enumerate() {
            if let Some(moved) = alignment.new_position(index).filter(|&moved| is_one_node(&before[index], &now[moved]))
            {
                self.carry(child, new_children[moved]);
            }
        }

        let mut state = NodeState { interrupted_by: None, ..self.old_states[old] };
        let current = old_children.iter().position(|&child| child == state.current as usize);
        let is_kept = current.is_some_and(|index| self.new_of_old[old_children[index]].is_some());
        if self.new_shape[new].kind == NodeKind::Random && !is_kept {
            state.status = NodeStatus::Untried;
        }
        // If the child in hand is gone, the node goes on with whatever stands in its place.
        let place = current.map_or(0, |index| alignment.new_position(index).unwrap_or(alignment.place_of(index)));
        state.current = new_children.get(place).copied().unwrap_or(self.new_shape[new].end) as u32;
        self.new_states[new] = state;
    }
}

pub fn dry_run(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition, tree: &Tree) -> DryRun {
    let drives = thinker.dry_run_enter(activity, definition.enter);
    let leaves = with_state(activity, |activity, state| {
        let call_of = |node: &Option<u32>| match &tree.nodes[(*node)? as usize].rule {
            Rule::Call(call) => thinker.dry_run_call(activity, call),
            _ => None,
        };
        state.leaf_nodes.iter().map(call_of).collect()
    });
    DryRun { drives, leaves, ..DryRun::default() }
}

/// Ends the leaves whose nodes are gone or whose calls have changed. The next think starts what is in their place.
pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) {
    with_state(activity, |activity, state| {
        let leaves = std::mem::take(&mut state.leaves).into_iter().zip(std::mem::take(&mut state.leaf_nodes));
        let mut kept = Vec::new();
        for (index, (mut slot, node)) in leaves.enumerate() {
            let call_now = node.and_then(|node| state.shape[node as usize].call.as_ref());
            let saved_call = call_now.filter(|_| migration.is_edited_save).and_then(|now| call_that_began(&slot, now));
            let change = match &saved_call {
                Some(before) => CallChange { before: Some(before), now: call_now },
                None => CallChange::between(dry_runs, |dry_run| dry_run.leaves.get(index)?.as_ref()),
            };
            if node.is_none() {
                let notice = format!(
                    "the branch that `{}` was in was removed, moved or renamed, so it was cancelled",
                    activity.name
                );
                if !migration.notices.contains(&notice) {
                    migration.notices.push(notice);
                }
                thinker.cancel(&mut slot);
            } else if thinker.carry_on(&mut slot, change.ignoring_failure(), migration) {
                kept.push((node, slot));
            }
        }
        kept.sort_by_key(|(node, _)| *node);
        (state.leaf_nodes, state.leaves) = kept.into_iter().unzip();
    });
}

/// A save has no old code to ask, but a leaf keeps its arguments. Those that `find` gave it cannot be compared.
fn call_that_began(leaf: &Slot, call_now: &Call) -> Option<Call> {
    let activity = leaf.running().filter(|activity| activity.waiting_call.is_none())?;
    unbound_argument(call_now).is_none().then(|| Call { name: call_now.name.clone(), args: activity.args.clone() })
}
