//! Boards for polyominoes, with sets of cells as bits.

use crate::polyomino::{far_corner, motions, moved};
use crate::{Cell, Mask, Polyomino};

/// Up to 128 cells, so that any set of them is one `u128`: a bitboard.
///
/// Cells are numbered along the short side, the order in which a search fills a board fastest.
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
    is_wide: bool,
    neighbors: Vec<u128>,
}

impl Board {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = u128::BITS as usize;

    /// A cell for each pixel set, unless there are too many. It is moved up and left as far as it
    /// goes.
    pub fn new(mask: &Mask) -> Option<Self> {
        if mask.area() > Self::MAX_CELLS {
            return None;
        }
        let mut cells = Polyomino::new(mask.pixels()).cells().to_vec();
        let (right, bottom) = far_corner(&cells);
        let is_wide = right > bottom;
        cells.sort_unstable_by_key(|&cell| rank(cell, is_wide));
        let neighbors = |a: &Cell| {
            let touches = |b: &Cell| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
            (cells.iter().rev()).fold(0, |set, b| set << 1 | u128::from(touches(b)))
        };
        Some(Self {
            neighbors: cells.iter().map(neighbors).collect(),
            cells,
            is_wide,
        })
    }

    /// The cells, in the order of their bits.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The bit number of a cell, if it is on the board.
    pub fn number(&self, cell: Cell) -> Option<usize> {
        let key = |&cell: &Cell| rank(cell, self.is_wide);
        self.cells.binary_search_by_key(&key(&cell), key).ok()
    }

    /// The set of every cell.
    pub fn all(&self) -> u128 {
        (u128::MAX.checked_shr((Self::MAX_CELLS - self.cells.len()) as u32)).unwrap_or(0)
    }

    /// The numbers of the bits in `set`.
    pub fn members(set: u128) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
        (rests.take_while(|&rest| rest != 0)).map(|rest| rest.trailing_zeros() as usize)
    }

    /// Every set of cells that the piece can cover, turned any way, and flipped if `flips` allows.
    pub fn placements(&self, piece: &Polyomino, flips: bool) -> Vec<u128> {
        let mut placements = Vec::new();
        for form in piece.orientations(flips) {
            let Some(&first) = form.cells().first() else {
                continue;
            };
            placements.extend(self.cells.iter().filter_map(|&(left, top)| {
                form.cells().iter().try_fold(0_u128, |set, &(x, y)| {
                    let cell = (left + x - first.0, (top + y).checked_sub(first.1)?);
                    Some(set | 1 << self.number(cell)?)
                })
            }));
        }
        placements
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
    pub fn parts(&self, set: u128) -> impl Iterator<Item = u128> + '_ {
        let mut left = set & self.all();
        std::iter::from_fn(move || {
            let before = left;
            let mut edge = left & left.wrapping_neg();
            while edge != 0 {
                left &= !edge;
                edge = left & Self::members(edge).fold(0, |set, cell| set | self.neighbors[cell]);
            }
            (before != 0).then_some(before & !left)
        })
    }
}

fn rank((x, y): Cell, is_wide: bool) -> Cell {
    if is_wide { (x, y) } else { (y, x) }
}
