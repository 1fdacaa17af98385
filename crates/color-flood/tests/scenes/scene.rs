//! Drawing boards in many styles, among the things that apps put around them.

use std::f64::consts::TAU;

use color_flood::picture::Rect;
use color_flood::picture::image::{self, RgbImage};
use color_flood::{Position, Puzzle, Rgb};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

const COLORS: [u32; 10] = [
    0xE0_3030, 0x30_A040, 0x30_50D8, 0xF0_E040, 0xF0_9020, 0x90_30B0, 0x40_D0D8, 0xF0_A0C0,
    0x80_5030, 0x90_9090,
];
const PAGES: [u32; 5] = [0xFF_FFFF, 0xE4_E4E4, 0x10_1010, 0x20_3040, 0xD0_E0C0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Flat,
    Ruled,
    Tiles,
    Disks,
    Glossy,
    Bevelled,
    Pyramids,
    Patterned,
}

impl Style {
    const ALL: [Self; 8] = [
        Self::Flat,
        Self::Ruled,
        Self::Tiles,
        Self::Disks,
        Self::Glossy,
        Self::Bevelled,
        Self::Pyramids,
        Self::Patterned,
    ];

    /// The look of a cell at `[x, y]` from its center, in cells. `None` shows the page.
    fn paint(self, color: u8, base: Rgb, [x, y]: [f64; 2]) -> Option<Rgb> {
        let reach = x.abs().max(y.abs());
        let lit = |share: f64| {
            let toward = if share > 0.0 { Rgb::WHITE } else { Rgb::BLACK };
            base.mix(toward, share.abs() as f32)
        };
        let facet = if y.abs() > x.abs() {
            -0.4 * y.signum()
        } else {
            -0.15 * x.signum()
        };
        Some(match self {
            Self::Ruled if reach > 0.46 => Rgb::BLACK,
            Self::Tiles | Self::Pyramids if reach > 0.44 => return None,
            Self::Disks if x.hypot(y) > 0.47 => return None,
            Self::Glossy if y < 0.0 => lit(0.25 - 0.6 * y),
            Self::Bevelled if reach > 0.32 => lit(facet),
            Self::Pyramids => lit(facet),
            Self::Patterned => {
                let wave = [x + y, x - y, x, y][usize::from(color) % 4];
                let ink = (0.5 + (5.0 * TAU * wave).sin()).clamp(0.0, 1.0);
                lit(if color.is_multiple_of(3) {
                    0.0
                } else {
                    -0.7 * ink
                })
            }
            _ => base,
        })
    }
}

/// A board at its place in a picture.
#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) puzzle: Puzzle,
    pub(crate) style: Style,
    pub(crate) corner: [f64; 2],
    pub(crate) pitch: [f64; 2],
}

impl Board {
    /// The pixels between two numbers of columns and two of rows, counted from the board's corner.
    pub(crate) fn area(&self, [left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> Rect {
        let at =
            |axis: usize, cells: f64| (self.corner[axis] + cells * self.pitch[axis]).round() as u32;
        Rect {
            left: at(0, left),
            top: at(1, top),
            right: at(0, right),
            bottom: at(1, bottom),
        }
    }

    pub(crate) fn side(&self) -> f64 {
        self.puzzle.rows() as f64
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.area([0.0, self.side()], [0.0, self.side()])
    }
}

pub(crate) struct Scene {
    pub(crate) rng: Xoshiro256PlusPlus,
    pub(crate) picture: RgbImage,
    pub(crate) page: Rgb,
}

impl Scene {
    pub(crate) fn new(seed: u64, width: u32, height: u32) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let page = Rgb::hex(*PAGES.choose(&mut rng).unwrap());
        let picture = RgbImage::from_pixel(width, height, image::Rgb(page.0));
        Self { rng, picture, page }
    }

    /// A square board of any style, perhaps in mid-game, that fits in `width` pixels each way.
    pub(crate) fn any_board(&mut self, corner: [f64; 2], width: f64) -> Board {
        let rng = &mut self.rng;
        let side = rng.random_range(6..=(width as usize / 20).min(20));
        let colors = rng.random_range(4..=7);
        let mut palette = COLORS.map(Rgb::hex);
        palette.shuffle(rng);
        let cells: Vec<u8> = (0..side * side)
            .map(|_| rng.random_range(0..colors))
            .collect();
        let fresh = Puzzle::new(cells.chunks(side)).unwrap();
        let mut position = Position::new(&fresh.with_palette(palette[..colors.into()].to_vec()));
        let flooded = rng.random_range(-0.4..0.5) * cells.len() as f64;
        while (position.flooded() as f64) < flooded {
            position.apply((position.color() + 1) % colors).unwrap();
        }
        let squeeze = *[1.0, 1.0, 1.0, 0.85, 0.7].choose(rng).unwrap();
        Board {
            puzzle: position.current().clone(),
            style: *Style::ALL.choose(rng).unwrap(),
            corner,
            pitch: [squeeze * width / side as f64, width / side as f64],
        }
    }

    pub(crate) fn draw(&mut self, board: &Board) {
        for (x, y) in board.bounds().points() {
            let [across, down] = [(0, x), (1, y)].map(|(axis, at)| {
                let cells = (f64::from(at) + 0.5 - board.corner[axis]) / board.pitch[axis];
                cells.clamp(0.0, board.side() - 1e-6)
            });
            let color =
                board.puzzle.colors()[down as usize * board.puzzle.columns() + across as usize];
            let offset = [across.fract() - 0.5, down.fract() - 0.5];
            let paint = board.style.paint(color, board.puzzle.rgb(color), offset);
            self.picture[(x, y)].0 = paint.unwrap_or(self.page).0;
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, color: Rgb) {
        for point in area
            .intersection(Rect::of_size(self.picture.dimensions()))
            .points()
        {
            self.picture[point].0 = color.0;
        }
    }

    /// A frame around a board, in a color that no cell has.
    pub(crate) fn frame(&mut self, board: &Board) {
        let thickness = self.rng.random_range(1..30);
        let color = Rgb::hex(*PAGES.choose(&mut self.rng).unwrap());
        self.fill(board.bounds().grown(thickness), color);
    }

    /// A button for each color, under a board and `gap` cells from it.
    pub(crate) fn buttons(&mut self, board: &Board, gap: f64, spacing: f64) {
        let width = board.side() / board.puzzle.palette().len() as f64;
        let top = board.side() + gap;
        let height = self.rng.random_range(0.8..1.6);
        for (left, &color) in (0..)
            .map(|at| f64::from(at) * width)
            .zip(board.puzzle.palette())
        {
            let across = [left + spacing * width, left + (1.0 - spacing) * width];
            self.fill(board.area(across, [top, top + height]), color);
        }
    }

    /// Panels and lines of print, all over the picture.
    pub(crate) fn clutter(&mut self) {
        let (width, height) = self.picture.dimensions();
        for _ in 0..30 {
            let [x, y] = [width, height].map(|length| self.rng.random_range(0..length));
            let size = [400, 200].map(|most| self.rng.random_range(10..most));
            let color = Rgb(self.rng.random());
            self.fill(Rect::of_size(size.into()).moved_by(x, y), color);
            let at = [x + size[0] / 2, y + size[1] / 2].map(|at| at as f32);
            vision::draw_number(
                &mut self.picture,
                self.rng.random(),
                at,
                14.0,
                color.ink().0,
            );
        }
    }

    /// A photo of the picture: turned, in perspective, lit from one side, and noisy.
    pub(crate) fn photograph(&mut self, width: u32, height: u32) -> RgbImage {
        let (rng, page) = (&mut self.rng, &self.picture);
        let (sin, cos) = rng.random_range(-0.25_f32..0.25).sin_cos();
        let [tilt, lamp] =
            [0.2_f32, 0.2].map(|most| [(); 2].map(|()| rng.random_range(-most..most)));
        let [across, down] = [page.width(), page.height()].map(|length| length as f32);
        RgbImage::from_fn(width, height, |x, y| {
            let [x, y] = [(x, width), (y, height)]
                .map(|(at, all)| (at as f32 - all as f32 / 2.0) / width as f32);
            let scale = 1.4 * across / (1.0 + tilt[0] * x + tilt[1] * y);
            let [u, v] = [cos * x - sin * y, sin * x + cos * y].map(|at| at * scale);
            let seen =
                image::imageops::interpolate_bilinear(page, u + across / 2.0, v + down / 2.0);
            let light = 0.8 + lamp[0] * x + lamp[1] * y;
            let lit = |level| (f32::from(level) * light + rng.random_range(5.0..13.0)) as u8;
            image::Rgb(seen.map_or([110, 80, 60], |pixel| pixel.0).map(lit))
        })
    }

    /// The picture, saved as a JPEG one time in three.
    pub(crate) fn saved(mut self) -> RgbImage {
        if self.rng.random_ratio(2, 3) {
            return self.picture;
        }
        let mut bytes = Vec::new();
        let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 85);
        self.picture.write_with_encoder(encoder).unwrap();
        vision::decode(&bytes).unwrap()
    }
}
