//! Vehicles, discs, items, doors and stools.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat3A, Quat, Vec2, Vec3, Vec3A};

use super::limbs::{Joint, attach, bone, joint, turn};
use super::moment::Moment;
use crate::mesh::{Along, Mesh, Paint, Ring, Tint};

const OWN: Paint = Paint::tinted(Tint::Own, 255);
const TRIM: Paint = Paint::tinted(Tint::Own, 130);
const TYRE: Paint = Paint::plain([40, 40, 44]);
const METAL: Paint = Paint::plain([215, 210, 195]);
const WINDOW: Paint = Paint::plain([60, 84, 110]);
const WOOD: Paint = Paint::plain([150, 108, 70]);
pub const WHEEL_RADIUS: f32 = 0.06;

pub const RIGID: [Joint; 1] = [joint("Body", None, [0.0; 3])];
pub const VEHICLE: [Joint; 5] = [
    joint("Body", None, [0.0; 3]),
    joint("LeftFrontWheel", Some(0), [0.135, WHEEL_RADIUS, 0.18]),
    joint("RightFrontWheel", Some(0), [-0.135, WHEEL_RADIUS, 0.18]),
    joint("LeftRearWheel", Some(0), [0.135, WHEEL_RADIUS, -0.18]),
    joint("RightRearWheel", Some(0), [-0.135, WHEEL_RADIUS, -0.18]),
];

pub fn pose_vehicle(moment: &Moment, bones: &mut [Affine3A]) {
    let steering = (0.4 * moment.turning).clamp(-0.6, 0.6);
    bones[0] = bone(turn(0.0, 0.0, 0.05 * steering), Vec3A::ZERO);
    let spin = Mat3A::from_rotation_x(moment.cycles.fract() * TAU);
    for wheel in 1..VEHICLE.len() {
        attach(&VEHICLE, bones, wheel, if wheel <= 2 { turn(0.0, steering, 0.0) * spin } else { spin });
    }
}

fn level_ring(height: f32, radius: f32) -> Ring {
    Ring { centre: Vec3::Y * height, radii: Vec2::splat(radius), joints: [0; 2] }
}

/// The rings next to its edges keep those sharp.
fn cylinder(mesh: &mut Mesh, heights: [f32; 2], radius: f32, sides: usize, paint: Paint) {
    let [low, high] = heights;
    let rings = [
        level_ring(low, radius),
        level_ring(low.midpoint(high), radius),
        level_ring(high, radius),
        level_ring(high, 0.9 * radius),
    ];
    mesh.loft(&rings, Along::Up, sides, paint);
}

pub fn vehicle(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.cuboid([-0.135, 0.045, -0.29], [0.135, 0.135, 0.29], 0, OWN);
    mesh.cuboid([-0.118, 0.135, -0.19], [0.118, 0.205, 0.09], 0, WINDOW);
    mesh.cuboid([-0.122, 0.205, -0.195], [0.122, 0.22, 0.085], 0, OWN);
    for left in [-0.12, 0.06] {
        mesh.cuboid([left, 0.09, 0.29], [left + 0.06, 0.12, 0.296], 0, METAL);
    }
    for (index, wheel) in VEHICLE.iter().enumerate().skip(1) {
        let mut part = Mesh::default();
        cylinder(&mut part, [-0.022, 0.022], WHEEL_RADIUS, sides, TYRE);
        part.cuboid([-0.04, -0.025, -0.01], [0.04, 0.025, 0.01], 0, METAL);
        let onto_axle = Quat::from_rotation_z(TAU / 4.0);
        for vertex in &mut part.vertices {
            vertex.position = (wheel.rest + onto_axle * Vec3::from(vertex.position)).into();
            vertex.normal = (onto_axle * Vec3::from(vertex.normal)).into();
            vertex.joints = [index as u8; 2];
        }
        mesh.append(&part);
    }
    mesh
}

pub fn disc(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    cylinder(&mut mesh, [0.0, 0.14], 0.3, 2 * sides, OWN);
    mesh.face(&[[0.0, 0.145, 0.26], [0.13, 0.145, 0.0], [-0.13, 0.145, 0.0]].map(Vec3::from), 0, TRIM);
    mesh
}

/// It is 0.3 m in radius, as the animals are, and rests on its lowest point.
pub fn item(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    let rings = [level_ring(0.0, 0.16), level_ring(0.14, 0.27), level_ring(0.46, 0.27), level_ring(0.6, 0.16)];
    mesh.loft(&rings, Along::Up, sides, OWN);
    mesh
}

/// It is a metre high, and reaches a metre ahead of its hinge.
pub fn door() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.cuboid([-0.025, 0.0, 0.0], [0.025, 1.0, 1.0], 0, OWN);
    mesh.cuboid([-0.032, 0.58, 0.15], [0.032, 0.92, 0.85], 0, Paint::tinted(Tint::Own, 215));
    mesh.cuboid([-0.032, 0.08, 0.15], [0.032, 0.42, 0.85], 0, Paint::tinted(Tint::Own, 215));
    mesh.cuboid([-0.07, 0.49, 0.8], [0.07, 0.51, 0.92], 0, METAL);
    mesh
}

/// It stands where a person's hips go when they sit.
pub fn stool(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    cylinder(&mut mesh, [0.37, 0.41], 0.17, sides, WOOD);
    cylinder(&mut mesh, [0.0, 0.37], 0.035, sides, WOOD);
    cylinder(&mut mesh, [0.0, 0.025], 0.13, sides, WOOD);
    for vertex in &mut mesh.vertices {
        vertex.position[2] -= 0.33;
    }
    mesh
}
