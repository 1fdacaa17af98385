//! Amado.

mod command;
mod game;
pub mod show;
mod tab;

use std::convert::Infallible;

use amado::draw::{self, Svg};
use amado::game::Mode;
use amado::generate::Shape;
use amado::hint::Method;
use amado::text::letters;
use amado::{
    Budget, Direction, Generator, HintError, Hinter, Outcome, Position, Puzzle, Rgb, Solver,
};
use anyhow::Result;
use serde_json::{Value, json};

use crate::adapter::{Adapter, Advice, Input, Setup, Step, Swatch, Verdict};
use crate::cli::{self, by_name};
use crate::words::{count, size};

/// Plays and solves Amado. With no verb, solves a built-in level.
///
/// A FILE holds levels as `generate` writes them.
#[derive(Debug, Default, clap::Args)]
pub struct Amado {
    /// How `hint` scores the steps
    #[arg(long, global = true, value_name = "NAME", default_value_t, value_parser = by_name::<Method>(Method::NAMES))]
    method: Method,
}

/// The settings for a new level.
#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// High precision has 4x4 boards, and low precision 6x6
    #[arg(long, value_name = "NAME", default_value_t, value_parser = by_name::<Mode>(Mode::NAMES))]
    mode: Mode,
    /// Another size: a side, or rows and columns such as 4x6
    #[arg(long, value_name = "SIZE", value_parser = cli::size)]
    size: Option<(usize, usize)>,
    /// The outline (default: chosen by the seed)
    #[arg(long, value_name = "NAME", value_parser = by_name::<Shape>(Shape::NAMES))]
    shape: Option<Shape>,
}

impl Adapter for Amado {
    type Solver = Solver;
    type Reading = Infallible;
    type Recipe = Recipe;

    fn samples() -> Vec<(&'static str, &'static [u8])> {
        vec![
            ("Two squares", fixture!("amado/sample.txt")),
            ("3 × 3", fixture!("amado/small.txt")),
            ("8 × 8", fixture!("amado/large.txt")),
        ]
    }

    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>> {
        Input::each(amado::text::read(text), |level| Ok(Input::new(level)))
    }

    fn generate(&self, recipe: &Recipe, seed: u64, _: Budget) -> Result<Puzzle> {
        let side = recipe.mode.side();
        let (rows, columns) = recipe.size.unwrap_or((side, side));
        let generator = Generator::new().size(rows, columns).shape(recipe.shape);
        Ok(generator.seed(seed).generate()?)
    }

    fn facts(puzzle: &Puzzle) -> Vec<String> {
        vec![
            size(puzzle.rows(), puzzle.columns()),
            count(puzzle.cells().count(), "tile"),
            format!("{} wrong", puzzle.wrong_tiles()),
        ]
    }

    fn solver(&self, setup: &Setup<'_>) -> Result<Solver> {
        setup.apply(Solver::new().seed(setup.seed))
    }

    fn verdict(&self, input: &Input<Self>, outcome: &Outcome<Vec<Direction>>) -> Verdict {
        Verdict::shortest(outcome).adding(amado::obstacle(&input.puzzle))
    }

    fn step(_: &Puzzle, &direction: &Direction) -> Step {
        swatch(direction).step(format_args!("Go {direction}"))
    }

    fn hint(&self, input: &Input<Self>, setup: &Setup<'_>) -> Result<Advice<Self>> {
        let hinter = Hinter::new().method(self.method).seed(setup.seed);
        let hint = match hinter.budget(setup.budget.clone()).hint(&input.position()?) {
            Ok(Some(hint)) => hint,
            Ok(None) => return Ok(Advice::solved()),
            Err(HintError::Stopped(stop)) => return Ok(Advice::failed(Some(stop), stop)),
            Err(error) => return Ok(Advice::failed(None, error)),
        };
        let (mut reason, plan) = (show::scores(&hint, self.method), letters(&hint.plan));
        if !hint.is_optimal && !plan.is_empty() {
            reason =
                format!("{reason}\nAnother run may find another way, so keep to this one: {plan}");
        }
        let entry = |&(step, score): &(_, _)| (letters(&[step]), score);
        let scores: Value = hint.scores.iter().map(entry).collect();
        let fields = json!({"scores": scores, "optimal": hint.is_optimal, "plan": plan});
        let mut advice = Advice::make(input, hint.step, reason).with(fields);
        advice.sheet = Some(Box::new(move |now| {
            Ok(draw::steps(now.current(), &[hint.step], "Hint")?)
        }));
        Ok(advice)
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.rows() * puzzle.columns()
    }

    fn draw(position: &Position, next: Option<&Direction>) -> Svg {
        draw::position(position, next.copied())
    }

    fn draw_input(input: &Input<Self>) -> Result<Svg> {
        Ok(draw::board(&input.puzzle))
    }

    fn draw_answer(puzzle: &Puzzle, moves: &Vec<Direction>, title: &str) -> Result<Svg> {
        Ok(draw::steps(puzzle, moves, title)?)
    }
}

fn swatch(direction: Direction) -> Swatch {
    let arrow = match direction {
        Direction::Up => '↑',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
    };
    Swatch::new(direction, arrow, Rgb::hex(0xE4_E4E4))
}
