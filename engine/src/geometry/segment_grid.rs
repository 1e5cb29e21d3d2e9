//! A uniform grid over segments that never move.

use std::ops::Range;

use glam::Vec2;

use super::bounds::Bounds;
use super::grid_part::GridPart;
use super::segment::Segment;
use super::squeeze::Squeeze;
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
    /// If the segments lie in a small part of the space, the cells are laid over the squeezed space.
    squeeze: Option<Squeeze>,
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
    fn new(bounds: Bounds, wanted_cells: usize) -> Self {
        let size = bounds.size();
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

    /// For each row, the run of cells in a box.
    #[inline]
    fn within(self, Bounds { low, high }: Bounds) -> impl Iterator<Item = Range<usize>> {
        let left = self.column(low.x);
        let right = self.column(high.x);
        (self.row(low.y)..self.row(high.y) + 1).map(move |row| self.in_row(row, left, right))
    }

    /// For each row, the run of cells within `range` of the segment or, if it `may_bend`, of the box that it spans.
    #[inline]
    fn along(self, segment: Segment, range: f32, may_bend: bool) -> impl Iterator<Item = Range<usize>> {
        let range = range + self.width * ROUNDING_ALLOWANCE;
        let downward = if segment.a.y <= segment.b.y { segment } else { Segment::new(segment.b, segment.a) };
        let Segment { a: top, b: bottom } = downward;
        let span = bottom - top;
        let first_row = self.row(top.y - range);
        let last_row = self.row(bottom.y + range);
        let x_at = move |y: f32| top.x + ((y - top.y) / span.y).clamp(0.0, 1.0) * span.x;
        (first_row..last_row + 1).map(move |row| {
            let row_top = self.origin.y + row as f32 * self.width;
            let spans_row = span.y < LEVEL_RISE || may_bend;
            let enters = if spans_row || row == first_row { top.x } else { x_at(row_top - range) };
            let leaves = if spans_row || row == last_row { bottom.x } else { x_at(row_top + self.width + range) };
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
        let wanted_cells = CELLS_PER_SEGMENT * segments.len() + SPARE_CELLS;
        let squeeze = Squeeze::fitting(bounds.size(), wanted_cells, segments.len(), |at| Some(segments[at].0.a));
        let bounds = squeeze.as_ref().map_or(bounds, |squeeze| Bounds { low: Vec2::ZERO, high: squeeze.size });
        let cells = CellLayout::new(bounds, wanted_cells);
        let grid = Self { cells, squeeze, starts: Vec::new(), listed: Vec::new(), numbers: Vec::new() };
        let mut listings = Vec::with_capacity(CELLS_PER_SEGMENT * segments.len());
        for (number, &(segment, _)) in (0..).zip(&segments) {
            for row in grid.cells_along(segment, 0.0) {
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
        Self { starts, listed, numbers, ..grid }
    }

    #[inline]
    fn cells_around(&self, point: Vec2, range: f32) -> impl Iterator<Item = Range<usize>> + use<T> {
        self.cells_in(Bounds::around(point, range + self.cells.width * ROUNDING_ALLOWANCE))
    }

    fn cells_within(&self, bounds: Bounds) -> impl Iterator<Item = Range<usize>> + use<T> {
        self.cells_in(bounds.padded(self.cells.width * ROUNDING_ALLOWANCE))
    }

    /// It makes no allowance for rounding.
    #[inline]
    fn cells_in(&self, bounds: Bounds) -> impl Iterator<Item = Range<usize>> + use<T> {
        self.cells.within(self.squeeze.as_ref().map_or(bounds, |squeeze| squeeze.bounds(bounds)))
    }

    #[inline]
    fn cells_along(&self, path: Segment, range: f32) -> impl Iterator<Item = Range<usize>> + use<T> {
        let Some(squeeze) = &self.squeeze else { return self.cells.along(path, range, false) };
        // Squeezing moves no two points apart, but it may bend the path anywhere within its box.
        let squeezed = Segment::new(squeeze.point(path.a), squeeze.point(path.b));
        self.cells.along(squeezed, range, !squeeze.only_moves(path.bounds()))
    }

    #[inline]
    fn squeezed(&self, point: Vec2) -> Vec2 {
        self.squeeze.as_ref().map_or(point, |squeeze| squeeze.point(point))
    }

    /// Each segment once.
    pub fn all(&self) -> impl Iterator<Item = (Segment, T)> {
        let mut is_met = vec![false; self.listed.len()];
        let is_new = move |(_, number): &(_, &u32)| !std::mem::replace(&mut is_met[**number as usize], true);
        self.listed.iter().zip(&self.numbers).filter(is_new).map(|(listed, _)| *listed)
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
        for cells in self.cells_around(point, range) {
            match part {
                GridPart::Index => prefetch(&self.starts[cells.start]),
                GridPart::Items => prefetch(&self.listed[self.entries_of(cells)]),
            }
        }
    }

    /// At least the segments within `range` of `path`.
    #[inline]
    pub fn along(&self, path: Segment, range: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells_along(path, range).flat_map(|cells| self.listed_in(cells)).copied()
    }

    /// At least the segments within `range` of `point`.
    #[inline]
    pub fn around(&self, point: Vec2, range: f32) -> impl Iterator<Item = (Segment, T)> {
        self.cells_around(point, range).flat_map(|cells| self.listed_in(cells)).copied()
    }

    /// At least the segments in a box.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = (Segment, T)> {
        self.cells_within(bounds).flat_map(|cells| self.listed_in(cells)).copied()
    }

    /// Adds the same to a list, each once and in the order they were given. False if the cells list more than `most`.
    pub fn collect_within(&self, bounds: Bounds, most: usize, found: &mut Vec<(Segment, T)>) -> bool {
        let runs = || self.cells_within(bounds).map(|cells| self.entries_of(cells));
        if runs().map(|entries| entries.len()).sum::<usize>() > most {
            return false;
        }
        found.extend(self.each_once(runs().flatten().collect()));
        true
    }

    fn each_once(&self, mut entries: Vec<usize>) -> impl Iterator<Item = (Segment, T)> {
        entries.sort_unstable_by_key(|&entry| self.numbers[entry]);
        entries.dedup_by_key(|entry| self.numbers[*entry]);
        entries.into_iter().map(|entry| self.listed[entry])
    }

    /// The segments within `range` of `point`, each once, in the order they were given.
    pub fn distinct(&self, point: Vec2, range: f32) -> Vec<(Segment, T)> {
        let runs = self.cells_along(Segment::at(point), range);
        let entries: Vec<usize> = runs.flat_map(|cells| self.entries_of(cells)).collect();
        fuel::spend(LOOKUP_FUEL + entries.len());
        self.each_once(entries).filter(|(segment, _)| segment.distance_to(point) <= range).collect()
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
        let in_grid = self.squeezed(point);
        let row = self.cells.row(in_grid.y);
        for column in self.cells.column(in_grid.x)..self.cells.columns {
            for &(side, owner) in self.listed_in(self.cells.in_row(row, column, column)) {
                // A side counts only in the cell where it crosses the ray, however many cells list it.
                if let Some(crossing) = side.winding(point)
                    && self.cells.column(self.squeezed(point.with_x(crossing.x)).x) == column
                {
                    visit(owner, crossing.turn);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Most are in two towns, and a few are anywhere.
    fn point() -> impl Strategy<Value = Vec2> {
        let around =
            |middle: Vec2, reach: f32| (-reach..reach, -reach..reach).prop_map(move |(x, y)| middle + Vec2::new(x, y));
        prop_oneof![
            10 => around(Vec2::new(100.0, 900.0), 30.0),
            10 => around(Vec2::new(3000.0, 1000.0), 30.0),
            1 => around(Vec2::splat(2000.0), 2000.0),
        ]
    }

    fn segment() -> impl Strategy<Value = Segment> {
        let short = (point(), -9.0f32..9.0, -9.0f32..9.0).prop_map(|(a, x, y)| Segment::new(a, a + Vec2::new(x, y)));
        prop_oneof![9 => short, 1 => (point(), point()).prop_map(|(a, b)| Segment::new(a, b))]
    }

    proptest! {
        #[test]
        fn a_squeezed_grid_agrees_with_looking_at_every_segment(
            segments in prop::collection::vec(segment(), 40..200),
            path in segment(),
            range in 0.0f32..20.0,
        ) {
            let bounds = Bounds { low: Vec2::ZERO, high: Vec2::splat(4000.0) };
            let grid = SegmentGrid::new(segments.iter().copied().zip(0..).collect(), bounds);
            prop_assume!(grid.squeeze.is_some());
            let along: Vec<usize> = grid.along(path, range).map(|(_, number)| number).collect();
            let around: Vec<usize> = grid.around(path.a, range).map(|(_, number)| number).collect();
            for (number, &segment) in segments.iter().enumerate() {
                prop_assert!(!path.within(segment, range) || along.contains(&number));
                prop_assert!(segment.distance_to(path.a) > range || around.contains(&number));
            }
            let turns = segments.iter().filter_map(|segment| segment.winding(path.a)).map(|crossing| crossing.turn);
            prop_assert_eq!(grid.winding(path.a, |_| true), turns.sum::<i32>());
        }
    }
}
