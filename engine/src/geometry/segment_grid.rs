//! A uniform grid over segments that never move.

use std::ops::Range;

use glam::Vec2;

use super::Segment;
use crate::base::{fuel, prefetch};

/// Queries may meet a segment more than once, since it is listed in every cell it touches.
#[derive(Debug)]
pub struct SegmentGrid<T> {
    cells: Cells,
    /// Where each cell's run of `listed` starts.
    starts: Vec<u32>,
    listed: Vec<(Segment, T)>,
    /// Where each of those came among the segments given.
    numbers: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Cells {
    origin: Vec2,
    size: f32,
    /// Cells a metre.
    scale: f32,
    columns: usize,
    rows: usize,
}

impl Cells {
    #[inline]
    fn column(self, x: f32) -> usize {
        (((x - self.origin.x) * self.scale) as u32 as usize).min(self.columns - 1)
    }

    #[inline]
    fn row(self, y: f32) -> usize {
        (((y - self.origin.y) * self.scale) as u32 as usize).min(self.rows - 1)
    }

    /// For each row, the run of cells within `range` of the point.
    #[inline]
    fn around(self, point: Vec2, range: f32) -> impl Iterator<Item = Range<usize>> {
        let pad = range + self.size * 0.001;
        let (left, right) = (self.column(point.x - pad), self.column(point.x + pad));
        let rows = self.row(point.y - pad)..self.row(point.y + pad) + 1;
        rows.map(move |row| row * self.columns + left..row * self.columns + right + 1)
    }

    /// For each row, the run of cells within `pad` of the segment.
    #[inline]
    fn along(self, segment: Segment, pad: f32) -> impl Iterator<Item = Range<usize>> {
        // A little extra, so that rounding cannot lose a cell that the segment only touches.
        let pad = pad + self.size * 0.001;
        let (top, bottom) = if segment.a.y <= segment.b.y { (segment.a, segment.b) } else { (segment.b, segment.a) };
        let (span, first, last) = (bottom - top, self.row(top.y - pad), self.row(bottom.y + pad));
        let x_at = move |y: f32| top.x + ((y - top.y) / span.y).clamp(0.0, 1.0) * span.x;
        (first..last + 1).map(move |row| {
            let y = self.origin.y + row as f32 * self.size;
            let flat = span.y < 1e-6;
            let enters = if flat || row == first { top.x } else { x_at(y - pad) };
            let leaves = if flat || row == last { bottom.x } else { x_at(y + self.size + pad) };
            let (left, right) = (self.column(enters.min(leaves) - pad), self.column(enters.max(leaves) + pad));
            row * self.columns + left..row * self.columns + right + 1
        })
    }
}

impl<T: Copy> SegmentGrid<T> {
    pub fn new(items: Vec<(Segment, T)>, (low, high): (Vec2, Vec2)) -> Self {
        let extent = high - low;
        let size = (extent.x * extent.y / (2 * items.len() + 64) as f32).sqrt().max(1.0);
        let cells = Cells {
            origin: low,
            size,
            scale: 1.0 / size,
            columns: (extent.x / size) as usize + 1,
            rows: (extent.y / size) as usize + 1,
        };
        let mut pairs: Vec<(u32, u32)> = Vec::new();
        for (index, (segment, _)) in items.iter().enumerate() {
            pairs.extend(cells.along(*segment, 0.0).flatten().map(|cell| (cell as u32, index as u32)));
        }
        pairs.sort_unstable();
        let mut starts = vec![0; cells.columns * cells.rows + 1];
        pairs.iter().for_each(|&(cell, _)| starts[cell as usize + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let numbers: Vec<u32> = pairs.iter().map(|&(_, index)| index).collect();
        Self { cells, starts, listed: numbers.iter().map(|&index| items[index as usize]).collect(), numbers }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    #[inline]
    fn run(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    #[inline]
    fn listed_in(&self, cells: Range<usize>) -> &[(Segment, T)] {
        let listed = &self.listed[self.run(cells)];
        fuel::spend(3 + listed.len());
        listed
    }

    /// Asks for the memory that a query will read: its index at `depth` 0, and a little later its segments at 1.
    #[inline]
    pub fn prefetch(&self, point: Vec2, range: f32, depth: usize) {
        for cells in self.cells.around(point, range) {
            if depth == 0 { prefetch(&self.starts[cells.start]) } else { prefetch(&self.listed[self.run(cells)]) }
        }
    }

    /// At least the segments within `pad` of `path`.
    #[inline]
    pub fn along(&self, path: Segment, pad: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells.along(path, pad).flat_map(|run| self.listed_in(run)).copied()
    }

    /// At least the segments within `range` of `point`.
    #[inline]
    pub fn around(&self, point: Vec2, range: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells.around(point, range).flat_map(|run| self.listed_in(run)).copied()
    }

    /// The segments within `range` of `point`, each once, in the order they were given.
    pub fn distinct(&self, point: Vec2, range: f32) -> Vec<(Segment, T)> {
        let runs = self.cells.along(Segment::new(point, point), range);
        let mut found: Vec<usize> = runs.flat_map(|cells| self.run(cells)).collect();
        fuel::spend(3 + found.len());
        found.sort_unstable_by_key(|&at| self.numbers[at]);
        found.dedup_by_key(|at| self.numbers[*at]);
        found.into_iter().map(|at| self.listed[at]).filter(|(segment, _)| segment.distance_to(point) <= range).collect()
    }

    /// The winding number at `point` of the closed outlines whose sides are `counted`.
    pub fn winding(&self, point: Vec2, counted: impl Fn(T) -> bool) -> i32 {
        let row = self.cells.row(point.y) * self.cells.columns;
        let mut total = 0;
        for column in self.cells.column(point.x)..self.cells.columns {
            for &(segment, item) in self.listed_in(row + column..row + column + 1) {
                // Count a side only in the cell where it crosses the ray, however many cells list it.
                match segment.winding(point) {
                    Some((turn, x)) if self.cells.column(x) == column && counted(item) => total += turn,
                    _ => {}
                }
            }
        }
        total
    }
}
