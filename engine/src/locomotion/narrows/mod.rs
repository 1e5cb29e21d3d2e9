//! Taking turns at ways that are too narrow for two.
//!
//! Stepping aside works only where there is room to pass. Elsewhere, someone must know to wait before it is too late.
//! So a few times a second, before anyone moves, the crowd is directed as a whole:
//!
//! 1. Each walker with a narrow way ahead makes a `request` for a `lane` through it. `cross_section` measures the
//!    width.
//! 2. The lanes are granted in order of precedence, unless they oppose one that was granted before (`granting`).
//! 3. Those who were refused wait. Whoever stands in a granted lane gets out of it, to a `refuge` beside the way or, if
//!    there is none, back along it (`clearing`).
//! 4. An agent that cannot back out is *cornered*, and goes first in the next round. If it has nowhere to be, it asks
//!    for a lane along its `way_out`.
//! 5. Where a crowd shuts the far end of a narrow way, those near the `gridlock` are told to let the walkers out.
//!
//! Lanes are worked out afresh each time. All that an agent keeps is its `Turn`.

mod clearing;
mod cross_section;
mod directing;
mod granting;
mod gridlock;
mod lane;
mod mouth;
mod refuge;
mod request;
mod way_out;

pub use directing::{direct_crowd, is_time_to_direct};
pub(super) use mouth::past_mouths;
