//! The triangles that fill a cavity, for the floor as it now is.

use std::collections::BTreeMap;

use glam::DVec2;

use super::cavity::{Cavity, SAFE_GAP};
use super::costed_mesh::{CostedTriangles, CostedZone, zone_cuts};
use super::free_space::{dark_tiles, denied_within, door_sills, margin_for};
use super::mesh::{Mesh, areas_of, kind_of};
use super::parts::TriangleKind;
use crate::base::DoorId;
use crate::geometry::{Bounds, Contour, NO_EDGE, Segment, Triangulation, clip, edges_of, slice, subtract, to_lattice};
use crate::world::FloorLevel;

/// The bit of `Triangulation::within` for the cavity, after those of a mesh's four areas.
const IN_CAVITY: u8 = 1 << 4;

/// All that decides a patch, besides the mesh that it is for. So a patch is kept while walls change elsewhere.
#[derive(Debug, PartialEq)]
pub(super) struct PatchPlan {
    pub cavity: Cavity,
    /// What the walls deny, in and just beyond the boxes that have changed.
    denied: Vec<Contour>,
    /// The sills that lie in the cavity, and their doors.
    sills: Vec<Contour>,
    doors: Vec<DoorId>,
    /// Those that reach into the boxes that have changed; `None` if the mesh has no costs.
    zones: Option<Vec<CostedZone>>,
}

#[derive(Debug)]
pub(super) struct Patch {
    pub plan: PatchPlan,
    /// The twin of an edge on the rim is `NO_EDGE`.
    pub triangulation: Triangulation,
    /// By triangle.
    pub kinds: Vec<TriangleKind>,
    /// By triangle, if the mesh has costs.
    pub costs: Vec<f32>,
    /// By vertex: the vertex of the mesh that is at the same point, if there is one.
    pub old_vertices: Vec<Option<u32>>,
    /// By each edge of the cavity's rim that has a twin: the edge of the patch that takes its place.
    pub seams: BTreeMap<u32, u32>,
    /// The sides of its free space.
    pub rim: Vec<Segment>,
}

/// A lattice point, as a key.
fn key(point: DVec2) -> [i64; 2] {
    [point.x as i64, point.y as i64]
}

impl PatchPlan {
    pub fn new(cavity: Cavity, level: &FloorLevel, clearance: f32, zones: Option<&[CostedZone]>) -> Self {
        let denied =
            cavity.changed.iter().flat_map(|it| denied_within(level, clearance, it.padded(SAFE_GAP))).collect();
        let is_inside = |sill: &Contour| {
            let bounds = Bounds::of_points(sill.iter().copied());
            cavity.searched.iter().any(|searched| searched.union(bounds) == *searched)
        };
        let all_sills = door_sills(level, clearance).into_iter().zip(level.door_lines.iter().map(|door| door.door));
        let (sills, doors) = all_sills.filter(|(sill, _)| is_inside(sill)).unzip();
        let is_near = |zone: &&CostedZone| cavity.changed.iter().any(|changed| changed.overlaps(zone.reach(clearance)));
        let zones = zones.map(|zones| zones.iter().filter(is_near).cloned().collect());
        Self { cavity, denied, sills, doors, zones }
    }

    /// The lines that part one cost or kind of ground from another: those that the cavity had, and those that the
    /// boxes which have changed now need. `None` if the mesh has no costs.
    fn cuts(&self, mesh: &Mesh, level: &FloorLevel, clearance: f32) -> Option<Vec<Contour>> {
        let old_costs = &mesh.costs.as_ref()?.of_triangle;
        let mut alike = BTreeMap::<_, Cavity>::new();
        for &triangle in &self.cavity.triangles {
            let class = (old_costs[triangle as usize].to_bits(), mesh.kind(triangle));
            alike.entry(class).or_default().triangles.push(triangle);
        }
        let mut cuts: Vec<Contour> = alike.values().flat_map(|part| part.outlines(&mesh.triangulation)).collect();
        let needed = [zone_cuts(self.zones.as_ref()?, level.space, clearance), self.sills.clone()].concat();
        for &changed in &self.cavity.changed {
            cuts.extend(needed.iter().map(|cut| clip(cut, changed)).filter(|cut| cut.len() > 2));
        }
        Some(cuts)
    }

    fn free_space(&self, mesh: &Mesh, level: &FloorLevel, clearance: f32) -> Vec<Contour> {
        let was_free =
            self.cavity.triangles.iter().filter(|&&triangle| mesh.triangulation.within[triangle as usize] != 0);
        let mut ground: Vec<Contour> = was_free.map(|&it| mesh.triangulation.corners(it as usize).to_vec()).collect();
        let within_border = level.space.extent().padded(-margin_for(clearance));
        let changed = self.cavity.changed.iter().map(|bounds| bounds.intersection(within_border));
        ground.extend(changed.filter(|bounds| bounds.size().min_element() > 0.0).map(Bounds::outline));
        subtract(&ground, &self.denied)
    }
}

impl Patch {
    /// `None` if the new triangles do not fit the cavity exactly. That is so if the free space has grown beyond the
    /// mesh, and can be so through rounding.
    pub fn new(
        plan: PatchPlan,
        mesh: &Mesh,
        level: &FloorLevel,
        clearance: f32,
        tile_size: Option<f32>,
        costs: Option<&[Option<f32>]>,
    ) -> Option<Self> {
        let old = &mesh.triangulation;
        let free = plan.free_space(mesh, level, clearance);
        let tiles_in = |&bounds: &Bounds| tile_size.map_or(Vec::new(), |size| dark_tiles(level, size, bounds));
        let tiles: Vec<Contour> = plan.cavity.searched.iter().flat_map(tiles_in).collect();
        let areas = match plan.cuts(mesh, level, clearance) {
            Some(cuts) => [slice(&free, &[cuts, tiles].concat()), Vec::new(), Vec::new(), Vec::new()],
            None => areas_of(&free, &tiles, &plan.sills),
        };
        let [first, second, third, fourth] = areas.each_ref().map(Vec::as_slice);
        let whole = Triangulation::new(&[first, second, third, fourth, &plan.cavity.outlines(old)]);
        let triangulation = part_in_cavity(&whole);

        let triangles = || 0..triangulation.triangle_count() as u32;
        let free_triangles = triangles().filter(|&triangle| triangulation.within[triangle as usize] != 0);
        let free_area: f64 =
            areas.iter().flatten().map(|contour| doubled_area(contour.iter().map(|&it| to_lattice(it)))).sum();
        if doubled_area_of(&triangulation, triangles()) != doubled_area_of(old, plan.cavity.triangles.iter().copied())
            || doubled_area_of(&triangulation, free_triangles) != free_area
        {
            return None;
        }
        let kind = |at: usize| kind_of(level, clearance, triangulation.within[at], triangulation.centroid(at));
        let CostedTriangles { kinds, costs } = match costs {
            Some(costs) => CostedTriangles::of(&triangulation, level, clearance, costs),
            None => {
                CostedTriangles { kinds: (0..triangulation.triangle_count()).map(kind).collect(), costs: Vec::new() }
            }
        };
        let rim_vertices: BTreeMap<_, _> =
            plan.cavity.rim(old).map(|edge| (key(old.start(edge)), old.start_vertex[edge as usize])).collect();
        Some(Self {
            kinds,
            costs,
            old_vertices: triangulation
                .vertices
                .iter()
                .map(|&vertex| rim_vertices.get(&key(vertex)).copied())
                .collect(),
            seams: seams(&plan.cavity, old, &triangulation)?,
            rim: free.iter().flat_map(|contour| Segment::around(contour)).collect(),
            triangulation,
            plan,
        })
    }
}

/// Only the triangles that are in the cavity, with the bits of the other areas.
fn part_in_cavity(whole: &Triangulation) -> Triangulation {
    let kept: Vec<u32> =
        (0..whole.triangle_count() as u32).filter(|&it| whole.within[it as usize] & IN_CAVITY != 0).collect();
    let edges = || kept.iter().flat_map(|&triangle| edges_of(triangle));
    let mut new_numbers = vec![NO_EDGE; whole.twin.len()];
    for (edge, number) in edges().zip(0..) {
        new_numbers[edge as usize] = number;
    }
    Triangulation {
        vertices: whole.vertices.clone(),
        start_vertex: edges().map(|edge| whole.start_vertex[edge as usize]).collect(),
        twin: edges().map(|edge| whole.twin_of(edge).map_or(NO_EDGE, |twin| new_numbers[twin as usize])).collect(),
        within: kept.iter().map(|&triangle| whole.within[triangle as usize] & !IN_CAVITY).collect(),
    }
}

/// `None` unless the patch has an edge in place of every one by which the cavity is joined to the rest of the mesh.
fn seams(cavity: &Cavity, old: &Triangulation, new: &Triangulation) -> Option<BTreeMap<u32, u32>> {
    let ends = |triangulation: &Triangulation, edge: u32| [triangulation.start(edge), triangulation.end(edge)].map(key);
    let new_rim: BTreeMap<_, u32> =
        new.edges().filter(|&it| new.twin_of(it).is_none()).map(|it| (ends(new, it), it)).collect();
    let joined = cavity.rim(old).filter(|&edge| old.twin_of(edge).is_some());
    joined.map(|edge| Some((edge, *new_rim.get(&ends(old, edge))?))).collect()
}

/// Twice the area of an outline on the lattice, which is a whole number and so is exact.
fn doubled_area(points: impl Iterator<Item = DVec2>) -> f64 {
    let points: Vec<DVec2> = points.collect();
    points.windows(2).map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0])).sum()
}

fn doubled_area_of(triangulation: &Triangulation, triangles: impl Iterator<Item = u32>) -> f64 {
    triangles.map(|triangle| doubled_area(edges_of(triangle).map(|edge| triangulation.start(edge)))).sum()
}
