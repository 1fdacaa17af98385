//! Boards for polyominoes.

use std::sync::Arc;

use crate::polyomino::{far_corner, motions, moved};
use crate::{Cell, Mask, Polyomino};

/// Stands for the number of a cell that is not on the board.
const NONE: u16 = u16::MAX;

/// Cells to be tiled. They are numbered along the short side, the order in which a search fills a board
/// fastest.
///
/// On a board of up to 128 cells, any set of them is also one `u128`: a bitboard.
///
/// ```
/// use geometry::{Board, Mask, Polyomino};
///
/// let board = Board::new(&Mask::from_fn(3, 2, |_, _| true)).unwrap();
/// let dominoes = board.placements(&Polyomino::new([(0, 0), (1, 0)]), true);
/// assert_eq!((dominoes.len(), board.symmetries(true).len()), (7, 4));
/// assert_eq!(board.parts(0b11_00_11).count(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    cells: Vec<Cell>,
    columns: usize,
    /// The number of each cell in the box around the board, row by row.
    numbers: Arc<[u16]>,
    /// A cell with fewer than four has its own number in place of the others.
    neighbors: Vec<[u16; 4]>,
}

impl Board {
    /// The most cells that a bitboard has.
    pub const MAX_CELLS: usize = u128::BITS as usize;
    /// The most cells that a [large](Self::large) board has.
    pub const MAX_LARGE_CELLS: usize = 1024;

    /// A cell for each pixel set, unless there are too many for a bitboard. It is moved up and left as
    /// far as it goes.
    pub fn new(mask: &Mask) -> Option<Self> {
        Self::large(mask).filter(|board| board.cells.len() <= Self::MAX_CELLS)
    }

    /// As [`new`](Self::new), for up to 1,024 cells. With over 128, the methods that take or give a
    /// `u128` panic.
    ///
    /// ```
    /// use geometry::{Board, Mask, Polyomino};
    ///
    /// let board = Board::large(&Mask::from_fn(32, 32, |_, _| true)).unwrap();
    /// assert_eq!(board.positions(&Polyomino::new([(0, 0), (1, 0)])).count(), 31 * 32);
    /// assert_eq!(board.part_areas(|cell| cell / 32 != 10), [320, 672]);
    /// ```
    pub fn large(mask: &Mask) -> Option<Self> {
        if mask.area() > Self::MAX_LARGE_CELLS {
            return None;
        }
        let mut cells = Polyomino::new(mask.pixels()).cells().to_vec();
        let (right, bottom) = far_corner(&cells);
        cells.sort_unstable_by_key(|&(x, y)| if right > bottom { (x, y) } else { (y, x) });
        let columns = right + 1;
        let mut numbers = vec![NONE; columns * (bottom + 1)];
        for (number, &(x, y)) in (0..).zip(&cells) {
            numbers[y * columns + x] = number;
        }
        let mut board = Self {
            cells,
            columns,
            numbers: numbers.into(),
            neighbors: Vec::new(),
        };
        let neighbors = |(own, &(x, y)): (usize, &Cell)| {
            let beside = [
                (x + 1, y),
                (x, y + 1),
                (x.wrapping_sub(1), y),
                (x, y.wrapping_sub(1)),
            ];
            beside.map(|cell| board.number(cell).unwrap_or(own) as u16)
        };
        board.neighbors = board.cells.iter().enumerate().map(neighbors).collect();
        Some(board)
    }

    /// The cells, in the order of their numbers.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of a cell, if it is on the board.
    #[inline]
    pub fn number(&self, (x, y): Cell) -> Option<usize> {
        let number = *self
            .numbers
            .get(y.checked_mul(self.columns)?.checked_add(x)?)?;
        (x < self.columns && number != NONE).then_some(number.into())
    }

    /// The numbers of the cells that `form` covers, for each place where it fits as it is.
    pub fn positions(&self, form: &Polyomino) -> impl Iterator<Item = Vec<usize>> {
        self.cells.iter().filter_map(|&(left, top)| {
            let first = form.cells().first()?;
            let mut numbers = Vec::with_capacity(form.cells().len());
            for &(x, y) in form.cells() {
                numbers.push(self.number((left + x - first.0, (top + y).checked_sub(first.1)?))?);
            }
            Some(numbers)
        })
    }

    /// The area of each connected part of the cells whose numbers `is_open` accepts.
    pub fn part_areas(&self, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut is_left: Vec<bool> = (0..self.cells.len()).map(is_open).collect();
        let (mut areas, mut part) = (Vec::new(), [0; Self::MAX_LARGE_CELLS + 1]);
        for first in 0..self.cells.len() {
            if !std::mem::take(&mut is_left[first]) {
                continue;
            }
            let (mut done, mut area) = (0, 1);
            part[0] = first as u16;
            while done < area {
                for next in self.neighbors[usize::from(part[done])] {
                    // Every neighbor is written, as a branch would be hard to predict.
                    part[area] = next;
                    area += usize::from(std::mem::take(&mut is_left[usize::from(next)]));
                }
                done += 1;
            }
            areas.push(area);
        }
        areas
    }

    /// The set of every cell.
    ///
    /// # Panics
    /// If the board is too large for a bitboard.
    pub fn all(&self) -> u128 {
        let spare = Self::MAX_CELLS.checked_sub(self.cells.len());
        u128::MAX.unbounded_shr(spare.expect("a bitboard has at most 128 cells") as u32)
    }

    /// The numbers of the bits in `set`.
    pub fn members(set: u128) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
        (rests.take_while(|&rest| rest != 0)).map(|rest| rest.trailing_zeros() as usize)
    }

    /// Every set of cells that the piece can cover, turned any way, and flipped if `flips` allows.
    ///
    /// # Panics
    /// If the board is too large for a bitboard.
    pub fn placements(&self, piece: &Polyomino, flips: bool) -> Vec<u128> {
        let (all, forms) = (self.all(), piece.orientations(flips));
        let positions = forms.iter().flat_map(|form| self.positions(form));
        positions.map(|cells| all & bits(cells)).collect()
    }

    /// The turns, and flips if `flips` allows, that leave the board as it is. Each lists where
    /// every cell goes; the first moves nothing.
    pub fn symmetries(&self, flips: bool) -> Vec<Vec<usize>> {
        let images = |motion| {
            moved(&self.cells, motion)
                .map(|cell| self.number(cell))
                .collect()
        };
        motions(flips).filter_map(images).collect()
    }

    /// The connected parts of a set of cells.
    ///
    /// # Panics
    /// If the board is too large for a bitboard.
    pub fn parts(&self, set: u128) -> impl Iterator<Item = u128> + '_ {
        let mut left = set & self.all();
        std::iter::from_fn(move || {
            let before = left;
            let mut edge = left & left.wrapping_neg();
            while edge != 0 {
                left &= !edge;
                edge = left
                    & bits(
                        Self::members(edge).flat_map(|cell| self.neighbors[cell].map(usize::from)),
                    );
            }
            (before != 0).then_some(before & !left)
        })
    }
}

fn bits(cells: impl IntoIterator<Item = usize>) -> u128 {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}
