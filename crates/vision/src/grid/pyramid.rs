//! A picture at every halved size, to be sampled at any scale without aliasing.

use image::RgbImage;
use ndarray::Array2;

use crate::reduce::reduced;
use crate::{Color, Rect};

/// An `[x, y]` in pixels, where the first pixel spans 0 to 1.
pub(super) type Point = [f32; 2];
/// Red, green and blue, from 0 to 255.
pub(super) type Shade = [f32; 3];

const SMALLEST_SIDE: u32 = 16;

pub(super) struct Pyramid<'a> {
    whole: &'a RgbImage,
    halves: Vec<RgbImage>,
}

/// One size of the picture. Its points are still those of the whole.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub(super) picture: &'a RgbImage,
    /// The side of one of its pixels.
    pub(super) scale: f32,
}

impl<'a> Pyramid<'a> {
    pub(super) fn new(whole: &'a RgbImage) -> Self {
        let halves = std::iter::successors(halved(whole), halved).collect();
        Self { whole, halves }
    }

    /// From the largest to the smallest.
    pub(super) fn levels(&self) -> impl Iterator<Item = Level<'_>> {
        let pictures = std::iter::once(self.whole).chain(&self.halves);
        pictures.zip(0..).map(|(picture, depth)| Level {
            picture,
            scale: (1_u32 << depth) as f32,
        })
    }

    /// The level of which samples `step` apart miss no pixel.
    pub(super) fn level_for(&self, step: f32) -> Level<'_> {
        let fits = |level: &Level<'_>| level.scale <= (1.3 * step).max(1.0);
        let level = self.levels().take_while(fits).last();
        level.expect("the whole picture always fits")
    }

    /// How far a point lies inside the picture; negative outside.
    pub(super) fn depth_of(&self, [x, y]: Point) -> f32 {
        let (width, height) = self.whole.dimensions();
        x.min(y).min(width as f32 - x).min(height as f32 - y)
    }

    /// The color of every pixel around a quadrilateral, if they all have one, as most of a screen's do.
    pub(super) fn only_color(&self, quad: Quad) -> Option<Color> {
        let pixels = quad
            .0
            .map(|[x, y]| Rect::of_size((1, 1)).moved_by(x as u32, y as u32));
        let bounds = pixels.into_iter().reduce(Rect::union)?;
        let color = self.whole.get_pixel_checked(bounds.left, bounds.top)?.0;
        self.whole
            .get_pixel_checked(bounds.right - 1, bounds.bottom - 1)?;
        let due = color.repeat(bounds.width() as usize);
        let start = |y: u32| 3 * (y as usize * self.whole.width() as usize + bounds.left as usize);
        let mut rows = (bounds.top..bounds.bottom).map(|y| &self.whole.as_raw()[start(y)..]);
        rows.all(|row| row.starts_with(&due)).then_some(color)
    }

    /// Straightens a quadrilateral into `side` by `side` samples.
    pub(super) fn patch(&self, quad: Quad, side: usize) -> Array2<Shade> {
        self.blurred_patch(quad, side, 1.0)
    }

    /// The same, with each sample spread over about `blur` samples each way.
    pub(super) fn blurred_patch(&self, quad: Quad, side: usize, blur: f32) -> Array2<Shade> {
        let [width, height] = quad.size();
        let level = self.level_for(blur * width.min(height) / side as f32);
        let share = |index: usize| (index as f32 + 0.5) / side as f32;
        let column = |x| [0.0, 1.0].map(|down| quad.at([share(x), down]));
        let columns: Vec<[Point; 2]> = (0..side).map(column).collect();
        let mut patch = Array2::default((side, side));
        for (y, mut row) in patch.outer_iter_mut().enumerate() {
            let down = share(y);
            for (shade, &[top, bottom]) in row.iter_mut().zip(&columns) {
                *shade = level.sample(blend(top, bottom, down));
            }
        }
        patch
    }
}

impl Level<'_> {
    /// The color at a point, by bilinear interpolation. Outside, that of the nearest pixel.
    ///
    /// Most of the time goes here, so two pixels of a row are read and weighed at once.
    #[inline(always)]
    pub(super) fn sample(self, point: Point) -> Shade {
        const PARTS: i64 = 64;
        let (width, height) = self.picture.dimensions();
        let split = |at: f32, length: u32| {
            let at = i64::from((at * (PARTS as f32 / self.scale)) as i32) - PARTS / 2;
            let at = at.max(0).min(i64::from(length - 1) * PARTS) as usize;
            (at / PARTS as usize, (at % PARTS as usize) as u16)
        };
        let ((left, across), (top, down)) = (split(point[0], width), split(point[1], height));
        let start = 3 * (top * width as usize + left);
        let (upper, lower) = (self.bytes(start), self.bytes(start + 3 * width as usize));
        let mut mixed = [0_u16; 8];
        for (mix, (upper, lower)) in mixed.iter_mut().zip(upper.into_iter().zip(lower)) {
            *mix = u16::from(upper) * (PARTS as u16 - down) + u16::from(lower) * down;
        }
        let level = |at: usize| f32::from(mixed[at]) / PARTS as f32;
        let share = f32::from(across) / PARTS as f32;
        blend(
            [level(0), level(1), level(2)],
            [level(3), level(4), level(5)],
            share,
        )
    }

    /// Eight bytes of the picture, with zeros past its end.
    #[inline(always)]
    fn bytes(self, start: usize) -> [u8; 8] {
        let rest = self.picture.as_raw().get(start..).unwrap_or_default();
        let padded = || std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
        rest.first_chunk().copied().unwrap_or_else(padded)
    }
}

/// Four corners, clockwise from the top left.
#[derive(Clone, Copy)]
pub(super) struct Quad(pub(super) [Point; 4]);

impl Quad {
    /// The point at a share of the way across and a share of the way down.
    pub(super) fn at(self, [across, down]: [f32; 2]) -> Point {
        let [a, b, c, d] = self.0;
        blend(blend(a, b, across), blend(d, c, across), down)
    }

    /// The part between two such points.
    pub(super) fn part(self, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Self {
        Self([[left, top], [right, top], [right, bottom], [left, bottom]].map(|at| self.at(at)))
    }

    /// The width and the height.
    pub(super) fn size(self) -> [f32; 2] {
        [1, 3].map(|corner| distance(self.0[0], self.0[corner]))
    }
}

pub(super) fn distance<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    crate::color::squared_distance(&a, &b).sqrt()
}

pub(super) fn dot<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn blend<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    let mut between = from;
    for (at, to) in between.iter_mut().zip(to) {
        *at += share * (to - *at);
    }
    between
}

fn halved(picture: &RgbImage) -> Option<RgbImage> {
    let (width, height) = (picture.width() / 2, picture.height() / 2);
    let area = Rect::of_size((2 * width, 2 * height));
    (width.min(height) >= SMALLEST_SIDE).then(|| reduced(picture, area, 2))
}
