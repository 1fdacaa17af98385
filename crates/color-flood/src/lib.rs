//! From a Flood-It screenshot to a proven shortest solution, and to taps on a phone.
//!
//! In Color Flood, also known as Flood-It, a move repaints the region that holds the start cell,
//! which then takes in its neighbors of the new color. The aim is a board of one color, in the
//! fewest moves.
//!
//! ```
//! let puzzle: color_flood::Puzzle = "1231\n2312\n3121".parse()?;
//!
//! let outcome = color_flood::solve(&puzzle);
//! assert!(outcome.is_optimal());
//! let moves = outcome.solution().unwrap();
//! puzzle.check(moves)?;
//! assert_eq!(puzzle.spell(moves), "23121");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read a screenshot | `picture::read`, or a `picture::Reader` for settings |
//! | read or write text | [`text`] |
//! | build a puzzle from arrays | [`Puzzle::new`] |
//! | find the fewest moves | [`solve()`], or a [`Solver`] for limits and other algorithms |
//! | watch the search | [`Solver::solve_observed`], [`Trace`], [`draw::state`] |
//! | ask whether some number of moves is enough | [`Solver::within`] |
//! | make moves, and check an answer | [`Position`], [`Puzzle::check`] |
//! | get the next move | [`hint()`] |
//! | make a new puzzle | [`Generator`] |
//! | draw the steps | [`draw`] |
//! | play on a phone | `play::Player` and `play::Adb` |
//!
//! [The solver's page](mod@solve) says how it works, and why its proofs hold.
//!
//! # Features
//!
//! - `picture` (default): reading screenshots. Without it, no image code is compiled.
//! - `adb`: the `play` module, which runs the `adb` program.
//! - `parallel`: `Budget::threads`, to share one solve among the threads of rayon's pool.
//! - `serde`: `Serialize` and `Deserialize` for puzzles, hints and outcomes.

pub mod draw;
pub mod generate;
pub mod hint;
#[cfg(feature = "picture")]
pub mod picture;
#[cfg(feature = "adb")]
pub mod play;
pub mod rules;
pub mod solve;
pub mod text;

pub use generate::{GenerateError, Generator};
pub use hint::{Hint, hint};
pub use puzzle_io::{ParseError, Rgb};
pub use rules::{Cell, Color, MoveError, Position, Puzzle, PuzzleError, Start};
pub use search_core::{
    Budget, CancelToken, Observer, Outcome, Play, Progress, Solve, Stats, Status, Stop, Trace,
    UnknownName,
};
pub use solve::{Algorithm, Solver, State, solve};
