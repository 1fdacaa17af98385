//! The one reader of puzzles in text.
//!
//! It cuts a text into grids, each with the settings above it, and records: links, game IDs and
//! JSON. A puzzle gives it a [`Syntax`], and is handed each part. Formats may be mixed, and every
//! line is used, skipped by one of these rules, or reported.
//!
//! - A **row** has nothing but cells. Spaces, commas, semicolons, tabs, bars and quotes separate them.
//! - A **comment** starts with `#` and is not a row. It is skipped. Between rows it gives a warning.
//! - A **title** is any other line that has a word in it, or is ruled. It ends the grid above it.
//!   Right below a setting, lines of cells that all have one shape are rows, whatever they spell.
//! - A comment or a title that could be a damaged row of the grid beside it is an error.
//! - A **blank line** ends a grid, unless the grid's size is known or the whole text is
//!   double-spaced. If it may have cut one board in two, there is a warning, or an error where
//!   that is the likelier reading.
//! - **Numbers** that count the rows or columns are skipped. If they could be cells too, they are
//!   kept, with a warning.
//!
//! ```
//! use puzzle_io::reader::{Grammar, Grid, Read, Syntax, read};
//!
//! struct Sudoku;
//!
//! impl Syntax for Sudoku {
//!     type Puzzle = Vec<u32>;
//!
//!     fn grammar(&self) -> Grammar {
//!         Grammar::new(|c| c.is_ascii_digit() || c == '.', "a digit or `.`").size(4, 4)
//!     }
//!
//!     fn grid(&self, grid: &Grid<'_>) -> Read<Vec<u32>> {
//!         Ok(grid.symbols().map(|c| c.to_digit(10).unwrap_or(0)).collect::<Vec<_>>().into())
//!     }
//! }
//!
//! let text = "Monday\n1.|.4\n..|1.\n--+--\n.1|..\n4.|.1\nTuesday\n1..4..1..1..4..?";
//! let puzzles = read(&Sudoku, text);
//! assert_eq!(puzzles[0].as_ref().unwrap().puzzle[..4], [1, 0, 0, 4]);
//! assert!(puzzles[1].as_ref().unwrap_err().to_string().starts_with("line 8, column 16: `?`"));
//! ```

mod cursor;
mod cut;
mod grammar;
mod grid;
mod json;
mod kinds;
mod numbering;
mod parsed;
mod record;
mod row;
mod sections;
mod setting;
mod spacing;
mod span;
pub mod tatham;

pub use cursor::Cursor;
pub use grammar::{Grammar, OneLine};
pub use grid::Grid;
pub use json::Json;
pub use parsed::{Parsed, Read, Warning, without_warnings};
pub use record::Record;
pub use serde_json;
pub use setting::Setting;
pub use span::Span;

use crate::ParseError;

/// What a puzzle tells the [reader](read): its cells and keywords, and what each part of a text means.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Syntax {
    /// What is read.
    type Puzzle;

    /// The cells and the keywords.
    fn grammar(&self) -> Grammar;

    /// The puzzle that a grid and its settings stand for.
    ///
    /// # Errors
    /// If they stand for none.
    fn grid(&self, grid: &Grid<'_>) -> Read<Self::Puzzle>;

    /// The puzzle in a link or a game ID, or `None` if the word is neither.
    fn record(&self, record: Record<'_>) -> Option<Read<Self::Puzzle>> {
        None
    }

    /// The puzzle in a format of its own, such as a save file, if one starts at the cursor. This is
    /// asked first, wherever a puzzle could start. It must take a line unless it returns `None`.
    fn named(&self, cursor: &mut Cursor<'_>) -> Option<Read<Self::Puzzle>> {
        None
    }

    /// The puzzle in a JSON value. By default that is [its text or its rows](Json::puzzle).
    ///
    /// # Errors
    /// If it holds none.
    fn json(&self, json: &Json<'_>) -> Read<Self::Puzzle> {
        json.puzzle(self, "")
    }

    /// Whether a line that starts with a keyword is a setting, and not a title that starts alike.
    fn is_setting(&self, setting: Setting<'_>) -> bool {
        true
    }

    /// About how much memory a puzzle holds, if a few characters can stand for a large one.
    fn heap_bytes(puzzle: &Self::Puzzle) -> usize {
        0
    }
}

/// Every puzzle in `text`, or what is wrong with it, by [the rules](self). A bad puzzle does not
/// spoil the others, and a text with none gives one error.
///
/// Reading ends after 1,000 errors, or 512 MiB of puzzles, and a last error says so.
pub fn read<S: Syntax + ?Sized>(syntax: &S, text: &str) -> Vec<Read<S::Puzzle>> {
    let mut sections = sections::Sections::new(syntax, text);
    let mut puzzles = crate::gather(&mut sections, |parsed| S::heap_bytes(&parsed.puzzle));
    match puzzles.last_mut() {
        Some(Ok(last)) => last.warnings.append(&mut sections.warnings),
        Some(Err(_)) => {}
        None => puzzles.push(Err(ParseError::new(format_args!(
            "there is no puzzle here: expected {}",
            syntax.grammar().describe()
        )))),
    }
    puzzles
}
