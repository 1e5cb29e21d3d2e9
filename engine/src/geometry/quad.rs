//! Four items of a point grid, side by side in the lanes of vector instructions.

use glam::{BVec4A, Vec2, Vec4};

/// The items in a quad, which is the lanes in a `Vec4`.
pub(super) const QUAD: usize = 4;

/// Four items, as a query of a point grid meets them.
pub struct Quad<'a, T> {
    pub items: &'a [T; QUAD],
    /// The shortest vector from the query's centre to each item.
    pub offset_x: Vec4,
    pub offset_y: Vec4,
    pub velocity_x: Vec4,
    pub velocity_y: Vec4,
    pub distance_squared: Vec4,
    /// The lanes whose items the query asked for. The other lanes must be ignored.
    pub in_range: BVec4A,
}

impl<T> Quad<'_, T> {
    /// Visits the items of the `chosen` lanes, each with the vector to it.
    #[inline(always)]
    pub fn each(&self, chosen: BVec4A, mut visit: impl FnMut(&T, Vec2)) {
        let mut remaining = chosen.bitmask();
        while remaining != 0 {
            // The remainder changes nothing, but it lets the compiler drop the bounds checks.
            let lane = remaining.trailing_zeros() as usize % QUAD;
            let offset = Vec2::new(self.offset_x.to_array()[lane], self.offset_y.to_array()[lane]);
            visit(&self.items[lane], offset);
            remaining &= remaining - 1;
        }
    }
}
