//! Plain loops over pixels, compiled for the widest SIMD instructions that the processor has.
//!
//! The oldest instructions, which a build assumes, cannot take the channels of RGB apart.

use fearless_simd::{Level, dispatch};

use crate::Color;

/// Runs `work`, which must be `#[inline(always)]` to gain. The result is the same on every processor.
#[inline(always)]
pub(crate) fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _simd => work())
}

/// Sets each of `results` to what `rule` makes of the pixel in its place.
pub(crate) fn map<R>(pixels: &[Color], results: &mut [R], rule: impl Fn(Color) -> R) {
    zip_map([pixels; 2], results, move |pixel, _| rule(pixel));
}

/// The same for two pixels in each place.
pub(crate) fn zip_map<R>(rows: [&[Color]; 2], results: &mut [R], rule: impl Fn(Color, Color) -> R) {
    // As an argument, `results` is known not to overlap the rest.
    #[inline(always)]
    fn each<R>([one, other]: [&[Color]; 2], results: &mut [R], rule: impl Fn(Color, Color) -> R) {
        for (result, (a, b)) in results.iter_mut().zip(one.iter().zip(other)) {
            // A pixel that is copied whole becomes a 24-bit integer, which is not vectorized.
            *result = rule([a[0], a[1], a[2]], [b[0], b[1], b[2]]);
        }
    }
    vectorized(
        #[inline(always)]
        || each(rows, results, rule),
    );
}
