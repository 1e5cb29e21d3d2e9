//! The settings that a repertoire needs at every think or choice, looked up once.

use super::definition::{Call, DefKey};

#[derive(Clone, Debug)]
pub struct Routine {
    pub shares: bool,
    pub learns: bool,
    /// The least seconds between two choices.
    pub dwell: f64,
    /// The most seconds that an episode may last.
    pub longest: f64,
    /// What runs underneath every behavior.
    pub flock: Option<Call>,
    /// Every behavior that may be chosen, the urgent ones included.
    pub behaviors: Vec<DefKey>,
    /// The behaviors that cut an episode short when they come to apply.
    pub urgent: Vec<DefKey>,
}
