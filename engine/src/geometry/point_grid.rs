//! A uniform grid over moving points, rebuilt every tick into one array in cell order.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec4};
use rayon::prelude::*;

use super::Space;
use crate::base::{fuel, prefetch};

/// A cell is this many times as tall as a square of its area.
const TALL: f32 = 2.0;
/// Items that one thread puts in place at a time.
const SHARE: usize = 2048;
const LANES: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

pub trait Located: Copy + Default + Send + Sync {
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
    /// The number that each item came with, in cell order.
    order: Vec<u32>,
    /// For each number, where it is in `order`; while it is being rebuilt, its cell.
    places: Vec<u32>,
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
        let (items, blocks, order, places) = Default::default();
        Self { space, scale: Vec2::ZERO, columns: 1, rows: 1, starts: vec![0, 0], items, blocks, order, places }
    }

    /// The numbers of the items, in cell order.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Where in the `order` an item is.
    #[inline]
    pub fn place_of(&self, number: usize) -> usize {
        self.places[number] as usize
    }

    /// A stable counting sort of the items numbered below `room` that have a `position`, so the order depends on nothing
    /// else. With `threads`, it uses those of the pool that it is called in.
    pub fn rebuild(
        &mut self,
        space: Space,
        room: usize,
        threads: bool,
        position: impl Fn(usize) -> Option<Vec2> + Sync,
        item: impl Fn(usize) -> T + Sync,
    ) {
        fuel::spend(4 * room);
        // A query pays for each row and nothing for each column, so cells are tall and thin.
        let cell = (space.size.x * space.size.y / (2 * room + 256) as f32).sqrt().max(1.0);
        self.space = space;
        self.columns = ((space.size.x / cell * TALL) as i32).max(1);
        self.rows = ((space.size.y / cell / TALL) as i32).max(1);
        self.scale = Vec2::new(self.columns as f32, self.rows as f32) / space.size;
        // Those with no position go in a cell past the last.
        let (mut cells, nowhere) = (std::mem::take(&mut self.places), (self.columns * self.rows) as u32);
        cells.resize(room, 0);
        let place = |(share, cells): (usize, &mut [u32])| {
            for (cell, number) in cells.iter_mut().zip(share * SHARE..) {
                *cell =
                    position(number).map_or(nowhere, |at| (self.row(at.y) * self.columns + self.column(at.x)) as u32);
            }
        };
        match threads {
            true => cells.par_chunks_mut(SHARE).enumerate().for_each(place),
            false => place((0, &mut cells)),
        }
        self.sort(&mut cells, nowhere as usize);
        self.places = cells;

        let (order, blocks) = (&self.order, self.order.len().div_ceil(4));
        self.items.resize(4 * blocks, T::default());
        self.blocks.resize(blocks, Block::of(&[T::default(); 4]));
        let fill = |((items, blocks), order): ((&mut [T], &mut [Block]), &[u32])| {
            items.iter_mut().zip(order).for_each(|(slot, &number)| *slot = item(number as usize));
            blocks.iter_mut().zip(items.as_chunks().0).for_each(|(block, items)| *block = Block::of(items));
            (order.len()..items.len()).for_each(|spare| blocks[spare / 4].x[spare % 4] = f32::INFINITY);
        };
        let (items, blocks) = (&mut self.items, &mut self.blocks);
        match threads {
            true => items
                .par_chunks_mut(SHARE)
                .zip(blocks.par_chunks_mut(SHARE / 4))
                .zip(order.par_chunks(SHARE))
                .for_each(fill),
            false => items.chunks_mut(SHARE).zip(blocks.chunks_mut(SHARE / 4)).zip(order.chunks(SHARE)).for_each(fill),
        }
    }

    /// Fills `starts` and `order`, and turns each cell into a place.
    fn sort(&mut self, cells: &mut [u32], nowhere: usize) {
        self.starts.clear();
        self.starts.resize(nowhere + 3, 0);
        cells.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.order.resize(cells.len(), 0);
        for (cell, number) in cells.iter_mut().zip(0..) {
            let cursor = &mut self.starts[*cell as usize + 1];
            (self.order[*cursor as usize], *cell) = (number, *cursor);
            *cursor += 1;
        }
        self.order.truncate(self.starts[nowhere] as usize);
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
        if self.space.crosses_seam(low, high) {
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
        fuel::spend(looked);
    }

    #[inline(always)]
    fn across_seams(&self, centre: Vec2, range: f32, mut visit: impl FnMut(Quad<T>)) {
        let (size, limit) = (self.space.size, Vec4::splat(range * range));
        self.runs_across_seams(
            centre - range,
            centre + range,
            #[inline(always)]
            |run| {
                fuel::spend(1 + 2 * run.len());
                for at in run.start / 4..run.end.div_ceil(4) {
                    let (block, items) = (&self.blocks[at], &self.items.as_chunks().0[at]);
                    let (x, y) = (short_way(block.x - centre.x, size.x), short_way(block.y - centre.y, size.y));
                    let (square, edge) = (x * x + y * y, |end: usize| Vec4::splat((end as i32 - 4 * at as i32) as f32));
                    let in_range = square.cmple(limit) & LANES.cmpge(edge(run.start)) & LANES.cmplt(edge(run.end));
                    visit(Quad { items, x, y, velocity: block.velocity, square, in_range });
                }
            },
        );
    }

    #[inline(always)]
    fn runs_across_seams(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let columns = spans(low.x, high.x, self.scale.x, self.columns);
        for rows in spans(low.y, high.y, self.scale.y, self.rows) {
            for row in rows {
                for columns in &columns {
                    if !columns.is_empty() {
                        visit(self.run(row, columns.clone()));
                    }
                }
            }
        }
    }

    /// Visits, in cell order, runs of items that include every one in a box once.
    #[inline(always)]
    pub fn runs(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(&[T])) {
        if self.space.crosses_seam(low, high) {
            return self.runs_across_seams(
                low,
                high,
                #[inline(always)]
                |run| visit(&self.items[run]),
            );
        }
        let (left, right) = (self.column(low.x), self.column(high.x));
        for row in self.row(low.y)..self.row(high.y) + 1 {
            visit(&self.items[self.run(row, left..right + 1)]);
        }
    }

    pub fn row_count(&self) -> usize {
        self.rows as usize
    }

    /// The places in the `order` of one row of cells, from left to right.
    pub fn in_row(&self, row: usize) -> Range<usize> {
        self.run(row as i32, 0..self.columns)
    }

    /// Where the items of some cells of a row are.
    #[inline(always)]
    fn run(&self, row: i32, columns: Range<i32>) -> Range<usize> {
        let start = |column: i32| self.starts[(row * self.columns + column) as usize] as usize;
        start(columns.start)..start(columns.end)
    }

    /// Asks for the memory that a query will read: its index at `depth` 0, and a little later its items at 1.
    #[inline]
    pub fn prefetch(&self, centre: Vec2, range: f32, depth: usize) {
        let (left, right) = (self.column(centre.x - range), self.column(centre.x + range));
        for row in self.row(centre.y - range)..self.row(centre.y + range) + 1 {
            if depth == 0 {
                prefetch(&self.starts[(row * self.columns + left) as usize]);
            } else {
                let run = self.run(row, left..right + 1);
                prefetch(&self.blocks[run.start / 4..run.end.div_ceil(4)]);
                prefetch(&self.items[run]);
            }
        }
    }

    /// Visits every item within `range` of `centre` once, in cell order, with the shortest vector to it.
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

/// The cells of one axis of a torus from `low` to `high`, in order and each at most once.
fn spans(low: f32, high: f32, scale: f32, cells: i32) -> [Range<i32>; 2] {
    let [low, high] = [low, high].map(|end| (end * scale + cells as f32).clamp(0.0, 3.0 * cells as f32));
    // A little extra, since the sum rounds differently from the product that put an item in its cell.
    let (low, high) = ((low - 0.01) as i32, (high + 0.01) as i32);
    let (start, end) = (low % cells, low % cells + (high - low + 1).min(cells));
    [0..end - cells, start..end.min(cells)]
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
            threads: bool,
        ) {
            let space = Space { size: Vec2::new(40.0, 25.0), wrap };
            let points: Vec<(usize, Vec2)> = points.into_iter().map(Vec2::from).enumerate().collect();
            let mut grid = PointGrid::new(space);
            grid.rebuild(space, points.len(), threads, |at| Some(points[at].1), |at| points[at]);
            let centre = points[0].1;
            let mut found = Vec::new();
            grid.around(centre, range, |item, _| found.push(item.0));
            found.sort_unstable();
            let near = |point: &&(usize, Vec2)| space.offset(centre, point.1).length_squared() <= range * range;
            prop_assert_eq!(found, points.iter().filter(near).map(|point| point.0).collect::<Vec<_>>());
        }
    }
}
