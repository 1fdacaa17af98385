//! Maps in flat colors, with or without outlines. Their colors can be counted, and need no clustering.

use std::collections::BTreeMap;

use image::RgbImage;
use ndarray::Array2;

use super::grow::{graph, grow, join_alike};
use super::outlines::{ELONGATED, WideOutlines};
use crate::regions::{NO_REGION, borders, number_regions};
use crate::silhouette::contrast;
use crate::{Color, Quantized, Rect, RegionGraph, Tiling, luma, sort_by_number};

/// In a flat map, at least this share of the pixels are exactly the color of their neighbors.
const LEAST_FLAT: f64 = 0.4;
/// Colors this near are one, as JPEG shifts whole blocks a little.
const SAME: u8 = 4;
/// Beside an edge, JPEG's ringing strays this far from a region's color, for this many pixels.
const RINGING: u8 = 24;
const RINGING_DEPTH: usize = 8;
/// Where four regions meet at a point with no outline, two of them may share one or two pixel sides.
const SHORTEST_BORDER: usize = 3;

pub(super) struct FlatMap {
    pub(super) quantized: Quantized,
    /// With every contact as a border, however short.
    pub(super) regions: RegionGraph,
    /// A border that is shorter than this is only a corner.
    pub(super) shortest_border: usize,
    /// The number of areas that were too small to be regions.
    pub(super) left_out: usize,
}

impl FlatMap {
    /// `None` if the picture is not flat, or has no area that would outlast the `erosion`.
    pub(super) fn of(picture: &RgbImage, erosion: u8) -> Option<Self> {
        let mut palette = palette(picture)?;
        let map = Self::in_colors(picture, &palette, erosion)?;
        let Some(outlines) = WideOutlines::among(&map.regions).filter(|wide| wide.are_plain) else {
            return Some(map);
        };
        palette.retain(|&color| color != map.quantized.palette()[usize::from(outlines.label)]);
        Self::in_colors(picture, &palette, erosion)
    }

    /// Whatever has none of the palette's colors is shared out among the regions.
    fn in_colors(picture: &RgbImage, palette: &[Color], erosion: u8) -> Option<Self> {
        let (mut numbers, colors) =
            number_regions(&labels(picture, palette), Tiling::Squares, |label| label);
        let left_out = drop_lines_and_specks(&mut numbers, colors.len(), erosion)?;

        grow(&mut numbers, RINGING_DEPTH, |number, (y, x)| {
            let color = palette[usize::from(colors[number as usize])];
            contrast(picture[(x as u32, y as u32)].0, color) <= RINGING
        });
        join_alike(&mut numbers, &colors, SHORTEST_BORDER);
        let outlines = numbers
            .iter()
            .filter(|&&number| number == NO_REGION)
            .count();
        grow(&mut numbers, usize::MAX, |_, _| true);
        // Where outlines cross, sharing them out makes a border of up to twice their width.
        let length: usize = borders(&numbers, Tiling::Squares).values().sum();
        let shortest_border = SHORTEST_BORDER + 2 * outlines / length.max(1);

        // The colors of outlines are in no region, and leave the palette.
        let color_of = |number: u32| palette[usize::from(colors[number as usize])];
        let mut is_used = vec![false; colors.len()];
        numbers.for_each(|&number| is_used[number as usize] = true);
        let mut used: Vec<Color> = (0..)
            .zip(is_used)
            .filter(|(_, is_used)| *is_used)
            .map(|(number, _)| color_of(number))
            .collect();
        used.sort_unstable_by_key(|&color| (luma(color), color));
        used.dedup();
        let place = |number| {
            used.iter()
                .position(|&color| color == color_of(number))
                .unwrap_or(0) as u8
        };
        let colors: Vec<u8> = (0..colors.len() as u32).map(place).collect();
        Some(Self {
            regions: graph(&numbers, &colors),
            quantized: Quantized::new(used, numbers.mapv(|number| colors[number as usize])),
            shortest_border,
            left_out,
        })
    }
}

/// The colors of the flat areas, the commonest first. `None` if there are over 256, or if much of
/// the picture is textured or shaded.
fn palette(picture: &RgbImage) -> Option<Vec<Color>> {
    let (width, height) = picture.dimensions();
    let inner = Rect::of_size((width.checked_sub(2)?, height.checked_sub(2)?)).moved_by(1, 1);
    let mut counts = BTreeMap::<Color, usize>::new();
    for (x, y) in inner.points() {
        let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        if around.into_iter().all(|at| picture[at] == picture[(x, y)]) {
            *counts.entry(picture[(x, y)].0).or_default() += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    sort_by_number(&mut counts, |&(_, count)| -(count as f64));
    let (mut palette, mut exact, mut shifted) = (Vec::new(), 0, 0);
    for (color, count) in counts {
        if palette.iter().any(|&other| contrast(color, other) <= SAME) {
            shifted += count;
        } else if count >= 9 && palette.len() <= 256 {
            palette.push(color);
            exact += count;
        }
    }
    // The bands of a slow gradient are flat too, but no one of them is much commoner than the next.
    let is_flat = exact as f64 > LEAST_FLAT * inner.area() as f64 && 4 * shifted < exact;
    (is_flat && palette.len() <= 256).then_some(palette)
}

/// Each pixel's place in the palette, if it has one of its colors.
fn labels(picture: &RgbImage, palette: &[Color]) -> Array2<Option<u8>> {
    let label = |pixel| {
        palette
            .iter()
            .position(|&color| contrast(pixel, color) <= SAME)
    };
    let mut last = (palette[0], Some(0));
    let size = (picture.height() as usize, picture.width() as usize);
    Array2::from_shape_fn(size, |(y, x)| {
        let pixel = picture[(x as u32, y as u32)].0;
        if pixel != last.0 {
            last = (pixel, label(pixel).map(|place| place as u8));
        }
        last.1
    })
}

/// Clears the areas that are outlines or too small, and returns how many of the small ones were
/// solid enough to be meant. `None` if no area is left.
fn drop_lines_and_specks(numbers: &mut Array2<u32>, count: usize, erosion: u8) -> Option<usize> {
    // Each area's pixels, and how many of their sides are on its rim.
    let mut sizes = vec![(0.0, 0.0); count];
    for ((y, x), &number) in numbers.indexed_iter() {
        if let Some((area, rim)) = sizes.get_mut(number as usize) {
            let around = [
                (y.wrapping_sub(1), x),
                (y + 1, x),
                (y, x.wrapping_sub(1)),
                (y, x + 1),
            ];
            *area += 1.0;
            *rim += around
                .into_iter()
                .filter(|&at| numbers.get(at) != Some(&number))
                .count() as f64;
        }
    }
    let noise = 2.0 * f64::from(erosion) + 5.0;
    let is_line = |&(area, rim): &(f64, f64)| {
        let width = 2.0 * area / rim;
        width < 1.5 || width < noise && area > ELONGATED * width * width
    };
    let is_kept = |size: &(f64, f64)| !is_line(size) && size.0 >= noise * noise;
    numbers.mapv_inplace(|number| match sizes.get(number as usize) {
        Some(size) if is_kept(size) => number,
        _ => NO_REGION,
    });
    let left_out = sizes.iter().filter(|size| !is_line(size) && !is_kept(size));
    sizes.iter().any(is_kept).then(|| left_out.count())
}
