//! The small moves with which an agent that is held up shakes a jam loose.

use glam::Vec2;

use super::mover::Mover;
use super::nearby::Contact;
use super::right_of_way::tie_breaker;
use super::spacing::QUEUE_GAP;

/// The greatest sideways share of its speed that an agent gains in a second, when it fidgets.
const FIDGET_STRENGTH: f32 = 4.0;
/// Seconds for which it fidgets one way before it picks another.
const FIDGET_PERIOD: f64 = 0.7;
/// An agent in an arch steps back for this many seconds, at this share of its speed, when its whim is above this.
const STEPPING_BACK_PERIOD: f64 = 1.0;
pub(super) const STEPPING_BACK_SHARE: f32 = 0.5;
const STEPS_BACK_ABOVE: f32 = 0.3;
/// A wish is straight back if its cosine with the way is below this.
const STRAIGHT_BACK_COSINE: f32 = -0.995;
/// Bodies are pressed together if their gap is less than this, in metres.
const PRESSED_GAP: f32 = 0.02;
/// A neighbour is squarely ahead if the cosine of its bearing is above this: within about 37°.
const SQUARELY_AHEAD_COSINE: f32 = 0.8;
/// It is behind if that is below this.
const BEHIND_COSINE: f32 = -0.3;

/// A sideways share of the agent's speed, for this move.
pub(super) fn fidget(mover: &Mover) -> f32 {
    FIDGET_STRENGTH * mover.dt * whim(mover, FIDGET_PERIOD)
}

/// Bodies that are wedged side by side, with nobody ahead, form an *arch*. Neither is in front, so now and then one
/// takes a step back. So does one that is pressed against another, which happens only if that one cannot yield.
#[inline(never)]
pub(super) fn steps_back(mover: &Mover, contacts: &[Contact], way: Vec2) -> bool {
    let walkers = || contacts.iter().filter(|contact| !mover.world.is_standing(contact.id));
    let is_ahead = |contact: &Contact| contact.toward.dot(way) > SQUARELY_AHEAD_COSINE;
    let is_beside = |contact: &Contact| contact.gap < QUEUE_GAP * mover.size && contact.toward.dot(way) > BEHIND_COSINE;
    let is_pressed = |contact: &Contact| is_ahead(contact) && contact.gap < PRESSED_GAP * mover.size;
    let has_begun = mover.body.language.wish.normalize_or_zero().dot(way) < STRAIGHT_BACK_COSINE;
    let is_in_arch = || walkers().any(is_beside) && !walkers().any(is_ahead);
    whim(mover, STEPPING_BACK_PERIOD) > STEPS_BACK_ABOVE && (has_begun || is_in_arch() || walkers().any(is_pressed))
}

/// A number from -1 to 1, which changes every so many seconds. It is a hash of the time and the agent, so it needs no
/// state and takes nothing from the agent's random stream.
fn whim(mover: &Mover, seconds: f64) -> f32 {
    const AGENT_SCRAMBLER: u32 = 7919;
    /// 2³² over the golden ratio, as in Knuth's multiplicative hash.
    const HASH_MULTIPLIER: u32 = 2_654_435_761;
    // The fraction makes agents change at different moments.
    let period =
        (mover.world.time() / (seconds * f64::from(mover.slowness())) + f64::from(tie_breaker(mover.id))) as u32;
    let hash = period.wrapping_add(mover.id.0.wrapping_mul(AGENT_SCRAMBLER)).wrapping_mul(HASH_MULTIPLIER);
    let from_zero_to_two = (hash >> 16) as f32 / (1 << 15) as f32;
    from_zero_to_two - 1.0
}
