//! Puzzles as text. The [`Format`]s are told apart by their content.
//!
//! A text may mix them, under [the reader's rules](puzzle_io::reader), and may have rows as JSON.
//! The colors `0` to `9` and `a` to `z` are the numbers 0 to 35. Any others, such as `red`, are
//! numbered in sorted order, and keep their [symbols](crate::Puzzle::symbol) or [names](crate::Puzzle::color_name).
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
mod tatham;

use std::fmt;
use std::str::FromStr;

use puzzle_io::Line;
use puzzle_io::reader::tatham::{GameId, Save};
use puzzle_io::reader::{
    self, Cursor, Grammar, Grid, Json, OneLine, Read, Record, Setting, Syntax,
};
pub use puzzle_io::reader::{Parsed, Warning};
#[expect(deprecated)]
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode, to_text};

use crate::{Puzzle, Start};

/// A way to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A line for each row and a character for each cell, with a blank line between boards. The
    /// lines `start ROW COLUMN`, `moves N` and `palette 0=#rrggbb …` may come first. A bare grid of
    /// 19 by 19 digits is from Code Golf question 26232, and starts in the center, with a warning.
    Grid,
    /// A whole square board on each line, row by row, as terminal-flood and `ColorFill` have it.
    Compact,
    /// A game ID of Simon Tatham's Flood on each line: `WIDTHxHEIGHT:CELLS,LIMIT`. A link to
    /// that game, or its save file, does as well.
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

/// The side of the boards of Code Golf question 26232, which start in the center.
const CODE_GOLF_SIDE: usize = 19;

/// Every puzzle in `text` with the doubts about its reading, or what is wrong with it. A bad puzzle
/// does not spoil the others.
///
/// Use [`to_text`] to get the text of a file.
///
/// ```
/// let read = color_flood::text::read("0120\n1201\n\n2211\n0102").remove(0)?;
/// assert!(read.warnings[0].message().contains("may cut one board in two"));
/// # Ok::<(), color_flood::ParseError>(())
/// ```
pub fn read(text: &str) -> Vec<Result<Parsed<Puzzle>, ParseError>> {
    Reader::new().read(text)
}

/// As [`read`], without the warnings.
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

    /// As [`read`], with these settings.
    pub fn read(&self, text: &str) -> Vec<Result<Parsed<Puzzle>, ParseError>> {
        reader::read(&Boards(*self), text)
    }

    /// As [`read_all`], with these settings.
    pub fn read_all(&self, text: &str) -> Vec<Result<Puzzle, ParseError>> {
        reader::without_warnings(self.read(text))
    }
}

struct Boards(Reader);

impl Boards {
    /// Gives a board the start that was asked for, if one was.
    fn started(&self, read: Read<Puzzle>, line: Line<'_>) -> Read<Puzzle> {
        let Some(start) = self.0.start else {
            return read;
        };
        read?.try_map(|puzzle| puzzle.with_start(start).map_err(|error| line.error(error)))
    }
}

impl Syntax for Boards {
    type Puzzle = Puzzle;

    fn grammar(&self) -> Grammar {
        Grammar::new(colors::is_symbol, "a digit, a letter, or a color's name")
            .named_cells(colors::is_name)
            .keywords(grid::KEYWORDS)
            .usually_square()
            .formats("rows of colors, a square board on one line, a game ID such as 3x2:012120,4, or the numbers of rows and columns")
            .one_line(match self.0.format {
                None => OneLine::IfLikely,
                Some(Format::Compact) => OneLine::Always,
                Some(_) => OneLine::Never,
            })
    }

    fn grid(&self, grid: &Grid<'_>) -> Read<Puzzle> {
        let (line, Reader { format, start }) = (grid.line(), self.0);
        if let Some(format @ (Format::Tatham | Format::Puchert | Format::Manteuffel)) = format {
            return Err(line.error(format_args!("this is not a board in the format `{format}`")));
        }
        let (read, size) = (
            Parsed::from(grid::read(grid)?),
            [grid.rows(), grid.columns()],
        );
        let is_bare = grid.settings().is_empty() && !grid.is_one_line() && start.is_none();
        if is_bare && size == [CODE_GOLF_SIDE; 2] && grid.symbols().all(|c| c.is_ascii_digit()) {
            let doubt = "a bare grid of 19 by 19 digits was taken to start in the center, as in Code Golf; `start top-left` above it says otherwise";
            let centered = read.try_map(|puzzle| puzzle.with_start(Start::Center));
            return Ok(centered
                .map_err(|error| line.error(error))?
                .warned(line.warning(doubt)));
        }
        self.started(Ok(read), line)
    }

    fn record(&self, Record { word, .. }: Record<'_>) -> Option<Read<Puzzle>> {
        let puzzle = GameId::find(word, "flood")?.and_then(tatham::read_id);
        Some(self.started(puzzle.map(Into::into), word.line()))
    }

    fn named(&self, cursor: &mut Cursor<'_>) -> Option<Read<Puzzle>> {
        let first = cursor.peek()?;
        let saved = Save::take(cursor, "Flood").map(|save| tatham::read_save(&save?));
        // Settings are for a grid, so the numbers below them are its rows.
        let is_grid = !cursor.settings().is_empty();
        let read = saved
            .or_else(|| counted::take(cursor, self.0.format.or(is_grid.then_some(Format::Grid))))?;
        Some(self.started(read, first))
    }

    fn json(&self, json: &Json<'_>) -> Read<Puzzle> {
        grid::read_json(json, self)
    }

    fn is_setting(&self, setting: Setting<'_>) -> bool {
        setting.words().next().is_some()
    }

    fn heap_bytes(puzzle: &Puzzle) -> usize {
        200 + puzzle.colors().len()
    }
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
