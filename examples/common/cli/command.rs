//! What the command line needs of a puzzle.

use std::path::PathBuf;

use anyhow::Result;
use search_core::{Play, Solve};
use serde_json::{Value, json};
use vision::image::RgbImage;

use super::{Source, terminal};
use crate::adapter::{Adapter, Answer, Input, Move, Outcome, Position, Puzzle, Verdict};
use crate::words::milliseconds;

/// How a puzzle looks in a terminal and in JSON.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Command: Adapter {
    /// The example's name.
    const NAME: &str;
    /// Arguments to try after the sample.
    const SUGGESTIONS: &[&str];
    /// The name of the sample that is solved when no verb is given, if that is not the first.
    const SAMPLE: &str = "sample";
    /// An algorithm that `compare` runs even if another is chosen.
    const BASELINE: Option<&str> = None;

    /// What the FILE arguments, and any flags that stand for some, name.
    fn sources(&self, files: &[PathBuf]) -> Vec<Source> {
        files.iter().map(Source::file_or_link).collect()
    }

    /// Files that flags name, which `--out` must not overwrite either.
    fn other_inputs(&self) -> Vec<Source> {
        Vec::new()
    }

    /// An algorithm's own node limit, which holds unless the flag gives another.
    fn node_limit(algorithm: &str) -> Option<u64> {
        None
    }

    /// Runs the solver.
    fn search(&self, solver: &Self::Solver, puzzle: &Puzzle<Self>) -> Outcome<Self> {
        solver.solve(puzzle)
    }

    /// The board in characters, and the `moves` that are to come.
    fn show(position: &Position<Self>, moves: &[Move<Self>]) -> String;

    /// An answer in characters.
    fn show_answer(puzzle: &Puzzle<Self>, answer: &Answer<Self>) -> String {
        Self::show(&Play::start(puzzle), &Self::Solver::moves(answer))
    }

    /// Adds color to the [text](Adapter::text) of a puzzle.
    fn colored(puzzle: &Puzzle<Self>, text: &str) -> String {
        terminal::printable_lines(text)
    }

    /// The JSON fields of a puzzle.
    fn puzzle_fields(puzzle: &Puzzle<Self>) -> Value;

    /// The JSON fields of what the player has done in a picture.
    fn played_fields(input: &Input<Self>) -> Value {
        json!({})
    }

    /// The JSON fields of its answer, or of the lack of one.
    fn answer_fields(input: &Input<Self>, answer: Option<&Answer<Self>>) -> Value {
        let moves = answer.map(Self::Solver::moves);
        let field = |step| Self::move_field(input, &step);
        json!({"moves": moves.map(|moves| moves.into_iter().map(field).collect::<Value>())})
    }

    /// A move, as the field `move` of a hint.
    fn move_field(input: &Input<Self>, step: &Move<Self>) -> Value {
        Self::step(&input.puzzle, step).text.into()
    }

    /// The solvers that `compare` runs for one algorithm, each with the first cells of its row.
    fn variants(
        &self,
        puzzle: &Puzzle<Self>,
        algorithm: &str,
        solver: Self::Solver,
    ) -> Vec<(Value, Self::Solver)> {
        vec![(json!({"algorithm": algorithm}), solver)]
    }

    /// The other cells of that row.
    fn row(outcome: &Outcome<Self>, verdict: &Verdict) -> Value {
        let stats = outcome.stats();
        json!({
            "outcome": verdict.brief,
            "moves": outcome.solution().map(|answer| Self::Solver::moves(answer).len()),
            "expanded": stats.expanded,
            "generated": stats.generated,
            "ms": milliseconds(stats.elapsed),
        })
    }

    /// A new puzzle as the game would show it, if it has such a screen. Others are saved as drawn.
    fn screenshot(puzzle: &Puzzle<Self>, seed: u64) -> Result<Option<RgbImage>> {
        Ok(None)
    }
}
