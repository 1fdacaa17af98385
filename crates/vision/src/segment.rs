//! From a picture of colored areas to its region graph, with no lattice assumed.

use image::{Rgb, RgbImage};
use ndarray::{Array2, ArrayRef2};
use petgraph::unionfind::UnionFind;

use crate::regions::{NO_REGION, borders, number_regions};
use crate::{Bilateral, ClusterError, ColorKMeans, Quantized, RegionGraph, Tiling, morphology};

/// Finds the regions of a picture with a default [`Segmenter`].
///
/// ```
/// use vision::image::{Rgb, RgbImage};
///
/// let checkers = RgbImage::from_fn(200, 200, |x, y| {
///     let noise = ((x * 7 + y * 13) % 23) as u8;
///     if (x < 100) == (y < 100) { Rgb([200 + noise, 40, 40]) } else { Rgb([30, 60 + noise, 160]) }
/// });
/// let found = vision::segment(&checkers)?;
/// // Squares that meet only at the center are neither one region nor neighbors.
/// assert_eq!(found.regions().edges().collect::<Vec<_>>(), [(0, 1), (0, 2), (1, 3), (2, 3)]);
/// # Ok::<(), vision::ClusterError>(())
/// ```
///
/// # Errors
///
/// If the picture is empty.
pub fn segment(picture: &RgbImage) -> Result<Segmentation, ClusterError> {
    Segmenter::new().segment(picture)
}

/// The chain from a picture to its region graph, with settings.
///
/// 1. A [`Bilateral`] filter smooths texture.
/// 2. [`ColorKMeans`] labels each pixel with one of a few colors.
/// 3. Erosion leaves the [`cores`](morphology::cores) of the areas, without specks, thin lines or
///    contacts at a corner. The cores then grow back until they meet.
/// 4. Regions are neighbors if they share more of a border than a corner would give.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{ColorKMeans, Segmenter};
///
/// let (red, blue) = ([200, 0, 0], [0, 0, 200]);
/// let stripes = RgbImage::from_fn(90, 60, |x, _| Rgb(if x / 30 == 1 { blue } else { red }));
/// let found = Segmenter::new().colors(ColorKMeans::seeded(&[red, blue])).segment(&stripes)?;
/// assert_eq!(found.regions().labels().collect::<Vec<_>>(), [0, 1, 0]);
/// # Ok::<(), vision::ClusterError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Segmenter {
    filter: Bilateral,
    colors: ColorKMeans,
    erosion: Option<u8>,
}

impl Default for Segmenter {
    fn default() -> Self {
        Self {
            filter: Bilateral::new(3),
            colors: ColorKMeans::automatic(12),
            erosion: None,
        }
    }
}

impl Segmenter {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The filter: of radius 3 by default.
    #[must_use]
    pub fn filter(mut self, filter: Bilateral) -> Self {
        self.filter = filter;
        self
    }

    /// How the colors are found: automatically by default, up to 12.
    #[must_use]
    pub fn colors(mut self, colors: ColorKMeans) -> Self {
        self.colors = colors;
        self
    }

    /// The radius of the erosion: by default one pixel for every 300 of the picture's shorter
    /// side, from 1 to 8. With radius r, areas under 2r + 5 pixels across count as noise, and
    /// borders under 8r + 8 pixels long as corners.
    #[must_use]
    pub fn erosion(mut self, radius: u8) -> Self {
        self.erosion = Some(radius);
        self
    }

    /// Runs the chain.
    ///
    /// # Errors
    ///
    /// If the picture is empty, or the number of colors is not from 1 to 256.
    pub fn segment(&self, picture: &RgbImage) -> Result<Segmentation, ClusterError> {
        let by_size = (picture.width().min(picture.height()) / 300).clamp(1, 8) as u8;
        let erosion = self.erosion.unwrap_or(by_size);
        let smoothed = self.filter.apply(picture);
        let quantized = self.colors.fit(&smoothed)?;
        let regions =
            clean_regions(quantized.labels(), erosion).with_colors(|x, y| picture[(x, y)].0);
        Ok(Segmentation {
            smoothed,
            quantized,
            regions,
        })
    }
}

/// The result of each stage of a [`Segmenter`].
#[derive(Clone, Debug)]
pub struct Segmentation {
    smoothed: RgbImage,
    quantized: Quantized,
    regions: RegionGraph,
}

impl Segmentation {
    /// The picture after the bilateral filter.
    pub fn smoothed(&self) -> &RgbImage {
        &self.smoothed
    }

    /// The colors that k-means found, and each pixel's among them.
    pub fn quantized(&self) -> &Quantized {
        &self.quantized
    }

    /// The picture after morphology: every region in its color from the palette.
    pub fn cleaned(&self) -> RgbImage {
        RgbImage::from_fn(self.smoothed.width(), self.smoothed.height(), |x, y| {
            let region = self
                .regions
                .region_at(x, y)
                .and_then(|number| self.regions.region(number));
            Rgb(region.map_or([0; 3], |region| {
                self.quantized.palette()[usize::from(region.label())]
            }))
        })
    }

    /// The regions, labeled with their places in the palette. They cover the whole picture.
    pub fn regions(&self) -> &RegionGraph {
        &self.regions
    }
}

fn clean_regions(labels: &ArrayRef2<u8>, erosion: u8) -> RegionGraph {
    /// A core must be more than a fluke of the noise.
    const SMALLEST_CORE: usize = 9;
    let shortest_border = 8 * usize::from(erosion) + 8;

    let cores = morphology::cores(labels, erosion);
    let (mut numbers, colors) = number_regions(&cores, Tiling::Squares, |core| core);
    let mut areas = vec![0; colors.len()];
    for &number in numbers.iter().filter(|&&number| number != NO_REGION) {
        areas[number as usize] += 1;
    }
    if areas.iter().all(|&area| area < SMALLEST_CORE) {
        // The picture is all fine detail, as pixel art is, so none of that is noise.
        return RegionGraph::from_labels(labels);
    }
    numbers.mapv_inplace(|number| match areas.get(number as usize) {
        Some(&area) if area >= SMALLEST_CORE => number,
        _ => NO_REGION,
    });

    // Growing within its own color first gives a region back its sharp corners. It must not go far,
    // because the blend along an edge between two other colors can look like its own.
    let corner_depth = 3 * usize::from(erosion) + 3;
    grow(&mut numbers, corner_depth, |number, at| {
        colors[number as usize] == labels[at]
    });
    grow(&mut numbers, usize::MAX, |_, _| true);

    // A crease or a run of specks can cut one area's core in two.
    let mut areas = UnionFind::<u32>::new(colors.len());
    for ((a, b), length) in borders(&numbers, Tiling::Squares) {
        if colors[a as usize] == colors[b as usize] && length >= shortest_border {
            areas.union(a, b);
        }
    }
    let areas = areas.into_labeling();
    let (numbers, cores) =
        number_regions(&numbers, Tiling::Squares, |core| Some(areas[core as usize]));
    let colors: Vec<u8> = cores.iter().map(|&core| colors[core as usize]).collect();
    RegionGraph::from_numbers(numbers, &colors, Tiling::Squares)
        .without_borders_under(shortest_border)
}

/// Grows all regions at one pace, for at most so many `steps`, over
/// the unnumbered `(y, x)` that they `may_take`.
fn grow(numbers: &mut Array2<u32>, steps: usize, may_take: impl Fn(u32, (usize, usize)) -> bool) {
    let neighbors = |(y, x): (usize, usize)| {
        [
            (y.wrapping_sub(1), x),
            (y, x.wrapping_sub(1)),
            (y, x + 1),
            (y + 1, x),
        ]
    };
    let mut front = Vec::new();
    for (y, row) in numbers.outer_iter().enumerate() {
        for (x, _) in row
            .iter()
            .enumerate()
            .filter(|&(_, &number)| number == NO_REGION)
        {
            let is_numbered =
                |&at: &(usize, usize)| numbers.get(at).is_some_and(|&number| number != NO_REGION);
            front.extend(neighbors((y, x)).into_iter().filter(is_numbered));
        }
    }
    for _ in 0..steps {
        if front.is_empty() {
            break;
        }
        for from in std::mem::take(&mut front) {
            let number = numbers[from];
            for to in neighbors(from) {
                if numbers.get(to) == Some(&NO_REGION) && may_take(number, to) {
                    numbers[to] = number;
                    front.push(to);
                }
            }
        }
    }
}
