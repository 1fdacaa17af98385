//! What an observer is shown.

use super::Arrangement;
use crate::Placement;

/// Pieces that a search tried together. They may overlap, or hang off the figure. See
/// [`Solver::solve_observed`](super::Solver::solve_observed) and
/// [`draw::state`](crate::draw::state).
#[derive(Clone, Debug, PartialEq)]
pub struct State(pub(super) Explored);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Explored {
    Pieces(Vec<Placement>),
    Answer(Arrangement),
}

impl State {
    /// The arrangement, if this state was reported as [solved](crate::Observer::solved).
    pub fn answer(&self) -> Option<&Arrangement> {
        match &self.0 {
            Explored::Pieces(_) => None,
            Explored::Answer(arrangement) => Some(arrangement),
        }
    }

    pub(crate) fn placements(&self) -> &[Placement] {
        match &self.0 {
            Explored::Pieces(placements) => placements,
            Explored::Answer(arrangement) => arrangement.placements(),
        }
    }
}
