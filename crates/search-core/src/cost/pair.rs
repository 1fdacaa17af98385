//! Two costs as one.

use std::ops::Add;

use crate::Cost;

/// Two costs, of which the second only breaks ties. A plain tuple will not do, as it has no `+`.
///
/// ```
/// use search_core::{Pair, search};
///
/// // The fewest changes of train, and then the fewest minutes.
/// let trains = |&town: &char| match town {
///     'a' => vec![('b', Pair(1, 20)), ('c', Pair(1, 90)), ('c', Pair(1, 70))],
///     _ => vec![('c', Pair(1, 15))],
/// };
/// assert_eq!(search('a', trains, |&town| town == 'c').run()?.cost(), Some(Pair(1, 70)));
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(deserialize = "A: serde::Deserialize<'de>, B: serde::Deserialize<'de>"))
)]
pub struct Pair<A, B>(
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::stored::cost"))] pub A,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::stored::cost"))] pub B,
);

impl<A: Cost, B: Cost> Add for Pair<A, B> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<A: Cost, B: Cost> Cost for Pair<A, B> {
    const ZERO: Self = Self(A::ZERO, B::ZERO);
    const MAX: Self = Self(A::MAX, B::MAX);

    #[inline]
    fn checked_sum(self, other: Self) -> Option<Self> {
        let (first, second) = (self.0.checked_sum(other.0), self.1.checked_sum(other.1));
        Some(Self(first?, second?))
    }

    #[inline]
    fn ties_with(self, other: Self) -> bool {
        self.0.ties_with(other.0) && self.1.ties_with(other.1)
    }

    #[inline]
    fn is_wall(self) -> bool {
        self.0.is_wall() || self.1.is_wall()
    }
}

impl<A, B> From<(A, B)> for Pair<A, B> {
    fn from((first, second): (A, B)) -> Self {
        Self(first, second)
    }
}
