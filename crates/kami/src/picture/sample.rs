//! Measuring one cell: its color, and how grainy it is.

use vision::image::RgbImage;
use vision::{Color, ColorSpace, median_color};

use super::Doubt;

/// Paper under any light keeps its hue to within this distance, in [`ColorSpace::Shaded`].
const HUE_TOLERANCE: f32 = 16.0;
/// How much darker and lighter than its swatch paper can be, in the same space.
const LIGHT: std::ops::Range<f32> = -20.0..16.0;
/// The background is lighter than this.
pub(super) const PALE: f32 = 84.0;
/// Pixels this near a cell's color are of that color.
const SAME: f32 = 11.0;

/// A color as a point of [`ColorSpace::Shaded`]: lightness, then two coordinates of hue.
pub(super) type Shade = [f32; 3];

pub(super) fn shade(color: Color) -> Shade {
    ColorSpace::Shaded.point(color)
}

pub(super) fn distance(a: Shade, b: Shade) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)).sqrt()
}

pub(super) fn hue_distance(a: Shade, b: Shade) -> f32 {
    distance([b[0], a[1], a[2]], b)
}

/// Whether this could be the paper of that swatch, under some light.
pub(super) fn could_be_paper(seen: Shade, swatch: Shade) -> bool {
    LIGHT.contains(&(seen[0] - swatch[0])) && hue_distance(seen, swatch) < HUE_TOLERANCE
}

/// Whether this could be the background, which is light and barely tinted.
pub(super) fn is_pale(seen: Shade) -> bool {
    seen[0] > PALE && hue_distance(seen, [0.0; 3]) < 14.0
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) color: Color,
    /// How far a typical pixel is from the mean of some near it, in levels. `None` for a sliver.
    pub(super) grain: Option<f32>,
    /// The share of the pixels that have the cell's color, not counting those drawn over.
    pub(super) purity: f32,
    /// The share of them that have quite another color.
    pub(super) strays: f32,
}

impl Sample {
    /// Measures these pixels of a board whose triangles have this `side`. Pixels that are neither
    /// background nor the paper of any of the `swatches` were drawn over, and are left out.
    pub(super) fn take(
        picture: &RgbImage,
        pixels: &[(u32, u32)],
        side: f64,
        swatches: &[Shade],
    ) -> Result<Self, Doubt> {
        let belongs = |seen: Shade| {
            swatches.is_empty()
                || is_pale(seen)
                || swatches.iter().any(|&swatch| could_be_paper(seen, swatch))
        };
        let mut seen: Vec<_> = pixels
            .iter()
            .map(|&at| (at, shade(picture[at].0)))
            .collect();
        seen.retain(|pixel| belongs(pixel.1));
        if 8 * seen.len() < pixels.len() {
            return Err(Doubt::Covered);
        }

        let color = median_color(seen.iter().map(|&(at, _)| picture[at].0)).ok_or(Doubt::Hidden)?;
        let (middle, all) = (shade(color), seen.len());
        let strays = seen
            .iter()
            .filter(|pixel| distance(pixel.1, middle) > 2.5 * SAME)
            .count();
        seen.retain(|pixel| distance(pixel.1, middle) < SAME);
        let reach = (side / 30.0).round().max(1.0) as u32;
        let bumps = seen
            .iter()
            .filter_map(|&(at, _)| bump(picture, at, reach))
            .collect();
        Ok(Self {
            color,
            grain: typical(bumps),
            purity: seen.len() as f32 / all as f32,
            strays: strays as f32 / all as f32,
        })
    }
}

/// How far a pixel stands out from the four at `reach` from it. A smooth gradient gives zero, and
/// an edge gives `None`.
fn bump(picture: &RgbImage, (x, y): (u32, u32), reach: u32) -> Option<f32> {
    const EDGE: f32 = 30.0;
    let level = |x, y| {
        Some(
            picture
                .get_pixel_checked(x, y)?
                .0
                .map(f32::from)
                .iter()
                .sum::<f32>()
                / 3.0,
        )
    };
    let middle = level(x, y)?;
    let around = [
        (x.wrapping_sub(reach), y),
        (x + reach, y),
        (x, y.wrapping_sub(reach)),
        (x, y + reach),
    ];
    let steps = around.map(|(x, y)| Some(level(x, y)? - middle).filter(|step| step.abs() < EDGE));
    Some((steps.into_iter().sum::<Option<f32>>()? / 4.0).abs())
}

/// The mean of the smaller three quarters: the rest may be at the rim of a scribble.
fn typical(mut values: Vec<f32>) -> Option<f32> {
    const FEWEST: usize = 8;
    values.sort_by(f32::total_cmp);
    values.truncate((3 * values.len()).div_ceil(4));
    (values.len() >= FEWEST).then(|| values.iter().sum::<f32>() / values.len() as f32)
}
