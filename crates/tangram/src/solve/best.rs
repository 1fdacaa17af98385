//! The best arrangement so far.

use search_core::{Meter, Outcome, Stats, Stop, Watch};

use super::Arrangement;
use super::state::{Explored, State};
use crate::{MoveError, Placement, Puzzle};

/// The best arrangement that a search has seen, as judged by the rules, and who is to hear of it.
pub(super) struct Best<'w> {
    pub(super) solution: Option<Arrangement>,
    closest: Option<Arrangement>,
    pub(super) watch: Watch<'w, State, f64>,
}

impl<'w> Best<'w> {
    pub(super) fn new(watch: Watch<'w, State, f64>) -> Self {
        Self {
            solution: None,
            closest: None,
            watch,
        }
    }

    pub(super) fn offer(&mut self, puzzle: &Puzzle, placements: Vec<Placement>, meter: &mut Meter) {
        let is_better =
            |kept: &Option<Arrangement>, iou| kept.as_ref().is_none_or(|kept| iou > kept.fit.iou);
        match puzzle.check(&placements) {
            Ok(fit) if is_better(&self.solution, fit.iou) => {
                let found = Arrangement { placements, fit };
                announce(&found, 0.0, meter, &mut self.watch);
                self.solution = Some(found);
            }
            Err(MoveError::Misfit(fit)) if is_better(&self.closest, fit.iou) => {
                self.closest = Some(Arrangement { placements, fit });
            }
            _ => {}
        }
    }

    pub(super) fn into_outcome(
        self,
        stop: Option<Stop>,
        stats: Stats,
    ) -> Outcome<Arrangement, f64> {
        match self.solution {
            Some(solution) => {
                let cost = solution.cost();
                Outcome::solved(solution, cost, 0.0, stats).cut_short(stop)
            }
            None => Outcome::stopped(stop.unwrap_or(Stop::Incomplete), self.closest, 0.0, stats),
        }
    }
}

/// Tells the observer and the progress callback of a better answer.
pub(super) fn announce(
    found: &Arrangement,
    bound: f64,
    meter: &mut Meter,
    watch: &mut Watch<'_, State, f64>,
) {
    watch.solved(|| State(Explored::Answer(found.clone())), found.cost());
    meter.report(Some(found.cost()), bound);
}
