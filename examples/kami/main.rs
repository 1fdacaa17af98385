//! KAMI 2 from the command line: `cargo run --release --example kami -- --help`.

mod cli;
mod input;
mod show;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use common::terminal::{verdict, verdict_line};
use common::{Job, Report, Source, Table};
use kami::picture::Screen;
use kami::solve::{Algorithm, Heuristic, Ordering, TieBreak};
use kami::{Generator, LimitWarning, Position, Solver, Status, draw};
use serde_json::Value;

use crate::cli::{Cli, Verb};
use crate::input::Input;

const SAMPLE: &[u8] = include_bytes!("../../fixtures/kami/screenshot.jpg");

const NEXT_STEPS: &str = "
That was a built-in screenshot. Try your own, see what was read, or make a new puzzle:
  cargo run --release --example kami -- solve SCREENSHOT --out steps.png
  cargo run --release --example kami -- read SCREENSHOT --out seen.png
  cargo run --release --example kami -- generate --moves 7 --out new.png
";

fn main() -> ExitCode {
    common::finish(run(&Cli::parse()))
}

fn run(cli: &Cli) -> Result<ExitCode> {
    let each = |sources: &[Source], work: &(dyn Fn(&Input, &Job<'_>) -> Result<Report> + Sync)| {
        common::run(
            &cli.options,
            sources,
            |bytes| input::read(bytes, &cli.reading),
            work,
        )
    };
    let solver = cli.solver();
    match &cli.verb {
        None => {
            let sample = Source::inline("sample", SAMPLE);
            each(&[sample], &|input, job| {
                Ok(solve(input, job, &solver)?.text(|| NEXT_STEPS.into()))
            })
        }
        Some(Verb::Solve { files }) => each(&Source::files(files), &|input, job| {
            solve(input, job, &solver)
        }),
        Some(Verb::Read { files }) => {
            each(&Source::files(files), &|input, job| Ok(read(input, job)))
        }
        Some(Verb::Hint { file }) => each(&[Source::file(file)], &|input, job| {
            Ok(hint(input, job, &solver))
        }),
        Some(Verb::Compare { files, csv }) => each(&Source::files(files), &|input, job| {
            Ok(compare(input, job, cli, *csv))
        }),
        &Some(Verb::Generate {
            moves,
            blanks,
            count,
        }) => generate(cli, moves, blanks, count),
    }
}

fn solve(input: &Input, job: &Job<'_>, solver: &Solver) -> Result<Report> {
    let puzzle = &input.puzzle;
    let outcome = solver.clone().budget(job.budget()).solve(puzzle);
    let moves = outcome.solution();
    if let Some(moves) = moves {
        puzzle
            .check(moves)
            .context("the solver's answer is wrong")?;
    }
    // Spare moves are suspicious only if the game set the limit.
    let limit_warning = LimitWarning::check(puzzle, &outcome).filter(|warning| {
        input.has_games_limit() || !matches!(warning, LimitWarning::Spare { .. })
    });
    let as_json = |moves: &Vec<_>| -> Value {
        moves
            .iter()
            .map(|&step| show::move_json(input, step))
            .collect()
    };
    Ok(show::describe(input, job.report().shortest(&outcome))
        .warnings(limit_warning)
        .field("moves", moves.map(as_json))
        .text(|| show::solution(puzzle, moves.map_or(&[], Vec::as_slice)) + &verdict_line(&outcome))
        .picture(|| draw::steps(puzzle, moves?, &verdict(&outcome)).ok()))
}

fn read(input: &Input, job: &Job<'_>) -> Report {
    show::describe(input, job.report())
        .text(|| show::as_text(&input.puzzle))
        .picture(|| {
            let overlay = input.reading.as_ref().map(kami::picture::Reading::overlay);
            overlay.or_else(|| Some(draw::board(&input.puzzle)))
        })
}

fn hint(input: &Input, job: &Job<'_>, solver: &Solver) -> Report {
    let puzzle = &input.puzzle;
    let report = show::describe(input, job.report().status(Status::Solved));
    let Some(hint) = solver
        .clone()
        .budget(job.budget())
        .hint(&Position::new(puzzle))
    else {
        return report
            .field("move", Value::Null)
            .text(|| "Already solved".into());
    };
    report
        .field("move", show::move_json(input, hint.step))
        .field("moves_left", hint.moves_left)
        .field("optimal", hint.is_optimal)
        .field("reason", hint.to_string())
        .text(|| show::solution(puzzle, &[hint.step]) + &hint.to_string())
        .picture(|| draw::steps(puzzle, &[hint.step], "Hint").ok())
}

/// A row for each combination of the settings that no flag has fixed.
fn compare(input: &Input, job: &Job<'_>, cli: &Cli, csv: bool) -> Report {
    fn choices<T: Copy>(chosen: Option<T>, all: &[T]) -> Vec<T> {
        chosen.map_or_else(|| all.to_vec(), |choice| vec![choice])
    }
    let mut table = Table::default();
    let mut add = |names: [&str; 4], solver: Solver| {
        let outcome = solver.budget(job.budget()).solve(&input.puzzle);
        let labels: Vec<_> = ["algorithm", "heuristic", "ordering", "ties"]
            .into_iter()
            .zip(names)
            .collect();
        table.search(&labels, &outcome);
    };
    for algorithm in choices(cli.algorithm, Algorithm::ALL) {
        let solver = Solver::new().algorithm(algorithm);
        if algorithm == Algorithm::Blobs {
            add([algorithm.name(), "-", "-", "-"], solver);
            continue;
        }
        for heuristic in choices(cli.heuristic, Heuristic::ALL) {
            for ordering in choices(cli.ordering, Ordering::ALL) {
                let solver = solver.clone().heuristic(heuristic).ordering(ordering);
                let row = |ties| [algorithm.name(), heuristic.name(), ordering.name(), ties];
                if algorithm == Algorithm::Dfs {
                    add(row("-"), solver);
                    continue;
                }
                // First in, first out is shown once, beside the plain ordering.
                let both = [TieBreak::DeepestLifo, TieBreak::DeepestFifo];
                let usual = if ordering == Ordering::None {
                    &both[..]
                } else {
                    &both[..1]
                };
                for ties in choices(cli.tie_break, usual) {
                    add(row(ties.name()), solver.clone().tie_break(ties));
                }
            }
        }
    }
    job.report().warnings(input.warnings()).table(&table, csv)
}

fn generate(cli: &Cli, moves: u32, blanks: bool, count: u64) -> Result<ExitCode> {
    let options = &cli.options;
    let generator = Generator::new()
        .moves(moves)
        .colors(cli.reading.colors)
        .blanks(blanks.then_some(true))
        .budget(options.budget());
    let make = |seed| Ok(generator.clone().seed(seed).generate()?);
    let describe = |puzzle: &kami::Puzzle, _| {
        (
            puzzle.to_string(),
            Value::from_iter(show::puzzle_fields(puzzle)),
        )
    };
    common::generate(options, count, make, describe, |puzzle, path| {
        let format = input::screenshot_format(path)
            .context("`solve` cannot read SVG; use .png, .jpg or .txt")?;
        let mut bytes = std::io::Cursor::new(Vec::new());
        let screen = Screen::new(750, 1334).seed(options.seed);
        screen.draw(puzzle)?.write_to(&mut bytes, format)?;
        common::write(path, bytes.get_ref())
    })
}
