//! The hard constraints on a move.
//!
//! Each nearby wall, door and body fences off a half-plane that the move must stay out of. A wall lies wholly
//! behind its fence, so no speed carries a body through it. Two bodies divide the gap between them, so they
//! cannot meet although they move at once. Standing still is always allowed, so there is always an answer.

use glam::Vec2;

use super::fence::{Fence, nearest_allowed};
use super::mover::Mover;
use super::nearby::{Contact, Nearby, WALL_STANDOFF};

/// Two walls are on opposite sides of a body if the cosine between the directions to them is below this: over 120°.
const OPPOSITE_WALLS_COSINE: f32 = -0.5;
/// Metres a second that are added to each body's closing speed when a gap is shared out. So each gets some of the gap,
/// and two that are not closing get half each.
const BASE_CLOSING_SPEED: f32 = 0.05;
/// An overlap of less than this many metres is only rounding, and is left alone.
const LEAST_OVERLAP: f32 = 1e-4;

/// The nearest move to `wanted` that walls and bodies allow. It uses up `nearby`'s fences.
#[inline]
pub(super) fn allowed_move(mover: &Mover, nearby: &mut Nearby, wanted: Vec2) -> Vec2 {
    let Nearby { contacts, fences, .. } = nearby;
    if !contacts.is_empty() && !is_squeezed(fences) {
        for fence in fences.iter_mut() {
            // A body that is already within the standoff may stay there. It is not pushed out.
            let overlap = fence.room.min(0.0);
            fence.room = (fence.room - WALL_STANDOFF).max(overlap);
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
    let overlaps = fences.iter().filter(|fence| fence.room < -LEAST_OVERLAP);
    let out_of_overlaps: Vec2 = overlaps.map(|fence| fence.toward * fence.room).sum();
    nearest_allowed((wanted + out_of_overlaps).clamp_length_max(longest_move), fences)
}

/// Whether the body is between two walls, where a standoff from both might leave it no room.
#[inline(always)]
fn is_squeezed(walls: &[Fence]) -> bool {
    walls.iter().any(|a| walls.iter().any(|b| a.toward.dot(b.toward) < OPPOSITE_WALLS_COSINE))
}

/// The agent's share of the gap to another body. Most of it goes to whichever was closing it, so that a follower can
/// keep up. Both use the wishes of the last tick, so they work out the same shares.
#[inline(always)]
fn body_fence(mover: &Mover, contact: &Contact) -> Fence {
    let closing_speed = |wish: Vec2, toward: Vec2| wish.dot(toward).max(0.0) + BASE_CLOSING_SPEED;
    let own = closing_speed(mover.body.language.wish, contact.toward);
    let theirs = closing_speed(mover.world.body(contact.id).language.wish, -contact.toward);
    Fence { toward: contact.toward, room: contact.gap * own / (own + theirs) }
}
