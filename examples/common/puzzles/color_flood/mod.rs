//! Color Flood.

mod command;
mod tab;

use anyhow::{Context, Result, ensure};
use color_flood::draw::{self, Svg};
use color_flood::picture::{self, Reading};
use color_flood::text::{self, Format};
use color_flood::{Budget, Color, Generator, Outcome, Position, Puzzle, Solver, Start, Status};
use serde_json::json;

use crate::adapter::{Adapter, Advice, Input, Setup, Step, Swatch, Verdict};
use crate::cli::{self, by_name};
use crate::words::{count, size};

/// Reads a Flood-It board, finds the fewest moves, and plays them on a phone. With no verb, solves
/// a built-in sample.
///
/// A FILE is a screenshot (PNG, JPEG, WebP, GIF or BMP) or a text of boards. Rows and columns are counted
/// from 0.
/// A link or a game ID, in quotes, may stand in place of a file.
#[derive(Debug, Default, clap::Args)]
pub struct ColorFlood {
    /// Where the flood starts: a corner such as bottom-left, center or ROW,COLUMN (default: as the file shows, or top-left)
    #[arg(long, global = true, value_name = "CELL")]
    start: Option<Start>,

    /// The number of colors in a screenshot or a new board
    #[arg(long, global = true, value_name = "N")]
    colors: Option<usize>,

    /// The moves allowed (default: as the file says; 22 for a screen of 12x12 in six colors)
    #[arg(long, global = true, value_name = "N")]
    move_limit: Option<u32>,

    /// The format of a text (default: told from its content)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Format>(Format::NAMES))]
    format: Option<Format>,

    /// The width of the beam algorithm (default: 64)
    #[arg(long, global = true, value_name = "N")]
    width: Option<usize>,

    /// Have `solve` and `compare` only tell whether N moves are enough, and how
    #[arg(long, global = true, value_name = "N")]
    within: Option<u32>,

    /// Cells of a screenshot, counted row by row, each with its right color.
    #[arg(skip)]
    corrections: Vec<(usize, usize)>,
    /// The board of the screenshot that those cells are of, counted from 0.
    #[arg(skip)]
    corrected_board: usize,
    /// Whether rows, columns and colors are counted from 1.
    #[arg(skip)]
    counts_from_one: bool,
}

/// The settings for a new board.
#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// The side of a square board, or `ROWSxCOLUMNS`
    #[arg(long, default_value = "12", value_parser = cli::size)]
    size: (usize, usize),
    /// The moves allowed beyond the fewest
    #[arg(long, visible_alias = "spare", value_name = "N", default_value_t = 3)]
    spare_moves: u32,
    /// If the fewest moves are not proven within the limits, count from the best answer found
    #[arg(long)]
    allow_unproven: bool,
}

impl ColorFlood {
    /// The reader of screenshots, with these settings.
    pub fn picture_reader(&self) -> picture::Reader {
        let reader = picture::Reader::new()
            .colors(self.colors)
            .move_limit(self.move_limit);
        match self.start {
            Some(start) => reader.start(start),
            None => reader,
        }
    }
}

impl Adapter for ColorFlood {
    type Solver = Solver;
    type Reading = Reading;
    type Recipe = Recipe;

    fn samples() -> Vec<(&'static str, &'static [u8])> {
        vec![
            ("Screenshot", fixture!("color-flood/screenshot.png")),
            ("14 × 14", fixture!("color-flood/medium.txt")),
            ("18 × 18", fixture!("color-flood/large.txt")),
        ]
    }

    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>> {
        let reader = text::Reader::new().format(self.format).start(self.start);
        Input::each(reader.read(text), |puzzle| {
            let limit = self.move_limit.or(puzzle.move_limit());
            let puzzle = if self.counts_from_one {
                puzzle.counted_from_one()
            } else {
                puzzle
            };
            Ok(Input::new(puzzle.with_move_limit(limit)))
        })
    }

    fn read_picture(&self, bytes: &[u8], crop: Option<vision::Rect>) -> Result<Vec<Input<Self>>> {
        let mut reader = self.picture_reader().crop(crop);
        let mut readings = reader.read_all_bytes(bytes)?;
        if !self.corrections.is_empty() {
            // Only a first reading tells which cell an index stands for.
            for &(index, color) in &self.corrections {
                let board = readings.get(self.corrected_board);
                let cell = board.and_then(|board| board.puzzle().cells().nth(index));
                let color = color.try_into().context("there is no such color")?;
                reader = reader.cell(cell.context("there is no such cell")?, color);
            }
            readings = reader.read_all_bytes(bytes)?;
        }
        let input = |mut reading: Reading| {
            let mut warnings = reading.warnings().to_vec();
            if self.counts_from_one {
                reading = reading.counted_from_one();
                warnings.iter_mut().for_each(tab::count_from_one);
            }
            Input::new(reading.puzzle().clone())
                .warned(warnings)
                .seen_in(reading)
        };
        Ok(readings.into_iter().map(input).collect())
    }

    fn generate(&self, recipe: &Recipe, seed: u64, budget: Budget) -> Result<Puzzle> {
        ensure!(
            self.move_limit.is_none(),
            "a new board's limit comes from its fewest moves: use --spare-moves"
        );
        let generator = Generator::new()
            .size(recipe.size.0, recipe.size.1)
            .colors(self.colors.unwrap_or(6))
            .start(self.start.unwrap_or_default())
            .spare_moves(recipe.spare_moves)
            .allow_unproven(recipe.allow_unproven);
        Ok(generator.seed(seed).budget(budget).generate()?)
    }

    fn facts(puzzle: &Puzzle) -> Vec<String> {
        vec![
            size(puzzle.rows(), puzzle.columns()),
            count(puzzle.distinct_colors().len(), "color"),
        ]
    }

    fn move_limit(puzzle: &Puzzle) -> Option<u32> {
        puzzle.move_limit()
    }

    fn solver(&self, setup: &Setup<'_>) -> Result<Solver> {
        setup.apply(Solver::new().width(self.width.unwrap_or(64)))
    }

    fn verdict(&self, input: &Input<Self>, outcome: &Outcome<Vec<Color>>) -> Verdict {
        let mut verdict = Verdict::shortest(outcome);
        if let (Some(most), Status::Unsolvable) = (self.within, outcome.status()) {
            verdict.headline = format!("Proven: it cannot be won in {}", count(most, "move"));
            verdict.fields["lower_bound"] = most.saturating_add(1).into();
        }
        let too_long = outcome
            .cost()
            .zip(input.puzzle.move_limit())
            .filter(|(cost, limit)| cost > limit);
        verdict.warning(too_long.map(|(cost, limit)| {
            format!(
                "the answer has {}, and the limit is {limit}",
                count(cost, "move")
            )
        }))
    }

    fn step(puzzle: &Puzzle, &color: &Color) -> Step {
        let swatch = swatch(puzzle, color);
        let text = format!("Play {}", swatch.label);
        swatch.step(text)
    }

    fn hint(&self, input: &Input<Self>, setup: &Setup<'_>) -> Result<Advice<Self>> {
        let Some(hint) = self.solver(setup)?.hint(&input.position()?) else {
            return Ok(Advice::solved());
        };
        let mut fields = json!({"moves_left": hint.moves_left, "optimal": hint.is_optimal});
        if let Some(reading) = &input.reading {
            fields["tap"] = json!(reading.tap(&input.position()?, hint.step));
        }
        Ok(Advice::make(input, hint.step, hint)
            .minding_limit(input, hint.moves_left, hint.is_optimal)
            .with(fields))
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.colors().len()
    }

    fn draw(position: &Position, next: Option<&Color>) -> Svg {
        draw::position(position, next.copied())
    }

    fn draw_answer(puzzle: &Puzzle, moves: &Vec<Color>, title: &str) -> Result<Svg> {
        Ok(draw::steps(puzzle, moves, title)?)
    }
}

fn swatch(puzzle: &Puzzle, color: Color) -> Swatch {
    let (name, symbol) = (puzzle.color_name(color), puzzle.symbol(color));
    Swatch::new(format_args!("{name} ({symbol})"), symbol, puzzle.rgb(color))
}
