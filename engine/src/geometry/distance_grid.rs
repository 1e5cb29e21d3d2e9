//! A coarse grid that tells, at the price of one look, that no segment is near a point.

use glam::{IVec2, Vec2};

use super::bounds::Bounds;
use super::segment::Segment;

const MOST_CELLS_ACROSS: f32 = 128.0;
/// In metres.
const SMALLEST_CELL: f32 = 1.0;
/// Metres that are taken off every distance, so that rounding cannot make one too long.
const ROUNDING: f32 = 0.01;

#[derive(Debug)]
pub struct DistanceGrid {
    /// Holds all the segments. It is inside out if there are none.
    bounds: Bounds,
    cell_size: f32,
    cells_per_metre: f32,
    last_cell: IVec2,
    /// By cell, row by row: how many whole cells lie between it and the nearest that a segment touches, at the least.
    gaps: Vec<u8>,
}

impl DistanceGrid {
    /// It knows only of those parts of the segments that lie `within` a box.
    pub fn new(segments: &[Segment], within: Bounds) -> Self {
        let touching = || segments.iter().filter(|segment| segment.bounds().overlaps(within));
        let bounds = Bounds::of_points(touching().flat_map(|segment| [segment.a, segment.b])).intersection(within);
        let size = bounds.size().max(Vec2::ZERO);
        let cell_size = (size.max_element() / MOST_CELLS_ACROSS).max(SMALLEST_CELL);
        let last_cell = (size / cell_size).as_ivec2();
        let gaps = vec![u8::MAX; (last_cell + 1).element_product() as usize];
        let mut grid = Self { bounds, cell_size, cells_per_metre: 1.0 / cell_size, last_cell, gaps };
        for segment in touching() {
            grid.mark(*segment);
        }
        grid.spread();
        grid
    }

    /// False unless it is certain that every segment is more than `distance` metres from the point.
    #[inline(always)]
    pub fn is_clear_around(&self, point: Vec2, distance: f32) -> bool {
        let to_bounds = (self.bounds.low - point).max(point - self.bounds.high).max_element();
        let in_grid = || f32::from(self.gaps[self.index_of(self.cell_at(point))]) * self.cell_size;
        to_bounds - ROUNDING > distance || in_grid() - ROUNDING > distance
    }

    /// The share of a box, of so many square metres, in which some segment may be within about a cell.
    pub fn share_near_segments(&self, area: f32) -> f32 {
        self.gaps.iter().filter(|&&gap| gap == 0).count() as f32 * self.cell_size * self.cell_size / area
    }

    /// A point outside the grid belongs to the nearest cell.
    #[inline(always)]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.bounds.low) * self.cells_per_metre).as_ivec2().max(IVec2::ZERO).min(self.last_cell)
    }

    #[inline(always)]
    fn index_of(&self, cell: IVec2) -> usize {
        (cell.y * (self.last_cell.x + 1) + cell.x) as usize
    }

    /// Gives a gap of 0 to the cells that a segment touches.
    fn mark(&mut self, segment: Segment) {
        let pieces =
            (segment.vector().abs().min_element() * self.cells_per_metre).ceil().clamp(1.0, 4.0 * MOST_CELLS_ACROSS);
        for piece in 0..pieces as u32 {
            let ends = [piece, piece + 1].map(|end| segment.a.lerp(segment.b, end as f32 / pieces));
            let Bounds { low, high } = Bounds::of_points(ends);
            let first = self.cell_at(low);
            let last = self.cell_at(high);
            for row in first.y..=last.y {
                let run = self.index_of(first.with_y(row))..=self.index_of(last.with_y(row));
                self.gaps[run].fill(0);
            }
        }
    }

    /// Counts the cells from those as a king moves, in one pass down the grid and one back up.
    fn spread(&mut self) {
        let columns = self.last_cell.x as usize + 1;
        for _ in 0..2 {
            // The row before, with a far cell beyond each end.
            let mut above = vec![u8::MAX; columns + 2];
            for row in self.gaps.chunks_exact_mut(columns) {
                for (gap, [left, middle, right]) in row.iter_mut().zip(above.array_windows()) {
                    *gap = (*gap).min((*left).min(*middle).min(*right).saturating_add(1));
                }
                let mut before = u8::MAX;
                for gap in row.iter_mut() {
                    *gap = (*gap).min(before.saturating_add(1));
                    before = *gap;
                }
                above[1..=columns].copy_from_slice(row);
            }
            self.gaps.reverse();
        }
        // No whole cell lies between two that are side by side.
        for gap in &mut self.gaps {
            *gap = gap.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn point() -> impl Strategy<Value = Vec2> {
        (0.0f32..400.0, 0.0f32..250.0).prop_map(Vec2::from)
    }

    proptest! {
        #[test]
        fn a_distance_is_never_too_long_and_seldom_far_too_short(
            ends in prop::collection::vec((point(), point(), 0.0f32..1.0), 1..6),
            from in point(),
        ) {
            let segments: Vec<Segment> = ends.iter().map(|&(a, b, share)| Segment::new(a, a.lerp(b, share))).collect();
            let grid = DistanceGrid::new(&segments, Bounds { low: Vec2::ZERO, high: Vec2::splat(400.0) });
            let distance = segments.iter().map(|segment| segment.distance_to(from)).fold(f32::MAX, f32::min);
            prop_assert!(!grid.is_clear_around(from, distance));
            prop_assert!(grid.is_clear_around(from, distance / 3.0 - 4.0 * grid.cell_size));
        }
    }
}
