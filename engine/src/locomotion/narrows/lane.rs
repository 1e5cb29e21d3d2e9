//! The stretch of a walker's way that leads through a narrow place.

use glam::Vec2;

use super::cross_section::{CrossSection, may_be_narrow, passing_width, turn_taking_width};
use crate::base::AgentId;
use crate::geometry::Polyline;
use crate::locomotion::mover::Mover;
use crate::world::Stance;

/// A walker asks for a lane when a narrow place is within this many radii, plus what it covers in `NOTICE_SECONDS`.
const NOTICE_RADII: f32 = 6.0;
const NOTICE_SECONDS: f32 = 0.5;
/// One that is waiting, or comes up behind one who is, looks this many radii ahead. So a queue forms behind the first.
const QUEUEING_NOTICE_RADII: f32 = 40.0;
/// A walker has come up behind another when they are within this many of its radii.
const BEHIND_RADII: f32 = 2.5;
/// A lane runs on for this many radii beyond its last narrow place, so that its walker has room to get out.
const APRON_RADII: f32 = 7.0;
/// The longest lane, in radii.
const LONGEST_RADII: f32 = 400.0;
/// In a jam, a lane leaves room for others beside it only if the way is this many times as wide as both need.
const PASSING_ROOM_IN_A_JAM: f32 = 1.1;
/// Widths are measured up to this many times the passing width. Wider ways count as open.
const OPEN_BEYOND: f32 = 1.6;

#[derive(Clone, Copy)]
pub(super) struct LanePoint {
    pub position: Vec2,
    /// The unit vector along the lane.
    pub way: Vec2,
    /// Metres from wall to wall; infinite in the open.
    pub width: f32,
    /// Metres along the lane from its walker.
    pub distance: f32,
}

pub(super) struct Lane {
    pub walker: AgentId,
    pub radius: f32,
    /// The agent that the walker is making for. Neither gives way to the other.
    pub quarry: Option<AgentId>,
    /// From the walker on, a radius apart.
    pub points: Vec<LanePoint>,
    /// Metres ahead within which an opposed lane makes the walker wait.
    pub notice: f32,
    /// Metres to the first narrow point.
    pub entry: f32,
    /// The least of the widths.
    pub tightest: f32,
    pub is_jammed: bool,
}

impl Lane {
    /// The lane that a walker needs now, if it needs one. `largest_other` is the radius that it allows for.
    pub fn along(
        mover: &Mover,
        way: &Polyline,
        quarry: Option<AgentId>,
        largest_other: f32,
        is_jammed: bool,
    ) -> Option<Self> {
        let Mover { world, radius, .. } = *mover;
        let narrow = passing_width(radius, largest_other) * if is_jammed { PASSING_ROOM_IN_A_JAM } else { 1.0 };
        let turn_taking = turn_taking_width(radius, largest_other, is_jammed);
        let notice = notice(mover);
        if !may_be_narrow(mover.floor, way, notice, turn_taking) {
            return None;
        }
        let mut points = Vec::new();
        let mut entry = None;
        let mut ends_at = notice;
        let mut walked = 0.0;
        let mut distance = 0.0;
        for leg in way.legs() {
            let (way, length) = leg.vector().normalize_and_length();
            while distance < walked + length && distance <= ends_at {
                let mut position = world.space().wrapped(leg.a + way * (distance - walked));
                let section = CrossSection::at(mover.floor, position, way, OPEN_BEYOND * narrow - radius, quarry);
                let width = section.map_or(f32::INFINITY, CrossSection::width);
                if let Some(section) = section {
                    position = world
                        .space()
                        .wrapped(position + shift_across(section, radius, width < narrow).reject_from_normalized(way));
                }
                if width < turn_taking {
                    entry.get_or_insert(distance);
                }
                // Those who wait in a corridor beyond must leave room all along it.
                if entry.is_some() && width < OPEN_BEYOND * narrow {
                    ends_at = (distance + APRON_RADII * radius).min(LONGEST_RADII * radius);
                }
                points.push(LanePoint { position, way, width, distance });
                distance += radius;
            }
            walked += length;
        }
        let tightest = points.iter().map(|point| point.width).fold(f32::INFINITY, f32::min);
        Some(Self { walker: mover.id, radius, quarry, points, notice, entry: entry?, tightest, is_jammed })
    }

    /// Whether a body of this radius must take turns with the walker somewhere along the lane.
    pub fn is_too_narrow_for(&self, other_radius: f32) -> bool {
        self.tightest < self.turn_taking_width(other_radius)
    }

    /// The walker takes turns with a body of this radius wherever the way is narrower than this.
    pub fn turn_taking_width(&self, other_radius: f32) -> f32 {
        turn_taking_width(self.radius, other_radius, self.is_jammed)
    }

    /// The unit vector along the lane where it is narrowest.
    pub fn way_in(&self) -> Vec2 {
        self.points.iter().find(|point| point.width == self.tightest).map_or(Vec2::ZERO, |point| point.way)
    }

    pub fn is_entered(&self) -> bool {
        self.entry <= self.radius
    }
}

fn notice(mover: &Mover) -> f32 {
    let Mover { world, body, radius, .. } = *mover;
    let mut is_queueing = body.language.stance == Stance::GivingWay;
    let reach = radius + BEHIND_RADII * radius;
    mover.floor.bodies_near(body.position, reach, |other, offset| {
        is_queueing |= offset.dot(body.language.way) > 0.0
            && offset.length() < reach + other.radius
            && world.body(other.id).language.stance == Stance::GivingWay;
    });
    let radii = if is_queueing { QUEUEING_NOTICE_RADII } else { NOTICE_RADII };
    radii * radius + mover.top_speed * NOTICE_SECONDS
}

/// From a point of the path to the lane. A lane takes the middle of a narrow way, and the right of one that has room
/// for two, which leaves the left for those who wait.
fn shift_across(section: CrossSection, radius: f32, is_narrow: bool) -> Vec2 {
    if is_narrow {
        section.left.midpoint(section.right)
    } else {
        section.right - section.right.normalize_or_zero() * radius
    }
}
