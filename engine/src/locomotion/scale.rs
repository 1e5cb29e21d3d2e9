//! The walker that distances and times are written for.
//!
//! Every distance in this folder that is given in metres is for a body of `USUAL_RADIUS`, and is multiplied by the
//! agent's *size*. Every time that an agent waits is for `USUAL_SPEED`, and is multiplied by its *slowness*. So mice
//! and ships behave as people do.

const USUAL_RADIUS: f32 = 0.25;
pub(super) const USUAL_SPEED: f32 = 1.4;
/// The greatest slowness, so that an agent with next to no speed still stops waiting.
const SLOWEST: f32 = 100.0;

/// 1 for a body of the usual radius.
#[inline]
pub fn size_of(radius: f32) -> f32 {
    radius / USUAL_RADIUS
}

/// How many times longer than the usual walker a body takes to cover its own width. It is never below 1, since fast
/// bodies do not react any sooner.
#[inline]
pub fn slowness_of(radius: f32, speed: f32) -> f32 {
    (size_of(radius) * USUAL_SPEED / speed).clamp(1.0, SLOWEST)
}
