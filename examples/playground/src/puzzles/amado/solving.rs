use amado::draw::{self, Svg};
use amado::{Budget, Direction, Outcome, Position, Puzzle, Solver, State};
use anyhow::Result;
use search_core::Observer;

use crate::model::{Choice, Solvable, Step, Verdict};

pub(super) fn algorithms() -> Vec<Choice> {
    vec![
        Choice::new(
            "optimal",
            "Optimal (default)",
            "Finds a good answer with beams, then proves it shortest if the time allows.",
        ),
        Choice::new(
            "astar",
            "A*",
            "Takes the most promising board first. Exact, and hungry for memory.",
        ),
        Choice::new(
            "weighted-astar",
            "Weighted A*",
            "Trusts its estimate half as much again: quicker, and at most 1.5 times as long.",
        ),
        Choice::new(
            "idastar",
            "IDA*",
            "A* in almost no memory, at the price of searching again and again.",
        ),
        Choice::new(
            "greedy",
            "Greedy",
            "Takes the board that looks nearest to the goal, whatever it cost to get there.",
        ),
        Choice::new(
            "bfs",
            "Breadth-first",
            "Tries all short walks before any longer one.",
        ),
        Choice::new(
            "dfs",
            "Depth-first",
            "Walks on until it stumbles on the goal.",
        ),
        Choice::new(
            "iterative-deepening",
            "Iterative deepening",
            "Depth-first, with a limit that rises by one each time.",
        ),
        Choice::new(
            "quick",
            "Quick",
            "Mends the 3 × 3 window around the cursor, again and again.",
        ),
        Choice::new(
            "construction",
            "Construction",
            "No search: mends one tile after another, in about four steps each.",
        ),
    ]
}

impl Solvable for Puzzle {
    type Answer = Vec<Direction>;
    type Cost = u32;
    type State = State;
    type Move = Direction;

    fn algorithms(&self) -> Vec<Choice> {
        algorithms()
    }

    fn solve(
        &self,
        algorithm: &str,
        budget: Budget,
        observer: impl Observer<State>,
    ) -> Result<Outcome<Vec<Direction>>> {
        let solver = Solver::new().algorithm(algorithm.parse()?).budget(budget);
        Ok(solver.solve_observed(self, observer))
    }

    fn verdict(&self, outcome: &Outcome<Vec<Direction>>) -> Verdict {
        Verdict::shortest(outcome).adding(amado::obstacle(self))
    }

    fn answer(state: &State) -> Option<Vec<Direction>> {
        state.answer().map(Vec::from)
    }

    fn score(answer: &Vec<Direction>) -> f64 {
        answer.len() as f64
    }

    fn moves(&self, answer: &Vec<Direction>) -> Result<Vec<Direction>> {
        self.check(answer)?;
        Ok(answer.clone())
    }

    fn step(&self, &direction: &Direction) -> Step {
        Step {
            swatch: super::swatch(direction),
            text: format!("Go {direction}"),
        }
    }

    fn frame(&self, made: &[Direction], next: Option<&Direction>) -> Result<Svg> {
        let position = Position::with_moves(self, made.iter().copied())?;
        Ok(draw::position(&position, next.copied()))
    }

    fn sheet(&self, moves: &[Direction], title: &str) -> Result<Svg> {
        Ok(draw::steps(self, moves, title)?)
    }

    fn draw_state(&self, state: &State) -> Svg {
        draw::state(self, state)
    }
}
