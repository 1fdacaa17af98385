//! The standard library's numbers as costs.

use std::time::Duration;

use crate::Cost;

/// Far more than the error of a few `f64` operations.
pub(super) const ROUNDING: f64 = 1e-12;

/// What is special about a number of up to 64 bits. See `Arithmetic` for the meanings.
#[derive(Debug)]
pub struct Primitive<C> {
    pub(super) to_key: fn(C) -> u64,
    pub(super) from_key: fn(u64) -> C,
    pub(super) greatest_rounding: fn(C) -> C,
    pub(super) bound_from_float: fn(f64) -> C,
}

macro_rules! integer_costs {
    ($($type:ty),*) => {$(
        #[allow(clippy::cast_lossless, reason = "it is for some of the types, and not for others")]
        impl Cost for $type {
            const ZERO: Self = 0;
            const MAX: Self = <$type>::MAX;
            const PRIMITIVE: Option<Primitive<Self>> = if Self::BITS <= u64::BITS {
                Some(Primitive {
                    to_key: |cost| cost as u64,
                    from_key: |key| key as Self,
                    greatest_rounding: |cost| cost,
                    bound_from_float: |value| (value * (1.0 - ROUNDING)).ceil() as Self,
                })
            } else {
                None
            };

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn to_number(self) -> Option<f64> {
                Some(self as f64)
            }

            #[inline]
            fn from_number(number: f64) -> Option<Self> {
                Some(number as Self)
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($type:ty: $bits:ty, ties within $tie:expr),*) => {$(
        #[allow(clippy::cast_lossless, reason = "it is for one of the types, and not for the other")]
        impl Cost for $type {
            const ZERO: Self = 0.0;
            const MAX: Self = <$type>::INFINITY;
            const PRIMITIVE: Option<Primitive<Self>> = Some(Primitive {
                // Without its sign, negative zero sorts as zero.
                to_key: |cost| cost.abs().to_bits() as u64,
                from_key: |key| Self::from_bits(key as $bits),
                greatest_rounding: |cost| cost * (1.0 + 256.0 * Self::EPSILON),
                bound_from_float: |value| (value as Self) * (1.0 - 4.0 * Self::EPSILON),
            });

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn ties_with(self, other: Self) -> bool {
                self.max(other) <= self.min(other) * (1.0 + $tie)
            }

            #[inline]
            fn is_wall(self) -> bool {
                self == Self::INFINITY
            }

            #[inline]
            fn to_number(self) -> Option<f64> {
                Some(self as f64)
            }

            #[inline]
            fn from_number(number: f64) -> Option<Self> {
                Some(number as Self)
            }
        }
    )*};
}

integer_costs!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);
float_costs!(f32: u32, ties within 1e-6, f64: u64, ties within ROUNDING);

/// As a number, it is in seconds.
impl Cost for Duration {
    const ZERO: Self = Self::ZERO;
    const MAX: Self = Self::MAX;

    #[inline]
    fn checked_sum(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    #[inline]
    fn to_number(self) -> Option<f64> {
        Some(self.as_secs_f64())
    }

    fn from_number(seconds: f64) -> Option<Self> {
        Some(Self::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Self::MAX))
    }
}
