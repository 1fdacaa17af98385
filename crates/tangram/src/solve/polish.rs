//! From pieces that are nearly right to pieces in exact contact.

use geometry::{Coverage, Point, Pose, Shape, separate, snap};

use super::figure::{Figure, Laid};

/// The gaps, in yards, that are taken for contacts. The widest that does no harm wins.
const REACHES: [f64; 4] = [0.1, 0.06, 0.03, 0.01];
const USUAL_REACH: f64 = 0.03;
/// An IoU that is not worth more work, and one that more work will not save.
const GOOD: f64 = 0.98;
const HOPELESS: f64 = 0.92;
const STEPS: [f64; 4] = [0.024, 0.012, 0.005, 0.002];
/// A step right, down, round and larger, as `[x, y, turn, growth]`.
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
    layout: &[Laid],
    is_exact: bool,
) -> Option<Vec<Laid>> {
    let measured = |layout: Vec<Laid>| (figure.iou(coverage, &layout), layout);
    if is_exact
        && let Some((iou, layout)) = snapped(figure, layout, 0.002).map(measured)
        && iou >= GOOD
    {
        return Some(layout);
    }
    let fitted = |layout| measured(align(figure, coverage, layout));
    let direct = snapped(figure, layout, USUAL_REACH).map(fitted);
    if direct.as_ref().is_some_and(|(iou, _)| *iou >= GOOD + 0.01) {
        return direct.map(|(_, layout)| layout);
    }
    if figure.iou(coverage, layout) < HOPELESS {
        return None;
    }
    let relaxed = relax(figure, coverage, layout.to_vec());
    let mut best = direct.map(|(iou, layout)| (iou + USUAL_REACH / 10.0, layout));
    for reach in REACHES.into_iter().chain([0.0]) {
        let found = if reach > 0.0 {
            snapped(figure, &relaxed, reach)
        } else {
            parted(figure, &relaxed)
        };
        if let Some((iou, layout)) = found.map(fitted)
            && best.as_ref().is_none_or(|best| iou + reach / 10.0 > best.0)
        {
            best = Some((iou + reach / 10.0, layout));
        }
    }
    best.map(|(_, layout)| layout)
}

pub(super) fn snapped(figure: &Figure<'_>, layout: &[Laid], reach: f64) -> Option<Vec<Laid>> {
    let poses = snap(&posed(figure, layout), figure.pinned.len(), reach)?;
    Some(figure.rearranged(layout, poses))
}

pub(super) fn parted(figure: &Figure<'_>, layout: &[Laid]) -> Option<Vec<Laid>> {
    let poses = separate(&posed(figure, layout), figure.pinned.len())?;
    Some(figure.rearranged(layout, poses))
}

fn posed<'a>(figure: &Figure<'a>, layout: &[Laid]) -> Vec<(&'a Shape, Pose)> {
    layout
        .iter()
        .map(|laid| (figure.shape(laid.piece), laid.body.pose()))
        .collect()
}

/// Moves each piece by itself, to cover more and overlap less.
fn relax(figure: &Figure<'_>, coverage: &Coverage, mut layout: Vec<Laid>) -> Vec<Laid> {
    for step in STEPS.into_iter().flat_map(|step| [step; 2]) {
        for place in figure.pinned.len()..layout.len() {
            let worth = |laid: &Laid| {
                let others = layout.iter().filter(|other| other.piece != laid.piece);
                let shared: f64 = others.map(|other| laid.body.overlap(&other.body)).sum();
                coverage.inside(laid.body.corners()) - shared
            };
            let nudged = |laid: &Laid, nudge| {
                let pose = laid.body.pose();
                figure.lay(laid.piece, nudge_pose(pose, pose.position, nudge))
            };
            layout[place] = climb(
                layout[place].clone(),
                &[step],
                &DIRECTIONS[..3],
                nudged,
                worth,
            );
        }
    }
    layout
}

/// Moves, turns and scales the layout as a whole, for the best IoU.
fn align(figure: &Figure<'_>, coverage: &Coverage, layout: Vec<Laid>) -> Vec<Laid> {
    if !figure.pinned.is_empty() {
        return layout;
    }
    let sum = layout.iter().fold(Point::default(), |sum, laid| {
        sum + laid.body.pose().position
    });
    let center = sum * (layout.len() as f64).recip();
    let nudged = |layout: &Vec<Laid>, nudge| {
        figure.rearranged(
            layout,
            layout
                .iter()
                .map(|laid| nudge_pose(laid.body.pose(), center, nudge)),
        )
    };
    let directions = &DIRECTIONS[..if figure.is_scale_free() { 4 } else { 3 }];
    climb(layout, &STEPS[1..], directions, nudged, |layout| {
        figure.iou(coverage, layout)
    })
}

fn nudge_pose(pose: Pose, pivot: Point, [x, y, turn, growth]: [f64; 4]) -> Pose {
    pose.swung(pivot, turn, 1.0 + growth)
        .moved(Point::new(x, y))
}

/// A pattern search: for each step, goes along each direction for as long as that gains.
fn climb<T>(
    mut state: T,
    steps: &[f64],
    directions: &[[f64; 4]],
    nudged: impl Fn(&T, [f64; 4]) -> T,
    worth: impl Fn(&T) -> f64,
) -> T {
    let mut best = worth(&state);
    for step in steps.iter().flat_map(|&step| [step, -step]) {
        for direction in directions {
            for _ in 0..4 {
                let next = nudged(&state, direction.map(|share| share * step));
                let value = worth(&next);
                if value <= best + 1e-6 {
                    break;
                }
                (state, best) = (next, value);
            }
        }
    }
    state
}
