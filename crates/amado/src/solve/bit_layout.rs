//! Where each tile lies in a bitboard.

use super::Arena;

/// The board as lines of bits, one after another, so that shifting a bitboard moves every tile to a
/// neighbor at once. Lines run along the shorter side. An unused bit after each keeps a shift from
/// wrapping into the next line.
pub(super) struct BitLayout {
    /// The bits from one line to the next.
    pub(super) stride: usize,
    /// The length of a bitboard.
    pub(super) bits: usize,
    /// For each tile, its bit.
    pub(super) bit_of: Vec<usize>,
}

impl BitLayout {
    pub(super) fn of(arena: &Arena) -> Self {
        let mut positions: Vec<[usize; 2]> = arena
            .cells
            .iter()
            .map(|cell| [cell.row, cell.column])
            .collect();
        let extent = [0, 1].map(|axis| {
            let least = positions
                .iter()
                .map(|position| position[axis])
                .min()
                .unwrap_or(0);
            for position in &mut positions {
                position[axis] -= least;
            }
            1 + positions
                .iter()
                .map(|position| position[axis])
                .max()
                .unwrap_or(0)
        });
        let along = usize::from(extent[1] <= extent[0]);
        let stride = extent[along] + 1;
        Self {
            stride,
            bits: stride * extent[1 - along],
            bit_of: positions
                .iter()
                .map(|position| position[1 - along] * stride + position[along])
                .collect(),
        }
    }
}
