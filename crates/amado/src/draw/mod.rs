//! Puzzles and solutions as SVG. Up to 32x32, every tile bears its color's letter.

mod state;

use std::collections::BTreeSet;

use puzzle_io::Sheet;
pub use puzzle_io::{Label, Point, Rgb, Style, Svg};
pub use state::state;

use crate::text::letters;
use crate::{Cell, Color, Direction, MoveError, Position, Puzzle};

const INK: Rgb = Rgb::hex(0x22_2222);
const SIDE: f64 = 30.0;
/// The letters on a board of more cells would be too small to read, and slow to render.
const MOST_LETTERED: usize = 1024;

/// How a color looks. The three stay apart under the common kinds of color blindness.
pub fn rgb(color: Color) -> Rgb {
    Rgb::hex([0xD5_3E30, 0xF0_E442, 0x00_72B2][color as usize])
}

/// The board beside its goal. Wrong tiles have a dot of their goal color in a corner.
///
/// ```
/// let puzzle = amado::Generator::new().generate()?;
/// assert!(amado::draw::board(&puzzle).to_string().contains("goal"));
/// # Ok::<(), amado::generate::GenerateError>(())
/// ```
pub fn board(puzzle: &Puzzle) -> Svg {
    let mut sheet = Sheet::new("");
    sheet.panel("board", in_play(puzzle, &[]));
    sheet.panel("goal", goal(puzzle));
    sheet.to_svg()
}

/// The board in play, without its goal, and an arrow for the `next` step.
///
/// ```
/// use amado::{Generator, Position, draw};
///
/// let puzzle = Generator::new().generate()?;
/// assert_eq!(draw::position(&Position::new(&puzzle), None).size(), draw::goal(&puzzle).size());
/// # Ok::<(), amado::generate::GenerateError>(())
/// ```
pub fn position(position: &Position, next: Option<Direction>) -> Svg {
    in_play(position.current(), next.as_slice())
}

/// The goal alone.
pub fn goal(puzzle: &Puzzle) -> Svg {
    tiles(puzzle, Puzzle::goal_at)
}

/// Where a cell's corners are in the drawing of a [`position`], clockwise from the top left.
pub fn cell_corners(cell: Cell) -> [Point; 4] {
    [(0, 0), (1, 0), (1, 1), (0, 1)]
        .map(|(x, y)| [cell.column + x, cell.row + y].map(|place| place as f64 * SIDE))
}

/// A sheet that shows the board before each step, with an arrow for the step, and after the last.
/// If they do not all fit, it has several steps to a panel, and [says so](Svg::left_out).
///
/// ```
/// let puzzle = amado::Generator::new().generate()?;
/// let sheet = amado::draw::steps(&puzzle, amado::solve(&puzzle).solution().unwrap(), "Solution")?;
/// assert!(sheet.to_string().contains("solved"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a step is blocked.
pub fn steps(puzzle: &Puzzle, moves: &[Direction], title: &str) -> Result<Svg, MoveError> {
    Position::with_moves(puzzle, moves.iter().copied())?;
    let (mut sheet, mut position) = (Sheet::new(title), Position::new(puzzle));
    sheet.panel("goal", goal(puzzle));
    sheet.steps(moves.len(), |run| {
        let run = &moves[run];
        let drawing = in_play(position.current(), run);
        for &step in run {
            position.apply(step).ok();
        }
        match run {
            [step] => (step.name().to_owned(), drawing),
            _ => (letters(run), drawing),
        }
    });
    let caption = if position.is_solved() {
        "solved"
    } else {
        "the result"
    };
    sheet.panel(caption, in_play(position.current(), &[]));
    Ok(sheet.to_svg())
}

fn center(cell: Cell) -> Point {
    [cell.column, cell.row].map(|place| (place as f64 + 0.5) * SIDE)
}

/// The corners of a cell's tile, which leaves a gap to the next.
fn tile(cell: Cell) -> [Point; 4] {
    let ([x, y], half) = (center(cell), SIDE / 2.0 - 1.0);
    [(-half, -half), (half, -half), (half, half), (-half, half)].map(|(dx, dy)| [x + dx, y + dy])
}

fn tiles(puzzle: &Puzzle, color_at: fn(&Puzzle, Cell) -> Option<Color>) -> Svg {
    let mut svg = Svg::new(puzzle.columns() as f64 * SIDE, puzzle.rows() as f64 * SIDE);
    let is_lettered = puzzle.rows() * puzzle.columns() <= MOST_LETTERED;
    for &color in Color::ALL {
        let cells = || {
            puzzle
                .cells()
                .filter(|&cell| color_at(puzzle, cell) == Some(color))
        };
        svg.polygons(cells().map(tile), Style::fill(rgb(color)));
        if is_lettered {
            let (letter, ink) = (color.letter().to_ascii_uppercase(), rgb(color).ink());
            cells().for_each(|cell| svg.text(center(cell), letter, Label::new(11.0, ink)));
        }
    }
    if !is_lettered {
        svg.note_left_out(&format!(
            "The tiles have no letters, as the board has more than {MOST_LETTERED} cells."
        ));
    }
    svg
}

/// The tiles, the cursor, and arrows for the steps to come.
fn in_play(puzzle: &Puzzle, coming: &[Direction]) -> Svg {
    let mut svg = tiles(puzzle, Puzzle::color_at);
    for &wanted in Color::ALL {
        let is_wrong = |&cell: &Cell| {
            puzzle.goal_at(cell) == Some(wanted) && puzzle.color_at(cell) != Some(wanted)
        };
        let corners = puzzle.cells().filter(is_wrong).map(center);
        let dots: Vec<Point> = corners.map(|[x, y]| [x + 8.5, y - 8.5]).collect();
        svg.discs(dots.into_iter(), 3.2, rgb(wanted), (Rgb::WHITE, 1.0));
    }
    svg.polygons([tile(puzzle.cursor())], Style::stroke(INK, 3.5));

    // A long walk crosses the same side many times, and one arrow shows them all.
    let (mut from, mut crossings) = (puzzle.cursor(), BTreeSet::new());
    for &step in coming {
        let Some(to) = step.step_from(from) else {
            break;
        };
        crossings.insert([from, to]);
        from = to;
    }
    let arrows = crossings.into_iter().map(arrow);
    svg.polygons(arrows, Style::fill(Rgb::WHITE).outlined(INK, 1.2));
    svg
}

/// A triangle that points from one cell to the next.
fn arrow(cells: [Cell; 2]) -> [Point; 3] {
    let [[x, y], [to_x, to_y]] = cells.map(center);
    let (dx, dy) = ((to_x - x) / SIDE, (to_y - y) / SIDE);
    let at = |along: f64, across: f64| [x + dx * along - dy * across, y + dy * along + dx * across];
    [at(10.0, -6.0), at(22.0, 0.0), at(10.0, 6.0)]
}
