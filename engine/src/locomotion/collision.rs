//! The hard constraints on a move.
//!
//! Each nearby wall, door and body fences off a half-plane that the move must stay out of. A wall lies wholly
//! behind its fence, so no speed carries a body through it. Two bodies divide the gap between them, so they
//! cannot meet although they move at once. Standing still is always allowed, so there is always an answer.

use glam::Vec2;

use super::fence::{Fence, nearest_allowed};
use super::mover::Mover;
use super::nearby::{Contact, Nearby, WALL_STANDOFF};
use super::scale::size_of;
use super::walls::{allow_for_squeezing, is_between_walls};
use crate::geometry::Segment;
use crate::world::Stance;

/// Two bodies are passing if the cosine between their ways is no more than this: 135° or more.
const PASSING_COSINE: f32 = -0.7;
/// Two bodies need all of a way that has less than this many metres to spare.
const SPARE_TO_PASS: f32 = 0.2;
/// Metres a second that are added to each body's closing speed when a gap is shared out. So each gets some of the gap,
/// and two that are not closing get half each.
const BASE_CLOSING_SPEED: f32 = 0.05;
/// An overlap of less than this many metres is only rounding, and is left alone.
const LEAST_OVERLAP: f32 = 1e-4;

/// The nearest move to `wanted` that walls and bodies allow. It uses up `nearby`'s fences.
#[inline(always)]
pub(super) fn allowed_move(mover: &Mover, nearby: &mut Nearby, wanted: Vec2) -> Vec2 {
    let Nearby { contacts, fences, .. } = nearby;
    if fences.len() > 1 {
        allow_for_squeezing(mover, fences);
    }
    if !fences.is_empty() && keeps_off_walls(mover, contacts, fences) {
        for fence in fences.iter_mut() {
            // A body that is already within the standoff may stay there. It is not pushed out.
            let overlap = fence.room.min(0.0);
            fence.room = (fence.room - WALL_STANDOFF * mover.size).max(overlap);
        }
    }
    let longest_move = mover.longest_move();
    for contact in contacts.iter() {
        if contact.gap < longest_move + mover.world.top_speed * mover.dt {
            fences.push(body_fence(mover, contact));
        }
    }
    if fences.is_empty() {
        return wanted;
    }
    // An overlap, from a reload or a spawn, eases apart.
    let overlaps = fences.iter().filter(|fence| fence.room < -LEAST_OVERLAP * mover.size);
    let out_of_overlaps: Vec2 = overlaps.map(|fence| fence.toward * fence.room).sum();
    nearest_allowed((wanted + out_of_overlaps).clamp_length_max(longest_move), fences)
}

/// Whether the body keeps its standoff from walls. It does so among others who go its way. It needs all the room that
/// there is between two walls, or to get past someone.
#[inline(always)]
fn keeps_off_walls(mover: &Mover, contacts: &[Contact], walls: &[Fence]) -> bool {
    let own = &mover.body.language;
    let is_tight_for = |contact: &Contact, wall: &Fence| {
        let position = mover.body.position;
        let across = mover.radius + 2.0 * contact.radius + SPARE_TO_PASS * mover.size;
        !mover.floor.level.is_clear(Segment::new(position, position - wall.toward * across))
    };
    let goes_along = |contact: &Contact| {
        let other = &mover.world.body(contact.id).language;
        let is_passing =
            other.way.dot(own.way) <= PASSING_COSINE && walls.iter().any(|wall| is_tight_for(contact, wall));
        !is_passing && !matches!(other.stance, Stance::GivingWay | Stance::Fixed)
    };
    own.stance != Stance::GivingWay
        && !contacts.is_empty()
        && contacts.iter().all(goes_along)
        && !is_between_walls(walls, f32::MAX)
}

/// The agent's share of the gap to another body. Most of it goes to whichever was closing it, so that a follower can
/// keep up. Both use the wishes of the last move, so they work out the same shares.
#[inline(always)]
fn body_fence(mover: &Mover, contact: &Contact) -> Fence {
    // Both must use the same least speed, so it goes by the smaller body.
    let least_speed = BASE_CLOSING_SPEED * size_of(mover.radius.min(contact.radius));
    let closing_speed = |wish: Vec2, toward: Vec2| wish.dot(toward).max(0.0) + least_speed;
    let own = closing_speed(mover.body.language.wish, contact.toward);
    let theirs = closing_speed(mover.world.body(contact.id).language.wish, -contact.toward);
    Fence { toward: contact.toward, room: contact.gap * own / (own + theirs) }
}
