//! What agents have learned.

pub type Experience = crate::learning::Experience;
pub type Situation = crate::learning::Situation;
