//! Making a figure exactly, by filling its corners.
//!
//! No one way of fitting straight edges to a picture suits every drawing, so the search makes
//! several attempts. The first few are *strict*: they use fixed tolerances and give up a branch at
//! any corner that no piece fits. The rest are *loose*: short, with random tolerances, and
//! forgiving of corners that may be noise.

use std::ops::ControlFlow;

use geometry::{Coverage, Region};
use rand::RngExt;
use rand::seq::SliceRandom;
use search_core::sampling::Random;
use search_core::{Meter, Stop};

use super::closeness::NEAR_IOU;
use super::corners::{PieceCorner, Wedge, wedges};
use super::figure::{Figure, PlacedPiece};
use super::{Best, State, anneal, polish, sketch};

/// The attempts made before a figure is given up. A figure that the pieces cannot make pays for all
/// of them.
const MAX_ATTEMPTS: usize = 28;
/// The node limit of a loose attempt, per piece. It is low because another attempt, with other
/// tolerances, is the way out of a badly fitted outline.
const LOOSE_NODES_PER_PIECE: u64 = 60;
/// A fit with no deeper mismatch (in unit lengths) and no lower IoU than these ends the search.
/// They are well inside what the rules accept, 0.05 and 0.96.
const SURE_DEPTH: f64 = 0.03;
const SURE_IOU: f64 = 0.98;
/// A fit that the rules accept but that is not sure may be a near miss, so this many more attempts
/// look for a better one.
const EXTRA_ATTEMPTS: usize = 3;

/// The nodes of annealing for the closest fit to a figure that is not even near. It only illustrates
/// the failure.
const CLOSEST_NODES: u64 = 100_000;

/// How an outline is fitted, and how closely pieces must follow it. Lengths are in unit lengths.
#[derive(Clone, Copy)]
pub(super) struct Tolerances {
    /// Half the width of the cracks that are closed.
    pub(super) crack: f64,
    /// How far the boundary may stray from an edge.
    pub(super) deviation: f64,
    /// Shorter edges are taken for noise, and dropped.
    pub(super) shortest: f64,
    /// How far a piece may overhang, on average along its outline.
    pub(super) slack: f64,
}

impl Tolerances {
    /// For a clean drawing.
    const TIGHT: Self = Self {
        crack: 0.015,
        deviation: 0.025,
        shortest: 0.12,
        slack: 0.008,
    };
    /// For a sloppier one.
    pub(super) const PLAIN: Self = Self {
        crack: 0.025,
        deviation: 0.04,
        shortest: 0.15,
        slack: 0.018,
    };
    /// For a figure whose narrow gaps and short edges are real.
    const UNCLOSED: Self = Self {
        crack: 0.0,
        deviation: 0.025,
        shortest: 0.08,
        slack: 0.014,
    };

    fn random(random: &mut Random) -> Self {
        Self {
            crack: random.random_range(-0.02..0.05_f64).max(0.0),
            deviation: random.random_range(0.015..0.07),
            shortest: random.random_range(0.06..0.3),
            slack: random.random_range(0.012..0.035),
        }
    }
}

/// The figure with straight edges fitted under one set of tolerances.
pub(super) struct FittedOutline<'a> {
    pub(super) figure: &'a Figure<'a>,
    pub(super) outline: Region,
    pub(super) coverage: Coverage,
    /// For each piece, its different convex corners.
    pub(super) piece_corners: Vec<Vec<PieceCorner>>,
    slack: f64,
    /// Whether the outline was given, and not fitted.
    is_given: bool,
}

impl<'a> FittedOutline<'a> {
    /// Fits the outline, unless it is `given`. `share` is the pieces' area divided by the figure's.
    pub(super) fn new(
        figure: &'a Figure<'a>,
        tolerances: Tolerances,
        given: Option<Region>,
        share: f64,
    ) -> Self {
        let is_given = given.is_some();
        let mask = figure.mask.closed(if is_given {
            0
        } else {
            figure.pixels(tolerances.crack)
        });
        let share = share * mask.area() as f64 / figure.mask.area() as f64;
        let scale = figure.scale
            * if figure.is_scale_free() {
                share.sqrt()
            } else {
                1.0
            };
        let pieces = 0..figure.puzzle.pieces().len();
        Self {
            figure,
            outline: given.unwrap_or_else(|| {
                figure.outline(&mask, tolerances.deviation, tolerances.shortest)
            }),
            coverage: figure.coverage(&mask, 48.0),
            piece_corners: pieces
                .map(|piece| PieceCorner::all(figure, piece, scale))
                .collect(),
            slack: tolerances.slack + 0.25 / figure.resolution,
            is_given,
        }
    }

    pub(super) fn wedges(&self, layout: &[PlacedPiece]) -> Vec<Wedge> {
        wedges(self.figure, &self.outline, layout, 0.03 + 2.5 * self.slack)
    }

    pub(super) fn observed_state(&self, layout: &[PlacedPiece]) -> (State, f64) {
        self.figure.observed_state(&self.coverage, layout)
    }

    /// The area of a piece that lies off the figure.
    pub(super) fn overhang(&self, placed: &PlacedPiece) -> f64 {
        self.figure.area_of(placed) - self.coverage.inside(placed.body.corners())
    }

    /// How badly a piece fits, by its overhang and its overlap with `layout`. `None` if either is
    /// beyond the tolerance.
    pub(super) fn error(&self, placed: &PlacedPiece, layout: &[PlacedPiece]) -> Option<f64> {
        let mut penetration = 0.0;
        for other in layout {
            let depth = placed.body.penetration(&other.body);
            if depth > 5.0 * self.slack {
                return None;
            }
            penetration += depth;
        }
        let perimeter: f64 = placed.body.edges().map(geometry::Edge::length).sum();
        let overhang = self.overhang(placed) / perimeter;
        (overhang <= self.slack).then_some(overhang + penetration / 8.0)
    }

    /// Snaps a full layout together, and offers it as an answer.
    pub(super) fn submit(&self, layout: &[PlacedPiece], meter: &mut Meter, best: &mut Best<'_>) {
        if let Some(layout) = polish::settle(self.figure, &self.coverage, layout, self.is_given) {
            best.offer(self.figure.puzzle, self.figure.placements(&layout), meter);
        }
    }
}

pub(super) fn search(
    figure: &Figure<'_>,
    random: &mut Random,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let given = figure
        .given_outline()
        .map(|outline| (Tolerances::TIGHT, Some(outline)));
    let usual = [Tolerances::TIGHT, Tolerances::PLAIN, Tolerances::UNCLOSED]
        .map(|tolerances| (tolerances, None));
    let mut strict = given.into_iter().chain(usual);
    let pieces = figure.puzzle.pieces();
    let (kinds, mut extra_attempts) = (pieces.kinds(figure.puzzle.allows_flips()), 0);
    for _ in 0..MAX_ATTEMPTS {
        meter.poll()?;
        let planned = strict.next();
        let is_strict = planned.is_some();
        let (tolerances, outline) = planned.unwrap_or_else(|| (Tolerances::random(random), None));
        let mut corner_search = CornerSearch {
            fitted: FittedOutline::new(figure, tolerances, outline, 1.0),
            kinds: &kinds,
            layout: figure.pinned.clone(),
            random: (!is_strict).then_some(&mut *random),
            best,
        };
        // A strict search is small for seven pieces, but a larger set needs room.
        let count = pieces.len() as u64;
        let nodes = if is_strict {
            200 << count.min(16)
        } else {
            LOOSE_NODES_PER_PIECE * count
        };
        match meter.at_most(nodes, |meter| corner_search.fill(meter)) {
            ControlFlow::Break(Ok(())) => return Ok(()),
            ControlFlow::Break(Err(stop)) if stop != Stop::NodeLimit || meter.nodes_left() == 0 => {
                return Err(stop);
            }
            _ => extra_attempts += usize::from(best.solution().is_some()),
        }
        if extra_attempts > EXTRA_ATTEMPTS {
            break;
        }
    }
    for beam in sketch::BEAMS {
        if best.solution().is_none() {
            anneal::tidy(figure, beam.layouts(figure, meter)?, meter, best)?;
        }
    }
    if best.iou() < NEAR_IOU && best.solution().is_none() {
        anneal::find_closest(figure, CLOSEST_NODES, random, meter, best)?;
    }
    Ok(())
}

/// The start of each stage of [`search`], which therefore does at least as well.
#[cfg(feature = "picture")]
pub(super) fn glance(
    figure: &Figure<'_>,
    must_be_exact: bool,
    meter: &mut Meter,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    /// The nodes of a strict attempt, per piece. Few clean figures need more.
    const NODES_PER_PIECE: u64 = 30;
    /// Each beam is tried only if those before it have reached this IoU, and not yet a good one.
    const HOPEFUL: [f64; 3] = [0.0, 0.84, 0.87];
    const GOOD: f64 = 0.945;

    let kinds = figure.puzzle.pieces().kinds(figure.puzzle.allows_flips());
    let mut corner_search = CornerSearch {
        fitted: FittedOutline::new(figure, Tolerances::TIGHT, None, 1.0),
        kinds: &kinds,
        layout: Vec::new(),
        random: None,
        best,
    };
    let _ = meter.at_most(NODES_PER_PIECE * kinds.len() as u64, |meter| {
        corner_search.fill(meter)
    });
    let beams = if must_be_exact { 1 } else { HOPEFUL.len() };
    for (beam, hopeful) in sketch::BEAMS.into_iter().zip(HOPEFUL).take(beams) {
        if best.solution().is_none() && (hopeful..GOOD).contains(&best.iou()) {
            anneal::tidy(figure, beam.layouts(figure, meter)?, meter, best)?;
        }
    }
    Ok(())
}

/// One attempt: a depth-first search that fills a corner with a piece at each level.
struct CornerSearch<'a, 'w> {
    fitted: FittedOutline<'a>,
    /// For each piece, a number that it shares with the pieces of the same shape.
    kinds: &'a [usize],
    layout: Vec<PlacedPiece>,
    /// `Some` in a loose attempt. Noise invents corners, so the search then takes the corners in
    /// random order, and ignores up to two that nothing fits.
    random: Option<&'a mut Random>,
    best: &'a mut Best<'w>,
}

impl CornerSearch<'_, '_> {
    /// Places the remaining pieces in every way. Breaks on a sure fit, or when the budget ends.
    fn fill(&mut self, meter: &mut Meter) -> ControlFlow<Result<(), Stop>> {
        if let Err(stop) = meter.expand() {
            return ControlFlow::Break(Err(stop));
        }
        self.best
            .watch()
            .expanded(|| self.fitted.observed_state(&self.layout));
        if self.layout.len() == self.kinds.len() {
            self.fitted.submit(&self.layout, meter, self.best);
            let sure = SURE_DEPTH / self.fitted.figure.scale;
            let least_iou = SURE_IOU - 0.5 / self.fitted.figure.resolution;
            return match meter.poll() {
                _ if self
                    .best
                    .solution()
                    .is_some_and(|found| found.fit.depth <= sure && found.fit.iou >= least_iou) =>
                {
                    ControlFlow::Break(Ok(()))
                }
                Ok(()) => ControlFlow::Continue(()),
                Err(stop) => ControlFlow::Break(Err(stop)),
            };
        }
        let choices = self.choices();
        meter.generate(choices.len() as u64);
        for (_, placed) in choices {
            self.layout.push(placed);
            self.fill(meter)?;
            self.layout.pop();
        }
        ControlFlow::Continue(())
    }

    /// The placements that fit the corner with the fewest of them, each with its error, lowest
    /// first.
    fn choices(&mut self) -> Vec<(f64, PlacedPiece)> {
        let pieces = sketch::free_kinds(self.kinds, &self.layout);
        let mut wedges = self.fitted.wedges(&self.layout);
        if let Some(random) = &mut self.random {
            wedges.shuffle(random);
        }
        let (mut fewest, mut dead) = (Vec::new(), 0);
        for wedge in &wedges {
            let limit = if fewest.is_empty() {
                usize::MAX
            } else {
                fewest.len()
            };
            let fitting = self.fitting(wedge, &pieces, limit);
            if fitting.is_empty() {
                dead += 1;
                if self.random.is_none() || dead > 2 {
                    return Vec::new();
                }
            } else if fitting.len() < limit {
                fewest = fitting;
                if self
                    .random
                    .as_mut()
                    .is_some_and(|random| random.random_bool(0.2))
                {
                    break;
                }
            }
        }
        fewest.sort_by(|a, b| a.0.total_cmp(&b.0));
        fewest
    }

    /// At most `limit` of the ways to put one of `pieces` in a corner, each with its error.
    fn fitting(&self, wedge: &Wedge, pieces: &[usize], limit: usize) -> Vec<(f64, PlacedPiece)> {
        let fitted = &self.fitted;
        let piece_corners = pieces.iter().flat_map(|&piece| {
            fitted.piece_corners[piece]
                .iter()
                .map(move |piece_corner| (piece, piece_corner))
        });
        let fits = piece_corners
            .filter(|(_, piece_corner)| piece_corner.is_narrow_enough(wedge))
            .filter_map(|(piece, piece_corner)| {
                let placed = fitted
                    .figure
                    .place_piece(piece, piece_corner.pose_in(wedge, wedge.surer_side()));
                Some((fitted.error(&placed, &self.layout)?, placed))
            });
        fits.take(limit).collect()
    }
}
