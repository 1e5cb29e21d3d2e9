//! How a place is shared among those who use it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The slots that a place can have, and the corners of its queue.
pub const MOST_SLOTS: usize = 1000;

/// A place with neither `slots` nor a `capacity` has room for everyone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seating {
    pub slots: Vec<PlaceSlot>,
    /// How many can use a place that has no slots.
    pub capacity: Option<u32>,
    /// The line that agents wait along, from its head. It is empty if there is none.
    pub queue: Vec<Vec2>,
}

/// Where one user of a place stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceSlot {
    pub position: Vec2,
    /// In radians.
    pub heading: Option<f32>,
}

impl Seating {
    pub(super) fn shift(&mut self, by: Vec2) {
        for slot in &mut self.slots {
            slot.position += by;
        }
        for corner in &mut self.queue {
            *corner += by;
        }
    }
}
