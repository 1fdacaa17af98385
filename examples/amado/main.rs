//! Amado from the command line: `cargo run --release --example amado -- --help`.
//!
//! The common verbs use `examples/common/puzzles/amado`.

mod play;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use amado::Puzzle;
use anyhow::{Context, Result};
use common::cli::{Session, Source};
use common::puzzles::amado::Amado;

#[derive(clap::Subcommand)]
enum Verb {
    /// Play in the terminal: a new board from the menu, or the first level in FILE
    Play { file: Option<PathBuf> },
}

fn main() -> ExitCode {
    common::cli::main_with(|session: Session<Amado>, Verb::Play { file }| {
        let read = |path: PathBuf| {
            first_level(&session.adapter, &path).context(path.display().to_string())
        };
        play::run(file.map(read).transpose()?, session.options.seed)?;
        Ok(ExitCode::SUCCESS)
    })
}

fn first_level(adapter: &Amado, path: &Path) -> Result<Puzzle> {
    let levels = common::adapter::read(adapter, &Source::file(path).bytes()?, None)?;
    Ok(levels
        .into_iter()
        .next()
        .context("the file holds no level")??
        .puzzle)
}
