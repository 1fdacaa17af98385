//! Undoing uneven light on a grid.

use ndarray::{Array2, ArrayRef2, Axis};

use crate::{Color, sort_by_number};

/// Between neighbors, light changes each channel by less than this factor. More is another color.
const GRADUAL: f32 = 1.12;

/// The colors as they would be where the light is strongest.
pub(super) fn evenly_lit(colors: &ArrayRef2<Color>) -> Array2<Color> {
    let [rows, columns] = [0, 1].map(|axis| light_along(colors, Axis(axis)));
    Array2::from_shape_fn(colors.dim(), |(row, column)| {
        let light = rows[row] * columns[column];
        colors[(row, column)].map(|level| (f32::from(level) / light).round() as u8)
    })
}

/// The light on each row or column, as a share of the most: the product of the median steps so far.
fn light_along(colors: &ArrayRef2<Color>, axis: Axis) -> Vec<f32> {
    let step = |(from, to): (&Color, &Color)| {
        // Black says little about the light, so the ratios are damped.
        let ratios = [0, 1, 2].map(|i| (f32::from(to[i]) + 8.0) / (f32::from(from[i]) + 8.0));
        let is_gradual = ratios
            .iter()
            .all(|ratio| (1.0 / GRADUAL..GRADUAL).contains(ratio));
        is_gradual.then_some(ratios[1])
    };
    let mut lights = vec![1.0];
    for (line, next) in colors.axis_iter(axis).zip(colors.axis_iter(axis).skip(1)) {
        let mut steps: Vec<f32> = line.iter().zip(next).filter_map(step).collect();
        sort_by_number(&mut steps, |&step| step);
        lights.push(lights[lights.len() - 1] * steps.get(steps.len() / 2).unwrap_or(&1.0));
    }
    let most = lights.iter().copied().fold(0.0, f32::max);
    lights.into_iter().map(|light| light / most).collect()
}
