//! Sight, what an agent remembers seeing, and where it could hide. Reads the world and never changes it.

mod explored_map;
mod eye;
mod flock_batch;
mod flockmates;
mod hiding_spots;
mod point_query;
mod sight_rays;
mod sightings;
mod tally;
mod visibility;
mod visits;
mod walking_distance;

pub use explored_map::{ExploredMap, Lead, SEARCHED_HEIGHT};
pub use eye::Eye;
pub use flock_batch::FlockBatch;
pub use flockmates::{FlockQuery, Flockmates};
pub use hiding_spots::{SpotQuery, Viewpoint, find_hiding_spots};
pub use point_query::{JudgedPoint, MOST_POINTS, PointQuery, PointVerdict};
pub use sightings::{Sighting, Sightings};
pub use visibility::NotSeen;
pub use visits::{NodeVisits, Visits};
pub use walking_distance::walking_distance;
