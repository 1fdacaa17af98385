//! From a picture to a [`Puzzle`](crate::Puzzle).
//!
//! [`read_all`] gives every figure in a file, and [`read`] the largest. A [`Reader`] also takes
//! bytes or pixels, and has settings. Each figure is a [`Reading`]: the puzzle, and [`Warning`]s about
//! whatever is in doubt. Answers come in the upright picture's pixels.
//!
//! The figure may be dark or light, in one color or several, solid or outlined, or on a transparent
//! ground. The whole silhouette is tried first, so a figure in separate parts stays one. Otherwise
//! [`vision::FigureFinder`] lists the shapes in the window, page or photo, and a quick search says
//! which of them the pieces make.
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

mod boards;
mod classic;
mod judge;
mod matches;
mod reader;
mod reading;
mod report;
mod scene;
mod whole;

pub use puzzle_io::MAX_FILE_BYTES;
pub use reader::Reader;
pub use reading::Reading;
pub use report::{ReadError, Warning};
pub use vision::{CropError, DecodeError, Ink, Rect, image, is_picture};

// Text and pictures have one limit.
const _: () = assert!(MAX_FILE_BYTES == vision::MAX_FILE_BYTES);

/// Reads the largest classic figure in a picture file, with a default [`Reader`].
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

/// Reads every classic figure in a picture file, in reading order, with a default [`Reader`].
///
/// ```no_run
/// for reading in tangram::picture::read_all("page.jpg")? {
///     let outcome = tangram::solve(reading.puzzle());
///     let closeness = tangram::Closeness::of(reading.puzzle(), &outcome);
///     println!("{:?}: {closeness}", reading.bounds());
/// }
/// # Ok::<(), tangram::picture::ReadError>(())
/// ```
///
/// # Errors
/// If the file cannot be opened or decoded, or shows no figure.
pub fn read_all(path: impl AsRef<std::path::Path>) -> Result<Vec<Reading>, ReadError> {
    Reader::new().read_all_file(path)
}
