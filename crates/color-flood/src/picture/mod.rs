//! From a screenshot of any flood game to a [`Puzzle`](crate::Puzzle).
//!
//! [`read`] takes a file; a [`Reader`] also takes bytes or pixels, and has settings. Both give a
//! [`Reading`]: the puzzle, [`Warning`]s about whatever is in doubt, and where to tap. A [`Screen`]
//! goes the other way, and draws a puzzle as a game might.
//!
//! ```
//! use color_flood::picture::{Reader, Screen};
//!
//! let puzzle = color_flood::Generator::new().generate()?;
//! let reading = Reader::new().read_image(Screen::new(360, 640).draw(&puzzle)?)?;
//! assert_eq!(reading.puzzle().colors(), puzzle.colors());
//! assert_eq!(reading.warnings(), []);
//!
//! let moves = color_flood::solve(reading.puzzle()).into_solution().unwrap();
//! assert_eq!(reading.taps(&moves).unwrap().len(), moves.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No app is known by name. A lattice is fitted to the picture's edges, and the board is the
//! outlined rectangle of flat cells on it. The colors are learned from the cells, and numbered in
//! the order of their buttons. The start cell and the move counter are not read.

mod palette;
mod reader;
mod reading;
mod report;
mod screen;

pub use puzzle_io::{MAX_FILE_BYTES, Point};
pub use reader::Reader;
pub use reading::{Pixel, Reading};
pub use report::{Doubt, ReadError, Warning};
pub use screen::{Screen, ScreenError};
pub use vision::{DecodeError, image, is_picture};

// Text and pictures have one limit.
const _: () = assert!(MAX_FILE_BYTES == vision::MAX_FILE_BYTES);

/// Reads the screenshot in a PNG, JPEG or WebP file, with a default [`Reader`].
///
/// ```no_run
/// let reading = color_flood::picture::read("screenshot.png")?;
/// print!("{}", reading.puzzle());
/// # Ok::<(), color_flood::picture::ReadError>(())
/// ```
///
/// # Errors
/// If the file cannot be opened or decoded, or if it shows no board.
pub fn read(path: impl AsRef<std::path::Path>) -> Result<Reading, ReadError> {
    Reader::new().read_file(path)
}
