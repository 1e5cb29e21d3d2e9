//! Where an agent is trying to get to, for those who watch whether it does.

use glam::Vec2;

use super::drive::{Drive, DriveKind};
use super::motor::Motor;
use super::queueing::is_face_to_face;
use crate::base::AgentId;
use crate::world::{Stance, Target, World};

/// An agent that may go no faster than this many metres a second is not expected to get anywhere.
const CRAWLING_SPEED: f32 = 0.2;
/// A steer at no more than this share of top speed is a drift, not a wish to get somewhere.
const DRIFTING_PACE: f32 = 0.5;

pub struct Journey<'a> {
    pub drive: &'a Drive,
    /// `None` for a steer.
    pub target: Option<Target>,
    /// The unit vector along which the drive leads now.
    pub way: Vec2,
    /// Metres to the target, along the path if there is one.
    pub remaining: f32,
    /// Whether something has slowed the agent in the last few seconds, or is pushing against it.
    pub is_hindered: bool,
}

impl Motor {
    /// `None` unless the agent is trying to get to something that stays put, and is free to.
    pub fn journey(&self, world: &World, id: AgentId) -> Option<Journey<'_>> {
        if !self.drives.iter().any(|drive| matches!(drive.kind, DriveKind::Seek(_) | DriveKind::Steer(_))) {
            return None;
        }
        let mover = self.mover(world, id);
        let is_waiting = self.turn.as_ref().is_some_and(|turn| turn.is_excused());
        let is_free = self.pilot.is_none() && mover.top_speed > CRAWLING_SPEED * mover.size.min(1.0);
        if !is_free || is_waiting || matches!(mover.body.language.stance, Stance::Settled | Stance::Crossing) {
            return None;
        }
        let position = mover.body.position;
        let is_hindered =
            self.is_giving_way() || (mover.group.solid && (!self.patience.has_lapsed() || is_face_to_face(world, id)));
        let mut drives = self.drives.iter().filter(|drive| drive.weight > 0.0 && !self.is_silenced(drive, world, id));
        drives.find_map(|drive| match &drive.kind {
            DriveKind::Seek(seek)
                if seek.is_after_an_agent() || seek.is_there(world, id) || seek.arrived(world, id) =>
            {
                None
            }
            DriveKind::Seek(seek) => Some(Journey {
                drive,
                target: Some(seek.target),
                way: world.space().offset(position, seek.aim(world, position)).normalize_or_zero(),
                remaining: seek.metres_left(world, position),
                is_hindered,
            }),
            DriveKind::Steer(way) if way.length() > DRIFTING_PACE => {
                Some(Journey { drive, target: None, way: way.normalize(), remaining: f32::INFINITY, is_hindered })
            }
            _ => None,
        })
    }
}
