//! How solid bodies that have met give way to one another.
//!
//! In the open there is nearly always a way round, and waiting for one another would only start a jam. So there an
//! agent with somewhere to go just carries on, and a *bystander*, which wishes to go nowhere, steps out of its way.
//!
//! An agent that is *hemmed* in takes turns instead. It is hemmed in if it has company beside a wall, if it is boxed
//! in, or if it is held up next to an agent that is hemmed in. Of any two such agents that meet, one carries on and the
//! other keeps its distance. That distance is the slack which lets a crowd back out of a wedge. Which is which:
//!
//! - Of two that go the same way, the one in front goes first.
//! - Of two that are opposed, the one with the higher `claim` goes first, and the other steps aside too. A claim
//!   grows with the time that an agent has waited. A queue shares the best claim in it, so that it moves as one.
//! - A bystander steps aside for anyone who is coming at it, and passes that agent's way and claim on to the next.
//!
//! Agents tell one another their way, their claim and whether they are hemmed in through `BodyLanguage`, which others
//! read in the next move. So news travels through a crowd at one body a move.
//!
//! All of this only shapes the velocity that is asked for. It is `collision` that keeps bodies apart.
//! With y down, `perp` turns a vector to its right.

use glam::Vec2;
use smallvec::SmallVec;

use super::fidgeting::{STEPPING_BACK_SHARE, fidget, steps_back};
use super::intent::Intent;
use super::keeping_distance::{RightOfWay, keep_distance};
use super::mover::Mover;
use super::nearby::{Contact, Nearby};
use super::patience::Patience;
use super::right_of_way::{goes_by_who_is_in_front, own_claim, relayed, relayed_by_bystander};
use super::scale::size_of;
use super::spacing::{PERSONAL_SPACE, QUEUE_GAP};
use crate::base::AgentId;
use crate::world::BodyLanguage;

/// How many bodies back from a wall a crowd that is held up takes turns.
const QUEUE_DEPTH: u8 = 30;
/// How many bodies out from an agent that is boxed in the crowd takes turns.
const BOXED_IN_DEPTH: u8 = 6;
/// Within this gap, in metres, claims are passed on and bystanders are moved.
const CLOSE_GAP: f32 = 2.0 * PERSONAL_SPACE;
/// An opposed neighbour is oncoming if the cosine of its bearing from the agent's way is above this: within about 73°.
const ONCOMING_COSINE: f32 = 0.3;
/// A neighbour has gone by once the cosine between its way and the direction to it reaches this: just past abreast.
const GONE_BY_COSINE: f32 = 0.1;

/// How hard an agent bears right against oncoming traffic, for each part of its own way.
const KEEP_RIGHT: f32 = 2.4;
/// The gap that a bystander keeps from one that goes first. It is more than `PERSONAL_SPACE`, so that the passer-by
/// need not swerve.
const BYSTANDER_GAP: f32 = 1.2 * PERSONAL_SPACE;

/// How an agent moves once it has allowed for its neighbours, and what it tells them.
pub(super) struct Yielding {
    pub velocity: Vec2,
    pub body_language: BodyLanguage,
}

/// What an agent that takes turns makes of its neighbours.
#[derive(Default)]
struct Precedence<'a> {
    going_first: SmallVec<[RightOfWay<'a>; 8]>,
    meets_oncoming: bool,
}

/// The velocity that a solid agent tries for, given those around it. `quarry` is the agent that it is making for.
#[inline(always)]
pub(super) fn give_way(
    mover: &Mover,
    intent: &Intent,
    nearby: &Nearby,
    patience: &Patience,
    quarry: Option<AgentId>,
) -> Yielding {
    let way = intent.wish.normalize_or_zero();
    let is_bystander = way == Vec2::ZERO;
    let claim = if is_bystander { 0.0 } else { own_claim(mover, patience) };
    let hemmed = hemmed_depth(mover, nearby, patience, is_bystander);
    // Each branch makes its own, field by field. One that was built in memory and then copied whole would stall the
    // processor.
    let stance = mover.body.language.stance;
    let own_language = || BodyLanguage {
        wish: intent.wish,
        way,
        right_of_way: claim,
        pursued: quarry.into(),
        queue_depth: hemmed,
        stance,
    };
    // A body that cannot move must not speak for others, or they would wait for it.
    if hemmed > 0 && mover.top_speed > 0.0 {
        let Yielding { velocity, body_language } =
            take_turns(mover, intent, &nearby.contacts, patience, own_language());
        let BodyLanguage { wish, way, right_of_way, pursued, queue_depth, stance } = body_language;
        Yielding { velocity, body_language: BodyLanguage { wish, way, right_of_way, pursued, queue_depth, stance } }
    } else if is_bystander {
        let aside = nearby.contacts.iter().map(|contact| make_way(mover, contact)).sum::<Vec2>() * mover.top_speed;
        let velocity = (intent.velocity + aside * intent.response).clamp_length_max(mover.top_speed);
        Yielding { velocity, body_language: own_language() }
    } else {
        Yielding { velocity: intent.velocity, body_language: own_language() }
    }
}

/// Zero if the agent is not hemmed in. Otherwise, over how many bodies that spreads, counting its own. It is one less
/// at each body, so that it dies away once its cause is gone.
#[inline(always)]
fn hemmed_depth(mover: &Mover, nearby: &Nearby, patience: &Patience, is_bystander: bool) -> u8 {
    if nearby.crowded_by_wall {
        return QUEUE_DEPTH;
    }
    if patience.has_lapsed() && !is_bystander {
        return 0;
    }
    let depths = nearby.contacts.iter().map(|contact| mover.world.body(contact.id).language.queue_depth);
    let passed_on = depths.max().unwrap_or(0).saturating_sub(1);
    let own = if patience.is_boxed_in() { BOXED_IN_DEPTH } else { 0 };
    passed_on.max(own)
}

/// The share of its top speed at which a bystander in the open steps out of one neighbour's way. It goes square to
/// that neighbour's way, on the side where it already is, and the faster the nearer the neighbour is.
fn make_way(mover: &Mover, contact: &Contact) -> Vec2 {
    let BodyLanguage { way, pursued, .. } = mover.world.body(contact.id).language;
    let is_moving_off = way.dot(contact.toward) >= 0.0;
    if is_moving_off || pursued.is(mover.id) {
        return Vec2::ZERO;
    }
    let own_side = -way.perp_dot(contact.toward).signum();
    let nearness = (1.0 - contact.gap / (CLOSE_GAP * mover.size)).clamp(0.0, 1.0);
    way.perp() * own_side * nearness
}

/// The move of an agent that is hemmed in: it leans to one side, and keeps its distance from each who goes first.
fn take_turns(
    mover: &Mover,
    intent: &Intent,
    contacts: &[Contact],
    patience: &Patience,
    mut body_language: BodyLanguage,
) -> Yielding {
    // A bystander may take on another's way below, but that is only to pass it on.
    let own_way = body_language.way;
    let mut precedence = Precedence::default();
    precedence.settle(mover, contacts, &mut body_language);

    // Keeping right against oncoming traffic makes lanes, and fidgeting shakes a jam loose.
    let keep_right = if precedence.meets_oncoming { KEEP_RIGHT * intent.response } else { 0.0 };
    let is_restless = !contacts.is_empty() && patience.is_restless();
    let fidget = if is_restless { fidget(mover) } else { 0.0 };
    let lean = if intent.bound_somewhere { keep_right + fidget } else { 0.0 };
    let mut velocity = intent.velocity + own_way.perp() * intent.wish.length().min(mover.nimble_speed()) * lean;
    if intent.bound_somewhere && patience.is_boxed_in() && steps_back(mover, contacts, own_way) {
        velocity = -own_way * mover.nimble_speed() * STEPPING_BACK_SHARE;
    }

    // The nearest neighbour is allowed for last, so that it has the last word.
    precedence.going_first.sort_by(|a, b| b.contact.gap.total_cmp(&a.contact.gap));
    let loosens =
        mover.is_near_gridlock && own_way != Vec2::ZERO && patience.is_stalled() && patience.leaving.is_none();
    for &right_of_way in &precedence.going_first {
        // A walker goes by the smaller body, or it would stop short of a small bystander that saw no need to move.
        let smaller_size = size_of(mover.radius.min(right_of_way.contact.radius));
        let wanted_gap = if own_way == Vec2::ZERO { BYSTANDER_GAP * mover.size } else { QUEUE_GAP * smaller_size };
        velocity = keep_distance(mover, velocity, right_of_way, wanted_gap, loosens);
    }
    let velocity = velocity.clamp_length_max(mover.top_speed);
    // Collision shares out each gap by the two wishes, so an agent that yields must say so.
    if velocity != intent.velocity {
        body_language.wish = velocity;
    }
    Yielding { velocity, body_language }
}

impl<'a> Precedence<'a> {
    /// Decides which neighbours go first, and adds to `own` the claims that the agent passes on.
    #[inline(always)]
    fn settle(&mut self, mover: &Mover, contacts: &'a [Contact], own: &mut BodyLanguage) {
        let way = own.way;
        // Both of a pair compare the claims of the last move, so that they agree on which is higher.
        let last_claim = mover.body.language.right_of_way;
        for contact in contacts {
            // Nobody keeps its distance from the one it is after, or makes way for the one that is after it.
            if own.pursued.is(contact.id) {
                continue;
            }
            let other = &mover.world.body(contact.id).language;
            if other.way == Vec2::ZERO || other.pursued.is(mover.id) {
                continue;
            }
            let is_close = contact.gap < CLOSE_GAP * mover.size;
            let relayed_claim = relayed(other.right_of_way);
            if way == Vec2::ZERO {
                // A bystander is swept along with whoever has the best claim to where it stands, and speaks for them.
                let is_coming = other.way.dot(contact.toward) < GONE_BY_COSINE;
                if is_close && is_coming && other.right_of_way > last_claim {
                    self.going_first.push(RightOfWay { contact, steps_aside: true });
                    let relayed_claim = relayed_by_bystander(other.right_of_way);
                    if relayed_claim > own.right_of_way {
                        own.way = other.way;
                        own.right_of_way = relayed_claim;
                    }
                }
            } else if goes_by_who_is_in_front(way, last_claim, other, contact.toward) {
                if is_close {
                    own.right_of_way = own.right_of_way.max(relayed_claim);
                }
                // Both measure along the sum of their ways, so that they agree on which is in front.
                let other_ahead_by = (way + other.way).dot(contact.toward);
                if other_ahead_by > 0.0 || (other_ahead_by == 0.0 && contact.id < mover.id) {
                    self.going_first.push(RightOfWay { contact, steps_aside: false });
                }
            } else {
                self.meets_oncoming |= way.dot(contact.toward) > ONCOMING_COSINE;
                if other.right_of_way > last_claim || (other.right_of_way == last_claim && contact.id > mover.id) {
                    self.going_first.push(RightOfWay { contact, steps_aside: true });
                }
            }
        }
    }
}
