//! Drives and feet.

use serde::{Deserialize, Serialize};

use super::claims::Claim;
use super::ground::{Location, Passage};
use super::values::{AgentId, Name, Selector, Table, Target, Vector};

#[derive(Serialize, Deserialize)]
pub struct Motor {
    pub drives: Vec<Drive>,
    pub feet: Option<Feet>,
    pub patience: Patience,
    #[serde(default)]
    pub pilot: Option<Vector>,
    /// Where a game has put the agent, and then the way that it faces.
    #[serde(default)]
    pub held: Option<[Vector; 2]>,
    #[serde(default)]
    pub turn: Option<Turn>,
    #[serde(default)]
    pub remainder: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub granted_since: Option<u64>,
    pub way_through: Option<Vector>,
    pub is_jammed: bool,
    pub is_near_gridlock: bool,
    pub seconds_waited: f32,
    pub seconds_cornered: f32,
    pub times_cornered: u8,
    pub giving_way: Option<GivingWay>,
    pub way_out: Option<Vector>,
}

#[derive(Serialize, Deserialize)]
pub struct GivingWay {
    pub to: AgentId,
    pub spot: Option<Vector>,
    pub is_backing_out: bool,
    pub is_worth_it: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Patience {
    pub waited: f32,
    pub free: f32,
    #[serde(default)]
    pub stalled: f32,
    #[serde(default)]
    pub leaving: Option<Vector>,
}

#[derive(Serialize, Deserialize)]
pub struct Drive {
    pub serial: u32,
    pub scope: u32,
    pub life: Life,
    pub entered: bool,
    pub weight: f32,
    #[serde(default)]
    pub priority: f32,
    pub kind: DriveKind,
}

#[derive(Serialize, Deserialize)]
pub enum Life {
    Think,
    Expiring,
    Scope,
    Lasting,
}

#[derive(Serialize, Deserialize)]
pub enum DriveKind {
    Seek(Seek),
    Avoid {
        what: Avoided,
        range: f32,
        fov: f32,
    },
    AvoidSight(Selector),
    Flock(Flock),
    Steer(Vector),
    Face {
        aim: Aim,
        within: f32,
    },
    Limit {
        speed: f32,
        sight_range: f32,
    },
    Watch(Subject),
    Custom {
        name: Name,
        subject: Subject,
        params: Table,
    },
    Hold,
    Crouch,
    Cross {
        passage: Passage,
        since: u64,
        stage: CrossStage,
    },
    /// With the word that `agent:pose` takes.
    Pose(Name),
    Claim(Claim),
}

#[derive(Serialize, Deserialize)]
pub enum CrossStage {
    Waiting,
    OnLink,
    Landing,
    Across,
}

#[derive(Serialize, Deserialize)]
pub struct Onward {
    pub passage: Passage,
    pub target: Target,
    pub planned_for: Location,
}

#[derive(Serialize, Deserialize)]
pub enum Avoided {
    Walls,
    Doors,
    Subject(Subject),
}

#[derive(Serialize, Deserialize)]
pub enum Subject {
    Target(Target),
    Agents(Selector),
}

#[derive(Serialize, Deserialize)]
pub enum Aim {
    Target(Target),
    Heading(f32),
}

#[derive(Serialize, Deserialize)]
pub struct Seek {
    pub target: Target,
    pub within: Option<f32>,
    pub brake: bool,
    pub path: Vec<Vector>,
    /// An index in `path`.
    pub next: usize,
    pub planned_for: Vector,
    pub strayed: bool,
    #[serde(default)]
    pub passed_target: bool,
    #[serde(default)]
    pub is_cut: bool,
    #[serde(default)]
    pub onward: Option<Onward>,
    pub progress: Progress,
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub tick: u64,
    pub position: Vector,
    pub next: usize,
    pub distance: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Flock {
    pub with: Selector,
    pub range: f32,
    pub spacing: f32,
    pub linear: bool,
    pub separation: f32,
    pub alignment: f32,
    pub cohesion: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Feet {
    /// Left, then right.
    pub feet: [Foot; 2],
    pub prints: Vec<Foot>,
    /// An index in `feet`.
    pub swinging: usize,
    pub step: Option<Step>,
    pub together: bool,
    pub standing: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Foot {
    pub position: Vector,
    pub facing: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub velocity: Vector,
    /// Radians a move.
    pub turn: f32,
    pub ticks: u32,
    pub ticks_left: u32,
    pub lifted: Foot,
}
