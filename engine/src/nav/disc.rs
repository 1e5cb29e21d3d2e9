//! The ground that a standing body denies to the centre of a walker.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::base::AgentId;
use crate::geometry::{Contour, direction};
use crate::world::{FIRMNESS, StandingBody};

/// The sides of a disc's outline. With this many, its corners stay within the give of two bodies that touch, so a gap
/// exactly as wide as a walker is open.
const SIDES: u32 = 24;
/// A path keeps this share of the distance between two centres more than the bodies need, or `LEAST_SPARE` metres if
/// that is more. So rounding never opens a gap that a body cannot pass.
const SPARE_SHARE: f32 = 0.005;
const LEAST_SPARE: f32 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Disc {
    pub body: AgentId,
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    pub fn of(body: StandingBody, walker_radius: f32) -> Self {
        let apart = body.radius + walker_radius;
        Self { body: body.id, centre: body.position, radius: apart * FIRMNESS + (apart * SPARE_SHARE).max(LEAST_SPARE) }
    }

    /// The furthest that a disc's outline reaches beyond its body's skin, for a walker of this radius.
    pub fn reach(walker_radius: f32) -> f32 {
        walker_radius + LEAST_SPARE
    }

    /// A polygon drawn around the circle.
    pub fn outline(&self) -> Contour {
        let spoke = self.radius / direction(PI / SIDES as f32).x;
        (0..SIDES).map(|side| self.centre + direction((side as f32 + 0.5) * TAU / SIDES as f32) * spoke).collect()
    }
}
