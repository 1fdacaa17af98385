//! The puzzle and its rules.
//!
//! A move repaints one region, which then fuses with its neighbors of the new color. The puzzle is
//! solved when every region has the same color, on every island.
//!
//! Nothing here is shared with a solver, so [`Puzzle::check`] is an independent judge of an answer.

mod grid;
mod position;
mod puzzle;
#[cfg(feature = "serde")]
mod stored;

pub use grid::{Cell, Grid};
pub use position::{Move, MoveError, Position};
pub use puzzle::{Puzzle, PuzzleError};
