//! The puzzle, and the rules that check an answer.

use std::fmt;

use puzzle_io::Cell;
use search_core::Play;

/// The digits, row by row, with 0 for an empty cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Grid(pub(super) [[u8; 9]; 9]);

/// Writes a digit in a cell.
pub(super) type Move = (Cell, u8);

pub(super) fn cells() -> impl Iterator<Item = Cell> + Clone {
    (0..81).map(|index| Cell::new(index / 9, index % 9))
}

/// The numbers of a cell's row, column and box.
pub(super) fn units(Cell { row, column }: Cell) -> [usize; 3] {
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

impl Grid {
    pub(super) fn at(&self, cell: Cell) -> u8 {
        self.0[cell.row][cell.column]
    }

    /// This grid with these digits written in.
    pub(super) fn with(&self, moves: &[Move]) -> Self {
        let mut grid = self.clone();
        for &(cell, digit) in moves {
            grid.0[cell.row][cell.column] = digit;
        }
        grid
    }

    pub(super) fn symbol(&self, cell: Cell) -> char {
        b".123456789"[usize::from(self.at(cell))].into()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = |cell: Cell| if cell.column == 8 { "\n" } else { "" };
        cells().try_for_each(|cell| write!(f, "{}{}", self.symbol(cell), ending(cell)))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("that digit cannot be written at {0}")]
pub(crate) struct BadMove(Cell);

#[derive(Clone)]
pub(crate) struct Position {
    pub(super) grid: Grid,
    moves: Vec<Move>,
}

impl Play for Position {
    type Puzzle = Grid;
    type Move = Move;
    type Error = BadMove;

    fn start(puzzle: &Grid) -> Self {
        let (grid, moves) = (puzzle.clone(), Vec::new());
        Self { grid, moves }
    }

    fn apply(&mut self, (cell, digit): Move) -> Result<(), BadMove> {
        if cell.row.max(cell.column) > 8 || self.grid.at(cell) != 0 || !(1..=9).contains(&digit) {
            return Err(BadMove(cell));
        }
        self.grid = self.grid.with(&[(cell, digit)]);
        self.moves.push((cell, digit));
        Ok(())
    }

    fn undo(&mut self) -> Option<Move> {
        (self.moves.pop()).inspect(|&(cell, _)| self.grid = self.grid.with(&[(cell, 0)]))
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every row, column and box has every digit.
    fn is_solved(&self) -> bool {
        let has =
            |unit, digit| cells().any(|c| units(c).contains(&unit) && self.grid.at(c) == digit);
        (0..27).all(|unit| (1..=9).all(|digit| has(unit, digit)))
    }
}
