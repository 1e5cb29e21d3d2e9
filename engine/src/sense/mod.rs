//! Sight, what an agent remembers seeing, and where it could hide. Reads the world and never changes it.

mod explored_map;
mod eye;
mod flockmates;
mod hiding_spots;
mod sightings;
mod visits;

pub use explored_map::ExploredMap;
pub use eye::{Eye, Tally};
pub use flockmates::{FlockQueries, FlockQuery, Flockmates};
pub use hiding_spots::{SpotQuery, spots};
pub use sightings::{Sighting, Sightings};
pub use visits::Visits;
