//! Dogs, sheep, birds and fish. Each is made for a body 0.3 m in radius, and its numbers were chosen by eye.

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec3A};

use super::limbs::{Joint, attach, bone, ease, joint, swing, turn};
use super::moment::Moment;
use crate::mesh::{Along, Mesh, Paint, Ring, Tint};

const COAT: Paint = Paint::tinted(Tint::Own, 255);
const MARKING: Paint = Paint::tinted(Tint::Own, 150);
const DARK: Paint = Paint::plain([48, 42, 42]);
const BEAK: Paint = Paint::plain([240, 170, 50]);

const BODY: usize = 0;
const HEAD: usize = 1;
const TAIL: usize = 2;
/// Front left, front right, hind left and hind right. The joint after each is the lower half of that leg.
const LEGS: [usize; 4] = [3, 5, 7, 9];

pub const FOUR_LEGS: [Joint; 11] = [
    joint("Body", None, [0.0, 0.4, 0.0]),
    joint("Head", Some(BODY), [0.0, 0.48, 0.24]),
    joint("Tail", Some(BODY), [0.0, 0.46, -0.27]),
    joint("LeftFrontUpperLeg", Some(BODY), [0.075, 0.36, 0.18]),
    joint("LeftFrontLowerLeg", Some(3), [0.075, 0.18, 0.18]),
    joint("RightFrontUpperLeg", Some(BODY), [-0.075, 0.36, 0.18]),
    joint("RightFrontLowerLeg", Some(5), [-0.075, 0.18, 0.18]),
    joint("LeftHindUpperLeg", Some(BODY), [0.075, 0.36, -0.2]),
    joint("LeftHindLowerLeg", Some(7), [0.075, 0.18, -0.2]),
    joint("RightHindUpperLeg", Some(BODY), [-0.075, 0.36, -0.2]),
    joint("RightHindLowerLeg", Some(9), [-0.075, 0.18, -0.2]),
];
pub const BIRD: [Joint; 3] = [
    joint("Body", None, [0.0; 3]),
    joint("LeftWing", Some(BODY), [0.04, 0.02, 0.0]),
    joint("RightWing", Some(BODY), [-0.04, 0.02, 0.0]),
];
pub const FISH: [Joint; 2] = [joint("Body", None, [0.0; 3]), joint("Tail", Some(BODY), [0.0, 0.0, -0.05])];

/// A trot, in which each leg moves with the one across the corner from it. `wag` is how far the tail swings, and
/// `graze` how far the head drops at a standstill.
pub fn pose_four_legs(moment: &Moment, wag: f32, graze: f32, bones: &mut [Affine3A]) {
    let weights = moment.weights;
    let moving = weights.moving;
    let lie = ease(weights.lie.max(0.6 * weights.crouch));
    let sit = ease(weights.sit) * (1.0 - lie);
    let bounce = 0.012 * moving * swing(2.0 * moment.cycles);
    let height = 0.4 - 0.02 * moving + bounce - 0.1 * sit - 0.26 * lie;
    let banking = (-0.05 * moment.turning * weights.run).clamp(-0.25, 0.25);
    bones[BODY] = bone(turn(-0.6 * sit, 0.0, banking), Vec3A::Y * height);
    let grazing = graze * (1.0 - moving) * ease(0.6 + swing(moment.clock / 9.0));
    attach(&FOUR_LEGS, bones, HEAD, turn(grazing + 0.5 * sit + 0.15 * weights.run, 0.8 * moment.gaze.x, 0.0));
    attach(&FOUR_LEGS, bones, TAIL, turn(-0.5 * weights.run, wag * swing(2.5 * moment.clock), 0.0));
    for (index, leg) in LEGS.into_iter().enumerate() {
        let is_hind = index >= 2;
        let phase = moment.cycles + if index % 3 == 0 { 0.0 } else { 0.5 };
        let reach = (0.5 + 0.35 * weights.run) * moving * swing(phase);
        let fold = 1.1 * moving * (-swing(phase + 0.25)).max(0.0);
        let seated = if is_hind { -0.7 } else { 0.6 };
        attach(&FOUR_LEGS, bones, leg, turn((reach + seated * sit).lerp(-1.7, lie), 0.0, 0.0));
        attach(&FOUR_LEGS, bones, leg + 1, turn(fold * (1.0 - lie), 0.0, 0.0));
    }
}

pub fn pose_bird(moment: &Moment, bones: &mut [Affine3A]) {
    let beat = swing(moment.cycles);
    let banking = (-0.35 * moment.turning).clamp(-0.9, 0.9);
    bones[BODY] = bone(turn(0.0, 0.0, banking), Vec3A::Y * (moment.altitude / moment.scale - 0.02 * beat));
    attach(&BIRD, bones, 1, turn(0.0, 0.0, 0.15 + 0.7 * beat));
    attach(&BIRD, bones, 2, turn(0.0, 0.0, -0.15 - 0.7 * beat));
}

pub fn pose_fish(moment: &Moment, bones: &mut [Affine3A]) {
    bones[BODY] = bone(turn(0.0, 0.1 * swing(moment.cycles), 0.0), Vec3A::Y * 0.4);
    attach(&FISH, bones, 1, turn(0.0, 0.5 * swing(moment.cycles + 0.35), 0.0));
}

/// An upright ring, so far ahead and so high, with its half width and half height.
fn ring(ahead: f32, height: f32, radii: [f32; 2], joint: usize) -> Ring {
    Ring { centre: Vec3::new(0.0, height, ahead), radii: Vec2::from(radii), joints: [joint; 2] }
}

fn add_legs(mesh: &mut Mesh, sides: usize, paint: Paint) {
    for leg in LEGS {
        let at = |height: f32, radius: f32, joints: [usize; 2]| Ring {
            centre: FOUR_LEGS[leg].rest.with_y(height),
            radii: Vec2::new(radius, 1.2 * radius),
            joints,
        };
        let rings = [at(0.0, 0.028, [leg + 1; 2]), at(0.18, 0.024, [leg + 1, leg]), at(0.4, 0.046, [leg; 2])];
        mesh.loft(&rings, Along::Up, sides.min(8), paint);
    }
}

pub fn dog(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    let body = [
        ring(-0.3, 0.42, [0.05, 0.05], BODY),
        ring(-0.21, 0.41, [0.1, 0.098], BODY),
        ring(-0.05, 0.41, [0.088, 0.085], BODY),
        ring(0.15, 0.39, [0.108, 0.125], BODY),
        ring(0.27, 0.46, [0.07, 0.09], BODY),
    ];
    mesh.loft(&body, Along::Forward, sides, COAT);
    let head = [
        ring(0.22, 0.5, [0.05, 0.06], HEAD),
        ring(0.31, 0.56, [0.078, 0.08], HEAD),
        ring(0.39, 0.56, [0.06, 0.058], HEAD),
        ring(0.41, 0.535, [0.038, 0.036], HEAD),
        ring(0.5, 0.525, [0.028, 0.026], HEAD),
    ];
    mesh.loft(&head, Along::Forward, sides, COAT);
    mesh.ellipsoid(Vec3::new(0.0, 0.535, 0.502), Vec3::splat(0.02), HEAD, 5, DARK);
    for outward in [1.0, -1.0] {
        mesh.ellipsoid(Vec3::new(0.06 * outward, 0.63, 0.3), Vec3::new(0.028, 0.06, 0.018), HEAD, 5, MARKING);
        mesh.ellipsoid(Vec3::new(0.04 * outward, 0.59, 0.385), Vec3::splat(0.012), HEAD, 4, DARK);
    }
    let tail = [
        ring(-0.47, 0.62, [0.008; 2], TAIL),
        ring(-0.39, 0.52, [0.026, 0.034], TAIL),
        ring(-0.26, 0.45, [0.02; 2], TAIL),
    ];
    mesh.loft(&tail, Along::Forward, sides.min(6), MARKING);
    add_legs(&mut mesh, sides, COAT);
    mesh
}

pub fn sheep(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    for (ahead, size) in [(-0.14, 0.185), (0.0, 0.195), (0.13, 0.18)] {
        mesh.ellipsoid(Vec3::new(0.0, 0.42, ahead), Vec3::new(size, 0.92 * size, size), BODY, sides, COAT);
    }
    let head = [
        ring(0.26, 0.51, [0.05, 0.06], HEAD),
        ring(0.35, 0.52, [0.064, 0.072], HEAD),
        ring(0.47, 0.46, [0.032, 0.034], HEAD),
    ];
    mesh.loft(&head, Along::Forward, sides, DARK);
    mesh.ellipsoid(Vec3::new(0.0, 0.57, 0.31), Vec3::new(0.068, 0.045, 0.07), HEAD, 6, COAT);
    mesh.ellipsoid(Vec3::new(0.0, 0.54, 0.32), Vec3::new(0.135, 0.016, 0.026), HEAD, 6, DARK);
    mesh.ellipsoid(Vec3::new(0.0, 0.44, -0.33), Vec3::new(0.035, 0.055, 0.04), TAIL, 5, COAT);
    add_legs(&mut mesh, sides, DARK);
    mesh
}

pub fn bird(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    let body = [ring(-0.2, 0.0, [0.02; 2], BODY), ring(0.03, 0.0, [0.07; 2], BODY), ring(0.23, 0.02, [0.035; 2], BODY)];
    mesh.loft(&body, Along::Forward, sides / 2 + 1, COAT);
    mesh.face(&[[0.025, 0.02, 0.23], [-0.025, 0.02, 0.23], [0.0, 0.01, 0.31]].map(Vec3::from), BODY, BEAK);
    mesh.face(&[[0.0, 0.0, -0.12], [0.09, 0.0, -0.36], [-0.09, 0.0, -0.36]].map(Vec3::from), BODY, MARKING);
    for (wing, outward) in [(1, 1.0), (2, -1.0)] {
        let outline = [[0.04, 0.13], [0.24, 0.12], [0.5, -0.1], [0.04, -0.07]];
        mesh.face(&outline.map(|[out, ahead]| Vec3::new(out * outward, 0.02, ahead)), wing, COAT);
    }
    mesh
}

pub fn fish(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    let body = [
        ring(-0.26, 0.0, [0.012, 0.03], 1),
        ring(-0.05, 0.0, [0.055, 0.11], BODY),
        ring(0.16, 0.0, [0.062, 0.115], BODY),
        ring(0.34, -0.01, [0.018, 0.028], BODY),
    ];
    mesh.loft(&body, Along::Forward, sides / 2 + 2, COAT);
    mesh.face(&[[0.0, 0.0, -0.22], [0.0, 0.14, -0.43], [0.0, -0.14, -0.43]].map(Vec3::from), 1, MARKING);
    mesh.face(&[[0.0, 0.09, 0.15], [0.0, 0.19, -0.02], [0.0, 0.08, -0.06]].map(Vec3::from), BODY, MARKING);
    mesh
}
