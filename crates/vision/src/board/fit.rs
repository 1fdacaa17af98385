//! The lattices on whose lines a picture's edges lie.

use image::RgbImage;

use super::CellGrid;
use crate::{EdgeProfile, Rect};

const LEAST_PITCH: f64 = 8.0;
/// The most and the fewest cells across the picture's shorter side.
const MOST_ACROSS: f64 = 70.0;
const FEWEST_ACROSS: f64 = 2.9;
/// A board that is nearly all one color has few edges, and its lattice may be far down the list.
const TRIED: usize = 16;
/// For oblong cells, this many of each axis's best pitches are paired.
const PAIRED: usize = 3;
/// An oblong cell's longer side is at most this many times its shorter one.
const MOST_OBLONG: f64 = 2.2;
/// An oblong lattice is tried if it fits this much better than any square one.
const BETTER: f64 = 1.05;

/// Lattices that cover the picture, the likeliest first.
pub(super) fn likely_lattices(picture: &RgbImage) -> Vec<CellGrid> {
    let size = [picture.width(), picture.height()].map(f64::from);
    let profiles = EdgeProfile::measure(
        picture,
        Rect::of_size(picture.dimensions()),
        [[1.0, 0.0], [0.0, 1.0]],
    );
    // Late in a game, a board's outline drowns the short edges that are left in it.
    let leveled = profiles.each_ref().map(EdgeProfile::leveled);
    let mut lattices: Vec<CellGrid> = Vec::new();
    for profiles in [profiles, leveled] {
        let fits = fits(&profiles, size);
        let squares = peaks(&fits, |&[across, down]| score([across, down]));
        let to_beat = squares.first().map_or(0.0, |&best| BETTER * score(best));
        let oblongs = oblongs(&fits)
            .into_iter()
            .filter(|&lines| score(lines) > to_beat);
        let enough = lattices.len() + TRIED + oblongs.clone().count();
        for peak in oblongs.chain(squares).map(|lines| lattice(lines, size)) {
            // A lattice that stays within a tenth of a cell of a better one adds nothing.
            let is_new = |other: &CellGrid| {
                (0..2).any(|axis| {
                    let drift =
                        (other.pitch[axis] / peak.pitch[axis] - 1.0).abs() * size[0].min(size[1]);
                    let shift = (other.corner[axis] - peak.corner[axis]).abs();
                    drift.max(shift) > 0.1 * peak.pitch[axis]
                })
            };
            if lattices.len() < enough && lattices.iter().all(is_new) {
                lattices.push(peak);
            }
        }
    }
    lattices
}

/// Evenly spaced lines across one axis, and the edge that they collect.
#[derive(Clone, Copy)]
struct Lines {
    pitch: f64,
    phase: f64,
    edge: f64,
}

impl Lines {
    /// Half the true pitch collects the same edges with twice the lines, so lines have a price.
    fn score(self) -> f64 {
        self.edge.max(0.0) * self.pitch.sqrt()
    }
}

fn score([across, down]: [Lines; 2]) -> f64 {
    (across.score() * down.score()).sqrt()
}

/// The best lines across each axis, for every pitch.
fn fits(profiles: &[EdgeProfile; 2], size: [f64; 2]) -> Vec<[Lines; 2]> {
    let shorter = size[0].min(size[1]);
    let step = 1.0 + 0.6 * profiles[0].resolution() / shorter;
    let least = LEAST_PITCH.max(shorter / MOST_ACROSS);
    let pitches = std::iter::successors(Some(least), |pitch| Some(pitch * step));
    let fit = |pitch| {
        profiles.each_ref().map(|profile| {
            let (edge, phase) = best_phase(profile, pitch);
            Lines { pitch, phase, edge }
        })
    };
    (pitches.take_while(|&pitch| pitch <= shorter / FEWEST_ACROSS))
        .map(fit)
        .collect()
}

/// The fits that are better than those of a slightly other pitch, the best first.
fn peaks(fits: &[[Lines; 2]], score: impl Fn(&[Lines; 2]) -> f64) -> Vec<[Lines; 2]> {
    let is_peak = |three: &&[[Lines; 2]]| {
        score(&three[1]) > score(&three[0]) && score(&three[1]) >= score(&three[2])
    };
    let mut peaks: Vec<_> = fits
        .windows(3)
        .filter(is_peak)
        .map(|three| three[1])
        .collect();
    peaks.sort_by(|a, b| score(b).total_cmp(&score(a)));
    peaks
}

/// The pairs of each axis's own best lines, the best first.
fn oblongs(fits: &[[Lines; 2]]) -> Vec<[Lines; 2]> {
    let [across, down] = [0, 1].map(|axis| {
        let best = peaks(fits, |fit| fit[axis].score())
            .into_iter()
            .take(PAIRED);
        best.map(move |fit| fit[axis])
    });
    let pairs = across.flat_map(|across| down.clone().map(move |down| [across, down]));
    let is_likely = |[across, down]: &[Lines; 2]| {
        (across.pitch / down.pitch).max(down.pitch / across.pitch) <= MOST_OBLONG
    };
    let mut pairs: Vec<_> = pairs.filter(is_likely).collect();
    pairs.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    pairs
}

/// The cells that these lines cut a picture into.
fn lattice(lines: [Lines; 2], size: [f64; 2]) -> CellGrid {
    // A cell that the picture's edge cuts a little is kept.
    let corner = lines.map(|Lines { pitch, phase, .. }| {
        if phase > 0.8 * pitch {
            phase - pitch
        } else {
            phase
        }
    });
    let pitch = lines.map(|lines| lines.pitch);
    let [columns, rows] =
        [0, 1].map(|axis| ((size[axis] - corner[axis]) / pitch[axis] + 0.2) as usize);
    CellGrid {
        corner,
        pitch,
        rows,
        columns,
    }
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
