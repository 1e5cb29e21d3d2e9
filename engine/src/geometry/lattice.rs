//! The fine lattice that polygons are snapped to. Its coordinates are whole numbers, so every left-or-right test that
//! the path search makes is exact.

use glam::{DVec2, Vec2};

/// Lattice points a metre. An `f32` holds them exactly out to 16 km.
pub const LATTICE: f64 = 1024.0;

/// The nearest lattice point, in lattice units.
pub fn to_lattice(point: Vec2) -> DVec2 {
    (point.as_dvec2() * LATTICE).round()
}

/// A lattice point in metres.
#[inline]
pub fn from_lattice(point: DVec2) -> Vec2 {
    (point / LATTICE).as_vec2()
}
