//! Making puzzles that have one solution and a chosen grade.

mod harden;
mod plant;
mod thin;

use rand::SeedableRng;
use search_core::sampling::Random;
use search_core::{Budget, Stop};

use crate::{Cell, Grade, Puzzle, PuzzleError, Solver};

/// How many puzzles are tried. Small boards often come out too easy, and the smallest always do, so
/// there has to be an end.
const ATTEMPTS: usize = 300;
/// The lists of cells and the copies of the board that are held beside a layout.
const BYTES_PER_CELL: usize = 32;

/// The pattern of the walls.
///
/// Quarter turns alone are not offered, as they can draw an offensive shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    None,
    /// The same upside down.
    #[default]
    HalfTurn,
    /// The left mirrors the right.
    Mirror,
    /// The left mirrors the right, and the top the bottom.
    DoubleMirror,
}

search_core::names!(Symmetry, "symmetry", {
    None => "none",
    HalfTurn => "half-turn",
    Mirror => "mirror",
    DoubleMirror => "double-mirror",
});

impl Symmetry {
    /// `cell` and its images, which may repeat.
    fn images(self, cell: Cell, rows: usize, columns: usize) -> Vec<Cell> {
        let turned = Cell::new(rows - 1 - cell.row, columns - 1 - cell.column);
        let mirrored = Cell::new(cell.row, turned.column);
        match self {
            Self::None => vec![cell],
            Self::HalfTurn => vec![cell, turned],
            Self::Mirror => vec![cell, mirrored],
            Self::DoubleMirror => vec![cell, mirrored, turned, Cell::new(turned.row, cell.column)],
        }
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No board has that size.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The share of walls is out of range.
    #[error("walls may cover at most 90% of the board, not {0}%")]
    TooManyWalls(u8),
    /// Every attempt came out easier.
    #[error("no {0} puzzle was found; try a larger board, fewer walls or an easier grade")]
    TooEasy(Grade),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Makes puzzles that have exactly one solution, and need their grade of reasoning.
///
/// ```
/// use akari::{Generator, Grade, Symmetry};
///
/// let generator = Generator::new().size(8, 12).grade(Grade::Hard).symmetry(Symmetry::Mirror);
/// let puzzle = generator.seed(7).generate()?;
/// assert!(akari::solve(&puzzle).solution().unwrap().is_unique());
/// # Ok::<(), akari::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rows: usize,
    columns: usize,
    wall_percent: u8,
    grade: Grade,
    symmetry: Symmetry,
    seed: u64,
    budget: Budget,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            rows: 10,
            columns: 10,
            wall_percent: 20,
            grade: Grade::default(),
            symmetry: Symmetry::default(),
            seed: 0,
            budget: Budget::default(),
        }
    }
}

impl Generator {
    /// Medium puzzles of 10 by 10, with 20% walls that look the same upside down.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        (self.rows, self.columns) = (rows, columns);
        self
    }

    /// Sets the share of walls to start from, up to 90. More are added where uniqueness needs them.
    pub fn wall_percent(mut self, percent: u8) -> Self {
        self.wall_percent = percent;
        self
    }

    /// Sets the reasoning that the puzzle is to need.
    pub fn grade(mut self, grade: Grade) -> Self {
        self.grade = grade;
        self
    }

    /// Sets the pattern of the walls.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Sets the seed. Within a release, the same seed and settings give the same puzzle.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the limits, as [`Solver::budget`] does and with the same defaults.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Makes a puzzle.
    ///
    /// # Errors
    /// If a setting is out of range, the board is too small for the grade, or the budget runs out.
    pub fn generate(&self) -> Result<Puzzle, GenerateError> {
        let cells = Puzzle::area(self.rows, self.columns)?;
        if self.wall_percent > 90 {
            return Err(GenerateError::TooManyWalls(self.wall_percent));
        }
        let meter = &mut Solver::new().budget(self.budget.clone()).meter();
        meter.reserve(BYTES_PER_CELL * cells)?;
        let rng = &mut Random::seed_from_u64(self.seed);
        for _ in 0..ATTEMPTS {
            let numbered = plant::plant(self, rng, meter)?;
            let puzzle = thin::thin(&numbered, self.grade, rng, meter)?;
            let puzzle = match self.grade {
                Grade::Expert => harden::harden(puzzle, self.symmetry, rng, meter)?,
                _ => Some(puzzle),
            };
            if let Some(puzzle) = puzzle
                && crate::review::grade(&puzzle, meter)? == self.grade
            {
                return Ok(puzzle);
            }
        }
        Err(GenerateError::TooEasy(self.grade))
    }
}
