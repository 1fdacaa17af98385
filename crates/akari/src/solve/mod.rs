//! Solving, listing and counting.

mod count;
mod crowding;
mod learning;
mod model;
mod solution;
mod state;
mod textbook;
mod variables;

use num_bigint::BigUint;
use search_core::constraint::Order;
use search_core::{Budget, Incumbent, Meter, Observer, Outcome, Solve, UnknownName, Watch};

pub(crate) use learning::Search;
pub use solution::{Solution, Solutions, Uniqueness};
use state::Explored;
pub use state::State;

use crate::{Cell, Move, Position, Puzzle};

/// The decisions that a [`Solver`] makes unless it is given a budget.
pub const DEFAULT_NODE_LIMIT: u64 = 20_000_000;
/// The same for the textbook searches, whose nodes are placements.
pub const TEXTBOOK_NODE_LIMIT: u64 = 100_000;

/// Solves a puzzle, and finds out whether the solution is the only one.
///
/// ```
/// let puzzle: akari::Puzzle = "5x3:g2Ba11c".parse()?;
/// let solution = akari::solve(&puzzle).into_solution().unwrap();
/// puzzle.check(solution.bulbs())?;
/// assert!(solution.is_unique());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Solution, ()> {
    Solver::new().solve(puzzle)
}

/// A way to solve a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Clause learning on runs of white cells, with matching. Only this one decides uniqueness.
    #[default]
    Learning,
    /// Tries each clue's configurations of bulbs, and then bulbs in the cells that are still dark.
    Backtracking,
    /// Backtracking that applies the direct rules before the search and after each placement.
    ForwardChecking,
}

search_core::names!(Algorithm, "algorithm", {
    Learning => "learning",
    Backtracking => "backtracking",
    ForwardChecking => "forward-checking",
});

impl Algorithm {
    fn default_node_limit(self) -> u64 {
        match self {
            Self::Learning => DEFAULT_NODE_LIMIT,
            Self::Backtracking | Self::ForwardChecking => TEXTBOOK_NODE_LIMIT,
        }
    }
}

/// A solver with settings, to use on any number of puzzles.
///
/// ```
/// use akari::{Algorithm, Order, Solver, Status};
///
/// let solver = Solver::new().algorithm(Algorithm::ForwardChecking).ordering(Order::MostConstrained);
/// let outcome = solver.solve(&"_____\n__2W_\n11___".parse()?);
/// assert_eq!(outcome.status(), Status::Solved);
/// # Ok::<(), akari::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    order: Order,
    budget: Budget,
}

impl Solve for Solver {
    type Puzzle = Puzzle;
    type Answer = Solution;
    type Cost = ();
    type State = State;
    type Position = Position;

    const ALGORITHMS: &'static [&'static str] = Algorithm::NAMES;

    fn with_algorithm(self, name: &str) -> Result<Self, UnknownName> {
        Ok(self.algorithm(name.parse::<Algorithm>()?))
    }

    fn with_budget(self, budget: Budget) -> Self {
        self.budget(budget)
    }

    fn solve(&self, puzzle: &Puzzle) -> Outcome<Solution, ()> {
        self.solve(puzzle)
    }

    fn solve_observed(
        &self,
        puzzle: &Puzzle,
        observer: impl Observer<State, ()>,
    ) -> Outcome<Solution, ()> {
        self.solve_observed(puzzle, observer)
    }

    fn answer_in(state: &State) -> Option<Solution> {
        state.answer().cloned()
    }

    fn moves(answer: &Solution) -> Vec<Move> {
        answer.bulbs().iter().copied().map(Move::bulb).collect()
    }
}

impl Solver {
    /// The default solver, limited to [`DEFAULT_NODE_LIMIT`] nodes and 512 MB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm of [`solve`](Self::solve). The other methods always use the default.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Chooses how the textbook searches sort clues and cells; [`Order::Hybrid`] by default.
    pub fn ordering(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Sets the limits. Each call gets the whole budget. `Budget::default().time(limit)` changes one
    /// limit and keeps the others; a budget made from [`Budget::unlimited`] replaces them all.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Finds a solution, or proves that there is none.
    ///
    /// If the budget runs out in the search for a second solution, the outcome is solved, its
    /// uniqueness is unknown, and [`Outcome::stop`] has the reason.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Solution, ()> {
        self.search(puzzle, Watch::none())
    }

    /// As [`solve`](Self::solve), and with the same outcome, telling `observer` of each state that
    /// is expanded and of the first solution.
    ///
    /// ```
    /// let (puzzle, solver) = ("___\n___".parse()?, akari::Solver::new());
    /// let mut trace = akari::Trace::new(10);
    /// let _ = solver.solve_observed(&puzzle, &mut trace);
    /// let frames = trace.states().map(|(_, state)| akari::draw::state(&puzzle, state));
    /// assert!((1..=10).contains(&frames.count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_observed(
        &self,
        puzzle: &Puzzle,
        mut observer: impl Observer<State, ()>,
    ) -> Outcome<Solution, ()> {
        self.search(puzzle, Watch::new(&mut observer))
    }

    fn search(&self, puzzle: &Puzzle, watch: Watch<'_, State, ()>) -> Outcome<Solution, ()> {
        let mut meter = self.start(self.algorithm);
        let mut best = Incumbent::without_cost(watch);
        // Only clause learning can go on to look for a second solution.
        let mut search = None;
        let first = match self.algorithm {
            Algorithm::Learning => Search::new(puzzle, &[], &mut meter)
                .and_then(|new| search.insert(new).next_watched(&mut meter, best.watch())),
            Algorithm::Backtracking => {
                textbook::search(puzzle, self.order, false, &mut meter, best.watch())
            }
            Algorithm::ForwardChecking => {
                textbook::search(puzzle, self.order, true, &mut meter, best.watch())
            }
        };
        let Ok(Some(bulbs)) = first else {
            return best.into_outcome(first.err(), &meter);
        };
        let uniqueness = Uniqueness::Unknown;
        best.offer(Solution { bulbs, uniqueness }, (), &mut meter, |first| {
            State(Explored::Answer(first.clone()))
        });
        let second = search.map(|mut search| search.next_watched(&mut meter, best.watch()));
        let outcome = best.into_outcome(None, &meter);
        match second {
            Some(Ok(other)) => outcome.map(|first| Solution {
                uniqueness: compare(&first.bulbs, other),
                ..first
            }),
            Some(Err(stop)) => outcome.cut_short(stop),
            None => outcome,
        }
    }

    /// Lists the solutions lazily. One budget covers the whole list, and its clock runs only while one is sought.
    ///
    /// ```
    /// let empty = "___\n___\n___".parse()?;
    /// let all: Result<Vec<_>, _> = akari::Solver::new().solutions(&empty).collect();
    /// assert_eq!(all?.len(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        let mut meter = self.meter();
        let search = Some(Search::new(puzzle, &[], &mut meter));
        meter.pause();
        Solutions { search, meter }
    }

    /// Counts the solutions exactly, without listing them. A count of 0 is an unsolvable outcome.
    ///
    /// ```
    /// let empty = "https://puzz.link/p?akari/8/8/".parse()?;
    /// let count = akari::Solver::new().count(&empty).into_solution();
    /// assert_eq!(count, Some(40_320u32.into()));
    /// # Ok::<(), akari::ParseError>(())
    /// ```
    pub fn count(&self, puzzle: &Puzzle) -> Outcome<BigUint, ()> {
        let mut meter = self.meter();
        match count::count(puzzle, &mut meter) {
            Ok(count) if count == BigUint::ZERO => Outcome::unsolvable(meter.stats()),
            Ok(count) => Outcome::solved(count, (), (), meter.stats()),
            Err(stop) => Outcome::stopped(stop, None, (), meter.stats()),
        }
    }

    /// Starts the budget for work by the default algorithm.
    pub(crate) fn meter(&self) -> Meter {
        self.start(Algorithm::default())
    }

    fn start(&self, algorithm: Algorithm) -> Meter {
        let nodes = algorithm.default_node_limit();
        self.budget.clone().or_default_limits(nodes).start()
    }
}

/// What the search for a second solution, which found `other`, says about the first.
pub(crate) fn compare(bulbs: &[Cell], other: Option<Vec<Cell>>) -> Uniqueness {
    let Some(other) = other else {
        return Uniqueness::Unique;
    };
    // No solution lies within another: the extra bulb would stand in the light.
    let differing = bulbs.iter().find(|cell| other.binary_search(cell).is_err());
    differing.map_or(Uniqueness::Unknown, |&differs_at| Uniqueness::Several {
        differs_at,
        other,
    })
}
