//! Reading and writing puzzles. The format is told from the content.
//!
//! [`Format`] shows each format that is written. Three more are only read: pzprjs's Kanpen files,
//! lists of `column row clue` lines under the two sizes, and bare grids in other alphabets.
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

mod bare;
mod blocks;
mod grid;
mod link;
mod plain;
mod pzprv3;
mod tatham;

use std::fmt;
use std::str::FromStr;

use puzzle_io::Line;
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode};

use crate::{Position, Puzzle};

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

/// One puzzle of a text, or what is wrong with it.
type Entry = Result<Position, ParseError>;

/// Every puzzle in a text, without the player's marks. A bad one does not spoil the others, and a
/// text with none gives one error.
///
/// Use [`decode`] to get the text of a file, in whatever encoding it was saved.
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    let puzzle = |entry: Entry| entry.map(|position| position.puzzle().clone());
    read_positions(text).into_iter().map(puzzle).collect()
}

/// Like [`read_all`], with the bulbs and crosses that the player has placed.
pub fn read_positions(text: &str) -> Vec<Result<Position, ParseError>> {
    let lines: Vec<Line<'_>> = puzzle_io::lines(text).collect();
    let readers = [
        blocks::read,
        tatham::read_saves,
        pzprv3::read,
        read_one_liners,
        plain::read,
    ];
    let mut readings = readers.iter().map(|read| read(&lines));
    (readings.find(|entries| !entries.is_empty()))
        .unwrap_or_else(|| vec![Err(ParseError::new("the text holds no puzzle"))])
}

/// Links and game IDs, in any mix. Other words around them are passed over.
fn read_one_liners(lines: &[Line<'_>]) -> Vec<Entry> {
    let lines = lines.iter().filter(|line| !grid::is_comment(**line));
    let words = lines.flat_map(|&line| grid::words(line));
    // Mail puts `>` before the lines that it quotes.
    let words = words.filter(|word| word.text.contains(|c| c != '>'));
    let next_words = words.clone().skip(1).map(Some).chain([None]);
    let read = |(word, next)| link::read(word, next).or_else(|| tatham::read_id(word));
    gather(words.zip(next_words).filter_map(read))
}

fn gather(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    puzzle_io::gather(entries, |position| {
        100 + 3 * position.puzzle().tiles().len()
    })
}

/// Writes a puzzle, with the marks that the format can hold. The text ends in a line break, and
/// several in one format may be joined, with a blank line between bare grids.
pub fn write(position: &Position, format: Format) -> String {
    match format {
        Format::Blocks => blocks::write(position),
        Format::Grid => grid::PLAIN.write(position, "", ""),
        Format::Tatham => tatham::write_id(position.puzzle()),
        Format::TathamSave => tatham::write_save(position),
        Format::Link => link::write(position.puzzle()),
        Format::Pzprv3 => pzprv3::write(position),
        Format::Janko => plain::write_janko(position),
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
