//! The free space for one clearance, in triangles.

use glam::{DVec2, Vec2};
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

use crate::base::DoorId;
use crate::geometry::{
    Contour, LATTICE, NONE, Segment, SegmentGrid, Shape, Triangulation, inflate, split, subtract, to_lattice,
};
use crate::world::Level;

/// Half the depth of the strip of triangles that stands for a doorway, in metres.
const SILL: f32 = 0.008;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Solid,
    Free,
    Doorway(DoorId),
}

#[derive(Debug)]
pub struct Mesh {
    pub net: Triangulation,
    /// By triangle.
    pub ground: Vec<Ground>,
    /// By point: whether a shortest path could ever bend there.
    pub corner: Vec<bool>,
    /// By triangle: equal for triangles that are connected when every door is open.
    pub island: Vec<u32>,
    rim: SegmentGrid<()>,
    /// A coarse grid of triangles to start walking from when locating a point.
    hints: Vec<u32>,
    hints_across: usize,
    extent: (Vec2, Vec2),
}

pub fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub fn previous(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Mesh {
    /// With a `tile` size, no triangle crosses the lines of a grid that fine.
    pub fn new(level: &Level, clearance: f32, tile: Option<f32>) -> Self {
        let (free, sills) = (free_space(level, clearance), sills(level, clearance));
        // Tiles first: a point rounded onto one of their lines stays on it, so both sides of the line still agree.
        let [light, dark] = split(&free, &tile.map_or(Vec::new(), |tile| chequers(level, tile)));
        let ([light, light_sills], [dark, dark_sills]) = (split(&light, &sills), split(&dark, &sills));
        let net = Triangulation::new(&[&light, &dark, &light_sills, &dark_sills]);
        let ground = |triangle: usize| match net.within[triangle] {
            0 => Ground::Solid,
            1..=3 => Ground::Free,
            _ => {
                let middle = net.corners(triangle).iter().sum::<Vec2>() / 3.0;
                let doors = level.doorways.around(middle, clearance + 0.1);
                let nearest = doors.min_by(|a, b| a.0.distance_to(middle).total_cmp(&b.0.distance_to(middle)));
                nearest.map_or(Ground::Free, |(_, door)| Ground::Doorway(door))
            }
        };
        let extent = level.space.extent();
        let mut mesh = Self {
            ground: (0..net.within.len()).map(ground).collect(),
            corner: vec![false; net.points.len()],
            island: Vec::new(),
            rim: SegmentGrid::new(
                free.iter().flat_map(|c| Segment::around(c)).map(|side| (side, ())).collect(),
                extent,
            ),
            hints: Vec::new(),
            hints_across: (net.within.len() / 4).isqrt() + 1,
            extent,
            net,
        };
        mesh.find_corners_and_islands();
        mesh.scatter_hints();
        mesh
    }

    fn find_corners_and_islands(&mut self) {
        let net = &self.net;
        let is_free = |edge: u32| edge != NONE && self.ground[edge as usize / 3] != Ground::Solid;
        let mut islands = UnionFind::<u32>::new(self.ground.len());
        for edge in (0..net.from.len() as u32).filter(|&edge| is_free(edge)) {
            let twin = net.twin[edge as usize];
            // Any point of a doorway may become a corner when that door is barred.
            let mut corner = self.ground[edge as usize / 3] != Ground::Free;
            if is_free(twin) {
                islands.union(edge / 3, twin / 3);
            } else {
                // Swing round this edge's start to the wall on its other side, and see if that is past a half turn.
                let mut back = previous(edge);
                while is_free(net.twin[back as usize]) {
                    back = previous(net.twin[back as usize]);
                }
                let at = net.start(edge);
                corner |= (net.start(next(edge)) - at).perp_dot(net.start(back) - at) < 0.0;
            }
            self.corner[net.from[edge as usize] as usize] |= corner;
        }
        self.island = islands.into_labeling();
    }

    fn hint_cell(&self, point: Vec2) -> usize {
        let at = (point - self.extent.0) / (self.extent.1 - self.extent.0) * self.hints_across as f32;
        (at.y as usize).min(self.hints_across - 1) * self.hints_across + (at.x as usize).min(self.hints_across - 1)
    }

    fn scatter_hints(&mut self) {
        self.hints = vec![NONE; self.hints_across * self.hints_across];
        for triangle in 0..self.ground.len() {
            let cell = self.hint_cell(self.net.corners(triangle).iter().sum::<Vec2>() / 3.0);
            self.hints[cell] = triangle as u32;
        }
        for cell in 0..self.hints.len() {
            if self.hints[cell] == NONE {
                self.hints[cell] = if cell == 0 { 0 } else { self.hints[cell - 1] };
            }
        }
    }

    /// Positive if `point` is on the triangle's side of the edge, and exactly zero on it.
    #[inline]
    pub fn side(&self, edge: u32, point: DVec2) -> f64 {
        let start = self.net.start(edge);
        (self.net.start(next(edge)) - start).perp_dot(point - start)
    }

    /// The free triangles that hold a lattice point: several if it lies on an edge or a vertex.
    pub fn locate(&self, point: DVec2) -> SmallVec<[u32; 8]> {
        let mut found = SmallVec::<[u32; 8]>::from_iter(self.walk_to(point));
        let mut done = 0;
        while let Some(&triangle) = found.get(done) {
            for edge in triangle * 3..triangle * 3 + 3 {
                let twin = self.net.twin[edge as usize];
                if twin != NONE && self.side(edge, point) == 0.0 && !found.contains(&(twin / 3)) {
                    found.push(twin / 3);
                }
            }
            done += 1;
        }
        found.retain(|triangle| self.ground[*triangle as usize] != Ground::Solid);
        found
    }

    fn walk_to(&self, point: DVec2) -> Option<u32> {
        if self.ground.is_empty() {
            return None;
        }
        let mut triangle = self.hints[self.hint_cell((point / LATTICE).as_vec2())];
        // Trying the edges in a fixed order can circle for ever in a constrained triangulation.
        let mut shuffle = 1u32;
        loop {
            shuffle = shuffle.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let mut edges = (0..3).map(|i| triangle * 3 + ((shuffle >> 16) + i) % 3);
            match edges.find(|&edge| self.side(edge, point) < 0.0).map(|edge| self.net.twin[edge as usize]) {
                None => return Some(triangle),
                Some(NONE) => return None,
                Some(twin) => triangle = twin / 3,
            }
        }
    }

    /// `point` if it is free, else the nearest free spot within `reach` that is not across a wall from it. A
    /// point inside a wall has one only given some `slack`.
    pub fn nearest_free(&self, level: &Level, point: Vec2, reach: f32, slack: f32) -> Option<Vec2> {
        let is_free = |spot: Vec2| !self.locate(to_lattice(spot)).is_empty();
        if is_free(point) {
            return Some(point);
        }
        let on_surface = level.sides.around(point, 0.002).any(|(side, _)| side.distance_to(point) < 0.002);
        let buried = level.is_solid(point);
        if buried && !on_surface && slack == 0.0 {
            return None;
        }
        // The rim's sides have the free space on their inner side. A step inward survives rounding to the lattice.
        let inside = |(side, ()): (Segment, ())| {
            let (nearest, inset) = (point + side.offset_from(point), 2.0 / LATTICE as f32);
            let along = (side.middle() - nearest).clamp_length_max(inset);
            nearest + along - side.outward() * inset
        };
        let mut spots: Vec<Vec2> = self.rim.distinct(point, reach).into_iter().map(inside).collect();
        spots.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        spots
            .into_iter()
            .find(|&spot| is_free(spot) && (buried || on_surface || level.is_clear(Segment::new(point, spot))))
    }
}

fn free_space(level: &Level, clearance: f32) -> Vec<Contour> {
    // A hair less than asked for, so that a gap exactly as wide as a body lets it through.
    let margin = (clearance - 1.0 / LATTICE as f32).max(0.0);
    let mut solids: Vec<Contour> =
        level.walls.iter().filter(|wall| wall.present).flat_map(|wall| wall.shape.contours()).collect();
    if margin > 0.0 {
        solids.extend(solids.iter().flat_map(|contour| inflate(contour, margin)).collect::<Vec<_>>());
    }
    if level.space.wrap {
        let copy = |by: Vec2| solids.iter().map(move |contour| contour.iter().map(|&point| point + by).collect());
        solids = level.space.copies().flat_map(copy).collect();
    }
    let (low, high) = level.space.extent();
    if (high - low).min_element() <= 2.0 * margin {
        return Vec::new();
    }
    subtract(&[Shape::rectangle(low + margin, high - margin)], &solids)
}

/// A thin strip along each doorway, long enough that a body cannot squeeze round its ends.
fn sills(level: &Level, clearance: f32) -> Vec<Contour> {
    let doors = level.doors.iter().filter(|door| door.frame.present);
    let lines = doors.flat_map(|door| level.space.copies().map(|by| door.line.shifted(by)));
    lines
        .map(|line| {
            let (along, out) = (line.span().normalize() * (clearance + SILL), line.outward() * SILL);
            vec![line.a - along + out, line.b + along + out, line.b + along - out, line.a - along - out]
        })
        .collect()
}

/// Every other square of a grid over the level.
fn chequers(level: &Level, tile: f32) -> Vec<Contour> {
    let count = (level.space.size / tile).ceil().as_ivec2();
    let squares = (0..count.y).flat_map(|y| (y % 2..count.x).step_by(2).map(move |x| Vec2::new(x as f32, y as f32)));
    squares.map(|square| Shape::rectangle(square * tile, ((square + 1.0) * tile).min(level.space.size))).collect()
}
