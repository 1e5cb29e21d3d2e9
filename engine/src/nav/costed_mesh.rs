//! A mesh in which every triangle has one cost a metre.
//!
//! Beside dearer ground runs a *verge*, one clearance wide, that costs more than the ground it is on. So a path keeps a
//! body clear of the mud where there is room, and still takes a plank that is narrower than the body.

use std::sync::Arc;

use glam::Vec2;

use super::free_space::{Outlines, sill};
use super::mesh::{Mesh, MeshCosts};
use super::parts::TriangleKind;
use crate::geometry::{
    Bounds, Contour, LATTICE, Segment, Shape, Space, Triangulation, inflate, separate, slice, triangle_of,
};
use crate::world::{FloorLevel, Zone};

/// A verge costs no more than this many times its own ground. Less would let a path cut across it at a corner.
const DEAREST_VERGE: f32 = 2.0;
/// Metres. A smaller clearance has no verges.
const NARROWEST_VERGE: f32 = 0.005;
/// Metres beyond a zone's side at which the ground on its other side is looked at.
const PROBE_DEPTH: f32 = 0.003;
/// The points along a border are this many clearances apart, or `USUAL_SPACING` metres if there are no verges.
const SPACING_CLEARANCES: f32 = 2.0;
const USUAL_SPACING: f32 = 0.3;
/// No part of a verge is further than this many clearances from its zone.
const VERGE_REACH: f32 = 1.5;
const MOST_POINTS_ON_EDGE: f64 = 48.0;

/// A zone that has a cost for some walker.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct CostedZone {
    shape: Shape,
    cost: f32,
    layer: u32,
}

impl CostedZone {
    pub fn all_of(level: &FloorLevel, costs: &[Option<f32>]) -> Vec<Self> {
        let costed = |(zone, cost): (&Zone, &Option<f32>)| {
            cost.map(|cost| Self { shape: zone.place.shape.clone(), cost, layer: zone.place.going.layer })
        };
        level.terrain.zones.iter().zip(costs).filter_map(costed).collect()
    }

    /// Holds the zone and its verges, whose corners stand out a little further than a clearance.
    pub fn reach(&self, clearance: f32) -> Bounds {
        Bounds::of_points(self.shape.contours().into_iter().flatten()).padded(VERGE_REACH * clearance + PROBE_DEPTH)
    }
}

/// The kinds and the costs of the triangles of some free space that is cut by `zone_cuts` and sills.
pub(super) struct CostedTriangles {
    pub kinds: Vec<TriangleKind>,
    pub costs: Vec<f32>,
}

impl CostedTriangles {
    pub fn of(triangulation: &Triangulation, level: &FloorLevel, clearance: f32, costs: &[Option<f32>]) -> Self {
        let mut triangles = Self { kinds: Vec::new(), costs: Vec::new() };
        for (triangle, &within) in triangulation.within.iter().enumerate() {
            let centroid = triangulation.centroid(triangle);
            let cost = if within == 0 { f32::INFINITY } else { cost_with_verges(level, centroid, clearance, costs) };
            let kind = if cost.is_finite() { kind_at(level, centroid, clearance) } else { TriangleKind::Solid };
            triangles.kinds.push(kind);
            triangles.costs.push(cost);
        }
        triangles
    }
}

impl Mesh {
    /// Like `new`, for these costs of the level's zones. Ground that no path may cross is solid.
    pub fn costed(level: &FloorLevel, clearance: f32, outlines: Outlines, costs: &[Option<f32>]) -> Self {
        let Outlines { free, dark_tiles, sills, extent } = outlines;
        let cuts = [zone_cuts(&CostedZone::all_of(level, costs), level.space, clearance), sills, dark_tiles].concat();
        let triangulation = Triangulation::new(&[&slice(&free, &cuts)]);
        let triangles = CostedTriangles::of(&triangulation, level, clearance, costs);
        let mut mesh = Self::assemble(triangulation, triangles.kinds, &free, extent);
        mesh.set_costs(triangles.costs, clearance);
        mesh
    }

    /// Makes corners of the ends of each edge between two costs, and spreads points along it.
    pub fn set_costs(&mut self, of_triangle: Vec<f32>, clearance: f32) {
        let spacing = if clearance < NARROWEST_VERGE { USUAL_SPACING } else { SPACING_CLEARANCES * clearance };
        let spacing = f64::from(spacing) * LATTICE;
        let mut border_points = Vec::new();
        let mut points_of_edge = vec![0..0; self.triangulation.twin.len()];
        for edge in self.triangulation.edges() {
            let cost = of_triangle[triangle_of(edge) as usize];
            let is_dearer = |twin: &u32| of_triangle[triangle_of(*twin) as usize] > cost;
            let Some(twin) = self.walkable_twin(edge).filter(is_dearer) else { continue };
            let [start, end] = [edge, twin].map(|edge| self.triangulation.start(edge));
            let pieces = (start.distance(end) / spacing).ceil().min(MOST_POINTS_ON_EDGE);
            let first = border_points.len() as u32;
            border_points.extend((1..pieces as u32).map(|piece| start.lerp(end, f64::from(piece) / pieces)));
            for side in [edge, twin] {
                points_of_edge[side as usize] = first..border_points.len() as u32;
                self.is_corner[self.triangulation.start_vertex[side as usize] as usize] = true;
            }
        }
        let cheapest = of_triangle.iter().copied().fold(f32::MAX, f32::min);
        self.costs = Some(Arc::new(MeshCosts { of_triangle, cheapest, border_points, points_of_edge }));
    }
}

/// The outlines of the zones and of their verges.
pub(super) fn zone_cuts(zones: &[CostedZone], space: Space, clearance: f32) -> Vec<Contour> {
    let every_cost = || zones.iter().map(|zone| zone.cost).chain([1.0]);
    let mut cuts = Vec::new();
    for &CostedZone { ref shape, cost, .. } in zones {
        for shift in space.copies() {
            let outlines = shape.shifted(shift).contours();
            let mut verge = Vec::new();
            for outline in outlines.iter().filter(|_| clearance >= NARROWEST_VERGE) {
                if every_cost().any(|other| other < cost) {
                    verge.extend(inflate(outline, clearance, |_, _| false));
                }
                if every_cost().any(|other| other > cost) {
                    let inside_out: Contour = outline.iter().rev().copied().collect();
                    verge.extend(inflate(&inside_out, clearance, |_, _| false));
                }
            }
            cuts.extend(separate(&verge).into_iter().flatten());
            cuts.extend(outlines);
        }
    }
    cuts
}

fn cost_with_verges(level: &FloorLevel, point: Vec2, clearance: f32, costs: &[Option<f32>]) -> f32 {
    let terrain = &level.terrain;
    let own = terrain.cost_at(point, costs);
    if clearance < NARROWEST_VERGE {
        return own;
    }
    let beyond = |side: Segment| {
        let offset = side.offset_from(point);
        let inset = (side.middle() - point - offset).clamp_length_max(PROBE_DEPTH);
        let probes = [-PROBE_DEPTH, PROBE_DEPTH].map(|depth| point + offset + inset + side.outward() * depth);
        probes.map(|probe| terrain.cost_at(probe, costs))
    };
    let near = terrain.sides.distinct(point, clearance).into_iter().filter(|(_, zone)| costs[*zone as usize].is_some());
    near.flat_map(|(side, _)| beyond(side)).fold(own, f32::max).min(own * DEAREST_VERGE)
}

fn kind_at(level: &FloorLevel, point: Vec2, clearance: f32) -> TriangleKind {
    let holds_point =
        |line: Segment| Segment::around(&sill(line, clearance)).all(|side| side.outward().dot(point - side.a) <= 0.0);
    let mut doors = level.doorways.around(point, 2.0 * clearance + USUAL_SPACING);
    doors.find(|&(line, _)| holds_point(line)).map_or(TriangleKind::Free, |(_, door)| TriangleKind::Doorway(door))
}
