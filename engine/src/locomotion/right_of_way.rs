//! An agent's claim to go first, and how claims are passed on through a crowd.

use glam::Vec2;

use super::mover::{Errand, Mover};
use super::patience::Patience;
use crate::base::AgentId;
use crate::world::BodyLanguage;

/// The claim of an agent that has somewhere to go and has not waited. Each second of waiting adds one.
const BASE_CLAIM: f32 = 1.0;
const GREATEST_CLAIM_BY_WAITING: f32 = 400.0;
/// The claim of an agent that is coming through a narrow way, and out of the crowd beyond it. If it waited for those
/// who cross its path, two crowds could each shut the other's exit. Only the part that it has waited for is passed on.
const LEAVING_CLAIM: f32 = 500.0;
/// The claim of an agent that is getting out of a narrow way. Everyone gains by letting it. It loses much each time it
/// is passed on, and is dropped once it falls below `LEAST_STEPPING_ASIDE_CLAIM`, so that it ends with its cause.
const STEPPING_ASIDE_CLAIM: f32 = 2000.0;
const STEPPING_ASIDE_RELAY_LOSS: f32 = 100.0;
const LEAST_STEPPING_ASIDE_CLAIM: f32 = 1000.0;
/// The claim that is lost each time it is passed on to the next body. Without a loss, two neighbours would hand a claim
/// back and forth for ever after its owner had gone.
const RELAY_LOSS: f32 = 0.05;
/// The share of an ordinary claim that a bystander passes on, so that idle agents soon stop moving one another.
const BYSTANDERS_SHARE: f32 = 0.92;

/// The cosine of the widest angle between two ways that count as the same: about 107°. Others are opposed.
const SAME_WAY_COSINE: f32 = -0.3;
/// The same, where only following counts: 60°.
const FOLLOWING_COSINE: f32 = 0.5;

/// The claim of an agent that has somewhere to go.
#[inline]
pub(super) fn own_claim(mover: &Mover, patience: &Patience) -> f32 {
    let base_claim = match mover.errand {
        Errand::StepAside(_) | Errand::Stay if !patience.is_boxed_in() => STEPPING_ASIDE_CLAIM,
        _ if patience.leaving.is_some() => LEAVING_CLAIM,
        _ => BASE_CLAIM,
    };
    base_claim + patience.seconds_waited.min(GREATEST_CLAIM_BY_WAITING) + tie_breaker(mover.id)
}

/// Whether two neighbours go in the order in which they stand, rather than by their claims. Both work out the same.
#[inline]
pub(super) fn goes_by_who_is_in_front(way: Vec2, claim: f32, other: &BodyLanguage, toward: Vec2) -> bool {
    let cosine = way.dot(other.way);
    let is_other_in_front = (way + other.way).dot(toward) > 0.0;
    match (claim >= LEAVING_CLAIM, other.right_of_way >= LEAVING_CLAIM) {
        (false, false) => cosine > SAME_WAY_COSINE,
        (true, true) => cosine > FOLLOWING_COSINE,
        (true, false) => cosine > FOLLOWING_COSINE && !is_other_in_front,
        (false, true) => cosine > FOLLOWING_COSINE && is_other_in_front,
    }
}

/// What is left of a claim when it is passed on to the next body.
#[inline]
pub(super) fn relayed(claim: f32) -> f32 {
    if claim < LEAVING_CLAIM {
        return claim - RELAY_LOSS;
    }
    if claim < LEAST_STEPPING_ASIDE_CLAIM {
        return claim - LEAVING_CLAIM;
    }
    let left = claim - STEPPING_ASIDE_RELAY_LOSS;
    if left < LEAST_STEPPING_ASIDE_CLAIM { 0.0 } else { left }
}

#[inline]
pub(super) fn relayed_by_bystander(claim: f32) -> f32 {
    let left = relayed(claim);
    if left < LEAVING_CLAIM { left * BYSTANDERS_SHARE } else { left }
}

/// A fraction from 0 to 1 that is fixed for each agent, and differs widely between agents spawned one after another.
#[inline]
pub(super) fn tie_breaker(agent: AgentId) -> f32 {
    const SCRAMBLER: u32 = 40_503;
    const LEVELS: u32 = 1024;
    (agent.0.wrapping_mul(SCRAMBLER) % LEVELS) as f32 / LEVELS as f32
}
