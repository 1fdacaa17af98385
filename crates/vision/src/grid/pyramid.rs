//! A picture at every halved size, to be sampled at any scale without aliasing.

use image::RgbImage;
use ndarray::Array2;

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

    /// Straightens a quadrilateral into `side` by `side` samples.
    pub(super) fn patch(&self, quad: Quad, side: usize) -> Array2<Shade> {
        self.blurred_patch(quad, side, 1.0)
    }

    /// The same, with each sample spread over about `blur` samples each way.
    pub(super) fn blurred_patch(&self, quad: Quad, side: usize, blur: f32) -> Array2<Shade> {
        let [width, height] = quad.size();
        let level = self.level_for(blur * width.min(height) / side as f32);
        let share = |index: usize| (index as f32 + 0.5) / side as f32;
        Array2::from_shape_fn((side, side), |(y, x)| {
            level.sample(quad.at([share(x), share(y)]))
        })
    }
}

impl Level<'_> {
    /// The color at a point, by bilinear interpolation. Outside, that of the nearest pixel.
    ///
    /// Most of the time goes here, so the three channels are weighed at once, in one integer.
    #[inline(always)]
    pub(super) fn sample(self, point: Point) -> Shade {
        const PARTS: i32 = 64;
        const BITS: usize = 21;
        let (width, height) = self.picture.dimensions();
        let split = |at: f32, length: u32| {
            let at = ((at * (PARTS as f32 / self.scale)) as i32).saturating_sub(PARTS / 2);
            let at = i64::from(at).clamp(0, i64::from(length - 1) * i64::from(PARTS)) as usize;
            let (first, part) = (at / PARTS as usize, at as u64 % PARTS as u64);
            (first, first + usize::from(part > 0), part)
        };
        let (left, right, across) = split(point[0], width);
        let (top, bottom, down) = split(point[1], height);
        let bytes = self.picture.as_raw();
        let pixel = |x: usize, y: usize| {
            let rgb = &bytes[3 * (y * width as usize + x)..][..3];
            u64::from(rgb[0]) | u64::from(rgb[1]) << BITS | u64::from(rgb[2]) << (2 * BITS)
        };
        let mix = |from: u64, to: u64, part: u64| from * (PARTS as u64 - part) + to * part;
        let row = |y| mix(pixel(left, y), pixel(right, y), across);
        let sums = mix(row(top), row(bottom), down);
        let level = |channel: usize| (sums >> (channel * BITS) & ((1 << BITS) - 1)) as i32 as f32;
        [level(0), level(1), level(2)].map(|sum| sum / (PARTS * PARTS) as f32)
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

/// The means of blocks of 2 by 2 pixels. `image`'s `thumbnail` takes several times as long.
fn halved(picture: &RgbImage) -> Option<RgbImage> {
    let (width, height) = (picture.width() / 2, picture.height() / 2);
    if width.min(height) < SMALLEST_SIDE {
        return None;
    }
    let stride = 3 * picture.width() as usize;
    let mut half = RgbImage::new(width, height);
    for (out, rows) in half.rows_mut().zip(picture.chunks_exact(2 * stride)) {
        let [upper, lower] = [0, stride].map(|start| rows[start..].chunks_exact(6));
        for (out, (upper, lower)) in out.zip(upper.zip(lower)) {
            out.0 = std::array::from_fn(|channel| {
                let pair = |row: &[u8]| u16::from(row[channel]) + u16::from(row[channel + 3]);
                ((pair(upper) + pair(lower) + 2) / 4) as u8
            });
        }
    }
    Some(half)
}
