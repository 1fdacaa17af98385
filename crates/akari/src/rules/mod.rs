//! The puzzle and its rules.
//!
//! Bulbs go in white cells, and shine along their row and column as far as a wall. Every white cell
//! must be lit, no bulb may shine on another, and a numbered wall must touch exactly that many
//! bulbs on its four sides.
//!
//! Nothing here is shared with a solver, so [`Puzzle::check`] is an independent judge of an answer.

mod position;
mod puzzle;
#[cfg(feature = "serde")]
mod stored;

pub use position::{Mark, Move, MoveError, Position};
pub use puzzle::{Puzzle, PuzzleError, Tile};
pub use puzzle_io::Cell;
