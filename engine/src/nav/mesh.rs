//! The free space for one clearance, in triangles.

use glam::{DVec2, Vec2};
use petgraph::unionfind::UnionFind;

use super::disc::Disc;
use super::free_space::{dark_tiles, door_sills, free_space};
use super::point_locator::{PointLocator, Triangles};
use crate::base::DoorId;
use crate::geometry::{
    Bounds, Contour, LATTICE, Segment, SegmentGrid, Triangulation, previous_edge, split, to_lattice, triangle_of,
};
use crate::world::Level;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TriangleKind {
    Solid,
    Free,
    /// Part of the thin strip that lies along a door.
    Doorway(DoorId),
}

#[derive(Debug)]
pub(super) struct Mesh {
    pub triangulation: Triangulation,
    /// By triangle.
    pub kinds: Vec<TriangleKind>,
    /// By vertex: whether a shortest path could ever bend there.
    pub is_corner: Vec<bool>,
    /// By triangle: a label that is equal for triangles that are connected when every door is open.
    pub islands: Vec<u32>,
    /// The sides of the free space.
    rim: SegmentGrid<()>,
    locator: PointLocator,
}

impl Mesh {
    /// With a `tile_size`, no triangle crosses the lines of a grid that fine. The `plugs` are cut out, as walls are.
    pub fn new(level: &Level, clearance: f32, tile_size: Option<f32>, plugs: &[Disc]) -> Self {
        let free = free_space(level, clearance, plugs);
        let sills = door_sills(level, clearance);
        // Tiles first: a point rounded onto one of their lines stays on it, so both sides of the line still agree.
        let tiled = split(&free, &tile_size.map_or(Vec::new(), |size| dark_tiles(level, size)));
        let light = split(&tiled.outside, &sills);
        let dark = split(&tiled.inside, &sills);
        let triangulation = Triangulation::new(&[&light.outside, &dark.outside, &light.inside, &dark.inside]);

        let kind_of = |triangle: usize| match triangulation.within[triangle] {
            0 => TriangleKind::Solid,
            1..=OUTSIDE_SILLS => TriangleKind::Free,
            _ => nearest_door(level, triangulation.centroid(triangle), clearance)
                .map_or(TriangleKind::Free, TriangleKind::Doorway),
        };
        let kinds = (0..triangulation.triangle_count()).map(kind_of).collect();
        Self::assemble(triangulation, kinds, &free, level.space.extent())
    }

    /// A mesh of some free space that has no doors, and lies within `extent`.
    pub fn of_patch(free: &[Contour], extent: Bounds) -> Self {
        let triangulation = Triangulation::new(&[free]);
        let kind_of = |&within: &u8| if within == 0 { TriangleKind::Solid } else { TriangleKind::Free };
        let kinds = triangulation.within.iter().map(kind_of).collect();
        Self::assemble(triangulation, kinds, free, extent)
    }

    fn assemble(triangulation: Triangulation, kinds: Vec<TriangleKind>, free: &[Contour], extent: Bounds) -> Self {
        let rim = free.iter().flat_map(|contour| Segment::around(contour));
        let mut mesh = Self {
            kinds,
            is_corner: vec![false; triangulation.vertices.len()],
            islands: Vec::new(),
            rim: SegmentGrid::new(rim.map(|side| (side, ())).collect(), extent),
            locator: PointLocator::new(&triangulation, extent),
            triangulation,
        };
        mesh.find_corners_and_islands();
        mesh
    }

    fn find_corners_and_islands(&mut self) {
        let mut islands = UnionFind::<u32>::new(self.kinds.len());
        for edge in self.triangulation.edges() {
            let kind = self.kind(triangle_of(edge));
            if kind == TriangleKind::Solid {
                continue;
            }
            // Any vertex of a doorway may become a corner when that door is barred.
            let mut is_corner = kind != TriangleKind::Free;
            if let Some(twin) = self.walkable_twin(edge) {
                islands.union(triangle_of(edge), triangle_of(twin));
            } else {
                is_corner |= self.juts_out_at_start_of(edge);
            }
            self.is_corner[self.triangulation.start_vertex[edge as usize] as usize] |= is_corner;
        }
        self.islands = islands.into_labeling();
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
    fn walkable_twin(&self, edge: u32) -> Option<u32> {
        self.triangulation.twin_of(edge).filter(|&twin| self.kind(triangle_of(twin)) != TriangleKind::Solid)
    }

    /// The triangles that hold a lattice point and are not solid.
    pub fn locate(&self, point: DVec2) -> Triangles {
        let mut triangles = self.locator.triangles_at(&self.triangulation, point);
        triangles.retain(|triangle| self.kind(*triangle) != TriangleKind::Solid);
        triangles
    }

    fn is_free(&self, point: Vec2) -> bool {
        !self.locate(to_lattice(point)).is_empty()
    }

    /// `point` if it is free. Otherwise, the nearest free point close by that is not across a wall from it. A point
    /// inside a wall is moved only if there is some `slack`, which is how many metres further it may be moved.
    pub fn nearest_free(&self, level: &Level, point: Vec2, clearance: f32, slack: f32) -> Option<Vec2> {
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
        let sides = self.rim.distinct(point, reach);
        let mut candidates: Vec<Vec2> = sides.into_iter().map(|(side, ())| just_inside(side, point)).collect();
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

fn nearest_door(level: &Level, point: Vec2, clearance: f32) -> Option<DoorId> {
    let doorways = level.doorways.around(point, clearance + DOOR_SEARCH_MARGIN);
    let (_, door) = doorways.min_by(|(a, _), (b, _)| a.distance_to(point).total_cmp(&b.distance_to(point)))?;
    Some(door)
}
