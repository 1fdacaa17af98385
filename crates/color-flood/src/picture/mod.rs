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
//! No app is known by name. [`vision::CellGrid`] finds the boards, and [`read_all`] gives each of
//! them. The colors are learned from the cells, and numbered in the order of their buttons. The
//! flood starts at the top left, unless it has plainly grown from another corner. The move counter
//! is not read.

mod board;
mod chance;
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
pub use vision::{CropError, DecodeError, Rect, Side, image, is_picture};

// Text and pictures have one limit.
const _: () = assert!(MAX_FILE_BYTES == vision::MAX_FILE_BYTES);

/// Reads the largest board in a picture file, with a default [`Reader`].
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

/// Reads every board in a picture file, in reading order, with a default [`Reader`].
///
/// ```no_run
/// for reading in color_flood::picture::read_all("desktop.png")? {
///     print!("{:?}\n{}", reading.bounds(), reading.puzzle());
/// }
/// # Ok::<(), color_flood::picture::ReadError>(())
/// ```
///
/// # Errors
/// As [`read`].
pub fn read_all(path: impl AsRef<std::path::Path>) -> Result<Vec<Reading>, ReadError> {
    Reader::new().read_all_file(path)
}
