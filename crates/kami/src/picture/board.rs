//! Fitting the lattice of triangles to the edges and creases above the toolbar.

use puzzle_io::Point;
use vision::image::RgbImage;
use vision::{EdgeProfile, Rect};

use crate::{Cell, Grid};

/// The distance between parallel lines of the lattice, in triangle sides.
const PITCH: f64 = Grid::WIDTH / Grid::COLUMNS as f64;
/// The directions across the lattice's three families of lines.
const NORMALS: [[f64; 2]; 3] = [[1.0, 0.0], [0.5, PITCH], [-0.5, PITCH]];
/// The sizes tried, as shares of the largest board that would be wholly visible. Tall phones
/// push the outer columns partly off the screen.
const SIZES: [f64; 2] = [0.7, 1.36];
/// Lines count against a lattice unless this share of them shows, so that of two lattices that
/// hold all the edges, the coarser wins.
const LINE_COST: f64 = 0.015;
/// Triangles with a shorter side, in pixels, have too few to sample.
const SMALLEST_SIDE: f64 = 12.0;

/// Where the board lies in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Board {
    /// The middle of the bottom edge, which is a vertex of the lattice.
    pub(super) foot: Point,
    /// A triangle's side, in pixels.
    pub(super) side: f64,
    /// The part of the picture in which the board can show.
    pub(super) window: Rect,
}

impl Board {
    /// The board, centered on the x of `center` and as low in the window as it goes, whose lattice lies best on the
    /// picture's edges; and for each family of lines, upright first, the share of its length that
    /// shows as edge.
    pub(super) fn fit(picture: &RgbImage, window: Rect, center: f64) -> Option<(Self, [f64; 3])> {
        let (width, height) = (f64::from(window.width()), f64::from(window.height()));
        let [least, most] =
            SIZES.map(|share| share * (width / Grid::WIDTH).min(height / Grid::HEIGHT));
        if least < SMALLEST_SIDE {
            return None;
        }
        // If the top is cut off, the true lattice must still win, or one of half its size will.
        let most = most.max(1.2 * width / Grid::WIDTH).min(5.0 * least);
        let profiles = EdgeProfile::measure(picture, window, NORMALS);
        let edges = |board: &Self| {
            profiles
                .each_ref()
                .map(|lines| lines.comb(board.foot, board.side * PITCH))
        };
        let family_length = |board: &Self| width * height / (board.side * PITCH);
        let score = |board: &Self| {
            edges(board).iter().sum::<f64>() - LINE_COST * 3.0 * family_length(board)
        };
        let best = |boards: &mut dyn Iterator<Item = Self>| {
            let scored = boards.map(|board| (board, score(&board)));
            Some(scored.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };

        let step = profiles[0].resolution().max(least / 40.0);

        let mut coarse = steps(least, most, step / Grid::HEIGHT * 2.0).flat_map(|side| {
            let lowest = f64::from(window.bottom) + 0.25 * side;
            steps(lowest - side, lowest, step).map(move |y| Self {
                foot: [center, y],
                side,
                window,
            })
        });
        let mut board = best(&mut coarse)?;
        for reach in [1.0, 1.0, 0.5, 0.5, 0.25, 0.125] {
            board = best(&mut board.nudged(reach * step))?;
        }
        let shown = board.visible(0);
        let length = f64::from(shown.width()) * f64::from(shown.height()) / (board.side * PITCH);
        Some((board, edges(&board).map(|edge| edge / length.max(1.0))))
    }

    /// This board, and those that differ by `reach` pixels in place or height.
    fn nudged(self, reach: f64) -> impl Iterator<Item = Self> {
        (0..27).map(move |index| {
            let [dx, dy, taller] =
                [index % 3, index / 3 % 3, index / 9].map(|digit| f64::from(digit - 1) * reach);
            Self {
                foot: [self.foot[0] + dx, self.foot[1] + dy],
                side: self.side + taller / Grid::HEIGHT,
                ..self
            }
        })
    }

    /// The same lattice with the board one side higher, if there is room for that.
    pub(super) fn raised(&self) -> Option<Self> {
        let raised = Self {
            foot: [self.foot[0], self.foot[1] - self.side],
            ..*self
        };
        (raised.to_pixels([0.0, 0.25])[1] >= f64::from(self.window.top)).then_some(raised)
    }

    /// The pixel at a point that is given in triangle sides from the board's top left corner.
    pub(super) fn to_pixels(self, [x, y]: Point) -> Point {
        [
            self.foot[0] + (x - Grid::WIDTH / 2.0) * self.side,
            self.foot[1] + (y - Grid::HEIGHT) * self.side,
        ]
    }

    pub(super) fn corners(&self, cell: Cell) -> [Point; 3] {
        cell.corners().map(|corner| self.to_pixels(corner))
    }

    /// The middle of what is visible of a cell, or of the whole cell if nothing is.
    pub(super) fn middle(&self, cell: Cell) -> Point {
        let pixels = self.pixels_in(cell);
        if pixels.is_empty() {
            return self.to_pixels(cell.center());
        }
        let sums = pixels.iter().fold([0.0; 2], |sums, &(x, y)| {
            [sums[0] + f64::from(x), sums[1] + f64::from(y)]
        });
        sums.map(|sum| sum / pixels.len() as f64 + 0.5)
    }

    /// The part of the picture that shows the board, less a margin in pixels.
    pub(super) fn visible(&self, margin: u32) -> Rect {
        // The game draws the lattice a little beyond the top and the bottom of what it shows.
        const HEM: f64 = 0.05;
        let [left, top] = self.to_pixels([0.0, HEM]).map(|at| at.round() as u32);
        let [right, bottom] = self
            .to_pixels([Grid::WIDTH, Grid::HEIGHT - HEM / 2.0])
            .map(|at| at.round() as u32);
        let shown = Rect {
            left,
            top,
            right,
            bottom,
        }
        .intersection(self.window);
        Rect {
            left: shown.left + margin,
            top: shown.top + margin,
            right: shown.right.saturating_sub(margin),
            bottom: shown.bottom.saturating_sub(margin),
        }
    }

    /// Pixels spread evenly over the visible part of a cell, clear of its sides.
    pub(super) fn pixels_in(&self, cell: Cell) -> Vec<(u32, u32)> {
        /// Fewer than this, from a sliver, are worth a closer look.
        const PLENTY: usize = 40;
        let mut pixels = Vec::new();
        for (inset, spacing) in [(0.075, 0.05), (0.04, 0.02), (0.012, 0.0)] {
            if pixels.len() < PLENTY {
                let [inset, spacing] = [inset, spacing].map(|share| (share * self.side).max(1.0));
                pixels = self.grid_in(cell, inset, spacing);
            }
        }
        pixels
    }

    fn grid_in(&self, cell: Cell, inset: f64, spacing: f64) -> Vec<(u32, u32)> {
        let [[base, _], _, [tip, middle]] = self.corners(cell);
        let visible = self.visible((inset / 2.0).ceil() as u32);
        let mut pixels = Vec::new();
        for from_base in steps(inset, PITCH * self.side, spacing) {
            let x = base + from_base.copysign(tip - base);
            let half_height = self.side / 2.0 - (from_base / 2.0 + inset) / PITCH;
            let ys = steps(middle - half_height, middle + half_height, spacing);
            pixels.extend(ys.map(|y| (x as u32, y as u32)));
        }
        pixels.retain(|(x, y)| {
            (visible.left..visible.right).contains(x) && (visible.top..visible.bottom).contains(y)
        });
        pixels
    }
}

fn steps(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    (0..)
        .map(move |index| from + f64::from(index) * step)
        .take_while(move |&at| at < to)
}
