//! An answer, and whether it is the only one.

use search_core::{Meter, Stats, Stop};

use super::Search;
use crate::{Cell, Move, MoveError, Position, Puzzle};

/// Whether a puzzle that has a solution has another: no, yes or unknown. This enum may be matched
/// exhaustively.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Uniqueness {
    /// It is proven that there is no other.
    Unique,
    /// There is another.
    #[non_exhaustive]
    Several {
        /// A cell that holds a bulb in this solution and none in the other.
        differs_at: Cell,
        /// The other's bulbs, row by row.
        other: Vec<Cell>,
    },
    /// The budget ran out first, or the algorithm stops at its first solution.
    Unknown,
}

/// Bulbs that solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    pub(super) bulbs: Vec<Cell>,
    pub(super) uniqueness: Uniqueness,
}

impl Solution {
    /// The bulbs, row by row.
    pub fn bulbs(&self) -> &[Cell] {
        &self.bulbs
    }

    /// Whether there is another solution.
    pub fn uniqueness(&self) -> &Uniqueness {
        &self.uniqueness
    }

    /// Whether it is proven to be the only solution.
    pub fn is_unique(&self) -> bool {
        self.uniqueness == Uniqueness::Unique
    }

    /// The bulbs placed on their puzzle, to print or draw.
    ///
    /// # Errors
    /// If the solution is of another puzzle, and has a bulb where this one has no white cell.
    pub fn position(&self, puzzle: &Puzzle) -> Result<Position, MoveError> {
        Position::with_moves(puzzle, self.bulbs.iter().copied().map(Move::bulb))
    }
}

/// Every solution of a puzzle, each found when it is asked for. See [`Solver::solutions`].
///
/// An item is a solution's bulbs, row by row. If the budget runs out, the last item is the reason.
///
/// [`Solver::solutions`]: super::Solver::solutions
#[derive(Debug)]
pub struct Solutions {
    pub(super) search: Option<Result<Search, Stop>>,
    pub(super) meter: Meter,
}

impl Solutions {
    /// The work done so far. The time between solutions does not count.
    ///
    /// ```
    /// let mut solutions = akari::Solver::new().solutions(&"__\n__".parse()?);
    /// solutions.next();
    /// let spent = solutions.stats().elapsed;
    /// std::thread::sleep(std::time::Duration::from_millis(2));
    /// assert_eq!(solutions.stats().elapsed, spent);
    /// # Ok::<(), akari::ParseError>(())
    /// ```
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<Cell>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let search = self.search.as_mut()?;
        self.meter.resume();
        let item = match search {
            Ok(search) => search.next(&mut self.meter).transpose(),
            Err(stop) => Some(Err(*stop)),
        };
        self.meter.pause();
        if !matches!(item, Some(Ok(_))) {
            self.search = None;
        }
        item
    }
}

impl std::iter::FusedIterator for Solutions {}
