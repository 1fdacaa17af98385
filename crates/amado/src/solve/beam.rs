//! Beam search on bitboards.

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::layered::{Distinct, Layered, LayeredSearch, Layers, NodeId, Sink};
use search_core::{Heuristic, Meter, Outcome, Watch};

use super::Arena;
use super::rank::Ranker;
use super::space::{Packed, WrongTiles};
use super::state::{Scene, State};
use crate::Direction;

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
            let (arena, frame) = (scene.part, &Frame::of(scene.part));
            let ranker = Ranker::<B>::new(arena, frame);
            let mut board = Board {
                arena,
                frame,
                ranker,
            };
            let observer = scene.relay(watch, |tile| frame.bit_of[tile]);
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
pub(super) struct Frame {
    pub(super) stride: usize,
    pub(super) bits: usize,
    pub(super) bit_of: Vec<usize>,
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
    frame: &'a Frame,
    ranker: Ranker<'a, B>,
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
        // Dispatching brings the processor's own instruction for counting bits.
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
            for (state, bound) in batch.iter().zip(bounds) {
                *bound = WrongTiles.estimate(state);
            }
        });
    }

    fn rank(&mut self, batch: &[Packed<B>], ranks: &mut [i64]) {
        self.ranker.rank(batch, ranks);
    }

    fn heap_bytes(&self) -> usize {
        2 * self.ranker.heap_bytes()
    }
}
