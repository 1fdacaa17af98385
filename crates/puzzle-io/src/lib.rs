//! What every puzzle crate needs at its two ends: text as people save it, and drawings.
//!
//! | To | Use |
//! | --- | --- |
//! | turn a file's bytes into text | [`decode`], [`MAX_FILE_BYTES`] |
//! | walk its lines, and blame one | [`lines`], [`Line`], [`ParseError`] |
//! | read a grid of one-character cells | [`CharGrid`] |
//! | name a place on a board | [`Cell`] |
//! | return all the puzzles of a text, or its one | [`gather`], [`only`] |
//! | draw | [`Svg`], [`Style`], [`Label`], [`MAX_DRAWN_CELLS`] |
//! | lay out numbered steps | [`Sheet`] |
//! | show what was read over a picture | [`Overlay`] |
//! | pick and name colors | [`Rgb`] |
//!
//! ```
//! use puzzle_io::{CharGrid, decode, lines};
//!
//! let text = decode(b"\xEF\xBB\xBFa, b\r\nb, a\r\n")?;
//! let grid = CharGrid::parse(lines(&text), |cell| Some(cell == 'a'), "a or b")?;
//! assert_eq!(grid.cells(), [true, false, false, true]);
//! # Ok::<(), puzzle_io::ParseError>(())
//! ```
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for cells.

mod cell;
mod color;
mod error;
mod grid;
mod line;
mod many;
mod overlay;
mod sheet;
mod spacing;
mod svg;
mod text;

pub use cell::Cell;
pub use color::Rgb;
pub use error::ParseError;
pub use grid::CharGrid;
pub use line::{Line, lines, undo_double_spacing};
pub use many::{gather, only};
pub use overlay::Overlay;
pub use sheet::Sheet;
pub use spacing::{check_fields, check_spacing};
pub use svg::{Label, MAX_DRAWN_CELLS, Point, Style, Svg};
pub use text::{MAX_FILE_BYTES, decode};
