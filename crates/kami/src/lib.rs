//! From a KAMI 2 screenshot to a proven shortest solution.

pub mod rules;

pub use puzzle_io::Rgb;
pub use rules::{Cell, Grid, Move, MoveError, Position, Puzzle, PuzzleError};
