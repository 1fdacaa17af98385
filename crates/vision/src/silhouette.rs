//! Telling a figure from its ground.

use std::path::Path;

use image::{DynamicImage, GenericImageView, RgbImage};
use ndarray::Array2;

use crate::{DecodeError, codec, luma, morphology, simd};

/// Colors that differ by less than this in every channel are never told apart.
pub(crate) const LEAST_CONTRAST: u8 = 20;
/// Neighbors that differ by more than this are on an edge, where colors are blends.
const FLAT: u8 = 6;
/// A pixel less opaque than this is clear.
const FAINT: u8 = 32;
/// About this many rows are looked at to choose the threshold.
const SAMPLED_ROWS: usize = 256;

/// Which side of a picture is the figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Whatever differs from the color along the frame.
    #[default]
    Auto,
    /// Whatever differs from the lightest color along the frame.
    Dark,
    /// Whatever differs from the darkest color along the frame.
    Light,
}

/// Why a picture has no silhouette.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SilhouetteError {
    /// The bytes are not a picture that can be read.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// Nothing stands out from the ground.
    #[error("the picture is blank, or filled with one color: no figure stands out from a ground")]
    Blank,
}

/// Finds silhouettes: dark or light, in one color or many, or on a transparent ground.
///
/// Nothing is cleaned unless asked for, as a hole or a small part may be meant.
///
/// ```
/// use vision::Silhouetter;
/// use vision::image::{Rgb, RgbImage};
///
/// // A light square with a crack down its middle, and a speck beside it.
/// let picture = RgbImage::from_fn(40, 40, |x, y| match (x, y) {
///     (10..20 | 21..30, 10..30) | (3, 3) => Rgb([250, 220, 90]),
///     _ => Rgb([20, 20, 60]),
/// });
/// let mask = Silhouetter::new().cracks(1).specks(1).find(&picture)?;
/// assert!(mask[[15, 20]] && !mask[[3, 3]]);
/// # Ok::<(), vision::SilhouetteError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Silhouetter {
    ink: Ink,
    cracks: u8,
    specks: u8,
    fill_holes: bool,
}

/// The figure's pixels, by a default [`Silhouetter`].
///
/// # Errors
/// If the picture is all one color.
pub fn silhouette(picture: &RgbImage) -> Result<Array2<bool>, SilhouetteError> {
    Silhouetter::new().find(picture)
}

impl Silhouetter {
    /// One that works out which side is the figure, and leaves it as drawn.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which side is the figure, for a picture cropped so tightly that the frame misleads.
    pub fn ink(mut self, ink: Ink) -> Self {
        self.ink = ink;
        self
    }

    /// Closes cracks up to twice `radius` pixels wide.
    pub fn cracks(mut self, radius: u8) -> Self {
        self.cracks = radius;
        self
    }

    /// Removes specks and hairs up to twice `radius` pixels wide.
    pub fn specks(mut self, radius: u8) -> Self {
        self.specks = radius;
        self
    }

    /// Fills the ground that does not reach the frame, which makes a line drawing solid.
    ///
    /// ```
    /// use vision::Silhouetter;
    /// use vision::image::{Rgb, RgbImage};
    ///
    /// let is_line = |x: u32, y: u32| x.abs_diff(10).max(y.abs_diff(10)) == 5;
    /// let ring = RgbImage::from_fn(21, 21, |x, y| Rgb([if is_line(x, y) { 0 } else { 255 }; 3]));
    /// let area = |fill| Silhouetter::new().fill_holes(fill).find(&ring).map(|mask| mask.mapv(u32::from).sum());
    /// assert_eq!((area(false)?, area(true)?), (40, 121));
    /// # Ok::<(), vision::SilhouetteError>(())
    /// ```
    pub fn fill_holes(mut self, fill: bool) -> Self {
        self.fill_holes = fill;
        self
    }

    /// [Reads](Self::read) a file.
    ///
    /// # Errors
    /// If [`open`](crate::open) would fail, or the picture is all one color.
    pub fn open(
        &self,
        path: impl AsRef<Path>,
    ) -> Result<(RgbImage, Array2<bool>), SilhouetteError> {
        self.read(&codec::read(path.as_ref())?)
    }

    /// The upright picture in a PNG, JPEG, WebP, GIF or BMP file, and its figure.
    ///
    /// On a transparent ground the figure is whatever is opaque, unless the [`Ink`] is given. The
    /// picture then has a backdrop on which the figure shows.
    ///
    /// # Errors
    /// If [`decode`](crate::decode) would fail, or the picture is all one color.
    pub fn read(&self, bytes: &[u8]) -> Result<(RgbImage, Array2<bool>), SilhouetteError> {
        let stored = codec::decode_upright(bytes)?;
        let is_cut_out = self.ink == Ink::Auto && has_clear_ground(&stored);
        let cut_out = is_cut_out.then(|| opaque_part(&stored));
        let is_light = (cut_out.as_ref()).map_or(self.ink == Ink::Light, |&(_, is_light)| is_light);
        let picture = codec::laid_over(stored, if is_light { 0 } else { u8::MAX });
        let mask = match cut_out {
            Some((mask, _)) => self.clean(mask)?,
            None => self.find(&picture)?,
        };
        Ok((picture, mask))
    }

    /// The figure's pixels.
    ///
    /// # Errors
    /// If the picture is all one color.
    pub fn find(&self, picture: &RgbImage) -> Result<Array2<bool>, SilhouetteError> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        if width == 0 || height == 0 {
            return Err(SilhouetteError::Blank);
        }
        let pixels = &picture.as_chunks::<3>().0[..width * height];
        let frame = frame(width, height).map(|(y, x)| pixels[y * width + x]);
        let (ground, noise) = ground(frame.collect(), self.ink);
        let threshold = threshold(pixels, width, ground, noise);
        let mut ink = vec![false; pixels.len()];
        simd::map(pixels, &mut ink, move |pixel| {
            contrast(pixel, ground) > threshold
        });
        let mask = Array2::from_shape_vec((height, width), ink);
        self.clean(mask.map_err(|_| SilhouetteError::Blank)?)
    }

    fn clean(self, mut mask: Array2<bool>) -> Result<Array2<bool>, SilhouetteError> {
        if self.cracks > 0 {
            mask = morphology::close(&mask, self.cracks);
        }
        if self.fill_holes {
            mask = without_holes(&mask);
        }
        if self.specks > 0 {
            mask = morphology::open(&mask, self.specks);
        }
        let has_ink = mask.fold(false, |has_ink, &ink| has_ink | ink);
        has_ink.then_some(mask).ok_or(SilhouetteError::Blank)
    }
}

/// The outermost pixels, as `(y, x)`.
fn frame(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    let rows = (0..width).flat_map(move |x| [(0, x), (height - 1, x)]);
    rows.chain((0..height).flat_map(move |y| [(y, 0), (y, width - 1)]))
}

/// The color along the frame of a picture that has pixels.
pub(crate) fn frame_color(picture: &RgbImage, ink: Ink) -> [u8; 3] {
    let frame = frame(picture.width() as usize, picture.height() as usize);
    let colors = frame.map(|(y, x)| picture[(x as u32, y as u32)].0);
    ground(colors.collect(), ink).0
}

/// The most that two colors differ in any channel.
#[inline]
pub(crate) fn contrast(a: [u8; 3], b: [u8; 3]) -> u8 {
    (a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]))).max(a[2].abs_diff(b[2]))
}

/// The ground's color, and how far from it the ground itself strays.
fn ground(mut frame: Vec<[u8; 3]>, ink: Ink) -> ([u8; 3], u8) {
    frame.sort_unstable_by_key(|color| (color.map(u32::from).iter().sum::<u32>(), *color));
    // A figure may touch much of the frame. Dark on light is the commoner, so it wins a close call.
    let percentile = match ink {
        Ink::Auto => 65,
        Ink::Dark => 99,
        Ink::Light => 0,
    };
    let ground = frame[frame.len() * percentile / 100];
    let strays = frame.iter().map(|&color| contrast(color, ground));
    let mut strays: Vec<u8> = strays.filter(|&stray| stray < 3 * LEAST_CONTRAST).collect();
    strays.sort_unstable();
    let noise = strays[strays.len() * 9 / 10];
    (ground, LEAST_CONTRAST.max(noise + noise / 2))
}

/// Halfway to the palest color that the figure has much of.
fn threshold(pixels: &[[u8; 3]], width: usize, ground: [u8; 3], noise: u8) -> u8 {
    let rows = pixels
        .chunks(width)
        .step_by(1 + pixels.len() / width / SAMPLED_ROWS);
    let mut counts = [0_usize; 256];
    for three in rows.flat_map(|row| row.windows(3)) {
        let level = contrast(three[1], ground);
        if level > noise && contrast(three[0], three[1]).max(contrast(three[1], three[2])) <= FLAT {
            counts[usize::from(level)] += 1;
        }
    }
    let (total, mut seen) = (counts.iter().sum::<usize>(), 0);
    let palest = counts.iter().position(|count| {
        seen += count;
        seen * 25 > total
    });
    noise.max((palest.unwrap_or(0) / 2) as u8)
}

fn has_clear_ground(picture: &DynamicImage) -> bool {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let is_clear = |&(y, x): &(usize, usize)| picture.get_pixel(x as u32, y as u32)[3] < FAINT;
    // A card with rounded corners is not a transparent ground.
    picture.color().has_alpha()
        && width * height > 0
        && 2 * frame(width, height).filter(is_clear).count() > width + height
}

/// The pixels that are at least half as opaque as any, and whether most of them are light.
fn opaque_part(picture: &DynamicImage) -> (Array2<bool>, bool) {
    let converted;
    let picture = match picture {
        DynamicImage::ImageRgba8(picture) => picture,
        other => {
            converted = other.to_rgba8();
            &converted
        }
    };
    let (pixels, _) = picture.as_chunks::<4>();
    let most = pixels.iter().map(|pixel| pixel[3]).max().unwrap_or(0);
    let least = FAINT.max(most.div_ceil(2));
    let width = picture.width() as usize;
    let size = (picture.height() as usize, width);
    let mask = Array2::from_shape_fn(size, |(y, x)| pixels[y * width + x][3] >= least);
    let sampled = pixels.iter().step_by(61).filter(|pixel| pixel[3] >= least);
    let lead = sampled.map(|&[r, g, b, _]| if luma([r, g, b]) > 200 { 1 } else { -1 });
    (mask, lead.sum::<i64>() > 0)
}

fn without_holes(mask: &Array2<bool>) -> Array2<bool> {
    let (height, width) = mask.dim();
    let mut filled = Array2::from_elem(mask.dim(), true);
    let mut pending: Vec<_> = frame(width, height).collect();
    while let Some((y, x)) = pending.pop() {
        if mask.get((y, x)) == Some(&false) && std::mem::take(&mut filled[(y, x)]) {
            pending.extend([
                (y + 1, x),
                (y, x + 1),
                (y.wrapping_sub(1), x),
                (y, x.wrapping_sub(1)),
            ]);
        }
    }
    filled
}
