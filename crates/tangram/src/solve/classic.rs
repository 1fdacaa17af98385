//! Making a figure exactly, by filling its corners.

use std::ops::ControlFlow;

use geometry::{Coverage, Region};
use rand::RngExt;
use rand::seq::SliceRandom;
use search_core::sampling::Random;
use search_core::{Meter, Stop};

use super::corners::{Grip, Wedge, wedges};
use super::figure::{Figure, Laid};
use super::{Best, State, anneal, polish};

/// The readings of the outline that are tried before a figure is given up.
const READINGS: usize = 28;
/// The nodes for each loose reading, per piece.
const LOOSE_NODES: u64 = 60;
/// A fit as shallow (in yards) and as full as these ends the search. A worse one may be
/// a near miss, so a few more readings look for a better.
const SURE_DEPTH: f64 = 0.03;
const SURE_IOU: f64 = 0.98;
const SECOND_LOOKS: usize = 3;

/// How an outline is read, and how closely pieces must follow it. Lengths are in yards.
#[derive(Clone, Copy)]
pub(super) struct Tolerances {
    /// Half the width of the cracks that are closed.
    pub(super) crack: f64,
    /// How far the boundary may stray from an edge.
    pub(super) stray: f64,
    /// The shortest edge that is believed.
    pub(super) shortest: f64,
    /// How far a piece may overhang, on average along its outline.
    pub(super) slack: f64,
}

impl Tolerances {
    const TIGHT: Self = Self {
        crack: 0.015,
        stray: 0.025,
        shortest: 0.12,
        slack: 0.008,
    };
    pub(super) const PLAIN: Self = Self {
        crack: 0.025,
        stray: 0.04,
        shortest: 0.15,
        slack: 0.018,
    };
    const UNCLOSED: Self = Self {
        crack: 0.0,
        stray: 0.025,
        shortest: 0.08,
        slack: 0.014,
    };

    fn random(random: &mut Random) -> Self {
        Self {
            crack: random.random_range(-0.02..0.05_f64).max(0.0),
            stray: random.random_range(0.015..0.07),
            shortest: random.random_range(0.06..0.3),
            slack: random.random_range(0.012..0.035),
        }
    }
}

/// One reading of the figure.
pub(super) struct Reading<'a> {
    pub(super) figure: &'a Figure<'a>,
    pub(super) outline: Region,
    pub(super) coverage: Coverage,
    /// Each piece's.
    pub(super) grips: Vec<Vec<Grip>>,
    slack: f64,
    /// Whether the outline was given, and not fitted.
    is_given: bool,
}

impl<'a> Reading<'a> {
    /// `share` is the pieces' area over the figure's.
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
            outline: given
                .unwrap_or_else(|| figure.outline(&mask, tolerances.stray, tolerances.shortest)),
            coverage: figure.coverage(&mask, 48.0),
            grips: pieces
                .map(|piece| Grip::all(figure, piece, scale))
                .collect(),
            slack: tolerances.slack + 0.25 / figure.resolution,
            is_given,
        }
    }

    pub(super) fn wedges(&self, layout: &[Laid]) -> Vec<Wedge> {
        wedges(self.figure, &self.outline, layout, 0.03 + 2.5 * self.slack)
    }

    pub(super) fn shown(&self, layout: &[Laid]) -> (State, f64) {
        self.figure.shown(&self.coverage, layout)
    }

    pub(super) fn overhang(&self, laid: &Laid) -> f64 {
        self.figure.area_of(laid) - self.coverage.inside(laid.body.corners())
    }

    /// How badly a piece sits among the others, unless it is too bad.
    pub(super) fn error(&self, laid: &Laid, layout: &[Laid]) -> Option<f64> {
        let mut pressed = 0.0;
        for other in layout {
            let depth = laid.body.penetration(&other.body);
            if depth > 5.0 * self.slack {
                return None;
            }
            pressed += depth;
        }
        let perimeter: f64 = laid.body.edges().map(geometry::Edge::length).sum();
        let overhang = self.overhang(laid) / perimeter;
        (overhang <= self.slack).then_some(overhang + pressed / 8.0)
    }

    /// Snaps a full layout together, and has it judged.
    pub(super) fn submit(&self, layout: &[Laid], meter: &mut Meter, best: &mut Best<'_>) {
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
    let fitted =
        [Tolerances::TIGHT, Tolerances::PLAIN, Tolerances::UNCLOSED].map(|usual| (usual, None));
    let mut strict = given.into_iter().chain(fitted);
    let pieces = figure.puzzle.pieces();
    let (kinds, mut looks) = (pieces.kinds(figure.puzzle.allows_flips()), 0);
    for _ in 0..READINGS {
        meter.poll()?;
        let planned = strict.next();
        let is_strict = planned.is_some();
        let (tolerances, outline) = planned.unwrap_or_else(|| (Tolerances::random(random), None));
        let mut filling = Filling {
            reading: Reading::new(figure, tolerances, outline, 1.0),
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
            LOOSE_NODES * count
        };
        match meter.at_most(nodes, |meter| filling.fill(meter)) {
            ControlFlow::Break(Ok(())) => return Ok(()),
            ControlFlow::Break(Err(stop)) if stop != Stop::NodeLimit || meter.nodes_left() == 0 => {
                return Err(stop);
            }
            _ => looks += usize::from(best.solution.is_some()),
        }
        if looks > SECOND_LOOKS {
            break;
        }
    }
    if best.solution.is_none() {
        anneal::find_closest(figure, random, meter, best)?;
    }
    Ok(())
}

/// A depth-first search under one reading.
struct Filling<'a, 'w> {
    reading: Reading<'a>,
    kinds: &'a [usize],
    layout: Vec<Laid>,
    /// Makes the search loose. Noise invents corners, so it then picks among them at random, and
    /// passes over those that nothing fits.
    random: Option<&'a mut Random>,
    best: &'a mut Best<'w>,
}

impl Filling<'_, '_> {
    fn fill(&mut self, meter: &mut Meter) -> ControlFlow<Result<(), Stop>> {
        if let Err(stop) = meter.expand() {
            return ControlFlow::Break(Err(stop));
        }
        (self.best.watch).expanded(|| self.reading.shown(&self.layout));
        if self.layout.len() == self.kinds.len() {
            self.reading.submit(&self.layout, meter, self.best);
            let sure = SURE_DEPTH / self.reading.figure.scale;
            let least_iou = SURE_IOU - 0.5 / self.reading.figure.resolution;
            return match meter.poll() {
                _ if self
                    .best
                    .solution
                    .as_ref()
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
        for (_, laid) in choices {
            self.layout.push(laid);
            self.fill(meter)?;
            self.layout.pop();
        }
        ControlFlow::Continue(())
    }

    /// The pieces that fit the corner with the fewest, the snuggest first.
    fn choices(&mut self) -> Vec<(f64, Laid)> {
        let is_free = |piece: &usize| self.layout.iter().all(|laid| laid.piece != *piece);
        let mut pieces: Vec<usize> = (0..self.kinds.len()).filter(is_free).collect();
        pieces.sort_by_key(|&piece| self.kinds[piece]);
        pieces.dedup_by_key(|piece| self.kinds[*piece]);

        let mut wedges = self.reading.wedges(&self.layout);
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
    fn fitting(&self, wedge: &Wedge, pieces: &[usize], limit: usize) -> Vec<(f64, Laid)> {
        let reading = &self.reading;
        let grips = pieces
            .iter()
            .flat_map(|&piece| reading.grips[piece].iter().map(move |grip| (piece, grip)));
        let fits = grips
            .filter(|(_, grip)| grip.is_narrow_enough(wedge))
            .filter_map(|(piece, grip)| {
                let laid = reading
                    .figure
                    .lay(piece, grip.pose_in(wedge, wedge.surer_side()));
                Some((reading.error(&laid, &self.layout)?, laid))
            });
        fits.take(limit).collect()
    }
}
