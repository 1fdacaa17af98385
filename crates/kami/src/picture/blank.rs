//! Telling the background from pale paper: it has no grain, and seldom the paper's exact tint.

use vision::sort_by_number;

use super::sample::{PALE, Sample, Shade, could_be_paper, hue_distance, is_pale, shade};
use crate::Cell;

/// On real screens, the background has under 0.3 of the usual grain, and pale paper over 0.45.
const GRAIN_OF_PAPER: f32 = 0.36;
/// With less grain than this, in levels on white paper, a picture is too smooth to judge by it.
const LEAST_GRAIN: f32 = 0.6;
/// Pale paper is about this far from its swatch's hue at most.
const TINT_OF_PAPER: f32 = 5.5;
/// The background stays under 248 in every channel.
const CLIPPED: u8 = 251;
/// Evidence weaker than this, either way, leaves a doubt.
pub(super) const SURE: f32 = 1.5;
/// Over the width of a few cells, the background changes by fewer levels than this.
const DRIFT: u8 = 8;
/// How far to look for a sure blank to compare with, in triangle sides.
const NEARBY: f64 = 3.0;

/// For each cell, a figure that is above zero for paper and below it for a blank: roughly, the
/// logarithm of the odds.
pub(super) fn paper_evidence(cells: &[(Cell, Sample)], swatches: &[Shade]) -> Vec<f32> {
    let test = PaperTest::learn(cells.iter().map(|(_, sample)| sample), swatches);
    let alone: Vec<f32> = cells
        .iter()
        .map(|(_, sample)| test.evidence(sample))
        .collect();
    let judged = || cells.iter().zip(alone.iter().copied());
    let blanks: Vec<_> = judged()
        .filter(|&(_, evidence)| evidence < -2.0 * SURE)
        .map(|(blank, _)| blank)
        .collect();

    // JPEG roughens a small blank between bold colors, but it still matches the blanks near it.
    let is_like_a_blank = |(cell, sample): &(Cell, Sample)| {
        blanks.iter().any(|(other, blank)| {
            let ([x, y], [other_x, other_y]) = (cell.center(), other.center());
            let mut channels = sample.color.into_iter().zip(blank.color);
            libm::hypot(x - other_x, y - other_y) < NEARBY
                && channels.all(|(a, b)| a.abs_diff(b) < DRIFT)
        })
    };
    let in_context = |(cell, evidence): (_, f32)| {
        let is_close_call = evidence.abs() < 2.0 * SURE;
        if is_close_call && is_like_a_blank(cell) {
            evidence - 2.0 * SURE
        } else {
            evidence
        }
    };
    judged().map(in_context).collect()
}

/// What paper looks like in one picture.
struct PaperTest<'a> {
    swatches: &'a [Shade],
    /// The usual grain, as a share of the paper's brightness.
    roughness: f32,
}

impl<'a> PaperTest<'a> {
    /// Learns the grain from the cells that are plainly paper, since scaling and compression
    /// weaken it.
    fn learn<'s>(samples: impl Iterator<Item = &'s Sample>, swatches: &'a [Shade]) -> Self {
        let mut paper: Vec<_> = samples
            .filter(|sample| !is_pale(shade(sample.color)))
            .filter_map(|sample| Some((brightness(sample), sample.grain?)))
            .collect();
        // The brighter half is the more like pale paper.
        sort_by_number(&mut paper, |cell| -cell.0);
        paper.truncate(paper.len().div_ceil(2));
        let mut roughness: Vec<f32> = paper.iter().map(|(level, grain)| grain / level).collect();
        roughness.sort_by(f32::total_cmp);
        Self {
            swatches,
            roughness: roughness.get(roughness.len() / 2).copied().unwrap_or(0.0),
        }
    }

    fn evidence(&self, sample: &Sample) -> f32 {
        let seen = shade(sample.color);
        if seen[0] < PALE - 5.0 {
            return f32::INFINITY;
        }
        let by_grain = sample
            .grain
            .filter(|_| self.roughness * 255.0 > LEAST_GRAIN)
            .map(|grain| {
                let usual = self.roughness * brightness(sample);
                (6.0 * libm::logf(grain / (GRAIN_OF_PAPER * usual))).clamp(-6.0, 6.0)
            });
        // Paper in the brightest light is clipped, and loses its grain. The background is never so
        // bright, but plain white could be anything.
        let by_glare = match sample
            .color
            .iter()
            .filter(|&&level| level >= CLIPPED)
            .count()
        {
            0 => f32::NEG_INFINITY,
            3 => SURE / 2.0,
            _ => SURE,
        };
        if !is_pale(seen) {
            // This is paper, unless a filter has tinted the whole picture.
            return by_grain
                .map_or(SURE, |odds| odds + 2.0 * SURE)
                .max(by_glare)
                .max(SURE / 2.0);
        }
        let alike = self
            .swatches
            .iter()
            .filter(|&&swatch| could_be_paper(seen, swatch));
        let by_tint = match alike
            .map(|&swatch| hue_distance(seen, swatch))
            .min_by(f32::total_cmp)
        {
            Some(gap) => (TINT_OF_PAPER - gap).clamp(-5.0, 2.0),
            None if self.swatches.is_empty() => 0.0,
            None => return f32::NEG_INFINITY,
        };
        (by_grain.unwrap_or(0.0) + by_tint).max(by_glare)
    }
}

fn brightness(sample: &Sample) -> f32 {
    sample.color.map(f32::from).iter().sum::<f32>() / 3.0 + 1.0
}
