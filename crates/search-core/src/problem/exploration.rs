//! A problem made of closures that may change what they hold, or fail.

use std::cell::RefCell;
use std::convert::Infallible;
use std::fmt;
use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::neighbor::{Fallible, List, Neighbor, Sure};
use crate::{Algorithm, Cost, Heuristic, Observer, PathResult, Problem, Reversible, Search};

/// Starts a [`Search`] from a state and a closure that lists a state's successors. It has no goal
/// until it is given one, by [`until`](Search::until) or [`both_ways`](Search::both_ways).
///
/// Unlike [`search`](crate::search), it takes `FnMut` closures, and a successor may be a bare state,
/// which costs 1. A state must still give the same successors each time.
///
/// ```
/// use search_core::explore;
///
/// let mut calls = 0;
/// let moves = |&n: &u32| {
///     calls += 1;
///     [n + 1, n * 2]
/// };
/// assert_eq!(explore(1, moves).until(|&n| n == 10).run()?.cost(), Some(4));
/// assert!(calls > 4);
///
/// let clock = explore(0, |&hour| [(hour + 5) % 12]).distances()?;
/// assert_eq!((clock.len(), clock.cost(&3)), (12, Some(3)));
/// # Ok::<(), search_core::SearchError>(())
/// ```
pub fn explore<S, I, F>(start: S, successors: F) -> Search<Exploration<S, Sure<F>, Infallible>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item: Neighbor<S>>,
    F: FnMut(&S) -> I,
{
    Search::new(Exploration::new(start, Sure(successors)))
}

/// As [`explore`], for successors that can fail. The first error ends the search.
///
/// [`try_run`](Search::try_run) returns that error as it is. Any other way of running the search gives
/// [`SuccessorsFailed`](crate::SearchError::SuccessorsFailed), and leaves the error to [`Exploration::take_error`].
///
/// ```
/// use search_core::{SearchError, try_explore};
///
/// let links = ["1", "2", "three"];
/// let follow = |&page: &usize| links[page].parse().map(|next: usize| [next]);
///
/// assert_eq!(try_explore(0, follow).until(|&page| page == 2).try_run()??.cost(), Some(2));
/// let error = try_explore(0, follow).until(|&page| page == 3).try_run().unwrap_err();
/// assert_eq!(error.kind(), &std::num::IntErrorKind::InvalidDigit);
///
/// let mut crawl = try_explore(0, follow);
/// assert_eq!(crawl.distances().err(), Some(SearchError::SuccessorsFailed));
/// assert_eq!(crawl.problem().take_error(), Some(error));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn try_explore<S, I, E, F>(start: S, successors: F) -> Search<Exploration<S, Fallible<F>, E>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item: Neighbor<S>>,
    F: FnMut(&S) -> Result<I, E>,
{
    Search::new(Exploration::new(start, Fallible(successors)))
}

/// The problem that [`explore`] and [`try_explore`] make. It is not `Sync`.
pub struct Exploration<S, F, E, G = fn(&S) -> bool, B = ()> {
    forward: Forward<S, F, E>,
    is_goal: RefCell<G>,
    predecessors: RefCell<B>,
}

/// The parts whose types no goal changes.
struct Forward<S, F, E> {
    start: S,
    successors: RefCell<F>,
    /// The goals that were named, in their order and as a set.
    goals: (Vec<S>, HashSet<S, FixedState>),
    heap_bytes: Option<fn(&S) -> usize>,
    error: RefCell<Option<E>>,
}

impl<S, F, E> Exploration<S, F, E> {
    fn new(start: S, successors: F) -> Self {
        Self {
            forward: Forward {
                start,
                successors: RefCell::new(successors),
                goals: Default::default(),
                heap_bytes: None,
                error: RefCell::new(None),
            },
            is_goal: RefCell::new(|_| false),
            predecessors: RefCell::new(()),
        }
    }
}

type CostOf<S, F, E> = <<F as List<S, E>>::Neighbor as Neighbor<S>>::Cost;
type BothWays<S, F, E, B> = Exploration<S, F, E, fn(&S) -> bool, B>;

impl<S, F, E, G, B> Exploration<S, F, E, G, B> {
    /// The error that ended the search, unless it has been taken. Until then, any search of this problem fails. See [`try_explore`].
    pub fn take_error(&self) -> Option<E> {
        self.forward.error.take()
    }

    /// Calls `emit` with each of the `listed` neighbors, or keeps the error.
    #[inline(always)]
    fn list<N: Neighbor<S>>(
        &self,
        listed: Result<impl IntoIterator<Item = N>, E>,
        mut emit: impl FnMut(N::Move, S, N::Cost),
    ) {
        match listed {
            Ok(neighbors) => {
                for neighbor in neighbors {
                    let (step, state, cost) = neighbor.into_move();
                    emit(step, state, cost);
                }
            }
            Err(error) => {
                self.forward.error.borrow_mut().get_or_insert(error);
            }
        }
    }
}

impl<S: Clone + Eq + Hash, F: List<S, E>, E, H, O> Search<Exploration<S, F, E>, H, O> {
    /// Says which states are goals. [`explore`] has an example.
    pub fn until<G: FnMut(&S) -> bool>(self, is_goal: G) -> Search<Exploration<S, F, E, G>, H, O> {
        self.map_problem(|problem| Exploration {
            forward: problem.forward,
            is_goal: RefCell::new(is_goal),
            predecessors: problem.predecessors,
        })
    }

    /// Names the goals, and chooses [`Algorithm::Bidirectional`]. `predecessors` lists the states that
    /// have a move to a state, with that move's cost.
    ///
    /// ```
    /// let forward = |&n: &u32| [n + 1, n * 2];
    /// let back = |&n: &u32| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2));
    /// let outcome = search_core::explore(1, forward).both_ways([1000], back).run()?;
    /// assert_eq!(outcome.cost(), Some(14));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn both_ways<J, B>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: B,
    ) -> Search<BothWays<S, F, E, Sure<B>>, H, O>
    where
        J: IntoIterator<Item: Neighbor<S, Cost = CostOf<S, F, E>>>,
        B: FnMut(&S) -> J,
    {
        self.back_from(goals, Sure(predecessors))
    }

    /// As [`both_ways`](Self::both_ways), for predecessors that can fail as the successors do.
    pub fn try_both_ways<J, B>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: B,
    ) -> Search<BothWays<S, F, E, Fallible<B>>, H, O>
    where
        J: IntoIterator<Item: Neighbor<S, Cost = CostOf<S, F, E>>>,
        B: FnMut(&S) -> Result<J, E>,
    {
        self.back_from(goals, Fallible(predecessors))
    }

    fn back_from<B: List<S, E, Neighbor: Neighbor<S, Cost = CostOf<S, F, E>>>>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: B,
    ) -> Search<BothWays<S, F, E, B>, H, O> {
        let list: Vec<S> = goals.into_iter().collect();
        let set = list.iter().cloned().collect();
        let search = self.map_problem(|problem| Exploration {
            forward: Forward {
                goals: (list, set),
                ..problem.forward
            },
            is_goal: problem.is_goal,
            predecessors: RefCell::new(predecessors),
        });
        search.reversible().algorithm(Algorithm::Bidirectional)
    }
}

impl<S, C: Cost, F, E, G, B, H, O> Search<Exploration<S, F, E, G, B>, H, O>
where
    Exploration<S, F, E, G, B>: Problem<State = S, Cost = C>,
{
    /// Says how much memory a state holds outside itself, as a `Vec` or a `String` does, so that a
    /// memory limit can count it.
    pub fn heap_bytes(self, bytes: fn(&S) -> usize) -> Self {
        self.with_problem(|problem| problem.forward.heap_bytes = Some(bytes))
    }

    /// As [`run`](Self::run), for [`try_explore`], which has an example.
    ///
    /// # Errors
    /// The outer error is the closure's own. The inner one is as for [`run`](Self::run).
    #[expect(clippy::type_complexity, reason = "the problem has no shorter name")]
    pub fn try_run(&mut self) -> Result<PathResult<Exploration<S, F, E, G, B>>, E>
    where
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        let result = self.run();
        self.problem().take_error().map_or(Ok(result), Err)
    }
}

impl<S, F, E, G, B> Problem for Exploration<S, F, E, G, B>
where
    S: Clone + Eq + Hash,
    F: List<S, E>,
    G: FnMut(&S) -> bool,
{
    type State = S;
    type Move = <F::Neighbor as Neighbor<S>>::Move;
    type Cost = CostOf<S, F, E>;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.forward.start.clone()]
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.is_goal.borrow_mut()(state) || self.forward.goals.1.contains(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, emit: impl FnMut(Self::Move, S, Self::Cost)) {
        let listed = self.forward.successors.borrow_mut().list(state);
        self.list(listed, emit);
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.forward.heap_bytes.map_or(0, |bytes| bytes(state))
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.forward.error.borrow().is_some()
    }
}

impl<S, F, E, B> Reversible for BothWays<S, F, E, B>
where
    S: Clone + Eq + Hash,
    F: List<S, E>,
    B: List<S, E, Neighbor: Neighbor<S, Cost = CostOf<S, F, E>>>,
{
    fn goals(&self) -> impl IntoIterator<Item = S> {
        self.forward.goals.0.clone()
    }

    fn predecessors(&self, state: &S, mut emit: impl FnMut(S, Self::Cost)) {
        let listed = self.predecessors.borrow_mut().list(state);
        self.list(listed, |_, before, cost| emit(before, cost));
    }
}

impl<S, F, E, G, B> fmt::Debug for Exploration<S, F, E, G, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration").finish_non_exhaustive()
    }
}
