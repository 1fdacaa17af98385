//! Finding the fewest moves, and proving it.
//!
//! [`solve`] is enough for most uses. A [`Solver`] sets the budget, asks whether
//! [some number of moves](Solver::within) is enough, or picks another algorithm to compare.
//!
//! # How the default solver works
//!
//! The board becomes a graph of one-color regions. A state is the set of regions that are
//! *reached*: flooded, or touching the flood. Playing a color adds the neighbors of the reached
//! regions of that color.
//!
//! Every color outside the first flood needs a last move, so those are counted in advance. A color
//! whose regions are all reached is then played at once, for free, and the search runs over the
//! other, *paid*, moves alone, a layer for each.
//!
//! A beam search gives an answer. An exhaustive pass for one move fewer then proves it or improves
//! it. If that pass grows too large, the solver takes turns between wider beams and passes that raise
//! the lower bound. A beam keeps the states with the least sum of squared
//! distances to the regions.
//!
//! # Why its proofs hold
//!
//! **More is never worse.** If one state contains another, it still does after both play the same
//! color. So a state within another of its layer is dropped, and a free move is never put off.
//!
//! **The bound** is Aaron Puchert's. It counts color-blind moves, each of which adds the neighbors
//! of every reached region, with the free moves between them. A blind move does all that any real
//! one can, so the count is never too high. It is computed for 512 states at once, with a bit for
//! each.

mod astar;
mod batch;
mod bound;
mod graph;
mod greedy;
mod problem;
mod schedule;
mod searcher;
mod setup;
mod state;

use search_core::{Budget, Incumbent, Meter, Observer, Outcome, Solve, Stop, UnknownName, Watch};

use crate::{Color, Position, Puzzle};
use graph::Graph;
use schedule::Plan;
pub(crate) use setup::Setup;
pub use state::State;

/// The nodes that a [`Solver`] expands unless it is given a budget: enough to prove boards of 24 by
/// 24 in six colors.
pub const DEFAULT_NODE_LIMIT: u64 = 10_000_000;

/// The fewest moves that the default [`Solver`] can find, and whether that is proven.
///
/// ```
/// let puzzle = color_flood::Puzzle::new([[0, 1, 2], [1, 2, 0]])?;
/// let outcome = color_flood::solve(&puzzle);
/// assert_eq!(outcome.solution().unwrap(), &[1, 2, 0]);
/// assert!(outcome.is_optimal());
/// # Ok::<(), color_flood::PuzzleError>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Vec<Color>> {
    Solver::new().solve(puzzle)
}

/// How a [`Solver`] searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The search that [this module](self) describes.
    #[default]
    Layered,
    /// Always the color that gains the most cells, and of equals the lowest. It counts no nodes.
    Greedy,
    /// One beam search, of the solver's [width](Solver::width).
    Beam,
    /// A* over sets of flooded regions, with Puchert's bound.
    AStar,
}

search_core::names!(Algorithm, "algorithm", {
    Layered => "layered",
    Greedy => "greedy",
    Beam => "beam",
    AStar => "astar",
});

/// A solver and its settings. It can be used for any number of puzzles.
///
/// ```
/// use color_flood::{Budget, Generator, Solver};
///
/// let puzzle = Generator::new().size(18, 18).generate()?;
/// let outcome = Solver::new().budget(Budget::default().nodes(100)).solve(&puzzle);
/// assert!(outcome.lower_bound() < outcome.cost().unwrap()); // an answer, but no proof
/// # Ok::<(), color_flood::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    width: usize,
    pub(crate) budget: Budget,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            width: 64,
            budget: Budget::default().or_default_limits(DEFAULT_NODE_LIMIT),
        }
    }
}

impl Solve for Solver {
    type Puzzle = Puzzle;
    type Answer = Vec<Color>;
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

    fn solve(&self, puzzle: &Puzzle) -> Outcome<Vec<Color>> {
        self.solve(puzzle)
    }

    fn solve_observed(
        &self,
        puzzle: &Puzzle,
        observer: impl Observer<State>,
    ) -> Outcome<Vec<Color>> {
        self.solve_observed(puzzle, observer)
    }

    fn answer_in(state: &State) -> Option<Vec<Color>> {
        state.answer().map(Vec::from)
    }

    fn moves(answer: &Vec<Color>) -> Vec<Color> {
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

    /// Sets the width of [`Algorithm::Beam`]: 64 by default.
    pub fn width(mut self, width: usize) -> Self {
        self.width = width;
        self
    }

    /// Sets the limits. Each call gets the whole budget. `Budget::default().time(limit)` changes one
    /// limit and keeps the others; a budget made from [`Budget::unlimited`] replaces them all.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget.or_default_limits(DEFAULT_NODE_LIMIT);
        self
    }

    /// Solves `puzzle`, or gives the best that the budget allows, with a lower bound.
    ///
    /// Only [`Algorithm::AStar`] can stop with no answer. The others fall back on the greedy rule,
    /// unless the board has over 32,768 cells and the budget does not allow even that.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Vec<Color>> {
        self.search(puzzle, None, &mut self.budget.start(), Watch::none())
    }

    /// As [`solve`](Self::solve), and with the same outcome, telling `observer` of each state that
    /// is expanded and of each better answer.
    ///
    /// ```
    /// let (puzzle, solver) = (color_flood::Generator::new().generate()?, color_flood::Solver::new());
    /// let mut trace = color_flood::Trace::new(10);
    /// let _ = solver.solve_observed(&puzzle, &mut trace);
    /// let frames = trace.states().map(|(_, state)| color_flood::draw::state(&puzzle, state));
    /// assert!((1..=10).contains(&frames.count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_observed(
        &self,
        puzzle: &Puzzle,
        mut observer: impl Observer<State>,
    ) -> Outcome<Vec<Color>> {
        self.search(
            puzzle,
            None,
            &mut self.budget.start(),
            Watch::new(&mut observer),
        )
    }

    /// Whether `puzzle` can be won in at most `moves` moves. That is often much quicker to tell
    /// than the fewest.
    ///
    /// The outcome is *solved*, with a solution that short; *unsolvable*, if it is proven that
    /// there is none; or *stopped*, with the best longer one as its [partial](Outcome::partial).
    ///
    /// ```
    /// use color_flood::{Puzzle, Solver, Status};
    ///
    /// let puzzle = Puzzle::new([[0, 1, 2], [1, 2, 0]])?;
    /// assert_eq!(Solver::new().within(&puzzle, 3).status(), Status::Solved);
    /// assert_eq!(Solver::new().within(&puzzle, 2).status(), Status::Unsolvable);
    /// # Ok::<(), color_flood::PuzzleError>(())
    /// ```
    pub fn within(&self, puzzle: &Puzzle, moves: u32) -> Outcome<Vec<Color>> {
        let outcome = self.search(puzzle, Some(moves), &mut self.budget.start(), Watch::none());
        let (lower_bound, stats) = (outcome.lower_bound(), outcome.stats());
        if outcome.cost().is_some_and(|cost| cost <= moves) {
            outcome
        } else if lower_bound > moves {
            Outcome::unsolvable(stats)
        } else {
            let stop = outcome.stop().unwrap_or(Stop::Incomplete);
            Outcome::stopped(stop, outcome.into_solution(), lower_bound, stats)
        }
    }

    /// Solves on a meter that may be shared. With `enough`, it may end as soon as it is known
    /// whether that many moves will do.
    pub(crate) fn search(
        &self,
        puzzle: &Puzzle,
        enough: Option<u32>,
        meter: &mut Meter,
        watch: Watch<'_, State>,
    ) -> Outcome<Vec<Color>> {
        let mut best = Incumbent::new(watch);
        let stop = self.run(puzzle, enough, &mut best, meter).err();
        best.into_outcome(stop, meter)
    }

    fn run(
        &self,
        puzzle: &Puzzle,
        enough: Option<u32>,
        best: &mut Best<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let graph = &Graph::new(puzzle, &mut Setup::new(puzzle.colors().len(), meter))?;
        // A small board's graph is made even if there is no room for it.
        let _ = meter.reserve(graph.bytes().min(meter.memory_left()));
        best.raise_bound(graph.plain_bound(), meter);
        match self.algorithm {
            Algorithm::Layered => schedule::solve(graph, Plan::Prove { enough }, best, meter),
            Algorithm::Beam => schedule::solve(graph, Plan::Beam(self.width), best, meter),
            Algorithm::AStar => astar::solve(graph, enough, best, meter),
            Algorithm::Greedy => {
                let moves = greedy::most_cells(graph, meter, best.watch())?;
                offer(best, graph, moves, meter);
                Ok(())
            }
        }
    }
}

/// The shortest solution so far, and the lower bound, both in whole moves: paid and free.
type Best<'w> = Incumbent<'w, Vec<Color>, State>;

fn offer(best: &mut Best<'_>, graph: &Graph, moves: Vec<Color>, meter: &mut Meter) {
    let cost = moves.len() as u32;
    best.offer(moves, cost, meter, |moves| State::solved(graph, moves));
}
