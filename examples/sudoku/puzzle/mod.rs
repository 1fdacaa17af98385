//! Sudoku's adapter, which gives it the command line and a tab in the playground.

mod photo;
mod rules;
mod solver;

use anyhow::Result;
use common::adapter::{Adapter, Axes, GridReading, Input, Step, Swatch, Verdict};
use common::cli::{Command, terminal};
use common::page::{About, Tab};
use puzzle_io::reader::{self, Grammar, Read, Syntax};
use puzzle_io::{Cell, Label, Rgb, Style, Svg};
use search_core::{Outcome, Play};
use serde_json::{Value, json};

use self::rules::{Grid, Move, Position, cells};
use self::solver::{Solution, Solver};

const SIDE: f64 = 40.0;
const WRITTEN: Rgb = Rgb::hex(0x00_72B2);

/// Solves Sudoku, and proves the solution unique. With no verb, solves a built-in sample.
///
/// A FILE is a photo or a screenshot, or has nine rows of nine digits with `.` or `0` for an empty cell.
#[derive(Default, clap::Args)]
pub(crate) struct Sudoku;

impl Syntax for Sudoku {
    type Puzzle = Grid;

    fn grammar(&self) -> Grammar {
        Grammar::new(|c| c.is_ascii_digit() || c == '.', "a digit or `.`").size(9, 9)
    }

    fn grid(&self, rows: &reader::Grid<'_>) -> Read<Grid> {
        let digits = rows.symbols().map(|c| c.to_digit(10).unwrap_or(0) as u8);
        let clues: Vec<Move> = cells().zip(digits).collect();
        Ok(Grid::default().with(&clues).into())
    }
}

impl Adapter for Sudoku {
    type Solver = Solver;
    type Reading = GridReading;
    type Recipe = ();

    fn samples() -> Vec<(&'static str, &'static [u8])> {
        vec![("Hard", include_bytes!("../sample.txt"))]
    }

    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>> {
        Input::each(reader::read(self, text), |grid| Ok(Input::new(grid)))
    }

    fn read_picture(&self, bytes: &[u8], crop: Option<vision::Rect>) -> Result<Vec<Input<Self>>> {
        photo::read(bytes, crop)
    }

    fn facts(puzzle: &Grid) -> Vec<String> {
        let clues = cells().filter(|&cell| puzzle.at(cell) != 0).count();
        vec![common::words::count(clues, "clue")]
    }

    fn verdict(&self, _: &Input<Self>, outcome: &Outcome<Solution, ()>) -> Verdict {
        let found = outcome.solution();
        let is_unique = found.is_some_and(|found| found.is_unique);
        Verdict::unique(outcome, is_unique, found.and_then(|found| found.differs_at))
    }

    fn step(_: &Grid, (cell, digit): &Move) -> Step {
        Swatch::new(digit, digit, WRITTEN).step(format_args!("Write {digit} at {cell}"))
    }

    fn cells(_: &Grid) -> usize {
        81
    }

    /// Clues are bold and black. The next move's cell is yellow.
    fn draw(position: &Position, next: Option<&Move>) -> Svg {
        let mut svg = Svg::new(9.0 * SIDE + 4.0, 9.0 * SIDE + 4.0);
        let at = |cell: Cell| [cell.column, cell.row].map(|n| 2.0 + n as f64 * SIDE);
        for cell in cells() {
            let is_next = next.is_some_and(|step| step.0 == cell);
            let paper = if is_next { Rgb::palette(3) } else { Rgb::WHITE };
            svg.rect(
                at(cell),
                [SIDE; 2],
                Style::fill(paper).outlined(Rgb::BLACK, 0.5),
            );
            let (middle, digit) = (
                at(cell).map(|edge| edge + SIDE / 2.0),
                position.grid.at(cell),
            );
            if position.moves().contains(&(cell, digit)) {
                svg.text(middle, digit, Label::new(22.0, WRITTEN));
            } else if digit != 0 {
                svg.text(middle, digit, Label::new(22.0, Rgb::BLACK).bold());
            }
        }
        for corner in cells().filter(|cell| cell.row % 3 == 0 && cell.column % 3 == 0) {
            svg.rect(at(corner), [3.0 * SIDE; 2], Style::stroke(Rgb::BLACK, 2.5));
        }
        svg
    }
}

impl Command for Sudoku {
    const NAME: &str = "sudoku";
    const SUGGESTIONS: &[&str] = &["solve examples/sudoku/sample.txt --out solved.png"];

    fn show(position: &Position, moves: &[Move]) -> String {
        let grid = position.grid.with(moves);
        terminal::grid(9, 9, 1, |cell| {
            let is_new = position.grid.at(cell) != grid.at(cell);
            terminal::tile(
                if is_new { WRITTEN } else { Rgb::WHITE },
                grid.symbol(cell),
                false,
            )
        })
    }

    fn puzzle_fields(puzzle: &Grid) -> Value {
        json!({"grid": rows(puzzle)})
    }

    fn answer_fields(input: &Input<Self>, solution: Option<&Solution>) -> Value {
        json!({"solution": solution.map(|found| rows(&input.puzzle.with(&found.moves)))})
    }
}

fn rows(grid: &Grid) -> Value {
    grid.to_string().lines().collect()
}

impl Tab for Sudoku {
    fn about() -> About {
        About {
            id: "sudoku",
            name: "Sudoku",
            rules: "Fill the grid, so that every row, column and box has every digit.",
            accepts: "A photo, or nine rows of nine digits with . for an empty cell",
            score: "Digits",
            ..About::default()
        }
    }

    fn axes(_: &Grid) -> Option<Axes> {
        let middle = |index: usize| 2.0 + (index as f64 + 0.5) * SIDE;
        Some(Axes::new(9, 9, |row, column| [[column, row].map(middle)]))
    }

    fn draw_state(puzzle: &Grid, moves: &Vec<Move>) -> Svg {
        let position = Position::replay(puzzle, moves.clone());
        Self::draw(&position.unwrap_or_else(|_| Play::start(puzzle)), None)
    }
}
