//! What one call into Lua may spend, and what it has spent.

use std::cell::Cell;

pub const OUT_OF_FUEL: &str =
    "this ran for too long and was stopped; look for a loop that never ends, or spread the work over several thinks";

pub const OUT_OF_LARGE_BLOCKS: &str = "this made too many large strings or tables and was stopped; look for one that keeps growing, and join strings with `table.concat`";

/// An allocation that grows by this much is charged for.
const LARGE_BLOCK_BYTES: usize = 2048;
/// The bytes of large blocks that a call may allocate for each unit of its fuel.
const LARGE_BYTES_PER_FUEL: i64 = 32;

#[derive(Default)]
pub struct Budget {
    /// Negative once it has run out.
    fuel: Cell<i64>,
    /// The bytes that the call may still allocate in large blocks. Joining two strings is one instruction, however
    /// long they are, so fuel alone would not bound it.
    large_bytes: Cell<i64>,
    /// The bytes that the call has handed to the engine.
    handed_over_bytes: Cell<usize>,
}

impl Budget {
    #[inline]
    pub fn refill(&self, fuel: i64) {
        self.fuel.set(fuel);
        self.large_bytes.set(fuel * LARGE_BYTES_PER_FUEL);
        self.handed_over_bytes.set(0);
    }

    /// Returns whether there was enough.
    #[inline(always)]
    pub fn burn(&self, fuel: usize) -> bool {
        let left = self.fuel.get().saturating_sub(fuel.min(i64::MAX as usize) as i64);
        self.fuel.set(left);
        left >= 0
    }

    #[inline]
    pub fn refund_call(&self) {
        if !self.is_out_of_fuel() {
            self.fuel.set(self.fuel.get() + 1);
        }
    }

    #[inline]
    pub fn fuel_left(&self) -> i64 {
        self.fuel.get()
    }

    #[inline]
    pub fn is_out_of_fuel(&self) -> bool {
        self.fuel.get() < 0
    }

    #[inline(always)]
    pub fn is_large_growth(old_bytes: usize, new_bytes: usize) -> bool {
        new_bytes >= old_bytes + LARGE_BLOCK_BYTES
    }

    /// An allocator cannot raise an error. So an overdraft takes away the fuel, and the next interrupt raises one.
    pub fn charge_large_growth(&self, bytes: usize) {
        self.large_bytes.set(self.large_bytes.get().saturating_sub(bytes as i64));
        if self.is_out_of_large_blocks() {
            self.fuel.set(-1);
        }
    }

    pub fn is_out_of_large_blocks(&self) -> bool {
        self.large_bytes.get() < 0
    }

    #[inline]
    pub fn hand_over(&self, bytes: usize) {
        self.handed_over_bytes.set(self.handed_over_bytes.get().saturating_add(bytes));
    }

    #[inline]
    pub fn handed_over_bytes(&self) -> usize {
        self.handed_over_bytes.get()
    }
}
