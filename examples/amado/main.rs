//! Amado from the command line: `cargo run --release --example amado -- --help`.

mod play;
mod show;

use std::path::PathBuf;
use std::process::ExitCode;

use amado::game::Mode;
use amado::generate::Shape;
use amado::hint::{HintError, Method};
use amado::solve::Algorithm;
use amado::text::letters;
use amado::{Hinter, Position, Puzzle, Solver, Status, draw};
use anyhow::{Context, Result, bail};
use clap::Parser;
use common::terminal::{verdict, verdict_line};
use common::{Job, Options, Report, Source, Table, by_name};
use serde_json::{Value, json};

const SAMPLE: &str = include_str!("../../fixtures/amado/sample.txt");

const NEXT_STEPS: &str = "
That was a built-in level. Play the game, or watch the algorithms compete:
  cargo run --release --example amado -- play
  cargo run --release --example amado -- generate --size 3 --out level.txt
  cargo run --release --example amado -- compare level.txt
";

/// Plays and solves Amado. With no verb, solves a built-in level.
///
/// A FILE holds levels as `generate` writes them; `-` is standard input.
#[derive(Parser)]
#[command(name = "amado")]
struct Cli {
    #[command(subcommand)]
    verb: Option<Verb>,

    #[command(flatten)]
    options: Options,

    /// How to search (default: optimal)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Algorithm>(Algorithm::NAMES))]
    algorithm: Option<Algorithm>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Play in the terminal: a new board from the menu, or the first level in FILE
    Play { file: Option<PathBuf> },
    /// Find the fewest steps for every level in every file
    Solve {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Run every algorithm, each with the whole budget
    Compare {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print comma-separated values
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Show the next step, and the score of each
    Hint {
        file: PathBuf,
        /// How steps are scored
        #[arg(long, value_name = "NAME", default_value = "optimal", value_parser = by_name::<Method>(Method::NAMES))]
        method: Method,
    },
    /// Make new levels
    Generate(NewLevels),
}

#[derive(clap::Args)]
struct NewLevels {
    /// High precision has 4x4 boards, and low precision 6x6
    #[arg(long, value_name = "NAME", default_value = "high", value_parser = by_name::<Mode>(Mode::NAMES))]
    mode: Mode,
    /// Another size: a side, or rows and columns such as 4x6
    #[arg(long, value_name = "SIZE", value_parser = size)]
    size: Option<(usize, usize)>,
    /// The outline (default: chosen by the seed)
    #[arg(long, value_name = "NAME", value_parser = by_name::<Shape>(Shape::NAMES))]
    shape: Option<Shape>,
    /// How many to make, from consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    rows.parse()
        .ok()
        .zip(columns.parse().ok())
        .ok_or("expected a size such as 5 or 4x6")
}

fn main() -> ExitCode {
    common::finish(run(&Cli::parse()))
}

fn read(bytes: &[u8]) -> Result<Vec<Result<Puzzle>>> {
    let levels = amado::text::read_all(&amado::text::decode(bytes)?);
    Ok(levels.into_iter().map(|level| Ok(level?)).collect())
}

fn run(cli: &Cli) -> Result<ExitCode> {
    let options = &cli.options;
    let solver = Solver::new()
        .algorithm(cli.algorithm.unwrap_or_default())
        .seed(options.seed);
    match &cli.verb {
        None => common::run(
            options,
            &[Source::inline("sample", SAMPLE)],
            read,
            |puzzle, job| Ok(solve(puzzle, job, &solver)?.text(|| NEXT_STEPS.into())),
        ),
        Some(Verb::Solve { files }) => {
            common::run(options, &Source::files(files), read, |puzzle, job| {
                solve(puzzle, job, &solver)
            })
        }
        Some(Verb::Compare { files, csv }) => {
            common::run(options, &Source::files(files), read, |puzzle, job| {
                Ok(compare(puzzle, job, cli, *csv))
            })
        }
        Some(Verb::Hint { file, method }) => {
            common::run(options, &[Source::file(file)], read, |puzzle, job| {
                Ok(hint(
                    puzzle,
                    job,
                    Hinter::new().method(*method).seed(options.seed),
                    *method,
                ))
            })
        }
        Some(Verb::Generate(levels)) => generate(levels, options),
        Some(Verb::Play { file }) => {
            let first = |path: &PathBuf| {
                let level = Source::file(path)
                    .bytes()
                    .and_then(|bytes| read(&bytes)?.swap_remove(0));
                level.with_context(|| path.display().to_string())
            };
            play::run(file.as_ref().map(first).transpose()?, options.seed)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn solve(puzzle: &Puzzle, job: &Job<'_>, solver: &Solver) -> Result<Report> {
    let outcome = solver.clone().budget(job.budget()).solve(puzzle);
    let moves = outcome.solution();
    if let Some(moves) = moves {
        puzzle
            .check(moves)
            .context("the solver's answer is wrong")?;
    }
    let reason = amado::obstacle(puzzle).map(|why| why.to_string());
    Ok((job.report().shortest(&outcome))
        .field("moves", moves.map(|moves| letters(moves)))
        .field("reason", reason.clone())
        .text(|| {
            show::boards(puzzle)
                + &show::steps(moves.map_or(&[], Vec::as_slice))
                + &verdict_line(&outcome)
        })
        .text(|| {
            reason
                .map(|why| format!("Because {why}."))
                .unwrap_or_default()
        })
        .picture(|| match moves {
            Some(moves) => draw::steps(puzzle, moves, &verdict(&outcome)).ok(),
            None => Some(draw::board(puzzle)),
        }))
}

fn compare(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli, csv: bool) -> Report {
    let mut table = Table::default();
    for &algorithm in Algorithm::ALL
        .iter()
        .filter(|&&algorithm| cli.algorithm.is_none_or(|only| only == algorithm))
    {
        let solver = Solver::new()
            .algorithm(algorithm)
            .seed(cli.options.seed)
            .budget(job.budget());
        table.search(&[("algorithm", algorithm.name())], &solver.solve(puzzle));
    }
    job.report().table(&table, csv)
}

fn hint(puzzle: &Puzzle, job: &Job<'_>, hinter: Hinter, method: Method) -> Report {
    match hinter.budget(job.budget()).hint(&Position::new(puzzle)) {
        Ok(Some(hint)) => (job.report().status(Status::Solved))
            .field("move", letters(&[hint.step]))
            .field(
                "scores",
                hint.scores
                    .iter()
                    .map(|&(step, score)| (letters(&[step]), score))
                    .collect::<Value>(),
            )
            .field("optimal", hint.is_optimal)
            .field("plan", letters(&hint.plan))
            .text(|| show::boards(puzzle) + &show::hint(&hint, method))
            .text(|| {
                if hint.is_optimal || hint.plan.is_empty() {
                    return String::new();
                }
                format!(
                    "Another run may find another way, so keep to this one: {}",
                    letters(&hint.plan)
                )
            })
            .picture(|| draw::steps(puzzle, &[hint.step], "Hint").ok()),
        Ok(None) => (job.report().status(Status::Solved))
            .field("move", Value::Null)
            .text(|| "Already solved".into()),
        Err(error) => {
            let status = match error {
                HintError::Stopped(stop) => Status::Stopped(stop),
                _ => Status::Unsolvable,
            };
            let report = job.report().status(status).field("move", Value::Null);
            report
                .field("reason", error.to_string())
                .text(|| format!("No hint: {error}."))
        }
    }
}

fn generate(levels: &NewLevels, options: &Options) -> Result<ExitCode> {
    let (rows, columns) = levels
        .size
        .unwrap_or((levels.mode.side(), levels.mode.side()));
    let generator = amado::Generator::new()
        .size(rows, columns)
        .shape(levels.shape);
    common::generate(
        options,
        levels.count,
        |seed| Ok(generator.clone().seed(seed).generate()?.to_string()),
        |level, _| (level.clone(), json!({"level": level})),
        |_, _| bail!("levels are text; give --out a .txt file"),
    )
}
