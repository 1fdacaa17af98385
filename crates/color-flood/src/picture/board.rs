//! One board of a picture: its lines, its colors and their buttons.

use vision::image::RgbImage;
use vision::{
    Buttons, CellGrid, CellSample, EdgeDoubt, Perspective, Rect, rgb_distance,
    sort_in_reading_order,
};

use super::palette::{self, Palette, SAME};
use super::{ReadError, Warning};
use crate::{Cell, Color, Puzzle};

/// Two colors nearer than this may be one. Fine patterns vary half as much again.
const CLEARLY_APART: f32 = 32.0;
/// The channels of a gray differ by no more than this.
const GRAY: u8 = 24;

pub(super) struct Board {
    pub(super) grid: CellGrid,
    /// In a photo, the grid and the buttons are of this straightened view.
    pub(super) view: Option<Perspective>,
    /// A typical cell of each color, in the order of the buttons.
    pub(super) models: Vec<CellSample>,
    pub(super) buttons: Vec<Option<Rect>>,
    /// Each cell's color, and whether it is plain.
    pub(super) cells: Vec<(Color, bool)>,
    pub(super) warnings: Vec<Warning>,
}

impl Board {
    /// Reads a grid, with the line next to it if that belongs. `count` is the number of colors.
    pub(super) fn read(
        picture: &RgbImage,
        grid: CellGrid,
        near: &Buttons,
        count: Option<usize>,
    ) -> Result<Self, ReadError> {
        let belongs = |wider| line_belongs(picture, [grid, wider], near, count);
        let (grid, is_line_left_out) =
            match (grid.widened(picture)).map(|wider| (wider, belongs(wider))) {
                Some((wider, Some(true))) => (wider, false),
                Some((_, None)) => (grid, true),
                _ => (grid, false),
            };
        let samples = grid.samples(picture);
        let learn = |may_be_dimmed| Palette::learn(&samples, count, may_be_dimmed);
        let (mut palette, apart) = (learn(true), learn(false));
        // A chart or a color picker has a color for nearly every cell.
        let is_chart = count.is_none() && 2 * palette.len() > samples.len();
        if !(2..=Puzzle::MAX_COLORS).contains(&palette.len()) || is_chart {
            return Err(ReadError::NoBoard);
        }
        // A lone cell that has a button of its own is not another color dimmed.
        if apart.len() > palette.len() && !buttons(near, &apart).contains(&None) {
            palette = apart;
        }
        let buttons = buttons(near, &palette);
        let order = reading_order(&buttons);
        palette.reorder(&order);

        let models = palette.models();
        let classify = |&sample: &CellSample| palette::classify(&models, sample);
        let mut board = Self {
            grid,
            view: None,
            buttons: order.iter().map(|&color| buttons[color]).collect(),
            cells: samples.iter().map(classify).collect(),
            warnings: grid
                .edge_doubts(picture)
                .into_iter()
                .map(Warning::from)
                .collect(),
            models,
        };
        if is_line_left_out && matches!(board.warnings[..], [] | [Warning::NearlySquare]) {
            board.warnings = vec![Warning::LineLeftOut];
        }
        match count {
            None => {
                board.doubt_colors(&palette, near);
                board.check_is_flood()?;
            }
            Some(given) if palette.len() < given => {
                let shown = palette.len();
                board.warnings.push(Warning::ColorCount { shown, given });
            }
            Some(_) => {}
        }
        Ok(board)
    }

    /// The board as part of a picture that may be a straightened `view`. The photo goes on where
    /// a view ends, so a board that reaches that edge may go on too.
    pub(super) fn seen_in(mut self, view: Option<Perspective>) -> Self {
        for side in view.iter().flat_map(|view| view.sides_reached(&self.grid)) {
            if (self.warnings.iter()).all(|warning| warning.side() != Some(side)) {
                self.warnings.push(Warning::MoreCells(side));
            }
        }
        Self { view, ..self }
    }

    /// The board as it lies in the picture from which this one was cropped.
    pub(super) fn moved_by(mut self, x: u32, y: u32) -> Self {
        if let Some(view) = &mut self.view {
            *view = view.moved_by(x, y);
            return self;
        }
        self.grid = self.grid.moved_by(x, y);
        for button in self.buttons.iter_mut().flatten() {
            *button = button.moved_by(x, y);
        }
        self
    }

    /// Sets a cell to a color, if the board has both.
    pub(super) fn set(&mut self, cell: Cell, color: Color) -> Result<(), ReadError> {
        let (rows, columns, colors) = (self.grid.rows(), self.grid.columns(), self.models.len());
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
        self.cells[cell.row * columns + cell.column] = (color, true);
        Ok(())
    }

    fn check_is_flood(&self) -> Result<(), ReadError> {
        let grays = self.models.iter().filter_map(|model| {
            let [red, green, blue] = model.color;
            let spread = red.max(green).max(blue) - red.min(green).min(blue);
            (spread <= GRAY).then_some(green)
        });
        let range = grays.clone().max().zip(grays.min());
        let has_black_and_white = range.is_some_and(|(light, dark)| dark < 64 && light > 150);
        let unclear = self.cells.iter().filter(|(_, is_plain)| !is_plain).count();
        // A patch of something larger is open on several sides, and doubtful in other ways too.
        let open = self
            .warnings
            .iter()
            .filter(|warning| matches!(warning, Warning::MoreCells(_)));
        let is_patch = open.count() >= 2 && self.warnings.len() >= 3;
        if has_black_and_white && self.models.len() <= 4 {
            Err(ReadError::BlackAndWhite)
        } else if is_patch || 4 * unclear > self.cells.len() {
            Err(ReadError::NoBoard)
        } else {
            Ok(())
        }
    }

    /// Warns of two colors that may be one, and of one that may be two.
    fn doubt_colors(&mut self, palette: &Palette, near: &Buttons) {
        let is_near = |&(first, second, distance): &(usize, usize, f32)| {
            let is_flat = self.models[first].is_flat() || self.models[second].is_flat();
            distance < CLEARLY_APART * if is_flat { 1.0 } else { 1.5 }
        };
        if let Some((first, second, _)) = palette::nearest_pair(&self.models).filter(is_near) {
            (self.warnings).push(Warning::NearColors(first as Color, second as Color));
        }
        // Late in a game there are more buttons than colors too, but those are unlike any cell.
        let spare = near.spare(&self.buttons);
        let is_like_a_cell = |&button: &[u8; 3]| {
            (self.models.iter()).any(|model| rgb_distance(model.color, button) <= SAME)
        };
        if spare.iter().any(is_like_a_cell) {
            self.warnings.push(Warning::MoreButtons {
                buttons: self.buttons.iter().flatten().count() + spare.len(),
                colors: self.models.len(),
            });
        } else {
            (self.warnings).extend(palette.with_several_shades().map(Warning::SeveralShades));
        }
    }
}

impl From<EdgeDoubt> for Warning {
    fn from(doubt: EdgeDoubt) -> Self {
        match doubt {
            EdgeDoubt::Partial(side) => Self::PartialLine(side),
            EdgeDoubt::Continues(side) => Self::MoreCells(side),
            EdgeDoubt::Bar(side) => Self::Bar(side),
            _ => Self::NearlySquare,
        }
    }
}

/// Whether the line that makes the wider of two grids is part of the board, if that can be told.
/// It is if its new colors have buttons, or make up the number that was given.
fn line_belongs(
    picture: &RgbImage,
    grids: [CellGrid; 2],
    near: &Buttons,
    count: Option<usize>,
) -> Option<bool> {
    let [own, all] = grids.map(|grid| Palette::learn(&grid.samples(picture), None, false));
    match count {
        _ if !(own.len() + 1..=Puzzle::MAX_COLORS).contains(&all.len()) => None,
        Some(count) if count == all.len() => Some(true),
        Some(count) if count == own.len() => Some(false),
        _ => (!buttons(near, &all).contains(&None)).then_some(true),
    }
}

/// A match for only a few of the colors is chance, and so is one that is incomplete and scattered.
/// The game then has no buttons.
fn buttons(near: &Buttons, palette: &Palette) -> Vec<Option<Rect>> {
    let buttons = near.matching(&palette.shades());
    let found: Vec<Rect> = buttons.iter().flatten().copied().collect();
    let is_in_line = |button: &Rect| {
        let slack = f64::from(button.height()) / 8.0;
        let is_level = |other: &Rect, axis: usize| {
            (other.center()[axis] - button.center()[axis]).abs() < slack
        };
        (found.iter()).any(|other| other != button && (is_level(other, 0) || is_level(other, 1)))
    };
    if found.len() == palette.len()
        || 2 * found.len() >= palette.len() && found.iter().all(is_in_line)
    {
        buttons
    } else {
        vec![None; palette.len()]
    }
}

/// The colors as their buttons are read, row by row. Those with none come last.
fn reading_order(buttons: &[Option<Rect>]) -> Vec<usize> {
    let (mut order, rest): (Vec<usize>, Vec<usize>) =
        (0..buttons.len()).partition(|&color| buttons[color].is_some());
    sort_in_reading_order(&mut order, |&color| buttons[color].unwrap_or_default());
    order.extend(rest);
    order
}
