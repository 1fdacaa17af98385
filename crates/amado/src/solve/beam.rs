//! Beam search on bitboards.

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::layered::{Distinct, Layered, LayeredSearch, Layers, NodeId, Sink};
use search_core::{Heuristic, Meter, Outcome, Watch};

use super::Arena;
use super::bit_layout::BitLayout;
use super::packed::Packed;
use super::rank::Ranker;
use super::space::WrongTiles;
use super::state::{State, Subproblem};
use crate::Direction;

/// The states of earlier layers that a beam does not return to. Without them it may circle for ever
/// round a few wrong tiles.
const RECENT_STATES: usize = 1 << 15;

/// An estimate of the memory that a beam takes for each unit of width, on its way to `depth`: a
/// link to a parent in every layer, and whole states for the newest layer and its successors.
pub(super) fn bytes_per_width(arena: &Arena, depth: usize) -> usize {
    let state = BitLayout::of(arena).bits.div_ceil(64).next_multiple_of(2) * 16 + 40;
    12 * depth + 8 * state
}

/// One beam of `width` states, looking for a solution of at most `max_cost` steps.
pub(super) fn search(
    subproblem: Subproblem<'_>,
    width: usize,
    max_cost: u32,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    /// The search's arguments, held until the width of the bit sets is chosen.
    struct Pass<'a, 'w>(
        Subproblem<'a>,
        LayeredSearch,
        &'a mut Meter,
        &'a mut Watch<'w, State>,
    );

    impl BitTask for Pass<'_, '_> {
        type Output = Outcome<Vec<Direction>>;

        fn run<B: BitSet>(self) -> Self::Output {
            let Self(subproblem, search, meter, watch) = self;
            let (arena, layout) = (subproblem.part, &BitLayout::of(subproblem.part));
            let ranker = Ranker::<B>::new(arena, layout);
            let mut problem = BeamProblem {
                arena,
                layout,
                ranker,
            };
            let observer = subproblem.relay(watch, |tile| layout.bit_of[tile]);
            let affordable = meter.memory_left() / (2 * bytes_per_width(arena, 0));
            let mut sieve = Distinct::new().across_recent_layers(RECENT_STATES.min(affordable));
            search
                .run_shared(&mut problem, &mut sieve, meter, observer)
                .map(|goals| goals.steps())
        }
    }
    let search = LayeredSearch::beam(width).max_cost(max_cost);
    with_narrowest(
        BitLayout::of(subproblem.part).bits,
        Pass(subproblem, search, meter, watch),
    )
}

#[derive(Clone)]
struct BeamProblem<'a, B> {
    arena: &'a Arena,
    layout: &'a BitLayout,
    ranker: Ranker<'a, B>,
}

impl<B: BitSet> Layered for BeamProblem<'_, B> {
    type State = Packed<B>;
    type Step = Direction;

    fn roots(&mut self) -> impl IntoIterator<Item = Packed<B>> {
        [Packed::of(self.arena, self.layout.bits, |tile| {
            self.layout.bit_of[tile]
        })]
    }

    fn expand(
        &mut self,
        done: &Layers<Packed<B>, Direction>,
        parent: NodeId,
        out: &mut Sink<Packed<B>, Direction>,
    ) {
        let state = &done.layer(parent.cost())[parent.index()];
        let (here, goal, bit_of) = (state.cursor as usize, &self.arena.goal, &self.layout.bit_of);
        let from = state.color(bit_of[here], goal[here]);
        for (direction, tile) in self.arena.exits(here) {
            out.push(state.after(from, tile, bit_of[tile], goal[tile]), direction);
        }
    }

    fn is_goal(&self, state: &Packed<B>) -> bool {
        state.is_goal()
    }

    fn bound(&mut self, batch: &[Packed<B>], _left: u32, bounds: &mut [u32]) {
        // Inside `dispatch!`, `count_ones` compiles to the processor's own instruction.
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
