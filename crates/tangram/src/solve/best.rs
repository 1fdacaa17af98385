//! The best arrangement so far.

use search_core::{Incumbent, Meter, Outcome, Stop, Watch};

use super::Arrangement;
use super::state::{Explored, State};
use crate::{Mode, MoveError, Placement, Puzzle};

/// The best arrangement that the rules accept, and the closest one that they do not.
pub(super) struct Best<'w> {
    pub(super) incumbent: Incumbent<'w, Arrangement, State, f64>,
    closest: Option<Arrangement>,
}

impl<'w> Best<'w> {
    pub(super) fn new(watch: Watch<'w, State, f64>) -> Self {
        Self {
            incumbent: Incumbent::new(watch),
            closest: None,
        }
    }

    pub(super) fn solution(&self) -> Option<&Arrangement> {
        self.incumbent.answer()
    }

    /// That of the solution, or else of the closest fit, or 0.
    pub(super) fn iou(&self) -> f64 {
        let best = self.solution().or(self.closest.as_ref());
        best.map_or(0.0, |best| best.fit.iou)
    }

    pub(super) fn watch(&mut self) -> &mut Watch<'w, State, f64> {
        self.incumbent.watch()
    }

    /// Checks `placements` by the rules, and keeps them if they are the best of their kind.
    pub(super) fn offer(&mut self, puzzle: &Puzzle, placements: Vec<Placement>, meter: &mut Meter) {
        match puzzle.check(&placements) {
            Ok(fit) => self.offer_checked(Arrangement { placements, fit }, meter),
            Err(MoveError::Misfit(fit))
                if (self.closest.as_ref()).is_none_or(|closest| fit.iou > closest.fit.iou) =>
            {
                self.closest = Some(Arrangement { placements, fit });
            }
            Err(_) => {}
        }
    }

    /// As [`offer`](Self::offer), for an arrangement that the rules have accepted.
    pub(super) fn offer_checked(&mut self, found: Arrangement, meter: &mut Meter) {
        let cost = found.cost();
        let as_state = |found: &Arrangement| State(Explored::Answer(found.clone()));
        self.incumbent.offer(found, cost, meter, as_state);
    }

    /// The outcome of a search within tolerances, which proves nothing by finding nothing.
    pub(super) fn into_outcome(
        mut self,
        puzzle: &Puzzle,
        stop: Option<Stop>,
        meter: &mut Meter,
    ) -> Outcome<Arrangement, f64> {
        if let Some(found) = self.solution() {
            let is_exact = found.fit.depth * found.unit() <= puzzle.silhouette().grain();
            match puzzle.mode() {
                Mode::Classic if is_exact => {
                    return Outcome::solved(found.clone(), 0.0, 0.0, meter.stats());
                }
                // Every tiling covers as many cells, so none fits better than the first.
                Mode::Thirteen => self.incumbent.raise_bound(found.cost(), meter),
                _ => {}
            }
            return self.incumbent.into_outcome(stop, meter);
        }
        Outcome::stopped(
            stop.unwrap_or(Stop::Incomplete),
            self.closest,
            0.0,
            meter.stats(),
        )
    }
}
