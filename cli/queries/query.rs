//! One query, and what can be wrong with a line.

use zaroff_engine::Vec2;

pub struct Query {
    pub start: Vec2,
    pub goal: Vec2,
    /// The size of the map in the units of the query. `None` if those are metres.
    pub map_size: Option<Vec2>,
}

impl Query {
    /// The start and the goal in metres, in a world of this size.
    pub fn in_metres(&self, world_size: Vec2) -> [Vec2; 2] {
        let scale = self.map_size.map_or(Vec2::ONE, |map_size| world_size / map_size);
        [self.start * scale, self.goal * scale]
    }
}

pub struct Remark {
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}
