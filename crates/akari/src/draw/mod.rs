//! Drawings as SVG. Light is shown by beams as well as by color, so they also read in gray.
//!
//! ```
//! use akari::{Puzzle, draw};
//!
//! let puzzle: Puzzle = "5x3:g2Ba11c".parse()?;
//! let to_print = draw::board(&puzzle);
//! let solution = akari::solve(&puzzle).into_solution().unwrap();
//! let lit = draw::position(&solution.position(&puzzle)?, None);
//! assert!(lit.to_string().contains("<circle") && !to_print.to_string().contains("<circle"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod state;

use puzzle_io::Sheet;
pub use puzzle_io::{Label, Point, Rgb, Style, Svg};
pub use state::state;

use crate::layout::Layout;
use crate::{Agreement, Cell, Hint, Mark, Move, MoveError, Position, Puzzle, Tile};

const SIDE: f64 = 32.0;
/// Room for the numbers of the rows and columns.
const MARGIN: f64 = 26.0;
const INK: Rgb = Rgb::hex(0x22_2222);
const FAINT: Rgb = Rgb::hex(0x88_8888);
const LIGHT: Rgb = Rgb::hex(0xFF_F3B8);
const BEAM: Rgb = Rgb::hex(0xE6_9F00);
const CITED: Rgb = Rgb::hex(0x56_B4E9);
const SINGLED_OUT: Rgb = Rgb::hex(0xD5_5E00);

/// The bare puzzle, for printing.
pub fn board(puzzle: &Puzzle) -> Svg {
    in_play(&Position::new(puzzle))
}

/// The board with its bulbs, crosses and light. The `next` hint is shown by rings around its moves
/// and squares around the cells that it cites.
pub fn position(position: &Position, next: Option<&Hint>) -> Svg {
    let Some(hint) = next else {
        return in_play(position);
    };
    let cells: Vec<Cell> = hint.moves().iter().map(|step| step.cell).collect();
    let mut svg = singled_out(position, &cells);
    let cited = hint.cited().iter().filter(|cell| !cells.contains(cell));
    svg.polygons(
        cited.map(|&cell| square(cell, SIDE - 4.0)),
        Style::stroke(CITED, 3.0),
    );
    svg
}

/// Where a cell's corners are in the drawing of a [`board`], clockwise from the top left.
pub fn cell_corners(cell: Cell) -> [Point; 4] {
    square(cell, SIDE)
}

fn in_play(position: &Position) -> Svg {
    let puzzle = position.puzzle();
    let [width, height] = [puzzle.columns(), puzzle.rows()].map(|n| n as f64 * SIDE);
    let mut svg = Svg::new(width + 2.0 * MARGIN, height + 2.0 * MARGIN);
    svg.rect([0.0, 0.0], svg.size(), Style::fill(Rgb::WHITE));
    light(&mut svg, position);

    let edge = |place: usize| MARGIN + place as f64 * SIDE;
    let across = (0..puzzle.rows()).map(|r| [[MARGIN, edge(r)], [MARGIN + width, edge(r)]]);
    let down = (0..puzzle.columns()).map(|c| [[edge(c), MARGIN], [edge(c), MARGIN + height]]);
    svg.lines(across.chain(down), Style::stroke(FAINT, 1.0));
    let walls = puzzle
        .cells()
        .filter(|&cell| puzzle.tile_at(cell) != Some(Tile::White));
    svg.polygons(walls.map(|cell| square(cell, SIDE)), Style::fill(INK));
    svg.rect([MARGIN; 2], [width, height], Style::stroke(INK, 2.0));
    for (cell, number) in puzzle.clues() {
        svg.text(center(cell), number, Label::new(19.0, Rgb::WHITE).bold());
    }
    for bulb in position.bulbs() {
        svg.circle(
            center(bulb),
            10.0,
            Style::fill(Rgb::WHITE).outlined(INK, 2.5),
        );
    }
    let crosses = position.marks().filter(|step| step.mark != Mark::Bulb);
    let strokes = crosses.flat_map(|step| {
        let [a, b, c, d] = square(step.cell, 9.0);
        [[a, c], [b, d]]
    });
    svg.lines(strokes, Style::stroke(INK, 1.5));
    let label = Label::new(10.0, FAINT);
    for row in 0..puzzle.rows() {
        svg.text([MARGIN / 2.0, edge(row) + SIDE / 2.0], row + 1, label);
    }
    for column in 0..puzzle.columns() {
        svg.text([edge(column) + SIDE / 2.0, MARGIN / 2.0], column + 1, label);
    }
    svg
}

/// The board with a ring around some cells, such as mistakes or conflicting clues.
pub fn singled_out(position: &Position, cells: &[Cell]) -> Svg {
    let mut svg = in_play(position);
    for &cell in cells {
        svg.circle(center(cell), 14.5, Style::stroke(SINGLED_OUT, 3.0));
    }
    svg
}

/// The bulbs that all solutions have, and a question mark on a blue ground in each cell that is open.
///
/// ```
/// let puzzle = "_W__".parse()?;
/// let agreement = akari::Solver::new().agreement(&puzzle)?.unwrap();
/// assert_eq!(akari::draw::agreement(&puzzle, &agreement).to_string().matches(">?<").count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn agreement(puzzle: &Puzzle, agreement: &Agreement) -> Svg {
    let bulbs = agreement
        .settled
        .iter()
        .filter(|step| step.mark == Mark::Bulb);
    let settled = Position::with_moves(puzzle, bulbs.copied());
    let mut svg = in_play(&settled.unwrap_or_else(|_| Position::new(puzzle)));
    let open = agreement.open.iter().map(|&cell| square(cell, SIDE - 2.0));
    svg.polygons(open, Style::fill(CITED).opacity(0.5));
    for &cell in &agreement.open {
        svg.text(center(cell), '?', Label::new(17.0, INK));
    }
    svg
}

/// The puzzle beside its board with `bulbs`, under a title. Bulbs go down in no order, so this has
/// just those two panels; [`hints`] shows the reasoning.
///
/// ```
/// let puzzle: akari::Puzzle = "5x3:g2Ba11c".parse()?;
/// let solution = akari::solve(&puzzle).into_solution().unwrap();
/// assert!(akari::draw::steps(&puzzle, solution.bulbs(), "Akari")?.to_string().contains("solved"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a bulb is not in a white cell.
pub fn steps(puzzle: &Puzzle, bulbs: &[Cell], title: &str) -> Result<Svg, MoveError> {
    let lit = Position::with_moves(puzzle, bulbs.iter().copied().map(Move::bulb))?;
    let mut sheet = Sheet::new(title);
    sheet.panel("the puzzle", board(puzzle));
    sheet.panel(
        if lit.is_solved() {
            "solved"
        } else {
            "the result"
        },
        in_play(&lit),
    );
    Ok(sheet.to_svg())
}

/// A panel for each hint, as they follow from `position`: the board after it, with rings around its
/// moves and squares around the cells that it cites. If they do not all fit, the sheet shows the
/// last hint of each run, and [says so](Svg::left_out).
pub fn hints(position: &Position, hints: &[Hint]) -> Svg {
    let mut position = position.clone();
    let mut sheet = Sheet::new("Rings: what to do. Squares: why.");
    sheet.steps(hints.len(), |run| {
        let last = &hints[run.end - 1];
        let earlier = if run.len() > 1 { "…, " } else { "" };
        // A hint for another position may hold moves that this one refuses.
        for &step in hints[run].iter().flat_map(Hint::moves) {
            position.apply(step).ok();
        }
        let caption = format!("{earlier}{}", last.rule().name().replace('-', " "));
        (caption, self::position(&position, Some(last)))
    });
    sheet.to_svg()
}

fn light(svg: &mut Svg, position: &Position) {
    let layout = Layout::new(position.puzzle());
    let runs =
        (position.bulbs().filter_map(|bulb| layout.spot(bulb))).flat_map(|s| layout.runs_of(s));
    let ends: Vec<[Cell; 2]> = runs
        .map(|run| layout.members(run))
        .map(|spots| [spots[0], spots[spots.len() - 1]].map(|spot| layout.cell(spot)))
        .collect();
    let band = |&[first, last]: &[Cell; 2]| {
        let ([left, top], [right, bottom]) = (square(first, SIDE)[0], square(last, SIDE)[2]);
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    };
    svg.polygons(ends.iter().map(band), Style::fill(LIGHT));
    svg.lines(
        ends.iter().map(|ends| ends.map(center)),
        Style::stroke(BEAM, 2.0),
    );
}

fn center(cell: Cell) -> Point {
    [cell.column, cell.row].map(|place| MARGIN + (place as f64 + 0.5) * SIDE)
}

/// The corners of a square in the middle of `cell`, clockwise from the top left.
fn square(cell: Cell, side: f64) -> [Point; 4] {
    let ([x, y], half) = (center(cell), side / 2.0);
    [
        [x - half, y - half],
        [x + half, y - half],
        [x + half, y + half],
        [x - half, y + half],
    ]
}
