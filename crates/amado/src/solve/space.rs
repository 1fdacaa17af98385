//! The game's states as a search problem, and the textbook algorithms on it.

use std::marker::PhantomData;

use search_core::bits::{BitSet, Boxed};
use search_core::{
    Algorithm, Guarantee, Heuristic, Meter, Outcome, Path, Problem, Search, SearchError, Watch,
};

use super::Arena;
use super::packed::{Packed, SMALL_TILES, Small};
use super::state::{State, Subproblem};
use crate::Direction;

/// An arena as a search problem. In its states, tile `t` is bit `t` of a `B`.
pub(crate) struct Space<'a, B> {
    pub(super) arena: &'a Arena,
    width: PhantomData<B>,
}

impl<'a, B: BitSet> Space<'a, B> {
    pub(crate) fn new(arena: &'a Arena) -> Self {
        Self {
            arena,
            width: PhantomData,
        }
    }

    pub(crate) fn start(&self) -> Packed<B> {
        Packed::of(self.arena, self.arena.len(), |tile| tile)
    }

    /// Each step from `state`, with the state that it leads to and its cost.
    #[inline]
    pub(super) fn steps(
        &self,
        state: &Packed<B>,
    ) -> impl Iterator<Item = (Direction, Packed<B>, u32)> + use<'a, B> {
        let (state, goal) = (state.clone(), &self.arena.goal);
        let here = state.cursor as usize;
        let from = state.color(here, goal[here]);
        (self.arena.exits(here))
            .map(move |(direction, tile)| (direction, state.after(from, tile, tile, goal[tile]), 1))
    }
}

impl<B: BitSet> Problem for Space<'_, B> {
    type State = Packed<B>;
    type Move = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Packed<B>> {
        [self.start()]
    }

    #[inline]
    fn is_goal(&self, state: &Packed<B>) -> bool {
        state.is_goal()
    }

    #[inline]
    fn successors(&self, state: &Packed<B>, mut emit: impl FnMut(Direction, Packed<B>, u32)) {
        for (direction, next, cost) in self.steps(state) {
            emit(direction, next, cost);
        }
    }

    fn heap_bytes(&self, state: &Packed<B>) -> usize {
        2 * state.offsets[0].heap_bytes()
    }
}

/// The count of wrong tiles. A step changes one tile, so it is consistent.
pub(crate) struct WrongTiles;

impl<B: BitSet> Heuristic<Packed<B>> for WrongTiles {
    #[inline(always)]
    fn estimate(&self, state: &Packed<B>) -> u32 {
        let mut count = 0;
        for (one, two) in state.offsets[0]
            .words()
            .iter()
            .zip(state.offsets[1].words())
        {
            count += (one | two).count_ones();
        }
        count
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// Runs a textbook algorithm on a subproblem.
pub(super) fn search(
    subproblem: Subproblem<'_>,
    algorithm: Algorithm,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    // These algorithms finish only on small boards, so it is not worth compiling them for every
    // width of bit set.
    if subproblem.part.len() <= SMALL_TILES {
        search_with::<Small>(subproblem, algorithm, meter, watch)
    } else {
        search_with::<Boxed>(subproblem, algorithm, meter, watch)
    }
}

fn search_with<B: BitSet>(
    subproblem: Subproblem<'_>,
    algorithm: Algorithm,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    let mut search = Search::new(Space::<B>::new(subproblem.part))
        .heuristic(WrongTiles)
        .algorithm(algorithm)
        .observe(subproblem.relay(watch, |tile| tile));
    // A window's cost and bound say nothing of the whole.
    steps(if std::ptr::eq(subproblem.part, subproblem.whole) {
        search.run_reporting(meter)
    } else {
        search.run_metered(meter)
    })
}

/// Keeps only the directions of a search's path.
pub(super) fn steps<S>(
    found: Result<Outcome<Path<S, Direction, u32>>, SearchError>,
) -> Outcome<Vec<Direction>> {
    let outcome = found.expect("steps cost 1, and estimates are counts");
    outcome.map(|path| path.into_parts().1)
}
