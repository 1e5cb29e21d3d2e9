//! A uniform grid over segments that never move.

use std::ops::Range;

use glam::Vec2;

use super::bounds::Bounds;
use super::grid_part::GridPart;
use super::segment::Segment;
use crate::base::{fuel, prefetch};

/// The grid has about this many cells for each segment, and `SPARE_CELLS` more.
const CELLS_PER_SEGMENT: usize = 2;
const SPARE_CELLS: usize = 64;
/// The least width of a cell, in metres.
const SMALLEST_CELL: f32 = 1.0;
/// The share of a cell by which every query is widened, so that rounding cannot lose a cell that it only touches.
const ROUNDING_ALLOWANCE: f32 = 0.001;
/// A segment that rises by less than this many metres counts as level, since its slope cannot be divided by.
const LEVEL_RISE: f32 = 1e-6;
/// The fuel for looking up a run of cells. Each segment listed there costs one more.
const LOOKUP_FUEL: usize = 3;

/// Segments, each with a `T` that says what it belongs to. Queries may meet a segment more than once, since it is
/// listed in every cell that it touches.
#[derive(Debug)]
pub struct SegmentGrid<T> {
    cells: CellLayout,
    /// Where each cell's run of `listed` starts, and lastly the length of `listed`.
    starts: Vec<u32>,
    listed: Vec<(Segment, T)>,
    /// For each entry of `listed`, where it came among the segments given.
    numbers: Vec<u32>,
}

/// Square cells, numbered row by row. A point outside the grid belongs to the nearest cell.
#[derive(Clone, Copy, Debug)]
struct CellLayout {
    origin: Vec2,
    /// The width of a cell, in metres.
    width: f32,
    cells_per_metre: f32,
    columns: usize,
    rows: usize,
}

impl CellLayout {
    fn new(bounds: Bounds, segments: usize) -> Self {
        let size = bounds.size();
        let wanted_cells = CELLS_PER_SEGMENT * segments + SPARE_CELLS;
        let width = (size.x * size.y / wanted_cells as f32).sqrt().max(SMALLEST_CELL);
        Self {
            origin: bounds.low,
            width,
            cells_per_metre: 1.0 / width,
            columns: (size.x / width) as usize + 1,
            rows: (size.y / width) as usize + 1,
        }
    }

    #[inline]
    fn column(self, x: f32) -> usize {
        (((x - self.origin.x) * self.cells_per_metre) as u32 as usize).min(self.columns - 1)
    }

    #[inline]
    fn row(self, y: f32) -> usize {
        (((y - self.origin.y) * self.cells_per_metre) as u32 as usize).min(self.rows - 1)
    }

    /// The cells of one row from the column `left` to the column `right`, both included.
    #[inline(always)]
    fn in_row(self, row: usize, left: usize, right: usize) -> Range<usize> {
        row * self.columns + left..row * self.columns + right + 1
    }

    /// For each row, the run of cells within `range` of the point.
    #[inline]
    fn around(self, point: Vec2, range: f32) -> impl Iterator<Item = Range<usize>> {
        let range = range + self.width * ROUNDING_ALLOWANCE;
        let left = self.column(point.x - range);
        let right = self.column(point.x + range);
        let rows = self.row(point.y - range)..self.row(point.y + range) + 1;
        rows.map(move |row| self.in_row(row, left, right))
    }

    /// For each row, the run of cells within `range` of the segment.
    #[inline]
    fn along(self, segment: Segment, range: f32) -> impl Iterator<Item = Range<usize>> {
        let range = range + self.width * ROUNDING_ALLOWANCE;
        let downward = if segment.a.y <= segment.b.y { segment } else { Segment::new(segment.b, segment.a) };
        let Segment { a: top, b: bottom } = downward;
        let span = bottom - top;
        let first_row = self.row(top.y - range);
        let last_row = self.row(bottom.y + range);
        let x_at = move |y: f32| top.x + ((y - top.y) / span.y).clamp(0.0, 1.0) * span.x;
        (first_row..last_row + 1).map(move |row| {
            let row_top = self.origin.y + row as f32 * self.width;
            let is_level = span.y < LEVEL_RISE;
            let enters = if is_level || row == first_row { top.x } else { x_at(row_top - range) };
            let leaves = if is_level || row == last_row { bottom.x } else { x_at(row_top + self.width + range) };
            let left = self.column(enters.min(leaves) - range);
            let right = self.column(enters.max(leaves) + range);
            self.in_row(row, left, right)
        })
    }
}

impl<T: Copy> SegmentGrid<T> {
    pub fn new(segments: Vec<(Segment, T)>, bounds: Bounds) -> Self {
        struct CellListing {
            cell: u32,
            number: u32,
        }
        let cells = CellLayout::new(bounds, segments.len());
        let mut listings = Vec::with_capacity(CELLS_PER_SEGMENT * segments.len());
        for (number, &(segment, _)) in (0..).zip(&segments) {
            for row in cells.along(segment, 0.0) {
                listings.extend(row.map(|cell| CellListing { cell: cell as u32, number }));
            }
        }

        // A counting sort by cell.
        let mut starts = vec![0; cells.columns * cells.rows + 1];
        for listing in &listings {
            starts[listing.cell as usize + 1] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut numbers = vec![0; listings.len()];
        let mut next_free = starts.clone();
        for listing in &listings {
            let slot = &mut next_free[listing.cell as usize];
            numbers[*slot as usize] = listing.number;
            *slot += 1;
        }
        let listed = numbers.iter().map(|&number| segments[number as usize]).collect();
        Self { cells, starts, listed, numbers }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// The part of `listed` that belongs to a run of cells.
    #[inline]
    fn entries_of(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    #[inline]
    fn listed_in(&self, cells: Range<usize>) -> &[(Segment, T)] {
        let listed = &self.listed[self.entries_of(cells)];
        fuel::spend(LOOKUP_FUEL + listed.len());
        listed
    }

    /// Asks for one part of the memory that `around` will read.
    #[inline]
    pub fn prefetch(&self, point: Vec2, range: f32, part: GridPart) {
        for cells in self.cells.around(point, range) {
            match part {
                GridPart::Index => prefetch(&self.starts[cells.start]),
                GridPart::Items => prefetch(&self.listed[self.entries_of(cells)]),
            }
        }
    }

    /// At least the segments within `range` of `path`.
    #[inline]
    pub fn along(&self, path: Segment, range: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells.along(path, range).flat_map(|cells| self.listed_in(cells)).copied()
    }

    /// At least the segments within `range` of `point`.
    #[inline]
    pub fn around(&self, point: Vec2, range: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells.around(point, range).flat_map(|cells| self.listed_in(cells)).copied()
    }

    /// The segments within `range` of `point`, each once, in the order they were given.
    pub fn distinct(&self, point: Vec2, range: f32) -> Vec<(Segment, T)> {
        let runs = self.cells.along(Segment::at(point), range);
        let mut entries: Vec<usize> = runs.flat_map(|cells| self.entries_of(cells)).collect();
        fuel::spend(LOOKUP_FUEL + entries.len());
        entries.sort_unstable_by_key(|&entry| self.numbers[entry]);
        entries.dedup_by_key(|entry| self.numbers[*entry]);
        let segments = entries.into_iter().map(|entry| self.listed[entry]);
        segments.filter(|(segment, _)| segment.distance_to(point) <= range).collect()
    }

    /// The winding number at `point` of the closed outlines whose sides are `counted`.
    pub fn winding(&self, point: Vec2, counted: impl Fn(T) -> bool) -> i32 {
        let mut total = 0;
        self.each_turn(point, |owner, turn| total += if counted(owner) { turn } else { 0 });
        total
    }

    /// Visits what each side adds to the winding number at `point`.
    #[inline]
    pub fn each_turn(&self, point: Vec2, mut visit: impl FnMut(T, i32)) {
        let row = self.cells.row(point.y);
        for column in self.cells.column(point.x)..self.cells.columns {
            for &(side, owner) in self.listed_in(self.cells.in_row(row, column, column)) {
                // A side counts only in the cell where it crosses the ray, however many cells list it.
                if let Some(crossing) = side.winding(point)
                    && self.cells.column(crossing.x) == column
                {
                    visit(owner, crossing.turn);
                }
            }
        }
    }
}
