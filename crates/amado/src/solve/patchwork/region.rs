//! One region of the board, as a search problem.

use search_core::Problem;

use crate::solve::Arena;
use crate::solve::arena::color_after_step;

/// The most tiles that a pattern has room for.
pub(super) const MOST_TILES: usize = 28;
/// The cursor's place when it is in another region, and when this one is done with.
const OUTSIDE: u8 = 62;
const DONE: u8 = 63;

/// Two bits for each tile of a region, and above them the cursor.
pub(super) type Pattern = u64;
const CURSOR_SHIFT: usize = 2 * MOST_TILES;
const LOW_BITS: u64 = 0x0055_5555_5555_5555;

/// One region as a problem of its own, in which a step from outside may give a tile any color.
pub(super) struct Region {
    part: Arena,
    is_on_border: Vec<bool>,
    /// The low bit of each tile that is not on the border.
    inner: u64,
    /// The low bits of each tile's neighbors.
    neighbors: Vec<u64>,
    start: Pattern,
    /// Whether the cursor may end on an inner tile.
    may_end_inside: bool,
}

impl Region {
    pub(super) fn new(arena: &Arena, tiles: &[usize], may_end_inside: bool) -> Self {
        let mut tiles = tiles.to_vec();
        tiles.sort_unstable();
        let part = arena.part(tiles.clone());
        let is_on_border =
            |(own, &tile)| part.neighbors(own).count() < arena.neighbors(tile).count();
        let is_on_border: Vec<bool> = tiles.iter().enumerate().map(is_on_border).collect();
        let cursor = (tiles.binary_search(&arena.cursor)).map_or(OUTSIDE, |tile| tile as u8);
        let inner = (0..tiles.len()).filter(|&tile| !is_on_border[tile]);
        let mut region = Self {
            inner: inner.map(|tile| 1 << (2 * tile)).sum(),
            neighbors: (0..tiles.len())
                .map(|tile| part.neighbors(tile).map(|next| 1 << (2 * next)).sum())
                .collect(),
            start: 0,
            may_end_inside: may_end_inside || !is_on_border.contains(&true),
            is_on_border,
            part,
        };
        let painted = |pattern, tile| region.painted(pattern, tile, region.part.colors[tile]);
        region.start = with_cursor((0..tiles.len()).fold(0, painted), cursor);
        region
    }

    /// A tile's bits are its color, exclusive-or its goal.
    fn color(&self, pattern: Pattern, tile: usize) -> u8 {
        (pattern >> (2 * tile)) as u8 & 3 ^ self.part.goal[tile]
    }

    fn painted(&self, pattern: Pattern, tile: usize, color: u8) -> Pattern {
        pattern & !(3 << (2 * tile)) | u64::from(color ^ self.part.goal[tile]) << (2 * tile)
    }

    fn stepped(&self, pattern: Pattern, from: usize, to: usize) -> Pattern {
        let color = color_after_step(self.color(pattern, to), self.color(pattern, from));
        with_cursor(self.painted(pattern, to, color), to as u8)
    }

    /// A step for each wrong tile, and one onto a right tile to get to each cluster of wrong inner ones.
    /// A right tile may touch several clusters, so only those that share no neighbor count.
    pub(super) fn estimate(&self, pattern: Pattern) -> u32 {
        let (wrong, cursor) = (wrong(pattern), (pattern >> CURSOR_SHIFT) as usize);
        let here = if cursor < MOST_TILES {
            1 << (2 * cursor)
        } else {
            0
        };
        let (mut left, mut used, mut steps) = (wrong & self.inner, 0, wrong.count_ones());
        while left != 0 {
            let (mut pending, mut cluster, mut around) = (left & left.wrapping_neg(), 0, 0);
            while pending != 0 {
                cluster |= pending & pending.wrapping_neg();
                around |= self.neighbors[pending.trailing_zeros() as usize / 2];
                pending = (pending | around & wrong) & !cluster;
            }
            left &= !cluster;
            let gates = around & !wrong;
            let is_reached = cluster & !self.inner != 0 || around & here != 0;
            if !is_reached && gates & used == 0 {
                (used, steps) = (used | gates, steps + 1);
            }
        }
        steps
    }

    fn inner_neighbors(&self, tile: usize) -> impl Iterator<Item = usize> {
        (self.part.neighbors(tile)).filter(|&next| !self.is_on_border[next])
    }
}

fn with_cursor(pattern: Pattern, cursor: u8) -> Pattern {
    pattern & ((1 << CURSOR_SHIFT) - 1) | u64::from(cursor) << CURSOR_SHIFT
}

/// The low bit of each wrong tile.
fn wrong(pattern: Pattern) -> u64 {
    (pattern | pattern >> 1) & LOW_BITS
}

/// A border tile can be mended from outside in one step, and no walk along the border does better.
/// So the border is entered only on the way to an inner tile, and is mended last.
impl Problem for Region {
    type State = Pattern;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Pattern> {
        [self.start]
    }

    fn is_goal(&self, &pattern: &Pattern) -> bool {
        pattern == with_cursor(0, DONE)
    }

    fn successors(&self, &pattern: &Pattern, mut emit: impl FnMut((), Pattern, u32)) {
        let cursor = (pattern >> CURSOR_SHIFT) as usize;
        let is_outside = cursor == usize::from(OUTSIDE);
        if wrong(pattern) & self.inner == 0 && (is_outside || self.may_end_inside) {
            return emit((), with_cursor(0, DONE), wrong(pattern).count_ones());
        }
        if is_outside {
            for entry in (0..self.part.len()).filter(|&tile| self.is_on_border[tile]) {
                for next in self.inner_neighbors(entry) {
                    for color in 0..3 {
                        emit(
                            (),
                            self.stepped(self.painted(pattern, entry, color), entry, next),
                            2,
                        );
                    }
                }
            }
        } else if self.is_on_border[cursor] {
            emit((), with_cursor(pattern, OUTSIDE), 0);
            (self.inner_neighbors(cursor))
                .for_each(|next| emit((), self.stepped(pattern, cursor, next), 1));
        } else {
            (self.part.neighbors(cursor))
                .for_each(|next| emit((), self.stepped(pattern, cursor, next), 1));
        }
    }
}
