//! The way in to everything that is known about getting round one level.

use std::sync::{Arc, Mutex, OnceLock};

use glam::Vec2;

use super::floor_regions::FloorRegions;
use super::mesh_key::rounded_clearance;
use super::path::Path;
use super::path_query::PathQuery;
use super::pathfinder::Pathfinder;
use super::regions::{Regions, WrittenRegions};
use super::roadmap::Roadmap;
use super::roadmap_plan::RoadmapPlan;
use super::route::{Route, RouteQuery};
use super::shared_search::SharedSearch;
use crate::base::{Location, NodeId, fuel};
use crate::world::{Floor, GroupCosts, Level, SearchRecord, World};

/// What a path on the floor as it is written takes of the tick's budget, besides its search.
const WORK_OF_WRITTEN_PATH: usize = 20_000;
const NO_PANIC: &str = "nothing panics while it is held";

/// Meshes, regions and the roadmap are each built when first needed, unless they have been prepared before that.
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
            let latest = &mut self.changed.lock().expect(NO_PANIC)[floor.id().index()];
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
        // No shared search is of that floor, so this cannot be spread over several ticks.
        let written = &self.written[floor.id().index()];
        query.takes(WORK_OF_WRITTEN_PATH).then(|| written.find_path(&PathQuery { allowance: None, ..*query }))?
    }

    /// The path on one floor that a walker should take, given the bodies that stand in its way.
    pub fn find_route(&self, floor: &Floor, query: &RouteQuery) -> Option<Route> {
        self.on(floor, |pathfinder| pathfinder.find_route(query))
    }

    /// A floor's regions for bodies of this radius.
    pub fn regions(&self, floor: &Floor, radius: f32) -> FloorRegions {
        self.on(floor, |pathfinder| pathfinder.regions(radius))
    }

    /// The regions of a written floor, made all at once however vast it is.
    pub fn whole_regions(&self, floor: &Floor, radius: f32) -> Arc<Regions> {
        let written = &self.level.floor_levels[floor.id().index()];
        WrittenRegions::new(written, rounded_clearance(radius)).changed_to(written)
    }

    /// Lets it keep the meshes and regions of so many kinds of walker.
    pub fn make_room_for(&self, walkers: usize) {
        for pathfinder in &self.written {
            pathfinder.make_room_for(walkers);
        }
    }

    pub fn prepare_paths(&self, floor: &Floor, clearance: f32, costs: &GroupCosts) {
        self.on(floor, |pathfinder| pathfinder.common_mesh(clearance, costs));
    }

    /// Builds what a searcher who sees so many metres needs to look round from a point, and to set out from there.
    pub fn prepare_search(&self, floor: &Floor, at: Vec2, clearance: f32, costs: &GroupCosts, range: f32) {
        self.on(floor, |pathfinder| pathfinder.prepare_search(at, clearance, costs, range));
    }

    /// Drops the blocks of regions that nobody has needed since the last call.
    pub fn forget_unused(&self) {
        let changed = self.changed.lock().expect(NO_PANIC);
        for (written, changed) in self.written.iter().zip(changed.iter()) {
            written.forget_unused();
            if !Arc::ptr_eq(written, changed) {
                changed.forget_unused();
            }
        }
    }

    /// The search of a record, with all its steps taken. It carries on `earlier` if that leads there.
    pub fn shared_search(&self, world: &World, record: &SearchRecord, earlier: Option<SharedSearch>) -> SharedSearch {
        let goal = &record.goal;
        let costs = goal.costs_of.map_or(GroupCosts::IGNORED, |group| &world.group(group).costs);
        let mesh = self.on(world.floor(goal.floor), |pathfinder| pathfinder.common_mesh(goal.clearance, costs));
        let earlier = earlier.filter(|earlier| earlier.leads_to(record, &mesh));
        let mut search = earlier.unwrap_or_else(|| SharedSearch::new(record, mesh));
        search.advance(|progress| progress.steps >= record.steps);
        search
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
