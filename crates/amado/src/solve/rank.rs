//! How promising a state looks to the beam, computed for eight states at once.
//!
//! The count of wrong tiles alone makes a poor rank: the beam fixes the easy tiles and leaves stray
//! ones all over the board, each a long walk away. So the rank is a weighted sum of features that
//! also favor keeping the wrong tiles together, and near the cursor.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use search_core::Distances;
use search_core::bits::{BitSet, Lanes};

use super::Arena;
use super::arena::color_after_step;
use super::bit_layout::BitLayout;
use super::packed::Packed;

/// A wrong tile's weight is rounded to a multiple of `WEIGHT_UNIT` and stored in this many
/// bitboards, one for each binary digit. Summing the weights is then one bit count per digit.
const WEIGHT_BITS: usize = 7;
const WEIGHT_UNIT: i64 = 8;

/// What each feature of a state adds to its rank. They were fitted by random search to the fewest
/// steps on generated boards, from 8x8 to 16x16, with and without holes.
struct Weights {
    /// For a wrong tile with 1, 2, 3 or 4 neighbors. Those that are hard to get at should go first.
    by_neighbors: [i64; 4],
    /// For a wrong tile, times its distance from the wrong tile that is farthest from the start.
    /// This makes the beam sweep the board toward that end.
    sweep: i64,
    /// For each tile within 1, 2, … steps of a wrong one. Scattered wrong tiles have more such
    /// tiles around them than a cluster has.
    rings: [i64; 7],
    /// For each pair of wrong neighbors.
    pair: i64,
    /// For each step from the cursor to the nearest wrong tile.
    distance: i64,
    /// If a step would fix a tile at once.
    fixable: i64,
}

const WEIGHTS: Weights = Weights {
    by_neighbors: [326, 200, 125, 100],
    sweep: 5,
    rings: [22, 22, 5, 15, 0, 0, 9],
    pair: -32,
    distance: 120,
    fixable: -105,
};

/// The states ranked at once: one for each lane of a `u64x8`.
const LANES: usize = 8;

/// The bitboards of eight states, interleaved: entry `i` holds one word of each. Empty entries at
/// both ends, the margins, let a shift read past the board.
type Planes = Vec<Lanes>;

/// The tables and the scratch space for ranking the states of one arena.
#[derive(Clone)]
pub(super) struct Ranker<'a, B> {
    level: Level,
    arena: &'a Arena,
    layout: &'a BitLayout,
    /// The bits that are tiles.
    tiles: B,
    /// For each bit of a tile's own weight, the tiles that have it.
    weights: [B; WEIGHT_BITS],
    /// For each tile, the bit and the goal color of its neighbors. A tile with fewer than four
    /// repeats the last, so that the loop over them has a fixed length.
    neighbors_of: Vec<[(usize, u8); 4]>,
    /// The words of each margin: as many as a step between lines can cross.
    margin: usize,
    /// The cursor's bit in each state. This one has no margin at its start.
    cursors: Planes,
    /// The wrong tiles, grown by one step for each ring so far.
    spread: Planes,
    /// Receives the next ring, and then swaps with `spread`.
    wider: Planes,
}

impl<'a, B: BitSet> Ranker<'a, B> {
    pub(super) fn new(arena: &'a Arena, layout: &'a BitLayout) -> Self {
        let tiles_where = |test: &dyn Fn(usize) -> bool| {
            let tiles = (0..arena.len()).filter(|&tile| test(tile));
            B::from_members(layout.bits, tiles.map(|tile| layout.bit_of[tile]))
        };
        let mut steps = Distances::new(arena.len());
        steps.measure([arena.cursor], |tile| arena.neighbors(tile));
        let is_wrong = |&(tile, _): &(usize, u32)| arena.colors[tile] != arena.goal[tile];
        let far_end = steps.nearest_first().rfind(is_wrong).map(|(tile, _)| tile);
        steps.measure(far_end, |tile| arena.neighbors(tile));
        let weight = |tile: usize| {
            let own = WEIGHTS.by_neighbors[arena.neighbors(tile).count().max(1) - 1];
            let weight = own + WEIGHTS.sweep * i64::from(steps.get(tile).unwrap_or(0));
            (weight / WEIGHT_UNIT).clamp(0, (1 << WEIGHT_BITS) - 1)
        };
        let neighbors_of = |tile| {
            let (mut neighbors, mut last) = (arena.neighbors(tile), tile);
            std::array::from_fn(|_| {
                last = neighbors.next().unwrap_or(last);
                (layout.bit_of[last], arena.goal[last])
            })
        };
        let (tiles, margin) = (tiles_where(&|_| true), layout.stride / 64 + 1);
        let planes = vec![Lanes::default(); tiles.words().len() + 2 * margin];
        Self {
            level: Level::new(),
            arena,
            layout,
            tiles,
            weights: std::array::from_fn(|bit| tiles_where(&|tile| weight(tile) >> bit & 1 == 1)),
            neighbors_of: (0..arena.len()).map(neighbors_of).collect(),
            margin,
            cursors: planes.clone(),
            spread: planes.clone(),
            wider: planes,
        }
    }

    /// The memory that a set of tiles holds outside itself.
    pub(super) fn heap_bytes(&self) -> usize {
        self.tiles.heap_bytes()
    }

    /// The lower, the more promising. No state may be a goal.
    pub(super) fn rank(&mut self, states: &[Packed<B>], ranks: &mut [i64]) {
        dispatch!(self.level, simd => {
            for (states, ranks) in states.chunks(LANES).zip(ranks.chunks_mut(LANES)) {
                self.load(states);
                let mut sums = self.score_wrong_tiles(simd);
                sums += self.score_rings(simd);
                for ((rank, state), sum) in ranks.iter_mut().zip(states).zip(<[u64; LANES]>::from(sums)) {
                    *rank = sum as i64 + WEIGHTS.fixable * i64::from(self.can_fix_a_tile(state));
                }
            }
        });
    }

    /// Fills `spread` with the wrong tiles, and `cursors`. Spare lanes repeat the last state.
    #[inline(always)]
    fn load(&mut self, states: &[Packed<B>]) {
        let words = self.tiles.words().len();
        let spread = &mut self.spread[self.margin..][..words];
        let cursors = &mut self.cursors[..words];
        cursors.fill(Lanes::default());
        for lane in 0..LANES {
            let state = &states[lane.min(states.len() - 1)];
            let [off_by_one, off_by_two] = &state.offsets;
            for (word, plane) in spread.iter_mut().enumerate() {
                plane.0[lane] = off_by_one.words()[word] | off_by_two.words()[word];
            }
            let here = self.layout.bit_of[state.cursor as usize];
            cursors[here / 64].0[lane] = 1 << (here % 64);
        }
    }

    /// The weights of the wrong tiles, and of the pairs of wrong neighbors. The sums wrap, so
    /// negative weights work in unsigned lanes.
    #[inline(always)]
    fn score_wrong_tiles<S: Simd>(&self, simd: S) -> u64x8<S> {
        let [mut own, mut pairs] = [u64x8::splat(simd, 0); 2];
        for word in 0..self.tiles.words().len() {
            let index = self.margin + word;
            let wrong = load(simd, &self.spread, index);
            pairs += (wrong & shifted_up(simd, &self.spread, index, 1)).count_ones();
            pairs +=
                (wrong & shifted_up(simd, &self.spread, index, self.layout.stride)).count_ones();
            for (bit, tiles) in (0..).zip(&self.weights) {
                own += (wrong & tiles.words()[word]).count_ones() << bit;
            }
        }
        own * WEIGHT_UNIT as u64 + pairs * WEIGHTS.pair as u64
    }

    /// The weights of the rings and of the cursor's distance. Grows the wrong tiles a step at a
    /// time, until every ring is counted and every lane has met its cursor.
    #[inline(always)]
    fn score_rings<S: Simd>(&mut self, simd: S) -> u64x8<S> {
        let (zero, stride) = (u64x8::splat(simd, 0), self.layout.stride);
        let (mut spread, mut wider) = (&mut self.spread[..], &mut self.wider[..]);
        let mut sum = zero;
        for ring in 0..self.arena.len() {
            let (mut met, mut count) = (zero, zero);
            for (word, &tiles) in self.tiles.words().iter().enumerate() {
                let index = self.margin + word;
                let own = load(simd, spread, index);
                let along =
                    shifted_up(simd, spread, index, 1) | shifted_down(simd, spread, index, 1);
                let across = shifted_up(simd, spread, index, stride)
                    | shifted_down(simd, spread, index, stride);
                let grown = (own | along | across) & tiles;
                met |= own & load(simd, &self.cursors, word);
                count += grown.count_ones();
                wider[index].0 = grown.into();
            }
            std::mem::swap(&mut spread, &mut wider);
            let is_far = met.simd_eq(zero);
            sum += is_far.select(u64x8::splat(simd, WEIGHTS.distance as u64), zero);
            sum += count * WEIGHTS.rings.get(ring).map_or(0, |&weight| weight as u64);
            if ring + 1 >= WEIGHTS.rings.len() && is_far.all_false() {
                break;
            }
        }
        sum
    }

    /// Whether a step would fix a tile at once.
    #[inline(always)]
    fn can_fix_a_tile(&self, state: &Packed<B>) -> bool {
        let tile = state.cursor as usize;
        let from = state.color(self.layout.bit_of[tile], self.arena.goal[tile]);
        let mut can_fix = false;
        for &(bit, goal) in &self.neighbors_of[tile] {
            let color = state.color(bit, goal);
            can_fix |= (color != goal) & (color_after_step(color, from) == goal);
        }
        can_fix
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, planes: &[Lanes], index: usize) -> u64x8<S> {
    u64x8::simd_from(simd, planes[index].0)
}

/// Word `index` of the bitboards, shifted left by `by` bits. The carry from the word below is
/// shifted in two steps, since a shift by 64 would overflow.
#[inline(always)]
fn shifted_up<S: Simd>(simd: S, planes: &[Lanes], index: usize, by: usize) -> u64x8<S> {
    let (from, by) = (index - by / 64, by as u32 % 64);
    load(simd, planes, from) << by | load(simd, planes, from - 1) >> 1 >> (63 - by)
}

/// Word `index` of the bitboards, shifted right by `by` bits.
#[inline(always)]
fn shifted_down<S: Simd>(simd: S, planes: &[Lanes], index: usize, by: usize) -> u64x8<S> {
    let (from, by) = (index + by / 64, by as u32 % 64);
    load(simd, planes, from) >> by | load(simd, planes, from + 1) << 1 << (63 - by)
}
