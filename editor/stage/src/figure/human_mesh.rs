//! A person's skin and clothes. The shirt has the agent's colour.

use glam::{Vec2, Vec3};

use super::human_skeleton::{
    CHEST, FOOT, HAND, HEAD, HIP_OUT, HIPS, LOWER_ARM, LOWER_LEG, NECK, OUTWARD, SHOULDER_OUT, SPINE, TOES, UPPER_ARM,
    UPPER_LEG,
};
use crate::mesh::{Along, Mesh, Paint, Ring, Tint};

const SHIRT: Paint = Paint::tinted(Tint::Own, 255);
const TROUSERS: Paint = Paint::tinted(Tint::Own, 105);
const SKIN: Paint = Paint::tinted(Tint::Skin, 255);
const HAIR: Paint = Paint::tinted(Tint::Hair, 255);
const DARK: Paint = Paint::plain([44, 38, 38]);
/// With fewer sides than this, a mesh has no face.
const SIDES_FOR_FACE: usize = 8;

/// A level ring at a height, a little ahead of the bone or behind it, with its half width and half depth.
fn ring(height: f32, ahead: f32, radii: [f32; 2], joints: [usize; 2]) -> Ring {
    Ring { centre: Vec3::new(0.0, height, ahead), radii: Vec2::from(radii), joints }
}

fn moved_out<const COUNT: usize>(rings: [Ring; COUNT], by: f32) -> [Ring; COUNT] {
    rings.map(|ring| Ring { centre: ring.centre + Vec3::X * by, ..ring })
}

/// `sides` is the number of corners round a limb.
pub fn person(sides: usize) -> Mesh {
    let mut mesh = Mesh::default();
    add_trunk(&mut mesh, sides + 2);
    add_head(&mut mesh, sides + 2);
    for side in 0..2 {
        add_arm(&mut mesh, side, sides);
        add_leg(&mut mesh, side, sides);
    }
    mesh
}

fn add_trunk(mesh: &mut Mesh, sides: usize) {
    let seat = [
        ring(0.81, -0.005, [0.09, 0.06], [HIPS; 2]),
        ring(0.88, -0.012, [0.168, 0.108], [HIPS; 2]),
        ring(0.98, 0.0, [0.15, 0.098], [HIPS; 2]),
    ];
    mesh.loft(&seat, Along::Up, sides, TROUSERS);
    let shirt = [
        ring(0.945, -0.002, [0.168, 0.114], [HIPS; 2]),
        ring(1.06, 0.004, [0.146, 0.1], [HIPS, SPINE]),
        ring(1.18, 0.008, [0.156, 0.11], [SPINE, CHEST]),
        ring(1.3, 0.008, [0.176, 0.116], [CHEST; 2]),
        ring(1.39, -0.002, [0.17, 0.09], [CHEST; 2]),
        ring(1.445, -0.006, [0.07, 0.056], [CHEST; 2]),
    ];
    mesh.loft(&shirt, Along::Up, sides, SHIRT);
}

fn add_head(mesh: &mut Mesh, sides: usize) {
    let neck = [ring(1.42, -0.004, [0.05, 0.05], [CHEST, NECK]), ring(1.53, 0.002, [0.044, 0.047], [HEAD; 2])];
    mesh.loft(&neck, Along::Up, sides, SKIN);
    mesh.ellipsoid(Vec3::new(0.0, 1.58, 0.016), Vec3::new(0.083, 0.112, 0.096), HEAD, sides, SKIN);
    mesh.ellipsoid(Vec3::new(0.0, 1.612, -0.006), Vec3::new(0.091, 0.094, 0.103), HEAD, sides, HAIR);
    if sides >= SIDES_FOR_FACE + 2 {
        mesh.ellipsoid(Vec3::new(0.0, 1.565, 0.108), Vec3::new(0.013, 0.02, 0.018), HEAD, 5, SKIN);
        for outward in OUTWARD {
            mesh.ellipsoid(Vec3::new(0.033 * outward, 1.592, 0.099), Vec3::new(0.01, 0.011, 0.008), HEAD, 5, DARK);
        }
    }
}

fn add_arm(mesh: &mut Mesh, side: usize, sides: usize) {
    let (upper, lower, hand) = (UPPER_ARM[side], LOWER_ARM[side], HAND[side]);
    let sleeve = [
        ring(0.88, 0.0, [0.03, 0.032], [lower; 2]),
        ring(1.03, 0.0, [0.041, 0.043], [lower; 2]),
        ring(1.095, 0.0, [0.042, 0.048], [lower, upper]),
        ring(1.16, 0.0, [0.045, 0.047], [upper; 2]),
        ring(1.33, 0.0, [0.052, 0.058], [upper; 2]),
        ring(1.375, 0.0, [0.04, 0.05], [upper; 2]),
    ];
    let out = OUTWARD[side] * SHOULDER_OUT;
    mesh.loft(&moved_out(sleeve, out), Along::Up, sides, SHIRT);
    mesh.ellipsoid(Vec3::new(0.9 * out, 1.356, 0.0), Vec3::new(0.07, 0.058, 0.064), CHEST, sides, SHIRT);
    mesh.ellipsoid(Vec3::new(out, 0.81, 0.003), Vec3::new(0.025, 0.078, 0.04), hand, sides.min(8), SKIN);
}

fn add_leg(mesh: &mut Mesh, side: usize, sides: usize) {
    let (upper, lower, foot, toes) = (UPPER_LEG[side], LOWER_LEG[side], FOOT[side], TOES[side]);
    let leg = [
        ring(0.075, 0.0, [0.038, 0.042], [lower; 2]),
        ring(0.36, -0.008, [0.055, 0.062], [lower; 2]),
        ring(0.43, 0.0, [0.053, 0.057], [lower; 2]),
        ring(0.485, 0.004, [0.056, 0.068], [lower, upper]),
        ring(0.55, 0.004, [0.061, 0.064], [upper; 2]),
        ring(0.8, 0.0, [0.078, 0.088], [upper; 2]),
        ring(0.93, -0.004, [0.055, 0.07], [upper, HIPS]),
    ];
    let out = OUTWARD[side] * HIP_OUT;
    mesh.loft(&moved_out(leg, out), Along::Up, sides, TROUSERS);
    let shoe = [
        ring(0.036, -0.06, [0.03, 0.034], [foot; 2]),
        ring(0.05, 0.0, [0.043, 0.052], [foot; 2]),
        ring(0.028, 0.115, [0.048, 0.03], [foot, toes]),
        ring(0.02, 0.185, [0.03, 0.018], [toes; 2]),
    ];
    mesh.loft(&moved_out(shoe, out), Along::Forward, sides, DARK);
}

/// A person who is too far off for limbs to show. It has one joint.
pub fn pawn() -> Mesh {
    let mut mesh = Mesh::default();
    let legs = [ring(0.0, 0.0, [0.14, 0.09], [0; 2]), ring(0.9, 0.0, [0.21, 0.13], [0; 2])];
    mesh.loft(&legs, Along::Up, 4, TROUSERS);
    let trunk = [ring(0.85, 0.0, [0.28, 0.17], [0; 2]), ring(1.43, 0.0, [0.32, 0.17], [0; 2])];
    mesh.loft(&trunk, Along::Up, 4, SHIRT);
    let head = [ring(1.43, 0.02, [0.11, 0.12], [0; 2]), ring(1.7, 0.02, [0.11, 0.12], [0; 2])];
    mesh.loft(&head, Along::Up, 4, SKIN);
    mesh
}
