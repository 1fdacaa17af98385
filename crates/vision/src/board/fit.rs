//! The lattices on whose lines a picture's edges lie.

use std::iter::{once, once_with};
use std::ops::Range;

use image::RgbImage;

use super::CellGrid;
use super::phase::line_between_cells;
use crate::{EdgeProfile, Rect, sort_by_number};

pub(super) const LEAST_PITCH: f64 = 8.0;
/// Nothing is tried unless this share of some lattice's lines shows as edge, each way.
const LEAST_SHOWN: f64 = 0.02;
/// A board that is nearly all one color has few edges, and its lattice may be far down the list.
const TRIED: usize = 4;
/// For oblong cells, this many of each axis's best pitches are paired.
const PAIRED: usize = 3;
/// An oblong cell's longer side is at most this many times its shorter one.
const MOST_OBLONG: f64 = 2.2;
/// An oblong lattice is tried if it fits this much better than any square one.
const BETTER: f64 = 1.05;

/// Lattices that fit an area and cover the picture, the likeliest first.
pub(super) fn likely_lattices<'a>(
    picture: &'a RgbImage,
    area: Rect,
    pitches: &'a [Range<f64>; 2],
) -> impl Iterator<Item = CellGrid> {
    let area = area.intersection(Rect::of_size(picture.dimensions()));
    let length = f64::from(area.width().max(area.height()));
    let profiles = EdgeProfile::measure(picture, area, [[1.0, 0.0], [0.0, 1.0]]);
    let plain = fits(&profiles, pitches, length);
    let shows = |lines: Lines| lines.edge * lines.pitch >= LEAST_SHOWN * area.area() as f64;
    let is_ruled = (0..2).all(|axis| plain.iter().any(|fit| shows(fit[axis])));
    // Late in a game, a board's outline drowns the short edges that are left in it.
    let leveled = move || {
        fits(
            &profiles.each_ref().map(EdgeProfile::leveled),
            pitches,
            length,
        )
    };
    let both = once(plain).chain(once_with(leveled));
    let likely = both.take(if is_ruled { 2 } else { 0 }).flat_map(|fits| {
        let squares = peaks(&fits, |&lines| score(lines));
        let to_beat = squares.first().map_or(0.0, |&best| BETTER * score(best));
        let oblongs = oblongs(&fits).into_iter().take(TRIED);
        let oblongs = oblongs.filter(move |&lines| score(lines) > to_beat);
        oblongs.chain(squares.into_iter().take(TRIED))
    });
    let mut tried: Vec<[f64; 2]> = Vec::new();
    likely.filter_map(move |lines| {
        let pitch = lines.map(|lines| lines.pitch);
        // A lattice that stays within a tenth of a cell of a better one adds nothing.
        let is_new = |other: &[f64; 2]| {
            (0..2).any(|axis| (other[axis] / pitch[axis] - 1.0).abs() * length > 0.1 * pitch[axis])
        };
        tried.iter().all(is_new).then(|| {
            tried.push(pitch);
            lattice(picture, area, pitch)
        })
    })
}

/// Evenly spaced lines across one axis, and the edge that they collect.
#[derive(Clone, Copy)]
struct Lines {
    pitch: f64,
    edge: f64,
}

impl Lines {
    /// Half the true pitch collects the same edges with twice the lines, so lines have a price.
    fn score(self) -> f64 {
        self.edge * self.pitch.sqrt()
    }
}

fn score([across, down]: [Lines; 2]) -> f64 {
    (across.score() * down.score()).sqrt()
}

/// The best lines across each axis, for every pitch.
fn fits(profiles: &[EdgeProfile; 2], ranges: &[Range<f64>; 2], length: f64) -> Vec<[Lines; 2]> {
    let resolution = profiles[0].resolution();
    let step = 1.0 + 0.6 * resolution / length;
    let least = LEAST_PITCH.max(ranges[0].start.min(ranges[1].start));
    let most = ranges[0].end.max(ranges[1].end).min(length / 2.0);
    let pitches = std::iter::successors(Some(least / step), |pitch| Some(pitch * step));
    let fit = |pitch: f64| {
        [0, 1].map(|axis| {
            let is_possible = ranges[axis].contains(&pitch);
            let edge = if is_possible {
                profiles[axis].best_comb(pitch)
            } else {
                0.0
            };
            Lines { pitch, edge }
        })
    };
    pitches
        .take_while(|&pitch| pitch <= most)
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
    sort_by_number(&mut peaks, |peak| -score(peak));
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
    sort_by_number(&mut pairs, |&pair| -score(pair));
    pairs
}

/// The lattice of this pitch whose lines fall between an area's cells.
fn lattice(picture: &RgbImage, area: Rect, pitch: [f64; 2]) -> CellGrid {
    let point = [0, 1].map(|axis| line_between_cells(picture, area, axis, pitch[axis]));
    lattice_through(picture, point, pitch)
}

/// The cells that a picture is cut into by lines of this pitch, two of which cross at a point.
pub(super) fn lattice_through(picture: &RgbImage, point: [f64; 2], pitch: [f64; 2]) -> CellGrid {
    let size = [picture.width(), picture.height()].map(f64::from);
    // A cell that the picture's edge cuts a little is kept.
    let corner = [0, 1]
        .map(|axis| (point[axis] + 0.2 * pitch[axis]).rem_euclid(pitch[axis]) - 0.2 * pitch[axis]);
    let [columns, rows] =
        [0, 1].map(|axis| ((size[axis] - corner[axis]) / pitch[axis] + 0.2) as usize);
    CellGrid {
        corner,
        pitch,
        rows,
        columns,
        hidden: [0.0; 4],
    }
}
