//! New figures, made by laying the pieces edge to edge.

use geometry::{Board, Body, Edge, Mask, Point, Pose, Region, Shape};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use search_core::sampling::Random;

use crate::{Mode, PieceSet, Puzzle, PuzzleError, Rules, Silhouette};

/// Lengths below this are rounding error, in pieces of an ordinary size.
const EPSILON: f64 = 1e-7;

/// How much of the pieces a figure hides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Sprawling, so that the outline gives most pieces away.
    Easy,
    /// A body with a few limbs.
    #[default]
    Medium,
    /// Compact, with few corners to go by.
    Hard,
}

search_core::names!(Difficulty, "difficulty", { Easy => "easy", Medium => "medium", Hard => "hard" });

impl Difficulty {
    /// Each piece goes to the snuggest of this many random places.
    fn tries(self) -> usize {
        match self {
            Self::Easy => 2,
            Self::Medium => 10,
            Self::Hard => 150,
        }
    }
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The number of pieces is out of range.
    #[error("a board can be made of 1 to {most} pieces, not {count}")]
    PieceCount {
        /// The pieces asked for.
        count: usize,
        /// The pieces in the set.
        most: usize,
    },
    /// The pieces make no figure in that mode.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// Makes connected figures that are solvable by construction. A seed always gives the same one.
///
/// ```
/// use tangram::{Generator, Mode};
///
/// let board = Generator::new().rules(Mode::Thirteen).piece_count(6).seed(7).generate()?;
/// assert!(tangram::solve(&board).solution().is_some());
/// # Ok::<(), tangram::GenerateError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Generator {
    rules: Rules,
    difficulty: Difficulty,
    piece_count: Option<usize>,
    seed: u64,
}

impl Generator {
    /// One that makes classic figures of medium difficulty.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the [`Mode`], or fuller [`Rules`]. Their area is not used.
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        self.rules = rules.into().area(None);
        self
    }

    /// Sets the difficulty.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = difficulty;
        self
    }

    /// Makes a board from this many of the pieces, and not all. The other modes always use all.
    pub fn piece_count(mut self, count: impl Into<Option<usize>>) -> Self {
        self.piece_count = count.into();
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
    /// If a board is to have no pieces, more than there are, or ones that are not made of cells.
    pub fn generate(&self) -> Result<Puzzle, GenerateError> {
        let mode = self.rules.mode.unwrap_or_default();
        let set = self
            .rules
            .pieces
            .clone()
            .unwrap_or_else(|| PieceSet::default_for(mode));
        let random = &mut Random::seed_from_u64(self.seed);
        let mut shapes: Vec<&Shape> = set.iter().map(crate::Piece::shape).collect();
        shapes.shuffle(random);
        if let Some(count) = self.piece_count.filter(|_| mode == Mode::Thirteen) {
            if !(1..=set.len()).contains(&count) {
                return Err(GenerateError::PieceCount {
                    count,
                    most: set.len(),
                });
            }
            shapes.truncate(count);
        }
        let cells = shapes.iter().map(|shape| shape.area()).sum::<f64>().round() as usize;
        if mode == Mode::Thirteen && cells > Board::MAX_LARGE_CELLS {
            set.polyominoes()?;
            return Err(PuzzleError::TooManyCells(cells).into());
        }
        let mut bodies = vec![shapes[0].at(Pose::at(Point::default()))];
        for shape in &shapes[1..] {
            let body = self.attach(shape, &bodies, EPSILON * set.yardstick(), random);
            bodies.push(body.ok_or(PuzzleError::BadOutline)?);
        }
        let outline = Region::union_of(&bodies);
        let (low, high) = outline.bounds().ok_or(PuzzleError::Blank)?;
        let outline = outline.map(|point| point - low);
        let silhouette = if mode == Mode::Thirteen {
            set.polyominoes()?;
            let [columns, rows] = <[f64; 2]>::from(high - low).map(|side| side.round() as usize);
            Silhouette::from_cells(Mask::from_rings(columns, rows, outline.rings()))
        } else {
            let grain = libm::exp10(5.0 - libm::log10(set.yardstick()).round());
            let tidy =
                |point: Point| <[f64; 2]>::from(point).map(|at| (at * grain).round().abs() / grain);
            Silhouette::from_outline(outline.map(|point| tidy(point).into()))
        };
        Ok(Puzzle::new(silhouette?, self.rules.clone().mode(mode))?)
    }

    /// The shape laid along an edge of one of `bodies`, with a corner of each together.
    fn attach(
        &self,
        shape: &Shape,
        bodies: &[Body],
        epsilon: f64,
        random: &mut Random,
    ) -> Option<Body> {
        let edges: Vec<Edge> = bodies
            .iter()
            .flat_map(Body::edges)
            .map(Edge::reversed)
            .collect();
        let may_turn = self.rules.turns != Some(false);
        let places = (0..100_000).filter_map(|_| {
            let pose = Pose {
                flipped: may_turn && self.rules.flips != Some(false) && random.random(),
                ..Pose::at(Point::default())
            };
            let own = *shape.at(pose).edges().collect::<Vec<_>>().choose(random)?;
            let target = edges.choose(random)?;
            let (from, to) = if random.random() {
                (own.from, target.from)
            } else {
                (own.to, target.to)
            };
            let turn = Some(own.step().angle_to(target.step()))
                .filter(|turn| may_turn || turn.abs() < EPSILON)?;
            let body = shape.at(pose.swung(from, turn, 1.0).moved(to - from));
            bodies
                .iter()
                .all(|other| other.penetration(&body) < epsilon)
                .then_some(body)
        });
        let contact = |body: &Body| {
            let pairs = body
                .edges()
                .flat_map(|own| edges.iter().map(move |&other| (own, other)));
            let length: f64 = pairs
                .map(|(own, other)| shared_length(own, other, epsilon))
                .sum();
            (length / epsilon / 1000.0).round() as u64
        };
        places.take(self.difficulty.tries()).max_by_key(contact)
    }
}

/// How far two edges run together in the same direction.
fn shared_length(a: Edge, b: Edge, epsilon: f64) -> f64 {
    let direction = a.step().normalized();
    let (from, to) = (b.from - a.from, b.to - a.from);
    if direction.cross(from).abs().max(direction.cross(to).abs()) > epsilon {
        return 0.0;
    }
    (direction.dot(to).min(a.length()) - direction.dot(from).max(0.0)).max(0.0)
}
