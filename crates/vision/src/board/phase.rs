//! Where one cell ends and the next begins.

use std::f64::consts::TAU;

use image::RgbImage;

use super::page::is_same;
use super::pixel_at;
use crate::{Color, Rect};

/// An area is scanned along this many lines, in at most this many steps to a cell.
const SCANS: u32 = 32;
const MOST_PHASES: usize = 32;

/// Where some line between cells of this pitch crosses an axis.
///
/// The strongest edge may be a gap's, a bevel's or a gloss's. But those are the same in every cell:
/// whether a point matches the one a pitch away changes only as it crosses into the next cell. The
/// line is the circular mean of such crossings, which is also the middle of a gap.
pub(super) fn line_between_cells(picture: &RgbImage, area: Rect, axis: usize, pitch: f64) -> f64 {
    let start = [area.left, area.top].map(f64::from);
    let size = [area.width(), area.height()].map(f64::from);
    let phases = (pitch as usize).min(MOST_PHASES);
    let step = pitch / phases as f64;
    let mut crossings = vec![0.0; phases];
    for scan in 0..SCANS {
        let share = (f64::from(scan) + 0.5) / f64::from(SCANS);
        let color = |at: u32| {
            let mut point = [start[1 - axis] + share * size[1 - axis]; 2];
            point[axis] = start[axis] + step * (f64::from(at) + 0.5);
            pixel_at(picture, point)
        };
        let colors: Vec<Color> = (0..(size[axis] / step) as u32).map_while(color).collect();
        let pairs = colors.iter().zip(colors.iter().skip(phases));
        let matches: Vec<bool> = pairs.map(|(&a, &b)| is_same(a, b)).collect();
        for (phase, pair) in (0..phases).cycle().skip(1).zip(matches.windows(2)) {
            crossings[phase] += f64::from(pair[0] != pair[1]);
        }
    }
    // Squaring the counts lets the board outvote whatever else is in the area.
    let (sin, cos) = (0..)
        .zip(crossings)
        .fold((0.0, 0.0), |sum, (phase, count)| {
            let (sin, cos) = libm::sincos(TAU * f64::from(phase) / phases as f64);
            (sum.0 + sin * count * count, sum.1 + cos * count * count)
        });
    start[axis] + pitch * libm::atan2(sin, cos) / TAU
}
