//! The distances that solid bodies like to keep from one another. A gap is measured from skin to skin.
//! Like all distances here, they are multiplied by the size of the body.

/// The gap that an agent likes to leave when passing another, in metres.
pub(super) const PERSONAL_SPACE: f32 = 0.15;
/// The seconds in which an agent would close up on the one in front. So the further behind it is, the faster it may go.
pub(super) const HEADWAY: f32 = 0.2;
/// The gap that an agent with somewhere to go keeps from one that goes first, in metres.
pub(super) const QUEUE_GAP: f32 = 0.1;
