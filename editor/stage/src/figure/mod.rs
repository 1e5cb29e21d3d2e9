//! The figures: their skeletons, their meshes, and the pure function from a moment to their bones.
//!
//! A figure's own space has +z ahead of it, +y up and +x to its left. At rest, no joint is turned.

mod animals;
mod footsteps;
mod human_mesh;
mod human_pose;
mod human_skeleton;
mod limbs;
mod moment;
mod performer;
mod shape;
mod things;

pub(crate) use human_skeleton::{HAND, HEAD};
pub use limbs::Joint;
pub(crate) use moment::Moment;
pub(crate) use performer::Performer;
pub(crate) use shape::MOST_JOINTS;
pub use shape::{Detail, Shape};
