//! A puzzle as every solver sees it: white cells, the runs that they lie in, and clues.
//!
//! A run is a maximal line of white cells. It holds at most one bulb, and a cell is lit exactly
//! when one of its two runs does. White cells are numbered in reading order, and called spots.

use std::convert::Infallible;
use std::ops::{Deref, Range};

use search_core::{Meter, Stop};

use crate::{Cell, Puzzle, Tile};

pub(crate) type Spot = u32;
pub(crate) type RunId = u32;
pub(crate) type ClueId = u32;

/// Roughly the memory for each cell in a layout and in a solver's tables for it.
const BYTES_PER_CELL: usize = 64;
/// From this many cells on, the clock is read while a layout is built. A smaller one is built too
/// quickly to matter to a deadline.
const MANY_CELLS: usize = 1 << 16;
const NO_SPOT: Spot = Spot::MAX;

/// Up to four spots or clues.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Neighbors {
    items: [u32; 4],
    len: u8,
}

impl Neighbors {
    fn push(&mut self, item: u32) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }
}

impl Deref for Neighbors {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.items[..usize::from(self.len)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub(crate) cell: Cell,
    pub(crate) number: u8,
    pub(crate) spots: Neighbors,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    columns: usize,
    /// For each cell of the board, its spot, or `NO_SPOT` for a wall.
    spot_at: Vec<Spot>,
    /// For each spot: its cell's index in reading order, its row run and column run, and its clues.
    cell_indices: Vec<u32>,
    runs_of: Vec<[RunId; 2]>,
    clues_of: Vec<Neighbors>,
    /// The spots of every run, one run after another. Row runs come first.
    members: Vec<Spot>,
    /// Where each run begins in `members`, and then where the last one ends.
    starts: Vec<u32>,
    /// The number of runs along rows.
    row_runs: RunId,
    pub(crate) clues: Vec<Clue>,
}

impl Layout {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let Ok(layout) = Self::build(puzzle, || Ok::<(), Infallible>(()));
        layout
    }

    /// As [`new`](Self::new), but fails if the budget's memory or time runs out.
    pub(crate) fn within(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, Stop> {
        let cells = puzzle.tiles().len();
        meter.hold(BYTES_PER_CELL * cells)?;
        Self::build(puzzle, || {
            if cells < MANY_CELLS {
                Ok(())
            } else {
                meter.poll()
            }
        })
    }

    fn build<E>(puzzle: &Puzzle, mut poll: impl FnMut() -> Result<(), E>) -> Result<Self, E> {
        let (rows, columns, tiles) = (puzzle.rows(), puzzle.columns(), puzzle.tiles());
        let mut spot_at = vec![NO_SPOT; tiles.len()];
        let mut cell_indices = Vec::with_capacity(tiles.len());
        for index in (0..tiles.len()).filter(|&index| tiles[index] == Tile::White) {
            spot_at[index] = cell_indices.len() as Spot;
            cell_indices.push(index as u32);
        }
        poll()?;
        let mut layout = Self {
            columns,
            spot_at,
            runs_of: vec![[0; 2]; cell_indices.len()],
            clues_of: vec![Neighbors::default(); cell_indices.len()],
            members: Vec::with_capacity(2 * cell_indices.len()),
            cell_indices,
            starts: Vec::new(),
            row_runs: 0,
            clues: Vec::new(),
        };
        for row in 0..rows {
            poll()?;
            layout.add_runs(0, row * columns..(row + 1) * columns);
        }
        layout.row_runs = layout.starts.len() as RunId;
        for column in 0..columns {
            poll()?;
            layout.add_runs(1, (0..rows).map(|row| row * columns + column));
        }
        layout.starts.push(layout.members.len() as u32);
        for (cell, number) in puzzle.clues() {
            let spots = layout.spots_beside(cell);
            for &spot in &*spots {
                layout.clues_of[spot as usize].push(layout.clues.len() as ClueId);
            }
            layout.clues.push(Clue {
                cell,
                number,
                spots,
            });
        }
        poll()?;
        Ok(layout)
    }

    /// Adds the runs in one row (axis 0) or column (axis 1), given as the indices of its cells.
    fn add_runs(&mut self, axis: usize, line: impl Iterator<Item = usize>) {
        let mut previous = NO_SPOT;
        for index in line {
            let spot = self.spot_at[index];
            if spot != NO_SPOT {
                if previous == NO_SPOT {
                    self.starts.push(self.members.len() as u32);
                }
                self.members.push(spot);
                self.runs_of[spot as usize][axis] = self.starts.len() as RunId - 1;
            }
            previous = spot;
        }
    }

    /// Roughly the memory that this and a solver's tables for it take.
    pub(crate) fn bytes(&self) -> usize {
        BYTES_PER_CELL * self.spot_at.len()
    }

    pub(crate) fn spots(&self) -> Range<Spot> {
        0..self.cell_indices.len() as Spot
    }

    pub(crate) fn runs(&self) -> Range<RunId> {
        0..self.starts.len() as RunId - 1
    }

    /// The runs along rows, and those along columns.
    pub(crate) fn runs_by_axis(&self) -> [Range<RunId>; 2] {
        [0..self.row_runs, self.row_runs..self.runs().end]
    }

    pub(crate) fn clue_ids(&self) -> Range<ClueId> {
        0..self.clues.len() as ClueId
    }

    #[inline]
    pub(crate) fn clue(&self, clue: ClueId) -> &Clue {
        &self.clues[clue as usize]
    }

    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        let index = self.cell_indices[spot as usize] as usize;
        Cell::new(index / self.columns, index % self.columns)
    }

    /// `None` for a wall, or off the board.
    pub(crate) fn spot(&self, cell: Cell) -> Option<Spot> {
        if cell.column >= self.columns {
            return None;
        }
        let spot = self.spot_at.get(cell.row * self.columns + cell.column)?;
        (*spot != NO_SPOT).then_some(*spot)
    }

    /// The white cells that share a side with a cell.
    pub(crate) fn spots_beside(&self, Cell { row, column }: Cell) -> Neighbors {
        let sides = [
            row.checked_sub(1).map(|above| Cell::new(above, column)),
            column.checked_sub(1).map(|left| Cell::new(row, left)),
            Some(Cell::new(row, column + 1)),
            Some(Cell::new(row + 1, column)),
        ];
        let mut spots = Neighbors::default();
        for spot in sides.into_iter().filter_map(|side| self.spot(side?)) {
            spots.push(spot);
        }
        spots
    }

    /// The row run and the column run that `spot` lies in.
    #[inline]
    pub(crate) fn runs_of(&self, spot: Spot) -> [RunId; 2] {
        self.runs_of[spot as usize]
    }

    /// The run that crosses `run` at `spot`.
    #[inline]
    pub(crate) fn crossing(&self, run: RunId, spot: Spot) -> RunId {
        let [row, column] = self.runs_of(spot);
        // `run` is one of the two and cancels itself, which leaves the other.
        row ^ column ^ run
    }

    #[inline]
    pub(crate) fn clues_of(&self, spot: Spot) -> &[ClueId] {
        &self.clues_of[spot as usize]
    }

    /// The spots of `run`, in order.
    #[inline]
    pub(crate) fn members(&self, run: RunId) -> &[Spot] {
        let run = run as usize;
        &self.members[self.starts[run] as usize..self.starts[run + 1] as usize]
    }

    /// The other spots that a bulb at `spot` would light.
    pub(crate) fn in_sight(&self, spot: Spot) -> impl Iterator<Item = Spot> + '_ {
        let [row, column] = self.runs_of(spot).map(|run| self.members(run));
        (row.iter().chain(column).copied()).filter(move |&other| other != spot)
    }
}
