use anyhow::{Context, Result};
use kami::draw::{self, Svg};
use kami::{Cell, Generator, Move, Position, Puzzle, Rgb, State, picture};

use super::{Kami, swatch};
use crate::adapter::{Input, Overlay, Reading, Swatch, Target};
use crate::page::{About, Choice, Click, Controls, Field, Game, Playable, Settings, Tab, Untimed};

/// Half the side of the square in which a click picks a network's region.
const CLICK_RADIUS: f64 = 14.0;

#[rustfmt::skip]
const ALGORITHMS: &[(&str, &str, &str)] = &[
    ("blobs", "Blobs", "Grows one-color blobs and not whole boards, and proves its answer shortest."),
    ("astar:color-count", "A*, color count", "Guided by the colors that are left. Exact, but poorly informed."),
    ("astar:color-distance", "A*, color distance", "Guided by how far apart a color's patches lie. Quicker on larger boards, but it can overestimate, so it proves nothing."),
    ("uniform-cost", "Uniform cost", "Tries all short answers before any longer one."),
    ("dfs", "Depth-first", "Takes the first answer within the move limit."),
];

impl Tab for Kami {
    const IS_A_PICTURE: bool = false;
    const VARIANT: &str = "heuristic";

    fn about() -> About {
        About {
            id: "kami",
            name: "KAMI 2",
            rules: "Repaint one patch at a time, until all the paper has one color.",
            accepts: "A screenshot of the game, a text grid, or a JSON graph",
            score: "Moves",
            controls: Some("Pick a color, then click the patch to repaint."),
            generate_fields: vec![
                Field::whole("moves", "Moves", 1..=Generator::MAX_MOVES as usize).preset(6),
                Field::whole("colors", "Colors", 2..=Generator::MAX_COLORS),
            ],
            ..About::default()
        }
    }

    fn adjust(&mut self, settings: &Settings) -> Result<()> {
        for (index, swatch) in settings.corrections()? {
            let cell = Cell::all().nth(index).context("there is no such cell")?;
            self.cells.push((cell, swatch.checked_sub(1)));
        }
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

    /// The first swatch is the blank, and the palette follows.
    fn cells(&self) -> Overlay {
        let mut swatches = vec![Swatch::new("blank", '∅', Rgb::WHITE)];
        swatches.extend((0..self.palette().len()).map(|color| swatch(self.puzzle(), color)));
        let swatch_of = |cell| self.grid()[cell].map_or(0, |color| color + 1);
        Overlay {
            targets: (Cell::all().map(|cell| Target::new(cell, self.cell_corners(cell)))).collect(),
            colors: Cell::all().map(swatch_of).collect(),
            swatches,
        }
    }
}

/// Each cell that is not blank, with its region. A network has none.
fn painted_cells(puzzle: &Puzzle) -> impl Iterator<Item = (Cell, usize)> {
    Cell::all().filter_map(|cell| Some((cell, puzzle.region_at(cell)?)))
}

impl Playable for Kami {
    fn controls(puzzle: &Puzzle) -> Controls {
        let around = |(region, [x, y]): (usize, [f64; 2])| {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            let corners = corners.map(|[dx, dy]| [x + dx * CLICK_RADIUS, y + dy * CLICK_RADIUS]);
            Target::new(format_args!("region {region}"), corners)
        };
        let targets = if puzzle.grid().is_some() {
            let target = |(cell, _)| Target::new(cell, draw::cell_corners(cell));
            painted_cells(puzzle).map(target).collect()
        } else {
            (0..).zip(draw::region_points(puzzle)).map(around).collect()
        };
        let colors = puzzle.distinct_colors().into_iter();
        Controls {
            targets,
            tools: colors.map(|color| swatch(puzzle, color)).collect(),
            tools_are_moves: false,
        }
    }

    fn move_for(puzzle: &Puzzle, _: &Position, (target, tool): Click) -> Option<Move> {
        let cell = painted_cells(puzzle).nth(target?);
        Some(Move {
            region: cell.map_or(target?, |(_, region)| region),
            color: *puzzle.distinct_colors().get(tool)?,
        })
    }
}
