//! One agent's figure from tick to tick. It remembers what a snapshot cannot tell: how far each blend has got, and
//! the footsteps of a body that has none of its own.

use glam::{Vec2, Vec3A};
use zaroff_engine::inspect::{Actor, Posture};
use zaroff_engine::{AgentId, Rgba};

use super::footsteps::{Footsteps, SLOWEST_WALK, lifted};
use super::human_skeleton::{EYE_HEIGHT, HEIGHT};
use super::moment::{Moment, Weights};
use super::shape::Shape;

/// The radius of the body that an animal's or a thing's mesh is made for.
const MODEL_RADIUS: f32 = 0.3;
/// In a figure's own units a second: where a walk starts to become a run, and where it has.
const RUN_SPEEDS: [f32; 2] = [1.9, 2.6];
/// Nobody sits or lies while moving faster than this.
const FASTEST_SEATED: f32 = 0.4;
/// The gait's own footsteps suit a person only if its radius is at most this share of its height.
const STOUTEST: f32 = 0.27;
/// A body that is this many metres from where its velocity would have taken it has been put there.
const LEAST_JUMP: f32 = 0.5;
/// The furthest that a head turns, in radians. What is much further round than that is not looked at.
const FURTHEST_LOOK: f32 = 1.3;
/// The share of the way that the gaze, the reach and the banking close in a second.
const SETTLING_RATE: f32 = 9.0;
/// Where a figure reaches when it has nothing to reach for, in its own space.
const PLAIN_REACH: Vec3A = Vec3A::new(-0.1, 1.05, 0.6);

pub struct Performer {
    pub agent: AgentId,
    /// `None` if its look is an image.
    pub shape: Option<Shape>,
    pub color: Rgba,
    pub floor: usize,
    pub radius: f32,
    /// At the tick before, and at this one.
    before: Moment,
    now: Moment,
    footsteps: Footsteps,
}

fn scale_of(actor: &Actor, shape: Option<Shape>) -> f32 {
    if shape == Some(Shape::Person) { actor.height / HEIGHT } else { actor.radius / MODEL_RADIUS }
}

impl Performer {
    /// It starts with every blend finished.
    pub fn new(actor: &Actor) -> Self {
        let shape = Shape::of(actor.look);
        let scale = scale_of(actor, shape);
        let head_start = (actor.agent.number() % 97) as f32 * 0.37;
        let now = Moment {
            position: actor.position.into(),
            facing: Vec3A::new(actor.facing.x, 0.0, actor.facing.y),
            weights: wanted_weights(actor, scale),
            reach_for: actor.position.into(),
            cycles: head_start,
            clock: head_start,
            ..Moment::default()
        };
        let Actor { agent, color, floor, radius, .. } = *actor;
        let footsteps = Footsteps::beneath(actor, scale);
        let mut performer = Self { agent, shape, color, floor, radius, before: now, now, footsteps };
        performer.follow(actor, 0.0);
        performer.settle(actor, 1.0);
        performer.before = performer.now;
        performer
    }

    /// `blend` is from 0 at the tick before to 1 at this one.
    #[inline]
    pub fn moment(&self, blend: f32) -> Moment {
        self.before.toward(&self.now, blend)
    }

    /// `dt` is 0 if the run was changed without a tick.
    pub fn follow(&mut self, actor: &Actor, dt: f32) {
        self.shape = Shape::of(actor.look);
        self.color = actor.color;
        self.floor = actor.floor;
        self.radius = actor.radius;
        if dt > 0.0 {
            self.before = self.now;
        }
        self.allow_for_jump(actor, dt);

        let scale = scale_of(actor, self.shape);
        let now = &mut self.now;
        now.position = actor.position.into();
        now.facing = Vec3A::new(actor.facing.x, 0.0, actor.facing.y);
        now.scale = scale;
        now.altitude = actor.height;
        now.clock += dt;
        now.cycles += dt * self.shape.map_or(0.0, |shape| shape.cycles_a_second(actor.velocity.length() / scale));
        let approach = |now: f32, wanted: f32, seconds: f32| now + (wanted - now).clamp(-dt / seconds, dt / seconds);
        now.weights = now.weights.zip(&wanted_weights(actor, scale), approach);
        if dt > 0.0 {
            let turning = self.before.own_way(now.facing).x / dt;
            now.turning += (turning - now.turning) * (SETTLING_RATE * dt / 2.0).min(1.0);
        }
        self.settle(actor, (SETTLING_RATE * dt).min(1.0));
        if self.shape == Some(Shape::Person) {
            self.step(actor, dt);
        }
    }

    /// Moves all that it remembers along with a body that has crossed the seam of the world, or been put elsewhere.
    fn allow_for_jump(&mut self, actor: &Actor, dt: f32) {
        let jump = Vec3A::from(actor.position - actor.velocity * dt) - self.now.position;
        if jump.length() > LEAST_JUMP + actor.velocity.length() * dt || dt == 0.0 {
            self.before.shift(jump);
            self.now.shift(jump);
            self.footsteps.shift(jump.into());
        }
    }

    /// Takes the gaze and the reach a share of the way to what they are for.
    fn settle(&mut self, actor: &Actor, share: f32) {
        let now = &mut self.now;
        let eye_height =
            if self.shape == Some(Shape::Person) { EYE_HEIGHT * (1.0 - 0.5 * now.weights.crouch) } else { 0.5 };
        let watched = actor.handle.or(actor.gaze).map(Vec3A::from);
        let gaze = watched.map_or(Vec2::ZERO, |point| gaze_along(now.own_point(point) - Vec3A::Y * eye_height));
        now.gaze = now.gaze.lerp(gaze, share);
        let is_reaching = actor.handle.is_some() || actor.postures[Posture::Reach as usize];
        if is_reaching {
            let point = watched.unwrap_or_else(|| now.root().transform_point3a(PLAIN_REACH));
            let has_just_begun = self.before.weights.reach == 0.0;
            now.reach_for = now.reach_for.lerp(point, if has_just_begun { 1.0 } else { share });
            if has_just_begun {
                self.before.reach_for = point;
            }
        } else {
            now.reach_for += (now.position - self.before.position) * share.ceil();
        }
    }

    fn step(&mut self, actor: &Actor, dt: f32) {
        let Moment { scale, weights, .. } = self.now;
        match actor.feet.filter(|_| actor.radius <= STOUTEST * actor.height) {
            Some(feet) => self.footsteps = Footsteps::of(feet),
            None if actor.is_climbing => self.footsteps = Footsteps::beneath(actor, scale),
            None if dt > 0.0 => self.footsteps.follow(actor, scale, weights.run, dt),
            None => {}
        }
        self.now.feet = lifted(&self.footsteps.feet, actor.velocity, weights.moving, weights.run);
    }
}

fn gaze_along(way: Vec3A) -> Vec2 {
    let yaw = way.x.atan2(way.z);
    if yaw.abs() > 1.6 * FURTHEST_LOOK {
        return Vec2::ZERO;
    }
    let pitch = (-way.y).atan2(Vec2::new(way.x, way.z).length());
    Vec2::new(yaw.clamp(-FURTHEST_LOOK, FURTHEST_LOOK), pitch.clamp(-0.5, 0.6))
}

fn wanted_weights(actor: &Actor, scale: f32) -> Weights {
    let speed = actor.velocity.length() / scale;
    let asks = |posture: Posture| actor.postures[posture as usize];
    let is_still = speed < FASTEST_SEATED;
    let run = ((speed - RUN_SPEEDS[0]) / (RUN_SPEEDS[1] - RUN_SPEEDS[0])).clamp(0.0, 1.0);
    Weights {
        moving: (speed - SLOWEST_WALK).clamp(0.0, 1.0),
        run: if actor.is_crouching || actor.is_climbing { 0.0 } else { run },
        crouch: actor.is_crouching.into(),
        climb: actor.is_climbing.into(),
        sit: (asks(Posture::Sit) && is_still).into(),
        lie: (asks(Posture::Lie) && is_still).into(),
        reach: (asks(Posture::Reach) || actor.handle.is_some()).into(),
        aim: asks(Posture::Aim).into(),
        wave: asks(Posture::Wave).into(),
        cover_eyes: asks(Posture::CoverEyes).into(),
        carry: [(actor.carried > 1).into(), (actor.carried > 0).into()],
    }
}
