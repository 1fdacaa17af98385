//! From pixels to bins of like colors, and from clustered bins back to pixels.

use crate::color::squared_distance;
use crate::{Color, ColorSpace};

/// Five bits for each channel.
const BINS: usize = 1 << 15;
const COLORS_PER_BIN: usize = 1 << 9;
/// Few of a bin's colors lie farther than this from its mean, in either color space.
const BIN_RADIUS: f32 = 5.0;

pub(super) struct Bin {
    pub(super) index: usize,
    pub(super) count: u32,
    pub(super) mean: [f32; 3],
}

#[inline]
fn bin_of([r, g, b]: Color) -> usize {
    usize::from(r >> 3) << 10 | usize::from(g >> 3) << 5 | usize::from(b >> 3)
}

/// The bins that hold any pixel.
pub(super) fn histogram(pixels: &[Color]) -> Vec<Bin> {
    // One addition keeps four 16-bit sums: of the three low bits of each channel, and the count.
    // A batch is short enough that none of them overflows into the next.
    const BATCH: usize = u16::MAX as usize / 7;
    let mut packed = vec![0_u64; BINS];
    let mut place_of = vec![u16::MAX; BINS];
    let mut totals: Vec<(usize, [u64; 4])> = Vec::new();
    let mut touched = Vec::new();

    for batch in pixels.chunks(BATCH) {
        for &pixel in batch {
            let (index, [r, g, b]) = (bin_of(pixel), pixel.map(u64::from));
            if packed[index] == 0 {
                touched.push(index);
            }
            packed[index] += (r | g << 16 | b << 32) & 0x7_0007_0007 | 1 << 48;
        }
        for index in touched.drain(..) {
            if place_of[index] == u16::MAX {
                place_of[index] = totals.len() as u16;
                totals.push((index, [0; 4]));
            }
            let sums = std::mem::take(&mut packed[index]);
            for (field, total) in totals[usize::from(place_of[index])]
                .1
                .iter_mut()
                .enumerate()
            {
                *total += sums >> (16 * field) & 0xffff;
            }
        }
    }

    let bin = |(index, sums): (usize, [u64; 4])| {
        let corner = [index >> 10, index >> 5 & 31, index & 31];
        let mean =
            |channel: usize| (corner[channel] * 8) as f32 + sums[channel] as f32 / sums[3] as f32;
        Bin {
            index,
            count: sums[3] as u32,
            mean: std::array::from_fn(mean),
        }
    };
    totals.into_iter().map(bin).collect()
}

pub(super) fn mean_color<'a>(bins: impl Iterator<Item = &'a Bin>) -> Option<Color> {
    let (mut sums, mut count) = ([0.0; 3], 0.0);
    for bin in bins {
        count += f64::from(bin.count);
        for (sum, mean) in sums.iter_mut().zip(bin.mean) {
            *sum += f64::from(bin.count) * f64::from(mean);
        }
    }
    (count > 0.0).then(|| sums.map(|sum| (sum / count).round() as u8))
}

/// Gives each pixel the label of its nearest center. Most bins have one label for all their colors;
/// in those near a boundary, each color is measured when it is first met.
pub(super) struct Labeler<'a> {
    space: ColorSpace,
    centers: &'a [[f32; 3]],
    /// A label, or 256 more than the bin's place in `split_bins`.
    of_bin: Vec<u16>,
    split_bins: Vec<[Option<u8>; COLORS_PER_BIN]>,
}

impl<'a> Labeler<'a> {
    pub(super) fn new(space: ColorSpace, centers: &'a [[f32; 3]]) -> Self {
        Self {
            space,
            centers,
            of_bin: vec![0; BINS],
            split_bins: Vec::new(),
        }
    }

    /// Notes that a bin, whose mean lies at `point`, is nearest to the center `label`.
    pub(super) fn learn(&mut self, bin: usize, point: &[f32; 3], label: usize) {
        let own = &self.centers[label];
        let is_near_boundary = |other: &[f32; 3]| {
            let lead = squared_distance(point, other) - squared_distance(point, own);
            lead < 2.0 * BIN_RADIUS * squared_distance(own, other).sqrt()
        };
        self.of_bin[bin] = label as u16;
        if self.centers.iter().any(is_near_boundary) {
            self.of_bin[bin] = 256 + self.split_bins.len() as u16;
            self.split_bins.push([None; COLORS_PER_BIN]);
        }
    }

    pub(super) fn labels(&mut self, pixels: &[Color]) -> Vec<u8> {
        let label = |&pixel: &Color| {
            let entry = self.of_bin[bin_of(pixel)];
            u8::try_from(entry).unwrap_or_else(|_| self.measure(pixel, usize::from(entry - 256)))
        };
        pixels.iter().map(label).collect()
    }

    #[cold]
    fn measure(&mut self, color: Color, split_bin: usize) -> u8 {
        let [r, g, b] = color.map(|level| usize::from(level & 7));
        *self.split_bins[split_bin][r << 6 | g << 3 | b].get_or_insert_with(|| {
            let point = self.space.point(color);
            let distances = self
                .centers
                .iter()
                .map(|center| squared_distance(&point, center));
            let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            nearest.map_or(0, |(label, _)| label as u8)
        })
    }
}
