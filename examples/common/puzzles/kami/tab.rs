use anyhow::{Context, Result};
use kami::draw::{self, Numbering, Svg};
use kami::{Cell, Generator, Grid, Move, Position, Puzzle, Rgb, State, picture};

use super::Kami;
use crate::adapter::{Axes, Input, Overlay, Reading, Swatch, Target};
use crate::page::{About, Choice, Click, Controls, Field, Game, Playable, Settings, Tab, Untimed};

/// Half the side of the square in which a click picks a network's region.
const CLICK_RADIUS: f64 = 14.0;

#[rustfmt::skip]
const ALGORITHMS: &[(&str, &str, &str)] = &[
    ("blobs", "Blobs", "Grows one-color blobs and not whole boards, and proves its answer shortest."),
    ("astar:color-count", "A*, color count", "Guided by the colors that are left. Exact, but poorly informed."),
    ("astar:color-distance", "A*, color distance", "Guided by how far apart a color's patches lie. Quicker on larger boards, but it can overestimate, so it proves nothing."),
    ("uniform-cost:color-count", "Uniform cost", "Takes short answers before any longer one, and skips only boards with more colors than the move limit can remove."),
    ("dfs", "Depth-first", "Takes the first answer within the move limit. It prunes by the color distance, which can overestimate."),
];

impl Tab for Kami<1> {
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
            read_fields: vec![
                Field::whole("colors", "Colors", 1..=16),
                Field::whole("move-limit", "Moves allowed", 1..=999),
            ],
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

    fn axes(puzzle: &Puzzle) -> Option<Axes> {
        puzzle.grid().map(|_| axes(draw::cell_corners))
    }

    fn algorithms(_: &Puzzle) -> Vec<Choice> {
        Choice::algorithms(ALGORITHMS)
    }

    fn draw_state(puzzle: &Puzzle, state: &State) -> Svg {
        Numbering::FromOne.state(puzzle, state)
    }

    fn play(input: &Input<Self>, _: &Settings) -> Result<Box<dyn Game>> {
        Untimed::start(input)
    }
}

fn axes(corners: impl Fn(Cell) -> [[f64; 2]; 3]) -> Axes {
    let cells: Vec<Cell> = Cell::all().collect();
    Axes::new(Grid::ROWS, Grid::COLUMNS, |row, column| {
        corners(cells[row * Grid::COLUMNS + column])
    })
}

/// A screenshot that was read, and how its colors are numbered.
pub struct Seen(pub(super) picture::Reading, pub(super) Numbering);

impl Reading for Seen {
    fn bounds(&self) -> vision::Rect {
        self.0.bounds()
    }

    fn draw(&self) -> Svg {
        self.0.numbered_overlay(self.1)
    }

    /// The first swatch is the blank, and the palette follows.
    fn cells(&self) -> Overlay {
        let reading = &self.0;
        let mut swatches = vec![Swatch::new("blank", '∅', Rgb::WHITE)];
        swatches.extend(
            (0..reading.palette().len()).map(|color| Kami::<1>::swatch(reading.puzzle(), color)),
        );
        let swatch_of = |cell| reading.grid()[cell].map_or(0, |color| color + 1);
        let target = |cell| Target::new(Kami::<1>::place(cell), reading.cell_corners(cell));
        Overlay {
            targets: Cell::all().map(target).collect(),
            colors: Cell::all().map(swatch_of).collect(),
            swatches,
            axes: Some(axes(|cell| reading.cell_corners(cell))),
            start_columns: None,
        }
    }
}

/// Each cell that is not blank, with its region. A network has none.
fn painted_cells(puzzle: &Puzzle) -> impl Iterator<Item = (Cell, usize)> {
    Cell::all().filter_map(|cell| Some((cell, puzzle.region_at(cell)?)))
}

impl Playable for Kami<1> {
    const REFUSAL: &str = "that patch has this color already: pick another color, or another patch";

    fn numbers(step: &Move) -> Vec<usize> {
        vec![step.region, step.color]
    }

    fn numbered(numbers: &[usize]) -> Option<Move> {
        let [region, color] = numbers.try_into().ok()?;
        Some(Move { region, color })
    }

    fn controls(puzzle: &Puzzle) -> Controls {
        let around = |(region, [x, y]): (usize, [f64; 2])| {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            let corners = corners.map(|[dx, dy]| [x + dx * CLICK_RADIUS, y + dy * CLICK_RADIUS]);
            Target::new(format_args!("region {}", region + 1), corners)
        };
        let targets = if puzzle.grid().is_some() {
            let target = |(cell, _)| Target::new(Self::place(cell), draw::cell_corners(cell));
            painted_cells(puzzle).map(target).collect()
        } else {
            (0..).zip(draw::region_points(puzzle)).map(around).collect()
        };
        let colors = puzzle.distinct_colors().into_iter();
        Controls {
            targets,
            tools: colors.map(|color| Self::swatch(puzzle, color)).collect(),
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
