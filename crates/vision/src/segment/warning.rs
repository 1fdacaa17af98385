//! What a segmentation is unsure of.

use std::fmt;

use image::RgbImage;

use crate::silhouette::contrast;
use crate::{Quantized, RegionGraph};

/// After smoothing, noise leaves few pixels further than this from their region's color.
const STRAY: u8 = 16;
/// The regions are in doubt if this share of the picture is further than that...
const MOST_STRAYS: f64 = 0.12;
/// ...or if one in so many of its pixels is, and lies in a solid patch of such pixels.
const SOLID_RATIO: usize = 200;

/// Something that may be wrong with a [`Segmentation`](super::Segmentation). Each prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SegmentWarning {
    /// Parts of the picture are not the color of the regions that they were put in.
    MixedColors,
    /// So many areas of a flat map were too small or thin to be regions.
    SmallAreas(usize),
    /// These regions are not given as neighbors, but touch along more than most corners do.
    ShortBorders(Vec<(usize, usize)>),
    /// The regions with this label are long and thin, and keep the others apart as outlines would.
    WideOutlines(u8),
}

impl fmt::Display for SegmentWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MixedColors => f.write_str(
                "parts of the picture are not the color of their regions: it is shaded, or has more colors than were found",
            ),
            Self::SmallAreas(count) => write!(f, "areas too small to be regions were left out: {count}"),
            Self::ShortBorders(pairs) => write!(f, "these regions were taken to meet at a corner, but may be neighbors: {pairs:?}"),
            Self::WideOutlines(label) => write!(f, "color {label} was taken for regions, but may be outlines: if it is, the regions on their two sides are neighbors"),
        }
    }
}

pub(super) fn mixed_colors(
    smoothed: &RgbImage,
    quantized: &Quantized,
    regions: &RegionGraph,
) -> Option<SegmentWarning> {
    /// Pixels this far apart are looked at. Blurred edges and thin lines are narrower.
    const STEP: usize = 5;
    let is_stray = |(x, y): (usize, usize)| {
        let region = regions.region(regions.region_at(x as u32, y as u32)?)?;
        let color = quantized.palette()[usize::from(region.label())];
        Some(contrast(smoothed[(x as u32, y as u32)].0, color) > STRAY)
    };
    let (mut all, mut strays, mut solid) = (0, 0, 0);
    for y in (0..smoothed.height() as usize).step_by(STEP) {
        for x in (0..smoothed.width() as usize).step_by(STEP) {
            let square = [(x, y), (x + STEP, y), (x, y + STEP), (x + STEP, y + STEP)];
            all += 1;
            strays += usize::from(is_stray((x, y)) == Some(true));
            solid += usize::from(square.into_iter().all(|at| is_stray(at) == Some(true)));
        }
    }
    (strays as f64 > MOST_STRAYS * all as f64 || SOLID_RATIO * solid > all)
        .then_some(SegmentWarning::MixedColors)
}

/// The borders that are too short to count, but at least half as long as they would have to be.
pub(super) fn short_borders(regions: &RegionGraph, shortest: usize) -> Option<SegmentWarning> {
    let borders = regions.edges().zip(regions.graph().edge_weights());
    let short =
        borders.filter(|(_, border)| (shortest.div_ceil(2)..shortest).contains(&border.length()));
    let pairs: Vec<_> = short.map(|(pair, _)| pair).collect();
    (!pairs.is_empty()).then_some(SegmentWarning::ShortBorders(pairs))
}
