//! Describing a problem: by traits, or by closures.

mod closures;
mod exploration;
mod neighbor;

use std::hash::Hash;

pub use closures::{ClosureProblem, Successor, search};
pub use exploration::{Exploration, explore, try_explore};
pub use neighbor::Neighbor;

use crate::{Cost, SearchError};

/// States, the moves between them, and which states are goals.
///
/// Every [`Algorithm`](crate::Algorithm) runs on this trait. For a quick start,
/// [`search`] builds one from closures.
///
/// ```
/// use search_core::{Problem, Search};
///
/// /// Measure 4 liters with a jug of 3 and a jug of 5.
/// struct Jugs;
///
/// impl Problem for Jugs {
///     type State = (u8, u8);
///     type Move = &'static str;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = (u8, u8)> {
///         [(0, 0)]
///     }
///     fn is_goal(&self, &(_, large): &(u8, u8)) -> bool {
///         large == 4
///     }
///     fn successors(&self, &(small, large): &(u8, u8), mut emit: impl FnMut(&'static str, (u8, u8), u32)) {
///         let poured = large.min(3 - small);
///         emit("fill", (small, 5), 1);
///         emit("pour", (small + poured, large - poured), 1);
///         emit("empty", (0, large), 1);
///     }
/// }
///
/// let path = Search::new(Jugs).run()?.into_solution().unwrap();
/// assert_eq!(path.moves(), ["fill", "pour", "empty", "pour", "fill", "pour"]);
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "implement `search_core::Problem`, or give closures to `search_core::search` or `explore`"
)]
pub trait Problem {
    /// A position. Searches store many, so a small type with no heap data is much the fastest.
    type State: Clone + Eq + Hash;
    /// What takes one state to the next; `()` if the states say enough.
    type Move: Clone;
    /// The type of a move's cost.
    type Cost: Cost;

    /// The states that a path may start from: usually one.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Whether a path may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit` with each move from `state`, the state that it leads to, and its cost.
    ///
    /// A state must give the same successors each time: moves are not stored, but found again
    /// along the final path.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Move, Self::State, Self::Cost),
    );

    /// A small number that no other state has, such as a cell's position in a grid. Searches then
    /// look states up in an array as long as the greatest index, and not in a hash table.
    #[inline]
    fn index(&self, state: &Self::State) -> Option<usize> {
        None
    }

    /// The memory that `state` holds outside itself, so that a memory limit can count it.
    #[inline]
    fn heap_bytes(&self, state: &Self::State) -> usize {
        0
    }

    /// Whether some successors could not be listed, as when a file could not be read. The search then
    /// ends at once with [`SearchError::SuccessorsFailed`]. Keep the cause in a `Cell`, to report it.
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// [`Problem::successors`], without the walls.
#[inline(always)]
pub(crate) fn each_successor<P: Problem>(
    problem: &P,
    state: &P::State,
    mut emit: impl FnMut(P::Move, P::State, P::Cost),
) -> Result<(), SearchError> {
    problem.successors(
        state,
        #[inline(always)]
        |step, next, cost| {
            if !cost.is_wall() {
                emit(step, next, cost);
            }
        },
    );
    succeeded(problem)
}

#[inline(always)]
pub(crate) fn succeeded(problem: &impl Problem) -> Result<(), SearchError> {
    if problem.has_failed() {
        return Err(SearchError::SuccessorsFailed);
    }
    Ok(())
}

/// A problem that can also be walked back from its goals, as
/// [`Algorithm::Bidirectional`](crate::Algorithm::Bidirectional) does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be walked back from its goals",
    note = "implement `search_core::Reversible`; with closures, use `explore(..).both_ways(..)`"
)]
pub trait Reversible: Problem {
    /// Every state that [`is_goal`](Problem::is_goal) accepts.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `emit` with each state that has a move to `state`, and that move's cost.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State, Self::Cost));
}

/// A problem whose moves can be made and undone on one state, which saves the depth-first searches
/// from copying it. See [`Search::in_place`](crate::Search::in_place).
///
/// A state that is changed in place can keep its own running estimate, for the heuristic to read.
pub trait InPlace: Problem {
    /// What it takes to undo a move.
    type Undo;
    /// The moves from one state. The state changes while they are gone through, so they cannot
    /// borrow it: a range, a set of bits, or a vector's iterator will do.
    type Moves: Iterator<Item = Self::Move>;

    /// The moves from `state`. `last` would undo the move that led here, so the move back can be
    /// left out.
    fn moves(&self, state: &Self::State, last: Option<&Self::Undo>) -> Self::Moves;

    /// Makes a move, and returns its cost and the way to undo it.
    fn make(&self, state: &mut Self::State, step: &Self::Move) -> (Self::Cost, Self::Undo);

    /// Undoes the last move that was made.
    fn undo(&self, state: &mut Self::State, undo: Self::Undo);
}

impl<P: Problem> Problem for &P {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        (**self).starts()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        (**self).is_goal(state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State, P::Cost)) {
        (**self).successors(state, emit);
    }

    #[inline]
    fn index(&self, state: &P::State) -> Option<usize> {
        (**self).index(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        (**self).heap_bytes(state)
    }

    #[inline]
    fn has_failed(&self) -> bool {
        (**self).has_failed()
    }
}

impl<P: Reversible> Reversible for &P {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        (**self).goals()
    }

    #[inline]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State, P::Cost)) {
        (**self).predecessors(state, emit);
    }
}

impl<P: InPlace> InPlace for &P {
    type Undo = P::Undo;
    type Moves = P::Moves;

    #[inline(always)]
    fn moves(&self, state: &P::State, last: Option<&P::Undo>) -> P::Moves {
        (**self).moves(state, last)
    }

    #[inline]
    fn make(&self, state: &mut P::State, step: &P::Move) -> (P::Cost, P::Undo) {
        (**self).make(state, step)
    }

    #[inline]
    fn undo(&self, state: &mut P::State, undo: P::Undo) {
        (**self).undo(state, undo);
    }
}
