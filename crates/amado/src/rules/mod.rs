//! The puzzle and its rules.
//!
//! The cursor steps up, down, left or right onto a tile. If that tile's color differs from that of
//! the tile just left, it takes the third color. The puzzle is solved when every tile matches the
//! goal, wherever the cursor is.
//!
//! Nothing here is shared with a solver, so [`Puzzle::check`] is an independent judge of an answer.

mod parts;
mod position;
mod puzzle;

pub use parts::{Color, Direction};
pub use position::{MoveError, Position};
pub use puzzle::{Puzzle, PuzzleError};
pub use puzzle_io::Cell;
