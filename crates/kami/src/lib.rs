//! From a KAMI 2 screenshot to a proven shortest solution.
//!
//! In KAMI 2, a move repaints one region of a board of colored paper, and it fuses with its
//! neighbors of the new color. The aim is a board of one color, in the fewest moves.
//!
//! ```
//! let puzzle = kami::Generator::new().moves(5).generate()?;
//!
//! let outcome = kami::solve(&puzzle);
//! assert!(outcome.is_optimal());
//! for step in outcome.solution().unwrap() {
//!     let cell = kami::draw::tap_cell(&puzzle, step.region).unwrap();
//!     println!("paint {cell} {}", kami::draw::color_name(&puzzle, step.color));
//! }
//! # Ok::<(), kami::GenerateError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read a screenshot | `picture::read`, or a `picture::Reader` for settings |
//! | read or write a text grid or a JSON graph | [`text`] |
//! | build a puzzle from arrays | [`Puzzle::new`], [`Puzzle::from_grid`] |
//! | find the fewest moves | [`solve()`], or a [`Solver`] for limits and other algorithms |
//! | watch the search | [`Solver::solve_observed`], [`Trace`], [`draw::state`] |
//! | play, and check an answer | [`Position`], [`Puzzle::check`] |
//! | get the next move | [`hint()`] |
//! | make a new puzzle | [`Generator`] |
//! | draw the steps | [`draw`] |
//!
//! [The solver's page](mod@solve) says how it works, and why its proofs hold.
//!
//! # Features
//!
//! - `picture` (default): reading screenshots. Without it, no image code is compiled.
//! - `parallel`: `Budget::threads`, to share one solve among the threads of rayon's pool.
//! - `serde`: `Serialize` and `Deserialize` for puzzles, moves, hints and outcomes.

pub mod draw;
pub mod generate;
pub mod hint;
#[cfg(feature = "picture")]
pub mod picture;
pub mod rules;
pub mod solve;
pub mod text;

pub use generate::{GenerateError, Generator};
pub use hint::{Hint, hint};
pub use puzzle_io::{ParseError, Rgb};
pub use rules::{Cell, Grid, Move, MoveError, Position, Puzzle, PuzzleError};
pub use search_core::{
    Budget, CancelToken, Observer, Outcome, Play, Progress, Solve, Stats, Status, Stop, Trace,
    UnknownName,
};
pub use solve::{Algorithm, LimitWarning, Solver, State, solve};
