//! Akari.

mod command;
mod editing;
mod study;
mod tab;

use akari::draw::{self, Svg};
use akari::picture::{Reader, Reading, Rect, Warning};
use akari::text::{self, Format};
use akari::{
    Budget, Cell, Generator, Grade, Hint, HintError, Mark, Move, Order, Outcome, Position, Puzzle,
    Solution, Solver, Symmetry, Uniqueness,
};
use anyhow::Result;
use puzzle_io::{Rgb, Sheet};
use serde_json::{Value, json};

pub use self::command::{board, cell_json, cells_json, rows_json};
pub use self::study::Study;
use crate::adapter::{Adapter, Advice, GridReading, Input, Setup, Step, Swatch, Turn, Verdict};
use crate::cli::{self, by_name};
use crate::words::{count, size};

/// Solves, counts, explains and generates Akari (Light Up). With no verb, solves a built-in sample.
///
/// A FILE is a screenshot, a printed page or a photo, or holds grids, Tatham IDs or saves,
/// puzz.link URLs, pzprv3 files or janko.at pages.
/// A link or a game ID, in quotes, may stand in place of a file. `solve` ignores placed bulbs.
/// Cells are named by row and column, from r1c1 at the top left.
#[derive(Debug, Default, clap::Args)]
pub struct Akari {
    /// What backtracking and forward checking try first (default: hybrid). They stop at 100,000
    /// nodes unless told otherwise
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Order>(Order::NAMES))]
    ordering: Option<Order>,

    /// Have `hint` go on for this many steps, or until the puzzle is solved (default: 1)
    #[arg(long, global = true, value_name = "N")]
    steps: Option<usize>,

    /// The format that `generate`, `read` and `convert` write (default: blocks)
    #[arg(long, global = true, value_name = "FORMAT", value_parser = by_name::<Format>(Format::NAMES))]
    pub to: Option<Format>,

    /// Cells, counted row by row, each with the index of what it is to be.
    #[arg(skip)]
    corrections: Vec<(usize, usize)>,
}

/// The settings for a new puzzle.
#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// Rows by columns, or one number for a square
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "10x10", value_parser = cli::size)]
    size: (usize, usize),
    /// The reasoning that it needs: direct rules, one-step probing, chains, or cases
    #[arg(long, value_name = "NAME", default_value_t, value_parser = by_name::<Grade>(Grade::NAMES))]
    grade: Grade,
    /// The pattern of the walls
    #[arg(long, value_name = "NAME", default_value_t, value_parser = by_name::<Symmetry>(Symmetry::NAMES))]
    symmetry: Symmetry,
    /// The share of walls to start from
    #[arg(long, value_name = "PERCENT", default_value_t = 20)]
    walls: u8,
}

impl Adapter for Akari {
    type Solver = Solver;
    type Reading = GridReading;
    type Recipe = Recipe;

    fn samples() -> Vec<(&'static str, &'static [u8])> {
        vec![
            ("10 × 10", fixture!("akari/medium-10.txt")),
            ("25 × 25, easy", fixture!("akari/easy-25.txt")),
            ("25 × 25, hard", fixture!("akari/hard-25.txt")),
            ("100 × 100", fixture!("akari/hard-100.txt")),
        ]
    }

    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>> {
        Input::each(text::read(text), |position| {
            let position = editing::corrected(position, &self.corrections)?;
            Ok(Input::new(position.puzzle().clone()).after(position.moves().to_vec()))
        })
    }

    fn read_picture(&self, bytes: &[u8], crop: Option<Rect>) -> Result<Vec<Input<Self>>> {
        let picture = vision::decode(bytes)?;
        let readings = Reader::new().crop(crop).read_all_image(&picture)?;
        let found = |reading: &Reading| {
            let position = editing::corrected(reading.position().clone(), &self.corrections)?;
            let puzzle = position.puzzle();
            let is_settled = |warning: &&Warning| match **warning {
                _ if self.corrections.is_empty() => false,
                Warning::Doubtful(cell) | Warning::MissedBulb(cell) => (self.corrections.iter())
                    .any(|&(index, _)| index == cell.row * puzzle.columns() + cell.column),
                Warning::NotUnique => akari::solve(puzzle)
                    .solution()
                    .is_some_and(Solution::is_unique),
                _ => false,
            };
            let doubts = reading
                .warnings()
                .iter()
                .filter(|warning| !is_settled(warning));
            let input = Input::new(puzzle.clone()).after(position.moves().to_vec());
            Ok((
                input.warned(doubts),
                (reading.grid().clone(), position.to_string()),
            ))
        };
        let found: Result<_> = readings.iter().map(found).collect();
        Ok(GridReading::attach(picture, found?))
    }

    fn text(&self, input: &Input<Self>) -> Result<String> {
        Ok(text::write(&input.position()?, self.to.unwrap_or_default()))
    }

    fn generate(&self, recipe: &Recipe, seed: u64, budget: Budget) -> Result<Puzzle> {
        let generator = Generator::new()
            .size(recipe.size.0, recipe.size.1)
            .grade(recipe.grade)
            .symmetry(recipe.symmetry)
            .wall_percent(recipe.walls);
        Ok(generator.seed(seed).budget(budget).generate()?)
    }

    fn facts(puzzle: &Puzzle) -> Vec<String> {
        vec![
            size(puzzle.rows(), puzzle.columns()),
            count(puzzle.walls(), "wall"),
            count(puzzle.clues().count(), "clue"),
        ]
    }

    fn solver(&self, setup: &Setup<'_>) -> Result<Solver> {
        setup.apply(Solver::new().ordering(self.ordering.unwrap_or_default()))
    }

    fn verdict(&self, _: &Input<Self>, outcome: &Outcome<Solution, ()>) -> Verdict {
        let solution = outcome.solution();
        let is_unique = solution.is_some_and(Solution::is_unique);
        Verdict::unique(outcome, is_unique, solution.and_then(differs_at))
    }

    fn step(_: &Puzzle, step: &Move) -> Step {
        swatch(step.mark).step(format_args!("Put a {} at {}", step.mark, step.cell))
    }

    fn hint(&self, input: &Input<Self>, setup: &Setup<'_>) -> Result<Advice<Self>> {
        let (wanted, solver) = (
            self.steps.unwrap_or(1).max(1),
            Solver::new().budget(setup.budget.clone()),
        );
        let (mut hints, mut advice) = (Vec::new(), Advice::say("The puzzle is solved."));
        for hint in solver.hints(&input.position()?).take(wanted) {
            match hint {
                Ok(hint) => hints.push(hint),
                Err(HintError::Stopped(stop)) => advice = Advice::failed(Some(stop), stop),
                Err(error) => advice = Advice::failed(None, error),
            }
        }
        if !hints.is_empty() {
            let mut lines: Vec<String> = hints.iter().map(Hint::to_string).collect();
            lines.extend((hints.len() < wanted).then_some(advice.text));
            advice = Advice::say(lines.join("\n"));
        }
        advice.fields = json!({"hints": hints.iter().map(hint_json).collect::<Value>()});
        advice.turns = hints.iter().cloned().map(deduction).collect();
        advice.sheet = Some(Box::new(move |position| Ok(draw::hints(position, &hints))));
        Ok(advice)
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.tiles().len()
    }

    fn draw(position: &Position, next: Option<&Move>) -> Svg {
        draw::singled_out(position, next.map(|step| step.cell).as_slice())
    }

    fn draw_answer(puzzle: &Puzzle, solution: &Solution, title: &str) -> Result<Svg> {
        let lit = draw::singled_out(&solution.position(puzzle)?, differs_at(solution).as_slice());
        let mut sheet = Sheet::new(title);
        sheet.panel("the puzzle", draw::board(puzzle));
        sheet.panel("solved", lit);
        Ok(sheet.to_svg())
    }
}

/// A bulb that another solution lacks.
fn differs_at(solution: &Solution) -> Option<Cell> {
    match solution.uniqueness() {
        Uniqueness::Several { differs_at, .. } => Some(*differs_at),
        _ => None,
    }
}

fn deduction(hint: Hint) -> Turn<Akari> {
    let has_bulb = hint.moves().iter().any(|step| step.mark == Mark::Bulb);
    let swatch = swatch(if has_bulb { Mark::Bulb } else { Mark::Cross });
    Turn {
        moves: hint.moves().to_vec(),
        step: swatch.step(&hint),
        draw: Box::new(move |position| draw::position(position, Some(&hint))),
    }
}

fn hint_json(hint: &Hint) -> Value {
    json!({
        "rule": hint.rule().name(),
        "text": hint.to_string(),
        "moves": hint.moves().iter().map(command::move_json).collect::<Value>(),
        "cited": cells_json(hint.cited()),
    })
}

fn swatch(mark: Mark) -> Swatch {
    match mark {
        Mark::Bulb => Swatch::new("bulb", '○', Rgb::hex(0xFF_E27A)),
        _ => Swatch::new("cross", '×', Rgb::hex(0xE4_E4E4)),
    }
}
