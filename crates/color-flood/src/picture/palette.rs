//! Learning a board's colors from its cells.

use vision::{CellSample, Color as Shade, luma, sort_by_number};

use crate::Color;

/// Cells this near are of one color.
pub(super) const SAME: f32 = 22.0;
/// Cells this near are of one shade of it: in a picture that has lost nothing, and in any other.
const EXACT: f32 = 2.0;
const ALIKE: f32 = SAME / 2.0;
/// A lone cell is another color dimmed, as by a pointer, if it is nearer to that color than this,
/// and than a share of the least distance between the other colors.
const MOST_DIMMING: f32 = 80.0;
const DIMMING_SHARE: f32 = 0.6;
/// Among flat cells, fewer than this that are not flat are covered, and not a color with a pattern.
const RECURRING: usize = 3;

/// The cells of each color, in the order in which the colors first appear.
pub(super) struct Palette {
    groups: Vec<Vec<CellSample>>,
}

impl Palette {
    /// With a `count`, there are no more colors than that.
    pub(super) fn learn(samples: &[CellSample], count: Option<usize>, may_be_dimmed: bool) -> Self {
        let exact = count.map(|count| (Self::grouped(samples, EXACT), count));
        if let Some((exact, _)) = exact.filter(|(exact, count)| exact.len() == *count) {
            return exact;
        }
        let mut palette = Self::grouped(samples, ALIKE);
        // A photo of something else would take long to merge, and is refused anyway.
        while palette.len() <= 4 * crate::Puzzle::MAX_COLORS
            && let Some((first, second, distance)) = nearest_pair(&palette.models())
        {
            let should_merge = match count {
                Some(count) => palette.len() > count || distance <= ALIKE,
                None => {
                    distance <= SAME
                        || may_be_dimmed && palette.is_dimmed([second, first], distance)
                }
            };
            if !should_merge {
                break;
            }
            let merged = palette.groups.remove(second);
            palette.groups[first].extend(merged);
            sort_by_number(&mut palette.groups[first], |sample| luma(sample.color));
        }
        palette
    }

    /// Groups the cells that are within `radius` of each group's first, and sorts them by brightness.
    fn grouped(samples: &[CellSample], radius: f32) -> Self {
        let flat = samples.iter().filter(|sample| sample.is_flat()).count();
        let copies = if 2 * flat > samples.len() {
            RECURRING
        } else {
            2
        };
        let recurs = |sample: CellSample| {
            let mut alike = samples
                .iter()
                .filter(|other| other.distance(sample) <= SAME);
            sample.is_flat() || alike.nth(copies - 1).is_some()
        };
        let mut groups: Vec<Vec<CellSample>> = Vec::new();
        for &sample in samples.iter().filter(|&&sample| recurs(sample)) {
            match (groups.iter_mut()).find(|group| group[0].distance(sample) <= radius) {
                Some(group) => group.push(sample),
                None => groups.push(vec![sample]),
            }
        }
        for group in &mut groups {
            sort_by_number(group, |sample| luma(sample.color));
        }
        Self { groups }
    }

    /// Whether one of two colors is a lone cell, and much nearer to the other than any colors are.
    fn is_dimmed(&self, pair: [usize; 2], distance: f32) -> bool {
        let mut others = self.models();
        let lone = pair
            .into_iter()
            .find(|&color| self.groups[color].len() == 1);
        lone.map(|lone| others.remove(lone)).is_some()
            && nearest_pair(&others)
                .is_some_and(|(.., spacing)| distance < MOST_DIMMING.min(DIMMING_SHARE * spacing))
    }

    pub(super) fn len(&self) -> usize {
        self.groups.len()
    }

    /// A typical cell of each color.
    pub(super) fn models(&self) -> Vec<CellSample> {
        let median = |group: &Vec<CellSample>| group[group.len() / 2];
        self.groups.iter().map(median).collect()
    }

    pub(super) fn shades(&self) -> Vec<Shade> {
        self.models().iter().map(|model| model.color).collect()
    }

    /// Puts the colors in this order.
    pub(super) fn reorder(&mut self, order: &[usize]) {
        let take = |&color: &usize| std::mem::take(&mut self.groups[color]);
        self.groups = order.iter().map(take).collect();
    }

    /// The colors whose cells come in two or three exact shades. Noise would make many more.
    pub(super) fn with_several_shades(&self) -> impl Iterator<Item = Color> {
        let is_split = |group: &[CellSample]| {
            let shades = Self::grouped(group, 0.0);
            (2..=3).contains(&shades.len())
                && (shades.groups.iter()).all(|shade| shade.len() >= RECURRING)
                && nearest_pair(&shades.models()).is_some_and(|(.., apart)| apart > 3.0 * EXACT)
                && group.iter().all(|sample| sample.is_flat())
        };
        (0..)
            .zip(&self.groups)
            .filter_map(move |(color, group)| is_split(group).then_some(color))
    }
}

/// The indices of the two nearest colors, the lower first, and their distance.
pub(super) fn nearest_pair(models: &[CellSample]) -> Option<(usize, usize, f32)> {
    let pairs = (0..models.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs
        .map(|(first, second)| (first, second, models[first].distance(models[second])))
        .min_by(|a, b| a.2.total_cmp(&b.2))
}

/// The nearest color to a cell, and whether it is plain that the cell has that color.
pub(super) fn classify(models: &[CellSample], sample: CellSample) -> (Color, bool) {
    let nearest = |distance: &dyn Fn(CellSample) -> f32| {
        let distances = (0..).zip(models.iter().map(|&model| distance(model)));
        distances.min_by(|a: &(Color, f32), b| a.1.total_cmp(&b.1))
    };
    match nearest(&|model| model.distance(sample)) {
        Some((color, ..=SAME)) => (color, true),
        // What covers a cell spoils its shading, and may leave its median.
        _ => nearest(&|model| vision::rgb_distance(model.color, sample.color))
            .map_or((0, false), |(color, _)| (color, false)),
    }
}
