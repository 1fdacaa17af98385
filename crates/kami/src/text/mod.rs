//! Puzzles as text. The two formats are told apart by their content.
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
//! case, or `.` for a blank. Spaces, commas and the like between cells mean nothing. A title, a
//! `moves` line and a `palette` line may come before it, and `#` starts a comment line.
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
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode};

use puzzle_io::gather;

use crate::{Grid, Puzzle};

/// Every puzzle in `text`, or what is wrong with it. A bad puzzle does not spoil the others.
///
/// Use [`decode`] to get the text of a file, in whatever encoding it was saved.
///
/// ```
/// let puzzles = kami::text::read_all("{\"colors\": [0], \"edges\": [[0, 7]]}\n{\"colors\": [0], \"edges\": []}");
/// assert!(puzzles[0].as_ref().unwrap_err().to_string().starts_with("line 1: edge [0, 7]"));
/// assert!(puzzles[1].is_ok());
/// ```
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    let text = text.trim_start_matches('\u{FEFF}');
    let heap_bytes = |puzzle: &Puzzle| 100 * puzzle.colors().len();
    let mut puzzles = match graph::start(text) {
        Some(start) => gather(graph::read_all(text, start), heap_bytes),
        None => gather(grid::read_all(text), |puzzle| {
            heap_bytes(puzzle) + 16 * Grid::CELLS
        }),
    };
    if puzzles.is_empty() {
        puzzles.push(Err(ParseError::new(
            "there is no puzzle here: expected a screenshot, a JSON graph, or a grid of 29 rows of 10 cells",
        )));
    }
    puzzles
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
