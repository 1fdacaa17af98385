//! New boards whose shortest solution has a chosen length.

mod shape;

use std::cmp::Ordering;

use rand::{RngExt, SeedableRng};
use search_core::sampling::Random;
use search_core::{Budget, Distances, Meter, Stop, Watch};

use self::shape::Shape;
use crate::solve::solve_metered;
use crate::{Cell, Grid, Puzzle};

/// The node limits that are tried in turn on a board. One that outlasts the last is passed over.
const EFFORTS: [u64; 3] = [0, 300, 100_000];
/// A board is given up after this many shapes in a row that did not make it harder.
const PATIENCE: u32 = 2000;
/// The nodes that the work on one board may take, unless a budget is given.
const DEFAULT_NODE_LIMIT: u64 = 10_000_000;
/// A level with less paper than this looks bare.
const LEAST_CELLS: usize = Grid::CELLS / 2;

/// Why no board was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The number of moves is not from 1 to [`Generator::MAX_MOVES`].
    #[error("a board can be made for 1 to {most} moves, not {0}", most = Generator::MAX_MOVES)]
    Moves(u32),
    /// There are fewer than two colors, or more than the moves can remove.
    #[error("a board of {moves} moves can have 2 to {most} colors, not {colors}")]
    Colors {
        /// The moves asked for.
        moves: u32,
        /// The colors asked for.
        colors: usize,
        /// The most that are possible.
        most: usize,
    },
    /// The budget ended first.
    #[error("no board of that many moves was found: {0}")]
    Stopped(Stop),
}

/// Makes boards of triangles, with left and right in mirror image.
///
/// It lays one random shape over another, and keeps each that makes the board harder without passing
/// the optimum asked for. The same settings and node limit give the same board.
///
/// ```
/// let puzzle = kami::Generator::new().moves(5).colors(3).seed(7).generate()?;
/// let outcome = kami::solve(&puzzle);
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(5), true));
/// # Ok::<(), kami::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    moves: u32,
    colors: Option<usize>,
    blanks: Option<bool>,
    seed: u64,
    budget: Budget,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            moves: 6,
            colors: None,
            blanks: None,
            seed: 0,
            budget: Budget::default().or_default_limits(DEFAULT_NODE_LIMIT),
        }
    }
}

impl Generator {
    /// The longest optimum that can be asked for.
    pub const MAX_MOVES: u32 = 17;
    /// The most colors that can be asked for.
    pub const MAX_COLORS: usize = 8;

    /// A generator of six-move boards, limited to ten million nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the length of the shortest solution, which is also the board's move limit.
    pub fn moves(mut self, moves: u32) -> Self {
        self.moves = moves;
        self
    }

    /// Sets the number of colors. By default it is 2 to 5, rising with the moves.
    pub fn colors(mut self, colors: impl Into<Option<usize>>) -> Self {
        self.colors = colors.into();
        self
    }

    /// Sets whether the board has blank cells, and so perhaps islands. By default it has them only
    /// above 10 moves, as a full board that takes so many is slow to find and to prove.
    pub fn blanks(mut self, blanks: impl Into<Option<bool>>) -> Self {
        self.blanks = blanks.into();
        self
    }

    /// Sets the seed. Within a release, the same seed and settings give the same puzzle.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the limits on the work for one board; by default, ten million nodes and 512 MB.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget.or_default_limits(DEFAULT_NODE_LIMIT);
        self
    }

    /// Makes the board.
    ///
    /// # Errors
    /// If the moves or the colors are out of range, or the budget ends first. Many moves with few
    /// colors take longest.
    pub fn generate(&self) -> Result<Puzzle, GenerateError> {
        let moves = self.moves;
        if !(1..=Self::MAX_MOVES).contains(&moves) {
            return Err(GenerateError::Moves(moves));
        }
        let colors = self.colors.unwrap_or(match moves {
            1 => 2,
            2..=4 => 3,
            5..=8 => 4,
            _ => 5,
        });
        let most = Self::MAX_COLORS.min(moves as usize + 1);
        if !(2..=most).contains(&colors) {
            return Err(GenerateError::Colors {
                moves,
                colors,
                most,
            });
        }
        let (rng, meter) = (
            &mut Random::seed_from_u64(self.seed),
            &mut self.budget.start(),
        );
        loop {
            if let Some(puzzle) = self
                .attempt(colors, rng, meter)
                .map_err(GenerateError::Stopped)?
            {
                return Ok(puzzle.with_move_limit(moves));
            }
        }
    }

    fn attempt(
        &self,
        colors: usize,
        rng: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Puzzle>, Stop> {
        let (mut grid, mut merit, mut failures) = (Grid::from_fn(|_| Some(0)), 0.0, 0);
        while failures < PATIENCE {
            failures += 1;
            meter.expand()?;
            let next = self.vary(&grid, colors, rng);
            let paper = Cell::all().filter(|&cell| next[cell].is_some()).count();
            let Some(puzzle) = Puzzle::from_grid(&next)
                .ok()
                .filter(|_| paper >= LEAST_CELLS)
            else {
                continue;
            };
            let next_merit = difficulty(&puzzle);
            if next_merit <= merit {
                continue;
            }
            let Some(order) = self
                .compare_optimum(&puzzle, meter)
                .filter(|order| order.is_le())
            else {
                continue;
            };
            let is_complete = puzzle.distinct_colors().len() == colors
                && self.has_blanks() == (paper < Grid::CELLS);
            // With a region for each move and no more, any order of moves would do.
            if order.is_eq() && is_complete && puzzle.colors().len() > 2 * self.moves as usize {
                return Ok(Some(puzzle));
            }
            (grid, merit, failures) = (next, next_merit, 0);
        }
        Ok(None)
    }

    /// How the puzzle's optimum compares with the one asked for, if that is quick to tell.
    fn compare_optimum(&self, puzzle: &Puzzle, meter: &mut Meter) -> Option<Ordering> {
        EFFORTS.into_iter().find_map(|nodes| {
            let outcome = meter.at_most(nodes, |meter| solve_metered(puzzle, meter, Watch::none()));
            let (least, most) = (
                outcome.lower_bound().cmp(&self.moves),
                outcome.cost()?.cmp(&self.moves),
            );
            (least == most).then_some(least)
        })
    }

    fn has_blanks(&self) -> bool {
        self.blanks.unwrap_or(self.moves > 10)
    }

    /// `grid` with one more shape on it.
    fn vary(&self, grid: &Grid, colors: usize, rng: &mut Random) -> Grid {
        let is_blank = self.has_blanks() && rng.random_ratio(1, 4);
        let color = (!is_blank).then(|| rng.random_range(0..colors as u32) as usize);
        let mut next = grid.clone();
        Shape::random(rng).paint(&mut next, color);
        next
    }
}

/// A stand-in for the optimum, which rises too seldom to climb by. It favors boards that are long
/// for their number of regions: those take many moves, and stay quick to prove.
fn difficulty(puzzle: &Puzzle) -> f64 {
    let count = puzzle.colors().len();
    let mut distances = Distances::new(count);
    // Each island counts for the mean distance from its regions to their farthest.
    let share = |start| {
        distances.measure([start], |region| puzzle.neighbors(region).iter().copied());
        let mut island = distances.nearest_first();
        let size = island.len() as f64;
        island
            .next_back()
            .map_or(0.0, |(_, distance)| f64::from(distance) / size)
    };
    (0..count).map(share).sum::<f64>() + puzzle.distinct_colors().len() as f64 - count as f64 / 50.0
}
