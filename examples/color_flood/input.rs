//! From a file's bytes to puzzles.

use anyhow::Result;
use color_flood::picture::{Reading, Warning, is_picture};
use color_flood::{Puzzle, text};

use crate::cli::Cli;

/// A puzzle, and the screenshot that it came from if it did.
pub(crate) enum Input {
    Text(Puzzle),
    Picture(Box<Reading>),
}

impl Input {
    pub(crate) fn puzzle(&self) -> &Puzzle {
        match self {
            Self::Text(puzzle) => puzzle,
            Self::Picture(reading) => reading.puzzle(),
        }
    }

    pub(crate) fn reading(&self) -> Option<&Reading> {
        match self {
            Self::Text(_) => None,
            Self::Picture(reading) => Some(reading),
        }
    }

    pub(crate) fn warnings(&self) -> &[Warning] {
        self.reading().map_or(&[], Reading::warnings)
    }
}

pub(crate) fn read(bytes: &[u8], cli: &Cli) -> Result<Vec<Result<Input>>> {
    if is_picture(bytes) {
        return Ok(vec![Ok(Input::Picture(Box::new(
            cli.picture_reader().read_bytes(bytes)?,
        )))]);
    }
    let reader = text::Reader::new().format(cli.format).start(cli.start);
    let with_limit = |puzzle: Puzzle| {
        let limit = cli.move_limit.or(puzzle.move_limit());
        Input::Text(puzzle.with_move_limit(limit))
    };
    let puzzles = reader.read_all(&text::decode(bytes)?).into_iter();
    Ok(puzzles.map(|puzzle| Ok(with_limit(puzzle?))).collect())
}
