//! A uniform grid over moving points, rebuilt every tick into one array in cell order.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec4};

use super::Space;
use crate::base::{effort, warm};

/// A cell is this many times as tall as a square of its area.
const TALL: f32 = 2.0;
const LANES: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

pub trait Located: Copy + Default {
    fn position(&self) -> Vec2;

    fn velocity(&self) -> Vec2 {
        Vec2::ZERO
    }
}

#[derive(Clone, Debug)]
pub struct PointGrid<T> {
    space: Space,
    /// Cells a metre, on each axis.
    scale: Vec2,
    columns: i32,
    rows: i32,
    /// Where each cell's run of `items` starts. A row's cells are adjacent, so a query reads a few long slices.
    starts: Vec<u32>,
    /// Padded to a multiple of four.
    items: Vec<T>,
    /// For each four `items`.
    blocks: Vec<Block>,
    /// The cell of each item as it came, kept to spare an allocation.
    cells: Vec<u32>,
}

/// The positions and velocities of four items, ready for vector instructions. Padding is infinitely far away.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block {
    x: Vec4,
    y: Vec4,
    velocity: (Vec4, Vec4),
}

impl Block {
    #[inline(always)]
    fn of<T: Located>([a, b, c, d]: &[T; 4]) -> Self {
        let lanes = |vector: fn(&T) -> Vec2| {
            let (a, b, c, d) = (vector(a), vector(b), vector(c), vector(d));
            (Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y))
        };
        let (x, y) = lanes(T::position);
        Self { x, y, velocity: lanes(T::velocity) }
    }
}

impl<T: Located> PointGrid<T> {
    pub fn new(space: Space) -> Self {
        let (items, blocks, cells) = Default::default();
        Self { space, scale: Vec2::ZERO, columns: 1, rows: 1, starts: vec![0, 0], items, blocks, cells }
    }

    /// In cell order.
    pub fn items(&self) -> &[T] {
        &self.items[..self.cells.len()]
    }

    /// A stable counting sort, so the order depends on nothing but the items and the order they come in. `points` are
    /// the positions of the `items`, of which there are at most `room`.
    pub fn rebuild(
        &mut self,
        space: Space,
        room: usize,
        points: impl Iterator<Item = Vec2>,
        items: impl Iterator<Item = T>,
    ) {
        effort::spend(4 * room);
        // A query pays for each row and nothing for each column, so cells are tall and thin.
        let cell = (space.size.x * space.size.y / (2 * room + 256) as f32).sqrt().max(1.0);
        self.space = space;
        self.columns = ((space.size.x / cell * TALL) as i32).max(1);
        self.rows = ((space.size.y / cell / TALL) as i32).max(1);
        self.scale = Vec2::new(self.columns as f32, self.rows as f32) / space.size;
        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        points.for_each(|point| cells.push((self.row(point.y) * self.columns + self.column(point.x)) as u32));
        self.starts.clear();
        self.starts.resize((self.columns * self.rows) as usize + 2, 0);
        cells.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.items.resize(cells.len().next_multiple_of(4), T::default());
        for (item, &cell) in items.zip(&cells) {
            let cursor = &mut self.starts[cell as usize + 1];
            self.items[*cursor as usize] = item;
            *cursor += 1;
        }
        self.blocks.clear();
        self.blocks.extend(self.items.as_chunks().0.iter().map(Block::of));
        for spare in cells.len()..self.items.len() {
            self.blocks[spare / 4].x[spare % 4] = f32::INFINITY;
        }
        self.cells = cells;
    }

    #[inline]
    fn column(&self, x: f32) -> i32 {
        ((x * self.scale.x) as i32).min(self.columns - 1).max(0)
    }

    #[inline]
    fn row(&self, y: f32) -> i32 {
        ((y * self.scale.y) as i32).min(self.rows - 1).max(0)
    }

    /// Visits, four at a time, items that include every one within `range` of `centre` once. Whatever is worked out
    /// lane by lane comes to the same bits with any processor's vector instructions, or with none.
    #[inline(always)]
    pub fn quads(&self, centre: Vec2, range: f32, mut visit: impl FnMut(Quad<T>)) {
        let (low, high, limit) = (centre - range, centre + range, Vec4::splat((range * range).min(f32::MAX)));
        if self.space.wrap && !(self.space.contains(low) && self.space.contains(high)) {
            return self.across_seams(self.space.wrapped(centre), range, visit);
        }
        let (left, right, mut done, mut looked) = (self.column(low.x), self.column(high.x), 0, 0);
        for row in self.row(low.y)..self.row(high.y) + 1 {
            let run = self.run(row, left..right + 1);
            looked += 1 + 2 * run.len();
            if run.is_empty() {
                continue;
            }
            // Whatever else is in the blocks at its ends does no harm, so long as no block is visited twice.
            let blocks = (run.start / 4).max(done)..run.end.div_ceil(4);
            done = blocks.end;
            for (block, items) in self.blocks[blocks.clone()].iter().zip(&self.items.as_chunks().0[blocks]) {
                let (x, y) = (block.x - centre.x, block.y - centre.y);
                let square = x * x + y * y;
                visit(Quad { items, x, y, velocity: block.velocity, square, in_range: square.cmple(limit) });
            }
        }
        effort::spend(looked);
    }

    #[inline(always)]
    fn across_seams(&self, centre: Vec2, range: f32, mut visit: impl FnMut(Quad<T>)) {
        let (size, limit, low, high) = (self.space.size, Vec4::splat(range * range), centre - range, centre + range);
        let columns = span(low.x, high.x, self.scale.x, self.columns);
        for row in span(low.y, high.y, self.scale.y, self.rows) {
            let row = if row >= self.rows { row - self.rows } else { row };
            let (mut first, mut last) = (columns.start, columns.end);
            while last > first {
                let run = self.run(row, first..last.min(self.columns));
                effort::spend(1 + 2 * run.len());
                for at in run.start / 4..run.end.div_ceil(4) {
                    let (block, items) = (&self.blocks[at], &self.items.as_chunks().0[at]);
                    let (x, y) = (short_way(block.x - centre.x, size.x), short_way(block.y - centre.y, size.y));
                    let (square, edge) = (x * x + y * y, |end: usize| Vec4::splat((end as i32 - 4 * at as i32) as f32));
                    let in_range = square.cmple(limit) & LANES.cmpge(edge(run.start)) & LANES.cmplt(edge(run.end));
                    visit(Quad { items, x, y, velocity: block.velocity, square, in_range });
                }
                (first, last) = (0, last - self.columns);
            }
        }
    }

    /// Where the items of some cells of a row are.
    #[inline(always)]
    fn run(&self, row: i32, columns: Range<i32>) -> Range<usize> {
        let start = |column: i32| self.starts[(row * self.columns + column) as usize] as usize;
        start(columns.start)..start(columns.end)
    }

    /// Asks for the memory that a query will read: its index at `depth` 0, and a little later its items at 1.
    #[inline]
    pub fn warm(&self, centre: Vec2, range: f32, depth: usize) {
        let (left, right) = (self.column(centre.x - range), self.column(centre.x + range));
        for row in self.row(centre.y - range)..self.row(centre.y + range) + 1 {
            if depth == 0 {
                warm(&self.starts[(row * self.columns + left) as usize]);
            } else {
                let run = self.run(row, left..right + 1);
                warm(&self.blocks[run.start / 4..run.end.div_ceil(4)]);
                warm(&self.items[run]);
            }
        }
    }

    /// Visits every item within `range` of `centre` once, with the shortest vector to it.
    #[inline]
    pub fn around(&self, centre: Vec2, range: f32, mut visit: impl FnMut(&T, Vec2)) {
        self.quads(
            centre,
            range,
            #[inline(always)]
            |quad| quad.each(quad.in_range, &mut visit),
        );
    }
}

/// The cells of one axis of a torus from `low` to `high`, each at most once. Those past the last go on from the first.
fn span(low: f32, high: f32, scale: f32, cells: i32) -> Range<i32> {
    let [low, high] = [low, high].map(|end| (end * scale + cells as f32).clamp(0.0, 3.0 * cells as f32));
    // A little extra, since the sum rounds differently from the product that put an item in its cell.
    let (low, high) = ((low - 0.01) as i32, (high + 0.01) as i32);
    low % cells..low % cells + (high - low + 1).min(cells)
}

#[inline(always)]
fn short_way(offset: Vec4, size: f32) -> Vec4 {
    let (size, half) = (Vec4::splat(size), Vec4::splat(size * 0.5));
    offset - Vec4::select(offset.cmpgt(half), size, Vec4::ZERO) + Vec4::select(offset.cmplt(-half), size, Vec4::ZERO)
}

/// Four items, with the shortest vector to each.
pub struct Quad<'a, T> {
    pub items: &'a [T; 4],
    pub x: Vec4,
    pub y: Vec4,
    /// Its x and its y.
    pub velocity: (Vec4, Vec4),
    /// Of the distance.
    pub square: Vec4,
    /// The other lanes must be ignored.
    pub in_range: BVec4A,
}

impl<T> Quad<'_, T> {
    /// Visits the items of some lanes, each with the vector to it.
    #[inline(always)]
    pub fn each(&self, chosen: BVec4A, mut visit: impl FnMut(&T, Vec2)) {
        let mut chosen = chosen.bitmask();
        while chosen != 0 {
            let (lane, x, y) = (chosen.trailing_zeros() as usize % 4, self.x.to_array(), self.y.to_array());
            visit(&self.items[lane], Vec2::new(x[lane], y[lane]));
            chosen &= chosen - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    impl Located for (usize, Vec2) {
        fn position(&self) -> Vec2 {
            self.1
        }
    }

    proptest! {
        #[test]
        fn agrees_with_looking_at_every_point(
            points in prop::collection::vec((0.0f32..40.0, 0.0f32..25.0), 1..80),
            range in prop_oneof![0.0f32..8.0, 0.0f32..60.0],
            wrap: bool,
        ) {
            let space = Space { size: Vec2::new(40.0, 25.0), wrap };
            let points: Vec<(usize, Vec2)> = points.into_iter().map(Vec2::from).enumerate().collect();
            let mut grid = PointGrid::new(space);
            grid.rebuild(space, points.len(), points.iter().map(|point| point.1), points.iter().copied());
            let centre = points[0].1;
            let mut found = Vec::new();
            grid.around(centre, range, |item, _| found.push(item.0));
            found.sort_unstable();
            let near = |point: &&(usize, Vec2)| space.offset(centre, point.1).length_squared() <= range * range;
            prop_assert_eq!(found, points.iter().filter(near).map(|point| point.0).collect::<Vec<_>>());
        }
    }
}
