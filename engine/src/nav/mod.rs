//! The free space: cheapest any-angle paths over it, its regions and its roadmap. Knows nothing of why anyone walks.

mod cavity;
mod clearance_cache;
mod convex_merge;
mod costed_mesh;
mod detour;
mod disc;
mod free_space;
mod itinerary;
mod mesh;
mod navigator;
mod patch;
mod patched_mesh;
mod path;
mod pathfinder;
mod point_locator;
mod polishing;
mod recent_meshes;
mod regions;
mod roadmap;
mod roadmap_plan;
mod route;
mod sample_points;
mod search;
mod search_area;
#[cfg(test)]
mod tests;
mod weighted_search;

pub use detour::BodiesInTheWay;
pub use itinerary::{Itinerary, Trip};
pub use navigator::Navigator;
pub use path::PathQuery;
pub use regions::{Region, Regions, drawn_region_at, floor_of_region};
pub use roadmap::Roadmap;
pub use roadmap_plan::RoadmapPlan;
pub use route::RouteQuery;
