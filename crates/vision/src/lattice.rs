//! Evidence for families of evenly spaced lines, from which a lattice can be fitted.

use image::RgbImage;

use crate::Rect;
use crate::reduce::reduced;
use crate::simd::{self, vectorized};

/// Larger pictures are averaged down to about this many pixels, which also calms their noise.
const WORKING_PIXELS: f64 = 220_000.0;
/// An edge of this contrast, summed over the channels, counts half as much as the sharpest. So a
/// long faint crease outweighs a short bold stroke.
const HALF_CONTRAST: f32 = 20.0;
/// A line is measured against the mean of this many on either side.
const SURROUNDINGS: usize = 6;

/// How much of an edge runs along each of a family of parallel lines.
///
/// A lattice is two or three such families: to fit one, look for the placing at which the sum of
/// their [`comb`](Self::comb)s is greatest.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{EdgeProfile, Rect};
///
/// let stripes = RgbImage::from_fn(300, 50, |x, _| Rgb([(x / 23 % 2 * 90) as u8; 3]));
/// let [upright] = EdgeProfile::measure(&stripes, Rect::of_size((300, 50)), [[1.0, 0.0]]);
/// let score = |pitch: &u8| upright.comb([0.0, 0.0], f64::from(*pitch)) as i64;
/// assert_eq!((15..40).max_by_key(score), Some(23));
/// ```
#[derive(Clone, Debug)]
pub struct EdgeProfile {
    normal: [f64; 2],
    /// How far along the normal the first line lies.
    start: f64,
    resolution: f64,
    strengths: Vec<f32>,
}

impl EdgeProfile {
    /// Measures an area of a picture, for each family of lines. A family is given by its normal:
    /// an `[x, y]` of length 1 that points across the lines.
    pub fn measure<const N: usize>(
        picture: &RgbImage,
        area: Rect,
        normals: [[f64; 2]; N],
    ) -> [Self; N] {
        let area = area.intersection(Rect::of_size(picture.dimensions()));
        let pixels = f64::from(area.width()) * f64::from(area.height());
        let block = (pixels / WORKING_PIXELS).sqrt().round().max(1.0);
        let small = Shrunk::new(picture, area, block as u32);
        let first_center = [area.left, area.top].map(|edge| f64::from(edge) + block / 2.0);
        normals.map(|normal| {
            let (sums, first) = small.project(normal.map(|part| part as f32));
            Self {
                normal,
                start: dot(normal, first_center) + f64::from(first) * block,
                resolution: block,
                strengths: above_surroundings(&sums),
            }
        })
    }

    /// The profile in which a short edge counts nearly as much as a long one.
    pub(crate) fn leveled(&self) -> Self {
        let roots: Vec<f32> = self
            .strengths
            .iter()
            .map(|strength| libm::cbrtf(strength.max(0.0)))
            .collect();
        Self {
            strengths: above_surroundings(&roots),
            ..*self
        }
    }

    /// The distance between measured lines, in pixels. Search in steps of about this size.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The length of clear edge, in pixels, on all the lines that lie a multiple of `pitch` from
    /// the point `through`. It is near zero, or below, for lines placed at random.
    pub fn comb(&self, through: [f64; 2], pitch: f64) -> f64 {
        let pitch = (pitch / self.resolution).max(1.0);
        let mut place =
            ((dot(self.normal, through) - self.start) / self.resolution).rem_euclid(pitch);
        if !place.is_finite() {
            return 0.0;
        }
        let mut total = 0.0;
        // A float converts to 32 bits and back much faster than to 64.
        while let Some(&[before, after, ..]) = self.strengths.get(place as u32 as usize..) {
            total += before + (after - before) * (place - f64::from(place as u32)) as f32;
            place += pitch;
        }
        f64::from(total) * self.resolution
    }

    /// The most that a [`comb`](Self::comb) of this pitch collects, wherever it lies.
    pub(crate) fn best_comb(&self, pitch: f64) -> f64 {
        let pitch = (pitch / self.resolution).max(1.0);
        // All phases are summed at once, which the compiler vectorizes.
        let best_from = |first: f64| {
            let mut totals = vec![0.0; pitch.ceil() as usize];
            let mut place = first;
            while let Some(rest @ [_, next @ ..]) = self.strengths.get(place as u32 as usize..) {
                let beyond = (place - f64::from(place as u32)) as f32;
                for (total, (before, after)) in totals.iter_mut().zip(rest.iter().zip(next)) {
                    *total += before + (after - before) * beyond;
                }
                place += pitch;
            }
            totals.into_iter().fold(0.0, f32::max)
        };
        f64::from(best_from(0.0).max(best_from(0.5))) * self.resolution
    }
}

fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn above_surroundings(sums: &[f32]) -> Vec<f32> {
    let excess = |line: usize| {
        let around =
            &sums[line.saturating_sub(SURROUNDINGS)..sums.len().min(line + SURROUNDINGS + 1)];
        sums[line] - around.iter().sum::<f32>() / around.len() as f32
    };
    (0..sums.len()).map(excess).collect()
}

/// The means of square blocks of a picture, as a plane for each channel.
struct Shrunk {
    planes: [Vec<f32>; 3],
    width: usize,
    height: usize,
}

impl Shrunk {
    fn new(picture: &RgbImage, area: Rect, block: u32) -> Self {
        let whole_blocks = Rect {
            right: area.right - area.width() % block,
            bottom: area.bottom - area.height() % block,
            ..area
        };
        let small = reduced(picture, whole_blocks, block);
        let mut planes = std::array::from_fn(|_| vec![0.0; small.len() / 3]);
        let ([red, green, blue], pixels) = (&mut planes, small.as_chunks::<3>().0);
        simd::map(pixels, red, |[level, _, _]| f32::from(level));
        simd::map(pixels, green, |[_, level, _]| f32::from(level));
        simd::map(pixels, blue, |[_, _, level]| f32::from(level));
        Self {
            planes,
            width: small.width() as usize,
            height: small.height() as usize,
        }
    }

    /// The sum of the edges along each line, and how far along the normal the first line lies.
    fn project(&self, normal: [f32; 2]) -> (Vec<f32>, f32) {
        if self.width < 3 || self.height < 3 {
            return (Vec::new(), 0.0);
        }
        let [nx, ny] = normal.map(|part| part.clamp(-1.0, 1.0));
        let reach = [nx * self.width as f32, ny * self.height as f32];
        let first = reach[0].min(0.0) + reach[1].min(0.0);
        let mut sums = vec![0.0; (reach[0].abs() + reach[1].abs()) as usize + 2];
        let mut edges = vec![0.0; self.width - 2];
        for y in 1..self.height - 1 {
            vectorized(
                #[inline(always)]
                || self.edges_in_row(y, [nx, ny], &mut edges),
            );
            let mut add = |x: usize, edge: f32| {
                let place = x as f32 * nx + y as f32 * ny - first;
                let line = place as u32;
                let beyond = place - line as f32;
                sums[line as usize] += edge * (1.0 - beyond);
                sums[line as usize + 1] += edge * beyond;
            };
            if nx == 0.0 {
                add(0, edges.iter().sum());
            } else {
                // Most of a screen has no edge.
                for (x, &edge) in (1..).zip(&edges).filter(|(_, edge)| **edge != 0.0) {
                    add(x, edge);
                }
            }
        }
        (sums, first)
    }

    /// How much of an edge across the normal each inner pixel of a row is.
    #[inline(always)]
    fn edges_in_row(&self, y: usize, [nx, ny]: [f32; 2], edges: &mut [f32]) {
        let inner = edges.len();
        let rows = |y: usize, x: usize| {
            let row = |channel: usize| &self.planes[channel][y * self.width + x..][..inner];
            [row(0), row(1), row(2)]
        };
        let (left, right, above, below) = (rows(y, 0), rows(y, 2), rows(y - 1, 1), rows(y + 1, 1));
        for x in 0..inner {
            let (mut across, mut along) = (0.0, 0.0);
            for channel in 0..3 {
                let dx = right[channel][x] - left[channel][x];
                let dy = below[channel][x] - above[channel][x];
                across += (dx * nx + dy * ny).abs();
                along += (dx * ny - dy * nx).abs();
            }
            // Noise changes as much along a line as across it, and so cancels.
            edges[x] = (across - along) / (across + along + HALF_CONTRAST);
        }
    }
}
