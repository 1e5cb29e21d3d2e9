//! The hard constraints on a move.
//!
//! Each nearby wall, door and body fences off a half-plane that the move must stay out of. A wall lies wholly
//! behind its fence, so no speed carries a body through it. Two bodies divide the gap between them, so they
//! cannot meet although they move at once. Standing still is always allowed, so there is always an answer.

use glam::Vec2;
use smallvec::SmallVec;

use super::Mover;
use super::courtesy::{HEADWAY, PERSONAL_SPACE};
use crate::base::AgentId;
use crate::geometry::{Segment, direction};

/// Bodies give by 2% where they touch. Rigid ones would lock solid in a gap exactly two bodies wide, and round
/// numbers make such gaps common.
const FIRMNESS: f32 = 0.98;

/// A solid body within a tick's reach.
pub struct Contact {
    pub id: AgentId,
    /// The unit vector to it.
    pub toward: Vec2,
    /// Negative if they overlap.
    pub gap: f32,
}

/// A move may go no further than `room` along `toward`.
#[derive(Clone, Copy)]
struct Fence {
    toward: Vec2,
    room: f32,
}

pub(super) fn touching(mover: &Mover) -> SmallVec<[Contact; 8]> {
    let Mover { world, body, group, .. } = *mover;
    let mut contacts = SmallVec::new();
    if group.solid {
        let reach = ((mover.speed + world.fastest) * mover.dt).max(PERSONAL_SPACE + mover.speed * HEADWAY);
        world.crowd.around(body.position, group.radius + world.widest + reach, |other, offset| {
            let gap = offset.length() - (group.radius + other.radius) * FIRMNESS;
            if other.solid && other.id != mover.id && gap <= reach {
                // Two bodies on one spot part along a line that both work out alike.
                let apart =
                    || direction((other.id.0 + mover.id.0) as f32) * if other.id > mover.id { 1.0 } else { -1.0 };
                contacts.push(Contact { id: other.id, toward: offset.try_normalize().unwrap_or_else(apart), gap });
            }
        });
    }
    contacts
}

/// The sides of walls and closed doors that a move of `distance` could touch.
pub(super) fn walls_within(mover: &Mover, distance: f32) -> SmallVec<[Segment; 8]> {
    let (world, at, reach) = (mover.world, mover.body.position, mover.group.radius + distance);
    let mut found = SmallVec::new();
    if !world.level.sides.is_empty() || world.level.longest_door > 0.0 {
        let sides = world.level.sides.around(at, reach).map(|(side, _)| side);
        sides.chain(world.shut_leaves(Segment::new(at, at), reach).map(|(leaf, _)| leaf)).for_each(|side| {
            if side.offset_from(at).length_squared() < reach * reach && !found.contains(&side) {
                found.push(side);
            }
        });
    }
    found
}

fn wall_fences(mover: &Mover, distance: f32) -> SmallVec<[Fence; 12]> {
    let fence = |side: &Segment| {
        let offset = side.offset_from(mover.body.position);
        Fence { toward: offset.normalize_or(-side.outward()), room: offset.length() - mover.group.radius }
    };
    walls_within(mover, distance).iter().map(fence).collect()
}

/// The nearest move to `step` that walls allow.
pub(super) fn along_walls(mover: &Mover, step: Vec2) -> Vec2 {
    nearest_allowed(step, &wall_fences(mover, step.length()))
}

/// The nearest move to `step` that walls and bodies allow.
pub(super) fn allowed_step(mover: &Mover, step: Vec2, contacts: &[Contact]) -> Vec2 {
    let longest = mover.speed * mover.dt;
    let mut fences = wall_fences(mover, longest);
    for contact in contacts {
        // The gap goes mostly to whichever was closing it, so a follower can keep up. Both work out the same shares.
        let closing = |wish: Vec2, toward: Vec2| wish.dot(toward).max(0.0) + 0.05;
        let (mine, theirs) = (
            closing(mover.body.signals.wish, contact.toward),
            closing(mover.world.body(contact.id).signals.wish, -contact.toward),
        );
        fences.push(Fence { toward: contact.toward, room: contact.gap * mine / (mine + theirs) });
    }
    if fences.is_empty() {
        return step;
    }
    // An overlap, from a reload or a spawn, eases apart.
    let apart: Vec2 = fences.iter().filter(|fence| fence.room < -1e-4).map(|fence| fence.toward * fence.room).sum();
    nearest_allowed((step + apart).clamp_length_max(longest), &fences)
}

/// Adds the fences one at a time. When one cuts off the best move so far, the new best lies along it.
fn nearest_allowed(wanted: Vec2, fences: &[Fence]) -> Vec2 {
    let mut best = wanted;
    for (i, fence) in fences.iter().enumerate() {
        if best.dot(fence.toward) <= fence.room.max(0.0) + 1e-7 {
            continue;
        }
        let (base, along) = (fence.toward * fence.room.max(0.0), fence.toward.perp());
        let (mut low, mut high) = (f32::MIN, f32::MAX);
        for earlier in &fences[..i] {
            let (slope, room) = (along.dot(earlier.toward), earlier.room.max(0.0) - base.dot(earlier.toward));
            if slope > 1e-5 {
                high = high.min(room / slope);
            } else if slope < -1e-5 {
                low = low.max(room / slope);
            }
        }
        best = base + along * wanted.dot(along).max(low).min(high);
    }
    // Rounding can defeat fences that are nearly parallel; standing still never can.
    let allowed = fences.iter().all(|fence| best.dot(fence.toward) <= fence.room.max(0.0) + 1e-4);
    if allowed { best } else { Vec2::ZERO }
}
