//! Evidence for families of evenly spaced lines, from which a lattice can be fitted.

use image::RgbImage;

use crate::Rect;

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
        let small = Shrunk::new(picture, area, block as usize);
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
            .map(|strength| strength.max(0.0).cbrt())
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
    fn new(picture: &RgbImage, area: Rect, block: usize) -> Self {
        let (width, height) = (
            area.width() as usize / block,
            area.height() as usize / block,
        );
        let mut planes = std::array::from_fn(|_| Vec::with_capacity(width * height));
        let mut column_sums = vec![0_u32; 3 * width * block];
        let share = 1.0 / (block * block) as f32;
        for top in (area.top as usize..)
            .step_by(block)
            .take(if width > 0 { height } else { 0 })
        {
            column_sums.fill(0);
            for y in top..top + block {
                let row =
                    &picture.as_raw()[3 * (y * picture.width() as usize + area.left as usize)..];
                for (sum, &level) in column_sums.iter_mut().zip(row) {
                    *sum += u32::from(level);
                }
            }
            for (channel, plane) in planes.iter_mut().enumerate() {
                let mean = |sums: &[[u32; 3]]| {
                    sums.iter().map(|sum| sum[channel]).sum::<u32>() as f32 * share
                };
                plane.extend(column_sums.as_chunks().0.chunks(block).map(mean));
            }
        }
        Self {
            planes,
            width,
            height,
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
        let inner = self.width - 2;
        let (mut across, mut along) = (vec![0.0; inner], vec![0.0; inner]);

        for y in 1..self.height - 1 {
            across.fill(0.0);
            along.fill(0.0);
            for plane in &self.planes {
                let row = |y: usize, x: usize| &plane[y * self.width + x..][..inner];
                let (left, right, above, below) =
                    (row(y, 0), row(y, 2), row(y - 1, 1), row(y + 1, 1));
                for x in 0..inner {
                    let (dx, dy) = (right[x] - left[x], below[x] - above[x]);
                    across[x] += (dx * nx + dy * ny).abs();
                    along[x] += (dx * ny - dy * nx).abs();
                }
            }
            for (x, (across, along)) in (1..).zip(across.iter().zip(&along)) {
                // Noise changes as much along a line as across it, and so cancels.
                let edge = (across - along) / (across + along + HALF_CONTRAST);
                let place = x as f32 * nx + y as f32 * ny - first;
                let line = place as u32;
                let beyond = place - line as f32;
                sums[line as usize] += edge * (1.0 - beyond);
                sums[line as usize + 1] += edge * beyond;
            }
        }
        (sums, first)
    }
}
