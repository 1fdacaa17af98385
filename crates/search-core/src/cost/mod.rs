//! The types that can be costs.

mod arithmetic;
mod numbers;
mod pair;
#[cfg(feature = "serde")]
pub(crate) mod stored;

use std::fmt::Debug;
use std::ops::Add;

pub(crate) use arithmetic::{Arithmetic, greater, lesser, valid_estimate};
use numbers::Primitive;
pub use pair::Pair;

/// What a move may cost: any integer or float type, a [`Duration`](std::time::Duration), a [`Pair`],
/// or an ordered type of your own. No wrapper is needed for floats.
///
/// Searches check every sum: a cost that overflows, or is negative or NaN, is a
/// [`SearchError`](crate::SearchError). An infinite one is a [wall](Self::is_wall).
///
/// Adding must keep the order: if `a < b`, then `a + c < b + c`. Integers of up to 64 bits and
/// floats get a faster queue than the other types, which use a binary heap.
///
/// ```
/// use search_core::{Cost, search};
///
/// #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
/// struct Cents(u32);
///
/// impl std::ops::Add for Cents {
///     type Output = Self;
///     fn add(self, other: Self) -> Self {
///         Self(self.0 + other.0)
///     }
/// }
///
/// impl Cost for Cents {
///     const ZERO: Self = Self(0);
///     const MAX: Self = Self(u32::MAX);
///     fn checked_sum(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Self)
///     }
/// }
///
/// let stamps = |&n: &u32| [(n + 1, Cents(30)), (n + 5, Cents(120))];
/// assert_eq!(search(0, stamps, |&n| n == 7).run()?.cost(), Some(Cents(180)));
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a move",
    note = "integers, floats and `Duration` are costs; for a tuple, write `search_core::Pair(a, b)`",
    note = "a type of your own must implement `search_core::Cost`"
)]
pub trait Cost:
    Copy + PartialOrd + Default + Debug + Add<Output = Self> + Send + Sync + 'static + Arithmetic
{
    /// No cost.
    const ZERO: Self;
    /// The greatest cost: infinity for floats. A heuristic may give it for a dead end.
    const MAX: Self;
    #[doc(hidden)]
    const PRIMITIVE: Option<Primitive<Self>> = None;

    /// The sum, or `None` if it overflows.
    fn checked_sum(self, other: Self) -> Option<Self>;

    /// Whether paths of these costs are equally short, for [`all_shortest`](crate::Search::all_shortest).
    /// Floats allow for rounding, and a type that wraps one should ask it.
    #[inline]
    fn ties_with(self, other: Self) -> bool {
        self == other
    }

    /// Whether a move of this cost is impossible, and so is skipped. That is so of an infinite float,
    /// and a type that wraps a float should say so too.
    #[inline]
    fn is_wall(self) -> bool {
        false
    }

    /// The cost as a number, if it is one; by default it is not. Weighted and anytime A* need this.
    /// Without it, costs count as zero in progress reports and Monte Carlo rollouts.
    #[inline]
    fn to_number(self) -> Option<f64> {
        None
    }

    /// The cost for a number, rounded down. Without it, a [`Weighted`](crate::heuristic::Weighted)
    /// heuristic and a pattern database estimate zero, and weighted A* proves no bound.
    #[inline]
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn from_number(number: f64) -> Option<Self> {
        None
    }
}
