//! Pictures in which the pieces make something that is not the puzzle.

use tangram::picture::Rect;
use tangram::{Point, Puzzle};

use crate::draw::{Color, Scene, Style, inset};

impl Scene {
    /// An app's window with a bar, three buttons and an empty panel of this `height`, as a share.
    pub(crate) fn empty_window(height: f64, ground: Color) -> Self {
        let mut scene = Self::new((700, 700), ground, 0);
        scene.block([0.0, 0.0, 1.0, 0.06], [60, 80, 180]);
        scene.text([0.03, 0.02], 10, [255; 3]);
        scene.block([0.17, 0.11, 0.83, 0.11 + height], [250, 245, 230]);
        for left in [0.17, 0.4, 0.63] {
            scene.block([left, 0.91, left + 0.2, 0.97], [90, 160, 90]);
            scene.text([left + 0.04, 0.93], 5, [255; 3]);
        }
        scene
    }

    /// A bare square sheet on a table.
    pub(crate) fn sheet() -> Self {
        let mut scene = Self::new((700, 700), [110, 70, 40], 0);
        scene.block([0.1, 0.1, 0.9, 0.9], [235, 232, 225]);
        scene
    }

    /// Adds a figure in the middle, with so many pixels for its `unit`.
    pub(crate) fn with(mut self, puzzle: &Puzzle, unit: f64, style: Style) -> Self {
        self.place(puzzle, [0.2, 0.2, 0.8, 0.8], Some(unit), style, false);
        self
    }

    /// Adds polygons that are drawn as lines on the sheet.
    pub(crate) fn with_outlines(mut self, polygons: &[&[[f64; 2]]]) -> Self {
        for corners in polygons {
            let corners: Vec<Point> = corners.iter().map(|&corner| corner.into()).collect();
            self.polygon(&corners, [0; 3]);
            self.polygon(&inset(&corners, 2.0), [235, 232, 225]);
        }
        self
    }

    /// A ruled board of 8 by 8 cells under a bar and over four loose pieces. A cell without a color is
    /// a hole.
    pub(crate) fn board(color_of: impl Fn(u32, u32) -> Option<Color>) -> Self {
        let mut scene = Self::new((700, 700), [235, 235, 240], 0);
        scene.block([0.0, 0.0, 1.0, 0.06], [60, 80, 180]);
        let cell = |column: u32, row: u32, margin: f64| {
            let [x, y] = [column, row].map(|place| 0.1 + 0.05 * f64::from(place));
            [x + margin, y + margin, x + 0.05 - margin, y + 0.05 - margin]
        };
        for (column, row) in Rect::of_size((8, 8)).points() {
            if let Some(color) = color_of(column, row) {
                scene.block(cell(column, row, -0.0015), [0; 3]);
                scene.block(cell(column, row, 0.0015), color);
            }
        }
        for left in [0, 4, 8, 12] {
            for (column, row) in [(0, 11), (0, 12), (1, 12), (2, 12), (1, 13)] {
                scene.block(cell(left + column, row, 0.0), [200, 50, 50]);
            }
        }
        scene
    }
}
