//! What one cell looks like.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::color::are_within;
use crate::{Color, median_color, rgb_distance};

/// A cell is first sampled at this many points each way, this share of its side apart. All of them
/// fall inside a round cell.
const SAMPLES: u32 = 5;
const SAMPLE_GAP: f64 = 0.14;
/// How far from its center, in cells, even a disk or a tile with a gap keeps its color.
pub(super) const NEAR_EDGE: f64 = 0.34;
/// The purity of a flat cell, and of one with a bold digit in it.
const FLAT: f32 = 0.59;
const MARKED: f32 = 0.3;
/// A point this near to a cell's color, in RGB, has that color, with or without some shading.
const PLAIN: u32 = 10;
pub(super) const SHADED: u32 = 36;
/// The color changes this often around the rim of a patterned cell. A mark crosses it once or twice.
const PATTERNED: usize = 6;

/// Points around a cell's middle, in order. A digit or a letter leaves most of them free.
static RIM: LazyLock<[[f64; 2]; 32]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let (sin, cos) = libm::sincos(TAU * step as f64 / 32.0);
        [NEAR_EDGE * cos, NEAR_EDGE * sin]
    })
});

/// Points in a quarter of the disk within the rim. They are of the R2 sequence, which is even, and
/// does not fall in step with a pattern as rows and columns would.
static QUARTER: LazyLock<Vec<[f64; 2]>> = LazyLock::new(|| {
    let point =
        |at: u32| [0.754_877_666, 0.569_840_291].map(|step| (0.5 + step * f64::from(at)) % 1.0);
    let within = (0..60).map(point).filter(|[x, y]| x * x + y * y <= 1.0);
    within
        .map(|point| point.map(|share| share * NEAR_EDGE))
        .collect()
});

/// The middle of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellSample {
    /// Its median color, or the mean color of a pattern.
    pub color: Color,
    /// The share of it that has about that color. A clean rim around a bold mark makes it flat, and
    /// a pattern is never flat.
    pub purity: f32,
    mean: Color,
    /// The mean color of each quarter, which shows a bevel or a gloss.
    quarters: [Color; 4],
    /// The standard deviation within a quarter, which shows a pattern wherever its lines fall.
    contrast: f32,
}

impl CellSample {
    /// Whether the cell has one color, but for a mark such as a digit or a pointer.
    pub fn is_flat(self) -> bool {
        self.purity >= FLAT
    }

    /// How different two cells look in color, shading and pattern, on the scale of a distance in
    /// RGB. Marks on flat cells do not count. Cells that are meant to be alike are seldom more than
    /// 20 apart.
    pub fn distance(self, other: Self) -> f32 {
        let quarters = self.quarters.into_iter().zip(other.quarters);
        let shading = quarters.map(|(a, b)| rgb_distance(a, b)).sum::<f32>() / 4.0;
        // Shading and contrast count for less, since they vary with where the pixels fall.
        let distance = libm::hypotf(
            rgb_distance(self.mean, other.mean).max(0.5 * shading),
            0.6 * (self.contrast - other.contrast),
        );
        if self.is_flat() && other.is_flat() {
            distance.min(rgb_distance(self.color, other.color))
        } else {
            distance
        }
    }

    /// Whether the cell has one color, and no mark or shading.
    pub(super) fn is_plain(self) -> bool {
        let is_even = |&quarter: &Color| are_within(quarter, self.color, PLAIN);
        self.contrast < PLAIN as f32 && self.quarters.iter().all(is_even)
    }

    /// Whether two halves differ, as those of a shaded cell do, and of one that straddles others.
    pub(super) fn is_lopsided(self) -> bool {
        let [top_left, top_right, bottom_left, bottom_right] = self.quarters;
        !are_within(top_left, bottom_right, 2 * SHADED)
            || !are_within(top_right, bottom_left, 2 * SHADED)
    }

    /// Samples a cell, given its color at each offset from the center, in cells.
    pub(super) fn measure(color_at: impl Fn([f64; 2]) -> Option<Color>) -> Self {
        let offset = |step: u32| (f64::from(step) - f64::from(SAMPLES / 2)) * SAMPLE_GAP;
        let points = (0..SAMPLES * SAMPLES).map(|at| [at % SAMPLES, at / SAMPLES].map(offset));
        let middle: Vec<Color> = points.filter_map(&color_at).collect();
        let share_of = |color, within| {
            let alike = (middle.iter()).filter(|&&other| are_within(color, other, within));
            alike.count() as f32 / (SAMPLES * SAMPLES) as f32
        };
        let color = match middle[..] {
            [first, ..] if middle.iter().all(|&other| other == first) => first,
            _ => median_color(middle.iter().copied()).unwrap_or_default(),
        };
        let rim: Vec<Color> = RIM.iter().copied().filter_map(&color_at).collect();
        let pairs = rim.iter().zip(rim.iter().cycle().skip(1));
        let changes = pairs.filter(|&(&a, &b)| !are_within(a, b, 2 * SHADED));
        let is_busy = changes.count() >= PATTERNED;
        let mut sample = Self {
            color,
            purity: share_of(color, SHADED),
            mean: color,
            quarters: [color; 4],
            contrast: 0.0,
        };
        if share_of(color, PLAIN) >= 1.0 && !is_busy {
            return sample;
        }

        let quarters =
            [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|[across, down]| {
                mean_and_deviation(
                    QUARTER
                        .iter()
                        .filter_map(|[x, y]| color_at([across * x, down * y])),
                )
            });
        sample.quarters = quarters.map(|(mean, _)| mean);
        sample.contrast = quarters.iter().map(|quarter| quarter.1 / 4.0).sum();
        let ground = median_color(rim.iter().copied()).unwrap_or_default();
        let clean = rim
            .iter()
            .filter(|&&other| are_within(ground, other, SHADED));
        let has_clean_rim = 4 * clean.count() >= 3 * RIM.len();
        // A pattern is much the same in every quarter.
        let (mean, unevenness) = mean_and_deviation(sample.quarters.into_iter());
        sample.mean = mean;
        if is_busy && !has_clean_rim && 3.0 * unevenness < sample.contrast {
            sample.color = mean;
            sample.purity = sample.purity.min(MARKED);
        } else if !sample.is_flat() && has_clean_rim && share_of(ground, SHADED) >= MARKED {
            (sample.color, sample.purity) = (ground, FLAT);
        }
        sample
    }
}

fn mean_and_deviation(colors: impl Iterator<Item = Color>) -> (Color, f32) {
    let (mut count, mut sums, mut squares) = (0.0_f32, [0.0; 3], 0.0);
    for color in colors {
        count += 1.0;
        for (sum, level) in sums.iter_mut().zip(color.map(f32::from)) {
            *sum += level;
            squares += level * level;
        }
    }
    let mean = sums.map(|sum| sum / count.max(1.0));
    let variance = squares / count.max(1.0) - mean.iter().map(|level| level * level).sum::<f32>();
    let color = mean.map(|level| level.round() as u8);
    (color, variance.max(0.0).sqrt())
}
