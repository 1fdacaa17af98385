use anyhow::Result;
use color_flood::draw::{self, Svg};
use color_flood::{Color, Position, Puzzle, State, picture};

use super::{ColorFlood, swatch};
use crate::adapter::{Input, Overlay, Reading, Target};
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
            read_fields: vec![Field::optional(
                "start",
                "The flood starts",
                "as the file has it",
                starts,
            )],
            generate_fields: vec![
                Field::whole("size", "Size", 2..=24).preset(12),
                Field::whole("colors", "Colors", 2..=8).preset(6),
                Field::whole("spare", "Spare moves", 0..=20).preset(3),
            ],
            ..About::default()
        }
    }

    fn adjust(&mut self, settings: &Settings) -> Result<()> {
        self.corrections = settings.corrections()?;
        self.corrected_board = settings.or("number", 1_usize)?.saturating_sub(1);
        Ok(())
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

impl Reading for picture::Reading {
    fn bounds(&self) -> vision::Rect {
        self.bounds()
    }

    fn draw(&self) -> Svg {
        self.overlay()
    }

    fn cells(&self) -> Overlay {
        let (puzzle, colors) = (self.puzzle(), 0..self.palette().len() as Color);
        let target = |cell| Target::new(cell, self.cell_corners(cell));
        Overlay {
            targets: puzzle.cells().map(target).collect(),
            colors: puzzle.colors().iter().map(|&color| color.into()).collect(),
            swatches: colors.map(|color| swatch(puzzle, color)).collect(),
        }
    }
}

impl Playable for ColorFlood {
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
