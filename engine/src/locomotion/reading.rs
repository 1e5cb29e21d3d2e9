//! What an agent's drives make of where it stands, for showing and for reports. Nothing here moves it.

use glam::Vec2;

use super::drive::Drive;
use super::field::{StressField, read_alone};
use super::motor::Motor;
use super::step_fan::{StepCandidate, step_candidates};
use super::steps::step_seconds;
use crate::base::AgentId;
use crate::world::World;

/// A flock's push is shown as a share of top speed, or of this many metres a second if that is more.
const LEAST_SPEED_FOR_SCALE: f32 = 0.1;
/// The stride, in metres, that a map of stress is drawn for, whatever the agent's gait.
const STRIDE_FOR_MAPS: f32 = 1.0;

pub struct DrivePull<'a> {
    pub drive: &'a Drive,
    /// The way that the drive would take the agent by itself, as a share of top speed.
    pub pull: Vec2,
}

impl Motor {
    /// Drives that are silenced are left out.
    pub fn drive_pulls<'a>(&'a self, world: &'a World, id: AgentId) -> impl Iterator<Item = DrivePull<'a>> {
        let mover = self.mover(world, id);
        let silencers = self.silencers(world, id);
        self.drives.iter().filter(move |drive| silencers.of(drive).is_none()).map(move |drive| {
            let reading = read_alone(&mover, drive);
            let flocking = reading.flocking / mover.top_speed.max(LEAST_SPEED_FOR_SCALE);
            DrivePull { drive, pull: reading.pull + flocking }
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
}
