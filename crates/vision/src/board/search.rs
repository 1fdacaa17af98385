//! Going through a scene, area by area.

use std::iter::once;

use image::RgbImage;

use super::CellGrid;
use super::areas::{Area, clusters};
use super::checks::{Candidate, board_on};
use super::fit::{lattice_through, likely_lattices};
use crate::Rect;
use crate::patches::{Patch, patches};

/// Only this many patches, the largest, are clustered.
pub(super) const MOST_PATCHES: usize = 3000;
/// The search ends after this many areas with no board, or when they add up to the picture.
const MOST_FAILURES: usize = 8;
/// What is this many times narrower than a board is an icon or a preview.
const ICON: u32 = 3;
/// A cell that is oblong, glossy or checkered is also this many cells of a finer lattice.
const MULTIPLES: [[u8; 2]; 5] = [[1, 2], [2, 1], [2, 2], [3, 3], [4, 4]];

/// The boards in a picture, in no order.
pub(super) fn boards(picture: &RgbImage) -> Vec<CellGrid> {
    let whole = Rect::of_size(picture.dimensions());
    let mut patches = patches(picture, &[]);
    patches.truncate(MOST_PATCHES);
    let mut clusters_left = clusters(patches);
    let mut boards: Vec<CellGrid> = Vec::new();
    let (mut failures, mut searched) = (0, 0);
    while let Some(mut cluster) = clusters_left.pop()
        && failures < MOST_FAILURES
        && searched < whole.area()
    {
        let is_taken = |bounds: Rect| {
            let common = |board: &CellGrid| board.bounds().intersection(bounds).area();
            8 * boards.iter().map(common).sum::<u64>() > bounds.area()
        };
        let count = cluster.len();
        cluster.retain(|patch: &Patch| !is_taken(patch.bounds));
        if cluster.len() < count {
            // What is left may be a neighbor of the board that was found.
            clusters_left.extend(clusters(cluster));
            continue;
        }
        let area = Area::around(&cluster);
        if is_icon(area.bounds, &boards) {
            continue;
        }
        if let Some(board) = board_in(picture, &area).filter(|board| !is_taken(board.bounds())) {
            boards.push(board);
            clusters_left.push(cluster);
        } else {
            failures += 1;
            searched += area.bounds.area();
        }
    }
    // Cells that are all patterned make no patches, and the last few of a game make no cluster.
    if boards.is_empty() && searched < 3 * whole.area() / 2 {
        boards.extend(board_in(picture, &Area::anywhere_in(whole)));
    }
    let is_board = |board: &&CellGrid| !is_icon(board.bounds(), &boards);
    boards.iter().filter(is_board).copied().collect()
}

fn is_icon(bounds: Rect, boards: &[CellGrid]) -> bool {
    let breadth = |bounds: Rect| bounds.width().min(bounds.height());
    (boards.iter()).any(|board| ICON * breadth(bounds) < breadth(board.bounds()))
}

/// The best board on the lattices that an area's edges suggest.
fn board_in(picture: &RgbImage, area: &Area) -> Option<CellGrid> {
    let on = |lattice| board_on(picture, lattice, &area.probes);
    let mut best: Option<Candidate> = None;
    // Disks have too little straight edge to fit a lattice to, and bold digits too much of their own.
    let spaced = area.spacing.map(|pitch| {
        let corner = [0, 1].map(|axis| area.probes[0][axis] - pitch[axis] / 2.0);
        lattice_through(picture, corner, pitch)
    });
    let fitted = likely_lattices(picture, area.bounds, &area.pitches);
    for found in fitted.chain(spaced).filter_map(on) {
        best = Some(best.map_or(found, |best| best.or_better(found)));
        if found.is_plain {
            break;
        }
    }
    let rough = best?;
    // A lattice fits best when it is fitted to all of the board, and to nothing else.
    let own = rough.grid.bounds().grown(rough.grid.pitch[0] as u32 / 3);
    let near = rough.grid.pitch.map(|pitch| 0.94 * pitch..1.06 * pitch);
    let refitted = likely_lattices(picture, own, &near).take(1).find_map(on);
    let fine = refitted.map_or(rough, |refitted| refitted.or_better(rough));
    // Half a tile may be all that shows of the first line.
    let [first, _, second, _] = fine.grid.corners(0, 0);
    let corners = once(first).chain(fine.is_halved.then_some(second));
    let probes = if fine.is_halved {
        &area.probes[..]
    } else {
        &area.probes[..2]
    };
    let coarser = corners.flat_map(|corner| {
        MULTIPLES.into_iter().filter_map(move |times| {
            let pitch = [0, 1].map(|axis| f64::from(times[axis]) * fine.grid.pitch[axis]);
            board_on(picture, lattice_through(picture, corner, pitch), probes)
        })
    });
    let best = coarser.fold(fine, Candidate::or_better);
    (!best.is_halved).then_some(best.grid)
}
