//! The next move from any position.

use std::fmt;
use std::time::Duration;

use crate::solve::Algorithm;
use crate::{Budget, Color, Position, Solver};

/// A move to make, and what is known of it. It prints as the reason for the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint {
    /// The color to play.
    pub step: Color,
    /// The cells that the flood gains, which is at least one.
    pub gains: usize,
    /// Whether no cell of that color is left outside the flood afterward.
    pub finishes_color: bool,
    /// The length of the best solution found from here, if one was. This is its first move.
    pub moves_left: Option<u32>,
    /// Whether it is proven that no solution from here is shorter.
    pub is_optimal: bool,
}

/// The default [`Solver`]'s [hint](Solver::hint).
///
/// ```
/// use color_flood::{Position, Puzzle};
///
/// let mut position = Position::new(&Puzzle::new([[0, 1, 2], [1, 2, 0]])?);
/// while let Some(hint) = color_flood::hint(&position) {
///     position.apply(hint.step)?;
/// }
/// assert_eq!(position.moves(), [1, 2, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(position: &Position) -> Option<Hint> {
    Solver::new().hint(position)
}

impl Solver {
    /// The next move, or `None` if the position is solved. Every hint gains cells, so following
    /// hints floods the board however small the budget.
    pub fn hint(&self, position: &Position) -> Option<Hint> {
        let puzzle = position.current();
        let mut outcome = self.solve(puzzle);
        if outcome.solution().is_none() {
            // On all but a very large board, the greedy rule needs no time of its own.
            let greedy = Self::new().algorithm(Algorithm::Greedy);
            outcome = greedy
                .budget(Budget::unlimited().time(Duration::ZERO))
                .solve(puzzle);
        }
        let step = match outcome.solution() {
            Some(moves) => *moves.first()?,
            None => (0..Color::MAX).find(|&color| position.touching(color).is_some())?,
        };
        let mut after = position.clone();
        after.apply(step).ok()?;
        let gains = after.flooded() - position.flooded();
        let of_that_color: usize = puzzle
            .colors()
            .iter()
            .map(|&color| usize::from(color == step))
            .sum();
        Some(Hint {
            step,
            gains,
            finishes_color: gains == of_that_color,
            moves_left: outcome.cost(),
            is_optimal: outcome.is_optimal(),
        })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.gains, self.finishes_color) {
            (1, true) => f.write_str("It gains the last cell of that color")?,
            (1, false) => f.write_str("It gains 1 cell")?,
            (cells, true) => write!(f, "It gains the last {cells} cells of that color")?,
            (cells, false) => write!(f, "It gains {cells} cells")?,
        }
        match (self.moves_left, self.is_optimal) {
            (None, _) => f.write_str("."),
            (Some(1), _) => f.write_str(", and solves the puzzle."),
            (Some(moves), true) => write!(f, ", and starts a shortest solution, of {moves} moves."),
            (Some(moves), false) => {
                write!(f, ", and starts the best solution found, of {moves} moves.")
            }
        }
    }
}
