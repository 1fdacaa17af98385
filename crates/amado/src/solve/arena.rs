//! The part of a puzzle that the cursor can reach, as the solvers see it.

use search_core::Distances;

use crate::{Cell, Direction, Puzzle};

/// The color that a tile of `color` takes when the cursor steps onto it from a tile of color
/// `from`. With the colors numbered 0, 1 and 2, both cases of the rule are `-(color + from) mod 3`.
#[inline]
pub(super) fn color_after_step(color: u8, from: u8) -> u8 {
    // A table saves the division, and `& 7` the bounds check.
    [0, 2, 1, 0, 2, 0, 0, 0][usize::from((color + from) & 7)]
}

/// Connected tiles, numbered row by row, and a cursor on one.
#[derive(Clone)]
pub(crate) struct Arena {
    pub(super) cells: Vec<Cell>,
    /// For each tile, the tile in each direction.
    exits: Vec<[Option<u16>; 4]>,
    /// For each tile, its color now and in the goal, as 0, 1 or 2.
    pub(super) colors: Vec<u8>,
    pub(super) goal: Vec<u8>,
    pub(super) cursor: usize,
}

impl Arena {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let cells: Vec<Cell> = puzzle.cells().collect();
        let mut numbers = vec![None; puzzle.rows() * puzzle.columns()];
        for (number, cell) in (0..=u16::MAX).zip(&cells) {
            numbers[cell.row * puzzle.columns() + cell.column] = Some(number);
        }
        let number = |cell: Cell| {
            puzzle
                .color_at(cell)
                .and_then(|_| numbers[cell.row * puzzle.columns() + cell.column])
        };
        let exits = |cell: &Cell| {
            std::array::from_fn(|direction| number(Direction::ALL[direction].step_from(*cell)?))
        };
        let whole = Self {
            exits: cells.iter().map(exits).collect(),
            colors: cells
                .iter()
                .filter_map(|&cell| Some(puzzle.color_at(cell)? as u8))
                .collect(),
            goal: cells
                .iter()
                .filter_map(|&cell| Some(puzzle.goal_at(cell)? as u8))
                .collect(),
            cursor: number(puzzle.cursor()).map_or(0, usize::from),
            cells,
        };
        let mut reached = Distances::new(whole.len());
        reached.measure([whole.cursor], |tile| whole.neighbors(tile));
        if reached.nearest_first().len() == whole.len() {
            return whole;
        }
        whole.part(reached.nearest_first().map(|(tile, _)| tile).collect())
    }

    /// The smaller arena of `tiles` alone, numbered anew. It can be played only if they are connected
    /// and include the cursor.
    pub(super) fn part(&self, mut tiles: Vec<usize>) -> Self {
        tiles.sort_unstable();
        let number = |tile: usize| tiles.binary_search(&tile).ok();
        let exits = |&tile: &usize| self.exits[tile].map(|exit| Some(number(exit?.into())? as u16));
        Self {
            cells: tiles.iter().map(|&tile| self.cells[tile]).collect(),
            exits: tiles.iter().map(exits).collect(),
            colors: tiles.iter().map(|&tile| self.colors[tile]).collect(),
            goal: tiles.iter().map(|&tile| self.goal[tile]).collect(),
            cursor: number(self.cursor).unwrap_or(0),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The steps that can be made from `tile`, and the tile that each leads to.
    #[inline]
    pub(super) fn exits(&self, tile: usize) -> impl Iterator<Item = (Direction, usize)> + use<> {
        let exits = Direction::ALL.iter().zip(self.exits[tile]);
        exits.filter_map(|(&direction, exit)| Some((direction, exit?.into())))
    }

    #[inline]
    pub(super) fn neighbors(&self, tile: usize) -> impl Iterator<Item = usize> + use<> {
        self.exits(tile).map(|(_, next)| next)
    }

    pub(super) fn wrong_tiles(&self) -> u32 {
        self.colors
            .iter()
            .zip(&self.goal)
            .filter(|(color, wanted)| color != wanted)
            .count() as u32
    }

    /// The color that the cursor must be on when the goal is reached. No step changes the sum of
    /// all the tiles plus the one under the cursor, modulo 3; and adding twice the goal subtracts
    /// it.
    pub(super) fn end_color(&self) -> u8 {
        let sum = |colors: &[u8]| {
            colors
                .iter()
                .map(|&color| usize::from(color))
                .sum::<usize>()
        };
        ((sum(&self.colors) + usize::from(self.colors[self.cursor]) + 2 * sum(&self.goal)) % 3)
            as u8
    }

    /// Makes the steps, none of which may be blocked.
    pub(super) fn play(&mut self, moves: &[Direction]) {
        for &direction in moves {
            let next = self.exits[self.cursor][direction as usize].map_or(self.cursor, usize::from);
            self.colors[next] = color_after_step(self.colors[next], self.colors[self.cursor]);
            self.cursor = next;
        }
    }
}
