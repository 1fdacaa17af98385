//! Tangram.

mod solving;

use std::sync::Arc;

use anyhow::{Result, bail};
use common::terminal::count;
use tangram::generate::Difficulty;
use tangram::picture::{Reader, is_picture};
use tangram::{Budget, Generator, Mode, Puzzle, Rules, draw, samples, text};

use crate::model::{Board, Choice, Field, Game, Kind, Loaded, Overlay, Sample, Settings, pick};

pub(super) fn kind() -> Kind {
    let files = [
        Sample::new("Picture", fixture!("tangram/figure.png")),
        Sample::new("Boards", fixture!("tangram/boards.txt")),
    ];
    let figures = samples::names()
        .filter_map(|name| Some(Sample::new(name, samples::text(name)?.as_bytes())));
    let modes = [
        Choice::unset("as the file has it"),
        Choice::new(Mode::Classic, "classic: the seven pieces, exactly", ""),
        Choice::new(Mode::Thirteen, "thirteen: tile a grid of cells", ""),
        Choice::new(Mode::Any, "any shape: the closest likeness", ""),
    ];
    Kind {
        id: "tangram",
        name: "Tangram",
        rules: "Lay the pieces side by side, so that they make the figure.",
        accepts: "A picture of a silhouette, a text grid, or an outline",
        score: "Overlap (IoU)",
        controls: None,
        samples: files.into_iter().chain(figures).collect(),
        read_fields: vec![
            Field::one_of("mode", "Mode", modes),
            Field::number("area", "Area (pieces' units)"),
        ],
        generate_fields: vec![
            Field::one_of("difficulty", "Difficulty", Choice::named(Difficulty::NAMES))
                .preset(Difficulty::Medium),
        ],
        game_fields: Vec::new(),
        read,
        generate,
    }
}

impl Board for Puzzle {
    /// Annealing takes all the time that it gets.
    fn seconds(&self) -> f64 {
        if self.mode() == Mode::Any { 2.0 } else { 10.0 }
    }

    fn play(&self, _settings: &Settings) -> Result<Box<dyn Game>> {
        bail!("a tangram can be solved here, but not played")
    }
}

fn generate(settings: &Settings, _budget: Budget) -> Result<String> {
    let generator = Generator::new()
        .rules(settings.or("mode", Mode::Classic)?)
        .difficulty(settings.or("difficulty", Difficulty::Medium)?)
        .seed(settings.or("seed", 0)?);
    Ok(generator.generate()?.to_string())
}

fn read(bytes: &[u8], settings: &Settings) -> Result<Loaded> {
    let rules = Rules::new()
        .mode(settings.get("mode")?)
        .area(settings.get("area")?);
    let (puzzle, puzzles, overlay) = if is_picture(bytes) {
        let reading = Reader::new().rules(rules).read_bytes(bytes)?;
        let overlay = Overlay {
            picture: reading.overlay().into(),
            warnings: reading.warnings().iter().map(ToString::to_string).collect(),
            targets: Vec::new(),
            colors: Vec::new(),
            swatches: Vec::new(),
        };
        (reading.puzzle().clone(), 1, Some(overlay))
    } else {
        let (puzzle, puzzles) = pick(
            text::Reader::new()
                .rules(rules)
                .read_all(&text::decode(bytes)?),
            settings,
        )?;
        (puzzle, puzzles, None)
    };
    let facts = [
        format!("{} mode", puzzle.mode()),
        count(puzzle.pieces().iter().count(), "piece"),
    ];
    let cells = puzzle
        .grid()
        .map(|grid| count(grid.board().cells().len(), "cell"));
    Ok(Loaded {
        picture: draw::board(&puzzle).into(),
        facts: facts.into_iter().chain(cells).collect(),
        text: puzzle.to_string(),
        count: puzzles,
        overlay,
        board: Arc::new(puzzle),
    })
}
