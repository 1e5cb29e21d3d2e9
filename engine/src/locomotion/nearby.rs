//! The bodies and walls that an agent must allow for in this move. Avoidance and collision share them.

use glam::Vec2;
use smallvec::SmallVec;

use super::fence::Fences;
use super::mover::Mover;
use super::spacing::{HEADWAY, PERSONAL_SPACE};
use super::walls::{each_wall, wall_fence};
use crate::base::AgentId;
use crate::geometry::direction;
use crate::world::FIRMNESS;

/// Others cannot press a body nearer to a wall than this many metres, unless it is squeezing between two walls.
pub(super) const WALL_STANDOFF: f32 = 0.02;
/// A wall within this many metres of a body leaves others no room to pass on that side.
const PASSING_ROOM: f32 = 0.8;

/// Another solid body that the agent could touch in this move, or is near enough to slow down for.
pub(super) struct Contact {
    pub id: AgentId,
    /// The unit vector to the other body.
    pub toward: Vec2,
    /// Metres between the two bodies; negative if they overlap.
    pub gap: f32,
    pub radius: f32,
}

#[derive(Default)]
pub(super) struct Nearby {
    /// Empty for an agent that is not solid.
    pub contacts: SmallVec<[Contact; 8]>,
    /// The fences of the walls that the agent could reach. Collision adds those of the contacts.
    pub fences: Fences,
    /// Whether the agent has both a contact and a wall within `PASSING_ROOM`.
    pub crowded_by_wall: bool,
}

impl Nearby {
    /// Fills an empty `Nearby`. It is large, so it is filled in place rather than returned.
    #[inline(always)]
    pub fn gather(&mut self, mover: &Mover) {
        if mover.group.solid {
            self.gather_contacts(mover);
        }
        self.gather_walls(mover);
        if self.contacts.len() > 1 && !mover.floor.standing.is_empty() {
            // A body that will not move leaves no more room than a wall does.
            let standing = self.contacts.iter().filter(|contact| mover.world.is_standing(contact.id)).count();
            self.crowded_by_wall |= standing > 0 && standing < self.contacts.len();
        }
    }

    #[inline(always)]
    fn gather_contacts(&mut self, mover: &Mover) {
        let Mover { world, body, top_speed, dt, .. } = *mover;
        let closable_gap = (top_speed + world.top_speed) * dt;
        let following_gap = PERSONAL_SPACE * mover.size + top_speed * HEADWAY;
        let widest_gap = closable_gap.max(following_gap);
        let largest = mover.floor.largest_radius_near(body.position, mover.radius + widest_gap);
        let range = mover.radius + largest + widest_gap;
        mover.floor.crowd.chosen_around(
            body.position,
            range,
            world.row(mover.id),
            |quad| quad.in_range,
            |other, offset| {
                let distance = offset.length();
                let gap = distance - (mover.radius + other.radius) * FIRMNESS;
                if other.solid && gap <= widest_gap {
                    let toward = if distance > 0.0 { offset / distance } else { parting_direction(mover.id, other.id) };
                    self.contacts.push(Contact { id: other.id, toward, gap, radius: other.radius });
                }
            },
        );
    }

    #[inline(always)]
    fn gather_walls(&mut self, mover: &Mover) {
        let has_company = !self.contacts.is_empty();
        let longest_move = mover.longest_move();
        let within_standoff = longest_move + WALL_STANDOFF * mover.size;
        let passing_room = PASSING_ROOM * mover.size;
        let reach = if has_company { within_standoff.max(passing_room) } else { longest_move };
        each_wall(mover, reach, |side| {
            let fence = wall_fence(mover, side);
            self.crowded_by_wall |= has_company && fence.room < passing_room;
            if fence.room < within_standoff && !self.fences.contains(&fence) {
                self.fences.push(fence);
            }
        });
    }
}

/// Stands in for the direction to a body at the very same position. The two work out opposite directions, and so part.
#[cold]
fn parting_direction(own: AgentId, other: AgentId) -> Vec2 {
    let line = direction(other.0.wrapping_add(own.0) as f32);
    line * if other > own { 1.0 } else { -1.0 }
}
