//! New puzzles, with a move limit that is known to be fair.

use rand::{RngExt, SeedableRng};

use search_core::Watch;
use search_core::sampling::Random;

use crate::solve::Setup;
use crate::{Budget, Color, Puzzle, PuzzleError, Solver, Start, Stop};

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The number of colors is out of range.
    #[error("a board needs 2 to 36 colors, and no more colors than cells; {0} will not do")]
    Colors(usize),
    /// The size or the start is not that of a puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The budget ended before the fewest moves were known.
    #[error(
        "the fewest moves were not proven, because {0}: ask for a smaller board or fewer colors, raise the limit, or allow an unproven board"
    )]
    Stopped(Stop),
}

/// Makes random boards on which every color appears. A board's move limit is its proven fewest
/// moves, and some to spare.
///
/// ```
/// let puzzle = color_flood::Generator::new().size(8, 10).colors(5).spare_moves(2).seed(7).generate()?;
/// let fewest = color_flood::solve(&puzzle).cost().unwrap();
/// assert_eq!(puzzle.move_limit(), Some(fewest + 2));
/// # Ok::<(), color_flood::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rows: usize,
    columns: usize,
    colors: usize,
    start: Start,
    spare_moves: u32,
    seed: u64,
    allows_unproven: bool,
    solver: Solver,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            rows: 12,
            columns: 12,
            colors: 6,
            start: Start::TopLeft,
            spare_moves: 3,
            seed: 0,
            allows_unproven: false,
            solver: Solver::new(),
        }
    }
}

impl Generator {
    /// Boards of 12 by 12 in six colors, with three moves to spare.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        (self.rows, self.columns) = (rows, columns);
        self
    }

    /// Sets the number of colors, from 2 to 36.
    pub fn colors(mut self, colors: usize) -> Self {
        self.colors = colors;
        self
    }

    /// Sets where the flood starts.
    pub fn start(mut self, start: Start) -> Self {
        self.start = start;
        self
    }

    /// Sets the difficulty: the moves allowed beyond the fewest. With 0, only perfect play wins.
    pub fn spare_moves(mut self, moves: u32) -> Self {
        self.spare_moves = moves;
        self
    }

    /// Sets the seed. Within a release, the same seed and settings give the same puzzle.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Replaces the limits on proving the fewest moves.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.solver = self.solver.budget(budget);
        self
    }

    /// If the budget ends before the proof, takes the best answer found for the fewest moves. The board
    /// can still be won, but may have more moves to spare than were asked for.
    ///
    /// ```
    /// use color_flood::{Budget, Generator};
    ///
    /// let large = Generator::new().size(26, 26).colors(8).budget(Budget::default().nodes(5000));
    /// assert!(large.generate().is_err() && large.allow_unproven(true).generate().is_ok());
    /// ```
    pub fn allow_unproven(mut self, is_allowed: bool) -> Self {
        self.allows_unproven = is_allowed;
        self
    }

    /// Makes the puzzle. The same settings give the same one.
    ///
    /// # Errors
    /// If a setting is out of range, or the budget ends before the proof.
    pub fn generate(&self) -> Result<Puzzle, GenerateError> {
        let count = match self.rows.saturating_mul(self.columns) {
            0 => Err(PuzzleError::Empty),
            count @ ..=Puzzle::MAX_CELLS => Ok(count),
            _ => Err(PuzzleError::TooLarge),
        }?;
        if !(2..=Puzzle::MAX_COLORS.min(count)).contains(&self.colors) {
            return Err(GenerateError::Colors(self.colors));
        }
        let (mut rng, colors) = (Random::seed_from_u64(self.seed), self.colors as Color);
        let mut cells: Vec<Color> = (0..colors).collect();
        let meter = &mut self.solver.budget.start();
        let mut setup = Setup::new(count, meter);
        let mut pace = |number| {
            setup
                .step(number, || 2 * count)
                .map_err(GenerateError::Stopped)
        };
        for number in cells.len()..count {
            pace(number)?;
            cells.push(rng.random_range(0..colors));
        }
        for last in 1..count {
            pace(last)?;
            cells.swap(last, rng.random_range(0..=last as u32) as usize);
        }
        let puzzle = Puzzle::new(cells.chunks(self.columns))?.with_start(self.start)?;
        let outcome = self.solver.search(&puzzle, None, meter, Watch::none());
        let is_fatal = |&stop: &Stop| !self.allows_unproven || stop == Stop::Canceled;
        match (outcome.cost(), outcome.stop().filter(is_fatal)) {
            (Some(moves), None) => {
                Ok(puzzle.with_move_limit(moves.saturating_add(self.spare_moves)))
            }
            _ => Err(GenerateError::Stopped(
                outcome.stop().unwrap_or(Stop::Incomplete),
            )),
        }
    }
}
