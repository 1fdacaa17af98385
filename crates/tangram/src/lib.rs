//! From any silhouette to its tangram or pentomino pieces.
//!
//! ```
//! // Or `tangram::picture::read("cat.png")?.into_puzzle()`.
//! let puzzle: tangram::Puzzle = "outline 0,0 40,0 0,40".parse()?;
//!
//! let outcome = tangram::solve(&puzzle);
//! let placements = outcome.solution().unwrap().placements();
//! assert!(outcome.is_optimal() && puzzle.check(placements)?.iou == 1.0);
//! for placement in placements {
//!     let body = puzzle.body(placement).unwrap();
//!     println!("{}: {:?}", puzzle.name_of(placement), body.corners());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! There are three [modes](Mode): make the figure from the seven classic pieces, tile a board with
//! pentominoes or any other polyominoes, or arrange the seven pieces to look as much like any picture as they can. Scale and
//! rotation are worked out from the figure.
//!
//! | To | Use |
//! | --- | --- |
//! | read a picture | `picture::read`, `picture::read_all`, or a `picture::Reader` for settings |
//! | read or write a grid or an outline | [`text`] |
//! | start from a mask or a geo polygon | [`Silhouette`], [`Puzzle::new`] |
//! | choose the mode, the pieces, the area, gaps or turns | [`Rules`], [`PieceSet`] |
//! | place the pieces | [`solve()`], or a [`Solver`] for limits and other algorithms |
//! | tell a loosely drawn figure from one that does not fit | [`Closeness`] |
//! | watch the search | [`Solver::solve_observed`], [`Trace`], [`draw::state`] |
//! | count or list a board's tilings | [`Solver::count`], [`Solver::count_big`], [`Solver::tilings`], [`Solver::distinct_tilings`] |
//! | say why a board has no tiling | [`obstacle()`] |
//! | play, and check an answer | [`Position`], [`Puzzle::check`] |
//! | get one more piece | [`hint()`] |
//! | make a new puzzle, or take one of ours | [`Generator`], [`samples`] |
//! | draw the pieces over the figure | [`draw`] |
//!
//! [The solver's page](mod@solve) says how it works. The [`geometry`] crate is re-exported.
//!
//! # Features
//!
//! - `picture` (default): reading pictures. Without it, no image code is compiled.
//! - `parallel`: `Budget::threads`, to share one solve among the threads of rayon's pool.
//! - `serde`: `Serialize` and `Deserialize` for puzzles, placements and outcomes.

pub mod draw;
pub mod generate;
pub mod hint;
#[cfg(feature = "picture")]
pub mod picture;
pub mod rules;
pub mod samples;
mod snap;
pub mod solve;
pub mod text;

pub use generate::{GenerateError, Generator};
pub use geometry::{self, Fit, Point, Pose};
pub use hint::{Hint, HintError, hint};
pub use puzzle_io::ParseError;
pub use rules::{
    Grid, Mode, MoveError, Piece, PieceSet, Placement, Position, Puzzle, PuzzleError, Rules,
    Silhouette,
};
pub use search_core::constraint::BigUint;
pub use search_core::{
    Budget, CancelToken, Observer, Outcome, Play, Progress, Solve, Stats, Status, Stop, Trace,
    UnknownName,
};
pub use snap::Snapper;
pub use solve::{Algorithm, Arrangement, Closeness, Obstacle, Solver, State, obstacle, solve};
