//! Many agents that are bound for one target.
//!
//! Only one can stand on it. The others go round the heap to where its `rim` is nearest, and *settle* once there is no
//! nearer spot to be had: they stop pulling, and step aside as an idle agent does. They move up again when a gap opens.

use std::f32::consts::TAU;

use glam::Vec2;

use super::huddle::{huddle_on, is_resting, is_taken};
use super::mover::{Errand, Mover};
use super::nearby::Contact;
use super::patience::Patience;
use super::rim::way_round;
use super::seek::Seek;
use super::spacing::PERSONAL_SPACE;
use crate::geometry::{Segment, direction};
use crate::world::{Stance, Target};

/// A heap is full if bodies cover this share of the ground that is nearer to its middle than the agent is.
const FULL_SHARE: f32 = 0.4;
/// The seconds for which an agent tries to get nearer through idle bodies.
const TRYING_SECONDS: f32 = 1.5;
/// The seconds without getting nearer for which it looks for a better spot on the rim.
const GOING_ROUND_SECONDS: f32 = 3.0;
/// So few idle bodies step aside for a newcomer, and let it reach the very point.
const FEW_IDLERS: usize = 3;

/// What the agent does instead of pressing on toward the seek's target, if it has come up to a heap.
#[inline]
pub(super) fn errand(mover: &Mover, seek: &Seek, contacts: &[Contact], patience: &Patience) -> Option<Errand> {
    let world = mover.world;
    let is_by_resting_body = || contacts.iter().any(|contact| is_resting(world.body(contact.id).language.stance));
    let is_at_heap = is_by_resting_body() && is_taken(world, mover.id, world.locate(seek.target, mover.body.position));
    let may_settle = is_at_heap
        || mover.body.language.stance == Stance::Settled
        || (patience.is_held_up() && seek.is_there(world, mover.id));
    if !may_settle {
        return None;
    }
    let is_on_last_leg =
        seek.is_on_last_leg() && seek.brake && matches!(seek.target, Target::Point { .. } | Target::Agent(_));
    let is_due = mover.body.language.stance != Stance::Settled || mover.is_looking();
    let is_hopeful = !patience.is_stalled() && seconds_tried(mover, seek) < GOING_ROUND_SECONDS;
    if is_on_last_leg && is_due && is_hopeful {
        let ahead = world.space().offset(mover.body.position, seek.aim(world, mover.body.position));
        let is_heaped = |contact: &Contact| {
            contact.toward.dot(ahead) > 0.0
                && Target::Agent(contact.id) != seek.target
                && is_resting(world.body(contact.id).language.stance)
        };
        if contacts.iter().any(is_heaped)
            && huddle_on(world, mover.id, &seek.stretch_ahead(world, mover.id), true).is_some()
            && let Some(way) = way_round(mover, ahead, contacts)
        {
            return Some(Errand::GoRound(way));
        }
    }
    has_settled(mover, seek, contacts, patience).then_some(Errand::Stay)
}

/// Whether the agent rests where it is.
#[inline]
fn has_settled(mover: &Mover, seek: &Seek, contacts: &[Contact], patience: &Patience) -> bool {
    let Mover { world, id, body, .. } = *mover;
    let was_settled = body.language.stance == Stance::Settled;
    if !mover.is_looking() {
        return was_settled;
    }
    if !seek.brake || mover.group.min_speed > 0.0 || !world.exists(seek.target) {
        return false;
    }
    if let Target::Agent(quarry) = seek.target
        && !is_resting(world.body(quarry).language.stance)
    {
        return false;
    }
    let seconds_to_try = if patience.is_restless() { TRYING_SECONDS } else { GOING_ROUND_SECONDS };
    let has_tried = was_settled || patience.is_boxed_in() || seconds_tried(mover, seek) > seconds_to_try;
    let is_close = |contact: &&Contact| {
        Target::Agent(contact.id) != seek.target && (has_tried || contact.gap < PERSONAL_SPACE * mover.size)
    };
    let close = || contacts.iter().filter(is_close);
    if close().next().is_none() {
        return false;
    }
    if seek.is_there(world, id) && (was_settled || patience.is_held_up()) {
        return true;
    }
    let ahead = world.space().offset(body.position, seek.aim(world, body.position));
    let rests_ahead =
        |contact: &Contact| contact.toward.dot(ahead) > 0.0 && is_resting(world.body(contact.id).language.stance);
    if !close().any(rests_ahead) {
        return false;
    }
    let Some(huddle) = huddle_on(world, id, &seek.stretch_ahead(world, id), has_tried) else { return false };
    if !huddle.has_idlers {
        return was_settled || patience.is_held_up() || is_full(mover, seek, 0);
    }
    // Idle bodies may only be standing about, so the agent first gives them the chance to step aside. Only a point
    // counts as reached from the edge of a heap, so it keeps trying for any other target.
    match (seek.target, seek.within) {
        (Target::Point { .. }, None) => has_tried || is_full(mover, seek, FEW_IDLERS),
        (Target::Point { .. }, Some(_)) => has_tried,
        _ => false,
    }
}

/// The seconds since the agent last got nearer, divided by its slowness.
fn seconds_tried(mover: &Mover, seek: &Seek) -> f32 {
    mover.world.seconds_since(seek.progress.tick) as f32 / mover.slowness()
}

/// Whether more than `few` bodies rest nearer to the target than the agent is, and leave little room between them.
fn is_full(mover: &Mover, seek: &Seek, few: usize) -> bool {
    let world = mover.world;
    let target = world.locate(seek.target, mover.body.position);
    let heap_radius = world.space().distance(mover.body.position, target) - mover.radius;
    let mut count = 0;
    let mut squared_radii = 0.0;
    mover.floor.crowd.around(target, heap_radius.max(0.0), |other, _| {
        if other.solid && is_resting(world.body(other.id).language.stance) {
            count += 1;
            squared_radii += other.radius * other.radius;
        }
    });
    count > few && squared_radii >= FULL_SHARE * open_share(mover, target, heap_radius) * heap_radius * heap_radius
}

/// Roughly how much of a circle is open ground that its middle can see.
fn open_share(mover: &Mover, middle: Vec2, radius: f32) -> f32 {
    const SPOKES: u32 = 16;
    /// Half of a circle's area lies within this share of its radius.
    const SPOKE_LENGTH: f32 = 0.7;
    let space = mover.world.space();
    let is_open = |spoke: &u32| {
        let end = middle + direction((*spoke as f32 + 0.5) * TAU / SPOKES as f32) * radius * SPOKE_LENGTH;
        (space.wrap || space.contains(end)) && mover.floor.level.is_clear(Segment::new(middle, end))
    };
    (0..SPOKES).filter(is_open).count() as f32 / SPOKES as f32
}
