//! The reader's settings, and the steps from pixels to readings.

use std::path::Path;

use vision::image::RgbImage;
use vision::ndarray::Array2;
use vision::{Ink, Rect, Silhouetter};

use super::scene::Scene;
use super::{ReadError, Reading, Warning, whole};
use crate::Rules;

/// Reads pictures, with settings. The [module](super) has an example.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    rules: Rules,
    ink: Ink,
    silhouetter: Silhouetter,
    crop: Option<Rect>,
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

    /// Reads only this part of the upright picture. Places are still in the whole picture's pixels.
    pub fn crop(mut self, part: impl Into<Option<Rect>>) -> Self {
        self.crop = part.into();
        self
    }

    /// Reads the largest figure in a picture file, whatever its name.
    ///
    /// # Errors
    /// As [`read_all_file`](Self::read_all_file).
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        largest(self.read_all_file(path)?)
    }

    /// Reads the largest figure in the bytes of a picture file.
    ///
    /// # Errors
    /// As [`read_all_bytes`](Self::read_all_bytes).
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        largest(self.read_all_bytes(bytes)?)
    }

    /// Reads the largest figure in an upright picture, which the reading keeps.
    ///
    /// # Errors
    /// As [`read_all_image`](Self::read_all_image).
    pub fn read_image(&self, picture: RgbImage) -> Result<Reading, ReadError> {
        largest(self.read_all_image(picture)?)
    }

    /// Reads every figure in a PNG, JPEG, WebP, GIF or BMP file, whatever its name.
    ///
    /// # Errors
    /// If the file cannot be opened or decoded, and as [`read_all_image`](Self::read_all_image).
    pub fn read_all_file(&self, path: impl AsRef<Path>) -> Result<Vec<Reading>, ReadError> {
        let (picture, mask) = self.silhouetter.open(path).map_err(ReadError::of)?;
        self.readings(picture, Some(mask))
    }

    /// Reads every figure in the bytes of a PNG, JPEG, WebP, GIF or BMP file.
    ///
    /// # Errors
    /// If they cannot be decoded, and as [`read_all_image`](Self::read_all_image).
    pub fn read_all_bytes(&self, bytes: &[u8]) -> Result<Vec<Reading>, ReadError> {
        let (picture, mask) = self.silhouetter.read(bytes).map_err(ReadError::of)?;
        self.readings(picture, Some(mask))
    }

    /// Reads every figure in an upright picture, in reading order. There is at least one.
    ///
    /// # Errors
    /// If it shows no figure that suits the rules, or the crop lies outside it.
    pub fn read_all_image(&self, picture: RgbImage) -> Result<Vec<Reading>, ReadError> {
        self.readings(picture, None)
    }

    /// `mask` is the uncropped picture's silhouette, if that is known.
    fn readings(
        &self,
        picture: RgbImage,
        mask: Option<Array2<bool>>,
    ) -> Result<Vec<Reading>, ReadError> {
        let (part, place) = vision::crop(&picture, self.crop)?;
        let mask = match mask.filter(|_| self.crop.is_none()) {
            Some(mask) => mask,
            None => self.silhouetter.find(&part).map_err(ReadError::of)?,
        };
        let scene = Scene::new(&part, place, &self.rules, self.ink);
        let choices = whole::choose(&scene, &mask.into())?;
        Ok(Reading::each(picture, choices))
    }
}

fn largest(readings: Vec<Reading>) -> Result<Reading, ReadError> {
    let count = readings.len();
    let area = |reading: &Reading| reading.puzzle().silhouette().area();
    let largest = (readings.into_iter()).max_by(|a, b| area(a).total_cmp(&area(b)));
    let mut largest = largest.ok_or(ReadError::NoFigure)?;
    (largest.warnings).extend((count > 1).then_some(Warning::OneOfSeveral));
    Ok(largest)
}
