//! Finding the game in a picture: its toolbar, its board, and the board's cells.

use vision::image::{RgbImage, imageops};
use vision::{Color, Rect, Ruling};

use super::ReadError;
use super::board::Board;
use super::cells::Cells;
use super::tint;
use super::toolbar::{self, Toolbar};
use crate::{Cell, Grid};

/// The share of the lattice's length that must show as edges or creases. The plainest real board
/// has 0.11.
const LEAST_LATTICE: f64 = 0.03;
/// A board with more doubtful cells than this is refused.
const MOST_DOUBTS: usize = Grid::CELLS / 4;
/// No board can be read from a picture that is narrower than this, in pixels.
const LEAST_WIDTH: u32 = 160;

pub(super) struct Scene {
    pub(super) toolbar: Option<Toolbar>,
    pub(super) board: Board,
    pub(super) cells: Cells,
    pub(super) was_tinted: bool,
}

impl Scene {
    /// Tries each likely toolbar, and then none, in case the screenshot was cropped to the board.
    /// A warm tint is taken out of the picture.
    pub(super) fn find(picture: &mut RgbImage, colors: Option<usize>) -> Result<Self, ReadError> {
        let (width, height) = picture.dimensions();
        if width.min(height) < LEAST_WIDTH {
            return Err(ReadError::TooSmall { width, height });
        }
        let mut best = Self::with_best_toolbar(picture, colors);
        let toolbar = best.as_ref().and_then(|scene| scene.toolbar.as_ref());
        if let Some(white) = toolbar.and_then(|toolbar| tint::warm_white(picture, toolbar.counter))
        {
            tint::remove(picture, white);
            best = Self::with_best_toolbar(picture, colors).map(|scene| Self {
                was_tinted: true,
                ..scene
            });
        }
        // The lattice is the same either way up, so only the toolbar tells.
        let is_sure = |scene: &Self| scene.has_palette() && scene.doubts() <= MOST_DOUBTS;
        let turned = || Self::with_best_toolbar(&imageops::rotate180(picture), None);
        if !best.as_ref().is_some_and(is_sure) && turned().as_ref().is_some_and(is_sure) {
            return Err(ReadError::UpsideDown);
        }
        match best {
            // A number of colors that was set is obeyed, even if the cells then fit badly.
            Some(scene) if scene.doubts() <= MOST_DOUBTS || colors.is_some() => Ok(scene),
            Some(scene) => Err(other_board(picture).unwrap_or(ReadError::Unclear {
                cells: scene.cells.doubts.len(),
            })),
            None => Self::fit(picture, None, colors)
                .filter(|scene| scene.doubts() <= MOST_DOUBTS / 6)
                .ok_or_else(|| other_board(picture).unwrap_or(ReadError::NoBoard)),
        }
    }

    fn with_best_toolbar(picture: &RgbImage, colors: Option<usize>) -> Option<Self> {
        let mut best: Option<Self> = None;
        for toolbar in toolbar::candidates(picture) {
            match Self::fit(picture, Some(toolbar), colors) {
                Some(scene) if scene.doubts() == 0 => return Some(scene),
                Some(scene)
                    if (best.as_ref()).is_none_or(|best| scene.doubts() < best.doubts()) =>
                {
                    best = Some(scene);
                }
                _ => {}
            }
        }
        best
    }

    fn fit(picture: &RgbImage, toolbar: Option<Toolbar>, colors: Option<usize>) -> Option<Self> {
        let (window, center) = match &toolbar {
            Some(Toolbar { area, center, .. }) => (
                Rect {
                    top: 0,
                    bottom: area.top,
                    ..*area
                },
                *center,
            ),
            None => (
                Rect::of_size(picture.dimensions()),
                f64::from(picture.width()) / 2.0,
            ),
        };
        let swatches: Vec<Color> = toolbar
            .iter()
            .flat_map(|bar| &bar.swatches)
            .map(|swatch| swatch.1)
            .collect();
        let (mut board, [upright, falling, rising]) = Board::fit(picture, window, center)?;
        // With no palette to vouch for the picture, more is asked: stripes have upright lines too.
        let shown = if swatches.is_empty() {
            falling.min(rising) / 2.0
        } else {
            (upright + falling + rising) / 3.0
        };
        if shown < LEAST_LATTICE {
            return None;
        }
        let mut cells = Cells::read(picture, &board, &swatches, colors);

        // The lattice repeats, so a board that floats above the toolbar is placed by its paper.
        let mut place = board;
        while let Some(higher) = place
            .raised()
            .filter(|_| toolbar.is_none() || has_blank_foot(&cells.grid))
        {
            let there = Cells::read(picture, &higher, &swatches, colors);
            if there.sure_paper() > cells.sure_paper() {
                (board, cells) = (higher, there);
            }
            place = higher;
        }
        (cells.sure_paper() > 0).then_some(Self {
            toolbar,
            board,
            cells,
            was_tinted: false,
        })
    }

    /// The doubtful cells, and one more if there is no palette to check the cells by.
    fn doubts(&self) -> usize {
        self.cells.doubts.len() + usize::from(!self.has_palette())
    }

    fn has_palette(&self) -> bool {
        (self.toolbar.as_ref()).is_some_and(|bar| !bar.swatches.is_empty())
    }
}

/// What the picture shows in place of an upright board, if that can be told.
fn other_board(picture: &RgbImage) -> Option<ReadError> {
    match Ruling::of(picture)? {
        Ruling::LevelTriangles => Some(ReadError::Sideways),
        Ruling::Squares => Some(ReadError::Squares),
        _ => None,
    }
}

fn has_blank_foot(grid: &Grid) -> bool {
    Cell::all()
        .filter(|cell| cell.row() == Grid::ROWS - 1)
        .all(|cell| grid[cell].is_none())
}
