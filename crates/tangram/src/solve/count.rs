//! Counting and listing a board's tilings.

use std::ops::ControlFlow;

use super::tiling::Tiler;
use super::{Arrangement, Count, Solver};
use crate::{Outcome, Position, Puzzle};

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
    /// answer.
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
        let mut meter = self.start(puzzle.mode());
        Ok(self.tiler(&Position::new(puzzle))?.count(&mut meter))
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
        let (mut meter, position) = (self.start(puzzle.mode()), Position::new(puzzle));
        Ok(self.tiler(&position)?.list(&mut meter, distinct, visit))
    }

    fn tiler<'a>(&self, position: &'a Position) -> Result<Tiler<'a>, NotABoard> {
        Tiler::new(position, self.algorithm_in(position.puzzle().mode())).ok_or(NotABoard)
    }
}
