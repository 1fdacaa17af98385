use std::time::Duration;

use akari::draw::{self, Svg};
use akari::text::Format;
use akari::{
    Budget, Cell, Grade, Mark, Move, MoveError, Position, Puzzle, Solution, Solver, State, Tile,
};
use anyhow::Result;

use super::{Akari, Study, deduction, editing, swatch};
use crate::adapter::{Input, Overlay, Proof, Target, Turn, Verdict};
use crate::page::{
    About, Choice, Click, Controls, Field, Game, Playable, Review, Settings, Tab, Untimed,
};

/// No one reads through the thousands of deductions of a larger board.
const MOST_EXPLAINED_CELLS: usize = 1000;
const EXPLAINING: Duration = Duration::from_secs(1);
const TOOLS: [Mark; 2] = [Mark::Bulb, Mark::Cross];

#[rustfmt::skip]
const ALGORITHMS: &[(&str, &str, &str)] = &[
    ("learning", "Clause learning", "Learns from each dead end. Only this one proves that there is no other solution."),
    ("forward-checking:hybrid", "Forward checking, hybrid", "Applies the direct rules after each guess, and weighs the two other orders."),
    ("forward-checking:most-constrained", "Forward checking, most constrained", "Guesses first where the least is left to choose."),
    ("forward-checking:most-constraining", "Forward checking, most constraining", "Guesses first where a bulb settles the most."),
    ("forward-checking:none", "Forward checking, no ordering", "Guesses in the order of the board."),
    ("backtracking:hybrid", "Backtracking, hybrid", "Guesses, and finds out later."),
    ("backtracking:most-constrained", "Backtracking, most constrained", "The same, first where the least is left to choose."),
    ("backtracking:most-constraining", "Backtracking, most constraining", "The same, first where a bulb settles the most."),
    ("backtracking:none", "Backtracking, no ordering", "The same, in the order of the board."),
];

impl Tab for Akari {
    const VARIANT: &str = "ordering";

    fn about() -> About {
        About {
            id: "akari",
            name: "Akari",
            rules: "Light every white cell. No bulb may shine on another, and a number counts the bulbs beside it.",
            accepts: "A screenshot or photo, a puzz.link link, a game ID, a save file, or a text grid",
            score: "Bulbs",
            reviews: true,
            controls: Some(
                "Click a cell to put a bulb there or take it away. A right click uses the other mark.",
            ),
            generate_fields: vec![
                Field::whole("size", "Size", 3..=100).preset(10),
                Field::one_of("grade", "Grade", Choice::named(Grade::NAMES)).preset(Grade::Medium),
            ],
            ..About::default()
        }
    }

    fn adjust(&mut self, settings: &Settings) -> Result<()> {
        (self.to, self.corrections) = (Some(Format::Grid), settings.corrections()?);
        Ok(())
    }

    fn editor(input: &Input<Self>) -> Result<Overlay> {
        Ok(editing::editor(&input.position()?))
    }

    fn review(puzzle: &Puzzle, budget: Budget) -> Result<Review> {
        let [link, id] = Study::addresses(puzzle);
        let mut review = Review {
            verdict: Verdict::solved(Proof::Open, "Not judged"),
            marked: draw::board(puzzle).into(),
            solutions: Vec::new(),
            blank: draw::board(puzzle).into(),
            texts: vec![("Link", link), ("Game ID", id)],
        };
        match Study::new(puzzle, &Solver::new().budget(budget)) {
            Ok(study) => {
                let proof = match study.review {
                    akari::Review::Unsolvable { .. } => Proof::Impossible,
                    akari::Review::Unique { .. } => Proof::Proven,
                    akari::Review::Several { .. } => Proof::Open,
                };
                let (headline, detail) = study.words();
                let ringed = |(lit, own): (_, Vec<Cell>)| draw::singled_out(lit, &own).into();
                review.verdict = Verdict::solved(proof, headline).adding(Some(detail));
                review.marked = study.draw(puzzle).into();
                review.solutions = study.differences().map(ringed).collect();
            }
            Err(stop) => review.verdict.details.push(stop.to_string()),
        }
        Ok(review)
    }

    fn algorithms(_: &Puzzle) -> Vec<Choice> {
        Choice::algorithms(ALGORITHMS)
    }

    /// Hints lead to the solver's solution only if there is no other.
    fn explain(puzzle: &Puzzle, solution: &Solution) -> Option<Vec<Turn<Self>>> {
        if !solution.is_unique() || puzzle.tiles().len() > MOST_EXPLAINED_CELLS {
            return None;
        }
        let solver = Solver::new().budget(Budget::default().time(EXPLAINING));
        let hints = solver.hints(&Position::new(puzzle));
        hints.map(|hint| hint.ok().map(deduction)).collect()
    }

    fn draw_state(puzzle: &Puzzle, state: &State) -> Svg {
        draw::state(puzzle, state)
    }

    fn play(input: &Input<Self>, _: &Settings) -> Result<Box<dyn Game>> {
        Untimed::start(input)
    }
}

fn white_cells(puzzle: &Puzzle) -> impl Iterator<Item = Cell> {
    (puzzle.cells()).filter(|&cell| puzzle.tile_at(cell) == Some(Tile::White))
}

impl Playable for Akari {
    fn numbers(step: &Move) -> Vec<usize> {
        let mark = TOOLS.iter().position(|&mark| mark == step.mark);
        vec![step.cell.row, step.cell.column, mark.unwrap_or(TOOLS.len())]
    }

    fn numbered(numbers: &[usize]) -> Option<Move> {
        let [row, column, mark] = numbers.try_into().ok()?;
        let mark = TOOLS.get(mark).copied().unwrap_or(Mark::Blank);
        Some(Move {
            cell: Cell::new(row, column),
            mark,
        })
    }

    fn controls(puzzle: &Puzzle) -> Controls {
        let target = |cell| Target::new(cell, draw::cell_corners(cell));
        Controls {
            targets: white_cells(puzzle).map(target).collect(),
            tools: TOOLS.map(swatch).into(),
            tools_are_moves: false,
        }
    }

    fn move_for(puzzle: &Puzzle, position: &Position, (target, tool): Click) -> Option<Move> {
        let (cell, mark) = (white_cells(puzzle).nth(target?)?, *TOOLS.get(tool)?);
        Some(if position.mark_at(cell) == mark {
            Move::erase(cell)
        } else {
            Move { cell, mark }
        })
    }

    /// Only the broken rules that more bulbs cannot mend.
    fn fault(position: &Position) -> Option<(String, Svg)> {
        let (mut first, mut cells) = (None, Vec::new());
        let violations = position.violations();
        let is_lit = !violations
            .iter()
            .any(|broken| matches!(broken, MoveError::Dark(_)));
        for violation in violations {
            match violation {
                MoveError::BulbsSeeEachOther(one, other) => cells.extend([one, other]),
                MoveError::ClueNotMet {
                    clue,
                    number,
                    bulbs,
                } if bulbs > number || is_lit => cells.push(clue),
                _ => continue,
            }
            first.get_or_insert(violation);
        }
        Some((first?.to_string(), draw::singled_out(position, &cells)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_that_is_not_judged_in_time_can_still_be_passed_on() {
        let puzzle = "7x7:zw".parse().unwrap();
        let review = Akari::review(&puzzle, Budget::default().time(Duration::ZERO)).unwrap();
        assert_eq!(review.verdict.headline, "Not judged");
        assert_eq!(review.texts[1], ("Game ID", "7x7:zw".to_owned()));
    }
}
