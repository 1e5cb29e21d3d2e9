//! The feet of an agent in the `steps` gait, and how they follow its body.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mover::Mover;
use super::walls::slide_along_walls;
use crate::geometry::direction;
use crate::world::Body;

/// How far each foot rests from the middle of the body, in radii.
const STANCE_RADII: f32 = 0.42;
/// Footprints kept, for drawing.
const MOST_PRINTS: usize = 12;
/// A body cannot have walked further from its planted foot than this many radii, plus what it covers in
/// `LONGEST_WALK_SECONDS` and two moves.
const LONGEST_REACH_RADII: f32 = 4.0;
const LONGEST_WALK_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Foot {
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

/// Its value is the foot's index in `Feet::feet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FootSide {
    Left = 0,
    Right = 1,
}

impl FootSide {
    fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// From the middle of a body to where this foot rests. With y down, `perp` is to the body's right.
    fn stance(self, facing: Vec2, radius: f32) -> Vec2 {
        let radii_to_the_right = match self {
            Self::Left => -STANCE_RADII,
            Self::Right => STANCE_RADII,
        };
        facing.perp() * radius * radii_to_the_right
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Feet {
    /// By `FootSide`.
    pub feet: [Foot; 2],
    /// The latest landings, oldest first.
    pub prints: Vec<Foot>,
    /// The foot that is in the air, or will be next.
    pub swinging: FootSide,
    /// The step that is under way.
    pub step: Option<Footstep>,
    /// Whether the feet are side by side, or will be when this step lands.
    pub together: bool,
    /// Seconds since the last landing.
    pub seconds_standing: f32,
}

/// One step, from lifting a foot to landing it. The agent keeps to it, whatever its drives say meanwhile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Footstep {
    /// The velocity that the body wishes for.
    pub velocity: Vec2,
    /// Radians that the body turns in each move.
    pub turn_per_move: f32,
    /// The length of the whole step, in moves.
    pub moves: u32,
    /// At least 1.
    pub moves_left: u32,
    /// Where the swinging foot was lifted from.
    pub lifted: Foot,
}

impl Feet {
    /// Feet at rest, side by side under a body.
    pub(super) fn under(body: &Body, radius: f32) -> Self {
        let at_rest =
            |side: FootSide| Foot { position: body.position + side.stance(body.facing, radius), facing: body.facing };
        Self {
            feet: [at_rest(FootSide::Left), at_rest(FootSide::Right)],
            prints: Vec::new(),
            swinging: FootSide::Left,
            step: None,
            together: true,
            seconds_standing: 0.0,
        }
    }

    #[inline]
    pub(super) fn foot(&self, side: FootSide) -> Foot {
        self.feet[side as usize]
    }

    pub(super) fn are_settled(&self) -> bool {
        self.together && self.step.is_none()
    }

    /// Takes the step under way on by one move. `moved` is the body after that move.
    pub(super) fn follow(&mut self, mover: &Mover, moved: &Body) {
        if self.were_left_behind(mover, moved) {
            *self = Self::under(moved, mover.radius);
        }
        let Some(step) = &mut self.step else {
            self.seconds_standing += mover.dt;
            return;
        };
        step.moves_left -= 1;
        let foot = swung_foot(mover, moved, step, self.swinging);
        self.feet[self.swinging as usize] = foot;
        if step.moves_left == 0 {
            self.land(foot);
        }
    }

    /// Whether the body is further off than it could have walked, which means that the rules have moved it.
    #[inline]
    fn were_left_behind(&self, mover: &Mover, moved: &Body) -> bool {
        let Mover { world, id, dt, .. } = *mover;
        let planted = self.foot(self.swinging.other());
        let longest_reach = LONGEST_REACH_RADII * mover.radius + world.speed_of(id) * (LONGEST_WALK_SECONDS + 2.0 * dt);
        world.space().distance(planted.position, moved.position) > longest_reach
    }

    fn land(&mut self, foot: Foot) {
        if self.prints.len() == MOST_PRINTS {
            self.prints.remove(0);
        }
        self.prints.push(foot);
        self.swinging = self.swinging.other();
        self.step = None;
        self.seconds_standing = 0.0;
    }
}

/// The foot in the air, on its way to a point half a stride ahead of where the body will be when it lands.
#[inline(always)]
fn swung_foot(mover: &Mover, moved: &Body, step: &Footstep, side: FootSide) -> Foot {
    let space = mover.world.space();
    let moves = step.moves as f32;
    let moves_left = step.moves_left as f32;
    let lead = moved.velocity * mover.dt * (moves_left + moves / 2.0);
    let landing_facing = direction(step.turn_per_move * moves_left).rotate(moved.facing);
    let landing = slide_along_walls(mover, lead) + moved.position + side.stance(landing_facing, mover.radius);
    let eased = smoothstep(1.0 - moves_left / moves);
    Foot {
        position: space.wrapped(step.lifted.position + space.offset(step.lifted.position, landing) * eased),
        facing: step.lifted.facing.lerp(landing_facing, eased).normalize_or(landing_facing),
    }
}

/// Runs from 0 to 1 as `share` does, but starts and ends slowly.
#[inline(always)]
fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}
