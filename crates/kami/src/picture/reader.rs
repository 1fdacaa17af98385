//! The reader's settings, and how they bear on what it finds.

use std::collections::BTreeMap;
use std::path::Path;

use puzzle_io::{Point, Rgb};
use vision::image::{RgbImage, imageops};
use vision::ndarray::Array2;
use vision::{Rect, RegionGraph, Tiling, sort_by_number};

use super::board::Board;
use super::scene::Scene;
use super::segment::Segments;
use super::{Doubt, ReadError, Reading, Warning};
use crate::{Cell, Grid, Puzzle};

/// How the regions are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Fit the lattice of triangles and read each cell.
    #[default]
    Lattice,
    /// Smooth the board, cluster its pixels and trace the regions, with no lattice assumed. It is
    /// slower, and takes blanks for paper if the palette has a pale color. The lattice serves only
    /// to crop the board, and to check the result.
    Segment,
}

search_core::names!(Method, "reader", { Lattice => "lattice", Segment => "segment" });

/// Reads screenshots, with settings that override what they show.
///
/// ```
/// use kami::picture::{Reader, Screen};
/// use kami::{Cell, Grid, Puzzle};
///
/// let stripes = Puzzle::from_grid(&Grid::from_fn(|cell| Some(cell.column() / 4)))?;
/// let screenshot = Screen::new(450, 800).draw(&stripes)?;
///
/// let corner = Cell::new(0, 0).unwrap();
/// let reading = Reader::new().move_limit(3).cell(corner, Some(2)).read_image(screenshot)?;
/// assert_eq!(reading.puzzle().colors(), [2, 0, 1, 2]);
/// assert_eq!(reading.puzzle().move_limit(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    method: Method,
    crop: Option<Rect>,
    colors: Option<usize>,
    move_limit: Option<u32>,
    cells: BTreeMap<Cell, Option<usize>>,
}

impl Reader {
    /// A reader that fits the lattice, and takes everything from the screen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how the regions are found.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Reads only this part of a picture. Places are still in the pixels of the whole.
    pub fn crop(mut self, part: impl Into<Option<Rect>>) -> Self {
        self.crop = part.into();
        self
    }

    /// Sets the number of colors. If the toolbar shows another number, the cells are clustered into
    /// this many colors, darkest first.
    pub fn colors(mut self, count: impl Into<Option<usize>>) -> Self {
        self.colors = count.into();
        self
    }

    /// Sets the puzzle's move limit, whatever the counter shows.
    pub fn move_limit(mut self, limit: impl Into<Option<u32>>) -> Self {
        self.move_limit = limit.into();
        self
    }

    /// Sets one cell to a color, numbered from 0 in the palette's order, or to blank with `None`.
    pub fn cell(mut self, cell: Cell, color: Option<usize>) -> Self {
        self.cells.insert(cell, color);
        self
    }

    /// Reads a picture file, whatever its name.
    ///
    /// # Errors
    /// If the file cannot be opened or decoded, and as [`read_image`](Self::read_image).
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        self.read_image(vision::open(path)?)
    }

    /// Reads the bytes of a picture file.
    ///
    /// # Errors
    /// If they cannot be decoded, and as [`read_image`](Self::read_image).
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        self.read_image(vision::decode(bytes)?)
    }

    /// Reads an upright screenshot, which the reading keeps.
    ///
    /// # Errors
    /// If it shows no board or too little of one, or if a setting cannot be met.
    pub fn read_image(&self, screenshot: RgbImage) -> Result<Reading, ReadError> {
        match self.crop {
            Some(part) => self.read_part(&screenshot, part),
            None => self.read_whole(screenshot),
        }
    }

    /// Reads every screen in a picture file, from left to right.
    ///
    /// # Errors
    /// As [`read_file`](Self::read_file).
    pub fn read_all_file(&self, path: impl AsRef<Path>) -> Result<Vec<Reading>, ReadError> {
        self.read_all_image(vision::open(path)?)
    }

    /// Reads every screen in the bytes of a picture file.
    ///
    /// # Errors
    /// As [`read_bytes`](Self::read_bytes).
    pub fn read_all_bytes(&self, bytes: &[u8]) -> Result<Vec<Reading>, ReadError> {
        self.read_all_image(vision::decode(bytes)?)
    }

    /// Reads the screens that stand side by side in a picture, from left to right. The settings
    /// apply to each.
    ///
    /// ```
    /// use kami::picture::image::{RgbImage, imageops};
    /// use kami::picture::{Reader, Screen};
    /// use kami::{Grid, Puzzle};
    ///
    /// let mut picture = RgbImage::new(920, 800);
    /// for (x, colors) in [(0, 3), (470, 4)] {
    ///     let stripes = Puzzle::from_grid(&Grid::from_fn(|cell| Some(cell.column() % colors)))?;
    ///     imageops::replace(&mut picture, &Screen::new(450, 800).draw(&stripes)?, x, 0);
    /// }
    /// let readings = Reader::new().read_all_image(picture)?;
    /// assert_eq!([0, 1].map(|at| readings[at].palette().len()), [3, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`read_image`](Self::read_image), if no screen can be read.
    pub fn read_all_image(&self, screenshot: RgbImage) -> Result<Vec<Reading>, ReadError> {
        let whole = Rect::of_size(screenshot.dimensions());
        let area = self.crop.map_or(whole, |part| part.intersection(whole));
        let mut readings = vec![self.read_image(screenshot)?];
        let mut parts = beside(area, readings[0].bounds());
        while let Some(part) = parts.pop() {
            if let Ok(reading) = self.read_part(readings[0].screenshot(), part) {
                parts.extend(beside(part, reading.bounds()));
                readings.push(reading);
            }
        }
        sort_by_number(&mut readings, |reading| reading.bounds().left);
        Ok(readings)
    }

    fn read_part(&self, whole: &RgbImage, part: Rect) -> Result<Reading, ReadError> {
        let (part, place) = vision::crop(whole, Some(part))?;
        let mut reading = self.read_whole(part.into_owned())?;
        // A tint may have been taken out of the part.
        let part = std::mem::replace(&mut reading.screenshot, whole.clone());
        imageops::replace(
            &mut reading.screenshot,
            &part,
            place.left.into(),
            place.top.into(),
        );
        Ok(reading.moved_by(place.left, place.top))
    }

    fn read_whole(&self, mut screenshot: RgbImage) -> Result<Reading, ReadError> {
        if let Some(count) = self
            .colors
            .filter(|count| !(1..=Grid::MAX_COLORS).contains(count))
        {
            return Err(ReadError::ColorCount { count });
        }
        let scene = Scene::find(&mut screenshot, self.colors)?;
        let counter = scene
            .toolbar
            .as_ref()
            .and_then(|bar| vision::read_number(&screenshot, bar.counter));
        let mut warnings = self.toolbar_warnings(&scene, counter);
        let Scene {
            toolbar,
            board,
            mut cells,
            was_tinted,
        } = scene;
        warnings.extend(was_tinted.then_some(Warning::Tinted));

        let segments = match self.method {
            Method::Lattice => None,
            Method::Segment => Some(
                Segments::find(&screenshot, &board, &cells.palette)
                    .map_err(|_| ReadError::NoBoard)?,
            ),
        };
        if let Some(grid) = segments.as_ref().map(Segments::grid) {
            let differing = Cell::all().filter(|&cell| grid[cell] != cells.grid[cell]);
            cells
                .doubts
                .extend(differing.map(|cell| (cell, Doubt::ReadersDiffer)));
            cells.grid = grid;
        }
        for (&cell, &color) in &self.cells {
            let colors = cells.palette.len();
            if let Some(color) = color.filter(|&color| color >= colors) {
                return Err(ReadError::NoSuchColor {
                    cell,
                    color,
                    colors,
                });
            }
            cells.grid[cell] = color;
            cells.doubts.remove(&cell);
        }

        let on_lattice = Puzzle::from_grid(&cells.grid)?;
        // Cells that were set have a meaning only on the lattice.
        let (puzzle, region_points) = match segments {
            Some(found) if self.cells.is_empty() && !found.agree_with(&on_lattice) => {
                warnings.push(Warning::OffLattice);
                (Puzzle::new(found.colors, found.edges)?, found.points)
            }
            _ => (on_lattice, region_points(&cells.grid, &board)),
        };
        warnings.extend(cell_warnings(&cells.doubts));
        let puzzle = puzzle
            .with_palette(cells.palette.into_iter().map(Rgb))
            .with_move_limit(self.move_limit.or(counter));
        Ok(Reading {
            puzzle,
            grid: cells.grid,
            counter,
            warnings,
            region_points,
            toolbar,
            board,
            screenshot,
        })
    }

    fn toolbar_warnings(&self, scene: &Scene, counter: Option<u32>) -> Vec<Warning> {
        let Some(toolbar) = &scene.toolbar else {
            return vec![Warning::NoToolbar];
        };
        let palette = match (toolbar.swatches.len(), self.colors) {
            (0, None) => Some(Warning::NoPalette),
            (shown @ 1.., Some(given)) if shown != given => {
                Some(Warning::ColorCount { shown, given })
            }
            _ => None,
        };
        let counter = self
            .move_limit
            .or(counter)
            .is_none()
            .then_some(Warning::NoCounter);
        palette.into_iter().chain(counter).collect()
    }
}

/// The parts of an area to the left and right of a board that have room for another.
fn beside(area: Rect, board: Rect) -> Vec<Rect> {
    let parts = [
        Rect {
            right: board.left,
            ..area
        },
        Rect {
            left: board.right,
            ..area
        },
    ];
    parts
        .into_iter()
        .filter(|part| 2 * part.width() > board.width())
        .collect()
}

fn cell_warnings(doubts: &BTreeMap<Cell, Doubt>) -> impl Iterator<Item = Warning> {
    let mut by_reason = BTreeMap::<Doubt, Vec<Cell>>::new();
    for (&cell, &doubt) in doubts {
        by_reason.entry(doubt).or_default().push(cell);
    }
    by_reason
        .into_iter()
        .map(|(doubt, cells)| Warning::Cells { doubt, cells })
}

/// A pixel in each region's innermost cell. The graph numbers regions as the puzzle does.
fn region_points(grid: &Grid, board: &Board) -> Vec<Point> {
    let cells = Array2::from_shape_fn((Grid::ROWS, Grid::COLUMNS), |(row, column)| {
        grid[Cell::new(row, column)?]
    });
    let regions = RegionGraph::from_cells(&cells, Tiling::Triangles);
    let innermost = regions.graph().node_weights().filter_map(|region| {
        let (column, row) = region.interior();
        Cell::new(row as usize, column as usize)
    });
    innermost.map(|cell| board.middle(cell)).collect()
}
