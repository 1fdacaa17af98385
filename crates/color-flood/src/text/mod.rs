//! Puzzles as text. The [`Format`]s are told apart by their content.
//!
//! In all of them `#` starts a comment line, and a file may hold many boards. The colors `0` to `9`
//! and `a` to `z` are the numbers 0 to 35. Any others are numbered in sorted order, and keep their
//! [symbols](crate::Puzzle::symbol) or [names](crate::Puzzle::color_name).
//!
//! A puzzle prints as a [grid](Format::Grid):
//!
//! ```
//! let puzzle: color_flood::Puzzle = "3x2:012120,4".parse()?;
//! assert_eq!(puzzle.to_string(), "start 0 0\nmoves 4\n012\n120\n");
//! # Ok::<(), color_flood::ParseError>(())
//! ```

mod colors;
mod counted;
mod grid;
mod one_line;

use std::fmt;
use std::str::FromStr;

use puzzle_io::Line;
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode};

use crate::{Puzzle, Start};

/// A way to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A line for each row and a character for each cell, with a blank line between boards. The
    /// lines `start ROW COLUMN`, `moves N` and `palette 0=#rrggbb …` may come first. A bare grid of
    /// 19 by 19 digits is from Code Golf question 26232, and starts in the center.
    Grid,
    /// A whole square board on each line, row by row, as terminal-flood and `ColorFill` have it.
    Compact,
    /// A game ID of Simon Tatham's Flood on each line: `WIDTHxHEIGHT:CELLS,LIMIT`.
    Tatham,
    /// Aaron Puchert's: `ROWS COLUMNS`, the start's `ROW COLUMN`, and then a word for each cell.
    Puchert,
    /// Von Manteuffel's: `ROWS COLUMNS COLORS`, a number from 1 for each cell, and the fewest
    /// moves or 0. The fewest moves become the move limit.
    Manteuffel,
}

search_core::names!(Format, "format", {
    Grid => "grid",
    Compact => "compact",
    Tatham => "tatham",
    Puchert => "puchert",
    Manteuffel => "manteuffel",
});

/// Every puzzle in `text`, or what is wrong with it. A bad puzzle does not spoil the others.
///
/// Use [`decode`] to get the text of a file, in whatever encoding it was saved.
///
/// ```
/// let puzzles = color_flood::text::read_all("123\n23\n\n12\n21");
/// assert_eq!(puzzles[0].as_ref().unwrap_err().line(), Some(2));
/// assert!(puzzles[1].is_ok());
/// ```
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    Reader::new().read_all(text)
}

/// Reads texts, given what they do not say themselves.
///
/// ```
/// use color_flood::text::{Format, Reader};
/// use color_flood::{Cell, Start};
///
/// let puzzles = Reader::new().format(Format::Compact).start(Start::Center).read_all("123231312\n321213132");
/// assert_eq!(puzzles[1].as_ref().unwrap().start(), Cell::new(1, 1));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    start: Option<Start>,
}

/// A puzzle or its fault, and the line on which it begins.
type Found<'a> = (Line<'a>, Result<Puzzle, ParseError>);

impl Reader {
    /// A reader that tells the format from the content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the format.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Sets the start of every board, whatever the text says.
    pub fn start(mut self, start: impl Into<Option<Start>>) -> Self {
        self.start = start.into();
        self
    }

    /// As [`read_all`], with these settings.
    pub fn read_all(&self, text: &str) -> Vec<Result<Puzzle, ParseError>> {
        let lines: Vec<Line<'_>> = puzzle_io::lines(text)
            .filter(|line| !line.text().starts_with('#'))
            .collect();
        let filled: Vec<Line<'_>> = lines
            .iter()
            .copied()
            .filter(|line| !line.is_blank())
            .collect();
        if filled.is_empty() {
            return vec![Err(ParseError::new("there is no board in the text"))];
        }
        let found = match self.format.or_else(|| counted::format_of(&filled)) {
            Some(Format::Puchert) => counted::read_all(&filled, counted::puchert),
            Some(Format::Manteuffel) => counted::read_all(&filled, counted::manteuffel),
            format => {
                let blocks = lines
                    .split(|line| line.is_blank())
                    .filter(|block| !block.is_empty());
                blocks.flat_map(|block| read_block(block, format)).collect()
            }
        };
        let with_start = |(line, puzzle): Found<'_>| match self.start {
            Some(start) => puzzle?.with_start(start).map_err(|error| line.error(error)),
            None => puzzle,
        };
        found.into_iter().map(with_start).collect()
    }
}

/// Reads the lines between two blank ones.
fn read_block<'a>(block: &[Line<'a>], format: Option<Format>) -> Vec<Found<'a>> {
    let each = |read: fn(Line<'_>) -> _| block.iter().map(|&line| (line, read(line))).collect();
    match format.map_or_else(|| format_of_block(block), Ok) {
        Ok(Format::Tatham) => each(one_line::tatham),
        Ok(Format::Compact) => each(one_line::compact),
        Ok(_) => vec![(block[0], grid::read(block))],
        Err(error) => vec![(block[0], Err(error))],
    }
}

fn format_of_block(block: &[Line<'_>]) -> Result<Format, ParseError> {
    if grid::is_heading(block[0]) {
        return Ok(Format::Grid);
    }
    if block.iter().take(2).any(|&line| one_line::is_tatham(line)) {
        return Ok(Format::Tatham);
    }
    // Lines whose length is a square may be rows, or whole boards.
    let is_unbroken = |line: &&Line<'_>| line.words().count() == 1;
    let lengths = block
        .iter()
        .take(2)
        .filter(is_unbroken)
        .map(|line| line.cells().count());
    let side = lengths
        .filter(|length| length.isqrt().pow(2) == *length)
        .max()
        .map(usize::isqrt);
    match (side, block.len()) {
        (Some(8..), _) | (Some(2..), 1) => Ok(Format::Compact),
        (Some(side @ 4..), lines) if lines > 4 * side * side => Ok(Format::Compact),
        (Some(side @ 5..), lines) if lines != side * side => Err(block[0].error(format!(
            "this may be one board of {lines} rows, or {lines} boards of {side} by {side}: \
             name the format, `grid` or `compact`"
        ))),
        (_, 1) => Err(unknown_format(block[0])),
        _ => Ok(Format::Grid),
    }
}

fn unknown_format(line: Line<'_>) -> ParseError {
    line.error(
        "unknown format: expected rows with a character for each cell, a square board on one line, \
         a game ID such as 3x2:012120,4, or the numbers of rows and columns",
    )
}

impl FromStr for Puzzle {
    type Err = ParseError;

    /// Reads a text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        puzzle_io::only(read_all(text))
    }
}

impl fmt::Display for Puzzle {
    /// Writes the [grid](Format::Grid), with a final newline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write(f, self)
    }
}
