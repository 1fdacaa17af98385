//! The puzzle as backtracking and forward checking see it: first the clues, then the dark cells.

use std::cell::RefCell;

use search_core::constraint::{Backtracker, Csp, Order, Scored};
use search_core::{Meter, Stop, Watch};

use super::state::{Explored, State};
use crate::layout::{ClueId, Layout, Spot};
use crate::logic::{Cause, Logic};
use crate::{Cell, Puzzle};

/// What the backtracker holds for each spot, beside the layout: its variable, and either its score
/// while the variables are sorted or its choice on the path.
const BYTES_PER_SPOT: usize = 64;

/// The bulbs of the first solution, or `None` if there is none.
pub(super) fn search(
    puzzle: &Puzzle,
    order: Order,
    forward_checking: bool,
    meter: &mut Meter,
    watch: &mut Watch<'_, State, ()>,
) -> Result<Option<Vec<Cell>>, Stop> {
    let layout = Layout::within(puzzle, meter)?;
    meter.hold(layout.bytes() + BYTES_PER_SPOT * layout.spots().len())?;
    let mut logic = Logic::new(&layout);
    for clue in layout.clue_ids() {
        if is_fixed(&layout, clue) && logic.apply_clue_rule(clue).is_err() {
            return Ok(None);
        }
    }
    meter.poll()?;
    let mut problem = TwoStageCsp {
        logic,
        checkpoints: Vec::new(),
        dark: RefCell::default(),
    };
    let observer =
        watch.relay(|csp: &TwoStageCsp<'_>, ()| (State(Explored::Bulbs(csp.bulbs())), ()));
    (Backtracker::new(order).forward_checking(forward_checking)).search_observed(
        &mut problem,
        meter,
        observer,
    )
}

/// The 0s and 4s are settled before the search.
fn is_fixed(layout: &Layout, clue: ClueId) -> bool {
    matches!(layout.clue(clue).number, 0 | 4)
}

/// The first stage decides the bulbs around each clue, and the second each spot that is still open.
#[derive(Clone, Copy, Debug)]
enum Variable {
    Clue(ClueId),
    Dark(Spot),
}

struct TwoStageCsp<'a> {
    logic: Logic<'a>,
    /// Where to rewind to, for each value given so far.
    checkpoints: Vec<usize>,
    /// How many cells of each run were dark when the current stage began. The orderings score
    /// variables by it.
    dark: RefCell<Vec<usize>>,
}

impl TwoStageCsp<'_> {
    fn bulbs(&self) -> Vec<Cell> {
        self.logic
            .bulbs()
            .map(|spot| self.logic.layout.cell(spot))
            .collect()
    }

    fn open_spots(&self, variable: Variable) -> Vec<Spot> {
        let spots = match &variable {
            Variable::Clue(clue) => &self.logic.layout.clue(*clue).spots,
            Variable::Dark(spot) => std::slice::from_ref(spot),
        };
        (spots.iter().copied().filter(|&s| self.logic.is_open(s))).collect()
    }

    /// The dark cells that a bulb at `spot` would light, its own included.
    fn would_light(&self, spot: Spot) -> usize {
        let [across, down] = self
            .logic
            .layout
            .runs_of(spot)
            .map(|run| self.dark.borrow()[run as usize]);
        across + down - 1
    }
}

impl Csp for TwoStageCsp<'_> {
    type Variable = Variable;
    /// Which of the variable's open spots get bulbs, one bit each.
    type Value = u8;
    type Solution = Vec<Cell>;

    fn stages(&self) -> usize {
        2
    }

    fn variables(&self, stage: usize) -> Vec<Variable> {
        let layout = self.logic.layout;
        let dark = |run| {
            layout
                .members(run)
                .iter()
                .filter(|&&spot| !self.logic.is_lit(spot))
                .count()
        };
        self.dark.replace(layout.runs().map(dark).collect());
        if stage == 0 {
            let clues = layout.clue_ids().filter(|&clue| !is_fixed(layout, clue));
            clues.map(Variable::Clue).collect()
        } else {
            self.logic.open_spots().map(Variable::Dark).collect()
        }
    }

    fn is_open(&self, variable: Variable) -> bool {
        match variable {
            Variable::Clue(clue) => {
                self.logic.around(clue) != (self.logic.layout.clue(clue).number, 0)
            }
            Variable::Dark(spot) => self.logic.is_open(spot),
        }
    }

    fn values(&self, variable: Variable) -> Vec<u8> {
        let Variable::Clue(clue) = variable else {
            return vec![1, 0];
        };
        let (bulbs, open) = self.logic.around(clue);
        let number = self.logic.layout.clue(clue).number;
        let meets_clue = |choice: &u8| bulbs + choice.count_ones() as u8 == number;
        (0..1 << open).filter(meets_clue).collect()
    }

    fn assign(&mut self, variable: Variable, choice: u8) -> bool {
        self.checkpoints.push(self.logic.checkpoint());
        let layout = self.logic.layout;
        // A clue's spots never see each other, so each is still open when its turn comes.
        let spots = self.open_spots(variable);
        for (bit, &spot) in spots.iter().enumerate() {
            self.logic.set(spot, choice >> bit & 1 == 1, Cause::Given);
        }
        let mut clues = spots.iter().flat_map(|&spot| layout.clues_of(spot));
        clues.all(|&clue| self.logic.around(clue).0 <= layout.clue(clue).number)
    }

    fn undo(&mut self) {
        if let Some(checkpoint) = self.checkpoints.pop() {
            self.logic.rewind(checkpoint);
        }
    }

    fn propagate(&mut self) -> bool {
        if self.checkpoints.is_empty() {
            self.logic.propagate_all().is_ok()
        } else {
            self.logic.propagate().is_ok()
        }
    }

    fn solution(&self) -> Option<Vec<Cell>> {
        let (logic, layout) = (&self.logic, self.logic.layout);
        let is_solved = layout.spots().all(|spot| logic.is_lit(spot))
            && layout.clue_ids().all(|clue| logic.check_clue(clue).is_ok());
        is_solved.then(|| self.bulbs())
    }
}

impl Scored for TwoStageCsp<'_> {
    /// Fewest configurations of a clue; most lit neighbors of a cell.
    fn constrained(&self, variable: Variable) -> f64 {
        let layout = self.logic.layout;
        match variable {
            Variable::Clue(_) => 1.0 / (1 + self.values(variable).len()) as f64,
            Variable::Dark(spot) => {
                let neighbors = layout.spots_beside(layout.cell(spot));
                // Counted from 1, or the hybrid would tie every cell with no lit neighbor at 0.
                (1 + neighbors.iter().filter(|&&s| self.logic.is_lit(s)).count()) as f64
            }
        }
    }

    /// Most cells lit by bulbs all around a clue, or by one in a cell.
    fn constraining(&self, variable: Variable) -> f64 {
        let spots = self.open_spots(variable).into_iter();
        spots.map(|spot| self.would_light(spot)).sum::<usize>() as f64
    }
}
