//! The bilateral filter. imageproc's is scalar, and darkens flat areas by truncating; the `peers`
//! benchmark measures the two side by side.

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u32x16};
use image::RgbImage;

const LANES: usize = 16;

/// A weight is 2 to the power of some `-e`. Between 512 and 1024, the low 23 bits of a float hold
/// 9 bits of whole number and 14 of fraction. So shifting `UNIT - e` left by 9 turns its whole
/// number into an exponent and its fraction into a mantissa: the power, to within 6%.
const UNIT: f32 = 512.0 + 127.0;
/// Smaller weights would lead to subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = UNIT - 40.0;

/// A filter that smooths grain and noise, and keeps edges sharp.
///
/// Each pixel becomes a mean of the square around it, weighted by a Gaussian of the distance in
/// space and another of the distance in RGB. Pixels beyond the edge repeat the edge. The widest
/// vector instructions of the machine are chosen at run time, and all give the same bytes.
///
/// ```
/// use vision::Bilateral;
/// use vision::image::{Rgb, RgbImage};
///
/// let mut picture = RgbImage::from_fn(20, 20, |x, _| Rgb([if x < 10 { 40 } else { 200 }; 3]));
/// picture.put_pixel(4, 4, Rgb([50; 3]));
/// let smooth = Bilateral::new(3).apply(&picture);
/// assert_eq!(smooth[(4, 4)], Rgb([40; 3])); // the speck is gone
/// assert_eq!(smooth[(10, 4)], Rgb([200; 3])); // the edge is not
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bilateral {
    radius: u8,
    spatial_sigma: f32,
    color_sigma: f32,
}

impl Bilateral {
    /// A filter that reaches `radius` pixels each way. Its time grows with the radius squared.
    pub fn new(radius: u8) -> Self {
        Self {
            radius,
            spatial_sigma: f32::from(radius.max(1)),
            color_sigma: 30.0,
        }
    }

    /// How fast weights fall with distance, in pixels: the radius by default.
    #[must_use]
    pub fn spatial_sigma(mut self, sigma: f32) -> Self {
        self.spatial_sigma = usable(sigma);
        self
    }

    /// How fast weights fall with a difference in color, in levels: 30 by default. Differences
    /// below this are smoothed, and those over three times as large are kept.
    #[must_use]
    pub fn color_sigma(mut self, sigma: f32) -> Self {
        self.color_sigma = usable(sigma);
        self
    }

    /// The filtered picture.
    pub fn apply(&self, picture: &RgbImage) -> RgbImage {
        self.apply_with(Level::new(), picture)
    }

    fn apply_with(&self, level: Level, picture: &RgbImage) -> RgbImage {
        let mut smooth = RgbImage::new(picture.width(), picture.height());
        if !smooth.is_empty() {
            dispatch!(level, simd => self.filter(simd, picture, &mut smooth));
        }
        smooth
    }

    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, picture: &RgbImage, smooth: &mut RgbImage) {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let radius = usize::from(self.radius);
        let source_row = |y: usize| {
            let y = y.saturating_sub(radius).min(height - 1);
            &picture.as_chunks::<3>().0[y * width..][..width]
        };
        // In these units, a squared distance between colors is the exponent of its weight.
        let scale = (LOG2_E / 2.0).sqrt() / self.color_sigma;
        let spatial = self.spatial_exponents();

        let mut window = vec![Row::new(width, radius); 2 * radius + 1];
        for (y, row) in window[1..].iter_mut().enumerate() {
            row.load(source_row(y), radius, scale);
        }
        let mut means = Row::new(width, 0);
        for (y, out) in smooth.as_chunks_mut::<3>().0.chunks_mut(width).enumerate() {
            window.rotate_left(1);
            window[2 * radius].load(source_row(y + 2 * radius), radius, scale);
            for x in (0..width).step_by(LANES) {
                let mean = weighted_mean(simd, &window, &spatial, x);
                for (plane, mean) in means.0.iter_mut().zip(mean) {
                    mean.store_slice(&mut plane[x..x + LANES]);
                }
            }
            means.store(out, scale.recip());
        }
    }

    /// [`UNIT`] less the spatial part of the exponent, for each place in the window.
    fn spatial_exponents(&self) -> Vec<Vec<f32>> {
        let offsets = -i32::from(self.radius)..=i32::from(self.radius);
        let scale = LOG2_E / 2.0 / self.spatial_sigma.powi(2);
        let row = |dy: i32| {
            offsets
                .clone()
                .map(|dx| UNIT - scale * (dx * dx + dy * dy) as f32)
                .collect()
        };
        offsets.clone().map(row).collect()
    }
}

/// Zero, negative and NaN sigmas mean no smoothing.
fn usable(sigma: f32) -> f32 {
    if sigma > 1e-3 { sigma.min(1e6) } else { 1e-3 }
}

/// A row of pixels as three planes, padded on both sides.
#[derive(Clone)]
struct Row([Vec<f32>; 3]);

impl Row {
    fn new(width: usize, padding: usize) -> Self {
        Self(std::array::from_fn(|_| {
            vec![0.0; width.next_multiple_of(LANES) + 2 * padding]
        }))
    }

    #[inline(always)]
    fn load(&mut self, pixels: &[[u8; 3]], padding: usize, scale: f32) {
        let [reds, greens, blues] = &mut self.0;
        let planes = reds[padding..]
            .iter_mut()
            .zip(&mut greens[padding..])
            .zip(&mut blues[padding..]);
        for (((r, g), b), pixel) in planes.zip(pixels) {
            *r = f32::from(pixel[0]) * scale;
            *g = f32::from(pixel[1]) * scale;
            *b = f32::from(pixel[2]) * scale;
        }
        let end = padding + pixels.len();
        for plane in &mut self.0 {
            let (first, last) = (plane[padding], plane[end - 1]);
            plane[..padding].fill(first);
            plane[end..].fill(last);
        }
    }

    #[inline(always)]
    fn store(&self, pixels: &mut [[u8; 3]], scale: f32) {
        // Adding 2^23 rounds to a whole number in the low bits. Unlike a cast, it vectorizes.
        let round = |level: f32| (level * scale + 8_388_608.0).to_bits() as u8;
        let [reds, greens, blues] = &self.0;
        for (pixel, ((&r, &g), &b)) in pixels.iter_mut().zip(reds.iter().zip(greens).zip(blues)) {
            *pixel = [round(r), round(g), round(b)];
        }
    }
}

/// The filtered colors of the pixels from `x` on, in the middle row of the window.
#[inline(always)]
fn weighted_mean<S: Simd>(
    simd: S,
    window: &[Row],
    spatial: &[Vec<f32>],
    x: usize,
) -> [f32x16<S>; 3] {
    let radius = window.len() / 2;
    let [reds, greens, blues] = &window[radius].0;
    let red = f32x16::from_slice(simd, &reds[x + radius..][..LANES]);
    let green = f32x16::from_slice(simd, &greens[x + radius..][..LANES]);
    let blue = f32x16::from_slice(simd, &blues[x + radius..][..LANES]);
    let negligible = f32x16::splat(simd, NEGLIGIBLE);

    // Summing differences from the center leaves a flat area exactly as it was.
    let mut total = f32x16::splat(simd, 0.0);
    let (mut red_sum, mut green_sum, mut blue_sum) = (total, total, total);
    for (Row([reds, greens, blues]), exponents) in window.iter().zip(spatial) {
        let neighbors = reds[x..]
            .windows(LANES)
            .zip(greens[x..].windows(LANES))
            .zip(blues[x..].windows(LANES));
        for (((r, g), b), &exponent) in neighbors.zip(exponents) {
            let dr = f32x16::from_slice(simd, r) - red;
            let dg = f32x16::from_slice(simd, g) - green;
            let db = f32x16::from_slice(simd, b) - blue;
            let exponent =
                (f32x16::splat(simd, exponent) - dr * dr - (dg * dg + db * db)).max(negligible);
            let weight: f32x16<S> = (exponent.bitcast::<u32x16<S>>() << 9).bitcast();
            total += weight;
            red_sum += weight * dr;
            green_sum += weight * dg;
            blue_sum += weight * db;
        }
    }
    [
        red + red_sum / total,
        green + green_sum / total,
        blue + blue_sum / total,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_bytes() {
        let picture = RgbImage::from_fn(37, 21, |x, y| {
            image::Rgb([(x * y % 61) as u8, (x * 7) as u8, (y * y) as u8])
        });
        let filter = Bilateral::new(3);
        assert_eq!(
            filter.apply_with(Level::baseline(), &picture),
            filter.apply(&picture)
        );
    }
}
