//! Akari.

mod playing;
mod solving;

use std::sync::Arc;

use akari::{Budget, Generator, Grade, Position, Puzzle, draw, text};
use anyhow::Result;
use common::terminal::count;
use puzzle_io::Rgb;

use super::size_fact;
use crate::model::{
    Board, Choice, Field, Game, Kind, Loaded, Sample, Settings, Swatch, drawable, only_text, pick,
};

pub(super) fn kind() -> Kind {
    Kind {
        id: "akari",
        name: "Akari",
        rules: "Light every white cell. No bulb may shine on another, and a number counts the bulbs beside it.",
        accepts: "A puzz.link link, a game ID, a save file, or a text grid",
        score: "Bulbs",
        controls: Some(
            "Click a cell to put a bulb there or take it away. A right click uses the other mark.",
        ),
        samples: vec![
            Sample::new("10 × 10", fixture!("akari/medium-10.txt")),
            Sample::new("25 × 25, easy", fixture!("akari/easy-25.txt")),
            Sample::new("25 × 25, hard", fixture!("akari/hard-25.txt")),
            Sample::new("100 × 100", fixture!("akari/hard-100.txt")),
        ],
        read_fields: Vec::new(),
        generate_fields: vec![
            Field::whole("size", "Size", 3..=100).preset(10),
            Field::one_of("grade", "Grade", Choice::named(Grade::NAMES)).preset(Grade::Medium),
        ],
        game_fields: Vec::new(),
        read,
        generate,
    }
}

/// A puzzle, with the marks that its file held. A game goes on from them.
struct Saved(Position);

impl Board for Saved {
    fn play(&self, _settings: &Settings) -> Result<Box<dyn Game>> {
        Ok(Box::new(playing::Play::new(&self.0)))
    }
}

impl Saved {
    fn puzzle(&self) -> &Puzzle {
        self.0.puzzle()
    }
}

fn generate(settings: &Settings, budget: Budget) -> Result<String> {
    let size = settings.or("size", 10)?;
    drawable(size, size)?;
    let generator = Generator::new()
        .size(size, size)
        .grade(settings.or("grade", Grade::Medium)?)
        .seed(settings.or("seed", 0)?);
    Ok(generator.budget(budget).generate()?.to_string())
}

fn read(bytes: &[u8], settings: &Settings) -> Result<Loaded> {
    let (position, puzzles) = pick(text::read_positions(&only_text(bytes)?), settings)?;
    let puzzle = position.puzzle();
    drawable(puzzle.rows(), puzzle.columns())?;
    Ok(Loaded {
        picture: draw::position(&position, None).into(),
        facts: vec![
            size_fact(puzzle.rows(), puzzle.columns()),
            count(puzzle.walls(), "wall"),
            count(puzzle.clues().count(), "clue"),
        ],
        text: position.to_string(),
        count: puzzles,
        overlay: None,
        board: Arc::new(Saved(position)),
    })
}

fn bulb() -> Swatch {
    Swatch::new("bulb", '○', Rgb::hex(0xFF_E27A))
}

fn cross() -> Swatch {
    Swatch::new("cross", '×', Rgb::hex(0xE4_E4E4))
}
