//! Drives, the two gaits and collision: how what an agent wants becomes where it is. Makes no script call.

mod avoidance;
mod collision;
mod drive;
mod field;
mod flocking;
mod forces;
mod reading;
mod seek;
mod steps;
mod stress_table;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::AgentId;
use crate::world::{Body, BodyLanguage, Gait, Group, Target, World};
use avoidance::{Patience, Yielding};
use collision::Nearby;
use field::Field;

pub use drive::{Aim, Avoided, Drive, DriveKind, Life, Signal, Subject};
pub use flocking::{Flock, Flocking};
pub use seek::Seek;
pub use steps::{Feet, Foot};
pub use stress_table::StressTable;

/// Everything about how one agent moves that others cannot see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motor {
    /// The first is inline, since most agents have one and every tick reads it.
    pub drives: SmallVec<[Drive; 1]>,
    /// In the `steps` gait.
    pub feet: Option<Box<Feet>>,
    patience: Patience,
    /// The way that a person is steering it, in place of its drives.
    #[serde(default)]
    pub pilot: Option<Vec2>,
    /// Where a game has put it, and the way that it faces.
    #[serde(default)]
    pub held: Option<Box<[Vec2; 2]>>,
}

/// An agent at the start of its move.
#[derive(Clone, Copy)]
struct Mover<'a> {
    world: &'a World,
    id: AgentId,
    body: &'a Body,
    group: &'a Group,
    /// Its top speed under any limits.
    speed: f32,
    dt: f32,
    /// What its flock drives come to, if that is already known.
    flocking: Option<Vec2>,
}

/// What a gait asks for this tick, before anything gets in the way.
struct Intent {
    velocity: Vec2,
    facing: Vec2,
    /// The velocity that its drives call for, which a body that is held up never builds up to.
    wish: Vec2,
    /// Whether it has a goal to get past others to, rather than only a spot to settle on.
    bound_somewhere: bool,
    /// The share of any other velocity that it sheds in a tick.
    response: f32,
}

impl<'a> Mover<'a> {
    fn new(world: &'a World, id: AgentId, speed_limit: f32) -> Self {
        let (body, group) = (world.body(id), world.group_of(id));
        Self { world, id, body, group, speed: group.speed.min(speed_limit), dt: world.dt(), flocking: None }
    }
}

impl Motor {
    /// The tightest limits in force on speed and on sight range.
    #[inline]
    pub fn limits(&self) -> (f32, f32) {
        self.drives.iter().fold((f32::MAX, f32::MAX), |(most, furthest), drive| match drive.kind {
            DriveKind::Limit { speed, sight_range } => (most.min(speed), furthest.min(sight_range)),
            _ => (most, furthest),
        })
    }

    /// The agent's body one tick later. It reads only where the others were, so all can move at once.
    #[inline]
    pub fn advance(&mut self, world: &World, id: AgentId, flocking: &Flocking) -> Body {
        let (speed_limit, sight_limit) = self.limits();
        let mover = Mover { flocking: flocking.push_on(world, id, self), ..Mover::new(world, id, speed_limit) };
        let Mover { body, group, .. } = mover;
        if let Some(&[position, facing]) = self.held.as_deref() {
            let velocity = world.space().offset(body.position, position) / mover.dt;
            let signals = BodyLanguage { wish: velocity, way: velocity.normalize_or_zero(), ..BodyLanguage::default() };
            self.feet = None;
            return Body { position, velocity, facing, signals, sight_limit, ..*body };
        }
        let mut quarry = None;
        for drive in &mut self.drives {
            if let DriveKind::Seek(seek) = &mut drive.kind {
                seek.advance(&mover);
                quarry = if let Target::Agent(agent) = seek.target { Some(agent) } else { quarry };
            }
        }
        let steer = |way| Drive {
            serial: 0,
            scope: 0,
            life: Life::Think,
            entered: false,
            weight: 1.0,
            kind: DriveKind::Steer(way),
        };
        let piloted;
        let drives = match self.pilot {
            None => &self.drives[..],
            Some(way) => {
                piloted = [steer(way)];
                &piloted
            }
        };
        let intent = match group.gait {
            Gait::Forces => {
                self.feet = None;
                forces::intent(&mover, Field::new(&mover).fill(drives))
            }
            Gait::Steps => self.feet.get_or_insert_with(|| Box::new(Feet::under(body, group))).intent(&mover, drives),
        };

        let mut nearby = Nearby::default();
        nearby.gather(&mover);
        let yielding = match group.solid {
            true => self.patience.negotiate(&mover, &intent, &nearby, quarry),
            false => Yielding {
                velocity: intent.velocity,
                signals: BodyLanguage { wish: intent.wish, quarry, ..BodyLanguage::default() },
            },
        };
        let step = nearby.allowed_step(&mover, yielding.velocity * mover.dt);
        let moved = Body {
            position: world.space().wrapped(body.position + step),
            velocity: step / mover.dt,
            facing: intent.facing,
            signals: yielding.signals,
            sight_limit,
            ..*body
        };
        if group.solid {
            self.patience.observe(intent.wish, moved.velocity, mover.dt);
        }
        if let Some(feet) = &mut self.feet {
            feet.follow(&mover, &moved);
        }
        moved
    }
}
