//! Reading and writing puzzles. The format is told from the content.
//!
//! [`Format`] shows each format that is written. More are only read: the pages of janko.at, Light
//! Up's Game, Copy, Kanpen files, lists of `column row clue` lines under the two sizes, bare grids
//! in other alphabets, and JSON. [The reader's rules](puzzle_io::reader) say what may stand between.
//!
//! ```
//! use akari::text::{self, Format};
//! use akari::{Position, Puzzle};
//!
//! let puzzle: Puzzle = "https://puzz.link/p?akari/5/3/m2.g1bg".parse()?;
//! assert_eq!(text::write(&Position::new(&puzzle), Format::Tatham), "5x3:g2Ba11c\n");
//!
//! let both = text::read_all("2x1:a1\n2x1:a?");
//! assert!(both[0].is_ok());
//! assert_eq!(both[1].as_ref().unwrap_err().column(), Some(6));
//! # Ok::<(), akari::ParseError>(())
//! ```

mod blocks;
mod grid;
mod janko;
mod kanpen;
mod link;
mod pzprv3;
mod tatham;

use std::fmt;
use std::str::FromStr;

use puzzle_io::Line;
use puzzle_io::reader::{self, Cursor, Grammar, Grid, Read, Record, Syntax};
pub use puzzle_io::reader::{Parsed, Warning};
#[expect(deprecated)]
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode, to_text};

use self::grid::{Alphabet, PLAIN, Size};
use crate::{Mark, Position, Puzzle};

/// A way to write a puzzle. Each example is the same board of 3 rows and 5 columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `# Start`, `3 5`, rows such as `__2W_`, `# End`. Keeps bulbs, as `b`, and crosses, as `+`.
    #[default]
    Blocks,
    /// The rows of [`Blocks`](Self::Blocks) alone.
    Grid,
    /// A game ID of Simon Tatham's Light Up: `5x3:g2Ba11c`. Keeps no marks.
    Tatham,
    /// A save file of the same program. Keeps bulbs and crosses.
    TathamSave,
    /// `https://puzz.link/p?akari/5/3/m2.g1bg`. Keeps no marks.
    Link,
    /// A file of the pzprjs editor. Keeps bulbs and crosses.
    Pzprv3,
    /// `3 5`, then rows such as `- - 2 x -`. Keeps bulbs, as `o`.
    Janko,
}

search_core::names!(Format, "format", {
    Blocks => "blocks",
    Grid => "grid",
    Tatham => "tatham",
    TathamSave => "tatham-save",
    Link => "link",
    Pzprv3 => "pzprv3",
    Janko => "janko",
});

impl Format {
    /// Why the format's own program would not show `position` as it is, if it would not.
    ///
    /// ```
    /// use akari::text::Format;
    ///
    /// let strip = "_1_".parse()?;
    /// assert!(Format::Tatham.objection(&strip).is_some() && Format::Link.objection(&strip).is_none());
    /// # Ok::<(), akari::ParseError>(())
    /// ```
    pub fn objection(self, position: &Position) -> Option<&'static str> {
        let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
        let has = |wanted| position.marks().any(|step| step.mark == wanted);
        match self {
            Self::Tatham | Self::TathamSave if rows.min(columns) < 2 => {
                Some("Light Up refuses a board with a side of one cell")
            }
            Self::Tatham | Self::Link if has(Mark::Bulb) || has(Mark::Cross) => {
                Some("this format does not keep the bulbs and crosses")
            }
            Self::Janko if has(Mark::Cross) => Some("this format does not keep the crosses"),
            _ => None,
        }
    }
}

/// Every puzzle in a text, with the player's marks and the doubts about its reading. A bad one does
/// not spoil the others, and a text with none gives one error.
///
/// Use [`to_text`] to get the text of a file.
///
/// ```
/// let read = akari::text::read("_1\n*_").remove(0)?;
/// assert_eq!(read.puzzle.bulbs().count(), 1);
/// assert!(read.warnings[0].to_string().starts_with("line 2: `*` was taken as the player's bulb"));
/// # Ok::<(), akari::ParseError>(())
/// ```
pub fn read(text: &str) -> Vec<Result<Parsed<Position>, ParseError>> {
    reader::read(&Positions, text)
}

/// As [`read`], without the marks and the warnings.
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    let puzzle = |read: Read<Position>| Ok(read?.puzzle.puzzle().clone());
    read(text).into_iter().map(puzzle).collect()
}

/// As [`read`], without the warnings.
pub fn read_positions(text: &str) -> Vec<Result<Position, ParseError>> {
    reader::without_warnings(read(text))
}

struct Positions;

impl Syntax for Positions {
    type Puzzle = Position;

    fn grammar(&self) -> Grammar {
        let expected = "`_` (white), `W` (wall), 0 to 4, or `b` (bulb)";
        Grammar::new(|c| PLAIN.meaning(c).is_some(), expected)
            .empty(PLAIN.white)
            .usually_square()
            .formats("a grid of `_`, `W` and clues, a puzz.link link, a game ID, or a saved game")
    }

    fn grid(&self, grid: &Grid<'_>) -> Read<Position> {
        PLAIN.read(grid)
    }

    fn record(&self, record: Record<'_>) -> Option<Read<Position>> {
        tatham::read_id(record.word).or_else(|| link::read(record))
    }

    fn named(&self, cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
        cursor.first_of(&[
            blocks::take,
            tatham::take_save,
            tatham::take_copy,
            pzprv3::take,
            janko::take_page,
            janko::take_short,
            kanpen::take,
        ])
    }

    fn heap_bytes(position: &Position) -> usize {
        100 + 3 * position.puzzle().tiles().len()
    }
}

/// Takes the grid that `header` declares. Its rows are taken even if the size is bad, so that they
/// are not read as another puzzle.
fn declared<'a>(
    cursor: &mut Cursor<'a>,
    header: Line<'a>,
    size: Result<Size, ParseError>,
    is_next: impl FnMut(Line<'a>) -> bool,
    alphabet: &Alphabet,
) -> Read<Position> {
    let grid = cursor.grid(header, size.clone().ok().map(Into::into), is_next);
    alphabet.read(&size.and(grid)?)
}

/// Whether another program's name for a puzzle means Akari.
fn is_our_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("akari") || name.eq_ignore_ascii_case("lightup")
}

/// Writes a puzzle, with the marks that the format can hold. The text ends in a line break, and
/// several in one format may be joined, with a blank line between bare grids.
pub fn write(position: &Position, format: Format) -> String {
    match format {
        Format::Blocks => blocks::write(position),
        Format::Grid => PLAIN.write(position, "", ""),
        Format::Tatham => tatham::write_id(position.puzzle()),
        Format::TathamSave => tatham::write_save(position),
        Format::Link => link::write(position.puzzle()),
        Format::Pzprv3 => pzprv3::write(position),
        Format::Janko => janko::write(position),
    }
}

/// Reads a text that holds one puzzle, in any format.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        puzzle_io::only(read_positions(text))
    }
}

/// Reads a text that holds one puzzle, in any format, and drops the player's marks.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(text.parse::<Position>()?.puzzle().clone())
    }
}

/// Writes a [`Format::Grid`], with a final newline.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self, Format::Grid))
    }
}

/// Writes a [`Format::Grid`], with a final newline.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Position::new(self).fmt(f)
    }
}
