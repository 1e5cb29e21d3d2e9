//! The free space: shortest any-angle paths over it, its regions and its roadmap. Knows nothing of who walks them.

mod mesh;
mod regions;
mod roadmap;
mod search;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use glam::Vec2;

use crate::base::{DoorId, NodeId, fuel};
use crate::geometry::Segment;
use crate::world::Level;
use mesh::Mesh;

pub use regions::Regions;
pub use roadmap::{Roadmap, RoadmapPlan};

/// Meshes kept at once. Each clearance has its own, and they are only a cache.
const MESHES: usize = 16;

#[derive(Debug)]
pub struct Navigator {
    level: Arc<Level>,
    pub plan: RoadmapPlan,
    roadmap: OnceLock<Roadmap>,
    /// By clearance in millimetres, built when first needed.
    meshes: Mutex<BTreeMap<u32, Arc<Mesh>>>,
    regions: Mutex<BTreeMap<u32, Arc<Regions>>>,
}

#[derive(Clone, Debug)]
pub struct Path {
    /// The corners after the start, ending with the goal or the nearest free spot to it.
    pub points: Vec<Vec2>,
    pub length: f64,
}

impl Navigator {
    pub fn new(level: Arc<Level>, plan: RoadmapPlan) -> Self {
        Self { level, plan, roadmap: OnceLock::new(), meshes: Mutex::default(), regions: Mutex::default() }
    }

    /// It is built when first needed, so a pack that has no use for it does not pay for it.
    pub fn roadmap(&self) -> &Roadmap {
        self.roadmap.get_or_init(|| fuel::free(|| Roadmap::new(self)))
    }

    /// The node of the roadmap that is nearest to a point.
    pub fn node_at(&self, point: Vec2) -> NodeId {
        self.roadmap().nearest(&self.level, point)
    }

    /// A node itself or, for one from an earlier roadmap, the one that has taken its place.
    pub fn successor(&self, node: NodeId) -> NodeId {
        self.roadmap().successor(&self.level, node)
    }

    fn mesh(&self, clearance: f32) -> Arc<Mesh> {
        cached(&self.meshes, clearance, |clearance| Mesh::new(&self.level, clearance, None))
    }

    /// The regions for bodies of this radius.
    pub fn regions(&self, radius: f32) -> Arc<Regions> {
        cached(&self.regions, radius, |radius| Regions::new(&self.level, radius))
    }

    /// Like `path`, but only through doorways, the regions that are `known`, and those at its two ends.
    pub fn known_path(
        &self,
        from: Vec2,
        to: Vec2,
        (radius, slack): (f32, f32),
        barred: &dyn Fn(DoorId) -> bool,
        known: &dyn Fn(u32) -> bool,
    ) -> Option<Path> {
        let regions = self.regions(radius);
        let [start, goal] =
            [from, to].map(|end| regions.mesh.nearest_free(&self.level, end, reach(radius, slack), slack));
        let (start, goal) = start.zip(goal)?;
        let ends = [start, goal].map(|end| regions.at(&self.level, end, radius));
        let allowed = |triangle: u32| {
            let region = regions.of_triangle[triangle as usize];
            known(region) || ends.contains(&Some(region))
        };
        search::shortest(&regions.mesh, start, goal, barred, Some(&allowed))
    }

    /// The shortest path that keeps `clearance` from every wall and passes through no `barred` door.
    ///
    /// An end that is too near a wall, or up to `slack` inside one, moves to the nearest free spot.
    pub fn path(
        &self,
        from: Vec2,
        to: Vec2,
        clearance: f32,
        slack: f32,
        barred: &dyn Fn(DoorId) -> bool,
    ) -> Option<Path> {
        let (space, mesh) = (self.level.space, self.mesh(clearance));
        let reach = reach(clearance, slack);
        let (from, to) = (space.wrapped(from), space.wrapped(to));
        let start = mesh.nearest_free(&self.level, from, reach, slack)?;
        let goal = mesh.nearest_free(&self.level, to, reach, slack)?;

        // On a torus the goal has a copy across every seam; nearest first, and only while one could still win.
        let mut goals: Vec<Vec2> = space.copies().map(|shift| goal + shift).collect();
        goals.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
        let mut best: Option<Path> = None;
        for goal in goals {
            let limit = best.as_ref().map_or(f64::INFINITY, |path| path.length);
            if f64::from(goal.distance(start)) < limit {
                best = search::shortest(&mesh, start, goal, barred, None).filter(|path| path.length < limit).or(best);
            }
        }
        let mut path = best?;
        path.length += f64::from(from.distance(start) + to.distance(goal));
        if space.wrap {
            path.points = self.across_seams(start, &path.points);
        }
        Some(path)
    }

    /// Wraps a path's points, adding more wherever the way from one to the next would be ambiguous.
    fn across_seams(&self, start: Vec2, points: &[Vec2]) -> Vec<Vec2> {
        let space = self.level.space;
        let legs = std::iter::once(&start).chain(points).zip(points).map(|(&a, &b)| Segment::new(a, b));
        legs.flat_map(|leg| {
            let pieces = (leg.span().abs() / space.size * 3.0).max_element().ceil().max(1.0);
            (1..=pieces as u32).map(move |i| space.wrapped(leg.a.lerp(leg.b, i as f32 / pieces)))
        })
        .collect()
    }
}

/// How far an end may move. A body wedged into a square corner is √2 clearances from the free space.
fn reach(clearance: f32, slack: f32) -> f32 {
    clearance * 1.5 + 0.002 + slack
}

fn cached<T>(cache: &Mutex<BTreeMap<u32, Arc<T>>>, clearance: f32, build: impl FnOnce(f32) -> T) -> Arc<T> {
    let millimetres = (clearance * 1000.0).round() as u32;
    let mut cache = cache.lock().expect("building a mesh does not panic");
    if cache.len() >= MESHES && !cache.contains_key(&millimetres) {
        cache.pop_last();
    }
    cache.entry(millimetres).or_insert_with(|| Arc::new(fuel::free(|| build(millimetres as f32 / 1000.0)))).clone()
}

#[cfg(test)]
mod tests;
