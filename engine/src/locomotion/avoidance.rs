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
//! - Of two that are opposed, the one with the higher *claim* goes first, and the other steps aside too. A claim
//!   grows with the time that an agent has waited. A queue shares the best claim in it, so that it moves as one.
//! - A bystander steps aside for anyone who is coming at it, and passes that agent's way and claim on to the next.
//!
//! Agents tell one another their way, their claim and whether they are hemmed in through `BodyLanguage`, which others
//! read in the next tick. So news travels through a crowd at one body a tick.
//!
//! All of this only shapes the velocity that is asked for. It is `collision` that keeps bodies apart.
//! With y down, `perp` turns a vector to its right.

use glam::Vec2;
use smallvec::SmallVec;

use super::intent::Intent;
use super::mover::Mover;
use super::nearby::{Contact, Nearby};
use super::patience::Patience;
use super::spacing::{HEADWAY, PERSONAL_SPACE};
use super::walls::slide_along_walls;
use crate::base::AgentId;
use crate::world::BodyLanguage;

/// How many bodies back from a wall a crowd that is held up takes turns.
const QUEUE_DEPTH: u8 = 30;
/// How many bodies out from an agent that is boxed in the crowd takes turns.
const BOXED_IN_DEPTH: u8 = 6;

/// The claim of an agent that has somewhere to go and has not waited. Each second of waiting adds one.
const BASE_CLAIM: f32 = 1.0;
/// The claim that is lost each time it is passed on to the next body. Without a loss, two neighbours would hand a claim
/// back and forth for ever after its owner had gone.
const RELAY_LOSS: f32 = 0.05;
/// Within this gap, in metres, claims are passed on and bystanders are moved.
const CLOSE_GAP: f32 = 2.0 * PERSONAL_SPACE;

/// The cosine of the widest angle between two ways that count as the same: about 107°. Others are opposed.
const SAME_WAY_COSINE: f32 = -0.3;
/// An opposed neighbour is oncoming if the cosine of its bearing from the agent's way is above this: within about 73°.
const ONCOMING_COSINE: f32 = 0.3;
/// A neighbour has gone by once the cosine between its way and the direction to it reaches this: just past abreast.
const GONE_BY_COSINE: f32 = 0.1;

/// How hard an agent bears right against oncoming traffic, for each part of its own way.
const KEEP_RIGHT: f32 = 2.4;
/// The greatest sideways share of its speed with which an agent fidgets.
const FIDGET_STRENGTH: f32 = 0.2;
/// Seconds for which it fidgets one way before it picks another.
const FIDGET_PERIOD: f64 = 0.7;

/// The gap that an agent with somewhere to go keeps from one that goes first, in metres.
const QUEUE_GAP: f32 = 0.1;
/// The gap that a bystander keeps. It is more than `PERSONAL_SPACE`, so that the passer-by need not swerve.
const BYSTANDER_GAP: f32 = 1.2 * PERSONAL_SPACE;
/// The seconds in which a gap that is too small is opened again.
const BACK_OFF_SECONDS: f32 = 0.1;
/// The share of a neighbour's speed that an agent counts on lasting. The rest is a margin, in case the neighbour stops.
const TRUSTED_SHARE_OF_SPEED: f32 = 0.8;
/// The sideways speed of an agent that steps aside, as a share of the closing speed that it gives up.
const STEP_ASIDE_SHARE: f32 = 0.7;
/// An agent steps to a neighbour's left unless the sine of its bearing to that neighbour's right is at least this.
const WELL_TO_THE_RIGHT_SINE: f32 = 0.3;

/// The seconds of movement over which a velocity is tried against the walls.
const WALL_PROBE_SECONDS: f32 = 0.05;
/// An agent has a wall at its back if walls leave less than this share of a move straight backward.
const OPEN_BEHIND_SHARE: f32 = 0.7;
/// If walls leave no more than this share, what is left is too short to have a direction.
const SQUARE_ON_SHARE: f32 = 1e-3;
/// A step aside must give at least this share of the retreat that is needed, once walls have turned it.
const LEAST_RETREAT_SHARE: f32 = 0.3;

/// How an agent moves once it has allowed for its neighbours, and what it tells them.
pub(super) struct Yielding {
    pub velocity: Vec2,
    pub body_language: BodyLanguage,
}

/// A neighbour that goes first.
#[derive(Clone, Copy)]
struct RightOfWay<'a> {
    contact: &'a Contact,
    /// Whether the agent gets out of that neighbour's way, rather than only staying behind it.
    steps_aside: bool,
}

/// What an agent that takes turns makes of its neighbours.
#[derive(Default)]
struct Precedence<'a> {
    going_first: SmallVec<[RightOfWay<'a>; 8]>,
    meets_oncoming: bool,
}

/// The velocity that a solid agent tries for, given those around it. `quarry` is the agent that it is making for.
#[inline]
pub(super) fn give_way(
    mover: &Mover,
    intent: &Intent,
    nearby: &Nearby,
    patience: &Patience,
    quarry: Option<AgentId>,
) -> Yielding {
    let way = intent.wish.normalize_or_zero();
    let is_bystander = way == Vec2::ZERO;
    let claim = if is_bystander { 0.0 } else { BASE_CLAIM + patience.seconds_waited + tie_breaker(mover.id) };
    let hemmed = hemmed_depth(mover, nearby, patience, is_bystander);
    let body_language =
        BodyLanguage { wish: intent.wish, way, right_of_way: claim, pursued: quarry, queue_depth: hemmed };
    if hemmed > 0 {
        take_turns(mover, intent, &nearby.contacts, patience, body_language)
    } else if is_bystander {
        let aside = nearby.contacts.iter().map(|contact| make_way(mover, contact)).sum::<Vec2>() * mover.top_speed;
        let velocity = (intent.velocity + aside * intent.response).clamp_length_max(mover.top_speed);
        Yielding { velocity, body_language }
    } else {
        Yielding { velocity: intent.velocity, body_language }
    }
}

/// A fraction from 0 to 1 that is fixed for each agent, and differs widely between agents spawned one after another.
#[inline]
fn tie_breaker(agent: AgentId) -> f32 {
    const SCRAMBLER: u32 = 40_503;
    const LEVELS: u32 = 1024;
    (agent.0.wrapping_mul(SCRAMBLER) % LEVELS) as f32 / LEVELS as f32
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
    let BodyLanguage { way, pursued: quarry, .. } = mover.world.body(contact.id).language;
    let is_moving_off = way.dot(contact.toward) >= 0.0;
    if is_moving_off || quarry == Some(mover.id) {
        return Vec2::ZERO;
    }
    let own_side = -way.perp_dot(contact.toward).signum();
    let nearness = (1.0 - contact.gap / CLOSE_GAP).clamp(0.0, 1.0);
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
    let fidget = if !contacts.is_empty() && patience.is_restless() { fidget(mover) } else { 0.0 };
    let lean = if intent.bound_somewhere { keep_right + fidget } else { 0.0 };
    let mut velocity = intent.velocity + own_way.perp() * intent.wish.length() * lean;

    // The nearest neighbour is allowed for last, so that it has the last word.
    precedence.going_first.sort_by(|a, b| b.contact.gap.total_cmp(&a.contact.gap));
    let wanted_gap = if own_way == Vec2::ZERO { BYSTANDER_GAP } else { QUEUE_GAP };
    for &right_of_way in &precedence.going_first {
        velocity = keep_distance(mover, velocity, right_of_way, wanted_gap);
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
        // Both of a pair compare the claims of the last tick, so that they agree on which is higher.
        let last_claim = mover.body.language.right_of_way;
        for contact in contacts {
            // Nobody keeps its distance from the one it is after, or makes way for the one that is after it.
            if Some(contact.id) == own.pursued {
                continue;
            }
            let other = &mover.world.body(contact.id).language;
            if other.way == Vec2::ZERO || other.pursued == Some(mover.id) {
                continue;
            }
            let is_close = contact.gap < CLOSE_GAP;
            let relayed_claim = other.right_of_way - RELAY_LOSS;
            if way == Vec2::ZERO {
                // A bystander is swept along with whoever has the best claim to where it stands, and speaks for them.
                let is_coming = other.way.dot(contact.toward) < GONE_BY_COSINE;
                if is_close && is_coming && other.right_of_way > last_claim {
                    self.going_first.push(RightOfWay { contact, steps_aside: true });
                    if relayed_claim > own.right_of_way {
                        own.way = other.way;
                        own.right_of_way = relayed_claim;
                    }
                }
            } else if way.dot(other.way) > SAME_WAY_COSINE {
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

/// A sideways share of the agent's speed, which changes every so often. It is a hash of the time and the agent, so it
/// needs no state and takes nothing from the agent's random stream.
fn fidget(mover: &Mover) -> f32 {
    const AGENT_SCRAMBLER: u32 = 7919;
    /// 2³² over the golden ratio, as in Knuth's multiplicative hash.
    const HASH_MULTIPLIER: u32 = 2_654_435_761;
    // The fraction makes agents change at different moments.
    let period = (mover.world.time() / FIDGET_PERIOD + f64::from(tie_breaker(mover.id))) as u32;
    let hash = period.wrapping_add(mover.id.0.wrapping_mul(AGENT_SCRAMBLER)).wrapping_mul(HASH_MULTIPLIER);
    let from_zero_to_two = (hash >> 16) as f32 / (1 << 15) as f32;
    (from_zero_to_two - 1.0) * FIDGET_STRENGTH
}

/// Slows `velocity`, or turns it into a retreat, so as to leave `wanted_gap` metres to a neighbour that goes first.
fn keep_distance(mover: &Mover, velocity: Vec2, right_of_way: RightOfWay, wanted_gap: f32) -> Vec2 {
    let RightOfWay { contact, steps_aside } = right_of_way;
    let other = mover.world.body(contact.id);
    let toward = contact.toward;
    // The fastest that the agent may go toward the neighbour. It is negative if the agent has to back away.
    let seconds = if contact.gap > wanted_gap { HEADWAY } else { BACK_OFF_SECONDS };
    let allowed_speed =
        (contact.gap - wanted_gap) / mover.dt.max(seconds) + TRUSTED_SHARE_OF_SPEED * other.velocity.dot(toward);
    let excess_speed = velocity.dot(toward) - allowed_speed;
    if excess_speed <= 0.0 {
        return velocity;
    }
    // The agent steps to the neighbour's left, which face to face is its own right, unless it is already well over to
    // the other side.
    let their_way = other.language.way;
    let side = their_way.perp() * if their_way.perp_dot(toward) > -WELL_TO_THE_RIGHT_SINE { -1.0 } else { 1.0 };
    let sideways = if steps_aside { side * excess_speed * STEP_ASIDE_SHARE } else { Vec2::ZERO };
    let yielding = velocity - toward * excess_speed + sideways;
    if allowed_speed < 0.0 { retreat(mover, yielding, right_of_way, -allowed_speed) } else { yielding }
}

/// Fits a velocity that backs away from a neighbour, at `retreat_speed`, to the walls behind the agent.
#[inline(always)]
fn retreat(mover: &Mover, yielding: Vec2, right_of_way: RightOfWay, retreat_speed: f32) -> Vec2 {
    let RightOfWay { contact, steps_aside } = right_of_way;
    let toward = contact.toward;
    let along_walls = |velocity: Vec2| slide_along_walls(mover, velocity * WALL_PROBE_SECONDS) / WALL_PROBE_SECONDS;
    let straight_back = along_walls(-toward);
    let aside = along_walls(yielding.clamp_length_max(mover.top_speed));
    let has_wall_behind = straight_back.length() < OPEN_BEHIND_SHARE;
    let wall_spoils_sidestep = steps_aside && aside.dot(toward) > LEAST_RETREAT_SHARE * -retreat_speed;
    if !has_wall_behind && !wall_spoils_sidestep {
        return if steps_aside { aside } else { yielding };
    }
    // The agent backs along the wall instead. If it is pinned square against the wall, it goes the neighbour's way.
    let escape = if straight_back.length() > SQUARE_ON_SHARE {
        straight_back.normalize()
    } else {
        let their_way = mover.world.body(contact.id).language.way;
        toward.perp() * toward.perp().dot(their_way).signum()
    };
    escape * retreat_speed
}
