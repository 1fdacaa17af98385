//! From a picture of colored areas to its region graph, with no lattice assumed.

mod flat;
mod grow;
mod outlines;
mod warning;

use image::{Rgb, RgbImage};
use ndarray::ArrayRef2;

use self::flat::FlatMap;
use self::grow::{graph, grow, join_alike};
use self::outlines::WideOutlines;
use crate::regions::{NO_REGION, number_regions};
use crate::{Bilateral, ClusterError, ColorKMeans, Quantized, RegionGraph, Tiling, morphology};

pub use warning::SegmentWarning;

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
/// A map in flat colors needs none of the first three, unless its [`colors`](Self::colors) are set. Up
/// to 256 of them are taken as they are, outlines divide regions and are then shared out among them,
/// and borders of a few pixels count. Either way, [`Segmentation::warnings`] says what is in doubt.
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
    colors: Option<ColorKMeans>,
    erosion: Option<u8>,
}

impl Default for Segmenter {
    fn default() -> Self {
        Self {
            filter: Bilateral::new(3),
            colors: None,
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

    /// How the colors are found: by default those of a flat map, or else up to 12 by k-means.
    #[must_use]
    pub fn colors(mut self, colors: ColorKMeans) -> Self {
        self.colors = Some(colors);
        self
    }

    /// The radius of the erosion: by default one pixel for every 300 of the picture's shorter
    /// side, from 1 to 8. With radius r, areas under 2r + 5 pixels across count as noise, and
    /// borders under 8r + 8 pixels long as corners, except in a flat map.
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
        let flat = self.colors.is_none().then(|| FlatMap::of(picture, erosion));
        let mut warnings = Vec::new();
        let (quantized, regions, shortest_border) = if let Some(map) = flat.flatten() {
            warnings.extend((map.left_out > 0).then_some(SegmentWarning::SmallAreas(map.left_out)));
            (map.quantized, map.regions, map.shortest_border)
        } else {
            let automatic = ColorKMeans::automatic(12);
            let quantized = self.colors.as_ref().unwrap_or(&automatic).fit(&smoothed)?;
            let (regions, shortest_border) = clean_regions(quantized.labels(), erosion);
            warnings.extend(warning::mixed_colors(&smoothed, &quantized, &regions));
            (quantized, regions, shortest_border)
        };
        let outlines = WideOutlines::among(&regions);
        warnings.extend(outlines.map(|wide| SegmentWarning::WideOutlines(wide.label)));
        warnings.extend(warning::short_borders(&regions, shortest_border));
        let regions = regions.without_borders_under(shortest_border);
        Ok(Segmentation {
            smoothed,
            quantized,
            regions: regions.with_colors(|x, y| picture[(x, y)].0),
            warnings,
        })
    }
}

/// The result of each stage of a [`Segmenter`].
#[derive(Clone, Debug)]
pub struct Segmentation {
    smoothed: RgbImage,
    quantized: Quantized,
    regions: RegionGraph,
    warnings: Vec<SegmentWarning>,
}

impl Segmentation {
    /// The picture after the bilateral filter.
    pub fn smoothed(&self) -> &RgbImage {
        &self.smoothed
    }

    /// The colors that were found, and each pixel's among them.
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

    /// Whatever may be wrong with the regions.
    ///
    /// ```
    /// use vision::image::{Rgb, RgbImage};
    ///
    /// let sunset = RgbImage::from_fn(200, 200, |x, y| Rgb([x as u8, 80, y as u8]));
    /// assert_eq!(vision::segment(&sunset)?.warnings(), [vision::SegmentWarning::MixedColors]);
    /// # Ok::<(), vision::ClusterError>(())
    /// ```
    pub fn warnings(&self) -> &[SegmentWarning] {
        &self.warnings
    }
}

/// The regions of noisy labels, and the length under which a border is only a corner.
fn clean_regions(labels: &ArrayRef2<u8>, erosion: u8) -> (RegionGraph, usize) {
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
        return (RegionGraph::from_labels(labels), 0);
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
    join_alike(&mut numbers, &colors, shortest_border);
    (graph(&numbers, &colors), shortest_border)
}
