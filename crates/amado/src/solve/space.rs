//! The game's states as a search problem, and the textbook algorithms on it.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use search_core::bits::{BitSet, Boxed, Inline};
use search_core::{
    Algorithm, Guarantee, Heuristic, Meter, Outcome, Path, Problem, Search, SearchError, Watch,
};

use super::arena::{Arena, entered};
use super::state::{Scene, State};
use crate::Direction;

/// How far each tile's color is past its goal, modulo 3, and where the cursor is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed<B> {
    /// The tiles that are one past, and those that are two past.
    pub(super) past: [B; 2],
    pub(super) cursor: u32,
}

/// Whole words hash several times as fast as the bytes of a slice.
impl<B: BitSet> Hash for Packed<B> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (&one, &two) in self.past[0].words().iter().zip(self.past[1].words()) {
            hasher.write_u128(u128::from(one) << 64 | u128::from(two));
        }
        hasher.write_u32(self.cursor);
    }
}

impl<B: BitSet> Packed<B> {
    /// The arena's own state, with tile `t` at bit `bit(t)` of `bits`.
    pub(super) fn of(arena: &Arena, bits: usize, bit: impl Fn(usize) -> usize) -> Self {
        let past = |by: u8| {
            let tiles =
                (0..arena.len()).filter(|&tile| arena.colors[tile] == (arena.goal[tile] + by) % 3);
            B::from_members(bits, tiles.map(&bit))
        };
        Self {
            past: [past(1), past(2)],
            cursor: arena.cursor as u32,
        }
    }

    /// The color of the tile at `bit`, whose goal is `goal`.
    #[inline]
    pub(super) fn color(&self, bit: usize, goal: u8) -> u8 {
        let past = u8::from(self.past[0].contains(bit)) + 2 * u8::from(self.past[1].contains(bit));
        [0, 1, 2, 0, 1, 2, 0, 0][usize::from((goal + past) & 7)]
    }

    /// The state after a step from a tile of color `from` onto `tile`.
    #[inline]
    pub(super) fn after(&self, from: u8, tile: usize, bit: usize, goal: u8) -> Self {
        let past = [0, 1, 2, 0, 1, 2, 0, 0]
            [usize::from((entered(self.color(bit, goal), from) + 3 - goal) & 7)];
        let mut next = self.clone();
        for (plane, is_set) in next.past.iter_mut().zip([past == 1, past == 2]) {
            let word = &mut plane.words_mut()[bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
        }
        next.cursor = tile as u32;
        next
    }

    #[inline]
    pub(super) fn is_goal(&self) -> bool {
        self.past[0].is_empty() && self.past[1].is_empty()
    }
}

/// An arena whose tiles are the bits of a `B`, in order.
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
        2 * state.past[0].heap_bytes()
    }
}

/// The count of wrong tiles. A step changes one tile, so it is consistent.
pub(crate) struct WrongTiles;

impl<B: BitSet> Heuristic<Packed<B>> for WrongTiles {
    #[inline(always)]
    fn estimate(&self, state: &Packed<B>) -> u32 {
        let mut count = 0;
        for (one, two) in state.past[0].words().iter().zip(state.past[1].words()) {
            count += (one | two).count_ones();
        }
        count
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// The tiles that fit in a [`Small`] state.
pub(super) const SMALL_TILES: usize = 64;
pub(super) type Small = Inline<1>;

/// A textbook search of the scene's part.
pub(super) fn search(
    scene: Scene<'_>,
    algorithm: Algorithm,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    // These algorithms finish only on small boards, so larger ones need no widths of their own.
    if scene.part.len() <= SMALL_TILES {
        search_with::<Small>(scene, algorithm, meter, watch)
    } else {
        search_with::<Boxed>(scene, algorithm, meter, watch)
    }
}

fn search_with<B: BitSet>(
    scene: Scene<'_>,
    algorithm: Algorithm,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    let mut search = Search::new(Space::<B>::new(scene.part))
        .heuristic(WrongTiles)
        .algorithm(algorithm)
        .observe(scene.relay(watch, |tile| tile));
    // A window's cost and bound say nothing of the whole.
    steps(if std::ptr::eq(scene.part, scene.whole) {
        search.run_reporting(meter)
    } else {
        search.run_metered(meter)
    })
}

pub(super) fn steps<S>(
    found: Result<Outcome<Path<S, Direction, u32>>, SearchError>,
) -> Outcome<Vec<Direction>> {
    let outcome = found.expect("steps cost 1, and estimates are counts");
    outcome.map(|path| path.into_parts().1)
}
