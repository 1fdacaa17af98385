//! Rectangles of cells, and their sides.

use std::ops::Range;

/// Ranges of columns and of rows.
pub(super) type Block = [Range<usize>; 2];

/// One side of a block: the axis across it, and whether it is at that axis's far end.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) axis: usize,
    pub(super) is_far: bool,
}

pub(super) const SIDES: [Side; 4] = [
    Side {
        axis: 0,
        is_far: false,
    },
    Side {
        axis: 1,
        is_far: false,
    },
    Side {
        axis: 0,
        is_far: true,
    },
    Side {
        axis: 1,
        is_far: true,
    },
];

impl Side {
    /// The direction along the axis that leads out of the block.
    pub(super) fn outward(self) -> f64 {
        if self.is_far { 1.0 } else { -1.0 }
    }

    /// The block's outermost line of cells on this side, and the rest of it.
    pub(super) fn split(self, block: &Block) -> (Block, Block) {
        let Range { start, end } = block[self.axis];
        let (mut line, mut rest) = (block.clone(), block.clone());
        (line[self.axis], rest[self.axis]) = if self.is_far {
            (end - 1..end, start..end - 1)
        } else {
            (start..start + 1, start + 1..end)
        };
        (line, rest)
    }
}

pub(super) fn cells(block: &Block) -> impl Iterator<Item = [usize; 2]> + Clone + use<> {
    let [columns, rows] = block.clone();
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}
