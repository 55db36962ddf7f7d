//! Hints that fetch memory into the cache before it is needed.

/// Starts to fetch all of `value`.
#[inline(always)]
pub(crate) fn prefetch_value<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    (0..size_of::<T>() + 63).step_by(64).for_each(|offset| prefetch(start.wrapping_add(offset)));
}

/// Starts to fetch the item at `index`, which may lie past the end of `items`.
#[inline(always)]
pub(crate) fn prefetch_item<T>(items: &[T], index: usize) {
    prefetch(items.as_ptr().wrapping_add(index).cast());
}

#[inline(always)]
fn prefetch(_address: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code, reason = "without it, the simplest patterns take twice the time")]
    // SAFETY: SSE is enabled, and a prefetch is a hint that faults on no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
