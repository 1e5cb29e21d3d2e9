//! The way in to everything that is known about getting round one level.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::path::{Path, PathQuery};
use super::pathfinder::Pathfinder;
use super::regions::Regions;
use super::roadmap::Roadmap;
use super::roadmap_plan::RoadmapPlan;
use super::route::{Route, RouteQuery};
use crate::base::{NodeId, fuel};
use crate::world::Level;

/// Meshes, regions and the roadmap are each built when first needed, so a pack pays only for those that it uses.
#[derive(Debug)]
pub struct Navigator {
    pathfinder: Pathfinder,
    pub plan: RoadmapPlan,
    roadmap: OnceLock<Roadmap>,
}

impl Navigator {
    pub fn new(level: Arc<Level>, plan: RoadmapPlan) -> Self {
        Self { pathfinder: Pathfinder::new(level), plan, roadmap: OnceLock::new() }
    }

    /// The shortest path that meets the query, if there is one.
    pub fn find_path(&self, query: &PathQuery) -> Option<Path> {
        self.pathfinder.find_path(query)
    }

    /// The path that a walker should take, given the bodies that stand in its way.
    pub fn find_route(&self, query: &RouteQuery) -> Option<Route> {
        self.pathfinder.find_route(query)
    }

    /// The regions for bodies of this radius.
    pub fn regions(&self, radius: f32) -> Arc<Regions> {
        self.pathfinder.regions(radius)
    }

    pub fn roadmap(&self) -> &Roadmap {
        self.roadmap.get_or_init(|| fuel::free(|| Roadmap::new(&self.pathfinder, &self.plan)))
    }

    /// The node of the roadmap that is nearest to a point.
    pub fn node_at(&self, point: Vec2) -> NodeId {
        self.roadmap().nearest(self.pathfinder.level(), point)
    }

    /// A node itself or, for a node of an earlier roadmap, the one that has taken its place.
    pub fn successor(&self, node: NodeId) -> NodeId {
        if self.roadmap().contains(node) { node } else { self.node_at(node.position()) }
    }
}
