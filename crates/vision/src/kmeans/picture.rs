//! k-means on a picture's histogram: some thousands of weighted points instead of a million.

use image::{Rgb, RgbImage};
use ndarray::{Array2, aview2};

use super::histogram::{Labeler, histogram, mean_color};
use super::lloyd::Points;
use super::{ClusterError, KMeans, Start};
use crate::{Color, ColorSpace};

const MOST_COLORS: usize = 256;
/// An automatic count does not tell apart colors that are nearer than this.
const LEAST_GAP: f32 = 10.0;

/// Reduces a picture to a few colors.
///
/// Colors that agree in the top five bits of every channel are clustered as one point, at their
/// mean. So two colors less than 8 levels apart in every channel may not get a cluster each.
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

        let centers: Vec<_> = (clusters.centers().outer_iter())
            .map(|row| [row[0], row[1], row[2]])
            .collect();
        let mut labeler = Labeler::new(self.space, &centers);
        for ((bin, point), &label) in bins.iter().zip(&points).zip(clusters.labels()) {
            labeler.learn(bin.index, point, label);
        }
        let labels = labeler.labels(pixels);
        let palette = (0..centers.len()).map(|cluster| {
            let assigned = bins.iter().zip(clusters.labels());
            let members = assigned
                .filter(|&(_, &label)| label == cluster)
                .map(|(bin, _)| bin);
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
    pub(crate) fn new(palette: Vec<Color>, labels: Array2<u8>) -> Self {
        Self { palette, labels }
    }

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
