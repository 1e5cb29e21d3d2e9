//! Answers a path query: picks the mesh, moves the two ends into the free space, and deals with the seams of a torus.

use std::sync::Arc;

use glam::Vec2;

use super::clearance_cache::{ClearanceCache, rounded_clearance};
use super::disc::Disc;
use super::mesh::Mesh;
use super::path::{Path, PathQuery};
use super::plugged_meshes::{MeshKey, PluggedMeshes};
use super::regions::Regions;
use super::search::Passability;
use super::search_area::SearchArea;
use crate::geometry::{Segment, Space, to_lattice};
use crate::world::Level;

/// On a torus, no leg of a path spans more than one part in this many of the level. Whoever follows the path goes the
/// short way round to each point, which must be the way that was meant.
const LEGS_ACROSS_A_TORUS: f32 = 3.0;

#[derive(Debug)]
pub(super) struct Pathfinder {
    level: Arc<Level>,
    meshes: ClearanceCache<Mesh>,
    plugged_meshes: PluggedMeshes,
    regions: ClearanceCache<Regions>,
}

impl Pathfinder {
    pub fn new(level: Arc<Level>) -> Self {
        let plugged_meshes = PluggedMeshes::default();
        Self { level, meshes: ClearanceCache::new(), plugged_meshes, regions: ClearanceCache::new() }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn regions(&self, clearance: f32) -> Arc<Regions> {
        self.regions.get_or_build(clearance, |clearance| Regions::new(&self.level, clearance))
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
        path.length += f64::from(space.distance(query.from, start) + space.distance(query.to, end));
        if space.wrap {
            path.points = wrap_points(space, start, &path.points);
        }
        path
    }

    /// Calls `search` with the area that a query may use, when the `plugs` are as solid as walls.
    pub fn in_area<T>(&self, query: &PathQuery, plugs: &[Disc], search: impl FnOnce(SearchArea) -> T) -> T {
        let level = &*self.level;
        let passability = Passability { barred: query.barred, allowed_triangles: None };
        let Some(is_known) = query.known_regions else {
            let mesh = if plugs.is_empty() {
                self.meshes.get_or_build(query.clearance, |clearance| Mesh::new(level, clearance, None, &[]))
            } else {
                self.plugged_mesh(query.clearance, None, plugs)
            };
            return search(SearchArea { level, mesh: &mesh, passability, query });
        };

        // This searches a mesh that is cut as that of the regions is, so that each triangle lies in one region.
        let regions = self.regions(query.clearance);
        let region_at = |end: Vec2| {
            let freed = regions.mesh().nearest_free(level, end, query.clearance, query.slack)?;
            regions.at(level, freed, query.clearance)
        };
        let ends = [query.from, query.to].map(region_at);
        let plugged = (!plugs.is_empty()).then(|| self.plugged_mesh(query.clearance, Some(regions.tile_size), plugs));
        let region_of = |triangle: u32| match &plugged {
            None => regions.of_triangle(triangle),
            Some(mesh) => {
                let centroid = to_lattice(mesh.triangulation.centroid(triangle as usize));
                regions.mesh().locate(centroid).into_iter().find_map(|whole| regions.of_triangle(whole))
            }
        };
        let is_allowed =
            |triangle: u32| region_of(triangle).is_some_and(|region| is_known(region) || ends.contains(&Some(region)));
        let mesh = plugged.as_deref().unwrap_or(regions.mesh());
        let passability = Passability { allowed_triangles: Some(&is_allowed), ..passability };
        search(SearchArea { level, mesh, passability, query })
    }

    fn plugged_mesh(&self, clearance: f32, tile_size: Option<f32>, plugs: &[Disc]) -> Arc<Mesh> {
        let key = MeshKey { clearance: rounded_clearance(clearance), tile_size, plugs: plugs.to_vec() };
        self.plugged_meshes.get_or_build(key, |key| Mesh::new(&self.level, key.clearance, key.tile_size, &key.plugs))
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
