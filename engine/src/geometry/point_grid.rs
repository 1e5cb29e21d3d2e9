//! A uniform grid over moving points, rebuilt every tick into one array in cell order.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec4};

use super::Space;
use crate::base::effort;

/// A cell is this many times as tall as a square of its area.
const TALL: f32 = 2.0;
const LANES: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

pub trait Located: Copy + Default {
    fn position(&self) -> Vec2;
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
    /// With three to spare, so that a run can be read in fours.
    items: Vec<T>,
    /// The cell of each item as it came, kept to spare an allocation.
    cells: Vec<u32>,
}

impl<T: Located> PointGrid<T> {
    pub fn new(space: Space) -> Self {
        Self { space, scale: Vec2::ZERO, columns: 1, rows: 1, starts: vec![0, 0], items: Vec::new(), cells: Vec::new() }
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
        self.items.resize(cells.len() + 3, T::default());
        for (item, &cell) in items.zip(&cells) {
            let cursor = &mut self.starts[cell as usize + 1];
            self.items[*cursor as usize] = item;
            *cursor += 1;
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
        let (size, limit) = (self.space.size, Vec4::splat(range * range));
        let crosses = self.space.wrap && !(self.space.contains(centre - range) && self.space.contains(centre + range));
        let centre = if crosses { self.space.wrapped(centre) } else { centre };
        let (low, high) = (centre - range, centre + range);
        let (rows, columns) = match crosses {
            false => (self.row(low.y)..self.row(high.y) + 1, self.column(low.x)..self.column(high.x) + 1),
            true => (span(low.y, high.y, self.scale.y, self.rows), span(low.x, high.x, self.scale.x, self.columns)),
        };
        let (around, mut looked) = (Vec4::from((centre, centre)), 0);
        for row in rows {
            let row = (if row >= self.rows { row - self.rows } else { row } * self.columns) as usize;
            let (mut first, mut last) = (columns.start, columns.end);
            while last > first {
                let start = self.starts[row + first as usize] as usize;
                let count = self.starts[row + last.min(self.columns) as usize] as usize - start;
                let mut left = Vec4::splat(count as i32 as f32);
                for items in self.items[start..start + count.next_multiple_of(4)].as_chunks::<4>().0 {
                    let (a, b) = pairs(items, T::position);
                    let (mut x, mut y) = lanes((a - around, b - around));
                    if crosses {
                        (x, y) = (short_way(x, size.x), short_way(y, size.y));
                    }
                    let square = x * x + y * y;
                    visit(Quad { items, x, y, square, in_range: square.cmple(limit) & left.cmpgt(LANES) });
                    left -= 4.0;
                }
                (first, last, looked) = (0, last - self.columns, looked + 1 + 2 * count);
            }
        }
        effort::spend(looked);
    }

    /// Visits every item within `range` of `centre` once, with the shortest vector to it.
    #[inline]
    pub fn around(&self, centre: Vec2, range: f32, mut visit: impl FnMut(&T, Vec2)) {
        self.quads(centre, range, |quad| quad.each(quad.in_range, &mut visit));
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

#[inline(always)]
fn pairs<T>([a, b, c, d]: &[T; 4], vector: impl Fn(&T) -> Vec2) -> (Vec4, Vec4) {
    (Vec4::from((vector(a), vector(b))), Vec4::from((vector(c), vector(d))))
}

/// Two pairs of vectors as their four x and their four y.
#[inline(always)]
fn lanes((a, b): (Vec4, Vec4)) -> (Vec4, Vec4) {
    (Vec4::new(a.x, a.z, b.x, b.z), Vec4::new(a.y, a.w, b.y, b.w))
}

/// Four items, with the shortest vector to each.
pub struct Quad<'a, T> {
    pub items: &'a [T; 4],
    pub x: Vec4,
    pub y: Vec4,
    /// Of the distance.
    pub square: Vec4,
    /// The other lanes must be ignored.
    pub in_range: BVec4A,
}

impl<T> Quad<'_, T> {
    /// The x and the y of a vector that each item has.
    #[inline(always)]
    pub fn vectors(&self, vector: impl Fn(&T) -> Vec2) -> (Vec4, Vec4) {
        lanes(pairs(self.items, vector))
    }

    /// Visits the items of some lanes, each with the vector to it.
    #[inline(always)]
    pub fn each(&self, chosen: BVec4A, mut visit: impl FnMut(&T, Vec2)) {
        let mut chosen = chosen.bitmask();
        while chosen != 0 {
            let lane = chosen.trailing_zeros() as usize % 4;
            visit(&self.items[lane], Vec2::new(self.x.to_array()[lane], self.y.to_array()[lane]));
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
