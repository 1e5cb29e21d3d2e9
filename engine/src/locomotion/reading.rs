//! What an agent's drives make of where it stands, for showing and for reports. Nothing here moves it.

use glam::Vec2;

use super::drive::{Drive, DriveKind};
use super::field::StressField;
use super::motor::Motor;
use super::mover::Mover;
use super::step_fan::{StepCandidate, step_candidates};
use super::steps::step_seconds;
use crate::base::AgentId;
use crate::world::World;

/// A flock's push is shown as a share of top speed, or of this many metres a second if that is more.
const LEAST_SPEED_FOR_SCALE: f32 = 0.1;
/// The stride, in metres, that a map of stress is drawn for, whatever the agent's gait.
const STRIDE_FOR_MAPS: f32 = 1.0;
/// An agent that may go no faster than this many metres a second is not expected to get anywhere.
const CRAWLING_SPEED: f32 = 0.2;
/// A steer at no more than this share of top speed is a drift, not a wish to get somewhere.
const DRIFTING_PACE: f32 = 0.5;

pub struct DrivePull<'a> {
    pub drive: &'a Drive,
    /// The way that the drive would take the agent by itself, as a share of top speed.
    pub pull: Vec2,
}

impl Motor {
    fn mover<'a>(&self, world: &'a World, id: AgentId) -> Mover<'a> {
        Mover::new(world, id, self.tightest_limits().speed)
    }

    pub fn drive_pulls<'a>(&'a self, world: &'a World, id: AgentId) -> impl Iterator<Item = DrivePull<'a>> {
        let mover = self.mover(world, id);
        self.drives.iter().map(move |drive| {
            let mut field = StressField::new(&mover);
            field.fill(std::slice::from_ref(drive));
            let flocking = field.flocking.unwrap_or_default() / mover.top_speed.max(LEAST_SPEED_FOR_SCALE);
            DrivePull { drive, pull: field.pull() + flocking }
        })
    }

    /// The steps that the agent would choose among now.
    pub fn step_candidates(&self, world: &World, id: AgentId) -> Vec<StepCandidate> {
        let mover = self.mover(world, id);
        let stride = mover.top_speed * step_seconds(&mover);
        if stride > 0.0 {
            step_candidates(&mover, StressField::new(&mover).fill(&self.drives), stride).to_vec()
        } else {
            Vec::new()
        }
    }

    /// The stress at each of some offsets from the agent, if it walked straight there.
    pub fn stresses(&self, world: &World, id: AgentId, offsets: &[Vec2]) -> Vec<f32> {
        let mover = self.mover(world, id);
        let mut field = StressField::new(&mover);
        field.fill(&self.drives);
        let stress_at = |&offset: &Vec2| field.stress(offset, offset.normalize_or(mover.body.facing), STRIDE_FOR_MAPS);
        offsets.iter().map(stress_at).collect()
    }

    /// Whether the agent is trying to get to something that stays put, and is free to.
    pub fn is_bound_somewhere(&self, world: &World, id: AgentId) -> bool {
        let leads_somewhere = |drive: &Drive| match &drive.kind {
            DriveKind::Seek(seek) => {
                !seek.is_after_an_agent() && !world.reached(id, seek.target, seek.within) && !seek.arrived(world, id)
            }
            DriveKind::Steer(way) => way.length() > DRIFTING_PACE,
            _ => false,
        };
        let is_free = self.pilot.is_none() && self.mover(world, id).top_speed > CRAWLING_SPEED;
        is_free && self.drives.iter().any(|drive| drive.weight > 0.0 && leads_somewhere(drive))
    }
}
