//! Paths, and the outcome that holds one.

use crate::cost::Arithmetic;
use crate::problem::each_successor;
use crate::{Cost, Outcome, Problem, SearchError};

/// What a [`Search`](crate::Search) of the problem `P` gives.
pub type PathResult<P> = Result<PathOutcome<P>, SearchError>;

pub(super) type PathOf<P> = Path<<P as Problem>::State, <P as Problem>::Move, <P as Problem>::Cost>;
pub(super) type PathOutcome<P> = Outcome<PathOf<P>, <P as Problem>::Cost>;

/// A way from a start: the states along it, the moves between them, and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "StoredPath<S, M, C>"))]
pub struct Path<S, M, C> {
    states: Vec<S>,
    moves: Vec<M>,
    cost: C,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct StoredPath<S, M, C> {
    states: Vec<S>,
    moves: Vec<M>,
    cost: C,
}

#[cfg(feature = "serde")]
impl<S, M, C> TryFrom<StoredPath<S, M, C>> for Path<S, M, C> {
    type Error = &'static str;

    fn try_from(stored: StoredPath<S, M, C>) -> Result<Self, Self::Error> {
        if stored.states.len() != stored.moves.len() + 1 {
            return Err("a path has one state more than it has moves");
        }
        Ok(Self {
            states: stored.states,
            moves: stored.moves,
            cost: stored.cost,
        })
    }
}

impl<S, M, C: Cost> Path<S, M, C> {
    pub(super) fn new(states: Vec<S>, moves: Vec<M>, cost: C) -> Self {
        Self {
            states,
            moves,
            cost,
        }
    }

    /// Every state, the first and the last too.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The moves: one fewer than the states.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states and the moves, by value.
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
    }
}

/// The path through `states`, by the cheapest move between each two.
pub(super) fn retrace<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
) -> Result<PathOf<P>, SearchError> {
    let mut moves = Vec::with_capacity(states.len().saturating_sub(1));
    let mut cost = P::Cost::ZERO;
    for pair in states.windows(2) {
        let mut cheapest: Option<(P::Move, P::Cost)> = None;
        each_successor(problem, &pair[0], |step, next, move_cost| {
            if next == pair[1]
                && cheapest
                    .as_ref()
                    .is_none_or(|&(_, least)| move_cost < least)
            {
                cheapest = Some((step, move_cost));
            }
        })?;
        let (step, move_cost) = cheapest.ok_or(SearchError::Unrepeatable)?;
        moves.push(step);
        cost = cost.plus_move(move_cost)?;
    }
    Ok(Path::new(states, moves, cost))
}
