//! Answers a path query on one floor: picks the mesh, moves the two ends into the free space, and deals with the seams
//! of a torus.

use std::sync::Arc;

use glam::Vec2;

use super::clearance_cache::{ClearanceCache, rounded_clearance};
use super::disc::Disc;
use super::mesh::Mesh;
use super::patched_mesh::WrittenMesh;
use super::path::{Path, PathQuery};
use super::recent_meshes::{MeshKey, RecentMeshes};
use super::regions::{Regions, WrittenRegions};
use super::search::Passability;
use super::search_area::SearchArea;
use crate::geometry::{Segment, Space, to_lattice};
use crate::world::{FloorLevel, Zone, ZoneCosts};

/// What a metre of ground that no path may cross costs a walker who is already on it, and must get off.
const COST_OF_GETTING_OFF: f32 = 20_000.0;
/// A walker within this many metres of such ground counts as on it, whichever way rounding has put it.
const ON_THE_EDGE: f32 = 0.005;
/// On a torus, no leg of a path spans more than one part in this many of the level. Whoever follows the path goes the
/// short way round to each point, which must be the way that was meant.
const LEGS_ACROSS_A_TORUS: f32 = 3.0;

#[derive(Debug)]
pub(super) struct Pathfinder {
    level: Arc<FloorLevel>,
    written: Arc<WrittenFloor>,
    meshes: ClearanceCache<Arc<Mesh>>,
    /// Those that have costs or plugs.
    special_meshes: RecentMeshes<Mesh>,
    regions: ClearanceCache<Arc<Regions>>,
}

/// What has been built for the floor as the scenario writes it. It is kept while the rules change the floor.
#[derive(Debug)]
struct WrittenFloor {
    level: Arc<FloorLevel>,
    meshes: ClearanceCache<Arc<WrittenMesh>>,
    costed_meshes: RecentMeshes<WrittenMesh>,
    regions: ClearanceCache<Arc<WrittenRegions>>,
}

impl Pathfinder {
    /// For a floor as it is written.
    pub fn new(level: Arc<FloorLevel>) -> Self {
        let written = WrittenFloor {
            level: level.clone(),
            meshes: ClearanceCache::new(),
            costed_meshes: RecentMeshes::new(),
            regions: ClearanceCache::new(),
        };
        Self::with(level, Arc::new(written))
    }

    /// For the same floor, after the rules' changes.
    pub fn changed_to(&self, level: Arc<FloorLevel>) -> Self {
        Self::with(level, self.written.clone())
    }

    fn with(level: Arc<FloorLevel>, written: Arc<WrittenFloor>) -> Self {
        let special_meshes = RecentMeshes::new();
        Self { level, written, meshes: ClearanceCache::new(), special_meshes, regions: ClearanceCache::new() }
    }

    pub fn level(&self) -> &Arc<FloorLevel> {
        &self.level
    }

    pub fn regions(&self, clearance: f32) -> Arc<Regions> {
        let written = &self.written;
        self.regions.get_or_build(clearance, |clearance| {
            let build = |clearance| Arc::new(WrittenRegions::new(&written.level, clearance));
            written.regions.get_or_build(clearance, build).changed_to(&self.level)
        })
    }

    fn plain_mesh(&self, clearance: f32) -> Arc<Mesh> {
        let written = &self.written;
        self.meshes.get_or_build(clearance, |clearance| {
            let build = |clearance| Arc::new(WrittenMesh::new(&written.level, clearance, None));
            written.meshes.get_or_build(clearance, build).changed_to(&self.level).into_mesh()
        })
    }

    fn build_special_mesh(&self, key: &MeshKey, query: &PathQuery) -> Arc<Mesh> {
        let MeshKey { clearance, tile_size, .. } = *key;
        let Some(costs) = &key.costs else { return Arc::new(Mesh::new(&self.level, clearance, tile_size, &key.plugs)) };
        if !key.plugs.is_empty() {
            return Arc::new(Mesh::costed(&self.level, clearance, tile_size, &key.plugs, costs));
        }
        let written = &self.written.level;
        let written_costs: ZoneCosts = written.terrain.zones.iter().map(|zone| cost_of(zone, query)).collect();
        let written_key = MeshKey { costs: Some(written_costs.clone()), ..key.clone() };
        let build = |_: &MeshKey| Arc::new(WrittenMesh::costed(written, clearance, tile_size, written_costs));
        self.written.costed_meshes.get_or_build(written_key, build).costed_for(&self.level, costs)
    }

    pub fn find_path(&self, query: &PathQuery) -> Option<Path> {
        self.in_area(query, &[], |area| {
            let start = area.freed(self.level.space.wrapped(query.from))?;
            let goal = area.freed(self.level.space.wrapped(query.to))?;
            let path = area.shortest(start, goal)?;
            Some(self.finished(query, start, path))
        })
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
    pub fn in_area<T>(&self, query: &PathQuery, plugs: &[Disc], search: impl FnOnce(SearchArea) -> T) -> T {
        let level = &*self.level;
        let passability = Passability { barred: query.barred, allowed_triangles: None };
        let costs = self.zone_costs(query);
        let zone_costs = costs.as_deref();
        let special_mesh = |tile_size: Option<f32>| {
            let key = || MeshKey {
                clearance: rounded_clearance(query.clearance),
                tile_size,
                plugs: plugs.to_vec(),
                costs: costs.clone(),
            };
            (costs.is_some() || !plugs.is_empty())
                .then(|| self.special_meshes.get_or_build(key(), |key| self.build_special_mesh(key, query)))
        };
        let Some(is_known) = query.known_regions else {
            let mesh = special_mesh(None).unwrap_or_else(|| self.plain_mesh(query.clearance));
            return search(SearchArea { level, mesh: &mesh, passability, query, zone_costs });
        };

        // This searches a mesh that is cut as that of the regions is, so that each triangle lies in one region.
        let regions = self.regions(query.clearance);
        let region_at = |end: Vec2| {
            let freed = regions.mesh().nearest_free(level, end, query.clearance, query.slack)?;
            regions.at(level, freed, query.clearance)
        };
        let ends = [query.from, query.to].map(region_at);
        let special = special_mesh(Some(regions.tile_size));
        let region_of = |triangle: u32| match &special {
            None => regions.of_triangle(triangle),
            Some(mesh) => {
                let centroid = to_lattice(mesh.triangulation.centroid(triangle as usize));
                regions.mesh().locate(centroid).into_iter().find_map(|whole| regions.of_triangle(whole))
            }
        };
        let may_use = |region: u32| is_known(region) || ends.contains(&Some(region)) || regions.is_thoroughfare(region);
        let is_allowed = |triangle: u32| region_of(triangle).is_some_and(may_use);
        let mesh = special.as_deref().unwrap_or(regions.mesh());
        let passability = Passability { allowed_triangles: Some(&is_allowed), ..passability };
        search(SearchArea { level, mesh, passability, query, zone_costs })
    }

    fn zone_costs(&self, query: &PathQuery) -> Option<ZoneCosts> {
        let terrain = &self.level.terrain;
        terrain.costs_for(query.costs)?;
        Some(terrain.zones.iter().map(|zone| cost_of(zone, query)).collect())
    }
}

fn cost_of(zone: &Zone, query: &PathQuery) -> Option<f32> {
    let cost = query.costs.of(&zone.place)?;
    let must_get_off = cost.is_infinite() && zone.place.shape.distance_to(query.from) <= ON_THE_EDGE;
    Some(if must_get_off { COST_OF_GETTING_OFF } else { cost })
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
