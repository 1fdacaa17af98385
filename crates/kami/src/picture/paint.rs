//! Sorting paper cells by color, under uneven light.

use vision::KMeans;
use vision::ndarray::{Array2, aview2};

use super::sample::{Shade, distance};
use crate::Cell;

/// The light changes little over this distance, in triangle sides.
const LIGHT_REACH: f32 = 2.5;
/// The light and the colors are each estimated from the other this many times.
const ROUNDS: usize = 3;
/// A cell is in doubt if its color is not this many times nearer than the next.
const CLEAR: f32 = 1.5;
/// A cell this far from the nearest color has none of them.
const FAR: f32 = 16.0;

/// The color that a cell was given.
#[derive(Clone, Copy, Debug)]
pub(super) struct Match {
    pub(super) color: usize,
    pub(super) is_clear: bool,
}

/// Matches each cell to a swatch. Paper on the board is not quite the color of its swatch, so
/// k-means moves each color to the mean of its cells.
pub(super) fn match_cells(cells: &[(Cell, Shade)], swatches: &[Shade]) -> Vec<Match> {
    let kmeans = KMeans::seeded(Array2::from(swatches.to_vec()));
    let mut centers = swatches.to_vec();
    let mut evened: Vec<Shade> = cells.iter().map(|&(_, seen)| seen).collect();
    for _ in 0..ROUNDS {
        let due: Vec<Shade> = evened
            .iter()
            .map(|&seen| centers[nearest(seen, &centers).color])
            .collect();
        evened = even_out_light(cells, &due);
        let Ok(clusters) = kmeans.fit(&aview2(&evened)) else {
            break;
        };
        for (color, row) in clusters.centers().outer_iter().enumerate() {
            // A color that is no longer on the board must not take over half of one that is.
            let moved = [row[0], row[1], row[2]];
            let is_itself =
                nearest(moved, swatches).color == color && distance(moved, swatches[color]) < FAR;
            centers[color] = if is_itself { moved } else { swatches[color] };
        }
    }
    evened.iter().map(|&seen| nearest(seen, &centers)).collect()
}

/// Takes from each cell's lightness the amount by which those around it exceed what is `due`.
fn even_out_light(cells: &[(Cell, Shade)], due: &[Shade]) -> Vec<Shade> {
    let excesses: Vec<_> = (cells.iter().zip(due))
        .map(|((cell, seen), due)| (cell.center().map(|at| at as f32), seen[0] - due[0]))
        .collect();
    let light_at = |[x, y]: [f32; 2]| {
        // The first weight holds a lone cell back from explaining itself.
        let (mut total, mut weights) = (0.0, 1.0);
        for ([other_x, other_y], excess) in &excesses {
            let gap = ((x - other_x).powi(2) + (y - other_y).powi(2)) / LIGHT_REACH.powi(2);
            let weight = (1.0 + gap).powi(2).recip();
            total += weight * excess;
            weights += weight;
        }
        total / weights
    };
    (cells.iter().zip(&excesses))
        .map(|((_, seen), (place, _))| [seen[0] - light_at(*place), seen[1], seen[2]])
        .collect()
}

fn nearest(seen: Shade, colors: &[Shade]) -> Match {
    let gaps = || {
        colors
            .iter()
            .map(|&color| distance(seen, color))
            .enumerate()
    };
    let (color, gap) = gaps()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((0, f32::INFINITY));
    let is_clear = gap < FAR && gaps().all(|(other, next)| other == color || next > CLEAR * gap);
    Match { color, is_clear }
}
