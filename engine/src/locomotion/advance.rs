//! One agent's move, from its drives to its body one tick later.

use super::avoidance::{Yielding, give_way};
use super::collision::allowed_move;
use super::crowd_flocking::Flocking;
use super::drive::{Drive, DriveKind};
use super::feet::Feet;
use super::field::StressField;
use super::intent::Intent;
use super::motor::{HeldPose, Motor};
use super::mover::Mover;
use super::nearby::Nearby;
use super::{forces, path_following, steps};
use crate::base::AgentId;
use crate::world::{Body, BodyLanguage, Gait, Target, World};

impl Motor {
    /// The agent's body one tick later. It reads only where the others were, so all can move at once.
    #[inline]
    pub fn advance(&mut self, world: &World, id: AgentId, flocking: &Flocking) -> Body {
        let limits = self.tightest_limits();
        let mover = Mover { known_flocking: flocking.push_on(world, id, self), ..Mover::new(world, id, limits.speed) };
        let Mover { body, group, dt, .. } = mover;
        if let Some(&pose) = self.held.as_deref() {
            self.feet = None;
            return Body { sight_limit: limits.sight_range, ..held_body(&mover, pose) };
        }
        let quarry = self.advance_seeks(&mover);
        let intent = self.intent(&mover);

        let mut nearby = Nearby::default();
        nearby.gather(&mover);
        let yielding = if group.solid {
            give_way(&mover, &intent, &nearby, &self.patience, quarry)
        } else {
            let body_language = BodyLanguage { wish: intent.wish, pursued: quarry, ..BodyLanguage::default() };
            Yielding { velocity: intent.velocity, body_language }
        };
        let displacement = allowed_move(&mover, &mut nearby, yielding.velocity * dt);
        let moved = Body {
            position: world.space().wrapped(body.position + displacement),
            velocity: displacement / dt,
            facing: intent.facing,
            language: yielding.body_language,
            sight_limit: limits.sight_range,
            ..*body
        };
        if group.solid {
            self.patience.observe(intent.wish, moved.velocity, dt);
        }
        if let Some(feet) = &mut self.feet {
            feet.follow(&mover, &moved);
        }
        moved
    }

    /// Moves each seek drive on along its path. Returns the agent that this one is making for, if there is one; of
    /// several, the last bound.
    #[inline(always)]
    fn advance_seeks(&mut self, mover: &Mover) -> Option<AgentId> {
        let mut quarry = None;
        for drive in &mut self.drives {
            if let DriveKind::Seek(seek) = &mut drive.kind {
                path_following::pick_corner(seek, mover);
                seek.note_progress(mover);
                if let Target::Agent(agent) = seek.target {
                    quarry = Some(agent);
                }
            }
        }
        quarry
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
                forces::intent(mover, StressField::new(mover).fill(drives))
            }
            Gait::Steps => {
                let feet = self.feet.get_or_insert_with(|| Box::new(Feet::under(mover.body, mover.group)));
                steps::intent(mover, feet, drives)
            }
        }
    }
}

/// The body where a game has put it. Others see it move as if it had walked there.
#[inline(always)]
fn held_body(mover: &Mover, pose: HeldPose) -> Body {
    let velocity = mover.world.space().offset(mover.body.position, pose.position) / mover.dt;
    let body_language = BodyLanguage { wish: velocity, way: velocity.normalize_or_zero(), ..BodyLanguage::default() };
    Body { position: pose.position, velocity, facing: pose.facing, language: body_language, ..*mover.body }
}
