//! Stepping aside early: the way to a goal is bent so as to pass the bodies that are on a collision course.
//!
//! The agent supposes that it goes straight on at top speed, and that everyone else keeps their velocity. For each
//! body ahead, that gives the moment of closest approach and the *miss*, which is the vector to that body at that
//! moment. Each miss that is too narrow adds a swerve to the side away from it: the sooner and the narrower, the
//! harder. Only seek drives do this, and it never changes the speed.

use glam::{Vec2, Vec4};

use super::mover::Mover;
use super::spacing::PERSONAL_SPACE;
use crate::geometry::Segment;
use crate::world::Target;

/// Seconds ahead that the agent looks for a collision.
const FORESIGHT: f32 = 1.8;
/// The least and the most that this may come to, in metres. The most bounds the cost of the search.
const SHORTEST_LOOK: f32 = 1.0;
const LONGEST_LOOK: f32 = 4.0;
/// The swerve for a body that is about to be hit dead centre. A swerve is a sideways share of the way forward.
const FULL_SWERVE: f32 = 2.0;
/// The sum of the swerves is held to this, which bends the way by 45°.
const GREATEST_SWERVE: f32 = 1.0;
/// A body must be set to pass more than this many metres to the right for the agent to swerve left. So two who meet
/// head-on both keep right, and rounding cannot make them choose the same side of the road.
const KEEP_RIGHT_BIAS: f32 = 0.02;
/// Metres beyond its body that the bent way must be clear of walls.
const WALL_PROBE: f32 = 0.4;
/// Keeping straight on needs this many radii of open ground, and counts this many times as much as the way to the goal.
const WAY_OUT_RADII: f32 = 8.0;
const WAY_OUT_WEIGHT: f32 = 3.0;
/// An agent does not keep straight on if the cosine of its goal's bearing is below this.
const TURNING_BACK_COSINE: f32 = -0.2;

/// Where the agent is heading.
pub(super) struct Course {
    /// The vector to the point that it is making for.
    pub offset: Vec2,
    /// Whether its way ends at that point, so that bodies beyond it do not matter.
    pub ends_there: bool,
    /// What it is after. It does not swerve round that.
    pub target: Target,
    /// Whether it follows a path, which already goes round the bodies that stand still.
    pub is_planned: bool,
}

/// The unit vector along the course, bent so as to pass those who are in the way.
pub(super) fn sidestep(mover: &Mover, course: Course) -> Vec2 {
    let way = course.offset.normalize_or_zero();
    if !mover.group.solid {
        return way;
    }
    let swerve = total_swerve(mover, &course, way);
    if swerve == 0.0 {
        return way;
    }
    let bent = (way + way.perp() * swerve.clamp(-GREATEST_SWERVE, GREATEST_SWERVE)).normalize_or_zero();
    // There is no passing on the side where a wall is.
    let position = mover.body.position;
    let probe = Segment::new(position, position + bent * (mover.radius + WALL_PROBE * mover.size));
    let meets_standing_body = course.is_planned && mover.floor.standing.along(probe, 0.0).next().is_some();
    if mover.floor.level.is_clear(probe) && !meets_standing_body { bent } else { way }
}

/// An agent that has come out of a narrow way into a crowd keeps nearly straight on until it is through. If it turned
/// along the wall, it would join a queue that is not its own, and shut in those behind it.
#[inline]
pub(super) fn out_of_crowd(mover: &Mover, to_aim: Vec2, way: Vec2) -> Vec2 {
    let Some(straight_on) = mover.way_out else { return way };
    let position = mover.body.position;
    let reach = WAY_OUT_RADII * mover.radius;
    let (to_aim, distance) = to_aim.normalize_and_length();
    let is_open = || mover.floor.level.is_clear(Segment::new(position, position + straight_on * reach));
    let keeps_on = distance > reach && straight_on.dot(to_aim) > TURNING_BACK_COSINE && is_open();
    if keeps_on { (way + straight_on * WAY_OUT_WEIGHT).normalize() } else { way }
}

/// The sum of the swerves that the bodies ahead call for. Positive is to the right.
#[inline(always)]
fn total_swerve(mover: &Mover, course: &Course, way: Vec2) -> f32 {
    let Mover { world, body, size, top_speed, .. } = *mover;
    // The circle that is searched lies ahead of the agent, since nobody behind it matters.
    let foresight = FORESIGHT * mover.slowness();
    let personal_space = PERSONAL_SPACE * size;
    let search_radius = (top_speed * foresight).clamp(SHORTEST_LOOK * size, LONGEST_LOOK * size) / 2.0 + mover.radius;
    let to_search_centre = way * (search_radius - mover.radius);
    let own_velocity = way * top_speed;
    let largest = mover.floor.largest_radius_near(body.position + to_search_centre, search_radius);
    let widest_miss = mover.radius + largest + personal_space;
    let furthest_ahead = Vec4::splat(if course.ends_there { course.offset.length() } else { f32::MAX });
    let mut swerve = 0.0;
    mover.floor.crowd.chosen_around(
        body.position + to_search_centre,
        search_radius + largest,
        world.row(mover.id),
        #[inline(always)]
        |quad| {
            // Four bodies at a time are sifted without a division. The time to closest approach is
            // `approach / closing_squared`, and the square of the miss is `aside² / closing_squared`.
            let offset_x = quad.offset_x + to_search_centre.x;
            let offset_y = quad.offset_y + to_search_centre.y;
            let closing_x = own_velocity.x - quad.velocity_x;
            let closing_y = own_velocity.y - quad.velocity_y;
            let ahead = offset_x * way.x + offset_y * way.y;
            let closing_squared = closing_x * closing_x + closing_y * closing_y;
            let approach = offset_x * closing_x + offset_y * closing_y;
            let aside = offset_x * closing_y - offset_y * closing_x;
            let on_the_way = quad.in_range & ahead.cmpgt(Vec4::ZERO) & ahead.cmple(furthest_ahead);
            let meets_soon = approach.cmpge(Vec4::ZERO) & approach.cmplt(closing_squared * foresight);
            let passes_close = (aside * aside).cmplt(closing_squared * (widest_miss * widest_miss));
            on_the_way & meets_soon & passes_close
        },
        #[inline(always)]
        |other, from_search_centre| {
            let to_other = from_search_centre + to_search_centre;
            let closing = own_velocity - other.velocity;
            let seconds = to_other.dot(closing) / closing.length_squared();
            let miss = to_other - closing * seconds;
            let comfortable_miss = mover.radius + other.radius + personal_space;
            let is_allowed_for = course.is_planned && world.is_standing(other.id);
            if other.solid && course.target != Target::Agent(other.id) && !is_allowed_for {
                let away = if way.perp_dot(miss) > KEEP_RIGHT_BIAS * size { -FULL_SWERVE } else { FULL_SWERVE };
                let urgency = 1.0 - seconds / foresight;
                let narrowness = (1.0 - miss.length() / comfortable_miss).max(0.0);
                swerve += away * urgency * narrowness;
            }
        },
    );
    swerve
}
