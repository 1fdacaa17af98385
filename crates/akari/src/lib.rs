//! Solves, counts, explains and generates Akari (Light Up) puzzles.
//!
//! ```
//! let puzzle: akari::Puzzle = "https://puzz.link/p?akari/5/3/m2.g1bg".parse()?;
//! let solution = akari::solve(&puzzle).into_solution().unwrap();
//! assert!(solution.is_unique());
//! assert_eq!(solution.position(&puzzle)?.to_string(), "__b__\nb_2Wb\n11b__\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read or write a link, a game ID or a file | `parse`, [`text`] |
//! | read a screenshot, a page or a photo | `picture::read`, `picture::read_all` |
//! | solve, and learn whether the solution is the only one | [`solve()`], [`Solver`] |
//! | watch the search | [`Solver::solve_observed`], [`Trace`], [`draw::state`] |
//! | list or count the solutions | [`Solver::solutions`], [`Solver::count`] |
//! | compare the textbook searches | [`Algorithm`], [`Order`] |
//! | play, and check an answer by the rules | [`Position`], [`Puzzle::check`] |
//! | get the next step, or find a wrong bulb | [`hint()`], [`Solver::hints`], [`Solver::mistakes`] |
//! | grade a puzzle, or find redundant or conflicting clues | [`Solver::review`] |
//! | make a puzzle | [`Generator`] |
//! | draw | [`draw`] |
//!
//! The feature `serde` makes puzzles, positions and answers serializable. Puzzles and positions are
//! validated as they are read. The feature `picture` reads boards from pictures; without it, no image
//! code is compiled.

pub mod draw;
pub mod generate;
pub mod hint;
mod layout;
mod logic;
#[cfg(feature = "picture")]
pub mod picture;
pub mod review;
pub mod rules;
pub mod solve;
pub mod text;

pub use generate::{GenerateError, Generator, Symmetry};
pub use hint::{Hint, HintError, Rule, hint};
pub use num_bigint::BigUint;
pub use puzzle_io::ParseError;
pub use review::{Agreement, Grade, Mistake, Review};
pub use rules::{Cell, Mark, Move, MoveError, Position, Puzzle, PuzzleError, Tile};
pub use search_core::constraint::Order;
pub use search_core::{
    Budget, CancelToken, Observer, Outcome, Play, Progress, Solve, Stats, Status, Stop, Trace,
    UnknownName,
};
pub use solve::{Algorithm, Solution, Solver, State, Uniqueness, solve};
