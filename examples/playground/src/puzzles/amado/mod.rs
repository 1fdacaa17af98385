//! Amado.

mod playing;
mod solving;

use std::sync::Arc;

use amado::game::{Mode, TIME_PER_ROW};
use amado::generate::Shape;
use amado::hint::Method;
use amado::{Budget, Direction, Generator, Puzzle, Rgb, draw, text};
use anyhow::Result;
use common::terminal::count;

use super::size_fact;
use crate::model::{
    Board, Choice, Field, Game, Kind, Loaded, Sample, Settings, Swatch, drawable, only_text, pick,
};

pub(super) fn kind() -> Kind {
    let shapes = [Choice::unset("any")]
        .into_iter()
        .chain(Choice::named(Shape::NAMES));
    let or_the_modes = |choices: Vec<Choice>| {
        [Choice::unset("as the mode has it")]
            .into_iter()
            .chain(choices)
    };
    Kind {
        id: "amado",
        name: "Amado",
        rules: "Walk the cursor until the board matches the goal. A step onto another color turns that tile the third color.",
        accepts: "A level as text: the board, its goal and the cursor",
        score: "Moves",
        controls: Some("Walk with the arrow keys, or click a tile beside the cursor."),
        samples: vec![
            Sample::new("Two squares", fixture!("amado/sample.txt")),
            Sample::new("3 × 3", fixture!("amado/small.txt")),
            Sample::new("8 × 8", fixture!("amado/large.txt")),
        ],
        read_fields: Vec::new(),
        generate_fields: vec![
            Field::whole("size", "Size", 2..=32).preset(4),
            Field::one_of("shape", "Shape", shapes),
        ],
        game_fields: vec![
            Field::one_of(
                "hints",
                "Hints",
                or_the_modes(Choice::named(Method::NAMES).collect()),
            ),
            Field::one_of(
                "algorithm",
                "Auto-complete",
                or_the_modes(solving::algorithms()),
            ),
            Field::whole("seconds", "Seconds a row (0: no clock)", 0..=3600)
                .preset(TIME_PER_ROW.as_secs()),
        ],
        read,
        generate,
    }
}

impl Board for Puzzle {
    fn play(&self, settings: &Settings) -> Result<Box<dyn Game>> {
        Ok(Box::new(playing::Play::new(self, settings)?))
    }
}

fn generate(settings: &Settings, _budget: Budget) -> Result<String> {
    let size = settings.or("size", settings.or("mode", Mode::default())?.side())?;
    drawable(size, size)?;
    let generator = Generator::new()
        .size(size, size)
        .shape(settings.get("shape")?)
        .seed(settings.or("seed", 0)?);
    Ok(generator.generate()?.to_string())
}

fn read(bytes: &[u8], settings: &Settings) -> Result<Loaded> {
    let (puzzle, puzzles) = pick(text::read_all(&only_text(bytes)?), settings)?;
    drawable(puzzle.rows(), puzzle.columns())?;
    Ok(Loaded {
        picture: draw::board(&puzzle).into(),
        facts: vec![
            size_fact(puzzle.rows(), puzzle.columns()),
            count(puzzle.cells().count(), "tile"),
            format!("{} wrong", puzzle.wrong_tiles()),
        ],
        text: puzzle.to_string(),
        count: puzzles,
        overlay: None,
        board: Arc::new(puzzle),
    })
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
