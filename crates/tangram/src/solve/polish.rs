//! From pieces that are nearly right to pieces in exact contact.

use geometry::{Coverage, Point, Pose, Shape, separate, snap};

use super::figure::{Figure, PlacedPiece};

/// The gaps, in unit lengths, that snapping may close. A wider one makes more contacts exact, so it
/// wins unless it costs more IoU than a tenth of its width.
const SNAP_DISTANCES: [f64; 4] = [0.1, 0.06, 0.03, 0.01];
/// The one that is tried first, and alone if it gives an excellent fit.
const USUAL_SNAP_DISTANCE: f64 = 0.03;
/// A layout with this IoU needs no more work.
const GOOD_IOU: f64 = 0.98;
/// A layout below this IoU is given up: it is too far from the 0.96 that the rules ask for.
const HOPELESS_IOU: f64 = 0.92;
/// The step sizes of the pattern search, in unit lengths, each about half the one before.
const STEPS: [f64; 4] = [0.024, 0.012, 0.005, 0.002];
/// The directions of the pattern search, as `[x, y, turn, growth]`. Turning and growing move far
/// corners most, so their steps are shorter.
const DIRECTIONS: [[f64; 4]; 4] = [
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 0.6, 0.0],
    [0.0, 0.0, 0.0, 0.4],
];

/// The layout with no overlap, touching exactly where it nearly did, and fitted to the figure.
/// If it was built on an exact outline, it is left there.
pub(super) fn settle(
    figure: &Figure<'_>,
    coverage: &Coverage,
    layout: &[PlacedPiece],
    is_exact: bool,
) -> Option<Vec<PlacedPiece>> {
    let measured = |layout: Vec<PlacedPiece>| (figure.iou(coverage, &layout), layout);
    if is_exact
        && let Some((iou, layout)) = snapped(figure, layout, 0.002).map(measured)
        && iou >= GOOD_IOU
    {
        return Some(layout);
    }
    let fitted = |layout| measured(align(figure, coverage, layout));
    let direct = snapped(figure, layout, USUAL_SNAP_DISTANCE).map(fitted);
    if direct
        .as_ref()
        .is_some_and(|(iou, _)| *iou >= GOOD_IOU + 0.01)
    {
        return direct.map(|(_, layout)| layout);
    }
    if figure.iou(coverage, layout) < HOPELESS_IOU {
        return None;
    }
    let relaxed = relax(figure, coverage, layout.to_vec());
    let mut best = direct.map(|(iou, layout)| (iou + USUAL_SNAP_DISTANCE / 10.0, layout));
    for distance in SNAP_DISTANCES.into_iter().chain([0.0]) {
        let found = if distance > 0.0 {
            snapped(figure, &relaxed, distance)
        } else {
            separated(figure, &relaxed)
        };
        if let Some((iou, layout)) = found.map(fitted)
            && best
                .as_ref()
                .is_none_or(|best| iou + distance / 10.0 > best.0)
        {
            best = Some((iou + distance / 10.0, layout));
        }
    }
    best.map(|(_, layout)| layout)
}

/// The layout with gaps of up to `distance` closed exactly. `None` if pieces would then overlap.
pub(super) fn snapped(
    figure: &Figure<'_>,
    layout: &[PlacedPiece],
    distance: f64,
) -> Option<Vec<PlacedPiece>> {
    let poses = snap(&posed(figure, layout), figure.pinned.len(), distance)?;
    Some(figure.rearranged(layout, poses))
}

/// The layout with its pieces pushed apart until none overlap. `None` if they are jammed.
pub(super) fn separated(figure: &Figure<'_>, layout: &[PlacedPiece]) -> Option<Vec<PlacedPiece>> {
    let poses = separate(&posed(figure, layout), figure.pinned.len())?;
    Some(figure.rearranged(layout, poses))
}

fn posed<'a>(figure: &Figure<'a>, layout: &[PlacedPiece]) -> Vec<(&'a Shape, Pose)> {
    layout
        .iter()
        .map(|placed| (figure.shape(placed.piece), placed.body.pose()))
        .collect()
}

/// Moves each piece by itself, to cover more and overlap less.
fn relax(
    figure: &Figure<'_>,
    coverage: &Coverage,
    mut layout: Vec<PlacedPiece>,
) -> Vec<PlacedPiece> {
    for step in STEPS.into_iter().flat_map(|step| [step; 2]) {
        for index in figure.pinned.len()..layout.len() {
            let score = |placed: &PlacedPiece| {
                let others = layout.iter().filter(|other| other.piece != placed.piece);
                let shared: f64 = others.map(|other| placed.body.overlap(&other.body)).sum();
                coverage.inside(placed.body.corners()) - shared
            };
            let nudged = |placed: &PlacedPiece, nudge| {
                let pose = placed.body.pose();
                figure.place_piece(placed.piece, nudge_pose(pose, pose.position, nudge))
            };
            layout[index] = pattern_search(
                layout[index].clone(),
                &[step],
                &DIRECTIONS[..3],
                nudged,
                score,
            );
        }
    }
    layout
}

/// Moves, turns and scales the layout as a whole, for the best IoU.
fn align(figure: &Figure<'_>, coverage: &Coverage, layout: Vec<PlacedPiece>) -> Vec<PlacedPiece> {
    if !figure.pinned.is_empty() {
        return layout;
    }
    let sum = layout.iter().fold(Point::default(), |sum, placed| {
        sum + placed.body.pose().position
    });
    let center = sum * (layout.len() as f64).recip();
    let nudged = |layout: &Vec<PlacedPiece>, nudge| {
        figure.rearranged(
            layout,
            layout
                .iter()
                .map(|placed| nudge_pose(placed.body.pose(), center, nudge)),
        )
    };
    let directions = &DIRECTIONS[..if figure.is_scale_free() { 4 } else { 3 }];
    pattern_search(layout, &STEPS[1..], directions, nudged, |layout| {
        figure.iou(coverage, layout)
    })
}

fn nudge_pose(pose: Pose, pivot: Point, [x, y, turn, growth]: [f64; 4]) -> Pose {
    pose.swung(pivot, turn, 1.0 + growth)
        .moved(Point::new(x, y))
}

/// Maximizes `score`. For each step size and direction, takes up to four steps while they improve
/// it.
fn pattern_search<T>(
    mut state: T,
    steps: &[f64],
    directions: &[[f64; 4]],
    nudged: impl Fn(&T, [f64; 4]) -> T,
    score: impl Fn(&T) -> f64,
) -> T {
    let mut best = score(&state);
    for step in steps.iter().flat_map(|&step| [step, -step]) {
        for direction in directions {
            for _ in 0..4 {
                let next = nudged(&state, direction.map(|share| share * step));
                let value = score(&next);
                if value <= best + 1e-6 {
                    break;
                }
                (state, best) = (next, value);
            }
        }
    }
    state
}
