//! Tangrams from the command line: `cargo run --release --example tangram -- --help`.

mod cli;
mod input;
mod show;
mod verbs;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use common::{Job, Options, Report, Source};
use tangram::{Generator, Mode, Puzzle, draw, samples};

use crate::cli::{Cli, Verb};

const NEXT_STEPS: &str = "
That was a built-in figure. Try a picture of your own, a pentomino board, or any shape at all:
  cargo run --release --example tangram -- solve PICTURE --out steps.png
  cargo run --release --example tangram -- count --sample rectangle
  cargo run --release --example tangram -- solve --sample whale --out whale.png
";

type Work<'a> = &'a (dyn Fn(&Puzzle, &Job<'_>) -> Result<Report> + Sync);

fn main() -> ExitCode {
    common::finish(run(Cli::parse()))
}

fn run(mut cli: Cli) -> Result<ExitCode> {
    if cli.verb.is_none() && cli.samples.is_empty() {
        cli.samples.push("cat".to_owned());
    }
    if matches!(cli.verb, Some(Verb::Count { .. } | Verb::List { .. })) {
        cli.reading.mode.get_or_insert(Mode::Thirteen);
    }
    let (cli, rules) = (&cli, input::rules(&cli.reading)?);
    let each = |files: &[PathBuf], work: Work<'_>| {
        let sample = |name: &String| Some(Source::inline(name, samples::text(name)?));
        let mut sources = Source::files(files);
        sources.extend(cli.samples.iter().filter_map(sample));
        ensure!(!sources.is_empty(), "give a FILE, or --sample NAME");
        common::run(
            &cli.options,
            &sources,
            |bytes| input::read(bytes, &cli.reading, &rules),
            |input, job| Ok(work(&input.puzzle, job)?.warnings(&input.warnings)),
        )
    };
    match &cli.verb {
        None => each(&[], &|puzzle, job| {
            Ok(verbs::solve(puzzle, job, cli)?.text(|| NEXT_STEPS.into()))
        }),
        Some(Verb::Solve { files }) => each(files, &|puzzle, job| verbs::solve(puzzle, job, cli)),
        Some(Verb::Count { files }) => each(files, &|puzzle, job| verbs::count(puzzle, job, cli)),
        Some(Verb::List { files, all, limit }) => each(files, &|puzzle, job| {
            verbs::list(puzzle, job, cli, *all, *limit)
        }),
        Some(Verb::Compare { files, csv }) => {
            each(files, &|puzzle, job| verbs::compare(puzzle, job, cli, *csv))
        }
        Some(Verb::Hint { file, placed }) => {
            let placed = placed.as_deref().map(input::json_of).transpose()?;
            each(file.as_slice(), &|puzzle, job| {
                verbs::hint(input::position(puzzle, placed.as_ref())?, job, cli)
            })
        }
        &Some(Verb::Generate {
            difficulty,
            piece_count,
            count,
        }) => {
            ensure!(
                cli.reading.area.is_none(),
                "`generate` takes no --area; --piece-count sets a board's size"
            );
            if let (Some(pieces), Some(out)) = (&cli.reading.pieces, &cli.options.out) {
                common::spare_inputs(&[Source::file(pieces)], out)?;
            }
            let generator = Generator::new().rules(rules).difficulty(difficulty);
            generate(&generator.piece_count(piece_count), count, &cli.options)
        }
    }
}

fn generate(generator: &Generator, count: u64, options: &Options) -> Result<ExitCode> {
    let make = |seed| Ok(generator.clone().seed(seed).generate()?);
    let describe = |puzzle: &Puzzle, _| {
        (
            puzzle.to_string(),
            serde_json::json!({"puzzle": puzzle.to_string()}),
        )
    };
    common::generate(options, count, make, describe, |puzzle, path| {
        let is_png = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(is_png, "a figure is saved as .png or .txt");
        common::save_picture(&draw::board(puzzle), path)
    })
}
