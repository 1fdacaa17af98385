//! Drawing a puzzle as the game might show it.

mod paper;
mod toolbar;

use vision::Rect;
use vision::image::RgbImage;

use super::board::Board;
use crate::{Grid, Puzzle};

/// The least and the most pixels on each side of a screen.
const SIZES: std::ops::RangeInclusive<u32> = 64..=8192;

/// How a [`Screen`] arranges the board and the toolbar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One row of buttons, and a board that fills the height above them. On a tall screen the outer
    /// columns are partly cut off; a wide one has margins at the sides.
    #[default]
    OneRow,
    /// Two rows of buttons, and the whole board, with margins where they do not fill the screen.
    TwoRows,
    /// A low toolbar across the whole screen, and a smaller board that floats above it.
    Floating,
}

/// Why a screen could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScreenError {
    /// The puzzle is a bare graph.
    #[error("the puzzle has no grid of cells to draw")]
    NoGrid,
    /// The screen is too small or too large.
    #[error("a screen cannot be {width}x{height} pixels: each side must be from {} to {}", SIZES.start(), SIZES.end())]
    Size {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
}

/// Draws screenshots in the manner of the game, for tests and samples: grainy creased paper under
/// uneven light, a smooth background in the blanks, and a toolbar with the counter and the palette.
///
/// ```
/// use kami::picture::{Layout, Screen};
/// use kami::{Grid, Puzzle};
///
/// let puzzle = Puzzle::from_grid(&Grid::from_fn(|cell| Some(cell.row() / 10)))?;
/// let screenshot = Screen::new(360, 780).layout(Layout::TwoRows).draw(&puzzle)?;
/// assert_eq!(screenshot.dimensions(), (360, 780));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    width: u32,
    height: u32,
    layout: Layout,
    seed: u64,
}

impl Screen {
    /// A screen of this many pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            layout: Layout::default(),
            seed: 0,
        }
    }

    /// Sets the arrangement.
    #[must_use]
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Seeds the grain and the creases: 0 by default.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Draws the puzzle in its [colors](Puzzle::rgb), with its move limit on the counter.
    ///
    /// # Errors
    /// If the puzzle has no grid, or a side of the screen is not from 64 to 8192 pixels.
    pub fn draw(&self, puzzle: &Puzzle) -> Result<RgbImage, ScreenError> {
        let Self { width, height, .. } = *self;
        if !SIZES.contains(&width) || !SIZES.contains(&height) {
            return Err(ScreenError::Size { width, height });
        }
        let grid = puzzle.grid().ok_or(ScreenError::NoGrid)?;
        let used = puzzle
            .colors()
            .iter()
            .max()
            .map_or(0, |highest| highest + 1);
        let palette: Vec<_> = (0..used.max(puzzle.palette().len()))
            .map(|color| puzzle.rgb(color))
            .collect();

        let (board, bar) = self.arrange();
        let mut picture = paper::draw((width, height), &board, &grid, &palette, self.seed);
        toolbar::draw(
            &mut picture,
            bar,
            self.layout,
            &palette,
            puzzle.move_limit(),
        );
        Ok(picture)
    }

    /// The board, and the toolbar's area.
    fn arrange(&self) -> (Board, Rect) {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        // The toolbar's height for the board's width, and how much of the board may be cut off.
        let (bar_share, overhang) = match self.layout {
            Layout::OneRow => (0.165, 1.17),
            Layout::TwoRows => (0.315, 1.0),
            Layout::Floating => (0.15, 1.0),
        };
        let phone_width = width.min(height / (Grid::HEIGHT / Grid::WIDTH + bar_share));
        let bar_height = bar_share * phone_width;
        let side = ((height - bar_height) / Grid::HEIGHT).min(overhang * phone_width / Grid::WIDTH);
        let spare = height - bar_height - side * Grid::HEIGHT;

        let (bar_width, bar_top) = match self.layout {
            Layout::OneRow => (phone_width, height - bar_height),
            Layout::TwoRows => (phone_width, height - bar_height - spare / 2.0),
            Layout::Floating => (width, height - bar_height),
        };
        let (side, foot) = match self.layout {
            Layout::Floating => (
                0.85 * side,
                f64::midpoint(bar_top, 0.85 * side * Grid::HEIGHT),
            ),
            _ => (side, bar_top),
        };
        let margin = ((width - bar_width) / 2.0).round() as u32;
        let bar = Rect {
            left: margin,
            top: bar_top.round() as u32,
            right: self.width - margin,
            bottom: self.height.min((bar_top + bar_height).round() as u32),
        };
        let window = Rect {
            top: 0,
            bottom: bar.top,
            ..bar
        };
        (
            Board {
                foot: [width / 2.0, foot],
                side,
                window,
            },
            bar,
        )
    }
}
