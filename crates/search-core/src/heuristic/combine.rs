//! Heuristics made of others.

use super::{Guarantee, Heuristic};
use crate::Cost;
use crate::cost::greater;

/// The greater of two estimates. It keeps the weaker of their guarantees.
///
/// ```
/// use search_core::heuristic::{Estimate, Guarantee, Heuristic, Max, Sum};
///
/// let across = Estimate::new(Guarantee::Consistent, |&(x, _): &(u32, u32)| x);
/// let down = Estimate::new(Guarantee::Admissible, |&(_, y): &(u32, u32)| y);
/// assert_eq!(Max(across, down).estimate(&(3, 4)), 4);
/// assert_eq!(Max(across, down).guarantee(), Guarantee::Admissible);
/// assert_eq!(Sum(across, down).guarantee(), Guarantee::None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(pub A, pub B);

impl<S, C: Cost, A: Heuristic<S, C>, B: Heuristic<S, C>> Heuristic<S, C> for Max<A, B> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        greater(self.0.estimate(state), self.1.estimate(state))
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee().min(self.1.guarantee())
    }

    #[inline]
    fn estimate_from_start(&self, state: &S) -> C {
        greater(
            self.0.estimate_from_start(state),
            self.1.estimate_from_start(state),
        )
    }
}

/// The sum of two estimates. It promises nothing, since both may count the same move; for a sum
/// that does, see [`Additive`](super::Additive).
#[derive(Clone, Copy, Debug)]
pub struct Sum<A, B>(pub A, pub B);

impl<S, C: Cost, A: Heuristic<S, C>, B: Heuristic<S, C>> Heuristic<S, C> for Sum<A, B> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.0.estimate(state).plus_capped(self.1.estimate(state))
    }

    #[inline]
    fn estimate_from_start(&self, state: &S) -> C {
        (self.0.estimate_from_start(state)).plus_capped(self.1.estimate_from_start(state))
    }
}

/// An estimate times a weight, rounded down for integer costs. A weight above 1 keeps no guarantee.
///
/// [`Algorithm::WeightedAStar`](crate::Algorithm::WeightedAStar) weights the heuristic itself, and
/// so can still prove a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Weighted<H>(pub H, pub f64);

impl<S, C: Cost, H: Heuristic<S, C>> Heuristic<S, C> for Weighted<H> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        C::from_float(self.0.estimate(state).to_float() * self.1)
    }

    fn guarantee(&self) -> Guarantee {
        if self.1 <= 1.0 {
            self.0.guarantee()
        } else {
            Guarantee::None
        }
    }

    #[inline]
    fn estimate_from_start(&self, state: &S) -> C {
        C::from_float(self.0.estimate_from_start(state).to_float() * self.1)
    }
}

/// Two heuristics as one, for bidirectional A*. It keeps the weaker of their guarantees.
#[derive(Clone, Copy, Debug)]
pub struct TwoWay<A, B> {
    /// Estimates the cost from a state to a goal.
    pub to_goal: A,
    /// Estimates the cost from a start to a state.
    pub from_start: B,
}

impl<S, C: Cost, A: Heuristic<S, C>, B: Heuristic<S, C>> Heuristic<S, C> for TwoWay<A, B> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.to_goal.estimate(state)
    }

    fn guarantee(&self) -> Guarantee {
        self.to_goal.guarantee().min(self.from_start.guarantee())
    }

    #[inline]
    fn estimate_from_start(&self, state: &S) -> C {
        self.from_start.estimate(state)
    }
}
