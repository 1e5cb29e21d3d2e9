//! The free space for one clearance, in triangles.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::free_space::Outlines;
use super::parts::{Parts, TriangleKind};
use super::point_locator::{PointLocator, Triangles};
use crate::base::DoorId;
use crate::geometry::{
    Bounds, Contour, LATTICE, Segment, SegmentGrid, Triangulation, previous_edge, split, to_lattice, triangle_of,
};
use crate::world::FloorLevel;

/// The bits of `Triangulation::within` for the first two areas, which are the free space outside the sills.
const OUTSIDE_SILLS: u8 = 0b0011;
/// How much further than the clearance, in metres, a sill's triangle looks for its door.
const DOOR_SEARCH_MARGIN: f32 = 0.1;
/// A point within this many metres of a wall's side is on its surface, whichever way rounding has put it.
const SURFACE_TOLERANCE: f32 = 0.002;
/// How many clearances a point may be moved to free it. A body wedged into a square corner is √2 from the free space.
const CLEARANCES_TO_FREE_SPACE: f32 = 1.5;
/// How far inside the rim a freed point is put, in metres, so that it stays free when it is rounded to the lattice.
const RIM_INSET: f32 = 2.0 / LATTICE as f32;
const FUEL_PER_CORNER: usize = 80;
/// Over ground of mixed cost, a path is polished too.
const FUEL_PER_COSTED_CORNER: usize = 500;

#[derive(Clone, Debug)]
pub(super) struct Mesh {
    pub triangulation: Triangulation,
    /// By triangle.
    pub kinds: Vec<TriangleKind>,
    /// By vertex: whether a shortest path could ever bend there.
    pub is_corner: Vec<bool>,
    pub parts: Arc<Parts>,
    /// `None` if a metre costs the same everywhere.
    pub costs: Option<Arc<MeshCosts>>,
    /// The sides of the free space. Once the mesh is patched, some of them are sides no longer.
    pub rims: Vec<Arc<SegmentGrid<()>>>,
    pub locator: PointLocator,
}

/// The free space as the four areas of a mesh: outside and then inside the sills, on light and then on dark tiles.
pub(super) fn areas_of(free: &[Contour], dark_tiles: &[Contour], sills: &[Contour]) -> [Vec<Contour>; 4] {
    // Tiles first: a point rounded onto one of their lines stays on it, so both sides of the line still agree.
    let tiled = split(free, dark_tiles);
    let light = split(&tiled.outside, sills);
    let dark = split(&tiled.inside, sills);
    [light.outside, dark.outside, light.inside, dark.inside]
}

/// The kind of a triangle that is `within` some of the `areas_of` a level's free space.
pub(super) fn kind_of(level: &FloorLevel, clearance: f32, within: u8, centroid: Vec2) -> TriangleKind {
    match within {
        0 => TriangleKind::Solid,
        1..=OUTSIDE_SILLS => TriangleKind::Free,
        _ => nearest_door(level, centroid, clearance).map_or(TriangleKind::Free, TriangleKind::Doorway),
    }
}

/// What the triangles of a mesh cost, on a floor where that differs.
#[derive(Debug)]
pub(super) struct MeshCosts {
    /// By triangle.
    pub of_triangle: Vec<f32>,
    pub cheapest: f32,
    /// Where a path may cross from one cost to another, between the ends of an edge. They are in lattice units.
    pub border_points: Vec<DVec2>,
    /// By edge: its run of `border_points`.
    pub points_of_edge: Vec<Range<u32>>,
}

impl Mesh {
    /// A mesh in which a metre costs the same everywhere.
    pub fn new(level: &FloorLevel, clearance: f32, outlines: Outlines) -> Self {
        let Outlines { free, dark_tiles, sills, extent } = outlines;
        let areas = areas_of(&free, &dark_tiles, &sills);
        let triangulation = Triangulation::new(&areas.each_ref().map(Vec::as_slice));
        let kind =
            |triangle| kind_of(level, clearance, triangulation.within[triangle], triangulation.centroid(triangle));
        let kinds = (0..triangulation.triangle_count()).map(kind).collect();
        Self::assemble(triangulation, kinds, &free, extent)
    }

    /// With no `costs` of zones, a metre costs the same everywhere.
    pub fn with_costs(level: &FloorLevel, clearance: f32, outlines: Outlines, costs: Option<&[Option<f32>]>) -> Self {
        match costs {
            Some(costs) => Self::costed(level, clearance, outlines, costs),
            None => Self::new(level, clearance, outlines),
        }
    }

    /// A mesh of some free space that has no doors, and lies within `extent`.
    pub fn of_patch(free: &[Contour], extent: Bounds) -> Self {
        let triangulation = Triangulation::new(&[free]);
        let kind_of = |&within: &u8| if within == 0 { TriangleKind::Solid } else { TriangleKind::Free };
        let kinds = triangulation.within.iter().map(kind_of).collect();
        Self::assemble(triangulation, kinds, free, extent)
    }

    pub fn assemble(triangulation: Triangulation, kinds: Vec<TriangleKind>, free: &[Contour], extent: Bounds) -> Self {
        let rim = free.iter().flat_map(|contour| Segment::around(contour));
        let mut mesh = Self {
            parts: Arc::new(Parts::of(&triangulation, &kinds)),
            kinds,
            is_corner: vec![false; triangulation.vertices.len()],
            costs: None,
            rims: vec![Arc::new(SegmentGrid::new(rim.map(|side| (side, ())).collect(), extent))],
            locator: PointLocator::new(&triangulation, extent),
            triangulation,
        };
        mesh.find_corners();
        mesh
    }

    fn find_corners(&mut self) {
        for edge in self.triangulation.edges() {
            let is_corner = match self.kind(triangle_of(edge)) {
                TriangleKind::Solid => false,
                TriangleKind::Free => self.walkable_twin(edge).is_none() && self.juts_out_at_start_of(edge),
                // Any vertex of a doorway may become a corner when that door is barred.
                TriangleKind::Doorway(_) => true,
            };
            self.is_corner[self.triangulation.start_vertex[edge as usize] as usize] |= is_corner;
        }
    }

    /// Whether the free space spans more than a half turn at the start of an edge that runs along a wall.
    fn juts_out_at_start_of(&self, edge: u32) -> bool {
        // Swing round the edge's start, through the free space, to the wall on its other side.
        let mut other_wall = previous_edge(edge);
        while let Some(twin) = self.walkable_twin(other_wall) {
            other_wall = previous_edge(twin);
        }
        self.triangulation.side(edge, self.triangulation.start(other_wall)) < 0.0
    }

    #[inline]
    pub fn kind(&self, triangle: u32) -> TriangleKind {
        self.kinds[triangle as usize]
    }

    /// The same edge seen from the next triangle, unless that one is solid or missing.
    pub fn walkable_twin(&self, edge: u32) -> Option<u32> {
        self.triangulation.twin_of(edge).filter(|&twin| self.kind(triangle_of(twin)) != TriangleKind::Solid)
    }

    /// The triangles that hold a lattice point and are not solid.
    pub fn locate(&self, point: DVec2) -> Triangles {
        let mut triangles = self.locator.triangles_at(&self.triangulation, point);
        triangles.retain(|triangle| self.kind(*triangle) != TriangleKind::Solid);
        triangles
    }

    /// The fuel that it takes to hand a path with so many corners to a script, and to follow it.
    pub fn work_of_taking(&self, corners: usize) -> usize {
        corners * if self.costs.is_some() { FUEL_PER_COSTED_CORNER } else { FUEL_PER_CORNER }
    }

    fn is_free(&self, point: Vec2) -> bool {
        !self.locate(to_lattice(point)).is_empty()
    }

    /// `point` if it is free. Otherwise, the nearest free point close by that is not across a wall from it. A point
    /// inside a wall is moved only if there is some `slack`, which is how many metres further it may be moved.
    pub fn nearest_free(&self, level: &FloorLevel, point: Vec2, clearance: f32, slack: f32) -> Option<Vec2> {
        if self.is_free(point) {
            return Some(point);
        }
        let on_surface =
            level.sides.around(point, SURFACE_TOLERANCE).any(|(side, _)| side.distance_to(point) < SURFACE_TOLERANCE);
        let nodes_in_walls = level.is_solid(point);
        if nodes_in_walls && !on_surface && slack == 0.0 {
            return None;
        }
        let reach = clearance * CLEARANCES_TO_FREE_SPACE + SURFACE_TOLERANCE + slack;
        let sides = self.rims.iter().flat_map(|rim| rim.distinct(point, reach));
        let mut candidates: Vec<Vec2> = sides.map(|(side, ())| just_inside(side, point)).collect();
        candidates.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        let is_reachable =
            |candidate: Vec2| nodes_in_walls || on_surface || level.is_clear(Segment::new(point, candidate));
        candidates.into_iter().find(|&candidate| self.is_free(candidate) && is_reachable(candidate))
    }
}

/// The point of a side of the rim that is nearest to `point`, moved a little into the free space and away from the
/// side's ends. The free space is on the inner side of the rim.
fn just_inside(side: Segment, point: Vec2) -> Vec2 {
    let nearest = point + side.offset_from(point);
    let toward_middle = (side.middle() - nearest).clamp_length_max(RIM_INSET);
    nearest + toward_middle - side.outward() * RIM_INSET
}

fn nearest_door(level: &FloorLevel, point: Vec2, clearance: f32) -> Option<DoorId> {
    let doorways = level.doorways.around(point, clearance + DOOR_SEARCH_MARGIN);
    let (_, door) = doorways.min_by(|(a, _), (b, _)| a.distance_to(point).total_cmp(&b.distance_to(point)))?;
    Some(door)
}
