//! Seeded pictures of tangrams among other things. The benchmarks use them too.

use search_core::sampling::Random;
use search_core::sampling::rand::{RngExt, SeedableRng};
use tangram::geometry::{Edge, Mask};
use tangram::picture::Rect;
use tangram::picture::image::{Rgb, RgbImage};
use tangram::{Generator, PieceSet, Point, Puzzle};

pub(crate) type Color = [u8; 3];

/// A picture, and where its figures are.
pub(crate) struct Scene {
    pub(crate) picture: RgbImage,
    /// In reading order.
    pub(crate) figures: Vec<Rect>,
    random: Random,
    /// How much narrower the top of the picture is than its bottom, as in a tilted photo.
    tilt: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Solid,
    Colored,
    /// With gaps between the pieces.
    Apart,
    Outlined,
}

impl Scene {
    pub(crate) fn new(size: (u32, u32), ground: Color, seed: u64) -> Self {
        Self {
            picture: RgbImage::from_pixel(size.0, size.1, Rgb(ground)),
            figures: Vec::new(),
            random: Random::seed_from_u64(seed),
            tilt: 0.0,
        }
    }

    /// An app's window in a light or a dark theme: a frame, a title bar, buttons and a tray of loose
    /// pieces, and a figure if it `has_figure`.
    pub(crate) fn window(size: (u32, u32), has_figure: bool, seed: u64) -> Self {
        let mut scene = Self::new(size, [90, 120, 150], seed);
        let is_dark = scene.random.random_bool(0.3);
        let (paper, ink) = (scene.color(!is_dark), scene.color(is_dark));
        let edge = scene.random.random_range(0.0..0.05);
        scene.block([edge, edge, 1.0 - edge, 1.0 - edge], ink);
        let edge = edge + 0.004;
        let bar = scene.random.random_range(0.08..0.14);
        scene.block([edge, bar, 1.0 - edge, 1.0 - edge], paper);
        scene.text([0.1, bar - 0.025], 14, paper);
        for button in 0..scene.random.random_range(1..5) {
            let (left, color) = (0.08 + 0.22 * f64::from(button), scene.color(is_dark));
            scene.block([left, 0.86, left + 0.18, 0.93], color);
            scene.text([left + 0.02, 0.885], 5, paper);
        }
        let unit = f64::from(size.0.min(size.1)) / 28.0;
        for (place, piece) in (0..).zip(PieceSet::classic().iter()) {
            let (center, color) = (
                scene.at([0.14 + 0.12 * f64::from(place), 0.77]),
                scene.color(is_dark),
            );
            let corners = piece.shape().corners().iter();
            scene.polygon(
                &corners.map(|&at| center + at * unit).collect::<Vec<_>>(),
                color,
            );
        }
        if has_figure {
            let style =
                [Style::Solid, Style::Colored, Style::Apart, Style::Outlined][seed as usize % 4];
            scene.figure([0.12, 0.18, 0.88, 0.68], None, style, is_dark);
        }
        scene
    }

    /// A book's page: nine numbered figures of one size, in a ruled border.
    pub(crate) fn page(size: (u32, u32), seed: u64) -> Self {
        let (paper, ink) = ([240, 235, 220], [30; 3]);
        let mut scene = Self::new(size, paper, seed);
        scene.block([0.02, 0.02, 0.98, 0.98], ink);
        scene.block([0.023, 0.023, 0.977, 0.977], paper);
        for (column, row) in Rect::of_size((3, 3)).points() {
            let [left, top] = [column, row].map(|place| 0.04 + 0.31 * f64::from(place));
            let unit = f64::from(size.0.min(size.1)) / 26.0;
            scene.figure(
                [left, top, left + 0.3, top + 0.28],
                Some(unit),
                Style::Solid,
                false,
            );
            scene.text([left + 0.13, top + 0.285], 2, ink);
        }
        scene.light(0.15, 6);
        scene
    }

    /// A tilted photo of real pieces on a sheet of paper, on a table, under uneven light.
    pub(crate) fn photo(size: (u32, u32), seed: u64) -> Self {
        let mut scene = Self::new(size, [110, 70, 40], seed);
        scene.tilt = scene.random.random_range(0.0..0.1);
        let sheet = [[0.08, 0.08], [0.92, 0.08], [0.92, 0.92], [0.08, 0.92]].map(|corner| {
            let corner = corner.map(|share| share + scene.random.random_range(-0.05..0.05));
            scene.at(corner)
        });
        scene.polygon(&sheet, [235, 232, 225]);
        scene.figure([0.22, 0.22, 0.78, 0.78], None, Style::Apart, false);
        scene.light(0.5, 10);
        scene
    }

    /// Pixels of random colors.
    pub(crate) fn noise(size: (u32, u32)) -> Self {
        let mut scene = Self::new(size, [128; 3], 0);
        scene.light(0.0, 127);
        scene
    }

    /// A thousand small blots.
    pub(crate) fn specks(size: (u32, u32)) -> Self {
        let mut scene = Self::new(size, [255; 3], 0);
        for _ in 0..1000 {
            let [x, y] = [(); 2].map(|()| scene.random.random_range(0.0..1.0));
            let [width, height] = [(); 2].map(|()| scene.random.random_range(0.002..0.014));
            scene.block([x, y, x + width, y + height], [0; 3]);
        }
        scene
    }

    fn color(&mut self, is_light: bool) -> Color {
        let levels = if is_light { 190..=255 } else { 0..=130 };
        [(); 3].map(|()| self.random.random_range(levels.clone()))
    }

    /// The point at these shares of the width and the height.
    fn at(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(
            x * f64::from(self.picture.width()),
            y * f64::from(self.picture.height()),
        )
    }

    fn tilted(&self, point: Point) -> Point {
        let middle = self.at([0.5, 0.5]);
        middle + (point - middle) * (1.0 + self.tilt * (0.5 - point.y / middle.y / 2.0)).recip()
    }

    pub(crate) fn polygon(&mut self, corners: &[Point], color: Color) {
        let corners = corners.iter().map(|&at| self.tilted(at));
        let (low, high) = Point::bounds(corners.clone()).unwrap();
        let (left, top) = (low.x as u32, low.y as u32);
        let ring: Vec<Point> = corners
            .map(|at| at - Point::new(left.into(), top.into()))
            .collect();
        let mask = Mask::from_rings(
            (high.x - low.x) as usize + 2,
            (high.y - low.y) as usize + 2,
            [ring],
        );
        for (x, y) in mask.pixels() {
            if let Some(pixel) =
                (self.picture).get_pixel_mut_checked(left + x as u32, top + y as u32)
            {
                *pixel = Rgb(color);
            }
        }
    }

    pub(crate) fn block(&mut self, [left, top, right, bottom]: [f64; 4], color: Color) {
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        self.polygon(&corners.map(|corner| self.at(corner)), color);
    }

    /// Letters that are each an upright stroke and a level one.
    pub(crate) fn text(&mut self, [left, top]: [f64; 2], letters: u32, color: Color) {
        for letter in 0..letters {
            let (x, y) = (
                left + 0.025 * f64::from(letter),
                top + self.random.random_range(0.0..0.014),
            );
            self.block([x, top, x + 0.004, top + 0.018], color);
            self.block([x, y, x + 0.017, y + 0.004], color);
        }
    }

    /// A new figure in the middle of a box, as large as fits unless its `unit` is given.
    fn figure(&mut self, place: [f64; 4], unit: Option<f64>, style: Style, is_light: bool) {
        let puzzle = Generator::new().seed(self.random.random()).generate();
        self.place(&puzzle.unwrap(), place, unit, style, is_light);
    }

    pub(crate) fn place(
        &mut self,
        puzzle: &Puzzle,
        [left, top, right, bottom]: [f64; 4],
        unit: Option<f64>,
        style: Style,
        is_light: bool,
    ) {
        let answer = tangram::solve(puzzle).into_solution().unwrap();
        let (low, high) = puzzle.silhouette().bounds();
        let (start, end) = (self.at([left, top]), self.at([right, bottom]));
        let fitting = ((end - start).x / (high - low).x).min((end - start).y / (high - low).y);
        let scale = unit.map_or(fitting, |unit| fitting.min(unit / answer.unit()));
        let moved = |&at: &Point| (start + end) * 0.5 + (at - (low + high) * 0.5) * scale;
        let corners = |placement| {
            puzzle
                .body(placement)
                .unwrap()
                .corners()
                .iter()
                .map(moved)
                .collect()
        };
        let pieces: Vec<Vec<Point>> = answer.placements().iter().map(corners).collect();

        let (ink, paper) = (
            self.color(is_light),
            self.picture[(start.x as u32, start.y as u32)].0,
        );
        let line = 0.025 * scale * answer.unit();
        for piece in &pieces {
            let color = self.color(is_light);
            match style {
                Style::Solid => self.polygon(piece, ink),
                Style::Colored => self.polygon(piece, color),
                Style::Apart => self.polygon(&inset(piece, line), color),
                Style::Outlined => {
                    self.polygon(piece, ink);
                    self.polygon(&inset(piece, line), paper);
                }
            }
        }
        let (low, high) =
            Point::bounds(pieces.concat().into_iter().map(|at| self.tilted(at))).unwrap();
        let [left, top, right, bottom] = [low.x, low.y, high.x, high.y].map(|at| at as u32);
        self.figures.push(Rect {
            left,
            top,
            right,
            bottom,
        });
    }

    /// Dims the picture by up to the share `fade`, half of it toward one side and half in a soft
    /// shadow, and adds `grain` of up to so many levels.
    fn light(&mut self, fade: f64, grain: i16) {
        let (size, shadow) = (self.at([1.0, 1.0]), self.random.random_range(0.2..0.8));
        for (x, y, pixel) in self.picture.enumerate_pixels_mut() {
            let (x, y) = (f64::from(x) / size.x, f64::from(y) / size.y);
            let light = 1.0 - fade / 2.0 * (x + (5.0 * (y - shadow)).clamp(0.0, 1.0));
            let noise = |level| {
                f64::from(level) * light + f64::from(self.random.random_range(-grain..=grain))
            };
            pixel.0 = pixel.0.map(noise).map(|level| level as u8);
        }
    }
}

/// A convex polygon with each edge moved inward.
pub(crate) fn inset(corners: &[Point], distance: f64) -> Vec<Point> {
    let inward = |place: usize| {
        Edge::of(corners, place % corners.len())
            .step()
            .normalized()
            .perpendicular()
    };
    let corner = |place: usize| {
        let (a, b) = (inward(place + corners.len() - 1), inward(place));
        corners[place] + (a + b) * (distance / (1.0 + a.dot(b)))
    };
    (0..corners.len()).map(corner).collect()
}
