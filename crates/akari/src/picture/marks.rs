//! What the player has put in the white cells.

use std::collections::BTreeSet;

use vision::{Glyph, Grid, Symbol, median_color, rgb_distance};

use super::Warning;
use super::looks::Look;
use crate::{Cell, Mark, Move, MoveError, Position, Puzzle, Tile};

/// A dot that is smaller than this share of a cell rules the cell out. A larger one is a bulb.
const LARGEST_DOT: f32 = 0.5;
/// Any other shape that is this large is a bulb: apps draw rings, lamps, stars and suns.
const SMALLEST_BULB: f32 = 0.42;
/// How far the size of one bulb may be from that of the others.
const SIZE_TOLERANCE: f32 = 0.1;

pub(super) fn read_position(
    grid: &Grid,
    looks: &[Look],
    puzzle: &Puzzle,
    warnings: &mut Vec<Warning>,
) -> Position {
    let cells: Vec<Cell> = puzzle.cells().collect();
    let white_cells = |look: &Look| -> Vec<Cell> {
        let white = (look.cells.iter()).filter(|&&index| puzzle.tiles()[index] == Tile::White);
        white.map(|&index| cells[index]).collect()
    };
    let floors = looks.iter().map(|look| (look, white_cells(look)));
    let (looks, floors): (Vec<_>, Vec<_>) = floors.filter(|(_, cells)| !cells.is_empty()).unzip();

    let yellow = looks
        .iter()
        .zip(&floors)
        .filter(|(look, _)| look.is_yellow());
    let yellow: BTreeSet<Cell> = yellow.flat_map(|(_, cells)| cells).copied().collect();
    let position = by_shape(grid, puzzle, &yellow, warnings);
    let by_color = floors
        .iter()
        .find_map(|bulbs| lit_by_color(puzzle, bulbs, &floors));
    let position = by_color
        .filter(|by_color| !by_color.bulbs().eq(position.bulbs()))
        .unwrap_or(position);

    // Yellow is light, unless the whole floor is yellow and no bulb is on it.
    if looks.iter().any(|look| !look.is_yellow()) || position.bulbs().next().is_some() {
        let unlit = yellow.iter().find(|&&cell| !position.is_lit(cell));
        warnings.extend(unlit.copied().map(Warning::MissedBulb));
    }
    // Where light is shown, a lit cell without it is covered, or its bulb is none.
    let bulbs: BTreeSet<Cell> = position.bulbs().collect();
    let lit = cells
        .iter()
        .filter(|&cell| position.is_lit(*cell) && !bulbs.contains(cell));
    let (shining, dark): (Vec<Cell>, Vec<Cell>) = lit.partition(|cell| yellow.contains(cell));
    if !shining.is_empty() {
        warnings.extend(dark.first().copied().map(Warning::Doubtful));
    }
    position
}

/// An app's bulbs have one size. A shape of another size may be a mouse pointer, as may one that is
/// alone and gives no light.
fn by_shape(
    grid: &Grid,
    puzzle: &Puzzle,
    yellow: &BTreeSet<Cell>,
    warnings: &mut Vec<Warning>,
) -> Position {
    let mut position = Position::new(puzzle);
    let mut bulbs = Vec::new();
    for (cell, face) in puzzle.cells().zip(grid.faces()) {
        // A wall takes no mark.
        if let Some(mark) = mark_of(face.glyph())
            && position.apply(Move { cell, mark }).is_ok()
            && mark == Mark::Bulb
        {
            bulbs.push((cell, face.glyph().size(), yellow.contains(&cell)));
        }
    }
    let shows_light = bulbs.iter().any(|&(.., shines)| shines);
    let models = bulbs.iter().filter(|&&(.., shines)| shines == shows_light);
    let mut sizes: Vec<f32> = models.map(|&(_, size, _)| size).collect();
    sizes.sort_by(f32::total_cmp);
    for &(cell, size, shines) in &bulbs {
        let is_odd = (size - sizes[sizes.len() / 2]).abs() > SIZE_TOLERANCE;
        let is_dark = shows_light && !shines;
        let is_false = is_dark && (is_odd || gives_no_light(puzzle, cell, yellow));
        if is_odd || is_false || bulbs.len() == 1 && !shines && has_plain_floor(grid, puzzle, cell)
        {
            warnings.push(Warning::Doubtful(cell));
        }
        if is_false {
            let _ = position.apply(Move {
                cell,
                mark: Mark::Blank,
            });
        }
    }
    position
}

/// Whether most of the cells that a bulb here would light are not yellow.
fn gives_no_light(puzzle: &Puzzle, bulb: Cell, yellow: &BTreeSet<Cell>) -> bool {
    Position::with_moves(puzzle, [Move::bulb(bulb)]).is_ok_and(|alone| {
        let lit = puzzle
            .cells()
            .filter(|&cell| cell != bulb && alone.is_lit(cell));
        lit.map(|cell| if yellow.contains(&cell) { 1 } else { -1 })
            .sum::<i32>()
            < 0
    })
}

/// Whether a cell has the color of most white cells, and so shows no light of any color.
fn has_plain_floor(grid: &Grid, puzzle: &Puzzle, cell: Cell) -> bool {
    let colors = grid.evenly_lit_colors();
    let white = (colors.iter().zip(puzzle.tiles())).filter(|(_, tile)| **tile == Tile::White);
    let floor = median_color(white.map(|(&color, _)| color)).unwrap_or_default();
    rgb_distance(floor, colors[(cell.row, cell.column)]) < 25.0
}

fn mark_of(glyph: &Glyph) -> Option<Mark> {
    match (glyph.symbol().0, glyph.size()) {
        (Symbol::Blank, _) => None,
        (Symbol::Cross, _) | (Symbol::Dot, ..LARGEST_DOT) | (_, ..SMALLEST_BULB) => {
            Some(Mark::Cross)
        }
        _ => Some(Mark::Bulb),
    }
}

/// Some apps show a bulb by its cell's color. The cells of one color are bulbs if none shines on
/// another, and their light falls on all the cells of some other colors and on no more.
fn lit_by_color(puzzle: &Puzzle, bulbs: &[Cell], floors: &[Vec<Cell>]) -> Option<Position> {
    let position = Position::with_moves(puzzle, bulbs.iter().copied().map(Move::bulb)).ok()?;
    let is_lit = |cell: &Cell| position.is_lit(*cell);
    let reached: Vec<_> = floors
        .iter()
        .filter(|cells| cells.iter().any(is_lit))
        .collect();
    let is_clash = |fault: &MoveError| matches!(fault, MoveError::BulbsSeeEachOther(..));
    let explains = reached.len() > 1
        && reached.into_iter().flatten().all(is_lit)
        && !position.violations().iter().any(is_clash);
    explains.then_some(position)
}
