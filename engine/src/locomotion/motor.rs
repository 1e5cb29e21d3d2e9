//! Everything about how one agent moves that others cannot see.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::claim::Claim;
use super::cross::{Cross, CrossStage};
use super::drive::{Drive, DriveKind};
use super::feet::Feet;
use super::field::read_alone;
use super::mover::Mover;
use super::patience::Patience;
use super::pose::Posture;
use super::priority::Silencers;
use super::seek::Seek;
use super::turn::Turn;
use crate::base::AgentId;
use crate::sense::Eye;
use crate::world::{Upheaval, World};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motor {
    /// The first drive is stored inline, since most agents have one and every tick reads it.
    pub drives: SmallVec<[Drive; 1]>,
    /// Only an agent in the `steps` gait has feet.
    pub feet: Option<Box<Feet>>,
    pub patience: Patience,
    /// The way that a person is steering the agent, as a share of top speed. It takes the place of the drives.
    pub pilot: Option<Vec2>,
    /// Boxed, since few agents are ever held.
    pub held: Option<Box<HeldPose>>,
    /// Only an agent at a narrow way has a turn.
    pub turn: Option<Box<Turn>>,
    /// The part of its moves that was too fine for its position to hold, and is owed to the next. Far from the origin,
    /// a slow agent would otherwise go too fast, or not at all.
    pub remainder: Vec2,
}

/// Where a game has put an agent. The agent stays there, whatever its drives say, until it is released.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HeldPose {
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

/// The tightest of the limits that an agent's `limit` and `crouch` drives set. A number is `f32::MAX` if there is none.
#[derive(Clone, Copy, Debug)]
pub struct DriveLimits {
    pub speed: f32,
    pub sight_range: f32,
    pub crouching: bool,
}

impl Motor {
    #[inline]
    pub fn tightest_limits(&self) -> DriveLimits {
        let mut limits = DriveLimits { speed: f32::MAX, sight_range: f32::MAX, crouching: false };
        for drive in &self.drives {
            match drive.kind {
                DriveKind::Limit { speed, sight_range } => {
                    limits.speed = limits.speed.min(speed);
                    limits.sight_range = limits.sight_range.min(sight_range);
                }
                DriveKind::Crouch => limits.crouching |= drive.weight != 0.0,
                _ => {}
            }
        }
        limits
    }

    /// The seek that the agent is following, if that is the only drive that says where it is to go.
    #[inline]
    pub(super) fn only_seek(&self, world: &World, agent: AgentId) -> Option<&Seek> {
        let is_goal =
            |drive: &&Drive| drive.weight != 0.0 && matches!(drive.kind, DriveKind::Seek(_) | DriveKind::Steer(_));
        let top_priority = self.drives.iter().filter(is_goal).map(|drive| drive.priority).reduce(f32::max)?;
        let mut goals = self.drives.iter().filter(is_goal).filter(|drive| drive.priority == top_priority);
        let goal = goals.next()?;
        let DriveKind::Seek(seek) = &goal.kind else { return None };
        let is_alone = goal.weight > 0.0 && goals.next().is_none();
        (is_alone && !self.is_silenced(goal, world, agent)).then_some(seek)
    }

    /// The agent at the start of a move, with its speed cut by any `limit` or `hold`, and by its followers.
    #[inline(always)]
    pub(super) fn mover<'a>(&self, world: &'a World, agent: AgentId) -> Mover<'a> {
        let holds = |drive: &Drive| {
            matches!(drive.kind, DriveKind::Hold) && drive.weight != 0.0 && !self.is_silenced(drive, world, agent)
        };
        let mut speed_limit = if self.drives.iter().any(holds) { 0.0 } else { self.tightest_limits().speed };
        if !world.claims.paces.is_empty() && self.pilot.is_none() {
            speed_limit = speed_limit.min(world.pace_asked_of(agent));
        }
        Mover::new(world, agent, speed_limit)
    }

    #[inline]
    pub(super) fn silencers(&self, world: &World, agent: AgentId) -> Silencers<'_> {
        let read = |drive: &Drive| read_alone(&Mover::new(world, agent, self.tightest_limits().speed), drive);
        Silencers::among(&self.drives, read)
    }

    /// The drive of higher priority that silences one of this motor's drives now, if any does.
    #[inline]
    pub fn silencer_of(&self, drive: &Drive, world: &World, agent: AgentId) -> Option<&Drive> {
        self.silencers(world, agent).of(drive)
    }

    #[inline]
    pub(super) fn is_silenced(&self, drive: &Drive, world: &World, agent: AgentId) -> bool {
        self.silencer_of(drive, world, agent).is_some()
    }

    /// Marks each path that the level has changed across as cut.
    pub fn check_paths(&mut self, world: &World, agent: AgentId, upheavals: &[Upheaval]) {
        for drive in &mut self.drives {
            if let DriveKind::Seek(seek) = &mut drive.kind {
                seek.is_cut |= seek.is_spoilt_by(world, agent, upheavals);
            }
        }
    }

    /// The first of its drives that has yet to take it across a link.
    pub fn pending_cross(&mut self) -> Option<&mut Cross> {
        self.drives.iter_mut().find_map(|drive| match &mut drive.kind {
            DriveKind::Cross(cross) if cross.stage != CrossStage::Across => Some(cross),
            _ => None,
        })
    }

    /// Each with its drive.
    pub fn claims(&self) -> impl Iterator<Item = (&Drive, &Claim)> {
        self.drives.iter().filter_map(|drive| match &drive.kind {
            DriveKind::Claim(claim) => Some((drive, &**claim)),
            _ => None,
        })
    }

    /// `serial` is that of its drive.
    pub fn claim_mut(&mut self, serial: u32) -> Option<&mut Claim> {
        match &mut self.drives.iter_mut().find(|drive| drive.serial == serial)?.kind {
            DriveKind::Claim(claim) => Some(claim),
            _ => None,
        }
    }

    /// Those that its `pose` drives ask for, in the order in which they were bound.
    pub fn postures(&self) -> impl DoubleEndedIterator<Item = Posture> + '_ {
        self.drives.iter().filter_map(|drive| match drive.kind {
            DriveKind::Pose(posture) if drive.weight != 0.0 => Some(posture),
            _ => None,
        })
    }

    pub fn is_giving_way(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.giving_way.is_some())
    }

    /// The eye of the agent that has this motor. A limit that was bound in this tick already counts.
    #[inline]
    pub fn eye<'a>(&self, world: &'a World, agent: AgentId) -> Eye<'a> {
        Eye::limited(world, agent, self.tightest_limits().sight_range)
    }
}
