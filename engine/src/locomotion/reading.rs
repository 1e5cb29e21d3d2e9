//! What an agent's drives make of where it stands, for showing. Nothing here moves it.

use glam::Vec2;

use super::{Drive, DriveKind, Field, Motor, Mover, avoidance, steps};
use crate::base::AgentId;
use crate::world::{Target, World};

impl Motor {
    /// The pull of each drive by itself, as a share of top speed.
    pub fn pulls<'a>(&'a self, world: &'a World, id: AgentId) -> impl Iterator<Item = (&'a Drive, Vec2)> {
        let mover = Mover::new(world, id, self.limits().0);
        self.drives.iter().map(move |drive| {
            let mut field = Field::new(&mover);
            field.fill(std::slice::from_ref(drive));
            (drive, field.pull() + field.flocking.unwrap_or_default() / mover.speed.max(0.1))
        })
    }

    /// The steps that it would choose among now, each with its stress.
    pub fn fan(&self, world: &World, id: AgentId) -> Vec<(Vec2, f32)> {
        let mover = Mover::new(world, id, self.limits().0);
        let stride = mover.speed * steps::step_seconds(&mover);
        if stride > 0.0 {
            steps::candidates(&mover, Field::new(&mover).fill(&self.drives), stride).to_vec()
        } else {
            Vec::new()
        }
    }

    /// The stress at each of some offsets from it.
    pub fn stresses(&self, world: &World, id: AgentId, offsets: &[Vec2]) -> Vec<f32> {
        let mover = Mover::new(world, id, self.limits().0);
        let mut field = Field::new(&mover);
        field.fill(&self.drives);
        offsets.iter().map(|&offset| field.stress(offset, offset.normalize_or(mover.body.facing), 1.0)).collect()
    }

    /// Whether it is trying to get somewhere that stays put, and is free to.
    pub fn is_bound_somewhere(&self, world: &World, id: AgentId) -> bool {
        let wants = |drive: &Drive| match &drive.kind {
            DriveKind::Seek(seek) => {
                !matches!(seek.target, Target::Agent(_))
                    && !world.reached(id, seek.target, seek.within)
                    && !seek.arrived(world, id)
            }
            DriveKind::Steer(way) => way.length() > 0.5,
            _ => false,
        };
        let free = self.pilot.is_none() && world.group_of(id).speed.min(self.limits().0) > 0.2;
        free && self.drives.iter().any(|drive| drive.weight > 0.0 && wants(drive))
    }

    pub fn is_queueing(world: &World, id: AgentId) -> bool {
        avoidance::is_queueing(world, id)
    }
}
