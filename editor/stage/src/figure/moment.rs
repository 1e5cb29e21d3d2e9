//! All that decides how a figure stands at one instant.

use glam::{Affine3A, FloatExt, Vec2, Vec3A};

use super::limbs::{bone, facing};

#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// The point of the floor beneath it.
    pub position: Vec3A,
    /// A level unit vector.
    pub facing: Vec3A,
    /// Its size, as a share of its mesh's.
    pub scale: f32,
    /// Metres above the floor, if it flies or swims.
    pub altitude: f32,
    /// The left and the right.
    pub feet: [FootMoment; 2],
    pub weights: Weights,
    /// How far its head is turned to the left and down, as for `turn`.
    pub gaze: Vec2,
    /// The point that it reaches for.
    pub reach_for: Vec3A,
    /// Its strides, wingbeats or turns of the wheel so far.
    pub cycles: f32,
    /// How fast it turns to the left, in radians a second.
    pub turning: f32,
    /// Seconds, with a head start of its own so that a crowd does not breathe as one.
    pub clock: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FootMoment {
    /// The point of the floor beneath its ankle.
    pub position: Vec3A,
    pub facing: Vec3A,
    /// Of its sole above that, in the figure's own units.
    pub lift: f32,
    /// The sine of the angle by which its heel is above its toes.
    pub heel: f32,
}

/// How far a figure is into each way of moving or standing, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    pub moving: f32,
    pub run: f32,
    pub crouch: f32,
    pub climb: f32,
    pub sit: f32,
    pub lie: f32,
    pub reach: f32,
    pub aim: f32,
    pub wave: f32,
    pub cover_eyes: f32,
    /// Of the left hand and the right.
    pub carry: [f32; 2],
}

impl Weights {
    /// Combines each with its like. The function is also given the seconds that the weight takes to change.
    #[inline]
    pub fn zip(&self, other: &Self, combine: impl Fn(f32, f32, f32) -> f32) -> Self {
        Self {
            moving: combine(self.moving, other.moving, 0.25),
            run: combine(self.run, other.run, 0.3),
            crouch: combine(self.crouch, other.crouch, 0.35),
            climb: combine(self.climb, other.climb, 0.25),
            sit: combine(self.sit, other.sit, 0.8),
            lie: combine(self.lie, other.lie, 1.2),
            reach: combine(self.reach, other.reach, 0.25),
            aim: combine(self.aim, other.aim, 0.25),
            wave: combine(self.wave, other.wave, 0.4),
            cover_eyes: combine(self.cover_eyes, other.cover_eyes, 0.5),
            carry: [0, 1].map(|hand| combine(self.carry[hand], other.carry[hand], 0.3)),
        }
    }
}

impl Moment {
    /// This at a share of 0, and `later` at 1.
    #[inline]
    pub fn toward(&self, later: &Self, share: f32) -> Self {
        let turned = |from: Vec3A, to: Vec3A| from.lerp(to, share).normalize_or(to);
        let foot = |from: &FootMoment, to: &FootMoment| FootMoment {
            position: from.position + (to.position - from.position) * share,
            facing: turned(from.facing, to.facing),
            lift: from.lift.lerp(to.lift, share),
            heel: from.heel.lerp(to.heel, share),
        };
        Self {
            position: self.position + (later.position - self.position) * share,
            facing: turned(self.facing, later.facing),
            scale: later.scale,
            altitude: later.altitude,
            feet: [0, 1].map(|side| foot(&self.feet[side], &later.feet[side])),
            weights: self.weights.zip(&later.weights, |from, to, _| from.lerp(to, share)),
            gaze: self.gaze.lerp(later.gaze, share),
            reach_for: self.reach_for.lerp(later.reach_for, share),
            cycles: self.cycles.lerp(later.cycles, share),
            turning: self.turning.lerp(later.turning, share),
            clock: self.clock.lerp(later.clock, share),
        }
    }

    /// From the figure's own space to the world's.
    #[inline]
    pub fn root(&self) -> Affine3A {
        bone(facing(self.facing) * self.scale, self.position)
    }

    /// A direction of the world, in the figure's own space.
    #[inline]
    pub fn own_way(&self, way: Vec3A) -> Vec3A {
        Vec3A::new(way.x * self.facing.z - way.z * self.facing.x, way.y, way.x * self.facing.x + way.z * self.facing.z)
    }

    /// A point of the world, in the figure's own space.
    #[inline]
    pub fn own_point(&self, point: Vec3A) -> Vec3A {
        self.own_way(point - self.position) / self.scale
    }

    pub fn shift(&mut self, by: Vec3A) {
        self.position += by;
        self.reach_for += by;
        for foot in &mut self.feet {
            foot.position += by;
        }
    }
}
