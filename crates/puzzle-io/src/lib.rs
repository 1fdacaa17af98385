//! What every puzzle crate needs at its two ends: text as people save it, and drawings.
//!
//! | To | Use |
//! | --- | --- |
//! | turn a file's bytes into text | [`to_text`], [`MAX_FILE_BYTES`] |
//! | read every puzzle in a text, in any mix of formats | [`reader`] |
//! | walk its lines, and blame one | [`lines`], [`Line`], [`ParseError`] |
//! | name a place on a board | [`Cell`] |
//! | return all the puzzles of a text, or its one | [`gather`], [`only`] |
//! | draw | [`Svg`], [`Style`], [`Label`], [`MAX_DRAWN_CELLS`] |
//! | lay out numbered steps | [`Sheet`] |
//! | show what was read over a picture | [`Overlay`] |
//! | pick and name colors | [`Rgb`] |
//!
//! ```
//! use puzzle_io::reader::{Grammar, Grid, Read, Syntax, read};
//!
//! /// A puzzle whose cells are lamps, on or off.
//! struct Lamps;
//!
//! impl Syntax for Lamps {
//!     type Puzzle = Vec<bool>;
//!
//!     fn grammar(&self) -> Grammar {
//!         Grammar::new(|c| c == '0' || c == '1', "0 or 1")
//!     }
//!
//!     fn grid(&self, grid: &Grid<'_>) -> Read<Vec<bool>> {
//!         Ok(grid.symbols().map(|c| c == '1').collect::<Vec<_>>().into())
//!     }
//! }
//!
//! let text = puzzle_io::to_text(b"\xEF\xBB\xBFLevel one\r\n1, 0\r\n0, 1\r\n")?;
//! assert_eq!(read(&Lamps, &text).remove(0)?.puzzle, [true, false, false, true]);
//! # Ok::<(), puzzle_io::ParseError>(())
//! ```
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for cells.

mod cell;
mod color;
mod compat;
mod error;
mod line;
mod many;
mod overlay;
pub mod reader;
mod sheet;
mod svg;
mod text;

pub use cell::Cell;
pub use color::Rgb;
#[expect(deprecated)]
pub use compat::{CharGrid, check_fields, check_spacing, decode, undo_double_spacing};
pub use error::ParseError;
pub use line::{Line, lines};
pub use many::{gather, only};
pub use overlay::Overlay;
pub use sheet::Sheet;
pub use svg::{Label, MAX_DRAWN_CELLS, Point, Style, Svg};
pub use text::{MAX_FILE_BYTES, to_text};
