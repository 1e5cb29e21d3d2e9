//! What a tree keeps of each node, and a choice of its options.

use serde::{Deserialize, Serialize};

use crate::base::Name;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NodeState {
    pub status: NodeStatus,
    /// For a child of a parallel: whether it has ended since the parallel began.
    pub has_had_its_run: bool,
    /// The position of the child that is running, or that starts next.
    pub current: u32,
    /// For a loop or a retry: how often its child has ended.
    pub rounds: u32,
    /// What the function for its times or its seconds returned as it began.
    pub limit: f32,
    /// For a timeout: the tick at which it began.
    pub since: u64,
    /// The node that made a reactive parent cancel it.
    pub interrupted_by: Option<u32>,
}

/// That a node is running, or how it last ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeStatus {
    /// It has not been run yet.
    #[default]
    Untried,
    /// It is running.
    Running,
    /// It succeeded.
    Done,
    /// It failed.
    Failed,
    /// A node above it stopped it.
    Cancelled,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChoiceState {
    /// The option that the activity's child is running.
    pub running: Option<Name>,
    /// The tick at which that was chosen.
    pub chosen_at: u64,
    /// How far that was behind the best when it was drawn. A rival must make this up too, or the draw would not last.
    pub head_start: f64,
    /// The tick of the last scoring, or `None` if the next think is to score.
    pub scored_at: Option<u64>,
    /// Those of the last scoring.
    pub scores: Vec<OptionScore>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OptionScore {
    pub option: Name,
    /// Empty if it was not scored.
    pub factors: Vec<f64>,
    pub score: f64,
    pub left_out: Option<LeftOut>,
}

/// Why an option cannot be chosen, whatever its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LeftOut {
    /// Its cooldown is not over.
    CoolingDown,
    /// Its activity was not applicable, or was over as soon as it began.
    EndedAtOnce,
}
