//! Reading boards from screenshots, printed pages and photos, with the player's bulbs and crosses.
//!
//! [`vision::find_grids`] finds the grids. Here their cells become walls, clues and bulbs, and the
//! rules check the result: a published puzzle has exactly one solution.

mod looks;
mod marks;
mod report;
mod tiles;

use std::path::Path;

pub use report::{ReadError, Warning};
use vision::image::RgbImage;
pub use vision::{DecodeError, Grid, Rect, image, is_picture};

use crate::{Position, Puzzle};

/// Reads the largest board in a picture file.
///
/// ```no_run
/// let reading = akari::picture::read("screenshot.png")?;
/// for warning in reading.warnings() {
///     eprintln!("{warning}");
/// }
/// let next_step = akari::hint(reading.position())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file is no picture, or shows no board.
pub fn read(path: impl AsRef<Path>) -> Result<Reading, ReadError> {
    let readings = read_all(path)?.into_iter();
    let largest = readings.max_by_key(|reading| reading.bounds().area());
    largest.ok_or(ReadError::NoGrid)
}

/// Reads every board in a picture file, in reading order.
///
/// ```no_run
/// for reading in akari::picture::read_all("page.jpg")? {
///     println!("{:?}\n{}", reading.bounds(), reading.puzzle());
/// }
/// # Ok::<(), akari::picture::ReadError>(())
/// ```
///
/// # Errors
/// If the file is no picture, or shows no board.
pub fn read_all(path: impl AsRef<Path>) -> Result<Vec<Reading>, ReadError> {
    Reader::new().read_all_file(path)
}

/// Reads pictures from files or from memory, whole or in part.
///
/// ```
/// use akari::picture::Reader;
/// use akari::picture::image::{Rgb, RgbImage};
///
/// // Three rows of four cells, with one wall.
/// let picture = RgbImage::from_fn(200, 160, |x, y| {
///     let is_inside = (20..182).contains(&x) && (20..142).contains(&y);
///     let is_line = x % 40 / 2 == 10 || y % 40 / 2 == 10;
///     let is_wall = (60..100).contains(&x) && (60..100).contains(&y);
///     Rgb([if is_inside && is_line || is_wall { 0 } else { 255 }; 3])
/// });
/// let readings = Reader::new().read_all_image(&picture)?;
/// assert_eq!(readings[0].puzzle(), &"____\n_W__\n____".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    crop: Option<Rect>,
}

impl Reader {
    /// A reader of whole pictures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks only in this part of a picture. Places are still given in the whole picture's pixels.
    #[must_use]
    pub fn crop(mut self, part: impl Into<Option<Rect>>) -> Self {
        self.crop = part.into();
        self
    }

    /// Reads every board in a picture file, in reading order.
    ///
    /// # Errors
    /// If the file is no picture, or shows no board.
    pub fn read_all_file(&self, path: impl AsRef<Path>) -> Result<Vec<Reading>, ReadError> {
        self.read_all_image(&vision::open(path)?)
    }

    /// Reads every board in the bytes of a picture file, in reading order.
    ///
    /// # Errors
    /// If they are no picture, or show no board.
    pub fn read_all_bytes(&self, bytes: &[u8]) -> Result<Vec<Reading>, ReadError> {
        self.read_all_image(&vision::decode(bytes)?)
    }

    /// Reads every board, in reading order.
    ///
    /// # Errors
    /// If there is none. The error then says what is wrong with the largest grid.
    pub fn read_all_image(&self, picture: &RgbImage) -> Result<Vec<Reading>, ReadError> {
        let (part, place) = vision::crop(picture, self.crop)?;
        let (mut readings, mut refusal) = (Vec::new(), (0, ReadError::NoGrid));
        for grid in vision::find_grids(&part) {
            let area = grid.bounds().area();
            match Reading::of(grid.moved_by(place.left, place.top)) {
                Ok(reading) => readings.push(reading),
                Err(error) if area > refusal.0 => refusal = (area, error),
                Err(_) => {}
            }
        }
        if readings.is_empty() {
            return Err(refusal.1);
        }
        Ok(readings)
    }
}

/// One board, as it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    position: Position,
    grid: Grid,
    warnings: Vec<Warning>,
}

impl Reading {
    fn of(grid: Grid) -> Result<Self, ReadError> {
        let looks = looks::find_looks(&grid);
        let mut warnings = Vec::from_iter(grid.is_partial().then_some(Warning::Partial));
        let puzzle = tiles::read_puzzle(&grid, &looks, &mut warnings)?;
        Ok(Self {
            position: marks::read_position(&grid, &looks, &puzzle, &mut warnings),
            grid,
            warnings,
        })
    }

    /// The walls and the clues.
    pub fn puzzle(&self) -> &Puzzle {
        self.position.puzzle()
    }

    /// The puzzle with the player's bulbs and crosses.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The doubts about it. With any, compare the reading with the picture.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Where the board is in the picture.
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// Where each cell is, and what it shows.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}
