//! Carrying a running tree over to new definitions.
//!
//! `enter`, `run` and `after` are evaluated once, so an edit to one of them would not show until the state came round
//! again. To find out whether an edit matters, each has two dry runs, one under the old code and one under the new, from
//! the same state and with every effect thrown away. Only what comes out differently is replaced.

pub(super) mod alignment;
pub(super) mod dry_run;
mod hand_over;
pub(super) mod migration;
mod rebind;
mod take_over;

pub use migration::Migration;
