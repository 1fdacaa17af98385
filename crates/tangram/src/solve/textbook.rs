//! Depth-first and beam search, which take the pieces in their set's order.

use geometry::{Point, Pose};
use search_core::{Algorithm, Meter, Stop};

use super::classic::{FittedOutline, Tolerances};
use super::corners::{Flush, Wedge, walls};
use super::figure::{Figure, PlacedPiece};
use super::{Best, polish};

/// A free shape has no true edges, so they are read coarsely.
const COARSE: Tolerances = Tolerances {
    crack: 0.04,
    deviation: 0.1,
    shortest: 0.15,
    slack: 0.018,
};
/// For any shape, depth-first search gives the pieces this share of the figure's area...
const DFS_AREA: f64 = 0.8;
/// ...lets each overhang by this share of its own...
const DFS_OVERHANG: f64 = 0.35;
/// ...and keeps the best of this many fits.
const DFS_FITS: usize = 10;
/// How deeply pieces may overlap on a free shape, whose edges are inexact. They are pushed apart at
/// the end.
const MAX_PENETRATION: f64 = 0.03;
/// The narrow beams cost little, and leave an answer if the budget stops the wide one.
const BEAM_WIDTHS: [usize; 3] = [1, 20, 400];

pub(super) fn depth_first(
    figure: &Figure<'_>,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let fitted = if figure.is_exact() {
        FittedOutline::new(figure, Tolerances::PLAIN, figure.given_outline(), 1.0)
    } else {
        FittedOutline::new(figure, COARSE, None, DFS_AREA)
    };
    let order: Vec<usize> = figure.free_pieces().collect();
    let mut layout = figure.pinned.clone();
    // For each piece down to the current one, its untried placements.
    let mut stack = vec![placements(&fitted, &layout, order[0], meter)];
    let mut fits = 0;
    while let Some(untried) = stack.last_mut() {
        let Some(placed) = untried.next() else {
            stack.pop();
            continue;
        };
        meter.expand()?;
        layout.truncate(figure.pinned.len() + stack.len() - 1);
        layout.push(placed);
        best.watch().expanded(|| fitted.observed_state(&layout));
        if let Some(&piece) = order.get(stack.len()) {
            stack.push(placements(&fitted, &layout, piece, meter));
            continue;
        }
        if figure.is_exact() {
            fitted.submit(&layout, meter, best);
        } else {
            submit_separated(figure, &layout, meter, best);
            fits += 1;
        }
        if fits == DFS_FITS || (figure.is_exact() && best.solution().is_some()) {
            break;
        }
        meter.poll()?;
    }
    Ok(())
}

/// Every way to put `piece` in a corner.
fn placements(
    fitted: &FittedOutline<'_>,
    layout: &[PlacedPiece],
    piece: usize,
    meter: &mut Meter,
) -> std::vec::IntoIter<PlacedPiece> {
    let figure = fitted.figure;
    let mut placements = in_corners(fitted, layout, piece);
    placements.retain(|placed| {
        if figure.is_exact() {
            fitted.error(placed, layout).is_some()
        } else {
            is_clear(placed, layout)
                && fitted.overhang(placed) <= DFS_OVERHANG * figure.area_of(placed)
        }
    });
    // A piece that fills two corners is found from both.
    let mut distinct: Vec<PlacedPiece> = Vec::new();
    for placed in placements {
        let is_same = |other: &PlacedPiece| {
            let is_near = |&a: &Point| {
                other
                    .body
                    .corners()
                    .iter()
                    .any(|&b| (a - b).length() < 0.05)
            };
            placed.body.corners().iter().all(is_near)
        };
        if !distinct.iter().any(is_same) {
            distinct.push(placed);
        }
    }
    meter.generate(distinct.len() as u64);
    distinct.into_iter()
}

fn in_corners(
    fitted: &FittedOutline<'_>,
    layout: &[PlacedPiece],
    piece: usize,
) -> Vec<PlacedPiece> {
    let (figure, mut placements) = (fitted.figure, Vec::new());
    for wedge in fitted.wedges(layout) {
        let piece_corners = fitted.piece_corners[piece].iter();
        for piece_corner in piece_corners
            .filter(|piece_corner| !figure.is_exact() || piece_corner.is_narrow_enough(&wedge))
        {
            let sides = [Flush::Opening, Flush::Closing].into_iter();
            let sides =
                sides.filter(|&side| !piece_corner.fills(&wedge) || side == wedge.surer_side());
            placements.extend(
                sides.map(|side| figure.place_piece(piece, piece_corner.pose_in(&wedge, side))),
            );
        }
    }
    placements
}

fn is_clear(placed: &PlacedPiece, layout: &[PlacedPiece]) -> bool {
    layout
        .iter()
        .all(|other| placed.body.penetration(&other.body) <= MAX_PENETRATION)
}

fn submit_separated(
    figure: &Figure<'_>,
    layout: &[PlacedPiece],
    meter: &mut Meter,
    best: &mut Best<'_>,
) {
    if let Some(layout) = polish::separated(figure, layout) {
        best.offer(figure.puzzle, figure.placements(&layout), meter);
    }
}

/// A pose that can be hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PoseKey([u64; 4], bool);

impl From<Pose> for PoseKey {
    fn from(pose: Pose) -> Self {
        Self(
            [pose.position.x, pose.position.y, pose.angle, pose.scale].map(f64::to_bits),
            pose.flipped,
        )
    }
}

impl From<PoseKey> for Pose {
    fn from(PoseKey(bits, flipped): PoseKey) -> Self {
        let [x, y, angle, scale] = bits.map(f64::from_bits);
        Self {
            position: Point::new(x, y),
            angle,
            scale,
            flipped,
        }
    }
}

/// Beam search. Among layouts of the same pieces, the least overhang is the best IoU, so a move
/// costs its piece's overhang.
pub(super) fn beam(
    figure: &Figure<'_>,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let fitted = FittedOutline::new(figure, COARSE, None, 0.95);
    let order: Vec<usize> = figure.free_pieces().collect();
    let layout_of = |poses: &[PoseKey]| -> Vec<PlacedPiece> {
        let placed = order
            .iter()
            .zip(poses)
            .map(|(&piece, &pose)| figure.place_piece(piece, pose.into()));
        figure.pinned.iter().cloned().chain(placed).collect()
    };
    let successors = |poses: &Vec<PoseKey>| {
        let Some(&piece) = order.get(poses.len()) else {
            return Vec::new();
        };
        let layout = layout_of(poses);
        let mut placements = in_corners(&fitted, &layout, piece);
        for (edge, _) in walls(&fitted.outline, &layout) {
            for (apex, side) in [(edge.from, Flush::Opening), (edge.to, Flush::Closing)] {
                let (piece_corners, wedge) =
                    (fitted.piece_corners[piece].iter(), Wedge::along(edge, apex));
                placements.extend(piece_corners.map(|piece_corner| {
                    figure.place_piece(piece, piece_corner.pose_in(&wedge, side))
                }));
            }
        }
        let extended = |placed: &PlacedPiece| {
            let poses = poses.iter().copied().chain([placed.body.pose().into()]);
            (
                poses.collect::<Vec<PoseKey>>(),
                fitted.overhang(placed).max(0.0),
            )
        };
        placements
            .iter()
            .filter(|placed| is_clear(placed, &layout))
            .map(extended)
            .collect()
    };
    for width in BEAM_WIDTHS {
        let found = search_core::search(Vec::new(), successors, |poses| poses.len() == order.len())
            .heap_bytes(|poses| size_of::<PoseKey>() * poses.capacity() + 2 * size_of::<usize>())
            .algorithm(Algorithm::Beam)
            .width(width)
            .observe(
                best.watch()
                    .relay(|poses: &Vec<PoseKey>, _| fitted.observed_state(&layout_of(poses))),
            )
            .run_metered(meter)
            .map_err(|_| Stop::Incomplete)?;
        if let Some(poses) = found.solution().and_then(|path| path.states().last()) {
            submit_separated(figure, &layout_of(poses), meter, best);
        }
        if let Some(stop) = found.stop().filter(|&stop| stop != Stop::Incomplete) {
            return Err(stop);
        }
    }
    Ok(())
}
