//! Hinged doors.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::fixture::Fixture;
use crate::geometry::{Segment, direction};

/// Past this angle a door counts as open, and its leaf is in nobody's way.
const OPEN: f32 = 80.0 * PI / 180.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub frame: Fixture,
    /// The leaf when closed, hinge first.
    pub line: Segment,
    pub starts_open: bool,
    pub starts_locked: bool,
    /// Seconds to swing through a right angle.
    pub swing_seconds: f32,
    pub limits: SwingLimits,
}

/// How far a door opens each way before it meets a wall, in radians from closed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SwingLimits {
    negative: f32,
    positive: f32,
}

impl Door {
    pub fn length(&self) -> f32 {
        self.line.vector().length()
    }

    pub(super) fn room_to_swing(&self, is_solid: impl Fn(Vec2) -> bool) -> SwingLimits {
        let furthest = |way: f32| {
            // Not right at the hinge, which may be set into its wall.
            let fits = |angle: &f32| {
                [0.35, 0.7, 1.0]
                    .into_iter()
                    .all(|share| !is_solid(self.line.a + direction(angle * way).rotate(self.line.vector()) * share))
            };
            let wider = (1..=8).map(|step| FRAC_PI_2 + step as f32 * PI / 18.0);
            wider.take_while(fits).last().unwrap_or(FRAC_PI_2) * way
        };
        SwingLimits { negative: furthest(-1.0), positive: furthest(1.0) }
    }

    pub fn initial_state(&self) -> DoorState {
        let angle = if self.starts_open { self.roomier_limit() } else { 0.0 };
        DoorState { angle, goal: angle, locked: self.starts_locked, seconds_held_up: 0.0 }
    }

    /// How far it opens toward positive angles, or toward negative ones.
    pub(super) fn limit(&self, positive: bool) -> f32 {
        if positive { self.limits.positive } else { self.limits.negative }
    }

    pub(super) fn roomier_limit(&self) -> f32 {
        self.limit(self.limits.positive >= -self.limits.negative)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DoorState {
    /// Radians from closed.
    pub angle: f32,
    /// The angle it is swinging to.
    pub goal: f32,
    pub locked: bool,
    /// Seconds that a body has been holding it up.
    pub seconds_held_up: f32,
}

impl DoorState {
    pub fn is_open(&self) -> bool {
        self.angle.abs() >= OPEN
    }

    /// Locked and not standing open, so that no path leads through it.
    pub fn is_barred(&self) -> bool {
        self.locked && !self.is_open()
    }

    pub fn leaf(&self, closed: Segment) -> Segment {
        if self.angle == 0.0 {
            closed
        } else {
            Segment::new(closed.a, closed.a + direction(self.angle).rotate(closed.vector()))
        }
    }
}
