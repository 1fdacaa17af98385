//! The examples, run as a script would run them.

mod alike;
mod pictures;
mod program;
mod released;
mod shape;
mod sudoku;
mod tutorials;
