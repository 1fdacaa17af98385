//! Finding the fewest steps, and proving it where the budget allows.
//!
//! [`solve`] is enough for most uses. A [`Solver`] sets the budget, or picks a textbook algorithm.
//!
//! # How the default solver works
//!
//! 1. [`obstacle`] decides in linear time whether there is a solution.
//! 2. A construction, which fixes and retires one tile at a time, gives one for any board.
//! 3. Beam searches of growing width shorten it.
//! 4. On boards of up to about 40 tiles, IDA* with pattern databases proves it or improves it. On
//!    larger ones, the start's patterns alone give the lower bound.
//!
//! # Why its proofs hold
//!
//! A step changes one tile, so the **count of wrong tiles** is a lower bound.
//!
//! For the **pattern databases**, the tiles are cut into regions. A pattern is one region's colors
//! and the cursor, on one of its tiles or "outside". Only a step onto the region costs 1, and one
//! from outside may give the tile any color. Every real step is such a step for every region, and
//! is paid for by exactly one, so the regions' costs add up to a lower bound. The cursor must end
//! on the color that [`Obstacle::EndColorMissing`] explains. The greatest of several cuts is used.

mod arena;
mod beam;
mod bit_layout;
mod construct;
mod exact;
mod obstacle;
mod packed;
mod patchwork;
mod quick;
mod rank;
mod schedule;
pub(crate) mod space;
mod state;

use search_core::{Budget, Observer, Outcome, Solve, UnknownName, Watch};

pub(crate) use self::arena::Arena;
pub use self::obstacle::{Obstacle, obstacle};
pub use self::state::State;
use self::state::{Best, Subproblem, offer};
use crate::{Direction, Position, Puzzle};

/// The nodes that a [`Solver`] expands unless it is given a budget: a few seconds' work.
pub const DEFAULT_NODE_LIMIT: u64 = 20_000_000;

/// The fewest steps that the default [`Solver`] can find, and whether that is proven.
///
/// ```
/// let puzzle = amado::Generator::new().seed(1).generate()?;
/// let outcome = amado::solve(&puzzle);
/// assert!(outcome.is_optimal());
/// puzzle.check(outcome.solution().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Vec<Direction>> {
    Solver::new().solve(puzzle)
}

/// How a [`Solver`] searches. The informed textbook algorithms use the count of wrong tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The combination that [this module](self) describes.
    #[default]
    Optimal,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search.
    Dfs,
    /// Iterative deepening.
    IterativeDeepening,
    /// Greedy best-first search.
    Greedy,
    /// A*.
    AStar,
    /// A* with a weight of 1.5.
    WeightedAStar,
    /// IDA*.
    IdaStar,
    /// Weighted A* on the 3x3 window round the cursor, again and again, with three random steps
    /// when the window matches or cannot be solved. If that has not won after many rounds, the
    /// construction finishes the board, so it always ends.
    Quick,
    /// The construction alone: about four steps a tile, in linear time.
    Construction,
}

search_core::names!(Algorithm, "algorithm", {
    Optimal => "optimal",
    Bfs => "bfs",
    Dfs => "dfs",
    IterativeDeepening => "iterative-deepening",
    Greedy => "greedy",
    AStar => "astar",
    WeightedAStar => "weighted-astar",
    IdaStar => "idastar",
    Quick => "quick",
    Construction => "construction",
});

/// A solver and its settings. It can be used for any number of puzzles.
///
/// ```
/// use amado::solve::{Algorithm, Solver};
///
/// let puzzle = amado::Generator::new().size(3, 3).generate()?;
/// let outcome = Solver::new().algorithm(Algorithm::Bfs).solve(&puzzle);
/// assert_eq!(outcome.cost(), amado::solve(&puzzle).cost());
/// # Ok::<(), amado::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    seed: u64,
    budget: Budget,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            seed: 0,
            budget: Budget::default().or_default_limits(DEFAULT_NODE_LIMIT),
        }
    }
}

impl Solve for Solver {
    type Puzzle = Puzzle;
    type Answer = Vec<Direction>;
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

    fn solve(&self, puzzle: &Puzzle) -> Outcome<Vec<Direction>> {
        self.solve(puzzle)
    }

    fn solve_observed(
        &self,
        puzzle: &Puzzle,
        observer: impl Observer<State>,
    ) -> Outcome<Vec<Direction>> {
        self.solve_observed(puzzle, observer)
    }

    fn answer_in(state: &State) -> Option<Vec<Direction>> {
        state.answer().map(Vec::from)
    }

    fn moves(answer: &Vec<Direction>) -> Vec<Direction> {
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

    /// Sets the seed of the quick solver's random steps.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the limits. Each call gets the whole budget. `Budget::default().time(limit)` changes one
    /// limit and keeps the others; a budget made from [`Budget::unlimited`] replaces them all.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget.or_default_limits(DEFAULT_NODE_LIMIT);
        self
    }

    /// Solves `puzzle`, or gives the best that the budget allows. Whatever the algorithm, a puzzle
    /// with an [`obstacle`] is reported unsolvable at once.
    ///
    /// The construction counts no nodes, so the default algorithm has an answer under any node limit.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Vec<Direction>> {
        let outcome = self.search(puzzle, Watch::none());
        debug_assert!(
            outcome
                .solution()
                .is_none_or(|moves| puzzle.check(moves).is_ok())
        );
        outcome
    }

    /// As [`solve`](Self::solve), and with the same outcome, telling `observer` of each state that
    /// is expanded and of each better answer.
    ///
    /// ```
    /// let (puzzle, solver) = (amado::Generator::new().generate()?, amado::Solver::new());
    /// let mut trace = amado::Trace::new(10);
    /// let _ = solver.solve_observed(&puzzle, &mut trace);
    /// let frames = trace.states().map(|(_, state)| amado::draw::state(&puzzle, state));
    /// assert!((1..=10).contains(&frames.count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_observed(
        &self,
        puzzle: &Puzzle,
        mut observer: impl Observer<State>,
    ) -> Outcome<Vec<Direction>> {
        self.search(puzzle, Watch::new(&mut observer))
    }

    fn search(&self, puzzle: &Puzzle, watch: Watch<'_, State>) -> Outcome<Vec<Direction>> {
        use search_core::Algorithm as Textbook;
        let meter = &mut self.budget.start();
        let Ok(arena) = &obstacle::solvable_arena(puzzle) else {
            return Outcome::unsolvable(meter.stats());
        };
        let mut best = Best::new(watch);
        best.raise_bound(arena.wrong_tiles(), meter);
        let textbook = match self.algorithm {
            Algorithm::Bfs => Textbook::Bfs,
            Algorithm::Dfs => Textbook::Dfs,
            Algorithm::IterativeDeepening => Textbook::IterativeDeepening,
            Algorithm::Greedy => Textbook::Greedy,
            Algorithm::AStar => Textbook::AStar,
            Algorithm::WeightedAStar => Textbook::WeightedAStar,
            Algorithm::IdaStar => Textbook::IdaStar,
            Algorithm::Optimal => {
                let ending = schedule::solve(arena, meter, &mut best);
                return best.into_outcome(ending.err(), meter);
            }
            Algorithm::Quick | Algorithm::Construction => {
                let found = match self.algorithm {
                    Algorithm::Quick => quick::solve(arena, self.seed, meter, best.watch()),
                    _ => construct::solve(arena, meter, best.watch()),
                };
                let ending = found.map(|moves| offer(&mut best, arena, moves, meter));
                return best.into_outcome(ending.err(), meter);
            }
        };
        // This outcome is returned as it is, since it may hold a partial path.
        let outcome = space::search(Subproblem::whole(arena, 0), textbook, meter, best.watch());
        if let Some(moves) = outcome.solution() {
            offer(&mut best, arena, moves.clone(), meter);
        }
        outcome
    }
}
