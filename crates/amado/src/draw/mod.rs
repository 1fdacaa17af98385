//! Puzzles and solutions as SVG. Up to 32x32, every tile bears its color's letter.

mod state;

use puzzle_io::Sheet;
pub use puzzle_io::{Label, Point, Rgb, Style, Svg};
pub use state::state;

use crate::text::letters;
use crate::{Cell, Color, Direction, MoveError, Position, Puzzle};

const INK: Rgb = Rgb::hex(0x22_2222);
const SIDE: f64 = 30.0;
/// A longer solution is drawn several steps to a panel.
const MOST_PANELS: usize = 60;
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
/// A solution of more than 60 steps has several to a panel.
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
    let (mut sheet, mut position) = (Sheet::new(title), Position::new(puzzle));
    sheet.panel("goal", goal(puzzle));
    let panels = MOST_PANELS.min(1 + 40_000 / (puzzle.rows() * puzzle.columns()));
    for run in moves.chunks(moves.len().div_ceil(panels).max(1)) {
        let (drawing, first) = (in_play(position.current(), run), position.moves().len() + 1);
        run.iter().try_for_each(|&step| position.apply(step))?;
        match run {
            [step] if moves.len() <= panels => sheet.step(step.name(), drawing),
            _ if run.len() <= 2 * puzzle.columns() => {
                sheet.panel(format!("{first}: {}", letters(run)), drawing);
            }
            _ => sheet.panel(format!("{first} to {}", position.moves().len()), drawing),
        }
    }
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

fn square(svg: &mut Svg, cell: Cell, side: f64, style: Style) {
    svg.rect(
        center(cell).map(|middle| middle - side / 2.0),
        [side, side],
        style,
    );
}

fn tiles(puzzle: &Puzzle, color: fn(&Puzzle, Cell) -> Option<Color>) -> Svg {
    let mut svg = Svg::new(puzzle.columns() as f64 * SIDE, puzzle.rows() as f64 * SIDE);
    for (cell, color) in puzzle
        .cells()
        .filter_map(|cell| Some((cell, color(puzzle, cell)?)))
    {
        square(&mut svg, cell, SIDE - 2.0, Style::fill(rgb(color)));
        if puzzle.rows() * puzzle.columns() > MOST_LETTERED {
            continue;
        }
        svg.text(
            center(cell),
            color.letter().to_ascii_uppercase(),
            Label::new(11.0, rgb(color).ink()),
        );
    }
    svg
}

/// The tiles, the cursor, and arrows for the steps to come.
fn in_play(puzzle: &Puzzle, coming: &[Direction]) -> Svg {
    let mut svg = tiles(puzzle, Puzzle::color_at);
    for cell in puzzle.cells() {
        if let Some(wanted) = puzzle
            .goal_at(cell)
            .filter(|&wanted| Some(wanted) != puzzle.color_at(cell))
        {
            let [x, y] = center(cell);
            svg.circle(
                [x + 8.5, y - 8.5],
                3.2,
                Style::fill(rgb(wanted)).outlined(Rgb::WHITE, 1.0),
            );
        }
    }
    square(
        &mut svg,
        puzzle.cursor(),
        SIDE - 2.0,
        Style::stroke(INK, 3.5),
    );
    let mut from = puzzle.cursor();
    for to in coming.iter().map_while(|&step| {
        step.step_from(from)
            .map(|to| [std::mem::replace(&mut from, to), to])
    }) {
        let [[x, y], [to_x, to_y]] = to.map(center);
        let (dx, dy) = ((to_x - x) / SIDE, (to_y - y) / SIDE);
        let at =
            |along: f64, across: f64| [x + dx * along - dy * across, y + dy * along + dx * across];
        svg.polygons(
            [[at(10.0, -6.0), at(22.0, 0.0), at(10.0, 6.0)]],
            Style::fill(Rgb::WHITE).outlined(INK, 1.2),
        );
    }
    svg
}
