//! From a file's bytes to puzzles, with the corrections that the flags make.

use std::path::Path;

use anyhow::{Context, Result};
use kami::Puzzle;
use kami::picture::image::ImageFormat;
use kami::picture::{Reader, Reading, Warning, is_picture};

use crate::cli::ReadFlags;

/// A puzzle, and the screenshot that it came from if it did.
pub(crate) struct Input {
    pub(crate) puzzle: Puzzle,
    pub(crate) reading: Option<Reading>,
}

impl Input {
    pub(crate) fn warnings(&self) -> &[Warning] {
        self.reading.as_ref().map_or(&[], Reading::warnings)
    }

    /// Whether the move limit is the one on the screen.
    pub(crate) fn has_games_limit(&self) -> bool {
        self.reading
            .as_ref()
            .is_some_and(|reading| reading.counter() == self.puzzle.move_limit())
    }
}

pub(crate) fn read(bytes: &[u8], flags: &ReadFlags) -> Result<Vec<Result<Input>>> {
    if !is_picture(bytes) {
        let puzzles = kami::text::read_all(&kami::text::decode(bytes)?).into_iter();
        let input = |puzzle| Input {
            puzzle,
            reading: None,
        };
        return Ok(puzzles
            .map(|puzzle| corrected(puzzle?, flags).map(input))
            .collect());
    }
    let reader = Reader::new()
        .method(flags.reader)
        .colors(flags.colors)
        .move_limit(flags.move_limit);
    let reader = flags
        .cells
        .iter()
        .fold(reader, |reader, &(cell, color)| reader.cell(cell, color));
    let reading = reader.read_bytes(bytes)?;
    Ok(vec![Ok(Input {
        puzzle: reading.puzzle().clone(),
        reading: Some(reading),
    })])
}

fn corrected(mut puzzle: Puzzle, flags: &ReadFlags) -> Result<Puzzle> {
    let limit = flags.move_limit.or(puzzle.move_limit());
    if !flags.cells.is_empty() {
        let mut grid = puzzle
            .grid()
            .context("--cell needs a screenshot or a grid, and this is a graph")?;
        for &(cell, color) in &flags.cells {
            grid[cell] = color;
        }
        puzzle = Puzzle::from_grid(&grid)?.with_palette(puzzle.palette().iter().copied());
    }
    Ok(puzzle.with_move_limit(limit))
}

/// The format of a screenshot to be saved at `path`, if its extension names one.
pub(crate) fn screenshot_format(path: &Path) -> Option<ImageFormat> {
    ImageFormat::from_path(path).ok()
}
