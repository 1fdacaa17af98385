//! Color Flood from the command line: `cargo run --release --example color_flood -- --help`.

mod cli;
mod input;
mod play;
mod show;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use color_flood::picture::Screen;
use color_flood::picture::image::ImageFormat;
use color_flood::solve::Algorithm;
use color_flood::{Generator, Position, Puzzle, Solver, Status, draw};
use common::terminal::{bold, count, verdict, verdict_line};
use common::{Job, Report, Source, Table};
use serde_json::{Value, json};

use crate::cli::{Cli, GenerateFlags, Verb};
use crate::input::Input;

const SAMPLE: &[u8] = include_bytes!("../../fixtures/color-flood/screenshot.png");

const NEXT_STEPS: &str = "
That was a built-in screenshot. Try your own, play on a phone, or make a new puzzle:
  cargo run --release --example color_flood -- solve SCREENSHOT --out steps.png
  cargo run --release --example color_flood -- play --dry-run
  cargo run --release --example color_flood -- generate --size 14 --out new.png
";

fn main() -> ExitCode {
    common::finish(run(&Cli::parse()))
}

fn run(cli: &Cli) -> Result<ExitCode> {
    let each = |sources: &[Source], work: &(dyn Fn(&Input, &Job<'_>) -> Result<Report> + Sync)| {
        common::run(&cli.options, sources, |bytes| input::read(bytes, cli), work)
    };
    let solver = |job: &Job<'_>| cli.solver().budget(job.budget());
    match &cli.verb {
        None => each(&[Source::inline("sample", SAMPLE)], &|input, job| {
            Ok(solve(input, job, &solver(job), None)?.text(|| NEXT_STEPS.into()))
        }),
        Some(Verb::Solve { files, within }) => each(&Source::files(files), &|input, job| {
            solve(input, job, &solver(job), *within)
        }),
        Some(Verb::Read { files }) => {
            each(&Source::files(files), &|input, job| Ok(read(input, job)))
        }
        Some(Verb::Hint { file }) => each(&[Source::file(file)], &|input, job| {
            Ok(hint(input, job, &solver(job)))
        }),
        Some(Verb::Compare { files, csv }) => each(&Source::files(files), &|input, job| {
            Ok(compare(input, job, cli, *csv))
        }),
        Some(Verb::Generate(flags)) => generate(cli, flags),
        Some(Verb::Play(flags)) => play::play(cli, flags),
    }
}

fn solve(input: &Input, job: &Job<'_>, solver: &Solver, within: Option<u32>) -> Result<Report> {
    let puzzle = input.puzzle();
    let outcome = match within {
        Some(moves) => solver.within(puzzle, moves),
        None => solver.solve(puzzle),
    };
    let moves = outcome.solution();
    if let Some(moves) = moves {
        puzzle
            .check(moves)
            .context("the solver's answer is wrong")?;
    }
    let mut report = show::describe(input, job.report().shortest(&outcome))
        .field("moves", moves.map(|moves| puzzle.spell(moves)));
    if let Some(reading) = input.reading() {
        report = report.field("taps", json!(moves.and_then(|moves| reading.taps(moves))));
    }
    if let (Some(limit), Some(cost)) = (puzzle.move_limit(), outcome.cost())
        && cost > limit
    {
        report = report.warnings([format!(
            "the answer has {}, and the limit is {limit}",
            count(cost, "move")
        )]);
    }
    let ending = match (within, outcome.status()) {
        (Some(most), Status::Unsolvable) => {
            report = report.field("lower_bound", most.saturating_add(1));
            bold(format!(
                "Proven: it cannot be won in {}",
                count(most, "move")
            ))
        }
        _ => verdict_line(&outcome),
    };
    Ok(report
        .text(|| {
            show::board(puzzle) + &show::steps(puzzle, moves.map_or(&[], Vec::as_slice)) + &ending
        })
        .picture(|| draw::steps(puzzle, moves?, &verdict(&outcome)).ok()))
}

fn read(input: &Input, job: &Job<'_>) -> Report {
    show::describe(input, job.report())
        .text(|| input.puzzle().to_string())
        .picture(|| {
            let overlay = input.reading().map(color_flood::picture::Reading::overlay);
            overlay.or_else(|| Some(draw::board(input.puzzle())))
        })
}

fn hint(input: &Input, job: &Job<'_>, solver: &Solver) -> Report {
    let (puzzle, position) = (input.puzzle(), Position::new(input.puzzle()));
    let mut report = show::describe(input, job.report().status(Status::Solved));
    let Some(hint) = solver.hint(&position) else {
        return report
            .field("move", Value::Null)
            .text(|| "Already solved".into());
    };
    if let Some(reading) = input.reading() {
        report = report.field("tap", json!(reading.tap(&position, hint.step)));
    }
    report
        .field("move", puzzle.spell(&[hint.step]))
        .field("moves_left", hint.moves_left)
        .field("optimal", hint.is_optimal)
        .field("reason", hint.to_string())
        .text(|| show::board(puzzle) + &show::steps(puzzle, &[hint.step]) + &hint.to_string())
        .picture(|| draw::steps(puzzle, &[hint.step], "Hint").ok())
}

fn compare(input: &Input, job: &Job<'_>, cli: &Cli, csv: bool) -> Report {
    let (mut table, mut status) = (Table::default(), None);
    let is_chosen =
        |algorithm: &&Algorithm| cli.algorithm.is_none_or(|chosen| chosen == **algorithm);
    for &algorithm in Algorithm::ALL.iter().filter(is_chosen) {
        let outcome = cli
            .solver()
            .algorithm(algorithm)
            .budget(job.budget())
            .solve(input.puzzle());
        table.search(&[("algorithm", algorithm.name())], &outcome);
        status.get_or_insert(outcome.status());
    }
    job.report()
        .status(status.unwrap_or(Status::Solved))
        .warnings(input.warnings())
        .table(&table, csv)
}

fn generate(cli: &Cli, flags: &GenerateFlags) -> Result<ExitCode> {
    let options = &cli.options;
    ensure!(
        cli.move_limit.is_none(),
        "a new board's limit comes from its fewest moves: use --spare-moves"
    );
    let generator = Generator::new()
        .size(flags.size.0, flags.size.1)
        .colors(cli.colors.unwrap_or(6))
        .start(cli.start.unwrap_or_default())
        .spare_moves(flags.spare_moves)
        .budget(options.budget());
    let make = |seed| Ok(generator.clone().seed(seed).generate()?);
    let describe = |puzzle: &Puzzle, _| {
        (
            puzzle.to_string(),
            Value::from_iter(show::puzzle_fields(puzzle)),
        )
    };
    common::generate(options, flags.count, make, describe, |puzzle, path| {
        let format = ImageFormat::from_path(path)
            .ok()
            .context("`solve` cannot read SVG; use .png, .jpg or .txt")?;
        let mut bytes = std::io::Cursor::new(Vec::new());
        Screen::new(720, 1280)
            .draw(puzzle)?
            .write_to(&mut bytes, format)?;
        let seen = color_flood::picture::Reader::new().read_bytes(bytes.get_ref());
        let size = |puzzle: &Puzzle| (puzzle.rows(), puzzle.columns());
        ensure!(
            seen.is_ok_and(|seen| size(seen.puzzle()) == size(puzzle)),
            "`solve` could not read a screenshot of this board; give --out a .txt file"
        );
        common::write(path, bytes.get_ref())
    })
}
