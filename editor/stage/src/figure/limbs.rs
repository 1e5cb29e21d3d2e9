//! Joints, and the geometry of turning and reaching. None of it needs a sine, which keeps a crowd cheap.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

/// One joint of a skeleton. A parent comes before its children.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// As Godot's humanoid has it, for a person.
    pub name: &'static str,
    /// `None` for the first.
    pub parent: Option<usize>,
    /// Where it is in the rest pose, in the figure's own space.
    pub rest: Vec3,
}

pub const fn joint(name: &'static str, parent: Option<usize>, rest: [f32; 3]) -> Joint {
    Joint { name, parent, rest: Vec3::from_array(rest) }
}

/// A turn about x, y and z at once. A small amount is in radians, and 2 is a quarter turn.
///
/// A positive `pitch` bows, a positive `yaw` turns to the left, and a positive `roll` raises the left side.
#[inline]
pub fn turn(pitch: f32, yaw: f32, roll: f32) -> Mat3A {
    Mat3A::from_quat(Quat::from_xyzw(pitch, yaw, roll, 2.0).normalize())
}

#[inline]
pub fn bone(matrix3: Mat3A, translation: Vec3A) -> Affine3A {
    Affine3A { matrix3, translation }
}

/// Where a joint is, once its parent has been posed.
#[inline]
pub fn place_of(joints: &[Joint], bones: &[Affine3A], index: usize) -> Vec3A {
    let parent = joints[index].parent.unwrap_or(0);
    bones[parent].transform_point3a((joints[index].rest - joints[parent].rest).into())
}

/// Poses a joint as turned from its parent.
#[inline]
pub fn attach(joints: &[Joint], bones: &mut [Affine3A], index: usize, turned: Mat3A) {
    let parent = joints[index].parent.unwrap_or(0);
    bones[index] = bone(bones[parent].matrix3 * turned, place_of(joints, bones, index));
}

/// The frame of something upright that faces along a level unit vector.
#[inline]
pub fn facing(ahead: Vec3A) -> Mat3A {
    Mat3A::from_cols(Vec3A::new(ahead.z, 0.0, -ahead.x), Vec3A::Y, ahead)
}

/// Runs from 0 to 1 as `share` does, but starts and ends slowly.
#[inline]
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Swings between -1 and 1 much as a sine does, once for each whole cycle.
#[inline]
pub fn swing(cycles: f32) -> f32 {
    let from_middle = 1.0 - 2.0 * (cycles - cycles.floor());
    4.0 * from_middle * (1.0 - from_middle.abs())
}

/// Two bones with a hinge between them. At rest they hang straight down.
pub struct Limb {
    pub upper: f32,
    pub lower: f32,
    /// 1 if the hinge juts forward, as a knee does, and -1 if it juts back.
    pub jut: f32,
}

pub struct SolvedLimb {
    pub upper: Affine3A,
    pub lower: Affine3A,
    /// It is short of the target if that is out of reach.
    pub end: Vec3A,
}

impl Limb {
    /// The hinge bends toward `hint`.
    #[inline]
    pub fn solve(&self, start: Vec3A, target: Vec3A, hint: Vec3A) -> SolvedLimb {
        let wanted = start.distance(target).max(1e-4);
        let up = (start - target) / wanted;
        let length = wanted.clamp(0.1 * self.upper, 0.9995 * (self.upper + self.lower));
        let side = up.cross(hint).normalize_or(Vec3A::X);
        let along = (self.upper * self.upper - self.lower * self.lower + length * length) / (2.0 * length);
        let out = (self.upper * self.upper - along * along).max(0.0).sqrt();
        let hinge = start - up * along + side.cross(up) * out;
        let end = start - up * length;
        let axis = side * self.jut;
        let frame = |up: Vec3A| Mat3A::from_cols(axis, up, axis.cross(up));
        SolvedLimb {
            upper: bone(frame((start - hinge) / self.upper), start),
            lower: bone(frame((hinge - end) / self.lower), hinge),
            end,
        }
    }
}
