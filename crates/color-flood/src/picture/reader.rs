//! The steps from pixels to a reading.

use std::path::Path;

use vision::image::RgbImage;
use vision::{DecodeError, Rect, SquareGrid, find_buttons};

use super::{Reading, Warning, palette};
use crate::{Color, Puzzle, PuzzleError, Rgb, Start};

/// Two colors nearer than this in RGB may be one.
const CLEARLY_APART: f32 = 32.0;

/// Why a picture gave no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is not a picture that can be read.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// The picture has no board in it.
    #[error(
        "no board was found: expected a rectangle of at least 16 square cells in 2 to 36 flat colors, with nothing over it"
    )]
    NoBoard,
    /// The number of colors that was asked for is out of range.
    #[error("a board has 2 to 36 colors, not {0}")]
    Colors(usize),
    /// The start is outside the board.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// Reads screenshots. See the [module's example](super).
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    start: Start,
    colors: Option<usize>,
    move_limit: Option<u32>,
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

    /// Reads a PNG, JPEG or WebP file.
    ///
    /// # Errors
    /// If the file cannot be opened or decoded, and as [`read_image`](Self::read_image).
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, ReadError> {
        self.read_image(&vision::open(path)?)
    }

    /// Reads the bytes of such a file.
    ///
    /// # Errors
    /// If they cannot be decoded, and as [`read_image`](Self::read_image).
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        self.read_image(&vision::decode(bytes)?)
    }

    /// Reads pixels.
    ///
    /// # Errors
    /// If they show no board, or a setting does not suit the board.
    pub fn read_image(&self, picture: &RgbImage) -> Result<Reading, ReadError> {
        let possible = 2..=Puzzle::MAX_COLORS;
        if let Some(colors) = self.colors.filter(|colors| !possible.contains(colors)) {
            return Err(ReadError::Colors(colors));
        }
        let grid = SquareGrid::find(picture).ok_or(ReadError::NoBoard)?;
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
        let (cells, are_plain): (Vec<Color>, Vec<bool>) = samples
            .iter()
            .map(|&sample| palette::classify(&shades, sample))
            .unzip();

        let is_classic = (grid.rows(), grid.columns(), shades.len()) == (12, 12, 6);
        let puzzle = Puzzle::new(cells.chunks(grid.columns()))?
            .with_start(self.start)?
            .with_move_limit(self.move_limit.or(is_classic.then_some(22)))
            .with_palette(shades.iter().copied().map(Rgb));

        let unclear: Vec<_> = (0..cells.len())
            .filter(|&index| !are_plain[index])
            .collect();
        if 4 * unclear.len() > cells.len() && self.colors.is_none() {
            return Err(ReadError::NoBoard);
        }
        let mut warnings = Vec::new();
        if let Some(&first) = unclear.first() {
            warnings.push(Warning::UnclearCells {
                first: puzzle.cell(first),
                count: unclear.len(),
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
        })
    }

    fn doubt_about_colors(&self, shades: &[[u8; 3]]) -> Option<Warning> {
        if let Some(expected) = self.colors {
            return (shades.len() < expected).then_some(Warning::FewerColors {
                found: shades.len(),
                expected,
            });
        }
        let (first, second, distance) = palette::nearest_pair(shades)?;
        (distance < CLEARLY_APART).then_some(Warning::NearColors(first as Color, second as Color))
    }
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
