//! One agent's move, from its drives to its body one move later.

use glam::Vec2;

use super::avoidance::{Yielding, give_way};
use super::collision::allowed_move;
use super::drive::{Drive, DriveKind};
use super::feet::Feet;
use super::field::StressField;
use super::forces::Forces;
use super::intent::Intent;
use super::momentum::within_acceleration;
use super::motor::{HeldPose, Motor};
use super::mover::{Errand, Mover};
use super::narrows::past_mouths;
use super::nearby::Nearby;
use super::walls::spot_clear_of_door;
use super::{forces, heap, path_following, steps};
use crate::base::AgentId;
use crate::world::{Body, BodyLanguage, Gait, Stance, Target, World};

/// An agent is walking if it wishes for more than a tenth of its top speed. This is the square of that share.
const WALKING_SHARE_SQUARED: f32 = 0.01;

/// Where a move comes in the run of an agent's thinks and moves.
#[derive(Clone, Copy)]
pub struct MoveTiming {
    /// Which of this tick's moves it is, from 0.
    pub move_in_tick: u32,
    /// Whether the agent has thought since its last move.
    pub follows_think: bool,
    /// Whether it takes the whole tick in this move: see `gliding.rs`.
    pub glides: bool,
}

impl MoveTiming {
    /// The length of the move, in seconds.
    #[inline(always)]
    pub(super) fn dt(self, world: &World) -> f32 {
        if self.glides { world.dt() } else { world.move_dt() }
    }
}

impl Motor {
    /// The agent's body one move later. It reads only where the others were, so all can move at once. `known_flocking` is
    /// what its flock drives come to, if that has been worked out.
    #[inline(always)]
    pub fn advance(&mut self, world: &World, id: AgentId, known_flocking: Option<Vec2>, timing: MoveTiming) -> Body {
        if let Some(flocking) = known_flocking
            && let Some(moved) = self.coast(world, id, flocking, timing)
        {
            return moved;
        }
        let limits = self.tightest_limits();
        let mut mover =
            Mover { known_flocking, move_in_tick: timing.move_in_tick, dt: timing.dt(world), ..self.mover(world, id) };
        let Mover { body, group, dt, .. } = mover;
        if let Some(&pose) = self.held.as_deref() {
            self.feet = None;
            return Body { sight_limit: limits.sight_range, crouching: limits.crouching, ..held_body(&mover, pose) };
        }
        if body.language.stance == Stance::Crossing {
            self.wait_on_link(&mover);
            return Body { sight_limit: limits.sight_range, crouching: limits.crouching, ..*body };
        }
        let quarry = self.advance_seeks(&mut mover, timing);
        let mut nearby = Nearby::default();
        nearby.gather(&mover);
        let pause = if group.solid { self.pause(&mover, &nearby) } else { None };
        if let Some(pause) = pause {
            mover.errand = pause.errand;
        }
        if !nearby.contacts.is_empty() {
            self.note_gridlock(&mut mover);
        }
        let intent = self.intent(&mover);

        let yielding = if group.solid {
            let mut yielding = give_way(&mover, &intent, &nearby, &self.patience, quarry);
            let means_to_enter = self.turn.as_ref().is_some_and(|turn| turn.has_business_inside());
            if nearby.crowded_by_wall && !means_to_enter {
                yielding.velocity = past_mouths(&mover, yielding.velocity, intent.wish);
            }
            yielding.body_language.stance = stance(&mover, &intent, pause);
            yielding
        } else {
            self.turn = None;
            let body_language = BodyLanguage { wish: intent.wish, pursued: quarry.into(), ..BodyLanguage::default() };
            Yielding { velocity: intent.velocity, body_language }
        };
        let displacement = allowed_move(&mover, &mut nearby, within_acceleration(&mover, yielding.velocity) * dt);
        let moved = Body {
            position: world.space().wrapped(self.displace(body.position, displacement)),
            velocity: displacement / dt,
            facing: intent.facing,
            language: yielding.body_language,
            sight_limit: limits.sight_range,
            crouching: limits.crouching,
            ..*body
        };
        if group.solid {
            self.patience.observe(intent.wish, moved.velocity, dt / mover.slowness());
        }
        if let Some(feet) = &mut self.feet {
            // A copy, so that other bodies need never be put together in memory.
            feet.follow(&mover, &{ moved });
        }
        moved
    }

    /// The time that a link takes does not count as being stuck.
    #[cold]
    fn wait_on_link(&mut self, mover: &Mover) {
        self.feet = None;
        self.turn = None;
        for drive in &mut self.drives {
            if let DriveKind::Seek(seek) = &mut drive.kind {
                seek.forget_progress(mover);
            }
        }
    }

    /// Adds a displacement to a position, and keeps what rounding takes off for the next.
    #[inline(always)]
    pub(super) fn displace(&mut self, position: Vec2, displacement: Vec2) -> Vec2 {
        if displacement == Vec2::ZERO {
            return position;
        }
        let owed = displacement + self.remainder;
        let displaced = position + owed;
        self.remainder = owed - (displaced - position);
        displaced
    }

    /// Moves each seek drive on along its path. Returns the agent that this one is making for, if there is one; of
    /// several, the last bound.
    #[inline(always)]
    fn advance_seeks(&mut self, mover: &mut Mover, timing: MoveTiming) -> Option<AgentId> {
        let mut quarry = None;
        let silenced_below = self.silencers(mover.world, mover.id).least_priority_that_moves();
        let is_excused = self.turn.as_ref().is_some_and(|turn| turn.is_excused());
        for drive in &mut self.drives {
            if let DriveKind::Seek(seek) = &mut drive.kind {
                mover.has_path |= !seek.path.is_empty();
                path_following::pick_corner(seek, mover);
                if is_excused || drive.priority < silenced_below {
                    seek.forget_progress(mover);
                } else {
                    seek.note_progress(mover);
                }
                seek.note_passing(mover, timing.follows_think);
                if let Target::Agent(agent) = seek.target {
                    quarry = Some(agent);
                }
            }
        }
        quarry
    }

    /// Near a gridlock, those who come out of a narrow way go first, and the others make room.
    #[inline(always)]
    fn note_gridlock(&mut self, mover: &mut Mover) {
        mover.is_near_gridlock = self.turn.as_ref().is_some_and(|turn| turn.is_near_gridlock);
        match self.turn.as_ref().and_then(|turn| turn.way_through) {
            Some(way) if mover.is_near_gridlock => self.patience.leaving = Some(way),
            Some(_) => {}
            None => mover.way_out = self.patience.way_out_of_crowd(),
        }
    }

    /// Why a solid agent does not make for its goals in this move, if it does not.
    #[inline(always)]
    fn pause(&self, mover: &Mover, nearby: &Nearby) -> Option<Pause> {
        if self.pilot.is_some() {
            return None;
        }
        if let Some(spot) = spot_clear_of_door(mover).filter(|_| mover.has_path) {
            return Some(Pause { errand: Errand::StepAside(spot), stance: Stance::Walking });
        }
        if let Some(giving_way) = self.turn.as_ref().and_then(|turn| turn.giving_way.as_ref()) {
            return Some(Pause { errand: giving_way.errand(mover), stance: Stance::GivingWay });
        }
        if nearby.contacts.is_empty() {
            return None;
        }
        let errand = heap::errand(mover, self.only_seek(mover.world, mover.id)?, &nearby.contacts, &self.patience)?;
        Some(Pause { errand, stance: if errand == Errand::Stay { Stance::Settled } else { Stance::Walking } })
    }

    /// What the agent's gait makes of its drives, or of its pilot's steering.
    #[inline(always)]
    fn intent(&mut self, mover: &Mover) -> Intent {
        let piloted;
        let drives = match self.pilot {
            None => &self.drives[..],
            Some(way) => {
                piloted = [Drive::of_pilot(way)];
                &piloted
            }
        };
        match mover.group.gait {
            Gait::Forces => {
                self.feet = None;
                forces::intent(mover, Forces::of(StressField::new(mover).fill(drives)))
            }
            Gait::Steps => {
                let feet = self.feet.get_or_insert_with(|| Box::new(Feet::under(mover.body, mover.radius)));
                steps::intent(mover, feet, drives)
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Pause {
    errand: Errand,
    stance: Stance,
}

#[inline(always)]
fn stance(mover: &Mover, intent: &Intent, pause: Option<Pause>) -> Stance {
    let is_walking = intent.wish.length_squared() > WALKING_SHARE_SQUARED * mover.top_speed * mover.top_speed;
    match pause {
        _ if mover.top_speed == 0.0 => Stance::Fixed,
        Some(pause) => pause.stance,
        None if is_walking => Stance::Walking,
        None => Stance::Idle,
    }
}

/// The body where a game has put it. Others see it move as if it had walked there in this tick.
#[inline(always)]
fn held_body(mover: &Mover, pose: HeldPose) -> Body {
    if mover.move_in_tick > 0 {
        return *mover.body;
    }
    let velocity = mover.world.space().offset(mover.body.position, pose.position) / mover.world.dt();
    let stance = if velocity == Vec2::ZERO { Stance::Fixed } else { Stance::Walking };
    let language =
        BodyLanguage { wish: velocity, way: velocity.normalize_or_zero(), stance, ..BodyLanguage::default() };
    Body { position: pose.position, velocity, facing: pose.facing, language, ..*mover.body }
}
