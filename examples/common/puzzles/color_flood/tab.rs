use anyhow::Result;
use color_flood::draw::{self, Svg};
use color_flood::picture::Warning;
use color_flood::{Cell, Color, Position, Puzzle, State, picture};

use super::{ColorFlood, swatch};
use crate::adapter::{Axes, Input, Overlay, Reading, Target};
use crate::page::{About, Choice, Click, Controls, Field, Game, Playable, Settings, Tab, Untimed};

#[rustfmt::skip]
const ALGORITHMS: &[(&str, &str, &str)] = &[
    ("layered", "Layered", "Finds a good answer with beams, then rules out every shorter one, layer by layer."),
    ("astar", "A*", "Takes the most promising flood first. Exact, but it has no answer until the end."),
    ("beam", "Beam", "Keeps the 64 best floods at each depth."),
    ("greedy", "Greedy", "Always plays the color that gains the most cells."),
];

impl Tab for ColorFlood {
    const IS_A_PICTURE: bool = false;

    fn about() -> About {
        let starts = Choice::named(&[
            "top-left",
            "top-right",
            "bottom-left",
            "bottom-right",
            "center",
        ]);
        About {
            id: "color-flood",
            name: "Color Flood",
            rules: "Repaint the flood, so that it takes in its neighbors, until it fills the board.",
            accepts: "A screenshot of the game, a text grid, or a game ID",
            score: "Moves",
            controls: Some("Press a color, or click a cell that has it."),
            read_fields: vec![
                Field::optional("start", "The flood starts", "as the file has it", starts),
                Field::whole("colors", "Colors", 2..=Puzzle::MAX_COLORS),
                Field::whole("move-limit", "Moves allowed", 1..=9999),
            ],
            generate_fields: vec![
                Field::whole("size", "Size", 2..=24).preset(12),
                Field::whole("colors", "Colors", 2..=8).preset(6),
                Field::whole("spare", "Spare moves", 0..=20).preset(3),
            ],
            ..About::default()
        }
    }

    fn adjust(&mut self, settings: &Settings) -> Result<()> {
        self.counts_from_one = true;
        self.corrections = settings.corrections()?;
        self.corrected_board = settings.or("number", 1_usize)?.saturating_sub(1);
        Ok(())
    }

    fn axes(puzzle: &Puzzle) -> Option<Axes> {
        cells(puzzle, draw::cell_corners).axes
    }

    fn editor(input: &Input<Self>) -> Result<Overlay> {
        Ok(cells(&input.puzzle, draw::cell_corners))
    }

    fn algorithms(_: &Puzzle) -> Vec<Choice> {
        Choice::algorithms(ALGORITHMS)
    }

    fn draw_state(puzzle: &Puzzle, state: &State) -> Svg {
        draw::state(puzzle, state)
    }

    fn play(input: &Input<Self>, _: &Settings) -> Result<Box<dyn Game>> {
        Untimed::start(input)
    }
}

/// The cells, any of which may be clicked as the start.
fn cells(puzzle: &Puzzle, corners: impl Fn(Cell) -> [[f64; 2]; 4]) -> Overlay {
    let axes = Axes::new(puzzle.rows(), puzzle.columns(), |row, column| {
        corners(Cell::new(row, column))
    });
    Overlay {
        targets: puzzle
            .cells()
            .map(|cell| Target::new(cell, corners(cell)))
            .collect(),
        axes: Some(axes),
        start_columns: Some(puzzle.columns()),
        ..Overlay::default()
    }
}

/// Adds one to each row, column and color that `warning` names.
pub(super) fn count_from_one(warning: &mut Warning) {
    let shift = |cell: &mut Cell| *cell = Cell::new(cell.row + 1, cell.column + 1);
    match warning {
        Warning::Cells { cells, .. } => cells.iter_mut().for_each(shift),
        Warning::FloodElsewhere(cell) => shift(cell),
        Warning::NearColors(one, other) => (*one, *other) = (*one + 1, *other + 1),
        Warning::NoButton(color) | Warning::Walls(color) | Warning::SeveralShades(color) => {
            *color += 1;
        }
        _ => {}
    }
}

impl Reading for picture::Reading {
    fn bounds(&self) -> vision::Rect {
        self.bounds()
    }

    fn draw(&self) -> Svg {
        self.overlay()
    }

    fn cells(&self) -> Overlay {
        let (puzzle, colors) = (self.puzzle(), 0..self.palette().len() as Color);
        Overlay {
            colors: puzzle.colors().iter().map(|&color| color.into()).collect(),
            swatches: colors.map(|color| swatch(puzzle, color)).collect(),
            ..cells(puzzle, |cell| self.cell_corners(cell))
        }
    }
}

impl Playable for ColorFlood {
    const REFUSAL: &str = "the flood has this color already: pick another";

    fn numbers(&color: &Color) -> Vec<usize> {
        vec![color.into()]
    }

    fn numbered(numbers: &[usize]) -> Option<Color> {
        (*numbers.first()?).try_into().ok()
    }

    fn controls(puzzle: &Puzzle) -> Controls {
        let target = |cell| Target::new(cell, draw::cell_corners(cell));
        let colors = puzzle.distinct_colors().into_iter();
        Controls {
            targets: puzzle.cells().map(target).collect(),
            tools: colors.map(|color| swatch(puzzle, color)).collect(),
            tools_are_moves: true,
        }
    }

    fn move_for(puzzle: &Puzzle, position: &Position, (target, tool): Click) -> Option<Color> {
        match target {
            Some(cell) => position.current().colors().get(cell).copied(),
            None => puzzle.distinct_colors().get(tool).copied(),
        }
    }
}
