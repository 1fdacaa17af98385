//! The puzzle, and a position to play on. They share no code with any solver, and so check them.

mod cell;
mod position;
mod puzzle;
#[cfg(feature = "serde")]
mod stored;

pub use cell::{Cell, Start};
pub use position::{MoveError, Position};
pub use puzzle::{Puzzle, PuzzleError};

/// A color's number, below [`Puzzle::MAX_COLORS`]. A move is a color.
pub type Color = u8;
