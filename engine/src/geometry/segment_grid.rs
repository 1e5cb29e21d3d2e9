//! A uniform grid over segments that never move.

use glam::Vec2;

use super::Segment;
use crate::base::effort;

/// Queries may meet a segment more than once, since it is listed in every cell it touches.
#[derive(Debug)]
pub struct SegmentGrid<T> {
    items: Vec<(Segment, T)>,
    cells: Cells,
    /// Where each cell's run of `listed` starts.
    starts: Vec<u32>,
    listed: Vec<u32>,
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

    /// For each row, the run of cells within `pad` of the segment.
    #[inline]
    fn along(self, segment: Segment, pad: f32) -> impl Iterator<Item = std::ops::Range<usize>> {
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
        Self { items, cells, starts, listed: pairs.into_iter().map(|(_, index)| index).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline]
    fn listed_in(&self, cells: std::ops::Range<usize>) -> &[u32] {
        let listed = &self.listed[self.starts[cells.start] as usize..self.starts[cells.end] as usize];
        effort::spend(3 + listed.len());
        listed
    }

    /// At least the segments within `pad` of `path`.
    #[inline]
    pub fn along(&self, path: Segment, pad: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells.along(path, pad).flat_map(|run| self.listed_in(run)).map(|&index| self.items[index as usize])
    }

    /// At least the segments within `range` of `point`.
    #[inline]
    pub fn around(&self, point: Vec2, range: f32) -> impl Iterator<Item = (Segment, T)> {
        let (cells, pad) = (self.cells, range + self.cells.size * 0.001);
        let (left, right) = (cells.column(point.x - pad), cells.column(point.x + pad));
        let rows = (cells.row(point.y - pad)..cells.row(point.y + pad) + 1).map(move |row| row * cells.columns);
        rows.flat_map(move |row| self.listed_in(row + left..row + right + 1)).map(|&index| self.items[index as usize])
    }

    /// The segments within `range` of `point`, each once, in the order they were given.
    pub fn distinct(&self, point: Vec2, range: f32) -> Vec<(Segment, T)> {
        let runs = self.cells.along(Segment::new(point, point), range);
        let mut found: Vec<u32> = runs.flat_map(|run| self.listed_in(run)).copied().collect();
        found.sort_unstable();
        found.dedup();
        found
            .into_iter()
            .map(|index| self.items[index as usize])
            .filter(|(s, _)| s.distance_to(point) <= range)
            .collect()
    }

    /// The winding number at `point` of the closed outlines whose sides are `counted`.
    pub fn winding(&self, point: Vec2, counted: impl Fn(T) -> bool) -> i32 {
        let row = self.cells.row(point.y) * self.cells.columns;
        let mut total = 0;
        for column in self.cells.column(point.x)..self.cells.columns {
            for &index in self.listed_in(row + column..row + column + 1) {
                let (segment, item) = self.items[index as usize];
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
