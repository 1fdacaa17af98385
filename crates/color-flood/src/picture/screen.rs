//! Drawing a puzzle as a game might.

use vision::image::{self, RgbImage};

use super::Pixel;
use crate::{Color, Puzzle, Rgb};

const LEAST_CELL: f64 = 10.0;
const BUTTONS_PER_ROW: usize = 9;

const MAX_SIDE: u32 = 8192;

/// Why a screen cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScreenError {
    /// The cells would be too small to read.
    #[error("the board has too many cells for a screen of this size")]
    TooSmall,
    /// A side is longer than any screen's.
    #[error("a side of a screen may have at most {MAX_SIDE} pixels")]
    TooLarge,
}

/// A phone's screen: the board, over a round button for each color up to the highest. See the
/// [module's example](super).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Screen {
    width: u32,
    height: u32,
    page: Rgb,
    gap: f64,
    buttons: Option<usize>,
}

/// Where things are on a screen.
struct Layout {
    corner: [f64; 2],
    pitch: f64,
    buttons: Vec<[f64; 2]>,
    radius: f64,
}

impl Screen {
    /// A dark screen of this many pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            page: Rgb::hex(0x18_1A20),
            gap: 0.0,
            buttons: None,
        }
    }

    /// Sets the color behind the board.
    pub fn page(mut self, color: Rgb) -> Self {
        self.page = color;
        self
    }

    /// Leaves this share of a cell's side between the cells.
    pub fn gap(mut self, share: f64) -> Self {
        self.gap = share;
        self
    }

    /// Fixes the number of buttons, so that they stay in place as colors leave the board. With
    /// none, a tap on a cell plays its color.
    pub fn buttons(mut self, count: usize) -> Self {
        self.buttons = Some(count.min(Puzzle::MAX_COLORS));
        self
    }

    /// Draws the screen.
    ///
    /// # Errors
    /// If a cell would be under 10 pixels wide, or a side is over 8,192.
    pub fn draw(&self, puzzle: &Puzzle) -> Result<RgbImage, ScreenError> {
        if self.width.max(self.height) > MAX_SIDE {
            return Err(ScreenError::TooLarge);
        }
        let layout = self.layout(puzzle);
        if layout.pitch < LEAST_CELL {
            return Err(ScreenError::TooSmall);
        }
        Ok(RgbImage::from_fn(self.width, self.height, |x, y| {
            let color = self.color_in(&layout, puzzle, [x, y]);
            image::Rgb(color.map_or(self.page, |color| puzzle.rgb(color)).0)
        }))
    }

    /// The color that a tap at `point` plays, if any.
    pub fn color_tapped(&self, puzzle: &Puzzle, point: Pixel) -> Option<Color> {
        let layout = self.layout(puzzle);
        let is_on_board =
            f64::from(point[1]) < layout.corner[1] + layout.pitch * puzzle.rows() as f64;
        self.color_in(&layout, puzzle, point)
            .filter(|_| layout.buttons.is_empty() || !is_on_board)
    }

    fn color_in(&self, layout: &Layout, puzzle: &Puzzle, point: Pixel) -> Option<Color> {
        let [x, y] = point.map(|length| f64::from(length) + 0.5);
        let place = [
            (x - layout.corner[0]) / layout.pitch,
            (y - layout.corner[1]) / layout.pitch,
        ];
        if place[1] < puzzle.rows() as f64 {
            let is_on_tile =
                |cells: &f64| *cells >= 0.0 && (cells.fract() - 0.5).abs() <= 0.5 - self.gap / 2.0;
            let cell = crate::Cell::new(place[1] as usize, place[0] as usize);
            return puzzle
                .color_at(cell)
                .filter(|_| place.iter().all(is_on_tile));
        }
        let is_hit = |center: &[f64; 2]| {
            (x - center[0]).powi(2) + (y - center[1]).powi(2) <= layout.radius.powi(2)
        };
        layout
            .buttons
            .iter()
            .position(is_hit)
            .map(|color| color as Color)
    }

    fn layout(&self, puzzle: &Puzzle) -> Layout {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        let pitch =
            (0.94 * width / puzzle.columns() as f64).min(0.6 * height / puzzle.rows() as f64);
        let highest = puzzle
            .colors()
            .iter()
            .max()
            .map_or(0, |&color| usize::from(color));
        let count = self.buttons.unwrap_or(highest + 1);
        let (across, down) = (
            count.clamp(1, BUTTONS_PER_ROW),
            count.div_ceil(BUTTONS_PER_ROW).max(2),
        );
        let spacing = (0.94 * width / across as f64).min(0.26 * height / down as f64);
        let center = |button: usize| {
            let column = (button % across) as f64 - (across - 1) as f64 / 2.0;
            [
                width / 2.0 + spacing * column,
                0.72 * height + spacing * ((button / across) as f64 + 0.5),
            ]
        };
        Layout {
            corner: [
                (width - pitch * puzzle.columns() as f64) / 2.0,
                0.08 * height,
            ],
            pitch,
            buttons: (0..count).map(center).collect(),
            radius: 0.42 * spacing,
        }
    }
}
