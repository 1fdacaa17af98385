use anyhow::Result;
use color_flood::draw::{self, Svg};
use color_flood::{Budget, Color, Outcome, Position, Puzzle, Solver, State};
use search_core::Observer;

use crate::model::{Choice, Solvable, Step, Verdict};

impl Solvable for Puzzle {
    type Answer = Vec<Color>;
    type Cost = u32;
    type State = State;
    type Move = Color;

    fn algorithms(&self) -> Vec<Choice> {
        vec![
            Choice::new(
                "layered",
                "Layered (default)",
                "Finds a good answer with beams, then rules out every shorter one, layer by layer.",
            ),
            Choice::new(
                "astar",
                "A*",
                "Takes the most promising flood first. Exact, but it has no answer until the end.",
            ),
            Choice::new("beam", "Beam", "Keeps the 64 best floods at each depth."),
            Choice::new(
                "greedy",
                "Greedy",
                "Always plays the color that gains the most cells.",
            ),
        ]
    }

    fn solve(
        &self,
        algorithm: &str,
        budget: Budget,
        observer: impl Observer<State>,
    ) -> Result<Outcome<Vec<Color>>> {
        let solver = Solver::new().algorithm(algorithm.parse()?).budget(budget);
        Ok(solver.solve_observed(self, observer))
    }

    fn verdict(&self, outcome: &Outcome<Vec<Color>>) -> Verdict {
        let passed = self
            .move_limit()
            .filter(|&limit| outcome.cost() > Some(limit));
        Verdict::shortest(outcome)
            .adding(passed.map(|limit| format!("The game allows only {limit}")))
    }

    fn answer(state: &State) -> Option<Vec<Color>> {
        state.answer().map(Vec::from)
    }

    fn score(answer: &Vec<Color>) -> f64 {
        answer.len() as f64
    }

    fn moves(&self, answer: &Vec<Color>) -> Result<Vec<Color>> {
        self.check(answer)?;
        Ok(answer.clone())
    }

    fn step(&self, &color: &Color) -> Step {
        Step {
            swatch: super::swatch(self, color),
            text: format!("Play {}", super::color_name(self, color)),
        }
    }

    fn frame(&self, made: &[Color], next: Option<&Color>) -> Result<Svg> {
        let position = Position::with_moves(self, made.iter().copied())?;
        Ok(draw::position(&position, next.copied()))
    }

    fn sheet(&self, moves: &[Color], title: &str) -> Result<Svg> {
        Ok(draw::steps(self, moves, title)?)
    }

    fn draw_state(&self, state: &State) -> Svg {
        draw::state(self, state)
    }
}
