//! The steps from pixels to a reading.

use std::path::Path;

use vision::image::RgbImage;
use vision::{CellGrid, Rect, find_buttons};

use super::{Doubt, ReadError, Reading, Warning, palette};
use crate::{Cell, Color, Puzzle, Rgb, Start};

/// Two colors nearer than this in RGB may be one.
const CLEARLY_APART: f32 = 32.0;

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
    start: Start,
    colors: Option<usize>,
    move_limit: Option<u32>,
    cells: Vec<(Cell, Color)>,
}

impl Reader {
    /// A reader for games that start at the top left.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where the flood starts, which a picture does not show.
    pub fn start(mut self, start: Start) -> Self {
        self.start = start;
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

    /// Sets one cell to a color, numbered from 0 in the [palette](Reading::palette)'s order.
    pub fn cell(mut self, cell: Cell, color: Color) -> Self {
        self.cells.push((cell, color));
        self
    }

    /// Reads a PNG, JPEG or WebP file, whatever its name.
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

    /// Reads an upright screenshot, which the reading keeps.
    ///
    /// # Errors
    /// If it shows no board, or a setting does not suit the board.
    pub fn read_image(&self, screenshot: RgbImage) -> Result<Reading, ReadError> {
        let picture = &screenshot;
        let possible = 2..=Puzzle::MAX_COLORS;
        if let Some(count) = self.colors.filter(|count| !possible.contains(count)) {
            return Err(ReadError::ColorCount { count });
        }
        let (grid, is_line_left_out) = self.find_board(picture).ok_or(ReadError::NoBoard)?;
        let samples = grid.samples(picture);
        let learn = |may_be_dimmed| palette::learn(&samples, self.colors, may_be_dimmed);
        let (mut shades, apart) = (learn(true), learn(false));
        // A lone cell that has a button of its own is not another color dimmed.
        if apart.len() > shades.len()
            && buttons(picture, &apart, grid.bounds())
                .iter()
                .all(Option::is_some)
        {
            shades = apart;
        }
        // A chart or a color picker has a color for nearly every cell.
        let is_chart = self.colors.is_none() && 2 * shades.len() > samples.len();
        if !possible.contains(&shades.len()) || is_chart {
            return Err(ReadError::NoBoard);
        }
        let (shades, buttons) = in_button_order(&shades, &buttons(picture, &shades, grid.bounds()));
        let (mut cells, mut are_plain): (Vec<Color>, Vec<bool>) = samples
            .iter()
            .map(|&sample| palette::classify(&shades, sample))
            .unzip();
        let unclear = are_plain.iter().filter(|&&is_plain| !is_plain).count();
        if 4 * unclear > cells.len() && self.colors.is_none() {
            return Err(ReadError::NoBoard);
        }
        for &(cell, color) in &self.cells {
            let index = index_of(cell, color, &grid, shades.len())?;
            (cells[index], are_plain[index]) = (color, true);
        }

        let is_classic = (grid.rows(), grid.columns(), shades.len()) == (12, 12, 6);
        let puzzle = Puzzle::new(cells.chunks(grid.columns()))?
            .with_start(self.start)?
            .with_move_limit(self.move_limit.or(is_classic.then_some(22)))
            .with_palette(shades.iter().copied().map(Rgb));

        let unclear = (0..cells.len()).filter(|&index| !are_plain[index]);
        let unclear: Vec<Cell> = unclear.map(|index| puzzle.cell(index)).collect();
        let mut warnings = Vec::from_iter(is_line_left_out.then_some(Warning::LineLeftOut));
        if !unclear.is_empty() {
            warnings.push(Warning::Cells {
                doubt: Doubt::Color,
                cells: unclear,
            });
        }
        warnings.extend(self.doubt_about_colors(&shades));
        if buttons.iter().any(Option::is_some) {
            // Some games hide the button of the flood's own color.
            let lacks_button = |&color: &Color| {
                buttons[usize::from(color)].is_none()
                    && Some(color) != puzzle.color_at(puzzle.start())
            };
            warnings.extend(
                (0..shades.len() as Color)
                    .filter(lacks_button)
                    .map(Warning::NoButton),
            );
        }
        Ok(Reading {
            puzzle,
            grid,
            buttons,
            warnings,
            screenshot,
        })
    }

    /// The board, and whether a line that may be part of it was left out. Such a line belongs if
    /// its colors have buttons, or make up the number that was given.
    fn find_board(&self, picture: &RgbImage) -> Option<(CellGrid, bool)> {
        let grid = CellGrid::find(picture)?;
        let Some(wider) = grid.widened(picture) else {
            return Some((grid, false));
        };
        let [own, all] =
            [grid, wider].map(|grid| palette::learn(&grid.samples(picture), None, false));
        let with_buttons = |shades: &[[u8; 3]]| {
            buttons(picture, shades, wider.bounds())
                .iter()
                .flatten()
                .count()
        };
        let has_new_colors = all.len() > own.len();
        Some(match self.colors {
            Some(count) if has_new_colors && count == all.len() => (wider, false),
            Some(count) if has_new_colors && count == own.len() => (grid, false),
            _ if has_new_colors && with_buttons(&all) == all.len() => (wider, false),
            _ => (grid, true),
        })
    }

    fn doubt_about_colors(&self, shades: &[[u8; 3]]) -> Option<Warning> {
        if let Some(given) = self.colors {
            return (shades.len() < given).then_some(Warning::ColorCount {
                shown: shades.len(),
                given,
            });
        }
        let (first, second, distance) = palette::nearest_pair(shades)?;
        (distance < CLEARLY_APART).then_some(Warning::NearColors(first as Color, second as Color))
    }
}

/// The place of a cell that is to be set to a color, if the board has both.
fn index_of(cell: Cell, color: Color, grid: &CellGrid, colors: usize) -> Result<usize, ReadError> {
    let (rows, columns) = (grid.rows(), grid.columns());
    if cell.row >= rows || cell.column >= columns {
        return Err(ReadError::NoSuchCell {
            cell,
            rows,
            columns,
        });
    }
    if usize::from(color) >= colors {
        return Err(ReadError::NoSuchColor {
            cell,
            color,
            colors,
        });
    }
    Ok(cell.row * columns + cell.column)
}

/// A match for only a few of the colors is chance, and the game has no buttons.
fn buttons(picture: &RgbImage, shades: &[[u8; 3]], board: Rect) -> Vec<Option<Rect>> {
    let buttons = find_buttons(picture, shades, board);
    let found = buttons.iter().flatten().count();
    if found >= 2 && 2 * found >= shades.len() {
        buttons
    } else {
        vec![None; shades.len()]
    }
}

/// Sorts the colors as their buttons are read, row by row. Those with none come last.
fn in_button_order(
    shades: &[[u8; 3]],
    buttons: &[Option<Rect>],
) -> (Vec<[u8; 3]>, Vec<Option<Rect>>) {
    let rows_above = |button: Rect| {
        buttons
            .iter()
            .flatten()
            .filter(|other| other.bottom <= button.top + button.height() / 2)
            .count()
    };
    let mut pairs: Vec<_> = shades
        .iter()
        .copied()
        .zip(buttons.iter().copied())
        .collect();
    pairs.sort_by_key(|(_, button)| {
        button.map_or((usize::MAX, 0), |button| (rows_above(button), button.left))
    });
    pairs.into_iter().unzip()
}
