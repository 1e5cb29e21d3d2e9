//! Settling claims: who gets each slot, item, point, rank and partner, and who waits.

mod choosing;
mod deadlock;
mod items;
mod occupancy;
mod partners;
mod places;
mod queues;
mod round;
mod settle;

pub use deadlock::{Blocked, find_deadlock};
pub use settle::{settle_all_claims, settle_claims};
