//! Rough layouts for a figure that the pieces do not make exactly.
//!
//! Annealing from a random start seldom finds which piece goes where in a loosely drawn figure. This
//! beam search fills corners as the exact search does, but puts a price on a misfit and carries on.
//! Annealing then has only to tidy up.

use geometry::Edge;
use search_core::{Meter, Stop};

use super::classic::{FittedOutline, Tolerances};
use super::corners::Wedge;
use super::figure::{Figure, PlacedPiece};

/// One way to sketch. Which succeeds depends on the flaws of the drawing, so a few narrow beams that
/// read the outline differently do better than one wide beam.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    width: usize,
    /// The corners at which a layout is extended. One is often enough, but it may be noise.
    corners: usize,
    /// See [`Tolerances`].
    deviation: f64,
}

/// The cheapest first.
pub(super) const BEAMS: [Beam; 5] = [
    Beam::new(24, 1, 0.06),
    Beam::new(30, 2, 0.075),
    Beam::new(30, 2, 0.045),
    Beam::new(60, 1, 0.1),
    Beam::new(100, 2, 0.06),
];
/// The pieces get this share of the figure's area, as gaps and outlines add to that.
const AREA: f64 = 0.95;
/// A piece fits a corner if it wastes less than a strip this wide along its outline.
const SLACK: f64 = 0.04;
/// The cost of a corner that no piece fits. Costs are areas, of which the classic pieces have 8.
const DEAD_CORNER: f64 = 0.15;
/// The reward for each unit of area that is covered. Without it, small pieces would all go first.
const REWARD: f64 = 0.09;
/// Two layouts are the same if their pieces' centers are this near, in unit lengths.
const SAME: f64 = 0.06;

struct Sketch {
    layout: Vec<PlacedPiece>,
    /// The area that overhangs or overlaps, less the reward.
    cost: f64,
}

/// One more piece for a sketch.
struct Step<'a> {
    parent: &'a Sketch,
    placed: PlacedPiece,
    /// The cost of the sketch with this piece, and the same with that of the parent's dead corners.
    cost: f64,
    estimate: f64,
}

impl Step<'_> {
    fn take(self) -> Sketch {
        Sketch {
            layout: (self.parent.layout.iter().cloned().chain([self.placed])).collect(),
            cost: self.cost,
        }
    }
}

impl Beam {
    const fn new(width: usize, corners: usize, deviation: f64) -> Self {
        Self {
            width,
            corners,
            deviation,
        }
    }

    /// Full layouts, whose pieces may overlap a little, the most promising first.
    pub(super) fn layouts(
        self,
        figure: &Figure<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<PlacedPiece>>, Stop> {
        let tolerances = Tolerances {
            deviation: self.deviation,
            shortest: 3.0 * self.deviation,
            slack: 0.05,
            ..Tolerances::PLAIN
        };
        let fitted = FittedOutline::new(figure, tolerances, None, AREA);
        let kinds = figure.puzzle.pieces().kinds(figure.puzzle.allows_flips());
        let mut beam = vec![Sketch {
            layout: figure.pinned.clone(),
            cost: 0.0,
        }];
        for _ in figure.free_pieces() {
            let mut steps = Vec::new();
            for parent in &beam {
                meter.expand()?;
                meter.poll()?;
                steps.extend(next_steps(&fitted, &kinds, parent, self.corners));
            }
            meter.generate(steps.len() as u64);
            steps.sort_by(|a, b| a.estimate.total_cmp(&b.estimate));
            let mut next: Vec<Sketch> = Vec::new();
            for child in steps.into_iter().map(Step::take) {
                if !next.iter().any(|kept| is_same(&kinds, kept, &child)) {
                    next.push(child);
                }
                if next.len() == self.width {
                    break;
                }
            }
            beam = next;
        }
        beam.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(beam.into_iter().map(|sketch| sketch.layout).collect())
    }
}

/// The pieces that fit the `tried` corners that have the fewest choices, or all if none fits.
fn next_steps<'a>(
    fitted: &FittedOutline<'_>,
    kinds: &[usize],
    sketch: &'a Sketch,
    tried: usize,
) -> Vec<Step<'a>> {
    let (layout, pieces) = (&sketch.layout, free_kinds(kinds, &sketch.layout));
    let (mut corners, mut misfits) = (Vec::new(), Vec::new());
    let wedges = fitted.wedges(layout);
    for wedge in &wedges {
        let is_close = |(loss, placed): &(f64, PlacedPiece)| {
            *loss <= SLACK * placed.body.edges().map(Edge::length).sum::<f64>()
        };
        let (close, far): (Vec<_>, Vec<_>) = placements(fitted, layout, wedge, &pieces)
            .into_iter()
            .partition(is_close);
        corners.extend((!close.is_empty()).then_some(close));
        misfits.extend(far);
    }
    let dead = DEAD_CORNER * (wedges.len() - corners.len()) as f64;
    corners.sort_by_key(Vec::len);
    corners.truncate(tried);
    let choices = if corners.is_empty() {
        misfits
    } else {
        corners.into_iter().flatten().collect()
    };
    let extend = |(loss, placed): (f64, PlacedPiece)| {
        let cost = sketch.cost + loss - REWARD * fitted.figure.area_of(&placed);
        Step {
            parent: sketch,
            placed,
            cost,
            estimate: cost + dead,
        }
    };
    choices.into_iter().map(extend).collect()
}

/// Every way to put one of `pieces` in a corner, each with the area that it wastes.
fn placements(
    fitted: &FittedOutline<'_>,
    layout: &[PlacedPiece],
    wedge: &Wedge,
    pieces: &[usize],
) -> Vec<(f64, PlacedPiece)> {
    let mut placements = Vec::new();
    for &piece in pieces {
        for piece_corner in fitted.piece_corners[piece]
            .iter()
            .filter(|corner| corner.is_narrow_enough(wedge))
        {
            let placed =
                (fitted.figure).place_piece(piece, piece_corner.pose_in(wedge, wedge.surer_side()));
            let overlap: f64 = layout
                .iter()
                .map(|other| placed.body.overlap(&other.body))
                .sum();
            placements.push((fitted.overhang(&placed) + overlap, placed));
        }
    }
    placements
}

/// One of each kind of piece that is not in `layout`.
pub(super) fn free_kinds(kinds: &[usize], layout: &[PlacedPiece]) -> Vec<usize> {
    let is_free = |piece: &usize| layout.iter().all(|placed| placed.piece != *piece);
    let mut pieces: Vec<usize> = (0..kinds.len()).filter(is_free).collect();
    pieces.sort_by_key(|&piece| kinds[piece]);
    pieces.dedup_by_key(|piece| kinds[*piece]);
    pieces
}

fn is_same(kinds: &[usize], a: &Sketch, b: &Sketch) -> bool {
    a.layout.iter().all(|a| {
        b.layout.iter().any(|b| {
            kinds[a.piece] == kinds[b.piece]
                && (a.body.pose().position - b.body.pose().position).length() < SAME
        })
    })
}
