//! Cutting the empty margins and gaps out of a large space, so that a grid's cells go where things are.
//!
//! On each axis, a few *stretches* are kept and laid end to end. A point between two of them goes to the end of the
//! first. That keeps points in order, so whatever lies in a box also lies in the squeezed box.

use glam::Vec2;

use super::bounds::Bounds;

/// A grid is squeezed only if it has this many things, its cells would be wider than this many metres, and the stretches
/// leave less than this share of its area.
const LEAST_COUNT: usize = 32;
const WIDEST_FINE_CELL: f32 = 4.0;
const GREATEST_SHARE_KEPT: f32 = 0.25;
/// About so many of the things are looked at. A few strays among the rest only share a cell at the edge.
const SAMPLES: usize = 128;
/// A gap is cut out if it is wider than this share of the stretch that it is in, and than this many metres.
const LEAST_GAP_SHARE: f32 = 0.125;
const LEAST_GAP: f32 = 32.0;
/// Metres by which a stretch reaches beyond its outermost points.
const PADDING: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
struct Stretch {
    low: f32,
    high: f32,
    /// Where it begins once it is squeezed.
    start: f32,
}

#[derive(Clone, Debug)]
pub struct Squeeze {
    /// For each axis, in order. Neither is empty.
    stretches: [Vec<Stretch>; 2],
    /// Of the squeezed space, which starts at the origin.
    pub size: Vec2,
}

impl Squeeze {
    /// `None` unless it is worth it, for `count` things in a space of this size and a grid of so many cells.
    pub fn fitting(size: Vec2, cells: usize, count: usize, position: impl Fn(usize) -> Option<Vec2>) -> Option<Self> {
        let area = size.element_product();
        if count < LEAST_COUNT || area <= cells as f32 * WIDEST_FINE_CELL * WIDEST_FINE_CELL {
            return None;
        }
        // An odd stride does not keep meeting the same corner of things that have four.
        let samples: Vec<Vec2> = (0..count).step_by((count / SAMPLES) | 1).filter_map(position).collect();
        if samples.is_empty() {
            return None;
        }
        let stretches = [0, 1].map(|axis| {
            let mut along: Vec<f32> = samples.iter().map(|point| point[axis]).collect();
            along.sort_unstable_by(f32::total_cmp);
            let mut stretches = Vec::new();
            add_stretches(&along, &mut stretches);
            stretches
        });
        let kept =
            Vec2::from(stretches.each_ref().map(|axis| axis.last().map_or(0.0, |last| last.squeezed(last.high))));
        (kept.element_product() < GREATEST_SHARE_KEPT * area).then_some(Self { stretches, size: kept })
    }

    #[inline]
    fn stretch_at(&self, axis: usize, along: f32) -> &Stretch {
        let stretches = &self.stretches[axis];
        stretches.iter().rfind(|stretch| stretch.low <= along).unwrap_or(&stretches[0])
    }

    #[inline]
    pub fn point(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.stretch_at(0, point.x).squeezed(point.x), self.stretch_at(1, point.y).squeezed(point.y))
    }

    #[inline]
    pub fn bounds(&self, bounds: Bounds) -> Bounds {
        Bounds { low: self.point(bounds.low), high: self.point(bounds.high) }
    }

    /// Whether all of a box is only moved, so that straight lines in it stay straight.
    #[inline]
    pub fn only_moves(&self, bounds: Bounds) -> bool {
        (0..2).all(|axis| {
            let stretch = self.stretch_at(axis, bounds.low[axis]);
            stretch.low <= bounds.low[axis] && bounds.high[axis] <= stretch.high
        })
    }
}

impl Stretch {
    #[inline]
    fn squeezed(&self, along: f32) -> f32 {
        along.max(self.low).min(self.high) - self.low + self.start
    }
}

/// `along` is in order, and is not empty.
fn add_stretches(along: &[f32], stretches: &mut Vec<Stretch>) {
    let low = along[0];
    let high = along[along.len() - 1];
    let least_gap = ((high - low) * LEAST_GAP_SHARE).max(LEAST_GAP);
    if let Some(last) = along.windows(2).position(|pair| pair[1] - pair[0] > least_gap) {
        add_stretches(&along[..=last], stretches);
        return add_stretches(&along[last + 1..], stretches);
    }
    let start = stretches.last().map_or(0.0, |before| before.squeezed(before.high));
    stretches.push(Stretch { low: low - PADDING, high: high + PADDING, start });
}
