//! Telling the background from pale paper: it has no grain, and seldom the paper's exact tint.

use super::sample::{Sample, Shade, could_be_paper, hue_distance, is_pale, shade};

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

/// What paper looks like in one picture.
pub(super) struct PaperTest<'a> {
    swatches: &'a [Shade],
    /// The usual grain, as a share of the paper's brightness.
    roughness: f32,
}

impl<'a> PaperTest<'a> {
    /// Learns the grain from the cells that are plainly paper, since scaling and compression
    /// weaken it.
    pub(super) fn learn<'s>(
        samples: impl Iterator<Item = &'s Sample>,
        swatches: &'a [Shade],
    ) -> Self {
        let mut paper: Vec<_> = samples
            .filter(|sample| !is_pale(shade(sample.color)) && !sample.is_foreign)
            .filter_map(|sample| Some((brightness(sample), sample.grain?)))
            .collect();
        // The brighter half is the more like pale paper.
        paper.sort_by(|a, b| b.0.total_cmp(&a.0));
        paper.truncate(paper.len().div_ceil(2));
        let mut roughness: Vec<f32> = paper.iter().map(|(level, grain)| grain / level).collect();
        roughness.sort_by(f32::total_cmp);
        Self {
            swatches,
            roughness: roughness.get(roughness.len() / 2).copied().unwrap_or(0.0),
        }
    }

    /// Above zero for paper and below it for a blank: roughly, the logarithm of the odds.
    pub(super) fn evidence(&self, sample: &Sample) -> f32 {
        let seen = shade(sample.color);
        if !is_pale(seen) {
            return f32::INFINITY;
        }
        let by_grain = sample
            .grain
            .filter(|_| self.roughness * 255.0 > LEAST_GRAIN)
            .map(|grain| {
                let usual = self.roughness * brightness(sample);
                (6.0 * (grain / (GRAIN_OF_PAPER * usual)).ln()).clamp(-6.0, 6.0)
            });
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
        // Pale paper in the brightest light is clipped, and loses its grain. The background is
        // never so bright, but plain white could be anything.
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
        (by_grain.unwrap_or(0.0) + by_tint).max(by_glare)
    }
}

fn brightness(sample: &Sample) -> f32 {
    sample.color.map(f32::from).iter().sum::<f32>() / 3.0 + 1.0
}
