//! Answers a path query on one floor: picks the mesh, moves the two ends into the free space, and deals with the seams
//! of a torus.

use std::sync::Arc;

use glam::Vec2;

use super::caches::Recent;
use super::disc::Disc;
use super::floor_regions::FloorRegions;
use super::free_space::Outlines;
use super::mesh::Mesh;
use super::mesh_key::{MeshKey, rounded_clearance};
use super::passability::Passability;
use super::patched_mesh::WrittenMesh;
use super::path::Path;
use super::path_query::{KnownRegions, PathQuery, RegionNumber};
use super::region_blocks::{Reach, RegionBlocks, is_vast};
use super::regions::{Regions, WrittenRegions};
use super::sample_points::SEARCH_TILE_SIZE;
use super::search_area::SearchArea;
use crate::geometry::{Bounds, Segment, Space, to_lattice};
use crate::world::{FloorLevel, GroupCosts, Zone, ZoneCosts};

/// What a metre of ground that no path may cross costs a walker who is already on it, and must get off.
const COST_OF_GETTING_OFF: f32 = 20_000.0;
/// A walker within this many metres of such ground counts as on it, whichever way rounding has put it.
const ON_THE_EDGE: f32 = 0.005;
/// On a torus, no leg of a path spans more than one part in this many of the level. Whoever follows the path goes the
/// short way round to each point, which must be the way that was meant.
const LEGS_ACROSS_A_TORUS: f32 = 3.0;

/// The caches that are keyed by a number are by the rounded clearance.
#[derive(Debug)]
pub(super) struct Pathfinder {
    level: Arc<FloorLevel>,
    written: Arc<WrittenFloor>,
    meshes: Recent<f32, Mesh>,
    costed_meshes: Recent<MeshKey, Mesh>,
    /// These come and go, and must not crowd out the others.
    plugged_meshes: Recent<MeshKey, Mesh>,
    regions: Recent<f32, Regions>,
    blocks: Recent<f32, RegionBlocks>,
}

/// What has been built for the floor as the scenario writes it. It is kept while the rules change the floor.
#[derive(Debug)]
struct WrittenFloor {
    level: Arc<FloorLevel>,
    meshes: Recent<f32, WrittenMesh>,
    costed_meshes: Recent<MeshKey, WrittenMesh>,
    regions: Recent<f32, WrittenRegions>,
    blocks: Recent<f32, RegionBlocks>,
}

/// Whose costs a mesh is for.
#[derive(Clone, Copy)]
struct Walker<'a> {
    costs: &'a GroupCosts,
    /// Where it is, which matters only if no path may cross the ground there.
    at: Option<Vec2>,
}

impl Pathfinder {
    /// For a floor as it is written.
    pub fn new(level: Arc<FloorLevel>) -> Self {
        let written = WrittenFloor {
            level: level.clone(),
            meshes: Recent::default(),
            costed_meshes: Recent::default(),
            regions: Recent::default(),
            blocks: Recent::default(),
        };
        Self::with(level, Arc::new(written))
    }

    /// For the same floor, after the rules' changes.
    pub fn changed_to(&self, level: Arc<FloorLevel>) -> Self {
        Self::with(level, self.written.clone())
    }

    fn with(level: Arc<FloorLevel>, written: Arc<WrittenFloor>) -> Self {
        Self {
            meshes: written.meshes.with_same_room(),
            costed_meshes: written.costed_meshes.with_same_room(),
            plugged_meshes: Recent::default(),
            regions: written.regions.with_same_room(),
            blocks: written.blocks.with_same_room(),
            level,
            written,
        }
    }

    /// Lets it keep the meshes and regions of so many kinds of walker.
    pub fn make_room_for(&self, walkers: usize) {
        let written = &self.written;
        written.meshes.make_room_for(walkers);
        written.regions.make_room_for(walkers);
        written.blocks.make_room_for(walkers);
        self.meshes.make_room_for(walkers);
        self.regions.make_room_for(walkers);
        self.blocks.make_room_for(walkers);
        // A searcher has a second, which is cut into tiles.
        written.costed_meshes.make_room_for(2 * walkers);
        self.costed_meshes.make_room_for(2 * walkers);
    }

    /// Drops the blocks of regions that nobody has needed since the last call.
    pub fn forget_unused(&self) {
        for blocks in self.blocks.all() {
            blocks.forget_unused();
        }
    }

    pub fn level(&self) -> &Arc<FloorLevel> {
        &self.level
    }

    pub fn regions(&self, clearance: f32) -> FloorRegions {
        let written = &self.written;
        let clearance = rounded_clearance(clearance);
        if is_vast(&self.level) {
            let build = |_: &f32| Arc::new(RegionBlocks::new(written.level.clone(), clearance));
            let change = |_: &f32| written.blocks.get_or_build(clearance, build).changed_to(&self.level);
            return FloorRegions::InBlocks(self.blocks.get_or_build(clearance, change));
        }
        let build = |_: &f32| Arc::new(WrittenRegions::new(&written.level, clearance));
        let change = |_: &f32| written.regions.get_or_build(clearance, build).changed_to(&self.level);
        FloorRegions::Whole(self.regions.get_or_build(clearance, change))
    }

    /// The mesh for any walker of this size and with these costs.
    pub fn common_mesh(&self, clearance: f32, costs: &GroupCosts) -> Arc<Mesh> {
        let walker = Walker { costs, at: None };
        let costs = walker.zone_costs(&self.level);
        self.mesh(
            MeshKey { clearance: rounded_clearance(clearance), tile_size: None, plugs: Vec::new(), costs },
            walker,
        )
    }

    fn mesh(&self, key: MeshKey, walker: Walker) -> Arc<Mesh> {
        let Self { level, written, .. } = self;
        let MeshKey { clearance, tile_size, .. } = key;
        if !key.plugs.is_empty() {
            return self.plugged_meshes.get_or_build(key, |key| {
                let outlines = Outlines::of_floor(level, clearance, tile_size, &key.plugs);
                Arc::new(Mesh::with_costs(level, clearance, outlines, key.costs.as_deref()))
            });
        }
        let Some(costs) = key.costs.clone() else {
            let build = |_: &f32| Arc::new(WrittenMesh::new(&written.level, clearance, None));
            let change = |_: &f32| written.meshes.get_or_build(clearance, build).changed_to(level).into_mesh();
            return self.meshes.get_or_build(clearance, change);
        };
        self.costed_meshes.get_or_build(key, |key| {
            let written_costs = walker.costs_of_zones(&written.level);
            let written_key = MeshKey { costs: Some(written_costs.clone()), ..key.clone() };
            let build =
                |_: &MeshKey| Arc::new(WrittenMesh::costed(&written.level, clearance, tile_size, written_costs));
            written.costed_meshes.get_or_build(written_key, build).costed_for(level, &costs)
        })
    }

    pub fn find_path(&self, query: &PathQuery) -> Option<Path> {
        self.reaches_for(query).find_map(|reach| {
            self.in_area(query, &[], reach, |area| {
                let start = area.freed(self.level.space.wrapped(query.from))?;
                let goal = area.freed(self.level.space.wrapped(query.to))?;
                let path = area.shortest(start, goal)?;
                Some(self.finished(query, start, path))
            })
        })
    }

    /// Those to try in turn. There is a choice only on a vast floor, for a path that keeps to known regions.
    pub fn reaches_for(&self, query: &PathQuery) -> impl Iterator<Item = Reach> {
        let may_be_near = query.known_regions.is_some()
            && is_vast(&self.level)
            && matches!(self.regions(query.clearance), FloorRegions::InBlocks(it) if it.is_near(query.from, query.to));
        may_be_near.then_some(Reach::Near).into_iter().chain([Reach::Everywhere]).filter(|_| !query.is_overrun())
    }

    /// Adds the ways to and from the free space to a path's length, and brings its points within the bounds.
    pub fn finished(&self, query: &PathQuery, start: Vec2, mut path: Path) -> Path {
        let space = self.level.space;
        let end = path.points.last().copied().unwrap_or(start);
        let added = f64::from(space.distance(query.from, start) + space.distance(query.to, end));
        path.length += added;
        path.cost += added;
        if space.wrap {
            path.points = wrap_points(space, start, &path.points);
        }
        path
    }

    /// Calls `search` with the area that a query may use, when the `plugs` are as solid as walls.
    pub fn in_area<T>(
        &self,
        query: &PathQuery,
        plugs: &[Disc],
        reach: Reach,
        search: impl FnOnce(SearchArea) -> T,
    ) -> T {
        let level = &*self.level;
        let walker = Walker { costs: query.costs, at: Some(query.from) };
        let costs = walker.zone_costs(level);
        let zone_costs = costs.as_deref();
        let key = MeshKey {
            clearance: rounded_clearance(query.clearance),
            tile_size: query.known_regions.map(|_| SEARCH_TILE_SIZE),
            plugs: plugs.to_vec(),
            costs: costs.clone(),
        };
        let passability = Passability { barred: query.barred, allowed_triangles: None };
        let Some(known) = query.known_regions else {
            let is_common = plugs.is_empty() && !costs.iter().flatten().any(|&cost| cost == Some(COST_OF_GETTING_OFF));
            return search(SearchArea {
                level,
                mesh: &self.mesh(key, walker),
                passability,
                query,
                zone_costs,
                is_common,
            });
        };

        // This searches a mesh that is cut as that of the regions is, so that each triangle lies in one region.
        let regions = self.regions(query.clearance);
        let search_known = |mesh: &Mesh, of_regions: &Mesh, region_of: &dyn Fn(u32) -> Option<RegionNumber>| {
            let region_at = |end: Vec2| {
                let freed = of_regions.nearest_free(level, end, query.clearance, query.slack)?;
                match &regions {
                    FloorRegions::Whole(regions) => regions.holding(to_lattice(freed)),
                    FloorRegions::InBlocks(_) => mesh.locate(to_lattice(freed)).into_iter().find_map(region_of),
                }
            };
            let ends = [query.from, query.to].map(region_at);
            let may_use =
                |region| ends.contains(&Some(region)) || known.knows(region) || regions.is_thoroughfare(region);
            let is_allowed = |triangle: u32| region_of(triangle).is_some_and(may_use);
            let passability = Passability { allowed_triangles: Some(&is_allowed), ..passability };
            search(SearchArea { level, mesh, passability, query, zone_costs, is_common: false })
        };
        match &regions {
            FloorRegions::InBlocks(blocks) => {
                let window = blocks.window(blocks.blocks_for(Segment::new(query.from, query.to), known, reach), &key);
                search_known(&window.mesh, &window.mesh, &|triangle| blocks.region_of(&window, triangle))
            }
            FloorRegions::Whole(whole) if costs.is_none() && plugs.is_empty() => {
                search_known(whole.mesh(), whole.mesh(), &|triangle| whole.of_triangle(triangle))
            }
            FloorRegions::Whole(whole) => {
                let mesh = self.mesh(key, walker);
                let region_of =
                    |triangle: u32| whole.holding(to_lattice(mesh.triangulation.centroid(triangle as usize)));
                search_known(&mesh, whole.mesh(), &region_of)
            }
        }
    }

    /// Builds what a searcher needs to look round from a point, and to set out from there.
    pub fn prepare_search(&self, at: Vec2, clearance: f32, costs: &GroupCosts, range: f32) {
        self.regions(clearance).each_within(Bounds::around(at, range), |_| {});
        let query = PathQuery { known_regions: Some(&NothingKnown), costs, ..PathQuery::new(at, at, clearance) };
        self.in_area(&query, &[], Reach::Near, |_| {});
    }
}

struct NothingKnown;

impl KnownRegions for NothingKnown {
    fn knows(&self, _: RegionNumber) -> bool {
        false
    }

    fn all(&self) -> Vec<RegionNumber> {
        Vec::new()
    }
}

impl Walker<'_> {
    /// `None` if a metre costs the walker the same everywhere.
    fn zone_costs(self, level: &FloorLevel) -> Option<ZoneCosts> {
        level.terrain.costs_for(self.costs).map(|_| self.costs_of_zones(level))
    }

    fn costs_of_zones(self, level: &FloorLevel) -> ZoneCosts {
        level.terrain.zones.iter().map(|zone| self.cost_of(zone)).collect()
    }

    fn cost_of(self, zone: &Zone) -> Option<f32> {
        let cost = self.costs.of(&zone.place)?;
        let must_get_off =
            cost.is_infinite() && self.at.is_some_and(|at| zone.place.shape.distance_to(at) <= ON_THE_EDGE);
        Some(if must_get_off { COST_OF_GETTING_OFF } else { cost })
    }
}

/// Brings a path's points within the bounds of a torus, adding more wherever the way from one to the next would be
/// ambiguous.
fn wrap_points(space: Space, start: Vec2, points: &[Vec2]) -> Vec<Vec2> {
    let mut wrapped = Vec::new();
    for leg in Segment::legs(start, points) {
        let pieces = (leg.vector().abs() / space.size * LEGS_ACROSS_A_TORUS).max_element().ceil().max(1.0);
        for piece in 1..=pieces as u32 {
            wrapped.push(space.wrapped(leg.a.lerp(leg.b, piece as f32 / pieces)));
        }
    }
    wrapped
}
