use anyhow::Result;
use search_core::Observer;
use tangram::draw::{self, Svg};
use tangram::solve::Algorithm;
use tangram::{
    Arrangement, Budget, Mode, Outcome, Placement, Position, Puzzle, Solver, State, Stop,
};

use crate::model::{Choice, Proof, Solvable, Step, Swatch, Verdict};

impl Solvable for Puzzle {
    type Answer = Arrangement;
    type Cost = f64;
    type State = State;
    type Move = Placement;

    const IS_A_PICTURE: bool = true;

    fn algorithms(&self) -> Vec<Choice> {
        let choice = |(place, &algorithm): (usize, &Algorithm)| {
            let (label, about) = match algorithm {
                Algorithm::Corners => {
                    ("Corners", "Fills the corner with the fewest choices first.")
                }
                Algorithm::ExactCover => {
                    ("Exact cover", "Covers the cells in order, with bitboards.")
                }
                Algorithm::Annealing => (
                    "Annealing",
                    "Shakes the pieces, less and less. It uses all the time that it is given.",
                ),
                Algorithm::Dfs => (
                    "Depth-first",
                    "Takes the pieces in a fixed order, and tries each at every corner.",
                ),
                Algorithm::Beam => (
                    "Beam",
                    "Adds one piece at a time, and keeps the layouts that overlap the figure best.",
                ),
                _ => (algorithm.name(), ""),
            };
            let default = if place == 0 { " (default)" } else { "" };
            Choice::new(algorithm, format_args!("{label}{default}"), about)
        };
        (Algorithm::for_mode(self.mode())
            .iter()
            .enumerate()
            .map(choice))
        .collect()
    }

    fn solve(
        &self,
        algorithm: &str,
        budget: Budget,
        observer: impl Observer<State, f64>,
    ) -> Result<Outcome<Arrangement, f64>> {
        let solver = Solver::new().algorithm(algorithm.parse::<Algorithm>()?);
        Ok(solver.budget(budget).solve_observed(self, observer))
    }

    fn verdict(&self, outcome: &Outcome<Arrangement, f64>) -> Verdict {
        let overlap = |found: &Arrangement| format!("{:.1}%", 100.0 * found.fit().iou);
        let closest = (outcome.partial())
            .map(|found| format!("The closest overlaps the figure by {}", overlap(found)));
        match outcome.solution().map(overlap) {
            Some(overlap) if self.mode() == Mode::Any => {
                Verdict::new(Proof::Found, format_args!("Best found: {overlap} overlap"))
            }
            Some(overlap) => Verdict::new(Proof::Proven, "Solved, and checked").adding(Some(
                format_args!("The pieces overlap the figure by {overlap}"),
            )),
            None if outcome.stop() == Some(Stop::Incomplete) => {
                Verdict::new(Proof::Open, "No fit").adding(closest).adding(
                    (self.mode() == Mode::Classic)
                        .then_some("In the Puzzle tab, the mode “thirteen” tiles a board of cells, and “any shape” finds a likeness"),
                )
            }
            None => Verdict::unanswered(outcome).adding(closest),
        }
    }

    fn answer(state: &State) -> Option<Arrangement> {
        state.answer().cloned()
    }

    fn shown(outcome: &Outcome<Arrangement, f64>) -> Option<&Arrangement> {
        outcome.solution().or(outcome.partial())
    }

    fn score(answer: &Arrangement) -> f64 {
        answer.fit().iou
    }

    fn moves(&self, answer: &Arrangement) -> Result<Vec<Placement>> {
        let position = Position::with_moves(self, answer.placements().iter().copied())?;
        Ok(position.moves().to_vec())
    }

    fn step(&self, placement: &Placement) -> Step {
        let (name, mark) = (self.name_of(placement), draw::symbol(self, placement.piece));
        let flip = if draw::is_turned_over(self, placement) {
            ", flipped"
        } else {
            ""
        };
        Step {
            swatch: Swatch::new(name, mark, draw::rgb(placement.piece)),
            text: format!("Place {}{flip}", name.replace('-', " ")),
        }
    }

    fn frame(&self, made: &[Placement], next: Option<&Placement>) -> Result<Svg> {
        let position = Position::with_moves(self, made.iter().copied())?;
        Ok(draw::position(&position, next.copied()))
    }

    fn sheet(&self, moves: &[Placement], title: &str) -> Result<Svg> {
        Ok(draw::steps(self, moves, title)?)
    }

    fn draw_state(&self, state: &State) -> Svg {
        draw::state(self, state)
    }
}
