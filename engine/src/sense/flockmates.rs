//! What one agent sees of its flockmates.

use glam::Vec2;

use super::eye::Eye;
use super::tally::Tally;
use crate::world::Selector;

/// The push from a flockmate at no distance, at a separation of 1, in metres a second squared.
pub(super) const STRONGEST_PUSH: f32 = 10.0;

/// One agent's look at some others.
#[derive(Clone, Copy)]
pub struct FlockQuery<'a> {
    pub eye: Eye<'a>,
    /// Who counts as a flockmate.
    pub selector: &'a Selector,
    /// Flockmates nearer than this many metres crowd the agent.
    pub spacing: f32,
    /// Whether each of those adds its plain offset to the crowding, rather than a push that grows as it closes in.
    pub linear: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flockmates {
    pub tally: Tally,
    /// The sum of a vector toward each flockmate that crowds the agent.
    pub crowding: Vec2,
}

impl FlockQuery<'_> {
    /// `flock_lanes.rs` works out the same sums for eight queries at once, so a change here must be made there too.
    pub fn flockmates(&self) -> Flockmates {
        let mut flockmates = Flockmates::default();
        self.eye.each(self.selector, |other, offset| {
            let distance_squared = offset.length_squared();
            flockmates.tally.add(other, offset);
            if distance_squared > 0.0 && distance_squared < self.spacing * self.spacing {
                let scale = if self.linear {
                    1.0
                } else {
                    (1.0 / distance_squared.sqrt() - 1.0 / self.spacing) * STRONGEST_PUSH
                };
                flockmates.crowding += offset * scale;
            }
        });
        flockmates
    }
}
