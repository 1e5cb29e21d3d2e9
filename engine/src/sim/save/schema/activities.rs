//! Minds, their activities, and the rules.

pub type Mind = crate::mind::Mind;
pub type RulesState = crate::mind::RulesState;
pub type Suspensions = crate::mind::Suspensions;
