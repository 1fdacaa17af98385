//! Boards and solutions as SVG. Up to 50 by 50, each cell shows its symbol, so no one has to tell
//! colors apart.

mod state;

use puzzle_io::Sheet;
pub use puzzle_io::{Label, Point, Rgb, Style, Svg};
pub use state::state;

use crate::{Cell, Color, MoveError, Position, Puzzle};

const CELL: f64 = 16.0;
const MARGIN: f64 = 2.0;
/// The symbols on a board of more cells would be too small to read, and slow to render.
const MOST_LABELED: usize = 2500;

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
    draw_colors(&mut svg, puzzle);
    let is_labeled = puzzle.colors().len() <= MOST_LABELED;
    if !is_labeled {
        svg.note_left_out(&format!(
            "The cells have no symbols, as there are more than {MOST_LABELED}."
        ));
    }
    let mut outline = Vec::new();
    for (cell, &color) in puzzle.cells().zip(puzzle.colors()) {
        let (Cell { row, column }, corners) = (cell, cell_corners(cell));
        if is_labeled && (!position.is_flooded(cell) || cell == puzzle.start()) {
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

/// One shape for each color, with one rectangle for each run of cells in a row.
fn draw_colors(svg: &mut Svg, puzzle: &Puzzle) {
    let mut rectangles = vec![Vec::new(); Puzzle::MAX_COLORS];
    for (row, colors) in puzzle.colors().chunks(puzzle.columns()).enumerate() {
        let (top, bottom, mut column) = (length(row), length(row + 1), 0);
        for run in colors.chunk_by(|a, b| a == b) {
            let (left, right) = (length(column), length(column + run.len()));
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
            rectangles[usize::from(run[0])].push(corners);
            column += run.len();
        }
    }
    for (color, rectangles) in (0..).zip(rectangles) {
        svg.polygons(rectangles, Style::fill(puzzle.rgb(color)));
    }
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

/// The start, and the board after each move, under a title. If they do not all fit, it shows the
/// board after each run of moves, and [says so](Svg::left_out).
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
    Position::with_moves(puzzle, moves.iter().copied())?;
    let (mut sheet, mut position) = (Sheet::new(title), Position::new(puzzle));
    sheet.panel("start", board(puzzle));
    sheet.steps(moves.len(), |run| {
        let run = &moves[run];
        for &color in run {
            position.apply(color).ok();
        }
        let caption = match *run {
            [color] => format!("{} ({})", puzzle.color_name(color), puzzle.symbol(color)),
            _ => run
                .iter()
                .flat_map(|&color| [' ', puzzle.symbol(color)])
                .skip(1)
                .collect(),
        };
        (caption, board(position.current()))
    });
    Ok(sheet.to_svg())
}
