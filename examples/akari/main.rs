//! Akari from the command line: `cargo run --release --example akari -- --help`.

mod advice;
mod cli;
mod show;
mod solving;

use std::path::Path;
use std::process::ExitCode;

use akari::text::{self, Format};
use akari::{Position, draw};
use anyhow::Result;
use clap::Parser;
use common::{Job, Options, Report, Source};
use serde_json::json;

use crate::cli::{Cli, Recipe, Verb};

const SAMPLE: &str = include_str!("../../fixtures/akari/medium-10.txt");

const NEXT_STEPS: &str = "
That was a built-in sample. Solve your own file or link, ask for a reason, or make a puzzle to print:
  cargo run --release --example akari -- solve 'https://puzz.link/p?akari/5/3/m2.g1bg'
  cargo run --release --example akari -- hint fixtures/akari/medium-10.txt --steps 5
  cargo run --release --example akari -- generate --size 14 --grade hard --out new.png
";

fn main() -> ExitCode {
    common::finish(run(&Cli::parse()))
}

fn read(bytes: &[u8]) -> Result<Vec<Result<Position>>> {
    let positions = text::read_positions(&text::decode(bytes)?);
    Ok(positions
        .into_iter()
        .map(|position| Ok(position?))
        .collect())
}

fn run(cli: &Cli) -> Result<ExitCode> {
    let options = &cli.options;
    let Some(verb) = &cli.verb else {
        return common::run(
            options,
            &[Source::inline("sample", SAMPLE)],
            read,
            |position, job| {
                Ok(solving::solve(position.puzzle(), job, cli)?.text(|| NEXT_STEPS.into()))
            },
        );
    };
    match verb {
        Verb::Solve(files) => common::run(options, &files.sources(), read, |position, job| {
            solving::solve(position.puzzle(), job, cli)
        }),
        Verb::Count(files) => common::run(options, &files.sources(), read, |position, job| {
            Ok(solving::count(position.puzzle(), job))
        }),
        Verb::List { files, limit } => {
            common::run(options, &files.sources(), read, |position, job| {
                solving::list(position.puzzle(), job, *limit)
            })
        }
        Verb::Compare { files, csv } => {
            common::run(options, &files.sources(), read, |position, job| {
                solving::compare(position.puzzle(), job, cli, *csv)
            })
        }
        Verb::Check(files) => common::run(options, &files.sources(), read, |position, job| {
            Ok(advice::check(position, job))
        }),
        Verb::Hint { files, steps } => {
            common::run(options, &files.sources(), read, |position, job| {
                Ok(advice::hint(position, job, *steps))
            })
        }
        Verb::Convert { files, to } => convert(options, &files.sources(), to.unwrap_or_default()),
        Verb::Generate(recipe) => generate(options, recipe),
    }
}

fn convert(options: &Options, sources: &[Source], format: Format) -> Result<ExitCode> {
    let converted = |position: &Position, job: &Job<'_>| -> Report {
        let text = text::write(position, format);
        let kept = text
            .parse()
            .map_or(0, |written: Position| written.marks().count());
        let lost = (kept < position.marks().count())
            .then(|| format!("the {format} format cannot hold all the player's marks"));
        job.report().field("text", text).warnings(lost)
    };
    let is_text_file = |path: &&Path| {
        path.extension().is_some() && !common::is_picture_path(path) && !path.is_dir()
    };
    let Some(path) = options.out.as_deref().filter(is_text_file) else {
        return common::run(options, sources, read, |position, job| {
            let report = converted(position, job).text(|| text::write(position, format));
            Ok(report.picture(|| Some(draw::position(position, None))))
        });
    };
    common::spare_inputs(sources, path)?;
    // One thread keeps the puzzles in order.
    let threads = Some(std::num::NonZeroUsize::MIN);
    let options = Options {
        out: None,
        threads,
        ..options.clone()
    };
    let texts = std::sync::Mutex::new(Vec::new());
    let status = common::run(&options, sources, read, |position, job| {
        texts
            .lock()
            .iter_mut()
            .for_each(|texts| texts.push(text::write(position, format)));
        Ok(converted(position, job))
    })?;
    let texts = texts.into_inner()?;
    if !texts.is_empty() {
        common::write(path, common::joined(&texts).as_bytes())?;
    }
    Ok(status)
}

fn generate(options: &Options, recipe: &Recipe) -> Result<ExitCode> {
    let format = recipe.to.unwrap_or_default();
    let generator = recipe.generator().budget(options.budget());
    let make = |seed| Ok(Position::new(&generator.clone().seed(seed).generate()?));
    let describe = |position: &Position, seed| {
        let text = text::write(position, format);
        let object = json!({"seed": seed, "grid": show::rows_json(position), "text": text});
        (text, object)
    };
    common::generate(options, recipe.count, make, describe, |position, path| {
        // `solve` reads no picture, so the text is wanted too.
        if !options.json {
            common::print(&text::write(position, format));
        }
        common::save_picture(&draw::position(position, None), path)
    })
}
