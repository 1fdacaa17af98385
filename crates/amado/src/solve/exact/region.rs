//! One region's colors and the cursor, as a pattern.

use search_core::bits::BitSet;
use search_core::heuristic::Abstraction;

use crate::solve::Arena;
use crate::solve::arena::entered;
use crate::solve::space::{Packed, Small};

/// The numbers of up to six digits in base 3, with two bits for each digit.
static DIGITS: [u16; 729] = {
    let (mut table, mut number) = ([0; 729], 1);
    while number < 729 {
        table[number] = table[number / 3] << 2 | (number % 3) as u16;
        number += 1;
    }
    table
};

/// A pattern is `colors * (tiles + 1) + cursor`. In `colors`, each tile is a digit in base 3: how far
/// it is past its goal. The cursor is a tile's place in the region, or `tiles` if it is outside.
pub(super) struct Region {
    tiles: Vec<Tile>,
    /// For each tile of the arena, what the cursor is when it is there.
    cursor_at: [u8; 64],
    /// For each byte of a state that holds some of the tiles: its shift, and what each of its values
    /// adds to the pattern, for one past the goal.
    bytes: Vec<(u32, [u32; 256])>,
    /// The cursors on which a solution may end.
    ends: Vec<usize>,
    size: usize,
}

struct Tile {
    /// What one of its digit adds to the pattern.
    unit: u32,
    /// Each neighbor's place, and by its digit and this tile's, the digit before a step from there.
    neighbors: Vec<(usize, [u8; 16])>,
    is_on_border: bool,
}

impl Region {
    pub(super) fn new(arena: &Arena, set: Small) -> Self {
        let outside = set.len();
        let mut cursor_at = [outside as u8; 64];
        (0..)
            .zip(set.members())
            .for_each(|(place, tile)| cursor_at[tile] = place);
        let place = |tile: usize| usize::from(cursor_at[tile]);
        let unit = |place: usize| (outside as u32 + 1) * 3_u32.pow(place as u32);

        let tiles: Vec<Tile> = set
            .members()
            .map(|tile| Tile {
                unit: unit(place(tile)),
                neighbors: arena
                    .neighbors(tile)
                    .filter(|&next| place(next) != outside)
                    .map(|next| {
                        (
                            place(next),
                            digits_before(arena.goal[next], arena.goal[tile]),
                        )
                    })
                    .collect(),
                is_on_border: arena.neighbors(tile).any(|next| place(next) == outside),
            })
            .collect();
        let byte = |shift: u32| {
            let worth = |value: usize| {
                Small::from([(value as u64) << shift])
                    .intersection(&set)
                    .members()
                    .map(|tile| tiles[place(tile)].unit)
                    .sum()
            };
            (shift, std::array::from_fn(worth))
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
                .map(place)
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
        let (one_past, two_past) = (state.past[0].words()[0], state.past[1].words()[0]);
        let mut colors = 0;
        for (shift, values) in &self.bytes {
            colors += values[usize::from((one_past >> shift) as u8)]
                + 2 * values[usize::from((two_past >> shift) as u8)];
        }
        colors
    }

    /// The pattern of `colors` with the cursor outside.
    #[inline(always)]
    pub(super) fn left(&self, colors: u32) -> usize {
        colors as usize + self.tiles.len()
    }

    /// The pattern of `colors` after a step onto `tile` that adds `change` to its digit.
    #[inline(always)]
    pub(super) fn entered(&self, colors: u32, tile: usize, change: i32) -> usize {
        let place = usize::from(self.cursor_at[tile % 64]);
        let unit = self.tiles.get(place).map_or(0, |tile| tile.unit);
        colors.wrapping_add_signed(change * unit as i32) as usize + place
    }
}

/// At `4 * a + b`: a tile's digit before the step that made it `b`, from a tile whose digit is `a`.
fn digits_before(from_goal: u8, goal: u8) -> [u8; 16] {
    std::array::from_fn(|digits| {
        let (from, now) = (
            (digits as u8 / 4 + from_goal) % 3,
            (digits as u8 % 4 + goal) % 3,
        );
        // Entering a tile twice from the same color restores it, so the rule is its own inverse.
        (entered(now, from) + 3 - goal) % 3
    })
}

impl Abstraction for Region {
    type State = Packed<Small>;

    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn pattern(&self, state: &Packed<Small>) -> usize {
        self.entered(self.colors(state), state.cursor as usize, 0)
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
            let exits = (0..).zip(&self.tiles).filter(|(_, tile)| tile.is_on_border);
            return exits.for_each(|(place, _)| emit((colors + place) as usize, 0));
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
            (0..3).for_each(|before| emit((others + before * tile.unit + outside) as usize, 1));
        }
    }
}
