//! Sorting by a number.

/// Sorts from the lowest `number` to the highest, and keeps the order of equals. Each is worked out once.
///
/// Every call of `sort_by` compiles a sort of its own, which takes a fifth of a second. All calls of
/// this share one.
///
/// ```
/// let mut areas = [3.5, 9.0, 1.0];
/// vision::sort_by_number(&mut areas, |area| -area);
/// assert_eq!(areas, [9.0, 3.5, 1.0]);
/// ```
#[doc(hidden)]
pub fn sort_by_number<T, N: Into<f64>>(things: &mut [T], number: impl Fn(&T) -> N) {
    things.sort_by_cached_key(|thing| {
        // A float's bits are in its order, once a negative one's are inverted.
        let bits = number(thing).into().to_bits() as i64;
        if bits < 0 { bits ^ i64::MAX } else { bits }
    });
}
