//! An answer beside the game's own count of moves.

use std::fmt;

use search_core::Outcome;

use crate::Puzzle;

/// How an answer disagrees with a puzzle's [move limit](Puzzle::move_limit). The game's limit is
/// nearly always the optimum, so on a screenshot this is a sign of a misread cell.
///
/// ```
/// use kami::{LimitWarning, Puzzle};
///
/// let puzzle = Puzzle::new([0, 1, 2], [[0, 1], [1, 2]])?.with_move_limit(1);
/// let warning = LimitWarning::check(&puzzle, &kami::solve(&puzzle));
/// assert_eq!(warning, Some(LimitWarning::Impossible { limit: 1, needed: 2 }));
/// # Ok::<(), kami::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LimitWarning {
    /// It is proven that the limit is too few.
    Impossible {
        /// The moves allowed.
        limit: u32,
        /// The lower bound.
        needed: u32,
    },
    /// The best answer found is over the limit, but a better one may exist.
    NotMet {
        /// The moves allowed.
        limit: u32,
        /// The answer's length.
        found: u32,
    },
    /// The answer is shorter than the limit.
    Spare {
        /// The moves allowed.
        limit: u32,
        /// The answer's length.
        found: u32,
    },
}

impl LimitWarning {
    /// The disagreement, if the puzzle has a limit and there is one.
    pub fn check<S>(puzzle: &Puzzle, outcome: &Outcome<S>) -> Option<Self> {
        let (limit, needed) = (puzzle.move_limit()?, outcome.lower_bound());
        if needed > limit {
            return Some(Self::Impossible { limit, needed });
        }
        match outcome.cost()? {
            found if found > limit => Some(Self::NotMet { limit, found }),
            found if found < limit => Some(Self::Spare { limit, found }),
            _ => None,
        }
    }
}

impl fmt::Display for LimitWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible { limit, needed } => write!(
                f,
                "the move limit is {limit}, but the board takes at least {needed}: \
                 an earlier move may have been wasted, or a cell misread"
            ),
            Self::NotMet { limit, found } => write!(
                f,
                "the move limit is {limit}, but the best solution found takes {found}: \
                 a longer search may do better"
            ),
            Self::Spare { limit, found } => write!(
                f,
                "the move limit is {limit}, but the board can be solved in {found}: \
                 the game seldom allows spare moves, so a cell may be misread"
            ),
        }
    }
}
