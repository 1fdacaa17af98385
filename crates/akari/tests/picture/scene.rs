//! Boards drawn as apps draw them, and photographed.

use akari::picture::Rect;
use akari::picture::image::{Rgb, RgbImage, imageops};
use akari::{Mark, Position, Tile};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

type Color = [u8; 3];

/// How an app draws a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    /// A cell's width and height.
    pub(crate) pitch: [u32; 2],
    /// The width of the lines, or of the gaps if they have the page's color.
    rule: u32,
    line: Color,
    pub(crate) page: Color,
    pub(crate) floor: Color,
    lit: Color,
    wall: Color,
    digit: Color,
    /// The inner radius of a bulb's ring, as a share of a cell.
    hollow: f32,
}

impl Theme {
    pub(crate) fn random(side: u32, rng: &mut impl Rng) -> Self {
        const PALETTES: [[Color; 5]; 5] = [
            // The page, the lines, the floor, the walls and their digits.
            [[255; 3], [0; 3], [255; 3], [0; 3], [255; 3]],
            [[230; 3], [150; 3], [230; 3], [0; 3], [255, 70, 70]],
            [
                [30, 110, 130],
                [30, 110, 130],
                [240, 230, 210],
                [40, 40, 80],
                [255, 220, 90],
            ],
            [[245; 3], [60; 3], [255; 3], [150; 3], [0; 3]],
            [[15; 3], [110; 3], [45, 48, 56], [175, 180, 190], [0; 3]],
        ];
        let [page, line, floor, wall, digit] = *PALETTES.choose(rng).unwrap();
        Self {
            pitch: [side, side * [8, 10, 10, 11].choose(rng).unwrap() / 10],
            rule: rng.random_range(1..=side / 16 + 1),
            line,
            page,
            floor,
            lit: *[[255, 255, 0], [255, 245, 150]].choose(rng).unwrap(),
            wall,
            digit,
            hollow: *[0.0, 0.26].choose(rng).unwrap(),
        }
    }

    /// Draws a board with its top left corner at `(left, top)`, and returns its bounds.
    pub(crate) fn draw(
        self,
        page: &mut RgbImage,
        position: &Position,
        left: u32,
        top: u32,
    ) -> Rect {
        let (puzzle, [width, height]) = (position.puzzle(), self.pitch);
        let extent = (
            puzzle.columns() as u32 * width,
            puzzle.rows() as u32 * height,
        );
        let bounds =
            Rect::of_size((extent.0 + self.rule, extent.1 + self.rule)).moved_by(left, top);
        fill(page, bounds, self.line);
        for (cell, &tile) in puzzle.cells().zip(puzzle.tiles()) {
            let face = Rect::of_size((width - self.rule, height - self.rule))
                .moved_by(left + self.rule, top + self.rule)
                .moved_by(cell.column as u32 * width, cell.row as u32 * height);
            let ground = match tile {
                Tile::White if position.is_lit(cell) => self.lit,
                Tile::White => self.floor,
                _ => self.wall,
            };
            fill(page, face, ground);

            let center = [face.left + face.right, face.top + face.bottom].map(|at| at as f32 / 2.0);
            let side = width.min(height) as f32;
            let radii = match (tile, position.mark_at(cell)) {
                (Tile::Clue(number), _) => {
                    vision::draw_number(page, number.into(), center, 0.5 * side, self.digit);
                    continue;
                }
                (_, Mark::Bulb) => self.hollow..0.33,
                (_, Mark::Cross) => 0.0..0.13,
                _ => continue,
            };
            for (x, y) in face.points() {
                let reach = (x as f32 + 0.5 - center[0]).hypot(y as f32 + 0.5 - center[1]);
                if radii.contains(&(reach / side)) {
                    page[(x, y)] = Rgb([200, 40, 40]);
                }
            }
        }
        bounds
    }
}

pub(crate) fn fill(page: &mut RgbImage, area: Rect, color: Color) {
    for at in area.intersection(Rect::of_size(page.dimensions())).points() {
        page[at] = Rgb(color);
    }
}

/// The page on a desk: turned, in perspective, lit from one side, and noisy.
pub(crate) fn photograph(
    page: &RgbImage,
    (width, height): (u32, u32),
    rng: &mut impl Rng,
) -> RgbImage {
    let (sine, cosine) = rng.random_range(-0.25_f32..0.25).sin_cos();
    let [tilt, lamp] = [0.15_f32, 0.3].map(|most| [0; 2].map(|_| rng.random_range(-most..most)));
    let spans = [page.width(), page.height()].map(|side| side as f32);
    let reach = 1.35 * spans[0].max(spans[1]);
    RgbImage::from_fn(width, height, |x, y| {
        let [x, y] = [(x, width), (y, height)]
            .map(|(at, length)| (at as f32 - length as f32 / 2.0) / width.min(height) as f32);
        let scale = reach / (1.0 + tilt[0] * x + tilt[1] * y);
        let u = scale * (cosine * x - sine * y) + spans[0] / 2.0;
        let v = scale * (sine * x + cosine * y) + spans[1] / 2.0;
        let color =
            imageops::interpolate_bilinear(page, u, v).map_or([120, 90, 60], |pixel| pixel.0);
        let light = 0.65 + lamp[0] * x + lamp[1] * y;
        Rgb(color
            .map(|level| (15.0 + f32::from(level) * light + rng.random_range(-5.0..5.0)) as u8))
    })
}
