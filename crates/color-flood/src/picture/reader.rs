//! The steps from pixels to a reading.

use std::path::Path;
use std::sync::Arc;

use vision::image::RgbImage;
use vision::{Buttons, CellGrid, Perspective, Rect, Ruling};

use super::board::Board;
use super::chance::{self, Flood};
use super::reading::{Scene, in_picture};
use super::{Doubt, ReadError, Reading, Warning};
use crate::{Cell, Color, Puzzle, Rgb, Start};

type Found = Result<Vec<Board>, ReadError>;

/// Reads screenshots, with settings that override what they show.
///
/// ```
/// use color_flood::picture::{Reader, Screen};
/// use color_flood::{Cell, Generator};
///
/// let screenshot = Screen::new(360, 640).draw(&Generator::new().generate()?)?;
/// let reading = Reader::new().move_limit(20).cell(Cell::new(3, 4), 5).read_image(screenshot)?;
/// assert_eq!(reading.puzzle().color_at(Cell::new(3, 4)), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    start: Option<Start>,
    crop: Option<Rect>,
    colors: Option<usize>,
    move_limit: Option<u32>,
    cells: Vec<(Cell, Color)>,
}

impl Reader {
    /// A reader that takes everything from the screen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where the flood starts. Without this it starts at the top left, unless it has plainly
    /// grown from another corner.
    pub fn start(mut self, start: Start) -> Self {
        self.start = Some(start);
        self
    }

    /// Reads only this part of a picture. Places are still in the pixels of the whole.
    pub fn crop(mut self, part: impl Into<Option<Rect>>) -> Self {
        self.crop = part.into();
        self
    }

    /// Sets the number of colors on the board, in place of finding it.
    pub fn colors(mut self, colors: impl Into<Option<usize>>) -> Self {
        self.colors = colors.into();
        self
    }

    /// Sets the moves allowed. Without it, a board of 12 by 12 in six colors allows 22, as the
    /// Color Flood app does, and other boards have no limit.
    pub fn move_limit(mut self, limit: impl Into<Option<u32>>) -> Self {
        self.move_limit = limit.into();
        self
    }

    /// Sets one cell to a color, numbered from 0 in the [palette](Reading::palette)'s order. Of
    /// several boards, it is set on each that has such a cell and color.
    pub fn cell(mut self, cell: Cell, color: Color) -> Self {
        self.cells.push((cell, color));
        self
    }

    /// Reads the largest board in a picture file, whatever its name.
    ///
    /// # Errors
    /// If the file cannot be opened or decoded, and as [`read_image`](Self::read_image).
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        self.read_image(vision::open(path)?)
    }

    /// Reads the bytes of such a file.
    ///
    /// # Errors
    /// If they cannot be decoded, and as [`read_image`](Self::read_image).
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        self.read_image(vision::decode(bytes)?)
    }

    /// Reads the largest board in an upright screenshot, which the reading keeps.
    ///
    /// # Errors
    /// If it shows no board, or a setting does not suit the board.
    pub fn read_image(&self, screenshot: RgbImage) -> Result<Reading, ReadError> {
        let readings = self.read_all_image(screenshot)?.into_iter().rev();
        (readings.max_by_key(|reading| reading.bounds().area())).ok_or(ReadError::NoBoard)
    }

    /// Reads every board in a picture file, in reading order.
    ///
    /// # Errors
    /// As [`read_file`](Self::read_file).
    pub fn read_all_file(&self, path: impl AsRef<Path>) -> Result<Vec<Reading>, ReadError> {
        self.read_all_image(vision::open(path)?)
    }

    /// Reads every board in the bytes of such a file.
    ///
    /// # Errors
    /// As [`read_bytes`](Self::read_bytes).
    pub fn read_all_bytes(&self, bytes: &[u8]) -> Result<Vec<Reading>, ReadError> {
        self.read_all_image(vision::decode(bytes)?)
    }

    /// Reads every board in an upright picture, in reading order. The settings apply to each.
    ///
    /// ```
    /// use color_flood::Generator;
    /// use color_flood::picture::image::{RgbImage, imageops};
    /// use color_flood::picture::{Reader, Screen};
    ///
    /// let mut desktop = RgbImage::new(800, 640);
    /// for (x, side) in [(0, 8), (440, 10)] {
    ///     let puzzle = Generator::new().size(side, side).generate()?;
    ///     imageops::replace(&mut desktop, &Screen::new(360, 640).draw(&puzzle)?, x, 0);
    /// }
    /// let readings = Reader::new().read_all_image(desktop)?;
    /// assert_eq!([0, 1].map(|at| readings[at].puzzle().rows()), [8, 10]);
    /// assert!(readings[1].bounds().left > 440);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it shows no board, or a setting does not suit one of the boards.
    pub fn read_all_image(&self, screenshot: RgbImage) -> Result<Vec<Reading>, ReadError> {
        let mut boards = self.find(&screenshot)?;
        for &(cell, color) in &self.cells {
            let set = boards.iter_mut().map(|board| board.set(cell, color));
            set.reduce(Result::or).transpose()?;
        }
        let bounds = boards
            .iter()
            .map(|board| in_picture(board.view, board.grid.bounds()))
            .collect();
        let scene = Arc::new(Scene { screenshot, bounds });
        let readings = boards.into_iter().map(|board| self.reading(board, &scene));
        readings.collect()
    }

    /// At least one board, in the pixels of the whole screenshot.
    fn find(&self, screenshot: &RgbImage) -> Found {
        let possible = 2..=Puzzle::MAX_COLORS;
        if let Some(count) = self.colors.filter(|count| !possible.contains(count)) {
            return Err(ReadError::ColorCount { count });
        }
        let (picture, place) = vision::crop(screenshot, self.crop)?;
        let has_doubts = |found: &Found| {
            found
                .iter()
                .flatten()
                .all(|board| !board.warnings.is_empty())
        };
        let mut found = self.boards_in(&picture, None);
        if has_doubts(&found)
            && let Some(view) = Perspective::find(&picture)
        {
            let cells = |found: &Found| {
                found
                    .iter()
                    .flatten()
                    .map(|board| board.cells.len())
                    .sum::<usize>()
            };
            let straight = self.boards_in(&view.straighten(&picture), Some(view));
            if cells(&straight) >= cells(&found).max(1) {
                found = straight;
            }
        }
        if has_doubts(&found)
            && Ruling::of(&picture).is_some_and(|ruling| ruling != Ruling::Squares)
        {
            return Err(ReadError::Triangles);
        }
        let boards = found?.into_iter();
        Ok(boards
            .map(|board| board.moved_by(place.left, place.top))
            .collect())
    }

    /// At least one upright board, in a picture that may be a straightened `view` of a photo.
    fn boards_in(&self, picture: &RgbImage, view: Option<Perspective>) -> Found {
        let grids = CellGrid::find_all(picture);
        let bounds: Vec<Rect> = grids.iter().map(CellGrid::bounds).collect();
        let (mut boards, mut refusal) = (Vec::new(), ReadError::NoBoard);
        for (&grid, near) in grids.iter().zip(Buttons::around(picture, &bounds)) {
            match Board::read(picture, grid, &near, self.colors) {
                Ok(board) => boards.push(board.seen_in(view)),
                Err(error) => refusal = error,
            }
        }
        if boards.is_empty() {
            Err(refusal)
        } else {
            Ok(boards)
        }
    }

    /// Applies the settings to a board, and doubts what the game's rules make unlikely.
    fn reading(&self, board: Board, scene: &Arc<Scene>) -> Result<Reading, ReadError> {
        let (grid, view, colors) = (board.grid, board.view, board.models.len());
        let (cells, are_plain): (Vec<Color>, Vec<bool>) = board.cells.into_iter().unzip();
        let is_classic = (grid.rows(), grid.columns(), colors) == (12, 12, 6);
        let puzzle = Puzzle::new(cells.chunks(grid.columns()))?
            .with_move_limit(self.move_limit.or(is_classic.then_some(22)))
            .with_palette(board.models.iter().map(|model| Rgb(model.color)));

        let mut warnings = board.warnings;
        let unclear = (0..cells.len()).filter(|&index| !are_plain[index]);
        let cells: Vec<Cell> = unclear.map(|index| puzzle.cell(index)).collect();
        if !cells.is_empty() {
            let doubt = Doubt::Color;
            warnings.push(Warning::Cells { doubt, cells });
        }
        warnings.extend(chance::is_checkered(&puzzle).then_some(Warning::Checkered));
        let start = self.start.unwrap_or_else(|| {
            // A phone's screen that lies on its side is wider than it is tall.
            let picture = &scene.screenshot;
            if view.is_none() && picture.width() > picture.height() && grid.is_sideways(picture) {
                warnings.push(Warning::Sideways);
            }
            match chance::flood_elsewhere(&puzzle) {
                Some(Flood::Plain(corner)) => return Start::At(corner),
                Some(Flood::Likely(cell)) => warnings.push(Warning::FloodElsewhere(cell)),
                None => {}
            }
            Start::TopLeft
        });
        let puzzle = puzzle.with_start(start)?;
        warnings.extend(unplayable_colors(&puzzle, &board.buttons));
        Ok(Reading {
            puzzle,
            grid,
            models: board.models,
            view,
            buttons: (board.buttons.iter())
                .map(|button| button.map(|area| in_picture(view, area)))
                .collect(),
            warnings,
            scene: Arc::clone(scene),
        })
    }
}

/// Warns of the colors that lack a button, if others have one or if they lie as walls do.
fn unplayable_colors(puzzle: &Puzzle, buttons: &[Option<Rect>]) -> Vec<Warning> {
    let (walls, has_buttons) = (chance::walls(puzzle), buttons.iter().any(Option::is_some));
    let warning = |(color, button): (Color, &Option<Rect>)| match button {
        None if walls == Some(color) => Some(Warning::Walls(color)),
        // Some games hide the button of the flood's own color.
        None if has_buttons && Some(color) != puzzle.color_at(puzzle.start()) => {
            Some(Warning::NoButton(color))
        }
        _ => None,
    };
    (0..).zip(buttons).filter_map(warning).collect()
}
