//! The algorithms, and their settings.

use crate::{Cost, SearchError};

/// How a [`Search`](crate::Search) looks for a path. The [crate's front page](crate) says which to
/// pick.
///
/// "Optimal" below is what the outcome will claim. A claim that rests on the heuristic is made
/// only if the heuristic declares itself admissible.
///
/// ```
/// use search_core::Algorithm;
///
/// assert_eq!("idastar".parse(), Ok(Algorithm::IdaStar));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first: the fewest moves. Optimal if all moves cost the same.
    Bfs,
    /// Depth-first, trying a state's first successor first, and no state twice. Finds some path.
    Dfs,
    /// Depth-first to ever greater depths: the fewest moves, in memory that grows with the depth
    /// alone. Optimal if all moves cost the same.
    IterativeDeepening,
    /// Dijkstra's algorithm: the cheapest state first. Optimal.
    UniformCost,
    /// The state with the lowest estimate first. Finds some path, often quickly.
    Greedy,
    /// The lowest cost plus estimate first. Optimal.
    #[default]
    AStar,
    /// A* with the estimate multiplied by a [weight](crate::Search::weight). The path costs at
    /// most that many times the optimum.
    WeightedAStar,
    /// Weighted A* that goes on after its first path, to ever cheaper ones. Optimal if the budget
    /// lets it finish.
    AnytimeAStar,
    /// Depth-first under an ever greater limit on cost plus estimate. Optimal, in memory that
    /// grows with the depth alone; slow if many paths lead to one state, or few cost the same.
    IdaStar,
    /// A* from both ends, which meet in the middle (Holte and others' MM). Optimal. It needs
    /// [`Search::reversible`](crate::Search::reversible), or for closures,
    /// [`Search::both_ways`](crate::Search::both_ways). It ends as soon as either side runs out of states,
    /// so its partial path may stop far short of a goal that is walled in.
    Bidirectional,
    /// Breadth-first, going on from only the [`width`](crate::Search::width) states of each depth
    /// that have the lowest cost plus estimate. It may miss every path.
    Beam,
}

crate::names!(Algorithm, "algorithm", {
    Bfs => "bfs",
    Dfs => "dfs",
    IterativeDeepening => "iterative-deepening",
    UniformCost => "uniform-cost",
    Greedy => "greedy",
    AStar => "astar",
    WeightedAStar => "weighted-astar",
    AnytimeAStar => "anytime-astar",
    IdaStar => "idastar",
    Bidirectional => "bidirectional",
    Beam => "beam",
});

/// Which of two states of equal priority a best-first search expands first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// As a rule, the one that cost more to reach. The slack allows a much faster queue.
    #[default]
    Deepest,
    /// The one that cost more to reach; then last in, first out.
    DeepestLifo,
    /// The one that cost more to reach; then first in, first out.
    DeepestFifo,
}

crate::names!(TieBreak, "tie-break", {
    Deepest => "deepest",
    DeepestLifo => "lifo",
    DeepestFifo => "fifo",
});

#[derive(Clone, Copy, Debug)]
pub struct Settings<C> {
    pub(super) algorithm: Algorithm,
    pub(super) tie_break: TieBreak,
    pub(super) weight: f64,
    pub(super) width: usize,
    pub(super) max_cost: Option<C>,
    pub(super) cycle_check: bool,
    pub(super) transpositions: usize,
    pub(super) short_steps: bool,
    /// Whether IDA*'s only threshold is `max_cost`.
    pub(super) walks_once: bool,
}

impl<C> Default for Settings<C> {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            tie_break: TieBreak::default(),
            weight: 1.5,
            width: 1000,
            max_cost: None,
            cycle_check: true,
            transpositions: 0,
            short_steps: false,
            walks_once: false,
        }
    }
}

impl<C: Cost> Settings<C> {
    pub(super) fn validate(&self) -> Result<(), SearchError> {
        let is_weighted = matches!(
            self.algorithm,
            Algorithm::WeightedAStar | Algorithm::AnytimeAStar
        );
        if !(1.0..f64::INFINITY).contains(&self.weight) {
            Err(SearchError::InvalidWeight)
        } else if is_weighted && C::ZERO.to_number().is_none() {
            Err(SearchError::NotANumber)
        } else {
            Ok(())
        }
    }

    /// Whether a depth-first walk looks at where it has been.
    pub(super) fn is_checked(&self) -> bool {
        self.cycle_check || self.transpositions > 0
    }

    pub(super) fn is_by_depth(&self) -> bool {
        self.algorithm == Algorithm::IterativeDeepening
    }

    /// The greatest cost plus estimate that is kept.
    pub(super) fn ceiling(&self) -> C {
        self.max_cost.unwrap_or(C::MAX)
    }
}
