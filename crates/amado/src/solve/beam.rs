//! Beam search on bitboards.

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::layered::{Distinct, Layered, LayeredSearch, Layers, NodeId, Sink};
use search_core::{Distances, Heuristic, Meter, Outcome, Watch};

use super::Arena;
use super::space::{Packed, WrongTiles};
use super::state::{Scene, State};
use crate::Direction;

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

/// The memory that a beam takes for each unit of width, on its way to `depth`.
pub(super) fn bytes_per_width(arena: &Arena, depth: usize) -> usize {
    let state = Frame::of(arena).bits.div_ceil(64).next_multiple_of(2) * 16 + 40;
    12 * depth + 8 * state
}

pub(super) fn search(
    scene: Scene<'_>,
    width: usize,
    max_cost: u32,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    struct Pass<'a, 'w>(
        Scene<'a>,
        LayeredSearch,
        &'a mut Meter,
        &'a mut Watch<'w, State>,
    );

    impl BitTask for Pass<'_, '_> {
        type Output = Outcome<Vec<Direction>>;

        fn run<B: BitSet>(self) -> Self::Output {
            let Self(scene, search, meter, watch) = self;
            let mut board = Board::<B>::new(scene.part);
            let bit_of = board.frame.bit_of.clone();
            let observer = scene.relay(watch, |tile| bit_of[tile]);
            search
                .run_observed(&mut board, &mut Distinct::new(), meter, observer)
                .map(|goals| goals.steps())
        }
    }
    let search = LayeredSearch::beam(width).max_cost(max_cost);
    with_narrowest(
        Frame::of(scene.part).bits,
        Pass(scene, search, meter, watch),
    )
}

/// The tiles' places in a bitboard. Lines run along the shorter side, with a gap between them.
struct Frame {
    stride: usize,
    bits: usize,
    bit_of: Vec<usize>,
}

impl Frame {
    fn of(arena: &Arena) -> Self {
        let mut places: Vec<[usize; 2]> = arena
            .cells
            .iter()
            .map(|cell| [cell.row, cell.column])
            .collect();
        let extent = [0, 1].map(|axis| {
            let least = places.iter().map(|place| place[axis]).min().unwrap_or(0);
            for place in &mut places {
                place[axis] -= least;
            }
            1 + places.iter().map(|place| place[axis]).max().unwrap_or(0)
        });
        let along = usize::from(extent[1] <= extent[0]);
        let stride = extent[along] + 1;
        Self {
            stride,
            bits: stride * extent[1 - along],
            bit_of: places
                .iter()
                .map(|place| place[1 - along] * stride + place[along])
                .collect(),
        }
    }
}

struct Board<'a, B> {
    arena: &'a Arena,
    frame: Frame,
    tiles: B,
    /// For each color, the tiles that have it in the goal.
    goal: [B; 3],
    /// For each bit of a tile's own weight, the tiles that have it.
    weights: [B; WEIGHT_BITS],
}

impl<'a, B: BitSet> Board<'a, B> {
    fn new(arena: &'a Arena) -> Self {
        let frame = Frame::of(arena);
        let those = |test: &dyn Fn(usize) -> bool| {
            B::from_members(
                frame.bits,
                (0..arena.len())
                    .filter(|&tile| test(tile))
                    .map(|tile| frame.bit_of[tile]),
            )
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
        Self {
            arena,
            tiles: those(&|_| true),
            goal: [0, 1, 2].map(|color| those(&|tile| arena.goal[tile] == color)),
            weights: std::array::from_fn(|bit| those(&|tile| weight(tile) >> bit & 1 == 1)),
            frame,
        }
    }

    /// The places one step from those of `set`, whether they hold tiles or not.
    #[inline(always)]
    fn beside(&self, set: &B) -> B {
        let stride = self.frame.stride;
        set.shifted_up(1)
            .union(&set.shifted_down(1))
            .union(&set.shifted_up(stride).union(&set.shifted_down(stride)))
    }

    #[inline(always)]
    fn rank_of(&self, state: &Packed<B>) -> i64 {
        let weights = &WEIGHTS;
        let count = |set: &B| set.len() as i64;
        let [one_past, two_past] = &state.past;
        let wrong = one_past.union(two_past);
        let here = self.frame.bit_of[state.cursor as usize];
        let pairs =
            [1, self.frame.stride].map(|step| count(&wrong.intersection(&wrong.shifted_up(step))));
        let mut rank = weights.pair * (pairs[0] + pairs[1]);
        for (bit, tiles) in self.weights.iter().enumerate() {
            rank += (WEIGHT_UNIT << bit) * count(&wrong.intersection(tiles));
        }

        // A tile that is `n` past its goal `g` is fixed by a step from the color `g - n`.
        let from = usize::from(state.color(here, self.arena.goal[state.cursor as usize]));
        let fixable = one_past
            .intersection(&self.goal[(from + 1) % 3])
            .union(&two_past.intersection(&self.goal[(from + 2) % 3]));
        let is_ready = self
            .arena
            .neighbors(state.cursor as usize)
            .any(|tile| fixable.contains(self.frame.bit_of[tile]));
        rank += weights.ready * i64::from(is_ready);

        let mut spread = wrong;
        for ring in 0..self.arena.len() {
            let is_far = !spread.contains(here);
            if ring >= weights.rings.len() && !is_far {
                break;
            }
            spread = spread
                .union(&self.beside(&spread))
                .intersection(&self.tiles);
            rank += weights.distance * i64::from(is_far);
            rank += weights
                .rings
                .get(ring)
                .map_or(0, |weight| weight * count(&spread));
        }
        rank
    }
}

impl<B: BitSet> Layered for Board<'_, B> {
    type State = Packed<B>;
    type Step = Direction;

    fn roots(&mut self) -> impl IntoIterator<Item = Packed<B>> {
        [Packed::of(self.arena, self.frame.bits, |tile| {
            self.frame.bit_of[tile]
        })]
    }

    fn expand(
        &mut self,
        done: &Layers<Packed<B>, Direction>,
        parent: NodeId,
        out: &mut Sink<Packed<B>, Direction>,
    ) {
        let state = &done.layer(parent.cost())[parent.index()];
        let (here, goal, bit_of) = (state.cursor as usize, &self.arena.goal, &self.frame.bit_of);
        let from = state.color(bit_of[here], goal[here]);
        for (direction, tile) in self.arena.exits(here) {
            out.push(state.after(from, tile, bit_of[tile], goal[tile]), direction);
        }
    }

    fn is_goal(&self, state: &Packed<B>) -> bool {
        state.is_goal()
    }

    fn bound(&mut self, batch: &[Packed<B>], _left: u32, bounds: &mut [u32]) {
        for (state, bound) in batch.iter().zip(bounds) {
            *bound = WrongTiles.estimate(state);
        }
    }

    fn rank(&mut self, batch: &[Packed<B>], ranks: &mut [i64]) {
        // Dispatching brings the processor's own instruction for counting bits.
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
            for (state, rank) in batch.iter().zip(ranks) {
                *rank = self.rank_of(state);
            }
        });
    }

    fn heap_bytes(&self) -> usize {
        2 * self.tiles.heap_bytes()
    }
}
