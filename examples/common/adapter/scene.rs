//! The grids that were read in one picture.

use std::sync::Arc;

use puzzle_io::{Cell, Label, Rgb, Style, Svg};
use vision::image::RgbImage;
use vision::{Grid, Rect};

use super::{Adapter, Axes, Input, Overlay, Reading, Target};

const OWN: Rgb = Rgb::hex(0x00_72B2);
const OTHER: Rgb = Rgb::hex(0xD5_5E00);

/// One of the grids in a picture. Its drawing shows the others too.
pub struct GridReading {
    scene: Arc<Scene>,
    own: usize,
}

struct Scene {
    picture: RgbImage,
    /// Each with its cells as text, in which `.` and `_` are empty.
    grids: Vec<(Grid, String)>,
}

impl GridReading {
    /// Adds the picture to the puzzles in it. Each comes with its grid, and its cells as text.
    pub fn attach<A: Adapter<Reading = Self>>(
        picture: RgbImage,
        found: Vec<(Input<A>, (Grid, String))>,
    ) -> Vec<Input<A>> {
        let (inputs, grids): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let scene = Arc::new(Scene { picture, grids });
        let seen = |(own, input): (usize, Input<A>)| {
            let scene = Arc::clone(&scene);
            input.seen_in(Self { scene, own })
        };
        inputs.into_iter().enumerate().map(seen).collect()
    }
}

impl Reading for GridReading {
    fn bounds(&self) -> Rect {
        self.scene.grids[self.own].0.bounds()
    }

    /// Only their places, since what a cell can be depends on the puzzle.
    fn cells(&self) -> Overlay {
        let grid = &self.scene.grids[self.own].0;
        let (rows, columns) = grid.faces().dim();
        let corners = |row, column| grid.corners(row, column).map(|at| at.map(f64::from));
        let target = |((row, column), _)| Target::new(Cell::new(row, column), corners(row, column));
        Overlay {
            targets: grid.faces().indexed_iter().map(target).collect(),
            axes: Some(Axes::new(rows, columns, corners)),
            ..Overlay::default()
        }
    }

    /// What each cell was read as is in a badge at its top left, clear of what the picture has there.
    fn draw(&self) -> Svg {
        let Scene { picture, grids } = &*self.scene;
        let size = [picture.width(), picture.height()].map(f64::from);
        let mut svg = Svg::new(size[0], size[1]);
        svg.image([0.0; 2], size, &vision::preview(picture));
        for (index, (grid, text)) in grids.iter().enumerate() {
            let color = if index == self.own { OWN } else { OTHER };
            let corners =
                |((row, column), _)| grid.corners(row, column).map(|at| at.map(f64::from));
            let cells: Vec<_> = grid.faces().indexed_iter().map(corners).collect();
            let pitch = grid.cell_side();
            svg.lines(
                cells.iter().map(|&[a, b, c, d]| [a, b, c, d, a]),
                Style::stroke(color, pitch / 25.0),
            );
            for ([from, _, to, _], symbol) in cells.iter().zip(text.lines().flat_map(str::chars)) {
                if !"._".contains(symbol) {
                    let at = [0, 1].map(|axis| 0.8 * from[axis] + 0.2 * to[axis]);
                    svg.circle(at, 0.2 * pitch, Style::fill(color));
                    svg.text(at, symbol, Label::new(0.32 * pitch, Rgb::WHITE).bold());
                }
            }
        }
        svg
    }
}
