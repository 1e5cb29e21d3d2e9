//! Hinged doors.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Fixture, World};
use crate::base::DoorId;
use crate::geometry::{Segment, direction};

/// Past this angle a door counts as open, and its leaf is in nobody's way.
const OPEN: f32 = 80.0 * PI / 180.0;

/// Seconds that an opening door waits against a body before it swings to its other side.
const TRY_OTHER_WAY: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub frame: Fixture,
    /// The leaf when closed, hinge first.
    pub line: Segment,
    pub starts_open: bool,
    pub starts_locked: bool,
    /// Seconds to swing through a right angle.
    pub swing_seconds: f32,
    /// How far it opens each way before it meets a wall: a negative angle and a positive one.
    pub limits: [f32; 2],
}

impl Door {
    pub fn length(&self) -> f32 {
        self.line.span().length()
    }

    pub(super) fn room_to_swing(&self, is_solid: impl Fn(Vec2) -> bool) -> [f32; 2] {
        [-1.0f32, 1.0].map(|way| {
            // Not right at the hinge, which may be set into its wall.
            let fits = |angle: &f32| {
                [0.35, 0.7, 1.0]
                    .into_iter()
                    .all(|share| !is_solid(self.line.a + direction(angle * way).rotate(self.line.span()) * share))
            };
            let wider = (1..=8).map(|step| FRAC_PI_2 + step as f32 * PI / 18.0);
            wider.take_while(fits).last().unwrap_or(FRAC_PI_2) * way
        })
    }

    pub fn initial_state(&self) -> DoorState {
        let angle = if self.starts_open { self.roomier_limit() } else { 0.0 };
        DoorState { angle, goal: angle, locked: self.starts_locked, held: 0.0 }
    }

    fn roomier_limit(&self) -> f32 {
        if -self.limits[0] > self.limits[1] { self.limits[0] } else { self.limits[1] }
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
    pub held: f32,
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
            Segment::new(closed.a, closed.a + direction(self.angle).rotate(closed.span()))
        }
    }
}

impl World {
    /// Starts a door closing, or opening away from whoever stands at `from`.
    pub fn swing(&mut self, id: DoorId, open: bool, from: Option<Vec2>) {
        let (door, space) = (&self.level.doors[id.index()], self.level.space);
        let state = &mut self.state.doors[id.index()];
        let side = |positive: bool| door.limits[usize::from(positive)];
        state.goal = match from {
            _ if !open => 0.0,
            // A door that is already on its way carries on, or two agents could flap it between them for ever.
            _ if state.goal != 0.0 => state.goal,
            _ if state.angle != 0.0 => side(state.angle > 0.0),
            Some(from) => side(door.line.span().perp_dot(space.offset(door.line.a, from)) < 0.0),
            None => door.roomier_limit(),
        };
    }

    /// Moves every swinging door on by one tick, unless a body is in its way.
    pub fn swing_doors(&mut self) {
        for (index, door) in self.level.doors.iter().enumerate() {
            let mut state = self.state.doors[index];
            let mut left = FRAC_PI_2 / door.swing_seconds * self.dt();
            // Small turns, so that the tip of a fast door cannot jump over a body.
            let stride = 0.05 / door.length().max(0.5);
            while left > 0.0 && state.angle != state.goal {
                let turn = left.min(stride);
                let angle = state.goal.clamp(state.angle - turn, state.angle + turn);
                let next = DoorState { angle, ..state };
                if !next.is_open() && self.leaf_meets_body(state.leaf(door.line), next.leaf(door.line), state.is_open())
                {
                    break;
                }
                state = next;
                left -= turn;
            }
            state.held = if state.angle == self.state.doors[index].angle && state.angle != state.goal {
                state.held + self.dt()
            } else {
                0.0
            };
            if state.held > TRY_OTHER_WAY && state.goal != 0.0 {
                (state.goal, state.held) = (door.limits[usize::from(state.goal < 0.0)], 0.0);
            }
            self.state.doors[index] = state;
        }
    }

    /// A leaf may always move away from a body, unless it is only now becoming solid.
    fn leaf_meets_body(&self, before: Segment, after: Segment, becoming_solid: bool) -> bool {
        let mut met = false;
        self.crowd.around(after.a, after.span().length() + self.widest, |other, offset| {
            let at = after.a + offset;
            let distance = after.distance_to(at);
            met |= distance < other.radius && (becoming_solid || distance < before.distance_to(at) - 1e-4);
        });
        met
    }
}
