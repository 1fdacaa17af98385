//! Whether the picture shows a border where one side of a cell should be.
//!
//! A line, a gap between tiles and a step from one color to another are all the same here: a change
//! of color that holds along the whole side, as no digit's stroke and no noise does.

use super::pyramid::{Point, Pyramid, Shade, blend, distance};

/// The samples along a side.
const ALONG: usize = 7;
/// The samples across it, and their distance as a share of a cell.
const ACROSS: usize = 15;
const STEP: f32 = 1.0 / 24.0;
/// The channels of the samples that have another on both sides.
const INNER: usize = 3 * (ACROSS - 2);

pub(super) struct Border {
    /// How far from the expected place it is, in pixels.
    pub(super) offset: f32,
    /// The brightest channel of the brighter side.
    pub(super) brightness: f32,
    /// The steepest change of color, in levels.
    pub(super) strength: f32,
}

/// Looks to both sides of a segment, along the picture's `axis`, on which a cell is `pitch` long.
pub(super) fn find_border(
    pyramid: &Pyramid<'_>,
    [from, to]: [Point; 2],
    axis: usize,
    pitch: f32,
) -> Border {
    let step = STEP * pitch;
    let level = pyramid.level_for(1.5 * step);
    let offset_of = |index: usize| (index as f32 - (ACROSS / 2) as f32) * step;
    let mut samples = [[[0.0; 3]; ACROSS]; ALONG];
    for (along, line) in samples.iter_mut().enumerate() {
        for (across, shade) in line.iter_mut().enumerate() {
            let mut point = blend(from, to, along as f32 / (ALONG - 1) as f32);
            point[axis] += offset_of(across);
            *shade = level.sample(point);
        }
    }

    let (mut peak, mut total, mut moment) = (0.0_f32, 0.0, 0.0);
    for (across, &change) in (1..).zip(steady_changes(&samples).as_chunks::<3>().0) {
        let change = distance(change, [0.0; 3]);
        peak = peak.max(change);
        total += change;
        moment += change * offset_of(across);
    }
    let flanks = [0, ACROSS - 1].map(|across| samples[ALONG / 2][across]);
    Border {
        offset: moment / total.max(f32::EPSILON),
        strength: peak,
        brightness: flanks.into_iter().flatten().fold(0.0, f32::max),
    }
}

/// For each channel at each inner place, the size of the change across it that the lines of samples
/// agree on, less their scatter. The two extremes are left out, since a mark may touch the side.
fn steady_changes(lines: &[[Shade; ACROSS]; ALONG]) -> [f32; INNER] {
    // Unlike `f32::min` and `max`, these need not allow for NaN, and are one instruction each.
    let min = |a: f32, b: f32| if a < b { a } else { b };
    let max = |a: f32, b: f32| if a > b { a } else { b };
    let [mut lowest, mut low] = [[f32::MAX; INNER]; 2];
    let [mut highest, mut high] = [[f32::MIN; INNER]; 2];
    for line in lines {
        let (before, after) = (line.as_flattened(), line[2..].as_flattened());
        for at in 0..INNER {
            let change = after[at] - before[at];
            low[at] = min(low[at], max(lowest[at], change));
            lowest[at] = min(lowest[at], change);
            high[at] = max(high[at], min(highest[at], change));
            highest[at] = max(highest[at], change);
        }
    }
    std::array::from_fn(|at| max(max(low[at], -high[at]) - 0.25 * (high[at] - low[at]), 0.0))
}
