//! Puzzles as text. A text may mix the two formats, under [the reader's rules](puzzle_io::reader).
//!
//! **A graph** is JSON: the color of each region, and the pairs that touch. `move_limit` is
//! optional, `colours` is accepted too, and other keys are ignored. A file may hold several, one
//! after another or in an array.
//!
//! ```
//! let puzzle: kami::Puzzle = r#"{"colors": [0, 1, 0], "edges": [[0, 1], [1, 2]], "move_limit": 1}"#.parse()?;
//! assert_eq!(puzzle.neighbors(1), [0, 2]);
//! # Ok::<(), kami::ParseError>(())
//! ```
//!
//! **A grid** is 29 rows of 10 cells. A cell is a color, `0` to `9` and then `a` to `z` in either
//! case, or `.` for a blank. The colors may all be names instead, such as `red`. A `moves` line and
//! a `palette` line may come before it.
//!
//! ```
//! let text = "moves 1\npalette #c42d48 #7cc080\n".to_owned() + &"0 0 0 0 0 1 1 1 1 .\n".repeat(29);
//! let puzzle: kami::Puzzle = text.parse()?;
//! assert_eq!((puzzle.colors(), puzzle.move_limit()), (&[0, 1][..], Some(1)));
//! assert_eq!(puzzle.to_string(), text);
//! # Ok::<(), kami::ParseError>(())
//! ```

mod graph;
mod grid;

use std::fmt;
use std::str::FromStr;

pub use grid::{color_of_symbol, symbol};
use puzzle_io::Rgb;
use puzzle_io::reader::{self, Grammar, Json, Read, Syntax};
pub use puzzle_io::reader::{Parsed, Warning};
#[expect(deprecated)]
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode, to_text};

use crate::{Grid, Puzzle};

/// Every puzzle in `text` with the doubts about its reading, or what is wrong with it. A bad puzzle
/// does not spoil the others.
///
/// Use [`to_text`] to get the text of a file.
///
/// ```
/// let read = kami::text::read("moves 3\n{\"colors\": [0], \"edges\": []}").remove(0)?;
/// assert!(read.warnings[0].to_string().starts_with("line 1: this setting was not used"));
/// # Ok::<(), kami::ParseError>(())
/// ```
pub fn read(text: &str) -> Vec<Result<Parsed<Puzzle>, ParseError>> {
    reader::read(&Levels, text)
}

/// As [`read`], without the warnings.
///
/// ```
/// let puzzles = kami::text::read_all("{\"colors\": [0], \"edges\": [[0, 7]]}\n{\"colors\": [0], \"edges\": []}");
/// assert!(puzzles[0].as_ref().unwrap_err().to_string().starts_with("line 1: edge [0, 7]"));
/// assert!(puzzles[1].is_ok());
/// ```
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    reader::without_warnings(read(text))
}

struct Levels;

impl Syntax for Levels {
    type Puzzle = Puzzle;

    fn grammar(&self) -> Grammar {
        Grammar::new(
            |c| color_of_symbol(c).is_some(),
            "0-9, a-z, or . for a blank",
        )
        .named_cells(|word| Rgb::named(word).is_some())
        .keywords(&["moves", "palette"])
        .size(Grid::ROWS, Grid::COLUMNS)
        .formats("a screenshot, a JSON graph, or a grid of 29 rows of 10 cells")
    }

    fn grid(&self, grid: &reader::Grid<'_>) -> Read<Puzzle> {
        Ok(grid::read(grid)?.into())
    }

    fn json(&self, json: &Json<'_>) -> Read<Puzzle> {
        graph::read(json)
    }

    fn heap_bytes(puzzle: &Puzzle) -> usize {
        100 * puzzle.colors().len() + 16 * Grid::CELLS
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
    /// Writes the grid if there is one, and otherwise the graph, with a final newline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.grid() {
            Some(cells) => grid::write(f, self, &cells),
            None => graph::write(f, self),
        }
    }
}
