//! What agents have learned.

pub type Experience = crate::learning::Experience;
