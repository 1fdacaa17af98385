//! Rows of equal color swatches, as in a game's palette.

use image::RgbImage;

use crate::{Color, ColorSpace, Rect, median_color};

/// Neighboring swatches differ by at least this much in CIELAB.
const LEAST_STEP: f32 = 6.0;
/// The weakest step between swatches is this many times the strongest within one.
const CLEAR: f32 = 1.5;

/// Splits a band of a picture into 2 to `most` flat swatches of equal width that fill it, from
/// left to right. `None` if it is no such row. Marks that cover less than half of the band's height
/// are ignored.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{Rect, find_swatches};
///
/// let row = RgbImage::from_fn(120, 20, |x, _| Rgb([(x / 40 * 100) as u8, 80, 80]));
/// let swatches = find_swatches(&row, Rect::of_size((120, 20)), 8).unwrap();
/// assert_eq!(swatches.iter().map(|swatch| swatch.left).collect::<Vec<_>>(), [0, 40, 80]);
/// ```
pub fn find_swatches(picture: &RgbImage, band: Rect, most: usize) -> Option<Vec<Rect>> {
    let band = band.intersection(Rect::of_size(picture.dimensions()));
    let rows = (band.top..band.bottom).step_by(band.height() as usize / 24 + 1);
    let column_color = |x| median_color(rows.clone().map(|y| picture[(x, y)].0));
    let colors: Vec<Color> = (band.left..band.right)
        .map(column_color)
        .collect::<Option<_>>()?;

    // How far a border may be blurred, or lie from its due place.
    let slack = (colors.len() / 60).max(4);
    let step_at = |x: usize| ColorSpace::Lab.distance(colors[x - slack], colors[x + slack]);
    let steps: Vec<(usize, f32)> = (2 * slack..colors.len().saturating_sub(2 * slack))
        .map(|x| (x, step_at(x)))
        .collect();

    let is_split_into = |&count: &usize| {
        let borders = (1..count).map(|border| border * colors.len() / count);
        let weakest = borders.clone().map(step_at).fold(f32::INFINITY, f32::min);
        let mut within = steps
            .iter()
            .filter(|(x, _)| borders.clone().all(|border| x.abs_diff(border) > 2 * slack));
        weakest >= LEAST_STEP
            && within.all(|(_, step)| CLEAR * step < weakest && *step < 2.0 * LEAST_STEP)
    };
    let count = (2..=most.min(colors.len() / (5 * slack)))
        .rev()
        .find(is_split_into)?;
    let edge = |index: usize| index as f32 / count as f32;
    Some(
        (0..count)
            .map(|index| band.part(edge(index)..edge(index + 1), 0.0..1.0))
            .collect(),
    )
}

/// The [median color](median_color) of an area, or `None` if none of it is in the picture.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
///
/// let picture = RgbImage::from_pixel(8, 8, Rgb([1, 2, 3]));
/// assert_eq!(vision::area_color(&picture, vision::Rect::of_size((4, 4))), Some([1, 2, 3]));
/// ```
#[doc(hidden)]
pub fn area_color(picture: &RgbImage, area: Rect) -> Option<Color> {
    let area = area.intersection(Rect::of_size(picture.dimensions()));
    median_color(area.points().map(|point| picture[point].0))
}
