//! Color Flood.

mod playing;
mod solving;

use std::sync::Arc;

use anyhow::{Context, Result};
use color_flood::picture::{Reader, Reading, is_picture};
use color_flood::{Budget, Color, Generator, Puzzle, Start, draw, text};
use common::terminal::count;

use super::{limit_fact, size_fact};
use crate::model::{
    Board, Choice, Field, Game, Kind, Loaded, Overlay, Sample, Settings, Swatch, Target, drawable,
    pick,
};

pub(super) fn kind() -> Kind {
    let starts = [Choice::unset("as the file has it")].into_iter();
    Kind {
        id: "color-flood",
        name: "Color Flood",
        rules: "Repaint the flood, so that it takes in its neighbors, until it fills the board.",
        accepts: "A screenshot of the game, a text grid, or a game ID",
        score: "Moves",
        controls: Some("Press a color, or click a cell that has it."),
        samples: vec![
            Sample::new("Screenshot", fixture!("color-flood/screenshot.png")),
            Sample::new("14 × 14", fixture!("color-flood/medium.txt")),
            Sample::new("18 × 18", fixture!("color-flood/large.txt")),
        ],
        read_fields: vec![Field::one_of(
            "start",
            "The flood starts",
            starts.chain(Choice::named(&["top-left", "center"])),
        )],
        generate_fields: vec![
            Field::whole("size", "Size", 2..=24).preset(12),
            Field::whole("colors", "Colors", 2..=8).preset(6),
            Field::whole("spare", "Spare moves", 0..=20).preset(3),
        ],
        game_fields: Vec::new(),
        read,
        generate,
    }
}

impl Board for Puzzle {
    fn play(&self, _settings: &Settings) -> Result<Box<dyn Game>> {
        Ok(Box::new(playing::Play::new(self)))
    }
}

fn generate(settings: &Settings, budget: Budget) -> Result<String> {
    let size = settings.or("size", 12)?;
    drawable(size, size)?;
    let generator = Generator::new()
        .size(size, size)
        .colors(settings.or("colors", 6)?)
        .spare_moves(settings.or("spare", 3)?)
        .start(settings.or("start", Start::TopLeft)?)
        .seed(settings.or("seed", 0)?);
    Ok(generator.budget(budget).generate()?.to_string())
}

fn read(bytes: &[u8], settings: &Settings) -> Result<Loaded> {
    let reading = is_picture(bytes)
        .then(|| read_picture(bytes, settings))
        .transpose()?;
    let (puzzle, puzzles) = if let Some(reading) = &reading {
        (reading.puzzle().clone(), 1)
    } else {
        let reader = text::Reader::new().start(settings.get("start")?);
        pick(reader.read_all(&text::decode(bytes)?), settings)?
    };
    drawable(puzzle.rows(), puzzle.columns())?;
    let facts = [
        size_fact(puzzle.rows(), puzzle.columns()),
        count(puzzle.distinct_colors().len(), "color"),
    ];
    Ok(Loaded {
        picture: draw::board(&puzzle).into(),
        facts: facts
            .into_iter()
            .chain(limit_fact(puzzle.move_limit()))
            .collect(),
        text: puzzle.to_string(),
        count: puzzles,
        overlay: reading.as_ref().map(overlay),
        board: Arc::new(puzzle),
    })
}

fn read_picture(bytes: &[u8], settings: &Settings) -> Result<Reading> {
    let mut reader = Reader::new().start(settings.or("start", Start::TopLeft)?);
    let (reading, corrections) = (reader.read_bytes(bytes)?, settings.corrections()?);
    if corrections.is_empty() {
        return Ok(reading);
    }
    // Only a first reading tells which cell a place stands for.
    for (place, swatch) in corrections {
        let cell = reading
            .puzzle()
            .cells()
            .nth(place)
            .context("there is no such cell")?;
        reader = reader.cell(cell, swatch.try_into().context("there is no such color")?);
    }
    Ok(reader.read_bytes(bytes)?)
}

fn overlay(reading: &Reading) -> Overlay {
    let puzzle = reading.puzzle();
    let colors = 0..reading.palette().len() as Color;
    Overlay {
        picture: reading.overlay().into(),
        warnings: reading.warnings().iter().map(ToString::to_string).collect(),
        targets: puzzle
            .cells()
            .map(|cell| Target::new(cell, reading.cell_corners(cell)))
            .collect(),
        colors: puzzle.colors().iter().map(|&color| color.into()).collect(),
        swatches: colors.map(|color| swatch(puzzle, color)).collect(),
    }
}

fn swatch(puzzle: &Puzzle, color: Color) -> Swatch {
    Swatch::new(
        color_name(puzzle, color),
        puzzle.symbol(color),
        puzzle.rgb(color),
    )
}

fn color_name(puzzle: &Puzzle, color: Color) -> String {
    format!("{} ({})", puzzle.color_name(color), puzzle.symbol(color))
}
