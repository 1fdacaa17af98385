//! Finding the fewest moves, and proving it.
//!
//! [`solve`] is enough for most uses. A [`Solver`] sets the budget, or picks one of the textbook
//! algorithms to compare.
//!
//! # How the default solver works
//!
//! It searches over *blobs*, not over boards. A blob is a connected set of regions that some moves
//! have fused into one color, and its cost is the number of those moves. Each region is a blob of
//! cost 0, and blobs grow in two ways:
//!
//! - A **repaint** costs 1, and absorbs the neighbors that had the new color at the start.
//! - A **join** unites two blobs of one color that touch or overlap, and adds their costs.
//!
//! A greedy rule gives a first answer, and beam searches improve it. Then exhaustive passes raise
//! the lower bound by one move at a time, until it meets the answer or a pass finds a better one.
//!
//! # Why its proofs hold
//!
//! **Every solution is a way to build a blob.** A move repaints one patch, which fuses with the
//! patches of the new color that it touches. Those that were never tapped are absorbed by the
//! repaint, and each of the others is a join. So if no blob of cost `k` covers an island, no `k`
//! moves solve it. The converse, which Meeks and Scott proved, is not relied on: a blob's moves
//! are replayed by the rules, and thrown away if they fail.
//!
//! **A blob is dropped if another contains it,** has its color and costs no more. Whatever repaint
//! or join the smaller can make, the larger can too, and its result again contains the smaller's.
//!
//! **The cheaper blob of a join** need only be one whose last step was a repaint. If its last step
//! was a join, one of its two parts touches the costlier blob, and joining that part first and then
//! the other gives the same result.
//!
//! **The color bound** is the number of colors outside a blob, other than its own. A blob of cost
//! `b` holds at most `b` starting colors other than its present one, since a repaint adds only the
//! color that it leaves. So a join that costs `b` lowers the count by at most `b`, and a repaint
//! lowers it by at most 1.
//!
//! **The reach bound.** To get to a region, a blob must advance along some path: by repaints that
//! absorb the path's next region, and by joins with blobs that link two regions of it. A table has
//! the least cost of that from each region, in each color, to each other region. It lets every
//! target have its own path and its own moves, so it is never too high. A blob that cannot reach
//! some region with the moves left is dropped. Plain distance would not do, because a move made
//! elsewhere can shorten a distance by 2. For the same reason, the first lower bound is half the
//! distance between two far regions.
//!
//! **Islands** are the parts of a board that blank cells separate. They must all end in one color.
//! An island costs its own optimum in some final colors, and one move more in the others. Bounds
//! are kept for each island and color, and the bound for the whole is the least, over the colors,
//! of their sum. Ending in a color that the island does not have always costs one move more. For in
//! a solution that does so, that color can be replaced by the one that some blob had just before it
//! was painted so, which saves that move.

mod blobs;
mod greedy;
mod island;
mod knowledge;
mod limit;
mod schedule;
mod state;
mod textbook;

pub use search_core::TieBreak;
use search_core::{Budget, Observer, Outcome, Solve, UnknownName, Watch};

pub use limit::LimitWarning;
pub(crate) use schedule::solve as solve_metered;
pub use state::State;
pub use textbook::{Heuristic, Ordering};

use crate::{Move, Position, Puzzle};

/// The nodes that a [`Solver`] expands unless it is given a budget: enough to prove every level of
/// the game, of which the hardest takes several seconds.
pub const DEFAULT_NODE_LIMIT: u64 = 4_000_000;

/// The fewest moves that the default [`Solver`] can find, and whether that is proven.
///
/// ```
/// let puzzle = kami::Puzzle::new([0, 1, 0, 2, 0], [[0, 1], [1, 2], [2, 3], [3, 4]])?;
/// let outcome = kami::solve(&puzzle);
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(2), true));
/// puzzle.check(outcome.solution().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Vec<Move>> {
    Solver::new().solve(puzzle)
}

/// How a [`Solver`] searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The search over blobs that [this module](self) describes.
    #[default]
    Blobs,
    /// Depth-first search over whole boards. It takes the first solution within the move limit.
    Dfs,
    /// Uniform-cost search over whole boards.
    UniformCost,
    /// A* over whole boards.
    AStar,
}

search_core::names!(Algorithm, "algorithm", {
    Blobs => "blobs",
    Dfs => "dfs",
    UniformCost => "uniform-cost",
    AStar => "astar",
});

/// A solver and its settings. It can be used for any number of puzzles.
///
/// The heuristic, the ordering and the tie-break are for the textbook algorithms. Those drop a
/// board whose estimate exceeds the moves left of the puzzle's [limit](Puzzle::move_limit), if it
/// has one, and raise the limit if that leaves no solution.
///
/// ```
/// use kami::solve::{Algorithm, Heuristic, Solver};
/// use kami::{Budget, Puzzle};
///
/// let solver = Solver::new()
///     .algorithm(Algorithm::AStar)
///     .heuristic(Heuristic::ColorCount)
///     .budget(Budget::default().nodes(10_000));
/// let outcome = solver.solve(&Puzzle::new([0, 1, 2, 1], [[0, 1], [1, 2], [2, 3]])?);
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(2), true));
/// # Ok::<(), kami::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    heuristic: Heuristic,
    ordering: Ordering,
    tie_break: TieBreak,
    budget: Budget,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            heuristic: Heuristic::default(),
            ordering: Ordering::default(),
            tie_break: TieBreak::DeepestLifo,
            budget: Budget::default().or_default_limits(DEFAULT_NODE_LIMIT),
        }
    }
}

impl Solve for Solver {
    type Puzzle = Puzzle;
    type Answer = Vec<Move>;
    type Cost = u32;
    type State = State;
    type Position = Position;

    const ALGORITHMS: &'static [&'static str] = Algorithm::NAMES;

    fn with_algorithm(self, name: &str) -> Result<Self, UnknownName> {
        Ok(self.algorithm(name.parse::<Algorithm>()?))
    }

    fn with_budget(self, budget: Budget) -> Self {
        self.budget(budget)
    }

    fn solve(&self, puzzle: &Puzzle) -> Outcome<Vec<Move>> {
        self.solve(puzzle)
    }

    fn solve_observed(
        &self,
        puzzle: &Puzzle,
        observer: impl Observer<State>,
    ) -> Outcome<Vec<Move>> {
        self.solve_observed(puzzle, observer)
    }

    fn answer_in(state: &State) -> Option<Vec<Move>> {
        state.answer().map(Vec::from)
    }

    fn moves(answer: &Vec<Move>) -> Vec<Move> {
        answer.clone()
    }
}

impl Solver {
    /// The default solver, limited to [`DEFAULT_NODE_LIMIT`] nodes and 512 MB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Chooses the textbook algorithms' heuristic.
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.heuristic = heuristic;
        self
    }

    /// Chooses the order in which the textbook algorithms try moves.
    pub fn ordering(mut self, ordering: Ordering) -> Self {
        self.ordering = ordering;
        self
    }

    /// Chooses how uniform-cost search and A* break ties. By default they go to the board with
    /// fewer moves left, and then last in, first out.
    pub fn tie_break(mut self, tie_break: TieBreak) -> Self {
        self.tie_break = tie_break;
        self
    }

    /// Sets the limits. Each call gets the whole budget. `Budget::default().time(limit)` changes one
    /// limit and keeps the others; a budget made from [`Budget::unlimited`] replaces them all.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget.or_default_limits(DEFAULT_NODE_LIMIT);
        self
    }

    /// Solves `puzzle`, or gives the best that the budget allows.
    ///
    /// Every puzzle has a solution. The default algorithm finds one before it counts any node, so
    /// it stops without one only if it is out of time, or canceled, almost at once.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Vec<Move>> {
        self.search(puzzle, Watch::none())
    }

    /// As [`solve`](Self::solve), and with the same outcome, telling `observer` of each state that
    /// is expanded and of each better answer.
    ///
    /// ```
    /// let puzzle = kami::Generator::new().moves(3).generate()?;
    /// let solver = kami::Solver::new().algorithm(kami::solve::Algorithm::AStar);
    /// let mut trace = kami::Trace::new(10);
    /// let _ = solver.solve_observed(&puzzle, &mut trace);
    /// let frames = trace.states().map(|(_, state)| kami::draw::state(&puzzle, state));
    /// assert!((1..=10).contains(&frames.count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_observed(
        &self,
        puzzle: &Puzzle,
        mut observer: impl Observer<State>,
    ) -> Outcome<Vec<Move>> {
        self.search(puzzle, Watch::new(&mut observer))
    }

    fn search(&self, puzzle: &Puzzle, watch: Watch<'_, State>) -> Outcome<Vec<Move>> {
        use search_core::Algorithm as Textbook;
        let meter = &mut self.budget.start();
        let algorithm = match self.algorithm {
            Algorithm::Blobs => return schedule::solve(puzzle, meter, watch),
            Algorithm::Dfs => Textbook::Dfs,
            Algorithm::UniformCost => Textbook::UniformCost,
            Algorithm::AStar => Textbook::AStar,
        };
        textbook::solve(puzzle, algorithm, self, meter, watch)
    }
}
