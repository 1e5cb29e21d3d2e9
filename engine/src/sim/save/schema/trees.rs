//! How far trees and choices have got. What they run is with the activity.

use serde::{Deserialize, Serialize};

use super::values::{Name, Table};

#[derive(Serialize, Deserialize)]
pub struct Tree {
    /// In the order of the script.
    pub nodes: Vec<Node>,
    /// The position of the node that each of the activity's leaves belongs to.
    pub leaf_nodes: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Node {
    /// `sequence`, `call` and so on.
    pub kind: Name,
    pub name: Name,
    pub given_name: Option<Name>,
    /// Those of a call that is written out.
    pub args: Table,
    /// The position after its last descendant.
    pub end: u32,
    pub status: NodeStatus,
    pub has_had_its_run: bool,
    pub current: u32,
    pub rounds: u32,
    pub limit: f32,
    pub since: u64,
    pub interrupted_by: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub enum NodeStatus {
    Untried,
    Running,
    Done,
    Failed,
    Cancelled,
}

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub running: Option<Name>,
    pub chosen_at: u64,
    pub head_start: f64,
    pub scored_at: Option<u64>,
    pub scores: Vec<OptionScore>,
}

#[derive(Serialize, Deserialize)]
pub struct OptionScore {
    pub option: Name,
    pub factors: Vec<f64>,
    pub score: f64,
    pub left_out: Option<LeftOut>,
}

#[derive(Serialize, Deserialize)]
pub enum LeftOut {
    CoolingDown,
    EndedAtOnce,
}
