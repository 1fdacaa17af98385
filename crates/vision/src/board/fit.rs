//! The square lattices on whose lines a picture's edges lie.

use image::RgbImage;

use super::SquareGrid;
use crate::{EdgeProfile, Rect};

const LEAST_PITCH: f64 = 8.0;
/// The most and the fewest cells across the picture's shorter side.
const MOST_ACROSS: f64 = 70.0;
const FEWEST_ACROSS: f64 = 2.9;
/// A board that is nearly all one color has few edges, and its lattice may be far down the list.
const TRIED: usize = 16;

/// Lattices that cover the picture, the likeliest first.
pub(super) fn likely_lattices(picture: &RgbImage) -> Vec<SquareGrid> {
    let size = [picture.width(), picture.height()].map(f64::from);
    let profiles = EdgeProfile::measure(
        picture,
        Rect::of_size(picture.dimensions()),
        [[1.0, 0.0], [0.0, 1.0]],
    );
    // Late in a game, a board's outline drowns the short edges that are left in it.
    let leveled = profiles.each_ref().map(EdgeProfile::leveled);
    let mut lattices: Vec<SquareGrid> = Vec::new();
    for profiles in [profiles, leveled] {
        let enough = lattices.len() + TRIED;
        for peak in peaks(&profiles, size) {
            // A lattice that stays within a tenth of a cell of a better one adds nothing.
            let is_new = |other: &SquareGrid| {
                let drift = (other.pitch / peak.pitch - 1.0).abs() * size[0].min(size[1]);
                let shift = |axis: usize| (other.corner[axis] - peak.corner[axis]).abs();
                drift.max(shift(0)).max(shift(1)) > 0.1 * peak.pitch
            };
            if lattices.len() < enough && lattices.iter().all(is_new) {
                lattices.push(peak);
            }
        }
    }
    lattices
}

/// The lattices that fit better than those of a slightly other pitch, the best first.
fn peaks(profiles: &[EdgeProfile; 2], size: [f64; 2]) -> Vec<SquareGrid> {
    let shorter = size[0].min(size[1]);
    let resolution = profiles[0].resolution();

    let mut fits: Vec<(f64, SquareGrid)> = Vec::new();
    let mut pitch = LEAST_PITCH.max(shorter / MOST_ACROSS);
    while pitch <= shorter / FEWEST_ACROSS {
        let [(across, x), (down, y)] = profiles
            .each_ref()
            .map(|profile| best_phase(profile, pitch));
        // A cell that the picture's edge cuts a little is kept.
        let corner = [x, y].map(|phase| {
            if phase > 0.8 * pitch {
                phase - pitch
            } else {
                phase
            }
        });
        let [columns, rows] =
            [0, 1].map(|axis| ((size[axis] - corner[axis]) / pitch + 0.2) as usize);
        // Half the true pitch collects the same edges with twice the lines, so lines have a price.
        let score = (across.max(0.0) * down.max(0.0) * pitch).sqrt();
        fits.push((
            score,
            SquareGrid {
                corner,
                pitch,
                rows,
                columns,
            },
        ));
        pitch *= 1.0 + 0.6 * resolution / shorter;
    }

    let is_peak =
        |three: &&[(f64, SquareGrid)]| three[1].0 > three[0].0 && three[1].0 >= three[2].0;
    let mut peaks: Vec<_> = fits
        .windows(3)
        .filter(is_peak)
        .map(|three| three[1])
        .collect();
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    peaks.into_iter().map(|(_, lattice)| lattice).collect()
}

/// The most edge that lines of this pitch can collect, and where the first of them then lies.
fn best_phase(profile: &EdgeProfile, pitch: f64) -> (f64, f64) {
    let steps = (2.0 * pitch / profile.resolution()).ceil() as usize;
    let phase = |step: usize| pitch * step as f64 / steps as f64;
    let combs: Vec<f64> = (0..steps)
        .map(|step| profile.comb([phase(step); 2], pitch))
        .collect();
    // A gap between tiles has an edge on each side, and the line belongs halfway between them.
    let both_sides = |step: usize, half_gap: usize| {
        f64::midpoint(
            combs[(step + half_gap) % steps],
            combs[(step + steps - half_gap) % steps],
        )
    };
    let best = (0..steps)
        .max_by(|&a, &b| combs[a].total_cmp(&combs[b]))
        .unwrap_or(0);
    let gaps = (3..=steps / 8).flat_map(|half_gap| {
        [best + half_gap, best + steps - half_gap].map(|step| (step % steps, half_gap))
    });
    let middle = gaps
        .filter(|&(step, half_gap)| {
            both_sides(step, half_gap) > 0.8 * combs[best] && combs[step] < 0.5 * combs[best]
        })
        .max_by(|a, b| both_sides(a.0, a.1).total_cmp(&both_sides(b.0, b.1)));
    (combs[best], phase(middle.map_or(best, |(step, _)| step)))
}
