use std::time::Duration;

use akari::draw::{self, Svg};
use akari::text::Format;
use akari::{
    Budget, Cell, Grade, Mark, Move, MoveError, Position, Puzzle, Solution, Solver, State, Tile,
};
use anyhow::Result;

use super::{Akari, deduction, swatch};
use crate::adapter::{Input, Target, Turn};
use crate::page::{About, Choice, Click, Controls, Field, Game, Playable, Settings, Tab, Untimed};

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
    ("backtracking:hybrid", "Backtracking", "Guesses, and finds out later."),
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

    fn adjust(&mut self, _: &Settings) -> Result<()> {
        self.to = Some(Format::Grid);
        Ok(())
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
        for violation in position.violations() {
            match violation {
                MoveError::BulbsSeeEachOther(one, other) => cells.extend([one, other]),
                MoveError::ClueNotMet {
                    clue,
                    number,
                    bulbs,
                } if bulbs > number => cells.push(clue),
                _ => continue,
            }
            first.get_or_insert(violation);
        }
        Some((first?.to_string(), draw::singled_out(position, &cells)))
    }
}
