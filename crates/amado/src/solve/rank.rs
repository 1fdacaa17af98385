//! How promising a state looks to the beam, worked out for eight states at once.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use search_core::Distances;
use search_core::bits::{BitSet, Lanes};

use super::Arena;
use super::arena::entered;
use super::beam::Frame;
use super::space::Packed;

/// A tile's own weight is stored in this many bits, each of this worth.
const WEIGHT_BITS: usize = 7;
const WEIGHT_UNIT: i64 = 8;

/// What each feature of a state adds to its rank. They were fitted by random search to the fewest
/// steps on generated boards, from 8x8 to 16x16, with and without holes.
struct Weights {
    /// For a wrong tile with 1, 2, 3 or 4 neighbors. Those that are hard to get at should go first.
    by_neighbors: [i64; 4],
    /// For a wrong tile, for each step from the board's far end. This gives the work a direction.
    sweep: i64,
    /// For the tiles within 1, 2, … steps of a wrong one. These keep the beam from leaving strays.
    rings: [i64; 7],
    /// For each pair of wrong neighbors.
    pair: i64,
    /// For each step from the cursor to the nearest wrong tile.
    distance: i64,
    /// If a step would fix a tile at once.
    ready: i64,
}

const WEIGHTS: Weights = Weights {
    by_neighbors: [326, 200, 125, 100],
    sweep: 5,
    rings: [22, 22, 5, 15, 0, 0, 9],
    pair: -32,
    distance: 120,
    ready: -105,
};

const LANES: usize = 8;

/// The bitboards of eight states, a word of each side by side, between margins of empty words.
type Planes = Vec<Lanes>;

pub(super) struct Ranker<'a, B> {
    level: Level,
    arena: &'a Arena,
    frame: &'a Frame,
    tiles: B,
    /// For each bit of a tile's own weight, the tiles that have it.
    weights: [B; WEIGHT_BITS],
    /// For each tile, the bit and the goal of four neighbors. One with fewer repeats the last.
    around: Vec<[(usize, u8); 4]>,
    /// The words of each margin: as many as a step between lines can cross.
    margin: usize,
    cursors: Planes,
    spread: Planes,
    wider: Planes,
}

impl<'a, B: BitSet> Ranker<'a, B> {
    pub(super) fn new(arena: &'a Arena, frame: &'a Frame) -> Self {
        let those = |test: &dyn Fn(usize) -> bool| {
            let tiles = (0..arena.len()).filter(|&tile| test(tile));
            B::from_members(frame.bits, tiles.map(|tile| frame.bit_of[tile]))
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
        let around = |tile| {
            let (mut neighbors, mut last) = (arena.neighbors(tile), tile);
            std::array::from_fn(|_| {
                last = neighbors.next().unwrap_or(last);
                (frame.bit_of[last], arena.goal[last])
            })
        };
        let (tiles, margin) = (those(&|_| true), frame.stride / 64 + 1);
        let planes = vec![Lanes::default(); tiles.words().len() + 2 * margin];
        Self {
            level: Level::new(),
            arena,
            frame,
            tiles,
            weights: std::array::from_fn(|bit| those(&|tile| weight(tile) >> bit & 1 == 1)),
            around: (0..arena.len()).map(around).collect(),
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
                let mut sums = self.of_wrong_tiles(simd);
                sums += self.of_rings(simd);
                for ((rank, state), sum) in ranks.iter_mut().zip(states).zip(<[u64; LANES]>::from(sums)) {
                    *rank = sum as i64 + WEIGHTS.ready * i64::from(self.is_ready(state));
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
            let [one_past, two_past] = &state.past;
            for (word, plane) in spread.iter_mut().enumerate() {
                plane.0[lane] = one_past.words()[word] | two_past.words()[word];
            }
            let here = self.frame.bit_of[state.cursor as usize];
            cursors[here / 64].0[lane] = 1 << (here % 64);
        }
    }

    /// The wrong tiles' own weights, and their pairs'. Sums wrap, so they serve as signed ones.
    #[inline(always)]
    fn of_wrong_tiles<S: Simd>(&self, simd: S) -> u64x8<S> {
        let [mut own, mut pairs] = [u64x8::splat(simd, 0); 2];
        for word in 0..self.tiles.words().len() {
            let place = self.margin + word;
            let wrong = load(simd, &self.spread, place);
            pairs += (wrong & shifted_up(simd, &self.spread, place, 1)).count_ones();
            pairs +=
                (wrong & shifted_up(simd, &self.spread, place, self.frame.stride)).count_ones();
            for (bit, tiles) in (0..).zip(&self.weights) {
                own += (wrong & tiles.words()[word]).count_ones() << bit;
            }
        }
        own * WEIGHT_UNIT as u64 + pairs * WEIGHTS.pair as u64
    }

    /// Spreads the wrong tiles a step at a time, through the rings and on until they meet the cursor.
    #[inline(always)]
    fn of_rings<S: Simd>(&mut self, simd: S) -> u64x8<S> {
        let (zero, stride) = (u64x8::splat(simd, 0), self.frame.stride);
        let (mut spread, mut wider) = (&mut self.spread[..], &mut self.wider[..]);
        let mut sum = zero;
        for ring in 0..self.arena.len() {
            let (mut met, mut count) = (zero, zero);
            for (word, &tiles) in self.tiles.words().iter().enumerate() {
                let place = self.margin + word;
                let own = load(simd, spread, place);
                let along =
                    shifted_up(simd, spread, place, 1) | shifted_down(simd, spread, place, 1);
                let across = shifted_up(simd, spread, place, stride)
                    | shifted_down(simd, spread, place, stride);
                let grown = (own | along | across) & tiles;
                met |= own & load(simd, &self.cursors, word);
                count += grown.count_ones();
                wider[place].0 = grown.into();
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
    fn is_ready(&self, state: &Packed<B>) -> bool {
        let tile = state.cursor as usize;
        let from = state.color(self.frame.bit_of[tile], self.arena.goal[tile]);
        let mut is_ready = false;
        for &(bit, goal) in &self.around[tile] {
            let color = state.color(bit, goal);
            is_ready |= (color != goal) & (entered(color, from) == goal);
        }
        is_ready
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, planes: &[Lanes], place: usize) -> u64x8<S> {
    u64x8::simd_from(simd, planes[place].0)
}

/// One word of the bitboards, after every bit has moved up.
#[inline(always)]
fn shifted_up<S: Simd>(simd: S, planes: &[Lanes], place: usize, by: usize) -> u64x8<S> {
    let (from, by) = (place - by / 64, by as u32 % 64);
    load(simd, planes, from) << by | load(simd, planes, from - 1) >> 1 >> (63 - by)
}

/// One word of the bitboards, after every bit has moved down.
#[inline(always)]
fn shifted_down<S: Simd>(simd: S, planes: &[Lanes], place: usize, by: usize) -> u64x8<S> {
    let (from, by) = (place + by / 64, by as u32 % 64);
    load(simd, planes, from) >> by | load(simd, planes, from + 1) << 1 << (63 - by)
}
