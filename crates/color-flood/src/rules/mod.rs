//! The puzzle, and a position to play on. They share no code with any solver, and so check them.

mod position;
mod puzzle;
mod start;
#[cfg(feature = "serde")]
mod stored;

pub use position::{MoveError, Position};
pub use puzzle::{Puzzle, PuzzleError};
pub use puzzle_io::Cell;
pub use start::Start;

/// A color's number, below [`Puzzle::MAX_COLORS`]. A move is a color.
pub type Color = u8;
