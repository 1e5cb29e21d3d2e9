//! The free space: shortest any-angle paths over it, its regions and its roadmap. Knows nothing of why anyone walks.

mod clearance_cache;
mod convex_merge;
mod detour;
mod disc;
mod free_space;
mod mesh;
mod navigator;
mod path;
mod pathfinder;
mod plugged_meshes;
mod point_locator;
mod regions;
mod roadmap;
mod roadmap_plan;
mod route;
mod search;
mod search_area;
#[cfg(test)]
mod tests;

pub use detour::BodiesInTheWay;
pub use navigator::Navigator;
pub use path::PathQuery;
pub use regions::Regions;
pub use roadmap::Roadmap;
pub use roadmap_plan::RoadmapPlan;
pub use route::{Route, RouteQuery};
