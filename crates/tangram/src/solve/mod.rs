//! Placing the pieces.
//!
//! **Classic.** The outline is fitted with straight edges. Every convex corner of what is still
//! uncovered must hold a corner of some piece, flush with one of its sides, so the search fills the
//! corner with the fewest choices first. That needs no lattice, and so holes, separate parts and
//! free angles are no special cases. The pieces are then snapped into exact contact, and the answer
//! is judged by the [rules](crate::Position). If the first reading of the outline fails, looser
//! ones are tried. A search within a tolerance proves nothing by failing, so a figure that the
//! pieces cannot make is [`Stop::Incomplete`](crate::Stop::Incomplete), with the closest fit as its
//! [partial](Outcome::partial) answer.
//!
//! **Thirteen.** An exact cover of the cells, so an unsolvable board is proven so, often by an
//! [`obstacle`] alone. The cell or piece with the fewest choices is taken first, and jagged pieces are
//! tried before plain ones. Counting different pieces tries one of them in only one of each set of places
//! that the board's symmetries exchange. Counting copies remembers what is left to cover.
//!
//! **Any shape.** Many short annealings, of which the best are heated and cooled again until the
//! budget is spent.

mod anneal;
mod best;
mod classic;
mod closeness;
mod corners;
mod count;
mod figure;
mod landscape;
mod polish;
mod sketch;
mod state;
mod textbook;
mod tiling;

use rand::SeedableRng;
use search_core::sampling::Random;
use search_core::{Budget, Meter, Observer, Outcome, Solve, UnknownName, Watch};

use self::best::Best;
use self::figure::Figure;
use self::tiling::{Stock, Tiler};
use crate::{Fit, Mode, Placement, Position, Puzzle};

pub use closeness::Closeness;
#[cfg(feature = "picture")]
pub(crate) use closeness::{is_angular, rough_outline};
pub use count::{BigCount, Count, NotABoard};
pub use state::State;
pub use tiling::{Obstacle, obstacle};

/// The nodes that a [`Solver`] expands on a figure unless it is given a budget. Annealing uses all
/// of them, as it does when its budget limits neither time nor nodes.
pub const DEFAULT_NODE_LIMIT: u64 = 8_000_000;
/// The same on a board: enough to count the tilings of any with the thirteen.
pub const BOARD_NODE_LIMIT: u64 = 2_000_000_000;

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Fills the corner with the fewest choices first. The default for classic figures.
    Corners,
    /// Covers the cell with the fewest choices first, and the last ones in order. The default for boards.
    ExactCover,
    /// Simulated annealing. The default for any shape.
    Annealing,
    /// The depth-first search of `Wuziyi616/Artificial_Intelligence_Project1`. It takes the pieces
    /// in their set's order and tries each at every corner. For any shape the pieces have 80% of
    /// the figure's area and may overhang, and the best of the first ten fits wins. On a board it
    /// places the square first, and gives up whenever a part's area cannot be filled.
    Dfs,
    /// Adds one piece at a time against a corner or an edge, and keeps the layouts of best IoU.
    Beam,
}

search_core::names!(Algorithm, "algorithm", {
    Corners => "corners",
    ExactCover => "exact-cover",
    Annealing => "annealing",
    Dfs => "dfs",
    Beam => "beam",
});

impl Algorithm {
    /// The algorithms that work in a mode, its default first.
    pub fn for_mode(mode: Mode) -> &'static [Self] {
        match mode {
            Mode::Classic => &[Self::Corners, Self::Dfs, Self::Annealing],
            Mode::Thirteen => &[Self::ExactCover, Self::Dfs],
            Mode::Any => &[Self::Annealing, Self::Dfs, Self::Beam],
        }
    }
}

/// Pieces placed on a figure: rigid, at one scale, and not overlapping.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Arrangement {
    placements: Vec<Placement>,
    fit: Fit,
}

impl Arrangement {
    /// The pieces and their poses.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The IoU with the figure as drawn, and the depth of the worst mismatch in the pieces' unit.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// The length in the figure of the pieces' unit: the small triangle's leg, or a cell.
    pub fn unit(&self) -> f64 {
        self.placements
            .first()
            .map_or(0.0, |first| first.pose.scale)
    }

    fn cost(&self) -> f64 {
        1.0 - self.fit.iou
    }
}

/// Places the pieces with a default [`Solver`]. The outcome's cost is one less the IoU.
///
/// A classic figure that is made to within a pixel costs nothing, and so is optimal. So is any tiling of
/// a board.
///
/// ```
/// use tangram::{Status, Stop};
///
/// let strip: tangram::Puzzle = "outline 0,0 8,0 8,1 0,1".parse()?;
/// let outcome = tangram::solve(&strip);
/// assert_eq!(outcome.status(), Status::Stopped(Stop::Incomplete)); // no fit
/// assert!(outcome.partial().unwrap().fit().depth > 0.1);
/// # Ok::<(), tangram::ParseError>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome<Arrangement, f64> {
    Solver::new().solve(puzzle)
}

/// A short search of a classic puzzle, which is enough to tell whether the pieces come near it. It
/// is shorter still if the fit `must_be_exact`.
#[cfg(feature = "picture")]
pub(crate) fn glance(puzzle: &Puzzle, must_be_exact: bool) -> Outcome<Arrangement, f64> {
    let position = Position::new(puzzle);
    let (mut meter, mut best) = (Budget::unlimited().start(), Best::new(Watch::none()));
    let figure = Figure::new(&position);
    let ending = classic::glance(&figure, must_be_exact, &mut meter, &mut best);
    best.into_outcome(puzzle, ending.err(), &mut meter)
}

/// A reusable solver with settings.
///
/// ```
/// use tangram::{Budget, Solver};
///
/// let heart = tangram::samples::get("heart").unwrap();
/// let outcome = Solver::new().budget(Budget::default().nodes(200_000)).solve(&heart);
/// assert!(outcome.solution().unwrap().fit().iou > 0.8);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    algorithm: Option<Algorithm>,
    budget: Budget,
    seed: u64,
    detail: f64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solve for Solver {
    type Puzzle = Puzzle;
    type Answer = Arrangement;
    type Cost = f64;
    type State = State;
    type Position = Position;

    const ALGORITHMS: &'static [&'static str] = Algorithm::NAMES;

    fn algorithms_for(puzzle: &Puzzle) -> Vec<&'static str> {
        let suited = Algorithm::for_mode(puzzle.mode()).iter();
        suited.map(|algorithm| algorithm.name()).collect()
    }

    fn with_algorithm(self, name: &str) -> Result<Self, UnknownName> {
        Ok(self.algorithm(name.parse::<Algorithm>()?))
    }

    fn with_budget(self, budget: Budget) -> Self {
        self.budget(budget)
    }

    fn solve(&self, puzzle: &Puzzle) -> Outcome<Arrangement, f64> {
        self.solve(puzzle)
    }

    fn solve_observed(
        &self,
        puzzle: &Puzzle,
        observer: impl Observer<State, f64>,
    ) -> Outcome<Arrangement, f64> {
        self.solve_observed(puzzle, observer)
    }

    fn answer_in(state: &State) -> Option<Arrangement> {
        state.answer().cloned()
    }

    fn moves(answer: &Arrangement) -> Vec<Placement> {
        answer.placements.clone()
    }
}

impl Solver {
    /// Each mode's default algorithm and node limit, and 512 MB.
    pub fn new() -> Self {
        Self {
            algorithm: None,
            budget: Budget::default(),
            seed: 0,
            detail: 0.0,
        }
    }

    /// Chooses the algorithm. In a mode that it is not [meant for](Algorithm::for_mode), that
    /// mode's default runs.
    pub fn algorithm(mut self, algorithm: impl Into<Option<Algorithm>>) -> Self {
        self.algorithm = algorithm.into();
        self
    }

    /// Sets the limits. Each call gets the whole budget. `Budget::default().time(limit)` changes one
    /// limit and keeps the others; a budget made from [`Budget::unlimited`] replaces them all.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Seeds the random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// For any shape, counts thin parts such as legs and tails `1 + detail` times, at some cost in
    /// IoU. From 0, the default, to 10; try 1.
    pub fn detail(mut self, detail: f64) -> Self {
        self.detail = if detail > 0.0 { detail.min(10.0) } else { 0.0 };
        self
    }

    /// Places the pieces. The outcome's cost is one less the IoU.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Arrangement, f64> {
        self.finish(&Position::new(puzzle))
    }

    /// As [`solve`](Self::solve), and with the same outcome, telling `observer` of each state that
    /// is expanded and of each better answer.
    ///
    /// ```
    /// let (puzzle, solver) = (tangram::samples::get("fish").unwrap(), tangram::Solver::new());
    /// let mut trace = tangram::Trace::new(10);
    /// let _ = solver.solve_observed(&puzzle, &mut trace);
    /// let frames = trace.states().map(|(_, state)| tangram::draw::state(&puzzle, state));
    /// assert!((1..=10).contains(&frames.count()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_observed(
        &self,
        puzzle: &Puzzle,
        mut observer: impl Observer<State, f64>,
    ) -> Outcome<Arrangement, f64> {
        self.search(&Position::new(puzzle), Watch::new(&mut observer))
    }

    /// Places the pieces that are left. Those already down stay, and come first in the answer.
    pub fn finish(&self, position: &Position) -> Outcome<Arrangement, f64> {
        self.search(position, Watch::none())
    }

    fn search(
        &self,
        position: &Position,
        watch: Watch<'_, State, f64>,
    ) -> Outcome<Arrangement, f64> {
        let mode = position.puzzle().mode();
        let (mut meter, mut best) = (self.start(mode), Best::new(watch));
        if position.is_solved() {
            best.offer(position.puzzle(), position.moves().to_vec(), &mut meter);
            return best.into_outcome(position.puzzle(), None, &mut meter);
        }
        let algorithm = self.algorithm_in(mode);
        if let Some(stock) = Stock::new(position) {
            return match stock.map(|stock| Tiler::new(position, stock, algorithm, &mut meter)) {
                Ok(Ok(tiler)) => tiler.solve(&mut meter, best),
                Ok(Err(stop)) => best.into_outcome(position.puzzle(), Some(stop), &mut meter),
                Err(_) => Outcome::unsolvable(meter.stats()),
            };
        }
        let (figure, random) = (Figure::new(position), &mut Random::seed_from_u64(self.seed));
        if figure.free_pieces().next().is_none() {
            best.offer(position.puzzle(), position.moves().to_vec(), &mut meter);
            return best.into_outcome(position.puzzle(), None, &mut meter);
        }
        if let Err(stop) = meter.reserve(figure.working_bytes()) {
            return best.into_outcome(position.puzzle(), Some(stop), &mut meter);
        }
        let ending = match algorithm {
            Algorithm::Beam => textbook::beam(&figure, &mut meter, &mut best),
            Algorithm::Dfs => textbook::depth_first(&figure, &mut meter, &mut best),
            Algorithm::Annealing => {
                anneal::search(&figure, self.detail, random, &mut meter, &mut best)
            }
            _ => classic::search(&figure, random, &mut meter, &mut best),
        };
        best.into_outcome(position.puzzle(), ending.err(), &mut meter)
    }

    fn algorithm_in(&self, mode: Mode) -> Algorithm {
        let choices = Algorithm::for_mode(mode);
        self.algorithm
            .filter(|chosen| choices.contains(chosen))
            .unwrap_or(choices[0])
    }

    fn start(&self, mode: Mode) -> Meter {
        let nodes = if mode == Mode::Thirteen {
            BOARD_NODE_LIMIT
        } else {
            DEFAULT_NODE_LIMIT
        };
        self.budget.clone().or_default_limits(nodes).start()
    }
}
