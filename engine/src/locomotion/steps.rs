//! The `steps` gait: before each footstep, score a fan of candidates by stress and take the least.

use std::f32::consts::PI;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::field::Goal;
use super::{Drive, DriveKind, Field, Intent, Mover, collision};
use crate::geometry::{Segment, angle_between, direction, turn_toward};
use crate::world::{Body, Group};

/// The fan's directions to each side of straight ahead, in degrees, and its lengths as shares of a stride.
const TURNS: [f32; 9] = [0.0, 12.0, 25.0, 40.0, 60.0, 85.0, 115.0, 150.0, 180.0];
const LENGTHS: [f32; 3] = [1.0, 0.6, 0.3];
/// The share of the best gain that turning right round forfeits, which keeps it from dithering.
const REVERSAL: f32 = 0.3;
/// Seconds it stands with its feet apart, in case it is about to walk on.
const PAUSE: f32 = 0.2;
/// The share of the slope of a designer's own stress that a step must gain to be worth taking.
const EFFORT: f32 = 0.3;
const PRINTS: usize = 12;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Foot {
    pub position: Vec2,
    pub facing: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Feet {
    /// Left, then right.
    pub feet: [Foot; 2],
    /// The latest landings, oldest first.
    pub prints: Vec<Foot>,
    /// The foot that is in the air, or will be next.
    swinging: usize,
    step: Option<Step>,
    together: bool,
    /// Seconds since the last landing.
    standing: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Step {
    velocity: Vec2,
    /// Radians that the body turns each tick.
    turn: f32,
    ticks: u32,
    ticks_left: u32,
    lifted: Foot,
}

/// From the middle of a body to where one of its feet rests. With y down, `perp` is to its right.
fn stance(foot: usize, facing: Vec2, group: &Group) -> Vec2 {
    facing.perp() * group.radius * if foot == 0 { -0.42 } else { 0.42 }
}

impl Feet {
    pub(super) fn under(body: &Body, group: &Group) -> Self {
        let feet =
            [0, 1].map(|foot| Foot { position: body.position + stance(foot, body.facing, group), facing: body.facing });
        Self { feet, prints: Vec::new(), swinging: 0, step: None, together: true, standing: 0.0 }
    }

    pub fn settled(&self) -> bool {
        self.together && self.step.is_none()
    }

    pub(super) fn intent(&mut self, mover: &Mover, drives: &[Drive]) -> Intent {
        if self.step.is_none() {
            self.step = self.choose(mover, Field::new(mover).fill(drives));
        }
        let Step { velocity: wish, turn, .. } = self.step.unwrap_or(Step {
            velocity: Vec2::ZERO,
            turn: 0.0,
            ticks: 0,
            ticks_left: 0,
            lifted: self.feet[0],
        });
        let wish = wish.clamp_length_max(mover.speed);
        // The body eases from one step's velocity into the next.
        let response = (mover.dt / 0.09).min(1.0);
        let velocity = mover.body.velocity.lerp(wish, response).clamp_length_max(mover.speed);
        let velocity = if wish == Vec2::ZERO && velocity.length() < 0.01 { Vec2::ZERO } else { velocity };
        let facing =
            if turn == 0.0 { mover.body.facing } else { direction(turn).rotate(mover.body.facing).normalize() };
        let bound_somewhere = drives.iter().any(|drive| matches!(drive.kind, DriveKind::Seek(_) | DriveKind::Steer(_)));
        Intent { velocity, facing, wish, bound_somewhere, response }
    }

    fn choose(&mut self, mover: &Mover, field: &mut Field) -> Option<Step> {
        let Mover { body, group, speed, dt, .. } = *mover;
        let ticks_for = |seconds: f32| (seconds / dt).round().max(1.0) as u32;
        let ticks = ticks_for(step_seconds(mover));
        let seconds = ticks as f32 * dt;
        if let Some(acceleration) = field.flocking.filter(|_| speed > 0.0) {
            field.goals.push(Goal::paced((body.velocity + acceleration * seconds) / speed, 1.0));
        }
        let stride = least_stress(mover, field, speed * seconds);
        let aim = field.face.unwrap_or_else(|| stride.normalize_or(body.facing));
        let mut turn = angle_between(body.facing, turn_toward(body.facing, aim, Vec2::Y));
        let walking = stride != Vec2::ZERO;
        if !walking {
            let middle =
                self.feet[0].position + mover.world.space().offset(self.feet[0].position, self.feet[1].position) / 2.0;
            let shoved = mover.world.space().distance(middle, body.position) > group.radius * 0.6;
            if self.together && turn.abs() < 0.01 && !shoved {
                return None;
            }
            if !self.together {
                // The second half of a cycle: the trailing foot comes up beside the other before any more turning.
                if field.face.is_none() && self.standing < PAUSE && !shoved {
                    return None;
                }
                turn = 0.0;
            }
        }
        if self.together && turn.abs() > 0.01 {
            self.swinging = usize::from(turn > 0.0);
        }
        self.together = !walking && !self.together;
        let ticks = if walking { ticks } else { ticks_for(0.22) };
        Some(Step {
            velocity: stride / seconds,
            turn: turn / ticks as f32,
            ticks,
            ticks_left: ticks,
            lifted: self.feet[self.swinging],
        })
    }

    /// Swings the free foot toward a spot half a stride ahead of where the body will be when it lands.
    pub(super) fn follow(&mut self, mover: &Mover, body: &Body) {
        let space = mover.world.space();
        if space.distance(self.feet[1 - self.swinging].position, body.position)
            > 4.0 * mover.group.radius + mover.group.speed * (1.0 + 2.0 * mover.dt)
        {
            // The rules have moved it.
            *self = Self::under(body, mover.group);
        }
        let Some(step) = &mut self.step else {
            self.standing += mover.dt;
            return;
        };
        step.ticks_left -= 1;
        let lead = body.velocity * mover.dt * (step.ticks_left as f32 + step.ticks as f32 / 2.0);
        let facing = direction(step.turn * step.ticks_left as f32).rotate(body.facing);
        let landing = collision::along_walls(mover, lead) + body.position + stance(self.swinging, facing, mover.group);
        let done = 1.0 - step.ticks_left as f32 / step.ticks as f32;
        let eased = done * done * (3.0 - 2.0 * done);
        self.feet[self.swinging] = Foot {
            position: space.wrapped(step.lifted.position + space.offset(step.lifted.position, landing) * eased),
            facing: step.lifted.facing.lerp(facing, eased).normalize_or(facing),
        };
        if step.ticks_left == 0 {
            if self.prints.len() == PRINTS {
                self.prints.remove(0);
            }
            self.prints.push(self.feet[self.swinging]);
            (self.swinging, self.step, self.standing) = (1 - self.swinging, None, 0.0);
        }
    }
}

pub(super) fn step_seconds(mover: &Mover) -> f32 {
    (2.4 * mover.group.radius / mover.speed).clamp(0.2, 0.5)
}

/// The moves of the body that the next footstep could make without meeting a wall, each with its stress.
pub(super) fn candidates(mover: &Mover, field: &Field, stride: f32) -> SmallVec<[(Vec2, f32); 64]> {
    let Mover { body, group, .. } = *mover;
    // The sharper the turn, the shorter the step, unless it is walking sideways on purpose.
    let shortest = (group.min_speed / mover.speed).min(1.0) * stride;
    let longest = |way: Vec2| match way.dot(body.facing) {
        ahead if ahead > 0.6 || field.face.is_some() => stride,
        ahead => (stride * if ahead > 0.0 { 0.6 } else { 0.3 }).max(shortest),
    };
    let fan = TURNS
        .iter()
        .flat_map(|&turn| [turn, -turn])
        .skip(1)
        .map(|turn| direction(turn * PI / 180.0).rotate(body.facing));
    let fan = fan.flat_map(|way| LENGTHS.map(|share| way * share * stride));
    // Beside the fan, the very way that it is pulled, so that it neither zigzags nor overshoots.
    let direct = field.goals.iter().map(|goal| goal.direction * goal.distance.min(goal.pace * stride));
    let direct = direct
        .chain([field.pull().normalize_or_zero() * stride])
        .flat_map(|step| [step, collision::along_walls(mover, step)]);

    let walls = collision::walls_within(mover, stride);
    // Without a price on walking, it would stride round a ring of equal stress for ever, for a hair's gain a step.
    let effort = EFFORT * field.custom_steepness();
    let mut scored: SmallVec<[(Vec2, f32); 64]> = SmallVec::new();
    for step in direct.chain(fan).filter(|step| step.length() > 1e-3) {
        let way = step.normalize();
        let step = step.clamp_length(shortest, longest(way));
        let swept = Segment::new(body.position, body.position + step);
        if walls
            .iter()
            .all(|&wall| !swept.within(wall, (wall.distance_to(body.position) - 0.002).min(group.radius - 0.01)))
        {
            scored.push((step, field.stress(step, field.face.unwrap_or(way), stride) + effort * step.length()));
        }
    }
    scored
}

/// The move of the body that the next footstep should make; zero to stand still.
fn least_stress(mover: &Mover, field: &Field, stride: f32) -> Vec2 {
    let Mover { body, group, .. } = *mover;
    if stride <= 0.0 || (field.is_calm() && group.min_speed == 0.0) {
        return Vec2::ZERO;
    }
    let scored = candidates(mover, field, stride);
    let firmness: f32 = field.goals.iter().map(|goal| goal.weight.abs()).sum();
    let standing = field.stress(Vec2::ZERO, body.facing, stride);
    let gain = standing - scored.iter().map(|&(_, stress)| stress).fold(f32::MAX, f32::min);
    if group.min_speed == 0.0 && gain <= 0.02 * stride * firmness + 1e-5 {
        return Vec2::ZERO;
    }
    let reversal = |step: Vec2| REVERSAL * gain.abs() * (1.0 - step.normalize().dot(body.facing)) / 2.0;
    let cost = |&(step, stress): &(Vec2, f32)| stress + if field.face.is_some() { 0.0 } else { reversal(step) };
    // The first of equals wins: the direct way, then the straightest.
    scored.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(Vec2::ZERO, |&(step, _)| step)
}
