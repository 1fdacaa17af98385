//! What an observer is shown.

use super::Solution;
use crate::Cell;

/// Bulbs that a search tried together. See
/// [`Solver::solve_observed`](super::Solver::solve_observed) and
/// [`draw::state`](crate::draw::state).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(pub(super) Explored);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Explored {
    Bulbs(Vec<Cell>),
    Answer(Solution),
}

impl State {
    /// The solution, if this state was reported as [solved](crate::Observer::solved). That is
    /// before the search for a second, so its uniqueness is unknown.
    pub fn answer(&self) -> Option<&Solution> {
        match &self.0 {
            Explored::Bulbs(_) => None,
            Explored::Answer(solution) => Some(solution),
        }
    }

    pub(crate) fn bulbs(&self) -> &[Cell] {
        match &self.0 {
            Explored::Bulbs(bulbs) => bulbs,
            Explored::Answer(solution) => solution.bulbs(),
        }
    }
}
