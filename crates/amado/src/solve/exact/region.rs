//! One region's colors and the cursor, as a pattern.

use search_core::bits::BitSet;
use search_core::heuristic::Abstraction;

use crate::solve::Arena;
use crate::solve::arena::entered;
use crate::solve::space::{Packed, Small};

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
    goal: u8,
    /// What one of its digit adds to the pattern.
    unit: u32,
    neighbors: Vec<usize>,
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
                goal: arena.goal[tile],
                unit: unit(place(tile)),
                neighbors: arena
                    .neighbors(tile)
                    .map(place)
                    .filter(|&next| next != outside)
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
}

impl Abstraction for Region {
    type State = Packed<Small>;

    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn pattern(&self, state: &Packed<Small>) -> usize {
        let [one_past, two_past] = state.past.map(|plane| plane.words()[0]);
        let worth = |(shift, values): &(u32, [u32; 256])| {
            values[usize::from((one_past >> shift) as u8)]
                + 2 * values[usize::from((two_past >> shift) as u8)]
        };
        self.bytes.iter().map(worth).sum::<u32>() as usize
            + usize::from(self.cursor_at[state.cursor as usize % 64])
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.ends.iter().copied()
    }

    #[inline]
    fn predecessors(&self, pattern: usize, mut emit: impl FnMut(usize, u8)) {
        let (pattern, outside) = (pattern as u32, self.tiles.len() as u32);
        let cursor = pattern % (outside + 1);
        let colors = pattern - cursor;
        let Some(tile) = self.tiles.get(cursor as usize) else {
            let exits = (0..).zip(&self.tiles).filter(|(_, tile)| tile.is_on_border);
            return exits.for_each(|(place, _)| emit((colors + place) as usize, 0));
        };
        let past = |tile: &Tile| colors / tile.unit % 3;
        let color = |tile: &Tile| ((past(tile) + u32::from(tile.goal)) % 3) as u8;
        let (others, now) = (colors - past(tile) * tile.unit, color(tile));
        for &from in &tile.neighbors {
            // Entering a tile twice from the same color restores it, so the rule is its own inverse.
            let before = u32::from(entered(now, color(&self.tiles[from])) + 3 - tile.goal) % 3;
            emit((others + before * tile.unit) as usize + from, 1);
        }
        if tile.is_on_border {
            (0..3).for_each(|before| emit((others + before * tile.unit + outside) as usize, 1));
        }
    }
}
