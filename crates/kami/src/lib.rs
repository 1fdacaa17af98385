//! From a KAMI 2 screenshot to a proven shortest solution.

#[cfg(feature = "picture")]
pub mod picture;
pub mod rules;

pub use puzzle_io::Rgb;
pub use rules::{Cell, Grid, Move, MoveError, Position, Puzzle, PuzzleError};
