//! Half-planes that a move must stay out of, and the nearest move that does.

use glam::Vec2;
use smallvec::SmallVec;

/// Metres by which a move may cross a fence before it is turned. So a move that was just laid along one fence is not
/// turned again by a copy of that fence.
const TOUCHING_TOLERANCE: f32 = 1e-7;
/// Metres by which the final move may cross a fence, from rounding, before it is given up for standing still.
const ROUNDING_TOLERANCE: f32 = 1e-4;
/// Two fences count as parallel if the sine of the angle between them is no more than this.
const PARALLEL_SINE: f32 = 1e-5;

/// A move may go no further than `room` metres along `toward`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fence {
    /// The unit vector to the obstacle.
    pub toward: Vec2,
    /// Negative if the body already overlaps the obstacle.
    pub room: f32,
}

pub(super) type Fences = SmallVec<[Fence; 12]>;

impl Fence {
    /// An overlap only forbids going deeper. So standing still is always allowed, and there is always an answer.
    #[inline]
    fn limit(self) -> f32 {
        self.room.max(0.0)
    }

    #[inline]
    fn allows(self, displacement: Vec2, tolerance: f32) -> bool {
        displacement.dot(self.toward) <= self.limit() + tolerance
    }
}

/// The nearest move to `wanted` that crosses no fence.
///
/// The fences are added one at a time. When one cuts off the best move so far, the new best lies along that fence, on
/// the stretch of it that the earlier fences leave open.
pub(super) fn nearest_allowed(wanted: Vec2, fences: &[Fence]) -> Vec2 {
    let mut best = wanted;
    for (index, fence) in fences.iter().enumerate() {
        if fence.allows(best, TOUCHING_TOLERANCE) {
            continue;
        }
        let nearest_on_fence = fence.toward * fence.limit();
        let along = fence.toward.perp();
        let mut open_from = f32::MIN;
        let mut open_to = f32::MAX;
        for earlier in &fences[..index] {
            let slope = along.dot(earlier.toward);
            let room = earlier.limit() - nearest_on_fence.dot(earlier.toward);
            if slope > PARALLEL_SINE {
                open_to = open_to.min(room / slope);
            } else if slope < -PARALLEL_SINE {
                open_from = open_from.max(room / slope);
            }
        }
        best = nearest_on_fence + along * wanted.dot(along).max(open_from).min(open_to);
    }
    // Rounding can defeat fences that are nearly parallel, but it cannot defeat standing still.
    if fences.iter().all(|fence| fence.allows(best, ROUNDING_TOLERANCE)) { best } else { Vec2::ZERO }
}
