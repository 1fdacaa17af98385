//! The reader's settings, and the steps from pixels to a reading.

use std::path::Path;

use geometry::Mask;
use vision::image::RgbImage;
use vision::{Ink, Silhouetter};

use super::{ReadError, Reading, Warning};
use crate::{Puzzle, Rules, Silhouette};

/// Specks that add up to less than this share of the figure are not worth a word.
const NOTABLE_SPECKS: f64 = 0.01;

/// Reads pictures, with settings. The [module](super) has an example.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    rules: Rules,
    ink: Ink,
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
        self.ink = ink;
        self
    }

    /// Fills every hole, which makes a line drawing solid.
    pub fn fill_holes(mut self, fill: bool) -> Self {
        self.silhouetter = self.silhouetter.fill_holes(fill);
        self
    }

    /// Reads a PNG, JPEG or WebP file, whatever its name.
    ///
    /// # Errors
    /// If the file cannot be opened or decoded, and as [`read_image`](Self::read_image).
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        let (picture, mask) = self.silhouetter.open(path).map_err(ReadError::of)?;
        self.reading(picture, &mask.into())
    }

    /// Reads the bytes of a PNG, JPEG or WebP file.
    ///
    /// # Errors
    /// If they cannot be decoded, and as [`read_image`](Self::read_image).
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        let (picture, mask) = self.silhouetter.read(bytes).map_err(ReadError::of)?;
        self.reading(picture, &mask.into())
    }

    /// Reads an upright picture, which the reading keeps.
    ///
    /// # Errors
    /// If it shows no figure that suits the rules.
    pub fn read_image(&self, picture: RgbImage) -> Result<Reading, ReadError> {
        let mask = self.silhouetter.find(&picture).map_err(ReadError::of)?;
        self.reading(picture, &mask.into())
    }

    fn reading(&self, picture: RgbImage, mask: &Mask) -> Result<Reading, ReadError> {
        let mut warnings = Vec::new();
        if self.ink == Ink::Auto && may_be_ground(mask) {
            warnings.push(Warning::MayBeGround);
        }
        let (silhouette, dropped) = Silhouette::without_specks(mask)?;
        if dropped as f64 > NOTABLE_SPECKS * silhouette.area() {
            warnings.push(Warning::Specks);
        }
        Ok(Reading {
            puzzle: Puzzle::new(silhouette, self.rules.clone())?,
            warnings,
            picture,
        })
    }
}

/// Whether the figure lies along nearly as much of the frame as the ground does, or more.
fn may_be_ground(mask: &Mask) -> bool {
    let (width, height) = (mask.width(), mask.height());
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let frame = rows.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let covered = frame.filter(|&(x, y)| mask.get(x, y)).count();
    5 * covered >= 2 * 2 * (width + height)
}
