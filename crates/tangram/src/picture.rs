//! From a picture to a [`Puzzle`].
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
//! let puzzle = Reader::new().read_image(&picture)?;
//! assert!((tangram::solve(&puzzle).solution().unwrap().unit() - 39.6).abs() < 0.5);
//! # Ok::<(), tangram::picture::ReadError>(())
//! ```

use std::path::{Path, PathBuf};

use vision::Silhouetter;
pub use vision::{Ink, SilhouetteError, image, is_picture};

use crate::{Puzzle, PuzzleError, Rules, Silhouette};

/// Why a picture gives no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be read.
    #[error("cannot read {path}: {1}", path = .0.display())]
    File(PathBuf, std::io::Error),
    /// The picture is damaged or blank.
    #[error(transparent)]
    Picture(#[from] SilhouetteError),
    /// The figure does not suit the rules.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// Reads a classic puzzle from a PNG, JPEG or WebP file.
///
/// ```no_run
/// let outcome = tangram::solve(&tangram::picture::read("cat.png")?);
/// # Ok::<(), tangram::picture::ReadError>(())
/// ```
///
/// # Errors
/// If the file cannot be opened or decoded, or shows no figure.
pub fn read(path: impl AsRef<Path>) -> Result<Puzzle, ReadError> {
    Reader::new().read_file(path)
}

/// Reads pictures, with settings. The [module](self) has an example.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    rules: Rules,
    silhouetter: Silhouetter,
}

impl Reader {
    /// One that reads classic puzzles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the [`Mode`](crate::Mode), or fuller [`Rules`].
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        self.rules = rules.into();
        self
    }

    /// Says whether the figure is dark or light, for when it covers most of the frame.
    pub fn ink(mut self, ink: Ink) -> Self {
        self.silhouetter = self.silhouetter.ink(ink);
        self
    }

    /// Fills every hole, which makes a line drawing solid.
    pub fn fill_holes(mut self, fill: bool) -> Self {
        self.silhouetter = self.silhouetter.fill_holes(fill);
        self
    }

    /// Reads a PNG, JPEG or WebP file.
    ///
    /// # Errors
    /// If it cannot be opened or decoded, or shows no figure that suits the rules.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Puzzle, ReadError> {
        let path = path.as_ref();
        self.read_bytes(
            &std::fs::read(path).map_err(|error| ReadError::File(path.to_owned(), error))?,
        )
    }

    /// Reads a file's bytes.
    ///
    /// # Errors
    /// If they cannot be decoded, or show no figure that suits the rules.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Puzzle, ReadError> {
        let silhouette = Silhouette::from_mask(self.silhouetter.read(bytes)?)?;
        Ok(Puzzle::new(silhouette, self.rules.clone())?)
    }

    /// Reads decoded pixels.
    ///
    /// # Errors
    /// If they show no figure that suits the rules.
    pub fn read_image(&self, picture: &image::RgbImage) -> Result<Puzzle, ReadError> {
        let silhouette = Silhouette::from_mask(self.silhouetter.find(picture)?)?;
        Ok(Puzzle::new(silhouette, self.rules.clone())?)
    }
}
