//! From a screenshot of the game to a [`Puzzle`](crate::Puzzle).
//!
//! [`read`] takes a file; a [`Reader`] also takes bytes or pixels, and has settings. Both give a
//! [`Reading`]: the puzzle, [`Warning`]s about whatever is in doubt, and where everything is in the
//! picture. A [`Screen`] goes the other way, and draws a puzzle as the game might.
//!
//! ```
//! use kami::picture::{Reader, Screen};
//! use kami::{Grid, Puzzle};
//!
//! let grid = Grid::from_fn(|cell| (cell.row() > 3).then_some(cell.column() % 3));
//! let screenshot = Screen::new(450, 800).draw(&Puzzle::from_grid(&grid)?.with_move_limit(12))?;
//!
//! let reading = Reader::new().read_image(screenshot)?;
//! assert_eq!(reading.grid(), &grid);
//! assert_eq!(reading.counter(), Some(12));
//! assert_eq!(reading.warnings(), []);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No device is known by name. The toolbar is found by the lines between its buttons, and the
//! board by fitting a lattice to the edges and creases above it. Each cell is then matched to the
//! swatches on the same screen, allowing for uneven light; a pale cell with no grain is a blank.

mod blank;
mod board;
mod cells;
mod paint;
mod reader;
mod reading;
mod report;
mod sample;
mod scene;
mod screen;
mod segment;
mod tint;
mod toolbar;

pub use puzzle_io::{MAX_FILE_BYTES, Point};
pub use reader::{Method, Reader};
pub use reading::Reading;
pub use report::{Doubt, ReadError, Warning};
pub use screen::{Layout, Screen, ScreenError};
pub use vision::{CropError, DecodeError, Rect, image, is_picture};

// Text and pictures have one limit.
const _: () = assert!(MAX_FILE_BYTES == vision::MAX_FILE_BYTES);

/// Reads the screenshot in a picture file, with a default [`Reader`].
///
/// ```no_run
/// let reading = kami::picture::read("screenshot.png")?;
/// for warning in reading.warnings() {
///     eprintln!("warning: {warning}");
/// }
/// println!("{} regions", reading.puzzle().colors().len());
/// # Ok::<(), kami::picture::ReadError>(())
/// ```
///
/// # Errors
/// If the file cannot be opened or decoded, or if it shows no board.
pub fn read(path: impl AsRef<std::path::Path>) -> Result<Reading, ReadError> {
    Reader::new().read_file(path)
}

/// Reads every screen in a picture file, from left to right, with a default [`Reader`].
///
/// ```no_run
/// for reading in kami::picture::read_all("screenshots.png")? {
///     println!("{} regions in {:?}", reading.puzzle().colors().len(), reading.bounds());
/// }
/// # Ok::<(), kami::picture::ReadError>(())
/// ```
///
/// # Errors
/// As [`read`].
pub fn read_all(path: impl AsRef<std::path::Path>) -> Result<Vec<Reading>, ReadError> {
    Reader::new().read_all_file(path)
}
