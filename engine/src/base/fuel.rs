//! A count of the work that searches do, so that a script can be charged for what it asks of them. A unit is about one
//! turn of an empty Lua loop.

use std::cell::Cell;

thread_local!(static SPENT: Cell<usize> = const { Cell::new(0) });

#[inline]
pub fn spend(units: usize) {
    SPENT.set(SPENT.get().wrapping_add(units));
}

/// A running total, which wraps. Only the difference between two of them on one thread means anything.
#[inline]
pub fn spent() -> usize {
    SPENT.get()
}

/// What `work` returns, and what it spent.
#[inline]
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = SPENT.get();
    let result = work();
    (result, SPENT.get().wrapping_sub(before))
}

/// For filling a cache. Who happens to ask first must not pay, or a run would depend on its threads.
pub fn free<T>(work: impl FnOnce() -> T) -> T {
    let before = SPENT.get();
    let result = work();
    SPENT.set(before);
    result
}
