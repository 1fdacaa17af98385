//! Puzzles, their pieces, and what counts as solving one.

mod error;
mod grid;
mod pieces;
mod position;
mod puzzle;
mod settings;
mod silhouette;
#[cfg(feature = "serde")]
mod stored;

pub use error::{MoveError, PuzzleError};
pub use grid::Grid;
pub(crate) use pieces::can_total;
pub use pieces::{Piece, PieceSet};
pub use position::{Placement, Position};
pub use puzzle::Puzzle;
pub use settings::{Mode, Rules};
pub use silhouette::Silhouette;
pub(crate) use silhouette::Source;
