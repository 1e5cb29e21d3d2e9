//! Sight, what an agent remembers seeing, and where it could hide. Reads the world and never changes it.

mod atlas;
mod eye;
mod flockmates;
mod sightings;
mod spots;
mod visits;

pub use atlas::Atlas;
pub use eye::{Eye, Tally};
pub use flockmates::{Flockmates, Glance, Glances};
pub use sightings::{Sighting, Sightings};
pub use spots::{SpotQuery, spots};
pub use visits::Visits;
