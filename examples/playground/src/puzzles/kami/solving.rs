use anyhow::Result;
use kami::draw::{self, Svg};
use kami::{Budget, LimitWarning, Move, Outcome, Position, Puzzle, Solver, State};
use search_core::Observer;

use crate::model::{Choice, Solvable, Step, Verdict};
use crate::puzzles::variant;

impl Solvable for Puzzle {
    type Answer = Vec<Move>;
    type Cost = u32;
    type State = State;
    type Move = Move;

    fn algorithms(&self) -> Vec<Choice> {
        vec![
            Choice::new(
                "blobs",
                "Blobs (default)",
                "Grows one-color blobs and not whole boards, and proves its answer shortest.",
            ),
            Choice::new(
                "astar:color-count",
                "A*, color count",
                "Guided by the colors that are left. Exact, but poorly informed.",
            ),
            Choice::new(
                "astar:color-distance",
                "A*, color distance",
                "Guided by how far apart a color's patches lie. Quicker on larger boards, but it can overestimate, so it proves nothing.",
            ),
            Choice::new(
                "uniform-cost",
                "Uniform cost",
                "Tries all short answers before any longer one.",
            ),
            Choice::new(
                "dfs",
                "Depth-first",
                "Takes the first answer within the move limit.",
            ),
        ]
    }

    fn solve(
        &self,
        algorithm: &str,
        budget: Budget,
        observer: impl Observer<State>,
    ) -> Result<Outcome<Vec<Move>>> {
        let (algorithm, heuristic) = variant(algorithm);
        let mut solver = Solver::new().algorithm(algorithm.parse()?).budget(budget);
        if let Some(heuristic) = heuristic {
            solver = solver.heuristic(heuristic.parse()?);
        }
        Ok(solver.solve_observed(self, observer))
    }

    fn verdict(&self, outcome: &Outcome<Vec<Move>>) -> Verdict {
        Verdict::shortest(outcome).adding(LimitWarning::check(self, outcome))
    }

    fn answer(state: &State) -> Option<Vec<Move>> {
        state.answer().map(Vec::from)
    }

    fn score(answer: &Vec<Move>) -> f64 {
        answer.len() as f64
    }

    fn moves(&self, answer: &Vec<Move>) -> Result<Vec<Move>> {
        self.check(answer)?;
        Ok(answer.clone())
    }

    fn step(&self, step: &Move) -> Step {
        let color = draw::color_name(self, step.color);
        let text = match draw::tap_cell(self, step.region) {
            Some(cell) => format!("Paint {color} at {cell}"),
            None => format!("Paint region {} {color}", step.region),
        };
        let swatch = super::swatch(self, step.color);
        Step { swatch, text }
    }

    fn frame(&self, made: &[Move], next: Option<&Move>) -> Result<Svg> {
        let position = Position::with_moves(self, made.iter().copied())?;
        Ok(draw::position(&position, next.copied()))
    }

    fn sheet(&self, moves: &[Move], title: &str) -> Result<Svg> {
        Ok(draw::steps(self, moves, title)?)
    }

    fn draw_state(&self, state: &State) -> Svg {
        draw::state(self, state)
    }
}
