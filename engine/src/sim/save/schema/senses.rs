//! What agents remember of what they have seen.

pub type Sightings = crate::sense::Sightings;
pub type ExploredMap = crate::sense::ExploredMap;
pub type Visits = crate::sense::Visits;
