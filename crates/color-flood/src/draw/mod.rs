//! Boards and solutions as SVG. Each cell shows its symbol, so no one has to tell colors apart.

mod state;

use puzzle_io::Sheet;
pub use puzzle_io::{Label, Point, Rgb, Style, Svg};
pub use state::state;

use crate::{Cell, Color, MoveError, Position, Puzzle};

const CELL: f64 = 16.0;
const MARGIN: f64 = 2.0;
/// A sheet draws no more cells than this, and shows only some of the boards if it must.
const MOST_CELLS: usize = 200_000;

/// The board, with a line around the flood.
///
/// ```
/// let puzzle = color_flood::Puzzle::new([[0, 1], [1, 2]])?;
/// assert!(color_flood::draw::board(&puzzle).to_string().starts_with("<svg"));
/// # Ok::<(), color_flood::PuzzleError>(())
/// ```
pub fn board(puzzle: &Puzzle) -> Svg {
    let position = Position::new(puzzle);
    let mut svg = Svg::new(
        length(puzzle.columns()) + MARGIN,
        length(puzzle.rows()) + MARGIN,
    );
    let cells = || puzzle.cells().zip(puzzle.colors().iter().copied());
    for color in puzzle.distinct_colors() {
        let squares = cells()
            .filter(|&(_, own)| own == color)
            .map(|(cell, _)| cell_corners(cell));
        svg.polygons(squares, Style::fill(puzzle.rgb(color)));
    }
    let mut outline = Vec::new();
    for (cell, color) in cells() {
        let (Cell { row, column }, corners) = (cell, cell_corners(cell));
        if !position.is_flooded(cell) || cell == puzzle.start() {
            let middle = corners[0].map(|edge| edge + CELL / 2.0);
            svg.text(
                middle,
                puzzle.symbol(color),
                Label::new(10.0, puzzle.rgb(color).ink()),
            );
        }
        let beyond = [
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
        ];
        for (side, (row, column)) in beyond.into_iter().enumerate() {
            if position.is_flooded(cell) && !position.is_flooded(Cell::new(row, column)) {
                outline.push([corners[side], corners[(side + 1) % 4]]);
            }
        }
    }
    svg.lines(outline, Style::stroke(Rgb::BLACK, 2.0));
    svg
}

/// The board in play, with a ring in each cell that the `next` move would gain.
///
/// ```
/// use color_flood::{Position, Puzzle, draw};
///
/// let start = Position::new(&Puzzle::new([[0, 1], [1, 2]])?);
/// assert!(draw::position(&start, Some(1)).to_string().contains("<circle"));
/// # Ok::<(), color_flood::PuzzleError>(())
/// ```
pub fn position(position: &Position, next: Option<Color>) -> Svg {
    let (puzzle, mut after) = (position.current(), position.clone());
    let mut svg = board(puzzle);
    if let Some(color) = next.filter(|&color| after.apply(color).is_ok()) {
        let is_gained = |&cell: &Cell| after.is_flooded(cell) && !position.is_flooded(cell);
        for cell in puzzle.cells().filter(is_gained) {
            let middle = cell_corners(cell)[0].map(|edge| edge + CELL / 2.0);
            svg.circle(
                middle,
                0.42 * CELL,
                Style::stroke(puzzle.rgb(color).ink(), 1.2),
            );
        }
    }
    svg
}

/// Where a cell's corners are in the drawing of a [`board`], clockwise from the top left.
pub fn cell_corners(cell: Cell) -> [Point; 4] {
    let (left, top) = (length(cell.column), length(cell.row));
    [(0.0, 0.0), (CELL, 0.0), (CELL, CELL), (0.0, CELL)].map(|(x, y)| [left + x, top + y])
}

fn length(cells: usize) -> f64 {
    MARGIN + CELL * cells as f64
}

/// The start, and the board after each move, under a title. Of a very large puzzle's boards only
/// some are drawn, but every move is named.
///
/// ```
/// let puzzle = color_flood::Puzzle::new([[0, 1], [1, 2]])?;
/// let sheet = color_flood::draw::steps(&puzzle, &[1, 2], "2 moves")?;
/// assert!(sheet.to_string().contains("blue (1)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a move is not allowed.
pub fn steps(puzzle: &Puzzle, moves: &[Color], title: &str) -> Result<Svg, MoveError> {
    let mut sheet = Sheet::new(title);
    sheet.panel("start", board(puzzle));
    let mut position = Position::new(puzzle);
    let stride = (moves.len() * puzzle.colors().len())
        .div_ceil(MOST_CELLS)
        .max(1);
    for run in moves.chunks(stride) {
        let before = position.moves().len();
        for &color in run {
            position.apply(color)?;
        }
        let drawing = board(position.current());
        match *run {
            [color] if stride == 1 => {
                sheet.step(
                    format!("{} ({})", puzzle.color_name(color), puzzle.symbol(color)),
                    drawing,
                );
            }
            _ => sheet.panel(
                format!(
                    "{} to {}: {}",
                    before + 1,
                    before + run.len(),
                    puzzle.spell(run)
                ),
                drawing,
            ),
        }
    }
    Ok(sheet.to_svg())
}
