//! One region's colors and the cursor, as a pattern.

use search_core::bits::BitSet;
use search_core::heuristic::Abstraction;

use crate::solve::Arena;
use crate::solve::arena::color_after_step;
use crate::solve::packed::{Packed, Small};

/// Each number below 3⁶, with its base-3 digits spread out to two bits each. Two lookups decode a
/// region of 12 tiles without dividing for each digit.
static DIGITS: [u16; 729] = {
    let (mut table, mut number) = ([0; 729], 1);
    while number < 729 {
        table[number] = table[number / 3] << 2 | (number % 3) as u16;
        number += 1;
    }
    table
};

/// A set of tiles, as an abstraction for a pattern database.
///
/// A pattern's number is `colors * (tiles + 1) + cursor`. `colors` has a base-3 digit for each
/// tile: its offset from its goal color. `cursor` is the index in the region of the tile that the
/// cursor is on, or `tiles` if it is outside.
pub(super) struct Region {
    tiles: Vec<Tile>,
    /// For each tile of the arena, the pattern's `cursor` when the cursor is there.
    cursor_at: [u8; 64],
    /// Lookup tables from a state to its pattern, one for each byte of the bitboard that holds some
    /// of the tiles: the byte's shift, and for each of its values, the sum of those tiles' units.
    bytes: Vec<(u32, [u32; 256])>,
    /// The cursors on which a solution may end.
    ends: Vec<usize>,
    size: usize,
}

struct Tile {
    /// What the pattern's number gains when this tile's digit rises by one.
    unit: u32,
    /// For each neighbor within the region: its index, and the table from [`digits_before`].
    neighbors: Vec<(usize, [u8; 16])>,
    is_on_border: bool,
}

impl Region {
    pub(super) fn new(arena: &Arena, set: Small) -> Self {
        let outside = set.len();
        let mut cursor_at = [outside as u8; 64];
        (0..)
            .zip(set.members())
            .for_each(|(index, tile)| cursor_at[tile] = index);
        let index = |tile: usize| usize::from(cursor_at[tile]);
        let unit = |index: usize| (outside as u32 + 1) * 3_u32.pow(index as u32);

        let tiles: Vec<Tile> = set
            .members()
            .map(|tile| Tile {
                unit: unit(index(tile)),
                neighbors: arena
                    .neighbors(tile)
                    .filter(|&next| index(next) != outside)
                    .map(|next| {
                        (
                            index(next),
                            digits_before(arena.goal[next], arena.goal[tile]),
                        )
                    })
                    .collect(),
                is_on_border: arena.neighbors(tile).any(|next| index(next) == outside),
            })
            .collect();
        let byte = |shift: u32| {
            let contribution = |value: usize| {
                Small::from([(value as u64) << shift])
                    .intersection(&set)
                    .members()
                    .map(|tile| tiles[index(tile)].unit)
                    .sum()
            };
            (shift, std::array::from_fn(contribution))
        };
        let end = arena.end_color();
        Self {
            bytes: (0..64)
                .step_by(8)
                .filter(|shift| set.words()[0] >> shift & 0xFF != 0)
                .map(byte)
                .collect(),
            ends: (0..arena.len())
                .filter(|&tile| arena.goal[tile] == end)
                .map(index)
                .collect(),
            size: unit(outside) as usize,
            tiles,
            cursor_at,
        }
    }

    pub(super) fn holds(&self, tile: usize) -> bool {
        usize::from(self.cursor_at[tile]) < self.tiles.len()
    }

    /// The part of a state's pattern that is not the cursor.
    #[inline(always)]
    pub(super) fn colors(&self, state: &Packed<Small>) -> u32 {
        let (off_by_one, off_by_two) = (state.offsets[0].words()[0], state.offsets[1].words()[0]);
        let mut colors = 0;
        for (shift, values) in &self.bytes {
            colors += values[usize::from((off_by_one >> shift) as u8)]
                + 2 * values[usize::from((off_by_two >> shift) as u8)];
        }
        colors
    }

    /// The pattern of `colors` with the cursor outside.
    #[inline(always)]
    pub(super) fn pattern_outside(&self, colors: u32) -> usize {
        colors as usize + self.tiles.len()
    }

    /// The pattern of `colors` after a step onto `tile` that adds `change` to its digit.
    #[inline(always)]
    pub(super) fn pattern_after_step(&self, colors: u32, tile: usize, change: i32) -> usize {
        let index = usize::from(self.cursor_at[tile % 64]);
        let unit = self.tiles.get(index).map_or(0, |tile| tile.unit);
        colors.wrapping_add_signed(change * unit as i32) as usize + index
    }
}

/// A table that undoes a step onto a tile. Entry `4 * a + b` is the digit that the tile had before,
/// if it now has `b` and the step came from a tile that has `a`.
fn digits_before(from_goal: u8, goal: u8) -> [u8; 16] {
    std::array::from_fn(|digits| {
        let (from, now) = (
            (digits as u8 / 4 + from_goal) % 3,
            (digits as u8 % 4 + goal) % 3,
        );
        // Entering a tile twice from the same color restores it, so the rule is its own inverse.
        (color_after_step(now, from) + 3 - goal) % 3
    })
}

impl Abstraction for Region {
    type State = Packed<Small>;

    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn pattern(&self, state: &Packed<Small>) -> usize {
        self.pattern_after_step(self.colors(state), state.cursor as usize, 0)
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.ends.iter().copied()
    }

    #[inline]
    fn predecessors(&self, pattern: usize, mut emit: impl FnMut(usize, u8)) {
        let (pattern, outside) = (pattern as u32, self.tiles.len() as u32);
        let (number, cursor) = (pattern / (outside + 1), pattern % (outside + 1));
        let colors = pattern - cursor;
        let Some(tile) = self.tiles.get(cursor as usize) else {
            // The cursor is outside, so it came from a border tile. Another region paid for that.
            let exits = (0..).zip(&self.tiles).filter(|(_, tile)| tile.is_on_border);
            return exits.for_each(|(index, _)| emit((colors + index) as usize, 0));
        };
        let digits = u32::from(DIGITS[number as usize / 729]) << 12
            | u32::from(DIGITS[number as usize % 729]);
        let now = digits >> (2 * cursor) & 3;
        let others = colors - now * tile.unit;
        for &(from, ref before) in &tile.neighbors {
            let before = u32::from(before[(4 * (digits >> (2 * from) & 3) + now) as usize]);
            emit((others + before * tile.unit) as usize + from, 1);
        }
        if tile.is_on_border {
            // The step came from outside, from an unknown color, so any digit may have been here.
            (0..3).for_each(|before| emit((others + before * tile.unit + outside) as usize, 1));
        }
    }
}
