//! Puzzles as text. The [`Format`]s are told apart by their content.
//!
//! In all of them `#` starts a comment line, and a file may hold many boards, each under a title if
//! it likes. The colors `0` to `9` and `a` to `z` are the numbers 0 to 35. Any others are numbered
//! in sorted order, and keep their [symbols](crate::Puzzle::symbol) or [names](crate::Puzzle::color_name).
//!
//! A puzzle prints as a [grid](Format::Grid):
//!
//! ```
//! let puzzle: color_flood::Puzzle = "3x2:012120,4".parse()?;
//! assert_eq!(puzzle.to_string(), "start 0 0\nmoves 4\n012\n120\n");
//! # Ok::<(), color_flood::ParseError>(())
//! ```

mod blocks;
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
        let mut lines: Vec<Line<'_>> = puzzle_io::lines(text).collect();
        blocks::drop_comments(&mut lines);
        blocks::drop_titles(&mut lines);
        let filled: Vec<Line<'_>> = lines
            .iter()
            .copied()
            .filter(|line| !line.is_blank() && !line.is_comment())
            .collect();
        if filled.is_empty() {
            return vec![Err(ParseError::new("there is no board in the text"))];
        }
        match self.format.or_else(|| counted::format_of(&filled)) {
            Some(Format::Puchert) => self.gather(counted::read_all(&filled, counted::puchert)),
            Some(Format::Manteuffel) => {
                self.gather(counted::read_all(&filled, counted::manteuffel))
            }
            format => {
                let was_spaced = blocks::close_up(&mut lines);
                self.gather(blocks::read_all(&lines, format, was_spaced))
            }
        }
    }

    fn gather<'a>(self, found: impl Iterator<Item = Found<'a>>) -> Vec<Result<Puzzle, ParseError>> {
        let with_start = |(line, puzzle): Found<'_>| match self.start {
            Some(start) => puzzle?.with_start(start).map_err(|error| line.error(error)),
            None => puzzle,
        };
        puzzle_io::gather(found.map(with_start), |puzzle| 200 + puzzle.colors().len())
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
