//! k-means on a picture's histogram: some thousands of weighted points instead of a million.

use image::{Rgb, RgbImage};
use ndarray::{Array2, aview2};

use super::lloyd::Points;
use super::{ClusterError, KMeans, Start};
use crate::{Color, ColorSpace};

/// Five bits for each channel.
const BINS: usize = 1 << 15;
const MOST_COLORS: usize = 256;
/// An automatic count does not tell apart colors that are nearer than this.
const LEAST_GAP: f32 = 10.0;

/// Reduces a picture to a few colors.
///
/// Colors that agree in the top five bits of every channel are clustered as one point, at their
/// mean. So two colors less than 8 levels apart in every channel may not be told apart.
///
/// ```
/// use vision::ColorKMeans;
/// use vision::image::{Rgb, RgbImage};
///
/// let flag = RgbImage::from_fn(30, 20, |x, y| match x / 10 {
///     0 => Rgb([0, 140, 70 + y as u8]),
///     1 => Rgb([240, 240, 240]),
///     _ => Rgb([200, 40, 50]),
/// });
/// let colors = ColorKMeans::automatic(8).fit(&flag)?;
/// assert_eq!(colors.palette().len(), 3);
/// assert_eq!(colors.palette()[usize::from(colors.labels()[[0, 29]])], [200, 40, 50]);
/// # Ok::<(), vision::ClusterError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ColorKMeans {
    start: Start<Vec<Color>>,
    space: ColorSpace,
    random_seed: u64,
}

impl ColorKMeans {
    /// Finds `k` colors, darkest first, or fewer if the picture has fewer.
    pub fn new(k: usize) -> Self {
        Self::starting(Start::Count(k))
    }

    /// Starts from known colors, which keep their numbers.
    pub fn seeded(colors: &[Color]) -> Self {
        Self::starting(Start::Seeds(colors.to_vec()))
    }

    /// Chooses the number of colors, up to `most`, as [`KMeans::automatic`] does.
    pub fn automatic(most: usize) -> Self {
        Self::starting(Start::Automatic { most })
    }

    fn starting(start: Start<Vec<Color>>) -> Self {
        Self {
            start,
            space: ColorSpace::default(),
            random_seed: 0,
        }
    }

    /// Measures distances in this space: CIELAB by default.
    #[must_use]
    pub fn space(mut self, space: ColorSpace) -> Self {
        self.space = space;
        self
    }

    /// Seeds the random starts: 0 by default.
    #[must_use]
    pub fn random_seed(mut self, seed: u64) -> Self {
        self.random_seed = seed;
        self
    }

    /// Clusters the picture's colors.
    ///
    /// # Errors
    ///
    /// If the picture is empty, or the number of colors is not from 1 to 256.
    pub fn fit(&self, picture: &RgbImage) -> Result<Quantized, ClusterError> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let pixels = &picture.as_chunks::<3>().0[..width * height];
        let bins = histogram(pixels);
        let points: Vec<_> = bins
            .iter()
            .map(|bin| self.space.point_between(bin.mean))
            .collect();
        let weights = bins.iter().map(|bin| bin.count as f32).collect();
        let clusters = self
            .for_points()?
            .fit_weighted(&Points::new(&aview2(&points), weights)?)?;

        let mut label_of_bin = vec![0; BINS];
        for (bin, &label) in bins.iter().zip(clusters.labels()) {
            label_of_bin[bin.index] = label as u8;
        }
        let labels = pixels
            .iter()
            .map(|&pixel| label_of_bin[bin_of(pixel)])
            .collect();
        let palette = (0..clusters.centers().nrows()).map(|cluster| {
            let members = bins
                .iter()
                .filter(|bin| usize::from(label_of_bin[bin.index]) == cluster);
            mean_color(members).unwrap_or_else(|| match &self.start {
                Start::Seeds(colors) => colors[cluster],
                _ => Color::default(),
            })
        });
        Ok(Quantized {
            palette: palette.collect(),
            labels: Array2::from_shape_vec((height, width), labels)
                .map_err(|_| ClusterError::Empty)?,
        })
    }

    fn for_points(&self) -> Result<KMeans, ClusterError> {
        let (count, kmeans) = match &self.start {
            Start::Count(k) => (*k, KMeans::new(*k)),
            Start::Automatic { most } => (*most, KMeans::automatic(*most)),
            Start::Seeds(colors) => {
                let seeds: Vec<_> = colors
                    .iter()
                    .map(|&color| self.space.point(color))
                    .collect();
                (colors.len(), KMeans::seeded(seeds.into()))
            }
        };
        if count > MOST_COLORS {
            return Err(ClusterError::TooManyColors(count));
        }
        Ok(KMeans {
            least_gap: LEAST_GAP,
            random_seed: self.random_seed,
            ..kmeans
        })
    }
}

/// A picture reduced to a few colors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quantized {
    palette: Vec<Color>,
    labels: Array2<u8>,
}

impl Quantized {
    /// The mean color of each cluster.
    pub fn palette(&self) -> &[Color] {
        &self.palette
    }

    /// Each pixel's place in the palette, indexed `[y, x]`.
    pub fn labels(&self) -> &Array2<u8> {
        &self.labels
    }

    /// The picture in the palette's colors.
    pub fn to_picture(&self) -> RgbImage {
        let (height, width) = self.labels.dim();
        RgbImage::from_fn(width as u32, height as u32, |x, y| {
            Rgb(self.palette[usize::from(self.labels[[y as usize, x as usize]])])
        })
    }
}

struct Bin {
    index: usize,
    count: u32,
    mean: [f32; 3],
}

#[inline]
fn bin_of([r, g, b]: Color) -> usize {
    usize::from(r >> 3) << 10 | usize::from(g >> 3) << 5 | usize::from(b >> 3)
}

/// The bins that hold any pixel.
fn histogram(pixels: &[Color]) -> Vec<Bin> {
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

fn mean_color<'a>(bins: impl Iterator<Item = &'a Bin>) -> Option<Color> {
    let (mut sums, mut count) = ([0.0; 3], 0.0);
    for bin in bins {
        count += f64::from(bin.count);
        for (sum, mean) in sums.iter_mut().zip(bin.mean) {
            *sum += f64::from(bin.count) * f64::from(mean);
        }
    }
    (count > 0.0).then(|| sums.map(|sum| (sum / count).round() as u8))
}
