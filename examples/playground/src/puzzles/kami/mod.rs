//! KAMI 2.

mod playing;
mod solving;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use common::terminal::count;
use kami::picture::{Reader, Reading, is_picture};
use kami::{Budget, Cell, Generator, Puzzle, Rgb, draw, text};

use super::limit_fact;
use crate::model::{
    Board, Field, Game, Kind, Loaded, Overlay, Sample, Settings, Swatch, Target, pick,
};

/// A network of more regions is a tangle, and slow to draw.
const MOST_REGIONS: usize = 2000;

pub(super) fn kind() -> Kind {
    let (most_moves, most_colors) = (Generator::MAX_MOVES as usize, Generator::MAX_COLORS);
    Kind {
        id: "kami",
        name: "KAMI 2",
        rules: "Repaint one patch at a time, until all the paper has one color.",
        accepts: "A screenshot of the game, a text grid, or a JSON graph",
        score: "Moves",
        controls: Some("Pick a color, then click the patch to repaint."),
        samples: vec![
            Sample::new("Screenshot", fixture!("kami/screenshot.jpg")),
            Sample::new("Five moves", fixture!("kami/small.txt")),
            Sample::new("Nine moves", fixture!("kami/boards.txt")),
            Sample::new("Islands", fixture!("kami/islands.txt")),
        ],
        read_fields: Vec::new(),
        generate_fields: vec![
            Field::whole("moves", "Moves", 1..=most_moves).preset(6),
            Field::whole("colors", "Colors", 2..=most_colors),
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
    let generator = Generator::new()
        .moves(settings.or("moves", 6)?)
        .colors(settings.get("colors")?)
        .seed(settings.or("seed", 0)?);
    Ok(generator.budget(budget).generate()?.to_string())
}

fn read(bytes: &[u8], settings: &Settings) -> Result<Loaded> {
    let (puzzle, puzzles, overlay) = if is_picture(bytes) {
        let mut reader = Reader::new();
        for (place, swatch) in settings.corrections()? {
            let cell = Cell::all().nth(place).context("there is no such cell")?;
            reader = reader.cell(cell, swatch.checked_sub(1));
        }
        let reading = reader.read_bytes(bytes)?;
        (reading.puzzle().clone(), 1, Some(overlay(&reading)))
    } else {
        let (puzzle, puzzles) = pick(text::read_all(&text::decode(bytes)?), settings)?;
        (puzzle, puzzles, None)
    };
    let regions = puzzle.colors().len();
    ensure!(
        regions <= MOST_REGIONS,
        "the playground draws up to {MOST_REGIONS} regions, and this has {regions}: solve it with \
         the puzzle's command-line example"
    );
    let facts = [
        count(regions, "region"),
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
        overlay,
        board: Arc::new(puzzle),
    })
}

/// Its first swatch is the blank, and the palette follows.
fn overlay(reading: &Reading) -> Overlay {
    let colors = (0..reading.palette().len()).map(|color| swatch(reading.puzzle(), color));
    let swatch_of = |cell| reading.grid()[cell].map_or(0, |color| color + 1);
    Overlay {
        picture: reading.overlay().into(),
        warnings: reading.warnings().iter().map(ToString::to_string).collect(),
        targets: (Cell::all().map(|cell| Target::new(cell, reading.cell_corners(cell)))).collect(),
        colors: Cell::all().map(swatch_of).collect(),
        swatches: ([Swatch::new("blank", '∅', Rgb::WHITE)]
            .into_iter()
            .chain(colors))
        .collect(),
    }
}

fn swatch(puzzle: &Puzzle, color: usize) -> Swatch {
    Swatch::new(draw::color_name(puzzle, color), color, puzzle.rgb(color))
}
