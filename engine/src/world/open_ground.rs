//! How far each point of a floor is from every wall and door, at the least. It spares looks, and never changes a run.

use glam::Vec2;

use crate::geometry::{Bounds, DistanceGrid, Segment, Space};

/// On a torus, walls beyond a seam are known as far as this share of the floor's size.
const SHARE_BEYOND_SEAMS: f32 = 0.125;
/// A floor is mostly open if less than this share of it is near a wall.
const MOST_NEAR_WALLS: f32 = 0.25;

#[derive(Debug)]
pub struct OpenGround {
    grid: DistanceGrid,
    /// The grid knows nothing that is further off than this many metres.
    horizon: f32,
    /// How far a door's leaf may be from its doorway, in metres.
    longest_door: f32,
    pub is_mostly_open: bool,
}

impl OpenGround {
    pub(super) fn new(space: Space, sides_and_doorways: &[Segment], longest_door: f32) -> Self {
        let horizon = if space.wrap { space.size.min_element() * SHARE_BEYOND_SEAMS } else { f32::INFINITY };
        let known = Bounds { low: Vec2::ZERO, high: space.size }.padded(horizon);
        let grid = DistanceGrid::new(sides_and_doorways, known);
        let is_mostly_open = grid.share_near_segments(space.size.element_product()) < MOST_NEAR_WALLS;
        Self { grid, horizon, longest_door, is_mostly_open }
    }

    /// False unless it is certain that no side of a wall, and no door, is within `range` of a point of the floor.
    #[inline(always)]
    pub fn is_clear_around(&self, point: Vec2, range: f32) -> bool {
        let distance = range + self.longest_door;
        distance < self.horizon && self.grid.is_clear_around(point, distance)
    }
}
