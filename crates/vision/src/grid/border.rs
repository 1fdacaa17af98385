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
    let samples: [[Shade; ALONG]; ACROSS] = std::array::from_fn(|across| {
        std::array::from_fn(|along| {
            let mut point = blend(from, to, along as f32 / (ALONG - 1) as f32);
            point[axis] += offset_of(across);
            level.sample(point)
        })
    });

    let (mut peak, mut total, mut moment) = (0.0_f32, 0.0, 0.0);
    for across in 1..ACROSS - 1 {
        let pairs = || samples[across - 1].iter().zip(&samples[across + 1]);
        let change = [0, 1, 2].map(|i| steady(pairs().map(|(before, after)| after[i] - before[i])));
        let change = distance(change, [0.0; 3]);
        peak = peak.max(change);
        total += change;
        moment += change * offset_of(across);
    }
    let flanks = [0, ACROSS - 1].map(|across| samples[across][ALONG / 2]);
    Border {
        offset: moment / total.max(f32::EPSILON),
        strength: peak,
        brightness: flanks.into_iter().flatten().fold(0.0, f32::max),
    }
}

/// The size of the change that the samples agree on, less their scatter. The two extremes are left
/// out, since a mark may touch the side.
fn steady(changes: impl Iterator<Item = f32>) -> f32 {
    let (mut lowest, mut low) = (f32::MAX, f32::MAX);
    let (mut highest, mut high) = (f32::MIN, f32::MIN);
    for change in changes {
        (lowest, low) = (lowest.min(change), low.min(lowest.max(change)));
        (highest, high) = (highest.max(change), high.max(highest.min(change)));
    }
    (low.max(-high) - 0.25 * (high - low)).max(0.0)
}
