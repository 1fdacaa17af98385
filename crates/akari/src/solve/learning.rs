//! The default solver: the model of a puzzle in a clause-learning engine.

use search_core::constraint::{Engine, Lit};
use search_core::{Meter, Stop, Watch};

use super::model::Model;
use super::state::{Explored, State};
use super::variables::bulb;
use crate::layout::Layout;
use crate::{Cell, Mark, Move, Puzzle};

/// The engine's memory for each variable before it has learned anything, so that a board too large
/// for the budget is refused before the engine is built.
const BYTES_PER_VARIABLE: usize = 48;

/// The solutions of a puzzle that agree with some marks, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    engine: Engine<Model>,
}

impl Search {
    pub(crate) fn new(puzzle: &Puzzle, marks: &[Move], meter: &mut Meter) -> Result<Self, Stop> {
        let model = Model::new(Layout::within(puzzle, meter)?);
        let (layout, facts) = (model.layout(), model.facts());
        let marks = literals(layout, marks);
        let spots = layout.spots();
        let variables = spots.len() + layout.runs().len();
        meter.poll()?;
        meter.hold(layout.bytes() + BYTES_PER_VARIABLE * variables)?;
        let mut engine = Engine::new(variables, model);
        meter.poll()?;
        match facts {
            Some(facts) => (facts.into_iter().chain(marks)).for_each(|l| engine.add_clause([l])),
            None => engine.add_clause([]),
        }
        // Try bulbs first: a bulb decides its whole row and column, and its absence decides little.
        spots.for_each(|spot| engine.prefer(bulb(spot)));
        Ok(Self { engine })
    }

    /// The bulbs of a solution not given before, row by row; `None` if there is no other.
    pub(crate) fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Stop> {
        self.next_watched(meter, &mut Watch::none())
    }

    /// As [`next`](Self::next), showing `watch` the bulbs after each decision.
    pub(super) fn next_watched(
        &mut self,
        meter: &mut Meter,
        watch: &mut Watch<'_, State, ()>,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        let bytes = self.engine.propagator().layout().bytes();
        meter.poll()?;
        meter.reserve(bytes)?;
        let observer =
            watch.relay(|engine: &Engine<Model>, ()| (State(Explored::Bulbs(bulbs(engine))), ()));
        let found = self
            .engine
            .next_solution_observed(meter, observer)
            .map(|found| found.is_some());
        meter.release(bytes);
        Ok(found?.then(|| bulbs(&self.engine)))
    }

    /// Requires the next solutions to lack one of `marks`, and has them try to lack each.
    pub(crate) fn depart_from(&mut self, marks: &[Move]) {
        let held = literals(self.engine.propagator().layout(), marks);
        self.engine.add_clause(held.iter().map(|&literal| !literal));
        for literal in held {
            self.engine.prefer(!literal);
        }
    }

    /// Any solution that agrees with `marks`.
    pub(crate) fn any(
        puzzle: &Puzzle,
        marks: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        Self::new(puzzle, marks, meter)?.next(meter)
    }

    /// Whether there is exactly one solution.
    pub(crate) fn is_unique(puzzle: &Puzzle, meter: &mut Meter) -> Result<bool, Stop> {
        let mut search = Self::new(puzzle, &[], meter)?;
        Ok(search.next(meter)?.is_some() && search.next(meter)?.is_none())
    }
}

fn literals(layout: &Layout, marks: &[Move]) -> Vec<Lit> {
    let literal = |step: &Move| match step.mark {
        Mark::Bulb => layout.spot(step.cell).map(bulb),
        Mark::Cross => layout.spot(step.cell).map(|spot| !bulb(spot)),
        Mark::Blank => None,
    };
    marks.iter().filter_map(literal).collect()
}

/// The cells that hold a bulb on the engine's trail.
fn bulbs(engine: &Engine<Model>) -> Vec<Cell> {
    let (layout, trail) = (engine.propagator().layout(), engine.trail());
    let bulbs = layout.spots().filter(|&spot| trail.is_true(bulb(spot)));
    bulbs.map(|spot| layout.cell(spot)).collect()
}
