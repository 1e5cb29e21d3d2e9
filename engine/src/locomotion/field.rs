//! What an agent's drives sense at one moment, and the stress that this puts on each way it could move.
//!
//! Attraction has a slope of one per metre at weight 1, near or far. Everything else is scaled against that.
//! The `steps` gait asks for the `stress` at each step that it could take. The `forces` gait asks for the `pull`, which
//! is the way downhill. A drive must count in both.

use std::f32::consts::TAU;

use glam::Vec2;
use smallvec::SmallVec;

use super::drive::{Avoided, Drive, DriveKind, Subject};
use super::goal::Goal;
use super::mover::{Errand, Mover};
use super::obstacle::Obstacle;
use super::priority::{DriveReading, Silencers, TRIAL_STEP, outranks_goals};
use super::stress_table::StressTable;
use crate::geometry::{Segment, angle_between, direction};
use crate::sense::Eye;
use crate::world::{Stance, Target};

/// Metres beyond its `range` that an `avoid` drive senses: about a stride, where the next step may put the agent.
const OBSTACLE_LOOKAHEAD: f32 = 0.7;
/// Metres short of the agent at which an observer's sight may end and still count, for the same reason.
const OBSERVER_LOOKAHEAD: f32 = 1.0;
/// Two sides of walls lie in the same direction if the cosine between the ways to them is at least this: within 60°.
const SAME_DIRECTION_COSINE: f32 = 0.5;
/// What a point counts for when it is avoided. A body of the agent's own size counts for 1, and a larger one for more.
const POINT_BULK: f32 = 0.5;

/// The stress of being seen is this over the distance. So being seen from 10 m is as bad as one more metre to a goal.
const EXPOSURE: f32 = 10.0;
/// An observer nearer than this many metres counts as this near, so that the stress stays finite.
const NEAREST_OBSERVER: f32 = 0.1;
/// The pull of a goal to stop at fades over this many seconds of travel at top speed, and one move more.
const BRAKING_SECONDS: f32 = 0.45;
/// The least that this may come to, in metres, so that an agent with no speed does not divide by zero.
const SHORTEST_BRAKING: f32 = 1e-4;
/// The slope of a stress that has no formula for it is found from this many probes, in a ring of this radius in metres.
const PROBE_COUNT: u32 = 12;
const PROBE_RADIUS: f32 = 0.5;

/// Every position in a field is relative to the agent.
pub(super) struct StressField<'a> {
    mover: &'a Mover<'a>,
    pub goals: SmallVec<[Goal; 2]>,
    obstacles: SmallVec<[Obstacle; 4]>,
    onlookers: Vec<Onlooker<'a>>,
    custom_sources: Vec<CustomSource<'a>>,
    /// The acceleration from the flock drives, if there are any.
    pub flocking: Option<Vec2>,
    /// The unit vector that the last face drive asks the agent to face along, if there is one.
    pub face: Option<Vec2>,
}

/// An agent whose sight an `avoid_sight` drive keeps out of.
struct Onlooker<'a> {
    eye: Eye<'a>,
    weight: f32,
}

/// Something that a designer's own drive has sensed.
struct CustomSource<'a> {
    table: &'a StressTable,
    offset: Vec2,
    weight: f32,
}

impl CustomSource<'_> {
    #[inline]
    fn stress(&self, step: Vec2, facing: Vec2) -> f32 {
        let angle = if self.table.uses_angle() { angle_between(facing, self.offset - step) } else { 0.0 };
        self.weight * self.table.stress(self.offset.distance(step), angle)
    }

    /// How fast the stress changes with distance. The gentler of the two directions is taken, so that a cliff on one
    /// side does not count as a slope.
    fn steepness(&self, facing: Vec2) -> f32 {
        let distance = self.offset.length();
        let angle = angle_between(facing, self.offset);
        let stress_at = |distance: f32| self.table.stress(distance, angle);
        let change = |by: f32| (stress_at((distance + by).max(0.0)) - stress_at(distance)).abs();
        self.weight.abs() * change(PROBE_RADIUS).min(change(-PROBE_RADIUS)) / PROBE_RADIUS
    }
}

/// Sensing.
impl<'a> StressField<'a> {
    /// A field with nothing in it. A field is large, so it is filled in place rather than returned full.
    #[inline(always)]
    pub fn new(mover: &'a Mover<'a>) -> Self {
        Self {
            mover,
            goals: SmallVec::new(),
            obstacles: SmallVec::new(),
            onlookers: Vec::new(),
            custom_sources: Vec::new(),
            flocking: None,
            face: None,
        }
    }

    /// Adds what each of the drives senses, unless another silences it.
    #[inline]
    pub fn fill(&mut self, drives: &'a [Drive]) -> &mut Self {
        let mover = self.mover;
        let Mover { world, id, .. } = *mover;
        let silencers = Silencers::among(drives, |drive| read_alone(mover, drive));
        // What is known is the sum over all the flock drives, silenced or not.
        let known_flocking = mover.known_flocking.filter(|_| !silencers.silence_a_mover());
        for drive in drives.iter().filter(|drive| drive.weight != 0.0 && silencers.of(drive).is_none()) {
            let weight = drive.weight;
            match &drive.kind {
                DriveKind::Seek(seek) => {
                    if world.exists(seek.target) {
                        self.goals.push(Goal::of_seek(mover, seek, weight));
                    }
                }
                DriveKind::Steer(vector) => self.goals.push(Goal::paced(*vector, weight)),
                DriveKind::Avoid { what, range, fov } => {
                    let first = self.obstacles.len();
                    self.sense_obstacles(what, *range, *fov, weight);
                    if weight > 0.0 && outranks_goals(drive, drives) {
                        self.obstacles[first..].iter_mut().for_each(|obstacle| obstacle.outranks_goals = true);
                    }
                }
                DriveKind::AvoidSight(selector) => {
                    let add_onlooker = |_, eye| self.onlookers.push(Onlooker { eye, weight });
                    Eye::of(world, id).observers(selector, OBSERVER_LOOKAHEAD, add_onlooker);
                }
                DriveKind::Flock(_) if known_flocking.is_some() => self.flocking = known_flocking,
                DriveKind::Flock(flock) => *self.flocking.get_or_insert_default() += flock.push(world, id) * weight,
                DriveKind::Face { aim, .. } => self.face = Some(aim.direction(world, id)),
                DriveKind::Custom { subject, table: Some(table), .. } => {
                    let add_source = |offset, _| self.custom_sources.push(CustomSource { table, offset, weight });
                    sense_subject(mover, subject, Eye::of(world, id), add_source);
                }
                DriveKind::Custom { table: None, .. }
                | DriveKind::Limit { .. }
                | DriveKind::Hold
                | DriveKind::Crouch
                | DriveKind::Pose(_)
                | DriveKind::Claim(_)
                | DriveKind::Cross(_)
                | DriveKind::Watch(_) => {}
            }
        }
        if mover.errand != Errand::Own {
            self.put_off_goals();
        }
        for obstacle in self.obstacles.iter().filter(|obstacle| obstacle.outranks_goals) {
            self.goals.iter_mut().for_each(|goal| obstacle.keep_out(goal, mover));
        }
        self
    }

    /// Replaces the goals with the agent's errand. While it stays, it faces the way that it was going.
    #[inline(never)]
    fn put_off_goals(&mut self) {
        let mover = self.mover;
        let way = self.goals.last().and_then(|goal| goal.direction.try_normalize());
        let weight = self.goals.iter().map(|goal| goal.weight).fold(1.0, f32::max);
        self.goals.clear();
        if let Errand::StepAside(spot) = mover.errand {
            let (direction, distance) = mover.world.space().offset(mover.body.position, spot).normalize_and_length();
            self.goals.push(Goal::stopping(mover, direction, distance, weight));
        } else if let Errand::GoRound(way) = mover.errand {
            self.goals.push(Goal::paced(way * (mover.nimble_speed() / mover.top_speed), weight));
        } else if mover.body.language.stance == Stance::GivingWay {
            self.face = self.face.or(way);
        }
    }

    #[inline(never)]
    fn sense_obstacles(&mut self, what: &Avoided, range: f32, fov: f32, weight: f32) {
        let mover = self.mover;
        let Mover { world, id, body, .. } = *mover;
        let position = body.position;
        let reach = range + mover.radius + OBSTACLE_LOOKAHEAD * mover.size;
        let sector = Eye::sector(world, id, reach + mover.floor.largest_radius_near(position, reach), fov);
        let mut sides: SmallVec<[Segment; 16]> = match what {
            Avoided::Walls => mover.floor.level.sides.around(position, reach).map(|(side, _)| side).collect(),
            Avoided::Doors => {
                world.shut_leaves(mover.floor, Segment::at(position), reach).map(|(leaf, _)| leaf).collect()
            }
            Avoided::Subject(Subject::Target(target)) if world.floor_of_target(*target) != body.floor => return,
            Avoided::Subject(Subject::Target(Target::Door(door))) => {
                let leaf = world.state.doors[door.index()].leaf(world.level.doors[door.index()].line);
                let nearest_copy = leaf.shifted(world.space().near(position, leaf.a) - leaf.a);
                SmallVec::from_slice(&[nearest_copy])
            }
            Avoided::Subject(subject) => {
                return sense_subject(mover, subject, sector, |offset, radius| {
                    if sector.faces(offset) {
                        let bulk = (POINT_BULK + (1.0 - POINT_BULK) * radius / mover.radius).max(POINT_BULK);
                        let touching_distance = radius + mover.radius;
                        let shape = Segment::at(offset);
                        self.obstacles.push(Obstacle {
                            shape,
                            touching_distance,
                            range,
                            weight: weight * bulk,
                            outranks_goals: false,
                        });
                    }
                });
            }
        };
        sides.retain(|side| side.distance_to(position) <= reach && sector.faces(side.offset_from(position)));
        sides.sort_by(|a, b| a.distance_to(position).total_cmp(&b.distance_to(position)));
        // Only the nearest side in each direction counts, or a round wall would count once for each of its sides.
        let mut directions_taken: SmallVec<[Vec2; 8]> = SmallVec::new();
        for side in &sides {
            let shape = side.shifted(-position);
            let toward = shape.offset_from(Vec2::ZERO).normalize_or_zero();
            if directions_taken.iter().all(|taken| taken.dot(toward) < SAME_DIRECTION_COSINE) {
                directions_taken.push(toward);
                self.obstacles.push(Obstacle {
                    shape,
                    touching_distance: mover.radius,
                    range,
                    weight,
                    outranks_goals: false,
                });
            }
        }
    }
}

#[inline(never)]
pub(super) fn read_alone(mover: &Mover, drive: &Drive) -> DriveReading {
    let mover = Mover { known_flocking: None, ..*mover };
    let mut field = StressField::new(&mover);
    field.fill(std::slice::from_ref(drive));
    let pull = field.pull();
    let way = pull.normalize_or(mover.body.facing);
    let stress = field.stress(Vec2::ZERO, mover.body.facing, TRIAL_STEP);
    DriveReading {
        has_goal: !field.goals.is_empty(),
        pull,
        flocking: field.flocking.unwrap_or_default(),
        stress,
        relief: stress - field.stress(way * TRIAL_STEP, way, TRIAL_STEP),
    }
}

/// Visits the offset and the radius of a target, seen or not, or of each selected agent that `eye` sees.
fn sense_subject(mover: &Mover, subject: &Subject, eye: Eye, mut visit: impl FnMut(Vec2, f32)) {
    let world = mover.world;
    let position = mover.body.position;
    match subject {
        Subject::Agents(selector) => eye.each(selector, |other, offset| visit(offset, other.radius)),
        Subject::Target(target) if world.exists(*target) && world.floor_of_target(*target) == mover.body.floor => {
            let radius = if let Target::Agent(other) = target { world.radius_of(*other) } else { 0.0 };
            visit(world.space().offset(position, world.locate(*target, position)), radius);
        }
        Subject::Target(_) => {}
    }
}

/// Stress and its slope.
impl StressField<'_> {
    /// Whether anything but flocking says where to go, so that being left alone means standing still.
    pub fn has_destination(&self) -> bool {
        !self.goals.is_empty() || !self.custom_sources.is_empty()
    }

    /// Whether the agent is only finding its spot in the designer's own stresses.
    pub fn is_settling(&self) -> bool {
        !self.custom_sources.is_empty() && self.goals.is_empty()
    }

    /// Whether the stress is the same everywhere.
    pub fn is_calm(&self) -> bool {
        !self.has_destination() && self.obstacles.is_empty() && self.onlookers.is_empty()
    }

    /// The stress after moving by `step` and turning to `facing`, when a full stride is `stride` metres long.
    pub fn stress(&self, step: Vec2, facing: Vec2, stride: f32) -> f32 {
        let from_goals: f32 = self.goals.iter().map(|goal| goal.stress(step, stride)).sum();
        let from_obstacles: f32 = self.obstacles.iter().map(|obstacle| obstacle.stress(step)).sum();
        from_goals + from_obstacles + self.probed_stress(step, facing)
    }

    /// The part of the stress that has no formula for its slope.
    fn probed_stress(&self, step: Vec2, facing: Vec2) -> f32 {
        let space = self.mover.world.space();
        let position = self.mover.body.position + step;
        let exposure_to = |onlooker: &Onlooker| {
            onlooker.weight * EXPOSURE / space.distance(onlooker.eye.position, position).max(NEAREST_OBSERVER)
        };
        let height = || self.mover.world.eye_height_of(self.mover.id);
        let watching =
            self.onlookers.iter().filter(|onlooker| onlooker.eye.sees_point_at(space.wrapped(position), height));
        let from_onlookers: f32 = watching.map(exposure_to).sum();
        let from_custom: f32 = self.custom_sources.iter().map(|source| source.stress(step, facing)).sum();
        from_onlookers + from_custom
    }

    /// How steeply the steepest of the designer's own stresses changes with distance, around where the agent is.
    pub fn custom_steepness(&self) -> f32 {
        self.custom_sources.iter().map(|source| source.steepness(self.mover.body.facing)).fold(0.0, f32::max)
    }

    /// The way downhill in stress, as a share of top speed. It may be longer than 1.
    #[inline(always)]
    pub fn pull(&self) -> Vec2 {
        let braking_distance = (self.mover.top_speed * (BRAKING_SECONDS + self.mover.dt)).max(SHORTEST_BRAKING);
        let pull_of = |goal: &Goal| goal.direction * goal.weight * goal.pace.min(goal.distance / braking_distance);
        let mut pull: Vec2 = self.goals.iter().map(pull_of).sum();
        for obstacle in &self.obstacles {
            pull -= obstacle.slope();
        }
        if !self.onlookers.is_empty() || !self.custom_sources.is_empty() {
            pull -= self.probed_slope();
        }
        pull
    }

    /// The gradient of `probed_stress`, as the plane that best fits a ring of probes.
    fn probed_slope(&self) -> Vec2 {
        let facing = self.mover.body.facing;
        let stress_here = self.probed_stress(Vec2::ZERO, facing);
        let mut sum = Vec2::ZERO;
        for probe in 0..PROBE_COUNT {
            let way = direction(probe as f32 * TAU / PROBE_COUNT as f32).rotate(facing);
            sum += way * (self.probed_stress(way * PROBE_RADIUS, way) - stress_here);
        }
        sum * (2.0 / (PROBE_COUNT as f32 * PROBE_RADIUS))
    }
}
