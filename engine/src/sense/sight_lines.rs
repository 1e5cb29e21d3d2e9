//! Many looks from one eye at points that lie close together. Each has the answer that the eye alone would give.

use glam::Vec2;

use super::eye::Eye;
use crate::base::set_bits;
use crate::geometry::{Bounds, Segment};
use crate::world::{Heights, LastCover};

/// Metres by which a circle is widened, so that rounding cannot lose a point on its rim.
const ROUNDING: f32 = 0.01;

pub(super) struct SightLines<'a> {
    eye: &'a Eye<'a>,
    is_in_the_open: bool,
    /// The sine of half the cone's width.
    edge_sine: f32,
    last_cover: LastCover,
}

impl<'a> SightLines<'a> {
    pub fn new(eye: &'a Eye<'a>) -> Self {
        let edge_sine = (1.0 - eye.edge * eye.edge).max(0.0).sqrt();
        Self { eye, is_in_the_open: eye.is_in_the_open(), edge_sine, last_cover: LastCover::default() }
    }

    /// A box that holds the cone.
    pub fn bounds(&self) -> Bounds {
        let eye = self.eye;
        if eye.world.space().wrap {
            return Bounds::around(eye.position, eye.range);
        }
        let sides = [-self.edge_sine, self.edge_sine].map(|sine| eye.facing * eye.edge + eye.facing.perp() * sine);
        let axes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(|&axis| eye.faces(axis));
        let outermost = sides.into_iter().chain(axes).chain([Vec2::ZERO]);
        Bounds::of_points(outermost.map(|way| eye.position + way * eye.range)).padded(ROUNDING)
    }

    /// False if no part of a circle lies in the cone.
    #[inline]
    pub fn may_cover(&self, centre: Vec2, radius: f32) -> bool {
        let eye = self.eye;
        let radius = radius + ROUNDING;
        let offset = centre - eye.position;
        let beyond_edge = eye.facing.perp_dot(offset).abs() * eye.edge - eye.facing.dot(offset) * self.edge_sine;
        let is_in_range = offset.length_squared() <= (eye.range + radius) * (eye.range + radius);
        eye.world.space().wrap || (is_in_range && (eye.sees_all_round() || beyond_edge <= radius))
    }

    /// A bit for each of the `wanted` points of the eye's floor that it sees, if they are so many metres up.
    #[inline]
    pub fn seen_among(&self, points: &[Vec2], wanted: u64, height: f32) -> u64 {
        let eye = self.eye;
        let space = eye.world.space();
        let bit = |index: usize| u64::from(eye.covers(space.offset(eye.position, points[index]))) << index;
        let in_cone: u64 = set_bits(wanted).map(bit).sum();
        if self.is_in_the_open {
            return in_cone;
        }
        set_bits(in_cone).filter(|&index| self.has_line_to(points[index], height)).map(|index| 1u64 << index).sum()
    }

    #[inline]
    fn has_line_to(&self, point: Vec2, height: f32) -> bool {
        let eye = self.eye;
        let heights = || Heights { from: eye.height(), to: height };
        eye.world.line_of_sight_past(&self.last_cover, eye.floor, Segment::new(eye.position, point), heights)
    }
}
