//! Sudoku as true-or-false variables, for the clause-learning engine.

use puzzle_io::Cell;
use search_core::constraint::{Engine, Lit};
use search_core::{Budget, Observer, Outcome, Solve, UnknownName, Watch};

use super::rules::{Grid, Move, Position, cells, units};

/// Far more than any Sudoku takes.
const NODE_LIMIT: u64 = 1_000_000;

#[derive(Clone)]
pub(crate) struct Solution {
    pub(super) moves: Vec<Move>,
    pub(super) is_unique: bool,
    /// A cell in which a second solution has another digit.
    pub(super) differs_at: Option<Cell>,
}

/// The variable that says that this cell has this digit.
fn has((cell, digit): Move) -> Lit {
    Lit::new(81 * cell.row + 9 * cell.column + usize::from(digit) - 1)
}

fn engine(puzzle: &Grid) -> Engine<()> {
    let mut engine = Engine::new(81 * 9, ());
    for cell in cells() {
        engine.add_exactly_one((1..=9).map(|digit| has((cell, digit))));
        if puzzle.at(cell) != 0 {
            engine.add_clause([has((cell, puzzle.at(cell)))]);
        }
    }
    for unit in 0..27 {
        let members = cells().filter(|&cell| units(cell).contains(&unit));
        for digit in 1..=9 {
            engine.add_exactly_one(members.clone().map(|cell| has((cell, digit))));
        }
    }
    engine
}

/// The digits that the engine has put in the puzzle's empty cells.
fn written(puzzle: &Grid, engine: &Engine<()>) -> Vec<Move> {
    let empty = cells().filter(|&cell| puzzle.at(cell) == 0);
    let moves = empty.flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    moves.filter(|&m| engine.trail().is_true(has(m))).collect()
}

#[derive(Clone, Default)]
pub(crate) struct Solver(Budget);

impl Solve for Solver {
    type Puzzle = Grid;
    type Answer = Solution;
    type Cost = ();
    type State = Vec<Move>;
    type Position = Position;

    const ALGORITHMS: &[&str] = &["learning"];

    fn with_algorithm(self, name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("algorithm", name, Self::ALGORITHMS).map(|_| self)
    }

    fn with_budget(self, budget: Budget) -> Self {
        Self(budget)
    }

    fn solve_observed(
        &self,
        puzzle: &Grid,
        mut observer: impl Observer<Vec<Move>, ()>,
    ) -> Outcome<Solution, ()> {
        let mut meter = self.0.clone().or_default_limits(NODE_LIMIT).start();
        let mut engine = engine(puzzle);
        let mut watch = Watch::new(&mut observer);
        let mut next = || {
            let relay = watch.relay(|engine, ()| (written(puzzle, engine), ()));
            let is_found = engine.next_solution_observed(&mut meter, relay)?.is_some();
            Ok(is_found.then(|| written(puzzle, &engine)))
        };
        let moves = match next() {
            Ok(Some(moves)) => moves,
            Ok(None) => return Outcome::unsolvable(meter.stats()),
            Err(stop) => return Outcome::stopped(stop, None, (), meter.stats()),
        };
        // The failed search for a second solution is the proof of uniqueness.
        let second = next();
        let mut others = second.iter().flatten().flatten();
        let solution = Solution {
            is_unique: second == Ok(None),
            differs_at: others.find(|m| !moves.contains(m)).map(|&(cell, _)| cell),
            moves,
        };
        Outcome::solved(solution, (), (), meter.stats()).cut_short(second.err())
    }

    fn moves(solution: &Solution) -> Vec<Move> {
        solution.moves.clone()
    }
}
