//! The number types that can be costs.

use std::fmt::Debug;
use std::ops::Add;

use crate::SearchError;

/// An integer type of up to 64 bits, `f32` or `f64`. No wrapper is needed for floats.
///
/// Searches check every sum: a cost that overflows, or is negative or NaN, is a [`SearchError`].
pub trait Cost:
    Copy + PartialOrd + Default + Debug + Add<Output = Self> + Send + Sync + 'static + Arithmetic
{
    /// No cost.
    const ZERO: Self;
    /// The greatest cost: infinity for floats. A heuristic may give it for a dead end.
    const MAX: Self;
}

pub(crate) use sealed::Arithmetic;

mod sealed {
    use crate::SearchError;

    /// What searches do with costs. It cannot be named outside this crate, which seals `Cost`.
    pub trait Arithmetic: Sized {
        /// The cost of a path after one more move.
        fn plus_move(self, step: Self) -> Result<Self, SearchError>;
        /// The sum, or `Cost::MAX` if that overflows.
        fn plus_capped(self, other: Self) -> Self;
        /// An integer that sorts in the same order as the cost, which must not be negative.
        fn to_key(self) -> u64;
        fn from_key(key: u64) -> Self;
        fn to_float(self) -> f64;
        /// The cost for `value`: rounded down for an integer type, and to the nearest for a float.
        fn from_float(value: f64) -> Self;
        /// Whether this is greater than `other` by more than rounding explains.
        fn exceeds(self, other: Self) -> bool;
        /// A lower bound that was computed in floats, as a cost. It is lowered a little first, so
        /// that rounding error cannot make it too high.
        fn bound_from_float(value: f64) -> Self;
    }
}

/// Far more than the error of a few `f64` operations.
const ROUNDING: f64 = 1e-12;

macro_rules! integer_costs {
    ($($type:ty),*) => {$(
        impl Cost for $type {
            const ZERO: Self = 0;
            const MAX: Self = <$type>::MAX;
        }

        #[allow(clippy::cast_lossless, reason = "it is for some of the types, and not for others")]
        impl Arithmetic for $type {
            #[inline]
            fn plus_move(self, step: Self) -> Result<Self, SearchError> {
                if step < Self::ZERO {
                    return Err(SearchError::InvalidCost);
                }
                self.checked_add(step).ok_or(SearchError::Overflow)
            }

            #[inline]
            fn plus_capped(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline]
            fn to_key(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                key as Self
            }

            #[inline]
            fn to_float(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_float(value: f64) -> Self {
                value as Self
            }

            fn exceeds(self, other: Self) -> bool {
                self > other
            }

            fn bound_from_float(value: f64) -> Self {
                (value * (1.0 - ROUNDING)).ceil() as Self
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($type:ty: $bits:ty),*) => {$(
        impl Cost for $type {
            const ZERO: Self = 0.0;
            const MAX: Self = <$type>::INFINITY;
        }

        #[allow(clippy::cast_lossless, reason = "it is for one of the types, and not for the other")]
        impl Arithmetic for $type {
            #[inline]
            fn plus_move(self, step: Self) -> Result<Self, SearchError> {
                if !(0.0..Self::INFINITY).contains(&step) {
                    return Err(SearchError::InvalidCost);
                }
                Some(self + step).filter(|sum| sum.is_finite()).ok_or(SearchError::Overflow)
            }

            #[inline]
            fn plus_capped(self, other: Self) -> Self {
                self + other
            }

            #[inline]
            fn to_key(self) -> u64 {
                // Without its sign, negative zero sorts as zero.
                self.abs().to_bits() as u64
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                Self::from_bits(key as $bits)
            }

            #[inline]
            fn to_float(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_float(value: f64) -> Self {
                value as Self
            }

            fn exceeds(self, other: Self) -> bool {
                self > other * (1.0 + 256.0 * Self::EPSILON)
            }

            fn bound_from_float(value: f64) -> Self {
                (value as Self) * (1.0 - 4.0 * Self::EPSILON)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
float_costs!(f32: u32, f64: u64);

/// `estimate`, if a heuristic may give it.
#[inline]
pub(crate) fn valid_estimate<C: Cost>(estimate: C) -> Result<C, SearchError> {
    if estimate >= C::ZERO {
        Ok(estimate)
    } else {
        Err(SearchError::InvalidEstimate)
    }
}

#[inline]
pub(crate) fn lesser<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// If either is NaN, so is the result, and the search reports it.
#[inline]
pub(crate) fn greater<C: Cost>(a: C, b: C) -> C {
    if b > a || b.partial_cmp(&b).is_none() {
        b
    } else {
        a
    }
}
