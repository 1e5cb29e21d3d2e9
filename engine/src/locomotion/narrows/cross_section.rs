//! How wide the way is at a point.

use glam::Vec2;
use smallvec::SmallVec;

use crate::base::AgentId;
use crate::geometry::{Polyline, Segment};
use crate::world::Floor;

/// An obstacle is to one side if the sine of its bearing from the way is above this: more than 30° off.
const TO_ONE_SIDE_SINE: f32 = 0.5;
/// Two obstacles face each other if the cosine between the directions to them is below this. The two walls of a room's
/// corner do not.
const FACING_COSINE: f32 = -0.3;
/// More sides than this are not compared pair by pair.
const FEW_SIDES: usize = 8;

/// The nearest wall or standing body to each side of a point, as offsets from it.
#[derive(Clone, Copy)]
pub(super) struct CrossSection {
    pub left: Vec2,
    pub right: Vec2,
}

impl CrossSection {
    /// `None` unless there is something within `reach` metres on both sides. The body of `target` does not count.
    pub fn at(floor: &Floor, point: Vec2, way: Vec2, reach: f32, target: Option<AgentId>) -> Option<Self> {
        let beyond_reach = Vec2::splat(reach);
        let mut section = Self { left: beyond_reach, right: beyond_reach };
        let mut consider = |offset: Vec2| {
            let aside = way.perp_dot(offset);
            let nearest = if aside > 0.0 { &mut section.right } else { &mut section.left };
            let squared = offset.length_squared();
            if squared < nearest.length_squared() && aside * aside > TO_ONE_SIDE_SINE * TO_ONE_SIDE_SINE * squared {
                *nearest = offset;
            }
        };
        floor.level.sides.around(point, reach).for_each(|(side, _)| consider(side.offset_from(point)));
        for body in floor.standing.around(point, reach).filter(|body| Some(body.id) != target) {
            let (toward, distance) = (body.position - point).normalize_and_length();
            consider(toward * (distance - body.radius).max(0.0));
        }
        let left = section.left.length();
        let right = section.right.length();
        let is_between =
            left < reach && right < reach && section.left.dot(section.right) < FACING_COSINE * left * right;
        is_between.then_some(section)
    }

    /// In metres.
    pub fn width(self) -> f32 {
        self.left.distance(self.right)
    }
}

/// False if the first `length` metres of a way are certainly no narrower than `width`. It is a quick first test.
pub(super) fn may_be_narrow(floor: &Floor, way: &Polyline, length: f32, width: f32) -> bool {
    let mut metres_left = length;
    for leg in way.legs() {
        let start = floor.level.space.wrapped(leg.a);
        let stretch = Segment::new(start, start + leg.vector().clamp_length_max(metres_left));
        if is_flanked(floor, stretch, width) {
            return true;
        }
        metres_left -= leg.vector().length();
        if metres_left < 0.0 {
            break;
        }
    }
    false
}

/// Whether a standing body is within `reach` metres of a stretch, or walls that near each other are on both of its sides.
fn is_flanked(floor: &Floor, stretch: Segment, reach: f32) -> bool {
    let mut has_left = false;
    let mut has_right = false;
    let mut near_sides = SmallVec::<[Segment; FEW_SIDES]>::new();
    floor.level.sides.along(stretch, reach).for_each(|(side, _)| {
        if stretch.within(side, reach) {
            let asides = [side.a, side.b].map(|end| stretch.vector().perp_dot(end - stretch.a));
            has_left |= asides.iter().any(|&aside| aside <= 0.0);
            has_right |= asides.iter().any(|&aside| aside >= 0.0);
            near_sides.push(side);
        }
    });
    (has_left && has_right && may_leave_gap(&near_sides, reach))
        || floor.standing.along(stretch, reach).next().is_some()
}

/// Whether two of the sides could face each other across less than `width`. The two of an outer corner cannot.
fn may_leave_gap(sides: &[Segment], width: f32) -> bool {
    let turns_away = |side: Segment, next: Segment| side.b == next.a && next.vector().dot(side.outward()) <= 0.0;
    let may_face = |a: Segment, b: Segment| a != b && !turns_away(a, b) && !turns_away(b, a) && a.within(b, width);
    sides.len() > FEW_SIDES || (1..sides.len()).any(|index| sides[..index].iter().any(|&it| may_face(it, sides[index])))
}

/// The least width in which two bodies can pass, in metres.
pub(super) fn passing_width(radius: f32, other_radius: f32) -> f32 {
    /// Bodies give a little, so a way exactly as wide as the two of them is enough.
    const SHARE_OF_BOTH: f32 = 0.997;
    2.0 * (radius + other_radius) * SHARE_OF_BOTH
}

/// The width below which two bodies take turns. Two files can lock together in a way that two bodies only just fit.
pub(super) fn turn_taking_width(radius: f32, other_radius: f32, is_jammed: bool) -> f32 {
    const ROOM_IN_A_JAM: f32 = 1.35;
    passing_width(radius, other_radius) * if is_jammed { ROOM_IN_A_JAM } else { 1.0 }
}
