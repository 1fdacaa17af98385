//! The board of triangles.

use puzzle_io::{Label, Point, Rgb, Style, Svg};
use search_core::Distances;

use super::{INK, Numbering, mark_tap};
use crate::{Cell, Grid, Move, Position, Puzzle};

/// A triangle's side in the drawing.
const SIDE: f64 = 30.0;
const BLANK: Rgb = Rgb::hex(0xF4_F2EE);

/// A good cell at which to tap `region`: well inside it, and away from the board's edge, which some
/// phones cut off. `None` if the puzzle has no grid or no such region.
///
/// ```
/// use kami::{Cell, Grid, Puzzle};
///
/// let stripes = Puzzle::from_grid(&Grid::from_fn(|cell| Some(cell.column() / 3)))?;
/// assert_eq!(kami::draw::tap_cell(&stripes, 1).map(Cell::column), Some(4));
/// # Ok::<(), kami::PuzzleError>(())
/// ```
pub fn tap_cell(puzzle: &Puzzle, region: usize) -> Option<Cell> {
    let area: Vec<Cell> = Cell::all()
        .filter(|&cell| puzzle.region_at(cell) == Some(region))
        .collect();
    innermost(&area)
}

/// Where a cell's [corners](Cell::corners) are in the drawing of a board of triangles.
pub fn cell_corners(cell: Cell) -> [Point; 3] {
    cell.corners().map(scaled)
}

pub(super) fn region_points(puzzle: &Puzzle) -> Vec<Point> {
    let cells = (0..puzzle.colors().len()).filter_map(|region| tap_cell(puzzle, region));
    cells.map(|cell| scaled(cell.center())).collect()
}

fn innermost(area: &[Cell]) -> Option<Cell> {
    let place = |cell: Cell| area.binary_search(&cell).ok();
    let inner_neighbors = |index: usize| area[index].neighbors().filter_map(place);
    let mut depths = Distances::new(area.len());
    depths.measure(
        (0..area.len()).filter(|&index| inner_neighbors(index).count() < 3),
        inner_neighbors,
    );
    let merit = |&(index, cell): &(usize, &Cell)| {
        let is_whole = (1..Grid::ROWS - 1).contains(&cell.row())
            && (1..Grid::COLUMNS - 1).contains(&cell.column());
        let off_center =
            cell.row().abs_diff(Grid::ROWS / 2) + (2 * cell.column() + 1).abs_diff(Grid::COLUMNS);
        (
            is_whole,
            depths.get(index),
            inner_neighbors(index).count(),
            std::cmp::Reverse(off_center),
        )
    };
    area.iter()
        .enumerate()
        .max_by_key(merit)
        .map(|(_, &cell)| cell)
}

pub(super) fn draw(position: &Position, next: Option<Move>, numbering: Numbering) -> Svg {
    let puzzle = position.current();
    let mut svg = Svg::new(Grid::WIDTH * SIDE, Grid::HEIGHT * SIDE);
    svg.rect([0.0, 0.0], svg.size(), Style::fill(BLANK));
    let patches = patches(position);
    for (color, area) in &patches {
        let paint = puzzle.rgb(*color);
        svg.polygons(area.iter().copied().map(cell_corners), Style::fill(paint));
    }
    let borders = patches.iter().flat_map(|(_, area)| outline(area));
    svg.lines(borders, Style::stroke(INK, 0.6).opacity(0.55));
    for (color, area) in &patches {
        if let Some(cell) = innermost(area) {
            svg.text(
                scaled(cell.center()),
                numbering.of(*color),
                Label::new(9.0, puzzle.rgb(*color).ink()),
            );
        }
    }
    svg.rect([0.0, 0.0], svg.size(), Style::stroke(INK, 1.0));

    if let Some(step) = next
        && let Some(cell) = tap_cell(puzzle, step.region)
        && let Some((_, area)) = patches.iter().find(|(_, area)| area.contains(&cell))
    {
        svg.lines(outline(area), Style::stroke(INK, 4.0));
        svg.lines(outline(area), Style::stroke(Rgb::WHITE, 2.0));
        mark_tap(
            &mut svg,
            scaled(cell.center()),
            7.5,
            puzzle.rgb(step.color),
            numbering.of(step.color),
        );
    }
    svg
}

/// The color and the cells, in order, of each patch.
fn patches(position: &Position) -> Vec<(usize, Vec<Cell>)> {
    let puzzle = position.current();
    let mut patch_of = vec![None; puzzle.colors().len()];
    let mut patches: Vec<(usize, Vec<Cell>)> = Vec::new();
    for (cell, region) in Cell::all().filter_map(|cell| Some((cell, puzzle.region_at(cell)?))) {
        let patch = patch_of[region].unwrap_or_else(|| {
            position
                .patch(region)
                .into_iter()
                .for_each(|member| patch_of[member] = Some(patches.len()));
            patches.push((puzzle.colors()[region], Vec::new()));
            patches.len() - 1
        });
        patches[patch].1.push(cell);
    }
    patches
}

/// The sides that only one cell of `area` has.
fn outline(area: &[Cell]) -> impl Iterator<Item = [Point; 2]> {
    area.iter().flat_map(move |cell| {
        let [top, bottom, tip] = cell.corners();
        let is_inner = move |side: &[Point; 2]| {
            let mut inside = cell
                .neighbors()
                .filter(|next| area.binary_search(next).is_ok());
            inside.any(|next| side.iter().all(|corner| next.corners().contains(corner)))
        };
        let sides = [[top, bottom], [bottom, tip], [tip, top]].into_iter();
        sides
            .filter(move |side| !is_inner(side))
            .map(|side| side.map(scaled))
    })
}

fn scaled(point: Point) -> Point {
    point.map(|length| length * SIDE)
}
