//! Placing walls and bulbs at random, until the walls' numbers allow no other solution.

use rand::seq::SliceRandom;
use search_core::Meter;
use search_core::sampling::Random;

use super::{GenerateError, Generator};
use crate::layout::{Layout, Spot};
use crate::logic::{Cause, Logic};
use crate::{Cell, Puzzle, Tile};

/// How many times the undecided cells get new bulbs before walls are added among them. New bulbs
/// are tried first because they keep the share of walls that was asked for.
const ROUNDS_PER_WALL: usize = 4;
/// One wall is added for about this many undecided cells, so that a large board needs no more
/// rounds than it must, and a small one gets few extra walls.
const CELLS_PER_WALL: usize = 24;

/// A puzzle with a number on every wall, which the grade's rules solve (chains, if it is expert).
pub(super) fn plant(
    settings: &Generator,
    rng: &mut Random,
    meter: &mut Meter,
) -> Result<Puzzle, GenerateError> {
    let (rows, columns) = (settings.rows, settings.columns);
    let mut tiles = vec![Tile::White; rows * columns];
    let add_walls = |tiles: &mut [Tile], cells: &[Cell], wanted: usize| {
        let mut added = 0;
        for &cell in cells {
            if added >= wanted {
                break;
            }
            for image in settings.symmetry.images(cell, rows, columns) {
                let old = std::mem::replace(
                    &mut tiles[image.row * columns + image.column],
                    Tile::Clue(0),
                );
                added += usize::from(old == Tile::White);
            }
        }
    };
    let mut cells: Vec<Cell> = Puzzle::new(rows, columns, tiles.clone())?.cells().collect();
    meter.poll()?;
    cells.shuffle(rng);
    meter.poll()?;
    add_walls(
        &mut tiles,
        &cells,
        cells.len() * usize::from(settings.wall_percent) / 100,
    );

    drop(cells);
    let mut settled = Vec::new();
    let mut round = 0;
    loop {
        meter.poll()?;
        let walls = Puzzle::new(rows, columns, tiles.clone())?;
        let (puzzle, _) = number(&walls, &settled, rng, meter)?;
        let layout = Layout::within(&puzzle, meter)?;
        let mut logic = Logic::new(&layout);
        if logic.propagate_all().is_ok() {
            logic.probe_all(settings.grade, meter)?;
        }
        if logic.is_complete() {
            return Ok(puzzle);
        }
        settled = logic.bulbs().map(|spot| layout.cell(spot)).collect();
        round += 1;
        if round % ROUNDS_PER_WALL == 0 {
            let mut open: Vec<Cell> = logic.open_spots().map(|spot| layout.cell(spot)).collect();
            open.shuffle(rng);
            add_walls(&mut tiles, &open, open.len().div_ceil(CELLS_PER_WALL));
        }
    }
}

/// Keeps the `settled` bulbs, adds random ones until every cell is lit, and sets every clue to
/// match. Returns the puzzle and its bulbs.
pub(super) fn number(
    walls: &Puzzle,
    settled: &[Cell],
    rng: &mut Random,
    meter: &mut Meter,
) -> Result<(Puzzle, Vec<Cell>), GenerateError> {
    let layout = Layout::within(walls, meter)?;
    let mut logic = Logic::new(&layout);
    let light = |logic: &mut Logic<'_>, spot| {
        if logic.is_open(spot) {
            logic.set(spot, true, Cause::Given);
        }
    };
    (settled.iter().filter_map(|&cell| layout.spot(cell))).for_each(|spot| light(&mut logic, spot));
    let mut dark: Vec<Spot> = logic.open_spots().collect();
    meter.poll()?;
    dark.shuffle(rng);
    meter.poll()?;
    // Spots beside a clue get bulbs first, as a bulb there shows in the clue's number.
    for is_beside_clue in [true, false] {
        for &spot in &dark {
            meter.tick()?;
            if layout.clues_of(spot).is_empty() != is_beside_clue {
                light(&mut logic, spot);
            }
        }
    }
    let mut tiles = walls.tiles().to_vec();
    for clue in layout.clue_ids() {
        tiles[walls.index(layout.clue(clue).cell)] = Tile::Clue(logic.around(clue).0);
    }
    let bulbs = logic.bulbs().map(|spot| layout.cell(spot)).collect();
    Ok((Puzzle::new(walls.rows(), walls.columns(), tiles)?, bulbs))
}
