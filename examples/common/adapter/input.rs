//! From a file's bytes to puzzles.

use std::convert::Infallible;
use std::fmt::Display;

use anyhow::{Result, ensure};
use puzzle_io::Svg;
use puzzle_io::reader::Read;
use search_core::Play;
use serde::Serialize;
use vision::Rect;

use super::{Adapter, Axes, Move, Position, Puzzle, Swatch, Target};
use crate::png::png_of_svg;
use crate::words::count;

/// Every puzzle in a file, whether that is a picture or a text. Only a picture can be cropped.
pub fn read<A: Adapter>(
    adapter: &A,
    bytes: &[u8],
    crop: Option<Rect>,
) -> Result<Vec<Result<Input<A>>>> {
    let drawn = (A::READS_SVG && is_svg(bytes)).then(|| png_of_svg(bytes));
    let drawn = drawn.transpose()?;
    let bytes = drawn.as_deref().unwrap_or(bytes);
    if vision::is_picture(bytes) {
        let inputs = adapter.read_picture(bytes, crop)?;
        return Ok(inputs.into_iter().map(Ok).collect());
    }
    ensure!(
        crop.is_none(),
        "only a picture can be cropped, and this is a text"
    );
    Ok(adapter.read_text(&puzzle_io::to_text(bytes)?))
}

/// One puzzle, as it was read.
pub struct Input<A: Adapter> {
    /// The puzzle.
    pub puzzle: Puzzle<A>,
    /// The moves that the player has made already.
    pub moves: Vec<Move<A>>,
    /// Doubts about the reading.
    pub warnings: Vec<String>,
    /// Where it is, if it came from a picture.
    pub bounds: Option<Rect>,
    /// That picture, while it is kept.
    pub reading: Option<A::Reading>,
}

impl<A: Adapter> Input<A> {
    /// A puzzle with no move made, and no doubt about it.
    pub fn new(puzzle: Puzzle<A>) -> Self {
        Self {
            puzzle,
            moves: Vec::new(),
            warnings: Vec::new(),
            bounds: None,
            reading: None,
        }
    }

    /// Makes an input of each of a text's puzzles.
    pub fn each<T>(
        puzzles: Vec<Read<T>>,
        convert: impl Fn(T) -> Result<Self>,
    ) -> Vec<Result<Self>> {
        let input = |read: Read<T>| {
            let parsed = read?;
            Ok(convert(parsed.puzzle)?.warned(parsed.warnings))
        };
        puzzles.into_iter().map(input).collect()
    }

    /// Sets the player's moves.
    #[must_use]
    pub fn after(self, moves: Vec<Move<A>>) -> Self {
        Self { moves, ..self }
    }

    /// A few words each about the puzzle.
    pub fn facts(&self) -> Vec<String> {
        let mut facts = A::facts(&self.puzzle);
        facts.extend(A::move_limit(&self.puzzle).map(|limit| count(limit, "move") + " allowed"));
        facts
    }

    /// Adds doubts about the reading.
    #[must_use]
    pub fn warned(mut self, warnings: impl IntoIterator<Item: Display>) -> Self {
        (self.warnings).extend(warnings.into_iter().map(|warning| warning.to_string()));
        self
    }

    /// Adds the picture that the puzzle came from.
    #[must_use]
    pub fn seen_in(mut self, reading: A::Reading) -> Self {
        (self.bounds, self.reading) = (Some(reading.bounds()), Some(reading));
        self
    }

    /// The puzzle with the player's moves made.
    pub fn position(&self) -> Result<Position<A>> {
        Ok(Play::replay(&self.puzzle, self.moves.clone())?)
    }
}

/// What is kept of a picture that was read.
pub trait Reading: Send + Sync {
    /// Where the puzzle is in the picture.
    fn bounds(&self) -> Rect;

    /// What was read, drawn over the picture.
    fn draw(&self) -> Svg;

    /// The cells that can be corrected.
    fn cells(&self) -> Overlay {
        Overlay::default()
    }
}

impl Reading for Infallible {
    fn bounds(&self) -> Rect {
        match *self {}
    }

    fn draw(&self) -> Svg {
        match *self {}
    }
}

/// The cells of a picture, and what they were read as.
#[derive(Debug, Default, Serialize)]
pub struct Overlay {
    /// The cells, row by row.
    pub targets: Vec<Target>,
    /// For each cell, the index of its swatch.
    pub colors: Vec<usize>,
    /// What a cell can be.
    pub swatches: Vec<Swatch>,
    /// Where the rows and columns are.
    pub axes: Option<Axes>,
    /// If a click may choose the setting `start`, the number of columns.
    pub start_columns: Option<usize>,
}

/// Whether a file is SVG, going by its content.
fn is_svg(bytes: &[u8]) -> bool {
    let is_svg = |text: &str| text.trim_start().starts_with('<') && text.contains("<svg");
    !vision::is_picture(bytes) && puzzle_io::to_text(bytes).is_ok_and(|text| is_svg(&text))
}
