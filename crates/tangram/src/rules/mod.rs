//! Puzzles, their pieces, and what counts as solving one.
//!
//! The rules call no solver, but both stand on `geometry`: they place a piece with
//! [`Shape::at`](geometry::Shape::at), and measure overlap with
//! [`Body::penetration`](geometry::Body::penetration).

mod error;
mod grid;
mod pieces;
mod position;
mod puzzle;
mod settings;
mod silhouette;
#[cfg(feature = "serde")]
mod stored;
mod totals;

pub use error::{MoveError, PuzzleError};
pub use grid::Grid;
pub use pieces::{Piece, PieceSet};
pub use position::{Placement, Position};
pub use puzzle::Puzzle;
pub use settings::{Mode, Rules};
pub use silhouette::Silhouette;
pub(crate) use silhouette::Source;
pub(crate) use totals::{Totals, can_total};
