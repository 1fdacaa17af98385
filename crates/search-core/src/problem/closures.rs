//! A problem made of two closures.

use std::fmt;
use std::hash::Hash;

use crate::{Cost, Problem, Search};

/// Starts a [`Search`] from a state, a closure that lists a state's successors, and one that tells
/// a goal. A successor is `(state, cost)`, or `(move, state, cost)` if the path should hold moves.
///
/// The closures are `Fn`, so that threads can share the problem. [`explore`](crate::explore) takes
/// `FnMut` ones, and states without costs.
///
/// ```
/// use search_core::search;
///
/// let moves = |&n: &u32| [("add 1", n + 1, 1.0), ("double", n * 2, 1.5)];
/// let path = search(1, moves, |&n| n == 10).run()?.into_solution().unwrap();
/// assert_eq!(path.states(), [1, 2, 4, 5, 10]);
/// assert_eq!((path.moves()[3], path.cost()), ("double", 5.0));
/// # Ok::<(), search_core::SearchError>(())
/// ```
pub fn search<S, I, F, G>(start: S, successors: F, is_goal: G) -> Search<ClosureProblem<S, F, G>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item: Successor<S>>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    Search::new(ClosureProblem {
        heap_bytes: None,
        start,
        successors,
        is_goal,
    })
}

/// The problem that [`search`] makes.
#[derive(Clone)]
pub struct ClosureProblem<S, F, G> {
    start: S,
    successors: F,
    is_goal: G,
    heap_bytes: Option<fn(&S) -> usize>,
}

impl<S, F, G, H, O> Search<ClosureProblem<S, F, G>, H, O>
where
    ClosureProblem<S, F, G>: Problem,
{
    /// Says how much memory a state holds outside itself, as a `Vec` or a `String` does, so that a
    /// memory limit can count it.
    ///
    /// ```
    /// use search_core::{Budget, Stop, search};
    ///
    /// let mut endless = search(String::new(), |text| [(text.clone() + "!", 1)], |_| false)
    ///     .heap_bytes(String::len)
    ///     .budget(Budget::unlimited().megabytes(4).nodes(10_000));
    /// assert_eq!(endless.run()?.stop(), Some(Stop::MemoryLimit));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn heap_bytes(self, bytes: fn(&S) -> usize) -> Self {
        self.with_problem(|problem| problem.heap_bytes = Some(bytes))
    }
}

impl<S, F, G> fmt::Debug for ClosureProblem<S, F, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClosureProblem").finish_non_exhaustive()
    }
}

impl<S, I, F, G> Problem for ClosureProblem<S, F, G>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item: Successor<S>>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Move = <I::Item as Successor<S>>::Move;
    type Cost = <I::Item as Successor<S>>::Cost;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.heap_bytes.map_or(0, |bytes| bytes(state))
    }

    #[inline(always)]
    fn successors(&self, state: &S, mut emit: impl FnMut(Self::Move, S, Self::Cost)) {
        for successor in (self.successors)(state) {
            let (step, next, cost) = successor.into_parts();
            emit(step, next, cost);
        }
    }
}

/// What a successor closure may list: `(state, cost)` or `(move, state, cost)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a successor of the state `{S}`",
    label = "this must list `(state, cost)` or `(move, state, cost)`",
    note = "for states without costs, use `explore(start, successors).until(is_goal)`",
    note = "for a `Result`, use `try_explore`",
    note = "states are listed by value, so a slice's items need `.copied()` or `.cloned()`"
)]
pub trait Successor<S> {
    /// The move; `()` if there is none.
    type Move: Clone;
    /// The type of its cost.
    type Cost: Cost;

    /// The move, the state and the cost.
    fn into_parts(self) -> (Self::Move, S, Self::Cost);
}

impl<S, C: Cost> Successor<S> for (S, C) {
    type Move = ();
    type Cost = C;

    #[inline]
    fn into_parts(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

impl<M: Clone, S, C: Cost> Successor<S> for (M, S, C) {
    type Move = M;
    type Cost = C;

    #[inline]
    fn into_parts(self) -> Self {
        self
    }
}
