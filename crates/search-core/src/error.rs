//! Faults in a problem or in a search's settings.

/// Why a search gave no [`Outcome`](crate::Outcome). Running out of budget is not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The cost of a path does not fit in the cost type.
    #[error("the cost of a path overflowed; use a wider cost type")]
    Overflow,
    /// A move's cost is negative or not a number.
    #[error("a move's cost is negative or NaN")]
    InvalidCost,
    /// The heuristic's estimate is negative or not a number.
    #[error("the heuristic's estimate is negative or NaN")]
    InvalidEstimate,
    /// The [weight](crate::Search::weight) is below 1, infinite or not a number.
    #[error("the weight must be a finite number of at least 1")]
    InvalidWeight,
    /// Bidirectional search was chosen without [`Search::reversible`](crate::Search::reversible).
    #[error("bidirectional search needs a call to `Search::both_ways` or `Search::reversible`")]
    NotReversible,
    /// A step of the path that was found is not among the successors of the state before it.
    #[error(
        "the problem's successors changed during the search, or disagree with its predecessors"
    )]
    Unrepeatable,
    /// Weighted or anytime A* was chosen for a cost that has no
    /// [`to_number`](crate::Cost::to_number).
    #[error("weighted and anytime A* need a cost that implements `Cost::to_number`")]
    NotANumber,
    /// The problem [could not list](crate::Problem::has_failed) a state's successors.
    /// [`try_explore`](crate::try_explore) shows how to get its own error.
    #[error("the successors of a state could not be listed")]
    SuccessorsFailed,
}
