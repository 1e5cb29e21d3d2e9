//! Finding the triangles that hold a point, by walking to it from a triangle nearby.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use crate::geometry::{Bounds, Squeeze, Triangulation, edges_of, from_lattice, to_lattice, triangle_of};

/// The grid of starting triangles has about one cell for this many triangles.
const TRIANGLES_PER_CELL: usize = 4;
/// The constants of a linear congruential generator, whose upper bits pick the edge to try first.
const SHUFFLE_MULTIPLIER: u32 = 1_664_525;
const SHUFFLE_INCREMENT: u32 = 1_013_904_223;

/// The triangles that hold one point: several if it lies on an edge or a vertex.
pub(super) type Triangles = SmallVec<[u32; 8]>;

#[derive(Clone, Debug)]
pub(super) struct PointLocator {
    grid: CoarseGrid,
    /// For each cell, a triangle in or near it to start walking from.
    starting_triangles: Vec<u32>,
}

#[derive(Clone, Debug)]
struct CoarseGrid {
    bounds: Bounds,
    squeeze: Option<Squeeze>,
    cells_across: usize,
}

impl CoarseGrid {
    fn cell_of(&self, point: Vec2) -> usize {
        let point = self.squeeze.as_ref().map_or(point, |squeeze| squeeze.point(point));
        let in_cells = (point - self.bounds.low) / self.bounds.size() * self.cells_across as f32;
        let row = (in_cells.y as usize).min(self.cells_across - 1);
        let column = (in_cells.x as usize).min(self.cells_across - 1);
        row * self.cells_across + column
    }

    /// `None` if the grid is squeezed.
    fn middle_of(&self, cell: usize) -> Option<Vec2> {
        let in_cells = Vec2::new((cell % self.cells_across) as f32, (cell / self.cells_across) as f32) + 0.5;
        self.squeeze.is_none().then(|| self.bounds.low + in_cells / self.cells_across as f32 * self.bounds.size())
    }
}

impl PointLocator {
    pub fn new(triangulation: &Triangulation, bounds: Bounds) -> Self {
        let cells_across = (triangulation.triangle_count() / TRIANGLES_PER_CELL).isqrt() + 1;
        let vertices = &triangulation.vertices;
        let squeeze =
            Squeeze::fitting(bounds.size(), vertices.len(), vertices.len(), |at| Some(from_lattice(vertices[at])));
        let bounds = squeeze.as_ref().map_or(bounds, |squeeze| Bounds { low: Vec2::ZERO, high: squeeze.size });
        let grid = CoarseGrid { bounds, squeeze, cells_across };
        let mut found = vec![None; cells_across * cells_across];
        for triangle in 0..triangulation.triangle_count() {
            found[grid.cell_of(triangulation.centroid(triangle))] = Some(triangle as u32);
        }
        // A cell that holds no triangle's centroid takes the triangle at its middle, or else that of the cell before it.
        let mut starting_triangles = Vec::with_capacity(found.len());
        let mut latest = 0;
        for (cell, triangle) in found.into_iter().enumerate() {
            let at_middle = || walk(triangulation, latest, to_lattice(grid.middle_of(cell)?));
            latest = triangle.or_else(at_middle).unwrap_or(latest);
            starting_triangles.push(latest);
        }
        Self { grid, starting_triangles }
    }

    /// Starts its walks from other triangles, in place of those that have been replaced.
    pub fn redirect(&mut self, successor: impl Fn(u32) -> u32) {
        for triangle in &mut self.starting_triangles {
            *triangle = successor(*triangle);
        }
    }

    /// Every triangle that holds a lattice point; none if the point is outside the hull.
    pub fn triangles_at(&self, triangulation: &Triangulation, point: DVec2) -> Triangles {
        let start = self.starting_triangles[self.grid.cell_of(from_lattice(point))];
        let mut found = Triangles::from_iter(walk(triangulation, start, point));
        let mut examined = 0;
        while let Some(&triangle) = found.get(examined) {
            for edge in edges_of(triangle) {
                if let Some(neighbor) = triangulation.twin_of(edge).map(triangle_of)
                    && triangulation.side(edge, point) == 0.0
                    && !found.contains(&neighbor)
                {
                    found.push(neighbor);
                }
            }
            examined += 1;
        }
        found
    }
}

/// Steps from a triangle across any edge that has the point on its far side, until no edge has.
fn walk(triangulation: &Triangulation, mut triangle: u32, point: DVec2) -> Option<u32> {
    if triangulation.triangle_count() == 0 {
        return None;
    }
    // Trying the edges in a fixed order can circle for ever in a constrained triangulation.
    let mut shuffle = 1u32;
    loop {
        shuffle = shuffle.wrapping_mul(SHUFFLE_MULTIPLIER).wrapping_add(SHUFFLE_INCREMENT);
        let first_edge = edges_of(triangle).start;
        let mut edges = (0..3).map(|turn| first_edge + ((shuffle >> 16) + turn) % 3);
        let Some(exit) = edges.find(|&edge| triangulation.side(edge, point) < 0.0) else { return Some(triangle) };
        triangle = triangle_of(triangulation.twin_of(exit)?);
    }
}
