//! Estimates of the cost to a goal, and what they promise.
//!
//! A search claims a proof only as far as its heuristic's [`Guarantee`] allows.
//!
//! | To | Use |
//! | --- | --- |
//! | make a heuristic of a closure | [`Estimate`], or [`Search::admissible`](crate::Search::admissible) |
//! | combine heuristics | [`Max`], [`Sum`], [`Weighted`], [`TwoWay`] |
//! | tabulate the exact costs of a simpler problem | [`PatternDatabase`], [`Additive`] |
//! | test a guarantee | [`check()`] |

mod check;
mod combine;
mod pattern;

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

pub use check::{Check, check};
pub use combine::{Max, Sum, TwoWay, Weighted};
pub use pattern::{Abstraction, Additive, PatternDatabase};

use crate::Cost;

/// What a heuristic promises, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Guarantee {
    /// Nothing. It can guide a search, but no proof rests on it.
    #[default]
    None,
    /// It is never above the true cost. If that is broken, a path may wrongly be called optimal.
    Admissible,
    /// It is admissible, and no move lowers it by more than the move costs. A* then expands no
    /// state twice.
    Consistent,
}

impl Guarantee {
    /// Whether the estimate is a lower bound.
    pub fn is_admissible(self) -> bool {
        self >= Self::Admissible
    }
}

/// An estimate of the cost from a state of type `S` to the nearest goal.
///
/// ```
/// use search_core::{Guarantee, Heuristic};
///
/// struct Manhattan(i32, i32);
///
/// impl Heuristic<(i32, i32)> for Manhattan {
///     fn estimate(&self, &(x, y): &(i32, i32)) -> u32 {
///         x.abs_diff(self.0) + y.abs_diff(self.1)
///     }
///     fn guarantee(&self) -> Guarantee {
///         Guarantee::Consistent
///     }
/// }
/// assert_eq!(Manhattan(3, 4).estimate(&(0, 0)), 7);
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for the state `{S}` and the cost `{C}`",
    note = "give a closure to `Search::admissible` or `Search::estimate`, not to `Search::heuristic`",
    note = "an estimate must have the same type as the moves' costs"
)]
pub trait Heuristic<S, C: Cost = u32> {
    /// The estimate. One that is negative or NaN ends the search with an error.
    fn estimate(&self, state: &S) -> C;

    /// What the estimate promises: by default, nothing.
    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    /// An estimate of the cost from a start to `state`, under the same guarantee. It guides the
    /// backward half of a bidirectional search. By default it is zero.
    #[inline]
    fn estimate_from_start(&self, state: &S) -> C {
        C::ZERO
    }
}

macro_rules! heuristics_behind {
    ($($pointer:ty),*) => {$(
        impl<S, C: Cost, H: Heuristic<S, C> + ?Sized> Heuristic<S, C> for $pointer {
            #[inline]
            fn estimate(&self, state: &S) -> C {
                (**self).estimate(state)
            }

            fn guarantee(&self) -> Guarantee {
                (**self).guarantee()
            }

            #[inline]
            fn estimate_from_start(&self, state: &S) -> C {
                (**self).estimate_from_start(state)
            }
        }
    )*};
}

heuristics_behind!(&H, Box<H>, Rc<H>, Arc<H>);

/// The heuristic that knows nothing. With it, A* is Dijkstra's algorithm.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S, C: Cost> Heuristic<S, C> for Zero {
    #[inline]
    fn estimate(&self, _state: &S) -> C {
        C::ZERO
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// A closure as a heuristic.
///
/// ```
/// use search_core::heuristic::{Estimate, Guarantee, Heuristic};
///
/// let distance = Estimate::new(Guarantee::Consistent, |&x: &i32| x.abs_diff(10));
/// assert_eq!(distance.estimate(&3), 7);
/// ```
#[derive(Clone, Copy)]
pub struct Estimate<F> {
    guarantee: Guarantee,
    estimate: F,
}

impl<F> Estimate<F> {
    /// The heuristic that calls `estimate`, and makes this promise.
    pub fn new(guarantee: Guarantee, estimate: F) -> Self {
        Self {
            guarantee,
            estimate,
        }
    }
}

impl<S, C: Cost, F: Fn(&S) -> C> Heuristic<S, C> for Estimate<F> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        (self.estimate)(state)
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
}

impl<F> fmt::Debug for Estimate<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimate")
            .field("guarantee", &self.guarantee)
            .finish_non_exhaustive()
    }
}
