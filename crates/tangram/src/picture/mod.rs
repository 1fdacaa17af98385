//! From a picture to a [`Puzzle`](crate::Puzzle).
//!
//! [`read`] takes a file; a [`Reader`] also takes bytes or pixels, and has settings. Both give a
//! [`Reading`]: the puzzle, and [`Warning`]s about whatever is in doubt.
//!
//! The figure may be dark or light, in one color or several, or on a transparent ground. Answers
//! come in the upright picture's pixels.
//!
//! ```
//! use tangram::picture::Reader;
//! use tangram::picture::image::{Rgb, RgbImage};
//!
//! let picture = RgbImage::from_fn(200, 200, |x, y| {
//!     Rgb(if x > 20 && y > 20 && x + y < 200 { [30, 60, 140] } else { [250, 245, 230] })
//! });
//! let puzzle = Reader::new().read_image(picture)?.into_puzzle();
//! assert!((tangram::solve(&puzzle).solution().unwrap().unit() - 39.6).abs() < 0.5);
//! # Ok::<(), tangram::picture::ReadError>(())
//! ```

mod reader;
mod reading;
mod report;

pub use puzzle_io::MAX_FILE_BYTES;
pub use reader::Reader;
pub use reading::Reading;
pub use report::{ReadError, Warning};
pub use vision::{DecodeError, Ink, image, is_picture};

// Text and pictures have one limit.
const _: () = assert!(MAX_FILE_BYTES == vision::MAX_FILE_BYTES);

/// Reads the classic puzzle in a PNG, JPEG or WebP file, with a default [`Reader`].
///
/// ```no_run
/// let reading = tangram::picture::read("cat.png")?;
/// let outcome = tangram::solve(reading.puzzle());
/// # Ok::<(), tangram::picture::ReadError>(())
/// ```
///
/// # Errors
/// If the file cannot be opened or decoded, or shows no figure.
pub fn read(path: impl AsRef<std::path::Path>) -> Result<Reading, ReadError> {
    Reader::new().read_file(path)
}
