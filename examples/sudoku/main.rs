//! A sixth puzzle, on public API alone: `cargo run --release --example sudoku -- --help`.
//!
//! `docs/add-your-own-puzzle.md` walks through it.

mod puzzle;

fn main() -> std::process::ExitCode {
    common::cli::main::<puzzle::Sudoku>()
}
