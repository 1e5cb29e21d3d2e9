//! The way in to everything that is known about getting round one level.

use std::sync::{Arc, Mutex, OnceLock};

use super::path::{Path, PathQuery};
use super::pathfinder::Pathfinder;
use super::regions::Regions;
use super::roadmap::Roadmap;
use super::roadmap_plan::RoadmapPlan;
use super::route::{Route, RouteQuery};
use crate::base::{Location, NodeId, fuel};
use crate::world::{Floor, Level};

/// Meshes, regions and the roadmap are each built when first needed, so a pack pays only for those that it uses.
#[derive(Debug)]
pub struct Navigator {
    /// As the scenario writes it. The roadmap is of this, so what agents have learned outlasts a passing wall.
    level: Arc<Level>,
    /// By floor.
    written: Vec<Arc<Pathfinder>>,
    /// By floor, as the rules had changed it when it was last asked about.
    changed: Mutex<Vec<Arc<Pathfinder>>>,
    pub plan: RoadmapPlan,
    roadmap: OnceLock<Roadmap>,
}

impl Navigator {
    /// `level` is as the scenario writes it.
    pub fn new(level: Arc<Level>, plan: RoadmapPlan) -> Self {
        let written: Vec<_> = level.floor_levels.iter().map(|floor| Arc::new(Pathfinder::new(floor.clone()))).collect();
        Self { level, changed: Mutex::new(written.clone()), written, plan, roadmap: OnceLock::new() }
    }

    fn on<T>(&self, floor: &Floor, ask: impl FnOnce(&Pathfinder) -> T) -> T {
        let written = &self.written[floor.id().index()];
        if floor.level.written.is_none() {
            return ask(written);
        }
        let pathfinder = {
            let latest = &mut self.changed.lock().expect("nothing panics while it is held")[floor.id().index()];
            if !Arc::ptr_eq(latest.level(), &floor.level) {
                *latest = Arc::new(written.changed_to(floor.level.clone()));
            }
            latest.clone()
        };
        ask(&pathfinder)
    }

    /// The cheapest path on one floor that meets the query, if there is one. It takes no link.
    pub fn find_path(&self, floor: &Floor, query: &PathQuery) -> Option<Path> {
        self.on(floor, |pathfinder| pathfinder.find_path(query))
    }

    /// The same, as if the rules had changed nothing.
    pub fn find_written_path(&self, floor: &Floor, query: &PathQuery) -> Option<Path> {
        self.written[floor.id().index()].find_path(query)
    }

    /// The path on one floor that a walker should take, given the bodies that stand in its way.
    pub fn find_route(&self, floor: &Floor, query: &RouteQuery) -> Option<Route> {
        self.on(floor, |pathfinder| pathfinder.find_route(query))
    }

    /// A floor's regions for bodies of this radius.
    pub fn regions(&self, floor: &Floor, radius: f32) -> Arc<Regions> {
        self.on(floor, |pathfinder| pathfinder.regions(radius))
    }

    pub fn roadmap(&self) -> &Roadmap {
        self.roadmap.get_or_init(|| fuel::free(|| Roadmap::new(&self.level, &self.written, &self.plan)))
    }

    /// The node of the roadmap that is nearest to a point.
    pub fn node_at(&self, location: Location) -> NodeId {
        self.roadmap().nearest(&self.level, location)
    }

    /// A node itself or, for a node of an earlier roadmap, the one that has taken its place.
    pub fn successor(&self, node: NodeId) -> NodeId {
        if self.roadmap().contains(node) { node } else { self.node_at(node.location()) }
    }
}
