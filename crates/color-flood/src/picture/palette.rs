//! Learning a board's colors from its cells.

use vision::{CellSample, Color as Shade, median_color, rgb_distance};

/// Shades this near in RGB are one color.
pub(super) const SAME: f32 = 22.0;
/// A lone cell is another color dimmed, as by a pointer, if it is nearer to that color than this,
/// and than a share of the least distance between the other colors.
const MOST_DIMMING: f32 = 80.0;
const DIMMING_SHARE: f32 = 0.6;

/// The colors, in the order in which they first appear. With a `count`, no more than that many.
pub(super) fn learn(
    samples: &[CellSample],
    count: Option<usize>,
    may_be_dimmed: bool,
) -> Vec<Shade> {
    let mut groups: Vec<Vec<Shade>> = Vec::new();
    for sample in samples.iter().filter(|sample| sample.is_flat()) {
        match groups
            .iter_mut()
            .find(|group| rgb_distance(group[0], sample.color) <= SAME / 2.0)
        {
            Some(group) => group.push(sample.color),
            None => groups.push(vec![sample.color]),
        }
    }
    let center = |group: &Vec<Shade>| median_color(group.iter().copied()).unwrap_or_default();
    let mut colors: Vec<Shade> = groups.iter().map(center).collect();
    while let Some((first, second, distance)) = nearest_pair(&colors) {
        let is_dimmed = || {
            let lone = [second, first]
                .into_iter()
                .find(|&group| groups[group].len() == 1);
            let mut others = colors.clone();
            lone.map(|lone| others.remove(lone)).is_some()
                && nearest_pair(&others).is_some_and(|(.., spacing)| {
                    distance < MOST_DIMMING.min(DIMMING_SHARE * spacing)
                })
        };
        let should_merge = match count {
            Some(count) => colors.len() > count || distance <= SAME / 2.0,
            None => distance <= SAME || may_be_dimmed && is_dimmed(),
        };
        if !should_merge {
            break;
        }
        let merged = groups.remove(second);
        colors.remove(second);
        groups[first].extend(merged);
        colors[first] = center(&groups[first]);
    }
    colors
}

/// The places of the two nearest colors, the lower first, and their distance.
pub(super) fn nearest_pair(colors: &[Shade]) -> Option<(usize, usize, f32)> {
    let pairs = (0..colors.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs
        .map(|(first, second)| (first, second, rgb_distance(colors[first], colors[second])))
        .min_by(|a, b| a.2.total_cmp(&b.2))
}

/// The nearest color to a cell, and whether it is plain that the cell has that color.
pub(super) fn classify(colors: &[Shade], sample: CellSample) -> (u8, bool) {
    let distances = (0..)
        .zip(colors)
        .map(|(color, &shade)| (color, rgb_distance(shade, sample.color)));
    let (color, distance) = distances
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((0, f32::INFINITY));
    (color, sample.is_flat() && distance <= SAME)
}
