//! A tree's part in the life cycle.

use super::nodes::{Progress, TreeRun};
use crate::base::{Name, Value};
use crate::mind::activity::{Activity, ActivityState, TreeState};
use crate::mind::definition::Definition;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::progress::{NodeState, NodeStatus};
use crate::mind::thinker::Thinker;
use crate::mind::tree_definition::Tree;

pub fn enter(activity: &mut Activity, tree: &Tree) {
    let nodes = vec![NodeState::default(); tree.nodes.len()];
    activity.state =
        ActivityState::Tree(Box::new(TreeState { shape: tree.shape.clone(), nodes, ..TreeState::default() }));
}

pub fn think(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    tree: &Tree,
) -> Result<(), Outcome> {
    thinker.update_activity(activity, definition.update)?;
    with_state(activity, |activity, state| {
        let mut run = TreeRun { activity, state, nodes: &tree.nodes, last_condition: None };
        let Progress::Ended(mut outcome) = run.tick(thinker, 0)? else { return Ok(()) };
        if let Some(condition) =
            run.last_condition.filter(|_| outcome.status == Status::Failed && outcome.value.is_nil())
            && run.state.nodes[condition].status == NodeStatus::Failed
        {
            outcome.value = Value::text(format!("`{}` does not hold", tree.nodes[condition].label));
        }
        Err(outcome)
    })
}

/// Lends the state apart from the activity, whose `self` the functions of the nodes need meanwhile.
#[inline]
pub(super) fn with_state<T>(activity: &mut Activity, work: impl FnOnce(&mut Activity, &mut TreeState) -> T) -> T {
    let mut held = std::mem::replace(&mut activity.state, ActivityState::Stateless);
    let ActivityState::Tree(state) = &mut held else { unreachable!("a tree has its state from when it is entered") };
    let result = work(activity, state);
    activity.state = held;
    result
}

pub fn stop(thinker: &mut Thinker, activity: &mut Activity) {
    // A tree whose own `enter` has failed has no state.
    if let ActivityState::Tree(state) = &mut activity.state {
        for leaf in &mut state.leaves {
            thinker.cancel(leaf);
        }
    }
}

/// The innermost `name` above its first leaf, other than the tree's own.
pub fn path_part(state: &TreeState) -> Option<&Name> {
    let leaf = (*state.leaf_nodes.first()?)? as usize;
    let ancestors = state.shape.get(1..leaf)?.iter().filter(|node| node.end > leaf);
    ancestors.rev().find_map(|node| node.given_name.as_ref())
}
