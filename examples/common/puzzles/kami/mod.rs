//! KAMI 2.

mod command;
mod show;
mod tab;

use anyhow::{Context, Result};
use kami::draw::{self, Numbering, Svg};
use kami::picture::{Method, Reader, Reading, Warning};
use kami::solve::{Heuristic, Ordering, TieBreak};
use kami::{Budget, Cell, Generator, LimitWarning, Move, Outcome, Position, Puzzle, Solver};
use serde_json::json;

use crate::adapter::{Adapter, Advice, Input, Setup, Step, Swatch, Verdict};
use crate::cli::by_name;
use crate::words::count;

/// Reads a KAMI 2 screenshot and finds the fewest moves. With no verb, solves a built-in sample.
///
/// A FILE is a screenshot (PNG, JPEG, WebP, GIF or BMP), a text grid, or JSON graphs. Rows, columns, regions
/// and colors are all counted from 0.
#[derive(Debug, Default, clap::Args)]
// The parameter is the number of the first row, column and color, which the playground sets to 1.
pub struct Kami<const FIRST: usize = 0> {
    /// How to read a screenshot: by fitting the lattice of triangles, or with none (default: lattice)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Method>(Method::NAMES))]
    reader: Option<Method>,

    /// The number of colors in a screenshot or a new board
    #[arg(long, global = true, value_name = "N")]
    colors: Option<usize>,

    /// The moves in place of the counter's
    #[arg(long, global = true, value_name = "N")]
    move_limit: Option<u32>,

    /// Correct a cell; COLOR is a number, or . for a blank. May be repeated
    #[arg(long = "cell", global = true, value_name = "ROW,COLUMN=COLOR", value_parser = command::correction)]
    cells: Vec<(Cell, Option<usize>)>,

    /// The estimate of dfs, uniform-cost and astar (default: color-distance)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Heuristic>(Heuristic::NAMES))]
    heuristic: Option<Heuristic>,

    /// The moves that they try first (default: none)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Ordering>(Ordering::NAMES))]
    ordering: Option<Ordering>,

    /// How uniform-cost and astar break ties (default: lifo)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<TieBreak>(TieBreak::NAMES))]
    tie_break: Option<TieBreak>,
}

/// The settings for a new board.
#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// The length of the shortest solution
    #[arg(long, value_name = "N", default_value_t = 6)]
    moves: u32,
    /// Leave some cells blank, as boards of more than 10 moves always do
    #[arg(long)]
    blanks: bool,
}

impl<const FIRST: usize> Kami<FIRST> {
    const NUMBERING: Numbering = if FIRST == 0 {
        Numbering::FromZero
    } else {
        Numbering::FromOne
    };

    fn place(cell: Cell) -> String {
        format!(
            "row {}, column {}",
            cell.row() + FIRST,
            cell.column() + FIRST
        )
    }

    fn doubt(warning: &Warning) -> String {
        match warning {
            Warning::Cells { doubt, cells } if FIRST > 0 && !cells.is_empty() => {
                match cells.len() - 1 {
                    0 => format!("the cell at {} is {doubt}", Self::place(cells[0])),
                    more => format!(
                        "the cell at {} and {more} more are {doubt}",
                        Self::place(cells[0])
                    ),
                }
            }
            _ => warning.to_string(),
        }
    }

    fn swatch(puzzle: &Puzzle, color: usize) -> Swatch {
        let name = Self::NUMBERING.color_name(puzzle, color);
        Swatch::new(name, Self::NUMBERING.of(color), puzzle.rgb(color))
    }

    fn corrected(&self, mut puzzle: Puzzle) -> Result<Input<Self>> {
        let limit = self.move_limit.or(puzzle.move_limit());
        if !self.cells.is_empty() {
            let grid = puzzle.grid();
            let mut grid =
                grid.context("--cell needs a screenshot or a grid, and this is a graph")?;
            for &(cell, color) in &self.cells {
                grid[cell] = color;
            }
            puzzle = Puzzle::from_grid(&grid)?.with_palette(puzzle.palette().iter().copied());
        }
        Ok(Input::new(puzzle.with_move_limit(limit)))
    }
}

impl<const FIRST: usize> Adapter for Kami<FIRST> {
    type Solver = Solver;
    type Reading = tab::Seen;
    type Recipe = Recipe;

    fn samples() -> Vec<(&'static str, &'static [u8])> {
        vec![
            ("Screenshot", fixture!("kami/screenshot.jpg")),
            ("Five moves", fixture!("kami/small.txt")),
            ("Nine moves", fixture!("kami/boards.txt")),
            ("Islands", fixture!("kami/islands.txt")),
        ]
    }

    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>> {
        Input::each(kami::text::read(text), |puzzle| self.corrected(puzzle))
    }

    fn read_picture(&self, bytes: &[u8], crop: Option<vision::Rect>) -> Result<Vec<Input<Self>>> {
        let mut reader = Reader::new()
            .method(self.reader.unwrap_or_default())
            .crop(crop)
            .colors(self.colors)
            .move_limit(self.move_limit);
        for &(cell, color) in &self.cells {
            reader = reader.cell(cell, color);
        }
        let input = |reading: Reading| {
            let input = Input::new(reading.puzzle().clone());
            input
                .warned(reading.warnings().iter().map(Self::doubt))
                .seen_in(tab::Seen(reading, Self::NUMBERING))
        };
        Ok(reader
            .read_all_bytes(bytes)?
            .into_iter()
            .map(input)
            .collect())
    }

    fn generate(&self, recipe: &Recipe, seed: u64, budget: Budget) -> Result<Puzzle> {
        let generator = Generator::new()
            .moves(recipe.moves)
            .colors(self.colors)
            .blanks(recipe.blanks.then_some(true));
        Ok(generator.seed(seed).budget(budget).generate()?)
    }

    fn facts(puzzle: &Puzzle) -> Vec<String> {
        vec![
            count(puzzle.colors().len(), "region"),
            count(puzzle.distinct_colors().len(), "color"),
        ]
    }

    fn move_limit(puzzle: &Puzzle) -> Option<u32> {
        puzzle.move_limit()
    }

    fn solver(&self, setup: &Setup<'_>) -> Result<Solver> {
        let solver = Solver::new()
            .heuristic(self.heuristic.unwrap_or_default())
            .ordering(self.ordering.unwrap_or_default());
        setup.apply(solver.tie_break(self.tie_break.unwrap_or(TieBreak::DeepestLifo)))
    }

    /// A replay keeps what each move repainted, which is too much on a large graph.
    fn wins(puzzle: &Puzzle, moves: &[Move]) -> bool {
        puzzle.check(moves).is_ok()
    }

    fn verdict(&self, input: &Input<Self>, outcome: &Outcome<Vec<Move>>) -> Verdict {
        // Spare moves are suspicious only if the game set the limit.
        let is_games_limit = input.bounds.is_some() && self.move_limit.is_none();
        let warning = LimitWarning::check(&input.puzzle, outcome)
            .filter(|warning| is_games_limit || !matches!(warning, LimitWarning::Spare { .. }));
        Verdict::shortest(outcome).warning(warning)
    }

    fn step(puzzle: &Puzzle, step: &Move) -> Step {
        let color = Self::NUMBERING.color_name(puzzle, step.color);
        Self::swatch(puzzle, step.color).step(match draw::tap_cell(puzzle, step.region) {
            Some(cell) => format!("Paint {color} at {}", Self::place(cell)),
            None => format!("Paint region {} {color}", Self::NUMBERING.of(step.region)),
        })
    }

    fn hint(&self, input: &Input<Self>, setup: &Setup<'_>) -> Result<Advice<Self>> {
        let Some(hint) = self.solver(setup)?.hint(&input.position()?) else {
            return Ok(Advice::solved());
        };
        let fields = json!({"moves_left": hint.moves_left, "optimal": hint.is_optimal});
        Ok(Advice::make(input, hint.step, hint)
            .minding_limit(input, hint.moves_left, hint.is_optimal)
            .with(fields))
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.colors().len()
    }

    fn draw(position: &Position, next: Option<&Move>) -> Svg {
        Self::NUMBERING.position(position, next.copied())
    }

    fn draw_answer(puzzle: &Puzzle, moves: &Vec<Move>, title: &str) -> Result<Svg> {
        Ok(Self::NUMBERING.steps(puzzle, moves, title)?)
    }
}
