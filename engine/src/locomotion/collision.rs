//! The hard constraints on a move.
//!
//! Each nearby wall, door and body fences off a half-plane that the move must stay out of. A wall lies wholly
//! behind its fence, so no speed carries a body through it. Two bodies divide the gap between them, so they
//! cannot meet although they move at once. Standing still is always allowed, so there is always an answer.

use glam::Vec2;
use smallvec::SmallVec;

use super::Mover;
use super::avoidance::{HEADWAY, PERSONAL_SPACE};
use crate::base::AgentId;
use crate::geometry::{Segment, direction};

/// Bodies give by 2% where they touch. Rigid ones would lock solid in a gap exactly two bodies wide, and round
/// numbers make such gaps common.
const FIRMNESS: f32 = 0.98;
/// Metres that others cannot press it nearer to a wall than, unless it is squeezing between two.
const STANDOFF: f32 = 0.02;
/// Metres from its body within which a wall leaves others no room to pass on that side.
const ELBOW: f32 = 0.8;

/// A solid body within a tick's reach.
pub struct Contact {
    pub id: AgentId,
    /// The unit vector to it.
    pub toward: Vec2,
    /// Negative if they overlap.
    pub gap: f32,
}

/// A move may go no further than `room` along `toward`.
#[derive(Clone, Copy, PartialEq)]
struct Fence {
    toward: Vec2,
    room: f32,
}

/// The bodies and walls that an agent must allow for in this tick.
#[derive(Default)]
pub(super) struct Nearby {
    pub contacts: SmallVec<[Contact; 8]>,
    walls: SmallVec<[Fence; 12]>,
    /// Whether it has company, and a wall within `ELBOW`.
    pub by_wall: bool,
}

impl Nearby {
    /// It is large, so it is filled where it stands.
    #[inline]
    pub fn gather(&mut self, mover: &Mover) {
        let Mover { world, body, group, .. } = *mover;
        if group.solid {
            let reach = ((mover.speed + world.fastest) * mover.dt).max(PERSONAL_SPACE + mover.speed * HEADWAY);
            world.crowd.around(body.position, group.radius + world.widest + reach, |other, offset| {
                if other.id == mover.id {
                    return;
                }
                let distance = offset.length();
                let gap = distance - (group.radius + other.radius) * FIRMNESS;
                if other.solid && gap <= reach {
                    let toward = if distance > 0.0 { offset / distance } else { apart(mover.id, other.id) };
                    self.contacts.push(Contact { id: other.id, toward, gap });
                }
            });
        }
        let longest = mover.speed * mover.dt;
        let reach = if self.contacts.is_empty() { longest } else { (longest + STANDOFF).max(ELBOW) };
        each_wall(mover, reach, |side| {
            let fence = Fence::of(side, mover);
            self.by_wall |= !self.contacts.is_empty() && fence.room < ELBOW;
            if fence.room < longest + STANDOFF && !self.walls.contains(&fence) {
                self.walls.push(fence);
            }
        });
    }

    /// The nearest move to `step` that walls and bodies allow.
    #[inline]
    pub fn allowed_step(&mut self, mover: &Mover, step: Vec2) -> Vec2 {
        let (fences, longest) = (&mut self.walls, mover.speed * mover.dt);
        let squeezed = || fences.iter().any(|a| fences.iter().any(|b| a.toward.dot(b.toward) < -0.5));
        if !self.contacts.is_empty() && !squeezed() {
            fences.iter_mut().for_each(|fence| fence.room = (fence.room - STANDOFF).max(fence.room.min(0.0)));
        }
        for contact in self.contacts.iter().filter(|it| it.gap < longest + mover.world.fastest * mover.dt) {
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
        let apart: Vec2 = fences.iter().filter(|it| it.room < -1e-4).map(|fence| fence.toward * fence.room).sum();
        nearest_allowed((step + apart).clamp_length_max(longest), fences)
    }
}

/// Two bodies on one spot part along a line that both work out alike.
#[cold]
fn apart(own: AgentId, other: AgentId) -> Vec2 {
    direction((other.0 + own.0) as f32) * if other > own { 1.0 } else { -1.0 }
}

impl Fence {
    #[inline]
    fn of(side: Segment, mover: &Mover) -> Self {
        let offset = side.offset_from(mover.body.position);
        let toward = offset.try_normalize().unwrap_or_else(|| -side.outward());
        Self { toward, room: offset.length() - mover.group.radius }
    }
}

/// Visits, perhaps more than once, each side of a wall or closed door that a move of `distance` could touch.
#[inline]
fn each_wall(mover: &Mover, distance: f32, mut visit: impl FnMut(Segment)) {
    let (world, at, reach) = (mover.world, mover.body.position, mover.group.radius + distance);
    let mut consider = |side: Segment| {
        if side.offset_from(at).length_squared() < reach * reach {
            visit(side);
        }
    };
    if !world.level.sides.is_empty() {
        world.level.sides.around(at, reach).for_each(|(side, _)| consider(side));
    }
    if world.level.longest_door > 0.0 {
        world.shut_leaves(Segment::new(at, at), reach).for_each(|(leaf, _)| consider(leaf));
    }
}

pub(super) fn walls_within(mover: &Mover, distance: f32) -> SmallVec<[Segment; 8]> {
    let mut found = SmallVec::new();
    each_wall(mover, distance, |side| found.extend((!found.contains(&side)).then_some(side)));
    found
}

/// The nearest move to `step` that walls allow.
pub(super) fn along_walls(mover: &Mover, step: Vec2) -> Vec2 {
    let mut fences = SmallVec::<[Fence; 12]>::new();
    each_wall(mover, step.length(), |side| fences.push(Fence::of(side, mover)));
    nearest_allowed(step, &fences)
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
