//! Akari from the command line: `cargo run --release --example akari -- --help`.
//!
//! The common verbs use `examples/common/puzzles/akari`.

mod check;

use std::process::ExitCode;

use akari::{Move, Position, Solver};
use anyhow::Result;
use common::cli::terminal::verdict_line;
use common::cli::{self, Files, Report, verbs};
use common::puzzles::akari::{Akari, board, rows_json};
use common::words;

type Job<'a> = cli::Job<'a, Akari>;

#[derive(clap::Subcommand)]
enum Verb {
    /// Count the solutions exactly
    Count(Files),
    /// Print the solutions one after another
    List {
        #[command(flatten)]
        files: Files,
        /// The most to print for each puzzle
        #[arg(long, value_name = "N", default_value_t = 10)]
        limit: usize,
    },
    /// Find wrong bulbs, and give the grade and the redundant clues, the clues that conflict, or the cells that are open
    Check(Files),
    /// Print the puzzles in the format that --to names; --out takes a text file, or draws them
    Convert(Files),
}

fn main() -> ExitCode {
    cli::main_with(|session, verb| match verb {
        Verb::Count(files) => session.each(&files, |job: &Job<'_>| Ok(count(job))),
        Verb::List { files, limit } => session.each(&files, |job: &Job<'_>| list(job, limit)),
        Verb::Check(files) => session.each(&files, check::check),
        Verb::Convert(files) => session.each_as_text(&files, convert),
    })
}

fn count(job: &Job<'_>) -> Report {
    let outcome = Solver::new()
        .budget(job.budget.clone())
        .count(&job.input.puzzle);
    let number = outcome.solution().cloned().unwrap_or_default();
    let verdict = match outcome.stop() {
        None => format!("Exactly {}", words::count(&number, "solution")),
        Some(stop) => format!("No count: {stop}"),
    };
    (job.report().outcome(&outcome))
        .field(
            "solutions",
            outcome.stop().is_none().then(|| number.to_string()),
        )
        .text(|| verdict_line(verdict, outcome.stats().elapsed))
}

fn list(job: &Job<'_>, limit: usize) -> Result<Report> {
    let (puzzle, solver) = (&job.input.puzzle, Solver::new().budget(job.budget.clone()));
    let (mut solutions, mut found) = (solver.solutions(puzzle), Vec::new());
    let ending = loop {
        match solutions.next().transpose() {
            Ok(Some(bulbs)) if found.len() < limit => {
                puzzle.check(&bulbs)?;
                found.push(Position::with_moves(
                    puzzle,
                    bulbs.into_iter().map(Move::bulb),
                )?);
            }
            next => break next.map(|more| more.is_some()),
        }
    };
    Ok(verbs::list(
        job.report(),
        ("list", &found),
        ending,
        rows_json,
        |lit| board(lit, &[]),
    ))
}

fn convert(job: &Job<'_>) -> Result<Report> {
    let format = job.adapter.to.unwrap_or_default();
    Ok(verbs::read(job)?.warnings(format.objection(&job.input.position()?)))
}
