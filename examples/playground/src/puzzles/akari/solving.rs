use std::time::Duration;

use akari::draw::{self, Svg};
use akari::{
    Budget, Cell, Hint, Mark, Move, Outcome, Position, Solution, Solver, State, Uniqueness,
};
use anyhow::Result;
use search_core::Observer;

use super::Saved;
use crate::model::{Choice, Proof, Solvable, Step, Verdict};
use crate::puzzles::variant;

/// No one reads through the thousands of deductions of a larger board.
const MOST_EXPLAINED_CELLS: usize = 1000;
const EXPLAINING: Duration = Duration::from_secs(1);

/// A step toward the solution: a deduction where there are some to give, and else just a bulb.
pub(super) enum Advance {
    Deduction(Hint),
    Bulb(Cell),
}

impl Advance {
    fn moves(&self) -> Vec<Move> {
        match self {
            Self::Deduction(hint) => hint.moves().to_vec(),
            Self::Bulb(cell) => vec![Move::bulb(*cell)],
        }
    }
}

impl Saved {
    /// Hints lead to the solver's solution only if there is no other.
    fn deductions(&self, solution: &Solution) -> Option<Vec<Advance>> {
        if !solution.is_unique() || self.puzzle().tiles().len() > MOST_EXPLAINED_CELLS {
            return None;
        }
        let solver = Solver::new().budget(Budget::unlimited().time(EXPLAINING));
        let hints = solver.hints(&Position::new(self.puzzle()));
        hints
            .map(|hint| hint.ok().map(Advance::Deduction))
            .collect()
    }
}

impl Solvable for Saved {
    type Answer = Solution;
    type Cost = ();
    type State = State;
    type Move = Advance;

    const IS_A_PICTURE: bool = true;

    fn algorithms(&self) -> Vec<Choice> {
        vec![
            Choice::new(
                "learning",
                "Clause learning (default)",
                "Learns from each dead end. Only this one proves that there is no other solution.",
            ),
            Choice::new(
                "forward-checking:hybrid",
                "Forward checking, hybrid",
                "Applies the direct rules after each guess, and weighs the two other orders.",
            ),
            Choice::new(
                "forward-checking:most-constrained",
                "Forward checking, most constrained",
                "Guesses first where the least is left to choose.",
            ),
            Choice::new(
                "forward-checking:most-constraining",
                "Forward checking, most constraining",
                "Guesses first where a bulb settles the most.",
            ),
            Choice::new(
                "backtracking:hybrid",
                "Backtracking",
                "Guesses, and finds out later.",
            ),
        ]
    }

    fn solve(
        &self,
        algorithm: &str,
        budget: Budget,
        observer: impl Observer<State, ()>,
    ) -> Result<Outcome<Solution, ()>> {
        let (algorithm, order) = variant(algorithm);
        let order = order.map(str::parse).transpose()?.unwrap_or_default();
        let solver = Solver::new().algorithm(algorithm.parse()?).ordering(order);
        Ok(solver
            .budget(budget)
            .solve_observed(self.puzzle(), observer))
    }

    fn verdict(&self, outcome: &Outcome<Solution, ()>) -> Verdict {
        match outcome.solution().map(Solution::uniqueness) {
            None => Verdict::unanswered(outcome),
            Some(Uniqueness::Unique) => Verdict::new(Proof::Proven, "Solved, and proven unique"),
            Some(Uniqueness::Several { differs_at, .. }) => {
                Verdict::new(Proof::Found, "Solved, but not unique").adding(Some(format_args!(
                    "Another solution has no bulb at {differs_at}"
                )))
            }
            Some(_) => {
                Verdict::new(Proof::Found, "Solved, not proven unique").adding(outcome.stop())
            }
        }
    }

    fn answer(state: &State) -> Option<Solution> {
        state.answer().cloned()
    }

    fn score(answer: &Solution) -> f64 {
        answer.bulbs().len() as f64
    }

    fn moves(&self, answer: &Solution) -> Result<Vec<Advance>> {
        self.puzzle().check(answer.bulbs())?;
        let bulbs = || answer.bulbs().iter().copied().map(Advance::Bulb).collect();
        Ok(self.deductions(answer).unwrap_or_else(bulbs))
    }

    fn step(&self, step: &Advance) -> Step {
        let (is_bulb, text) = match step {
            Advance::Bulb(cell) => (true, format!("Put a bulb at {cell}")),
            Advance::Deduction(hint) => (
                hint.moves().iter().any(|step| step.mark == Mark::Bulb),
                hint.to_string(),
            ),
        };
        let swatch = if is_bulb {
            super::bulb()
        } else {
            super::cross()
        };
        Step { swatch, text }
    }

    fn frame(&self, made: &[Advance], next: Option<&Advance>) -> Result<Svg> {
        let moves = made.iter().flat_map(Advance::moves);
        // The crosses have done their work once the board is lit.
        let moves = moves.filter(|step| next.is_some() || step.mark == Mark::Bulb);
        let position = Position::with_moves(self.puzzle(), moves)?;
        Ok(match next {
            Some(Advance::Deduction(hint)) => draw::position(&position, Some(hint)),
            Some(Advance::Bulb(cell)) => draw::singled_out(&position, &[*cell]),
            None => draw::position(&position, None),
        })
    }

    fn sheet(&self, moves: &[Advance], title: &str) -> Result<Svg> {
        let bulbs = moves
            .iter()
            .flat_map(Advance::moves)
            .filter(|step| step.mark == Mark::Bulb);
        let bulbs: Vec<Cell> = bulbs.map(|step| step.cell).collect();
        Ok(draw::steps(self.puzzle(), &bulbs, title)?)
    }

    fn draw_state(&self, state: &State) -> Svg {
        draw::state(self.puzzle(), state)
    }
}
