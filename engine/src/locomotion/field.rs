//! What an agent's drives sense at one moment, and the stress that this puts on each way it could move.
//!
//! Attraction has a slope of one per metre at weight 1, near or far. Everything else is scaled against that.

use std::f32::consts::TAU;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Avoided, Drive, DriveKind, Mover, StressTable, Subject, avoidance};
use crate::geometry::{Segment, angle_between, direction};
use crate::sense::Eye;
use crate::world::Target;

/// Being seen from 10 m is as stressful as being one metre further from a goal.
const EXPOSURE: f32 = 10.0;
/// How far `forces` looks to each side to find the slope of a stress that has no formula for it, in metres.
const PROBE: f32 = 0.5;
const PROBES: u32 = 12;

/// Positions are relative to the agent.
pub struct Field<'a> {
    mover: &'a Mover<'a>,
    pub goals: SmallVec<[Goal; 2]>,
    obstacles: SmallVec<[Obstacle; 4]>,
    observers: Vec<(Eye<'a>, f32)>,
    custom: Vec<(&'a StressTable, Vec2, f32)>,
    /// An acceleration, if it flocks.
    pub flocking: Option<Vec2>,
    pub face: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub struct Goal {
    /// A unit vector, or zero.
    pub direction: Vec2,
    /// How far off it must stop; infinite if it need not.
    pub distance: f32,
    /// The share of its top speed to go at.
    pub pace: f32,
    pub weight: f32,
}

struct Obstacle {
    shape: Segment,
    /// The distance from `shape` at which the agent touches it.
    contact: f32,
    range: f32,
    weight: f32,
}

impl Obstacle {
    /// 0 at the edge of the sensor's range and 1 on contact.
    fn closeness(&self, distance: f32) -> f32 {
        (1.0 - (distance - self.contact) / self.range).max(0.0)
    }
}

impl<'a> Field<'a> {
    /// With nothing in it. It is large, so it is filled where it stands.
    #[inline(always)]
    pub(super) fn new(mover: &'a Mover<'a>) -> Self {
        Self {
            mover,
            goals: SmallVec::new(),
            obstacles: SmallVec::new(),
            observers: Vec::new(),
            custom: Vec::new(),
            flocking: None,
            face: None,
        }
    }

    #[inline]
    pub(super) fn fill(&mut self, drives: &'a [Drive]) -> &mut Self {
        let (mover, field) = (self.mover, self);
        let Mover { world, id, body, .. } = *mover;
        for Drive { kind, weight, .. } in drives.iter().filter(|drive| drive.weight != 0.0) {
            let weight = *weight;
            match kind {
                DriveKind::Seek(seek) if world.exists(seek.target) => {
                    let (aim, last) = seek.aim(world, body.position);
                    let offset = world.space().offset(body.position, aim);
                    // It runs at another agent rather than up to it, or it would never catch one that flees.
                    let stops = last && seek.brake && weight > 0.0 && !matches!(seek.target, Target::Agent(_));
                    let distance = if stops { offset.length() } else { f32::INFINITY };
                    let direction = avoidance::sidestep(mover, offset, last, seek.target);
                    field.goals.push(Goal { direction, distance, pace: 1.0, weight });
                }
                DriveKind::Steer(vector) => field.goals.push(Goal::paced(*vector, weight)),
                DriveKind::Avoid { what, range, fov } => field.sense_obstacles(what, *range, *fov, weight),
                DriveKind::AvoidSight(selector) => {
                    Eye::of(world, id).observers(selector, 1.0, |_, eye| field.observers.push((eye, weight)));
                }
                DriveKind::Flock(_) if mover.flocking.is_some() => field.flocking = mover.flocking,
                DriveKind::Flock(flock) => *field.flocking.get_or_insert_default() += flock.push(world, id) * weight,
                DriveKind::Face { aim, .. } => field.face = Some(aim.direction(world, id)),
                DriveKind::Custom { subject, table: Some(table), .. } => {
                    field.sense(subject, Eye::of(world, id), |field, offset, _| {
                        field.custom.push((table, offset, weight))
                    });
                }
                _ => {}
            }
        }
        field
    }

    /// Visits the offset and radius of a target, or of each selected agent that `eye` sees.
    fn sense(&mut self, subject: &Subject, eye: Eye, mut visit: impl FnMut(&mut Self, Vec2, f32)) {
        let (world, from) = (self.mover.world, self.mover.body.position);
        match subject {
            Subject::Agents(selector) => eye.each(selector, |other, offset| visit(self, offset, other.radius)),
            Subject::Target(target) if world.exists(*target) => {
                let radius = if let Target::Agent(other) = target { world.group_of(*other).radius } else { 0.0 };
                visit(self, world.space().offset(from, world.locate(*target, from)), radius);
            }
            Subject::Target(_) => {}
        }
    }

    #[inline(never)]
    fn sense_obstacles(&mut self, what: &Avoided, range: f32, fov: f32, weight: f32) {
        let Mover { world, id, body, group, .. } = *self.mover;
        // It senses a stride further than it cares about, since that is where its next step may put it.
        let reach = range + group.radius + 0.7;
        let sector = Eye::sector(world, id, reach + world.widest, fov);
        let mut sides: SmallVec<[Segment; 16]> = match what {
            Avoided::Walls => world.level.sides.around(body.position, reach).map(|(side, _)| side).collect(),
            Avoided::Doors => {
                world.shut_leaves(Segment::new(body.position, body.position), reach).map(|(leaf, _)| leaf).collect()
            }
            Avoided::Subject(Subject::Target(Target::Door(door))) => {
                let leaf = world.state.doors[door.index()].leaf(world.level.doors[door.index()].line);
                [leaf.shifted(world.space().near(body.position, leaf.a) - leaf.a)].into_iter().collect()
            }
            Avoided::Subject(subject) => {
                return self.sense(subject, sector, |field, offset, radius| {
                    if sector.faces(offset) {
                        let size = (0.5 + 0.5 * radius / group.radius).max(0.5);
                        let (shape, contact) = (Segment::new(offset, offset), radius + group.radius);
                        field.obstacles.push(Obstacle { shape, contact, range, weight: weight * size });
                    }
                });
            }
        };
        sides.retain(|side| side.distance_to(body.position) <= reach && sector.faces(side.offset_from(body.position)));
        sides.sort_by(|a, b| a.distance_to(body.position).total_cmp(&b.distance_to(body.position)));
        // Only the nearest side in each direction counts, or a round wall would weigh as much as it has sides.
        let mut covered: SmallVec<[Vec2; 8]> = SmallVec::new();
        for shape in sides.iter().map(|side| side.shifted(-body.position)) {
            let toward = shape.offset_from(Vec2::ZERO).normalize_or_zero();
            if covered.iter().all(|other| other.dot(toward) < 0.5) {
                covered.push(toward);
                self.obstacles.push(Obstacle { shape, contact: group.radius, range, weight });
            }
        }
    }

    /// Whether anything but flocking says where to go, so that being left alone means standing still.
    pub fn has_destination(&self) -> bool {
        !self.goals.is_empty() || !self.custom.is_empty()
    }

    pub fn is_calm(&self) -> bool {
        !self.has_destination() && self.obstacles.is_empty() && self.observers.is_empty()
    }

    /// The stress after moving by `step` and turning to `facing`, when a full stride is `stride` long.
    pub fn stress(&self, step: Vec2, facing: Vec2, stride: f32) -> f32 {
        let goals = self.goals.iter().map(|goal| {
            // Far goals are brought in, where an `f32` can still tell one candidate from the next.
            let distance = if goal.pace < 1.0 { goal.pace * stride } else { goal.distance.min(20.0 * stride) };
            goal.weight * step.distance(goal.direction * distance)
        });
        let obstacles = self.obstacles.iter().map(|obstacle| {
            let closeness = obstacle.closeness(obstacle.shape.distance_to(step));
            obstacle.weight * obstacle.range * closeness * closeness
        });
        goals.sum::<f32>() + obstacles.sum::<f32>() + self.probed_stress(step, facing)
    }

    /// The part of the stress that has no formula for its slope.
    fn probed_stress(&self, step: Vec2, facing: Vec2) -> f32 {
        let (space, at) = (self.mover.world.space(), self.mover.body.position + step);
        let watchers = self.observers.iter().filter(|(eye, _)| eye.sees_point(space.wrapped(at)));
        let exposure = watchers.map(|(eye, weight)| weight * EXPOSURE / space.distance(eye.position, at).max(0.1));
        let custom = self.custom.iter().map(|&(table, offset, weight)| {
            let angle = if table.uses_angle() { angle_between(facing, offset - step) } else { 0.0 };
            weight * table.stress(offset.distance(step), angle)
        });
        exposure.sum::<f32>() + custom.sum::<f32>()
    }

    /// How steeply the designer's own stresses change with distance, around where the agent is.
    pub fn custom_steepness(&self) -> f32 {
        let steepness = |&(table, offset, weight): &(&StressTable, Vec2, f32)| {
            let (distance, angle) = (offset.length(), angle_between(self.mover.body.facing, offset));
            let change =
                |by: f32| (table.stress((distance + by).max(0.0), angle) - table.stress(distance, angle)).abs();
            weight.abs() * change(PROBE).min(change(-PROBE)) / PROBE
        };
        self.custom.iter().map(steepness).fold(0.0, f32::max)
    }

    /// The way downhill in stress, as a share of top speed. It may be longer than 1.
    #[inline(always)]
    pub fn pull(&self) -> Vec2 {
        let braking = (self.mover.speed * (0.45 + self.mover.dt)).max(1e-3);
        let mut pull: Vec2 =
            self.goals.iter().map(|goal| goal.direction * goal.weight * goal.pace.min(goal.distance / braking)).sum();
        for obstacle in &self.obstacles {
            let (toward, distance) = obstacle.shape.offset_from(Vec2::ZERO).normalize_and_length();
            pull -= toward * (2.0 * obstacle.weight * obstacle.closeness(distance));
        }
        if !self.observers.is_empty() || !self.custom.is_empty() {
            let here = self.probed_stress(Vec2::ZERO, self.mover.body.facing);
            let ways = (0..PROBES).map(|i| direction(i as f32 * TAU / PROBES as f32).rotate(self.mover.body.facing));
            let slope: Vec2 = ways.map(|way| way * (self.probed_stress(way * PROBE, way) - here)).sum();
            pull -= slope * (2.0 / (PROBES as f32 * PROBE));
        }
        pull
    }
}

impl Goal {
    /// Going along `vector`, whose length is a share of top speed.
    pub fn paced(vector: Vec2, weight: f32) -> Self {
        Self { direction: vector.normalize_or_zero(), distance: f32::INFINITY, pace: vector.length().min(1.0), weight }
    }
}
