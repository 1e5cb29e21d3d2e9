//! Drives, the two gaits and collision: how what an agent wants becomes where it is. Makes no script call.
//!
//! `advance.rs` takes one agent through one tick, in these stages:
//!
//! 1. Each `seek` drive picks the corner of its path to make for (`path_following`).
//! 2. The drives are read into a stress `field`. The way to a goal is bent to pass those ahead (`sidestep`).
//! 3. The gait, `forces` or `steps`, turns the field into an `intent`.
//! 4. The agent notes the bodies and walls `nearby`, and gives way to those that should go first (`avoidance`).
//! 5. `collision` cuts the move down to what walls and bodies allow.
//! 6. The agent's `patience` notes how far it got, and its `feet` follow the body.
//!
//! Every stage reads only where the others were, and what their `BodyLanguage` said, at the end of the last tick. So
//! all agents can move at once, in any order.

mod advance;
mod avoidance;
mod collision;
mod crowd_flocking;
mod drive;
mod feet;
mod fence;
mod field;
mod flock;
mod forces;
mod intent;
mod motor;
mod mover;
mod nearby;
mod path_following;
mod path_widening;
mod patience;
mod queueing;
mod reading;
mod seek;
mod sidestep;
mod signal;
mod spacing;
mod step_fan;
mod steps;
mod stress_table;
mod walls;

pub use crowd_flocking::Flocking;
pub use drive::{Aim, Avoided, Drive, DriveKind, Life, Subject};
pub use feet::{Feet, Foot, FootSide, Footstep};
pub use flock::Flock;
pub use motor::{HeldPose, Motor};
pub use patience::Patience;
pub use queueing::is_queueing;
pub use seek::{Seek, SeekProgress, SeekRequest};
pub use signal::Signal;
pub use stress_table::StressTable;
