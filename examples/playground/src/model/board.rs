//! A kind of puzzle, and one puzzle as it was read.

use std::fmt::{self, Display};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use puzzle_io::ParseError;
use search_core::Budget;
use serde::Serialize;

use super::{Field, Game, Picture, Searchable, Settings, Swatch, Target};

/// A larger board's drawings would stall the browser.
const MOST_CELLS: usize = 150 * 150;

/// One of the five puzzles.
#[derive(Serialize)]
pub(crate) struct Kind {
    pub(crate) id: &'static str,
    pub(crate) name: &'static str,
    pub(crate) rules: &'static str,
    /// The files that it reads, in words.
    pub(crate) accepts: &'static str,
    /// What an answer's score counts.
    pub(crate) score: &'static str,
    /// How to play, if it can be played.
    pub(crate) controls: Option<&'static str>,
    pub(crate) samples: Vec<Sample>,
    pub(crate) read_fields: Vec<Field>,
    pub(crate) generate_fields: Vec<Field>,
    pub(crate) game_fields: Vec<Field>,
    #[serde(skip)]
    pub(crate) read: fn(&[u8], &Settings) -> Result<Loaded>,
    /// Makes a puzzle, as text that `read` takes.
    #[serde(skip)]
    pub(crate) generate: fn(&Settings, Budget) -> Result<String>,
}

/// A file that is built into the program.
#[derive(Serialize)]
pub(crate) struct Sample {
    name: String,
    #[serde(skip)]
    pub(crate) bytes: &'static [u8],
}

impl Sample {
    pub(crate) fn new(name: impl Display, bytes: &'static [u8]) -> Self {
        let name = name.to_string();
        Self { name, bytes }
    }
}

/// A puzzle to solve or to play.
pub(crate) trait Board: Searchable {
    /// The time limit that suits a search.
    fn seconds(&self) -> f64 {
        10.0
    }

    /// Starts a game.
    fn play(&self, settings: &Settings) -> Result<Box<dyn Game>>;
}

/// What was read from a file.
#[derive(Serialize)]
pub(crate) struct Loaded {
    #[serde(skip)]
    pub(crate) board: Arc<dyn Board>,
    pub(crate) picture: Picture,
    pub(crate) facts: Vec<String>,
    pub(crate) text: String,
    /// The puzzles in the file.
    pub(crate) count: usize,
    pub(crate) overlay: Option<Overlay>,
}

/// What was read, drawn over the picture that it was read from.
#[derive(Serialize)]
pub(crate) struct Overlay {
    pub(crate) picture: Picture,
    pub(crate) warnings: Vec<String>,
    /// The cells, row by row, if they can be corrected.
    pub(crate) targets: Vec<Target>,
    /// The swatch that each target was read as.
    pub(crate) colors: Vec<usize>,
    pub(crate) swatches: Vec<Swatch>,
}

/// The puzzle of a file that the setting `number` names, and how many the file holds.
pub(crate) fn pick<P>(
    puzzles: Vec<Result<P, ParseError>>,
    settings: &Settings,
) -> Result<(P, usize)> {
    let count = puzzles.len();
    let number: usize = settings.or("number", 1)?;
    let puzzle = match puzzles.into_iter().nth(number.wrapping_sub(1)) {
        Some(Err(error)) if count == 1 => return Err(error.into()),
        Some(puzzle) => puzzle.map_err(Into::into),
        None => Err(anyhow!("there is no such puzzle")),
    };
    Ok((puzzle.context(PlaceInFile { number, count })?, count))
}

/// Which puzzle an error is about. The file's others may be good.
#[derive(Debug)]
pub(crate) struct PlaceInFile {
    number: usize,
    pub(crate) count: usize,
}

impl Display for PlaceInFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "puzzle {} of {}", self.number, self.count)
    }
}

/// The text in a file, for a puzzle that is not read from pictures.
pub(crate) fn only_text(bytes: &[u8]) -> Result<String> {
    ensure!(
        !vision::is_picture(bytes),
        "this puzzle is read from text, and not from a picture"
    );
    Ok(puzzle_io::decode(bytes)?)
}

/// Refuses a board that is too large to draw.
pub(crate) fn drawable(rows: usize, columns: usize) -> Result<()> {
    ensure!(
        rows.saturating_mul(columns) <= MOST_CELLS,
        "the playground draws boards of up to {MOST_CELLS} cells, and this has {rows} rows and \
         {columns} columns: solve it with the puzzle's command-line example"
    );
    Ok(())
}
