//! The parts of a scene in which to look for a board.

use std::ops::Range;

use super::fit::LEAST_PITCH;
use crate::patches::Patch;
use crate::{Rect, sort_by_number};

/// Patches are of one size if their widths, and their heights, differ by no more than this factor.
const SIZE_SPREAD: f64 = 1.25;
/// Patches are neighbors if the gap between them is at most this many times their size.
const WIDEST_GAP: u32 = 3;
const FEWEST_PATCHES: usize = 3;
/// The pitch of a board, as a multiple of its patches' size. A patch may be one facet of a tile.
const PITCHES: Range<f64> = 0.85..2.7;
/// The number of places from which a board is sought.
const PROBES: usize = 6;

/// A part of a picture, and what is expected of a board in it.
pub(super) struct Area {
    pub(super) bounds: Rect,
    /// Points that are likely to lie on cells, the most central first.
    pub(super) probes: Vec<[f64; 2]>,
    /// The possible pitches, across and down.
    pub(super) pitches: [Range<f64>; 2],
    /// The pitch of its patches, if they are in rows and columns.
    pub(super) spacing: Option<[f64; 2]>,
}

impl Area {
    /// An area of which nothing is known.
    pub(super) fn anywhere_in(bounds: Rect) -> Self {
        let share = |step: u32| (step as f32 + 0.5) / 5.0..(step as f32 + 1.5) / 5.0;
        let parts = Rect::of_size((4, 4)).points();
        let middle = |(x, y)| bounds.part(share(x), share(y)).center();
        let mut probes: Vec<[f64; 2]> = parts.map(middle).collect();
        sort_from_center(&mut probes, bounds);
        let length = f64::from(bounds.width().min(bounds.height()));
        Self {
            bounds,
            probes,
            pitches: [(); 2].map(|()| length / 110.0..length / 2.9),
            spacing: None,
        }
    }

    /// The area of a cluster, with a margin that takes in its outer edges.
    pub(super) fn around(cluster: &[Patch]) -> Self {
        let each = cluster.iter().map(|patch| patch.bounds);
        let model = cluster[cluster.len() / 2];
        let bounds = each.clone().reduce(Rect::union).unwrap_or_default();
        let mut probes: Vec<[f64; 2]> = each.map(Rect::center).collect();
        sort_from_center(&mut probes, bounds);
        // The patches on the rim are the likeliest to lead off the board.
        let probes = probes
            .iter()
            .copied()
            .step_by((probes.len() / (2 * PROBES)).max(1))
            .take(PROBES);
        let pitches = sides(&model).map(|side| PITCHES.start * side..PITCHES.end * side);
        Self {
            bounds: bounds.grown(model.size()),
            probes: probes.collect(),
            pitches,
            spacing: spacing(cluster, 0).zip(spacing(cluster, 1)).map(Into::into),
        }
    }
}

fn sort_from_center(points: &mut [[f64; 2]], bounds: Rect) {
    let [x, y] = bounds.center();
    let distance = |point: &[f64; 2]| (point[0] - x).abs() + (point[1] - y).abs();
    sort_by_number(points, distance);
}

/// The groups of neighboring patches of one size, such as a board's lone cells. The most numerous
/// is last.
pub(super) fn clusters(mut patches: Vec<Patch>) -> Vec<Vec<Patch>> {
    let mut clusters = Vec::new();
    while let Some(first) = patches.pop() {
        let (mut cluster, mut done) = (vec![first], 0);
        while let Some(patch) = cluster.get(done) {
            done += 1;
            let reach = patch.bounds.grown(WIDEST_GAP * patch.size());
            let is_linked = |other: &mut Patch| {
                let mut pairs = sides(&first).into_iter().zip(sides(other));
                reach.intersection(other.bounds).area() > 0
                    && pairs.all(|(a, b)| a.max(b) <= SIZE_SPREAD * a.min(b) + 3.0)
            };
            cluster.extend(patches.extract_if(.., is_linked));
        }
        if cluster.len() >= FEWEST_PATCHES {
            clusters.push(cluster);
        }
    }
    sort_by_number(&mut clusters, |cluster| cluster.len() as f64);
    clusters
}

/// The distance from one line of patches to the next along an axis, if most lines have patches.
fn spacing(cluster: &[Patch], axis: usize) -> Option<f64> {
    let mut centers: Vec<f64> = cluster
        .iter()
        .map(|patch| patch.bounds.center()[axis])
        .collect();
    centers.sort_by(f64::total_cmp);
    let lines = centers.chunk_by(|a, b| b - a < sides(&cluster[0])[axis] / 3.0);
    let lines: Vec<f64> = lines.map(|line| line[line.len() / 2]).collect();
    let mut steps: Vec<f64> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
    steps.sort_by(f64::total_cmp);
    let usual = steps.get(steps.len() / 2)?;
    let count: f64 = steps.iter().map(|step| (step / usual).round()).sum();
    Some(steps.iter().sum::<f64>() / count).filter(|&spacing| spacing >= LEAST_PITCH)
}

fn sides(patch: &Patch) -> [f64; 2] {
    [patch.bounds.width(), patch.bounds.height()].map(f64::from)
}
