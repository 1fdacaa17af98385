//! Counting and listing a board's tilings.

use std::ops::ControlFlow;

use search_core::Meter;
use search_core::constraint::BigUint;

use super::tiling::{Stock, Tiler};
use super::{Arrangement, Solver};
use crate::{Outcome, Position, Puzzle, Stop};

/// The number of a board's tilings. Pieces of the same shape are not told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Count {
    /// Every tiling.
    pub all: u64,
    /// Those that differ even when the whole board is moved as a piece may be. So without flips, a tiling
    /// and its mirror image are two, even if the set has each piece's mirror image. Without turns, all are.
    pub distinct: u64,
}

/// A [`Count`] of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BigCount {
    /// As [`Count::all`].
    pub all: BigUint,
    /// As [`Count::distinct`], unless the budget was enough only for `all`.
    pub distinct: Option<BigUint>,
}

impl From<Count> for BigCount {
    fn from(count: Count) -> Self {
        Self {
            all: count.all.into(),
            distinct: Some(count.distinct.into()),
        }
    }
}

/// The error of asking for the tilings of a puzzle whose mode is not
/// [`Mode::Thirteen`](crate::Mode::Thirteen).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a board has tilings")]
#[non_exhaustive]
pub struct NotABoard;

impl Solver {
    /// Counts a board's tilings.
    ///
    /// A board with none is unsolvable. A stopped count has those found so far as its partial
    /// answer. One that passes `u64::MAX` is [`Stop::Incomplete`]: use [`count_big`](Self::count_big).
    ///
    /// ```
    /// let board: tangram::Puzzle = "####################\n".repeat(3).parse()?;
    /// let count = tangram::Solver::new().count(&board)?.into_solution().unwrap();
    /// assert_eq!((count.all, count.distinct), (8, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not a board.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Outcome<Count, ()>, NotABoard> {
        let outcome = self.count_big(puzzle)?;
        let (stats, stop) = (outcome.stats(), outcome.stop());
        let Some(BigCount { all, distinct }) = outcome.solution().or(outcome.partial()) else {
            return Ok(Outcome::unsolvable(stats));
        };
        let capped = |count: &BigUint| count.try_into().unwrap_or(u64::MAX);
        let count = Count {
            all: capped(all),
            distinct: distinct.as_ref().map_or(0, capped),
        };
        Ok(
            match stop.or((all.bits() > 64).then_some(Stop::Incomplete)) {
                Some(stop) => Outcome::stopped(stop, Some(count), (), stats),
                None => Outcome::solved(count, (), (), stats),
            },
        )
    }

    /// As [`count`](Self::count), for any number. If most pieces are copies, the tilings are not visited
    /// one by one, so they may be a great many; but a count that is stopped has then found none.
    ///
    /// ```
    /// let dominoes = "D\nD".parse::<tangram::PieceSet>()?.times(72)?;
    /// let board: tangram::Puzzle = format!("{dominoes}{}", "############\n".repeat(12)).parse()?;
    /// let count = tangram::Solver::new().count_big(&board)?.into_solution().unwrap();
    /// assert_eq!(count.all.to_string(), "53060477521960000");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not a board.
    pub fn count_big(&self, puzzle: &Puzzle) -> Result<Outcome<BigCount, ()>, NotABoard> {
        self.with_tiler(puzzle, Count::default().into(), |tiler, meter| {
            tiler.count(meter)
        })
    }

    /// Gives each tiling of a board to `visit`, until it breaks. The outcome holds the number visited.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let board: tangram::Puzzle = "#####\n".repeat(3).parse()?;
    /// let outcome = tangram::Solver::new().tilings(&board, |tiling| {
    ///     println!("{:?}", tiling.placements());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(outcome.solution(), Some(&28));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not a board.
    pub fn tilings(
        &self,
        puzzle: &Puzzle,
        visit: impl FnMut(Arrangement) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, ()>, NotABoard> {
        self.list(puzzle, false, visit)
    }

    /// As [`tilings`](Self::tilings), with only one of those that the board's symmetries exchange.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let board: tangram::Puzzle = "#####\n".repeat(3).parse()?;
    /// let outcome = tangram::Solver::new().distinct_tilings(&board, |_| ControlFlow::Continue(()))?;
    /// assert_eq!(outcome.solution(), Some(&7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not a board.
    pub fn distinct_tilings(
        &self,
        puzzle: &Puzzle,
        visit: impl FnMut(Arrangement) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, ()>, NotABoard> {
        self.list(puzzle, true, visit)
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        distinct: bool,
        visit: impl FnMut(Arrangement) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, ()>, NotABoard> {
        self.with_tiler(puzzle, 0, |tiler, meter| tiler.list(meter, distinct, visit))
    }

    /// Does some `work` on a board, unless it plainly has no tiling. If the budget ends before the work
    /// can begin, `none` were found.
    fn with_tiler<T>(
        &self,
        puzzle: &Puzzle,
        none: T,
        work: impl FnOnce(&Tiler<'_>, &mut Meter) -> Outcome<T, ()>,
    ) -> Result<Outcome<T, ()>, NotABoard> {
        let (meter, position) = (&mut self.start(puzzle.mode()), &Position::new(puzzle));
        let Ok(stock) = Stock::new(position).ok_or(NotABoard)? else {
            return Ok(Outcome::unsolvable(meter.stats()));
        };
        Ok(
            match Tiler::new(position, stock, self.algorithm_in(puzzle.mode()), meter) {
                Ok(tiler) => work(&tiler, meter),
                Err(stop) => Outcome::stopped(stop, Some(none), (), meter.stats()),
            },
        )
    }
}
