//! The Amado tile game, with true optimal play.
//!
//! A cursor walks over red, yellow and blue tiles. A step onto a tile of another color turns that
//! tile the third color. The aim is to make the board match a goal, in the fewest steps.
//!
//! ```
//! let puzzle: amado::Puzzle = "cursor 0 0 \n start \n ry \n bb \n goal \n rb \n yb".parse()?;
//!
//! let outcome = amado::solve(&puzzle);
//! assert!(outcome.is_optimal());
//! puzzle.check(outcome.solution().unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read or write levels | [`text`] |
//! | build a puzzle from arrays | [`Puzzle::new`] |
//! | tell at once whether it can be won, and why not | [`obstacle`] |
//! | find the fewest steps | [`solve()`], or a [`Solver`] for limits and other algorithms |
//! | watch the search | [`Solver::solve_observed`], [`Trace`], [`draw::state`] |
//! | play, and check an answer | [`Position`], [`Puzzle::check`] |
//! | play against the clock | [`Game`] |
//! | get the next step | [`hint()`], or a [`Hinter`] for a whole game |
//! | make a new puzzle | [`Generator`] |
//! | draw the steps | [`draw`] |
//!
//! # Features
//!
//! - `parallel`: `Budget::threads`, to share one solve among the threads of rayon's pool.
//! - `serde`: `Serialize` and `Deserialize` for puzzles, steps, hints and outcomes.

pub mod draw;
pub mod game;
pub mod generate;
pub mod hint;
pub mod rules;
pub mod solve;
pub mod text;

pub use game::Game;
pub use generate::{GenerateError, Generator};
pub use hint::{Hint, HintError, Hinter, hint};
pub use puzzle_io::{ParseError, Rgb};
pub use rules::{Cell, Color, Direction, MoveError, Position, Puzzle, PuzzleError};
pub use search_core::{
    Budget, CancelToken, Observer, Outcome, Play, Progress, Solve, Stats, Status, Stop, Trace,
    UnknownName,
};
pub use solve::{Algorithm, Obstacle, Solver, State, obstacle, solve};
