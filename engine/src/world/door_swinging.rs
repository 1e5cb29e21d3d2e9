//! How doors open and close, and give way to bodies.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::barrier::Medium;
use super::door::{Door, DoorState};
use super::state::World;
use crate::base::{DoorId, FloorId};
use crate::geometry::Segment;

/// Seconds that an opening door waits against a body before it swings to its other side.
const PATIENCE: f32 = 1.5;
/// Radians that a door turns between two looks, so that a fast door cannot jump over a body.
const TURN_BETWEEN_LOOKS: f32 = 0.05;
/// Metres that its tip moves, if that is less.
const TIP_STRIDE: f32 = 0.05;

impl World {
    /// Starts a door closing, or opening away from whoever stands at `from`.
    pub fn swing(&mut self, id: DoorId, open: bool, from: Option<Vec2>) {
        let door = &self.level.doors[id.index()];
        let state = &mut self.state.doors[id.index()];
        state.goal = match from {
            _ if !open => 0.0,
            // A door that is already on its way carries on, or two agents could flap it between them for ever.
            _ if state.goal != 0.0 => state.goal,
            _ if state.angle != 0.0 => door.limit(state.angle > 0.0),
            Some(from) => door.limit(door.line.vector().perp_dot(self.level.space.offset(door.line.a, from)) < 0.0),
            None => door.roomier_limit(),
        };
    }

    /// Moves every swinging door on by one move, unless a body is in its way.
    pub fn swing_doors(&mut self) {
        for (index, door) in self.level.doors.iter().enumerate() {
            let before = self.state.doors[index];
            let mut state = self.turned(door, before);
            let is_held_up = state.angle == before.angle && state.angle != state.goal;
            state.seconds_held_up = if is_held_up { state.seconds_held_up + self.move_dt() } else { 0.0 };
            if state.seconds_held_up > PATIENCE && state.goal != 0.0 {
                state.goal = door.limit(state.goal < 0.0);
                state.seconds_held_up = 0.0;
            }
            self.state.doors[index] = state;
        }
    }

    /// A door after as much of one move's turn as the bodies allow.
    fn turned(&self, door: &Door, mut state: DoorState) -> DoorState {
        let mut turn_left = FRAC_PI_2 / door.swing_seconds * self.move_dt();
        let largest_turn = TURN_BETWEEN_LOOKS.min(TIP_STRIDE / door.length());
        while turn_left > 0.0 && state.angle != state.goal {
            let turn = turn_left.min(largest_turn);
            let next = DoorState { angle: state.goal.clamp(state.angle - turn, state.angle + turn), ..state };
            let is_solid = !next.is_open() && door.frame.barrier.blocks.has(Medium::Bodies);
            if is_solid
                && self.leaf_meets_body(door.frame.floor, state.leaf(door.line), next.leaf(door.line), state.is_open())
            {
                break;
            }
            state = next;
            turn_left -= turn;
        }
        state
    }

    /// A leaf may always move away from a body, unless it is only now becoming solid.
    fn leaf_meets_body(&self, floor: FloorId, before: Segment, after: Segment, is_becoming_solid: bool) -> bool {
        let mut meets = false;
        self.floor(floor).crowd.around(after.a, after.vector().length() + self.largest_radius, |other, offset| {
            let position = after.a + offset;
            let distance = after.distance_to(position);
            meets |= distance < other.radius && (is_becoming_solid || distance < before.distance_to(position) - 1e-4);
        });
        meets
    }
}
