//! The triangles of a mesh that must be made again, because walls, doors or zones near them have come, gone or moved.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use petgraph::unionfind::UnionFind;

use super::costed_mesh::CostedZone;
use super::free_space::{door_sills, margin_for, sill};
use super::mesh::Mesh;
use crate::geometry::{
    Bounds, Contour, LATTICE, Triangulation, edges_of, from_lattice, next_edge, to_lattice, triangle_of,
};
use crate::world::FloorLevel;

/// A wall changes the free space up to this many margins from it. That is more than one, since a corner of another wall
/// is drawn more finely if it faces this one across a tight gap.
const REACH_MARGINS: f32 = 3.25;
/// Metres between a box in which the free space changes and the next box round it, which rounding cannot cross.
pub(super) const SAFE_GAP: f32 = 4.0 / LATTICE as f32;

/// Some triangles that hang together, and the boxes within them in which the free space may have changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cavity {
    /// In order.
    pub triangles: Vec<u32>,
    pub changed: Vec<Bounds>,
    /// Holds every box that the triangles were found by.
    pub searched: Vec<Bounds>,
}

/// The boxes in which the free space may not be as it is written.
pub(super) fn changes_of_walls(written: &FloorLevel, level: &FloorLevel, clearance: f32) -> Vec<Bounds> {
    let mut changed = Vec::new();
    for (these, those) in [(written, level), (level, written)] {
        let reach = REACH_MARGINS * margin_for(clearance) + SAFE_GAP;
        changed.extend(these.solids_not_in(those).map(|solid| solid.bounds.padded(reach)));
        changed.extend(
            these.doors_not_in(those).map(|door| Bounds::of_points(sill(door.line, clearance)).padded(SAFE_GAP)),
        );
    }
    changed
}

/// The boxes in which the ground may not cost what it does as it is written.
pub(super) fn changes_of_zones(written: &[CostedZone], zones: &[CostedZone], clearance: f32) -> Vec<Bounds> {
    let gone = written.iter().filter(|zone| !zones.contains(zone));
    let come = zones.iter().filter(|zone| !written.contains(zone));
    gone.chain(come).map(|zone| zone.reach(clearance).padded(SAFE_GAP)).collect()
}

/// The cavities in a mesh of the floor as it is written, which is the first of the `levels`. No two share a triangle.
pub(super) fn cavities(
    mesh: &Mesh,
    changed: &[Bounds],
    levels: [&FloorLevel; 2],
    clearance: f32,
    tile_size: Option<f32>,
) -> Vec<Cavity> {
    let sills = levels.map(|level| door_sills(level, clearance)).concat();
    let sills: Vec<Bounds> = sills.into_iter().map(|sill| Bounds::of_points(sill).padded(SAFE_GAP)).collect();
    let searched: Vec<Bounds> =
        changed.iter().map(|bounds| grown(bounds.padded(2.0 * SAFE_GAP), &sills, tile_size)).collect();

    let mut clusters = UnionFind::new(changed.len());
    let mut box_of_triangle = BTreeMap::new();
    for (index, &bounds) in searched.iter().enumerate() {
        for triangle in triangles_in(mesh, bounds) {
            clusters.union(index, *box_of_triangle.entry(triangle).or_insert(index));
        }
    }
    let mut cavities = BTreeMap::<usize, Cavity>::new();
    for index in 0..changed.len() {
        let cavity = cavities.entry(clusters.find_mut(index)).or_default();
        cavity.changed.push(changed[index]);
        cavity.searched.push(searched[index]);
    }
    for (triangle, index) in box_of_triangle {
        cavities.entry(clusters.find_mut(index)).or_default().triangles.push(triangle);
    }
    cavities.into_values().collect()
}

/// A box that holds `bounds`, and the whole of every sill and tile that it touches.
fn grown(mut bounds: Bounds, sills: &[Bounds], tile_size: Option<f32>) -> Bounds {
    loop {
        let before = bounds;
        bounds = sills.iter().filter(|sill| sill.overlaps(before)).fold(bounds, |bounds, &sill| bounds.union(sill));
        if bounds == before {
            let Some(size) = tile_size else { return bounds };
            let tiles = Bounds { low: (bounds.low / size).floor() * size, high: (bounds.high / size).ceil() * size };
            let cuts_sill = |sill: &Bounds| sill.overlaps(tiles) && sill.union(tiles) != tiles;
            if !sills.iter().any(cuts_sill) {
                return tiles;
            }
            bounds = bounds.union(tiles);
        }
    }
}

/// The triangles, solid or not, that share some ground with a box.
fn triangles_in(mesh: &Mesh, bounds: Bounds) -> BTreeSet<u32> {
    let triangulation = &mesh.triangulation;
    let [low, high] = [bounds.low, bounds.high].map(to_lattice);
    let corners: Vec<_> = bounds.outline().into_iter().map(to_lattice).collect();
    let overlaps = |&triangle: &u32| {
        let vertices = || edges_of(triangle).map(|edge| triangulation.start(edge));
        let is_beside =
            |axis: usize| vertices().all(|it| it[axis] <= low[axis]) || vertices().all(|it| it[axis] >= high[axis]);
        let separates = |edge: u32| corners.iter().all(|&corner| triangulation.side(edge, corner) <= 0.0);
        !is_beside(0) && !is_beside(1) && !edges_of(triangle).any(separates)
    };
    let mut pending = mesh.locator.triangles_at(triangulation, to_lattice(bounds.middle())).to_vec();
    if pending.is_empty() {
        // The middle of the box is beyond the hull.
        return (0..triangulation.triangle_count() as u32).filter(overlaps).collect();
    }
    let mut found = BTreeSet::new();
    while let Some(triangle) = pending.pop() {
        if overlaps(&triangle) && found.insert(triangle) {
            pending.extend(edges_of(triangle).filter_map(|edge| triangulation.twin_of(edge)).map(triangle_of));
        }
    }
    found
}

impl Cavity {
    fn holds(&self, edge: u32) -> bool {
        self.triangles.binary_search(&triangle_of(edge)).is_ok()
    }

    /// The edges of its triangles that have none of them on their other side.
    pub fn rim<'a>(&'a self, triangulation: &'a Triangulation) -> impl Iterator<Item = u32> {
        let edges = self.triangles.iter().flat_map(|&triangle| edges_of(triangle));
        edges.filter(|&edge| triangulation.twin_of(edge).is_none_or(|twin| !self.holds(twin)))
    }

    /// Its rim, as closed outlines.
    pub fn outlines(&self, triangulation: &Triangulation) -> Vec<Contour> {
        let mut unused: BTreeSet<u32> = self.rim(triangulation).collect();
        let mut outlines = Vec::new();
        while let Some(mut edge) = unused.first().copied() {
            let mut outline: Vec<Vec2> = Vec::new();
            while unused.remove(&edge) {
                outline.push(from_lattice(triangulation.start(edge)));
                edge = next_edge(edge);
                while let Some(twin) = triangulation.twin_of(edge).filter(|&twin| self.holds(twin)) {
                    edge = next_edge(twin);
                }
            }
            outlines.push(outline);
        }
        outlines
    }
}
