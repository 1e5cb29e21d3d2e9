//! The free space: shortest any-angle paths over it, its regions and its roadmap. Knows nothing of who walks them.

mod clearance_cache;
mod convex_merge;
mod free_space;
mod mesh;
mod navigator;
mod path;
mod pathfinder;
mod point_locator;
mod regions;
mod roadmap;
mod roadmap_plan;
mod search;
#[cfg(test)]
mod tests;

pub use navigator::Navigator;
pub use path::{Path, PathQuery};
pub use regions::Regions;
pub use roadmap::Roadmap;
pub use roadmap_plan::RoadmapPlan;
