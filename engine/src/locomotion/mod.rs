//! Drives, the two gaits and collision: how what an agent wants becomes where it is. Makes no script call.
//!
//! `advance.rs` takes one agent through one move, which is a tick or an equal part of one, in these stages:
//!
//! 1. Each `seek` drive picks the corner of its path to make for (`path_following`).
//! 2. The agent notes the bodies and walls `nearby`. It puts off its goals if it is waiting for its `turn` at a narrow
//!    way, as `narrows` has decided, or has settled in a `heap`.
//! 3. The drives are read into a stress `field`. The way to a goal is bent to pass those ahead (`sidestep`).
//! 4. The gait, `forces` or `steps`, turns the field into an `intent`.
//! 5. The agent keeps its distance from those that should go first (`avoidance`).
//! 6. Its `momentum`, and then `collision`, cut the move down to what its body, walls and other bodies allow.
//! 7. The agent's `patience` notes how far it got, and its `feet` follow the body.
//!
//! Every stage reads only where the others were, and what their `BodyLanguage` said, at the end of the last move. So
//! all agents can move at once, in any order.

mod advance;
mod avoidance;
mod claim;
mod coasting;
mod collision;
mod cross;
mod crowd_flocking;
mod drive;
mod feet;
mod fence;
mod fidgeting;
mod field;
mod flock;
mod forces;
mod gliding;
mod goal;
mod heap;
mod huddle;
mod intent;
mod journey;
mod keeping_distance;
mod momentum;
mod motor;
mod mover;
mod narrows;
mod nearby;
mod obstacle;
mod obstruction;
mod path_following;
mod path_widening;
mod patience;
mod pose;
mod priority;
mod queueing;
mod reading;
mod right_of_way;
mod rim;
mod scale;
mod seek;
mod sidestep;
mod signal;
mod spacing;
mod step_fan;
mod steps;
mod stress_table;
mod turn;
mod walls;

pub use advance::MoveTiming;
pub use claim::{Claim, ClaimStatus, Claimed, Grant, Refusal, Stand};
pub use cross::{Cross, CrossStage};
pub use crowd_flocking::Flocking;
pub use drive::{Aim, Avoided, Drive, DriveKind, Life, Subject};
pub use feet::{Feet, Foot, FootSide, Footstep};
pub use flock::Flock;
pub use gliding::allows_gliding;
pub use journey::Journey;
pub use motor::{HeldPose, Motor};
pub use narrows::{direct_crowd, is_time_to_direct};
pub use patience::Patience;
pub use pose::Posture;
pub use queueing::queue_around;
pub use scale::{size_of, slowness_of};
pub use seek::{Onward, Seek, SeekProgress, SeekRequest};
pub use signal::Signal;
pub use stress_table::StressTable;
pub use turn::{GivingWay, Turn};
