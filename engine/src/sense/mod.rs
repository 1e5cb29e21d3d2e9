//! Sight, what an agent remembers seeing, and where it could hide. Reads the world and never changes it.

mod explored_map;
mod eye;
mod flock_batch;
mod flock_lanes;
mod flockmates;
mod hiding_spots;
mod leads;
mod map_migration;
mod occluders;
mod point_query;
mod routed_leads;
mod sight_lines;
mod sight_rays;
mod sightings;
mod tally;
mod visibility;
mod visits;
mod walking_distance;

pub use explored_map::{ExploredMap, SEARCHED_HEIGHT};
pub use eye::Eye;
pub use flock_batch::FlockBatch;
pub use flockmates::{FlockQuery, Flockmates};
pub use hiding_spots::{SpotQuery, Viewpoint, find_hiding_spots};
pub use map_migration::move_onto_blocks;
pub use point_query::{JudgedPoint, MOST_POINTS, PointQuery, PointVerdict};
pub use routed_leads::{RoutedLead, Shortlist, routed_leads};
pub use sightings::{Sighting, Sightings};
pub use visibility::NotSeen;
pub use visits::{NodeVisits, Visits};
pub use walking_distance::walking_distance;
