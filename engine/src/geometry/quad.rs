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

/// The places of the items that a query has chosen, until it visits them. It is filled without a branch.
pub(super) struct ChosenPlaces {
    places: [u32; Self::ROOM + QUAD],
    count: usize,
}

impl ChosenPlaces {
    const ROOM: usize = 16;

    /// By bitmask: the lanes whose bits are set, in order, and then zeros.
    const LANES: [[u32; QUAD]; 1 << QUAD] = {
        let mut table = [[0; QUAD]; 1 << QUAD];
        let mut mask = 0;
        while mask < table.len() {
            let mut remaining = mask;
            let mut count = 0;
            while remaining != 0 {
                table[mask][count] = remaining.trailing_zeros();
                remaining &= remaining - 1;
                count += 1;
            }
            mask += 1;
        }
        table
    };
    /// By bitmask. Not every x86-64 processor has an instruction for it.
    const LANE_COUNTS: [u8; 1 << QUAD] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

    #[inline(always)]
    pub fn new() -> Self {
        Self { places: [0; Self::ROOM + QUAD], count: 0 }
    }

    /// Adds the lanes of the quad that starts at `first_place`. It must not be full.
    #[inline(always)]
    pub fn add(&mut self, first_place: u32, mask: u32) {
        let mask = mask as usize % Self::LANES.len();
        let count = self.count % Self::ROOM;
        self.places[count..count + QUAD].copy_from_slice(&Self::LANES[mask].map(|lane| first_place + lane));
        self.count = count + usize::from(Self::LANE_COUNTS[mask]);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.count >= Self::ROOM
    }

    /// Gives the places, and starts again with none.
    #[inline(always)]
    pub fn take(&mut self) -> &[u32] {
        &self.places[..std::mem::take(&mut self.count)]
    }
}
