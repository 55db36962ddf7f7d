//! Chooses the instruction set for the kernels, which are written once, on `fearless_simd`.
//!
//! A kernel gets its instruction set by being inlined into a [`dispatch!`], so each set is another
//! copy of it. A debug build doesn't inline, as every inlined call would get its own stack slots.

#[cfg(not(target_feature = "sse2"))]
pub(super) use fearless_simd::dispatch;

/// As `fearless_simd`'s macro, but without a copy for AVX-512, which is no faster than AVX2 here.
/// SSE4.2 has one, because SSE2 lacks the shuffle that tests a class.
#[cfg(target_feature = "sse2")]
macro_rules! x86_dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        if let Some($simd) = $level.as_avx2() {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $body,
            )
        } else if let Some($simd) = $level.as_sse4_2() {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $body,
            )
        } else {
            let $simd = $level.as_sse2().expect("the target has SSE2");
            $crate::engine::simd::out_of_line(
                #[inline(always)]
                move || $body,
            )
        }
    };
}

#[cfg(target_feature = "sse2")]
pub(super) use x86_dispatch as dispatch;

/// Inlined, the SSE2 copy would move some of its work ahead of the choice, where every set pays.
#[cfg(target_feature = "sse2")]
#[inline(never)]
pub(super) fn out_of_line<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

/// Each instruction set that has a copy of the kernels, and that this CPU can run.
#[cfg(test)]
pub(super) fn all_levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    let older = cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => {
            [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2)]
        }
        _ => [None],
    };
    older.into_iter().flatten().chain([best]).collect()
}
