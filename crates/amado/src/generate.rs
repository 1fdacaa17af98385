//! New puzzles, which can always be won.

use rand::{RngExt, SeedableRng};
use search_core::sampling::Random;

use crate::{Cell, Color, Puzzle, obstacle};

/// The outline of a board. What is cut away is a quarter of the shorter side thick, so a board
/// under 4x4 is always whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// The whole rectangle.
    Square,
    /// Without its top right and bottom left corners: two squares that overlap.
    Bisquare,
    /// Without its four corners.
    Razor,
    /// Without the upper half of its left side and the lower half of its right.
    Side,
}

search_core::names!(Shape, "shape", { Square => "square", Bisquare => "bisquare", Razor => "razor", Side => "side" });

impl Shape {
    fn has(self, cell: Cell, rows: usize, columns: usize) -> bool {
        let cut = rows.min(columns) / 4;
        let (top, bottom) = (cell.row < cut, cell.row + cut >= rows);
        let (left, right) = (cell.column < cut, cell.column + cut >= columns);
        !match self {
            Self::Square => false,
            Self::Bisquare => top && right || bottom && left,
            Self::Razor => (top || bottom) && (left || right),
            Self::Side if cell.row < rows / 2 => left,
            Self::Side => right,
        }
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size asked for is too small or too large.
    #[error("a board needs two tiles and sides of at most {most}, so it cannot be {rows}x{columns}", most = Puzzle::MAX_SIDE)]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
}

/// Makes puzzles with random colors, in which every tile starts wrong. The cursor starts on the top
/// tile of the first column.
///
/// ```
/// use amado::generate::{Generator, Shape};
///
/// let puzzle = Generator::new().size(4, 4).shape(Shape::Razor).seed(7).generate()?;
/// assert_eq!((puzzle.wrong_tiles(), amado::obstacle(&puzzle)), (12, None));
/// # Ok::<(), amado::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rows: usize,
    columns: usize,
    shape: Option<Shape>,
    seed: u64,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            rows: 4,
            columns: 4,
            shape: None,
            seed: 0,
        }
    }
}

impl Generator {
    /// A generator of 4x4 boards, in a shape chosen at random.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        (self.rows, self.columns) = (rows, columns);
        self
    }

    /// Sets the shape; `None` leaves it to the seed.
    pub fn shape(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.shape = shape.into();
        self
    }

    /// Sets the seed. Within a release, the same seed and settings give the same puzzle.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes the puzzle.
    ///
    /// # Errors
    /// If the size is under two tiles, or over [`Puzzle::MAX_SIDE`].
    pub fn generate(&self) -> Result<Puzzle, GenerateError> {
        let Self { rows, columns, .. } = *self;
        if rows.max(columns) > Puzzle::MAX_SIDE || rows * columns < 2 {
            return Err(GenerateError::Size { rows, columns });
        }
        let mut rng = Random::seed_from_u64(self.seed);
        let mut pick = |choices: usize| rng.random_range(0..choices as u32) as usize;
        let shape = self.shape.unwrap_or(Shape::ALL[pick(Shape::ALL.len())]);
        let has = |row, column| shape.has(Cell::new(row, column), rows, columns);
        let cursor = Cell::new((0..rows).find(|&row| has(row, 0)).unwrap_or(0), 0);
        loop {
            let (mut start, mut goal) = (
                vec![vec![None; columns]; rows],
                vec![vec![None; columns]; rows],
            );
            for (row, column) in (0..rows * columns).map(|place| (place / columns, place % columns))
            {
                if has(row, column) {
                    let color = pick(3);
                    start[row][column] = Some(Color::ALL[color]);
                    goal[row][column] = Some(Color::ALL[(color + 1 + pick(2)) % 3]);
                }
            }
            if let Some(puzzle) = Puzzle::new(&start, &goal, cursor)
                .ok()
                .filter(|puzzle| obstacle(puzzle).is_none())
            {
                return Ok(puzzle);
            }
        }
    }
}
