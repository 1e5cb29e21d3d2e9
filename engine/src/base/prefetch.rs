//! Asking for memory before it is needed. In a large run, most of a tick would otherwise be spent waiting for it.

use prefetch_index::prefetch_index;

const CACHE_LINE: usize = 64;
/// Of anything longer, only the start is asked for.
const LONGEST: usize = 8 * CACHE_LINE;

/// Starts to bring a value into the processor's cache, without waiting for it. It has no other effect.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    // An empty list of bytes at its address cannot be made safely, but the crate allows any index of any list.
    let origin: &[u8] = &[];
    let size = size_of_val(value).min(LONGEST);
    let start = std::ptr::from_ref(value).addr().wrapping_sub(origin.as_ptr().addr());
    for line in 0..size.div_ceil(CACHE_LINE) {
        prefetch_index(origin, start.wrapping_add(line * CACHE_LINE));
    }
    if size > 0 {
        prefetch_index(origin, start.wrapping_add(size - 1));
    }
}
