//! What searches do with costs.

use super::numbers::ROUNDING;
use crate::{Cost, SearchError};

/// Operations that follow from [`Cost`]. Every cost has them, so nobody need name this trait.
pub trait Arithmetic: Sized {
    /// Whether there is a [`to_key`](Self::to_key).
    const HAS_KEY: bool;

    /// The cost of a path after one more move.
    fn plus_move(self, step: Self) -> Result<Self, SearchError>;
    /// The sum, or a lower bound on it if it overflows.
    fn plus_capped(self, other: Self) -> Self;
    /// An integer that sorts in the same order as the cost, which must not be negative; or 0 if the
    /// type has no keys.
    fn to_key(self) -> u64;
    fn from_key(key: u64) -> Self;
    fn to_float(self) -> f64;
    /// The cost for `value`: rounded down for an integer type, and to the nearest for a float.
    fn from_float(value: f64) -> Self;
    /// Whether this is greater than `other` by more than any rounding explains.
    fn exceeds(self, other: Self) -> bool;
    fn ties_or_beats(self, other: Self) -> bool;
    /// A lower bound that was computed in floats, as a cost. It is lowered a little first, so
    /// that rounding error cannot make it too high.
    fn bound_from_float(value: f64) -> Self;
}

impl<C: Cost> Arithmetic for C {
    const HAS_KEY: bool = C::PRIMITIVE.is_some();

    #[inline(always)]
    fn plus_move(self, step: Self) -> Result<Self, SearchError> {
        if !is_valid(step) {
            return Err(SearchError::InvalidCost);
        }
        self.checked_sum(step).ok_or(SearchError::Overflow)
    }

    #[inline(always)]
    fn plus_capped(self, other: Self) -> Self {
        match self.checked_sum(other) {
            Some(sum) => sum,
            // A NaN must stay one, to be reported.
            None if C::HAS_KEY => greater(greater(C::MAX, self), other),
            // Only a pair's second half may have overflowed, and `MAX` would then be far too high.
            None => greater(self, other),
        }
    }

    #[inline(always)]
    fn to_key(self) -> u64 {
        C::PRIMITIVE.map_or(0, |primitive| (primitive.to_key)(self))
    }

    #[inline(always)]
    fn from_key(key: u64) -> Self {
        C::PRIMITIVE.map_or(C::ZERO, |primitive| (primitive.from_key)(key))
    }

    #[inline]
    fn to_float(self) -> f64 {
        self.to_number().unwrap_or(0.0)
    }

    #[inline]
    fn from_float(value: f64) -> Self {
        C::from_number(value).unwrap_or(C::ZERO)
    }

    fn exceeds(self, other: Self) -> bool {
        self > C::PRIMITIVE.map_or(other, |primitive| (primitive.greatest_rounding)(other))
    }

    #[inline]
    fn ties_or_beats(self, other: Self) -> bool {
        self <= other || self.ties_with(other)
    }

    fn bound_from_float(value: f64) -> Self {
        match C::PRIMITIVE {
            Some(primitive) => (primitive.bound_from_float)(value),
            None => C::from_float(value * (1.0 - ROUNDING)),
        }
    }
}

/// Whether `cost` is neither negative nor NaN. The second test finds a NaN in a pair's second half.
#[inline(always)]
fn is_valid<C: Cost>(cost: C) -> bool {
    cost >= C::ZERO && (C::HAS_KEY || cost.partial_cmp(&cost).is_some())
}

/// `estimate`, if a heuristic may give it.
#[inline]
pub(crate) fn valid_estimate<C: Cost>(estimate: C) -> Result<C, SearchError> {
    if is_valid(estimate) {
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
