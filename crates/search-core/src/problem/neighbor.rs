//! What an exploration's closures give.

use crate::Cost;

/// What the closure of [`explore`](crate::explore) may list: a state, `(state, cost)` or `(move, state, cost)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a neighbor of the state `{S}`",
    label = "this must list `state`, `(state, cost)` or `(move, state, cost)`",
    note = "for a `Result`, use `try_explore`",
    note = "states are listed by value, so a slice's items need `.copied()` or `.cloned()`"
)]
pub trait Neighbor<S> {
    /// The move; `()` if there is none.
    type Move: Clone;
    /// The type of its cost; `u32` if there is none.
    type Cost: Cost;

    /// The move, the state and the cost.
    fn into_move(self) -> (Self::Move, S, Self::Cost);
}

impl<S> Neighbor<S> for S {
    type Move = ();
    type Cost = u32;

    #[inline]
    fn into_move(self) -> ((), S, u32) {
        ((), self, 1)
    }
}

impl<S, C: Cost> Neighbor<S> for (S, C) {
    type Move = ();
    type Cost = C;

    #[inline]
    fn into_move(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

impl<M: Clone, S, C: Cost> Neighbor<S> for (M, S, C) {
    type Move = M;
    type Cost = C;

    #[inline]
    fn into_move(self) -> Self {
        self
    }
}

/// A closure that lists a state's neighbors, or fails with `E`.
///
/// A second closure could wrap one that never fails. But its type would have no name, and the compiler
/// would then keep whatever the caller's closure borrows until the search is dropped.
pub trait List<S, E> {
    type Neighbor: Neighbor<S>;
    type Neighbors: IntoIterator<Item = Self::Neighbor>;

    fn list(&mut self, state: &S) -> Result<Self::Neighbors, E>;
}

#[derive(Debug)]
pub struct Sure<F>(pub(super) F);

#[derive(Debug)]
pub struct Fallible<F>(pub(super) F);

impl<S, E, I: IntoIterator<Item: Neighbor<S>>, F: FnMut(&S) -> I> List<S, E> for Sure<F> {
    type Neighbor = I::Item;
    type Neighbors = I;

    #[inline(always)]
    fn list(&mut self, state: &S) -> Result<I, E> {
        Ok(self.0(state))
    }
}

impl<S, E, I, F> List<S, E> for Fallible<F>
where
    I: IntoIterator<Item: Neighbor<S>>,
    F: FnMut(&S) -> Result<I, E>,
{
    type Neighbor = I::Item;
    type Neighbors = I;

    #[inline(always)]
    fn list(&mut self, state: &S) -> Result<I, E> {
        self.0(state)
    }
}
