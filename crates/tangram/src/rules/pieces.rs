//! Sets of pieces.

use std::f64::consts::SQRT_2;
use std::sync::{Arc, LazyLock};

use geometry::{Point, Polyomino, Shape};

use super::{Mode, PuzzleError};

/// The pentominoes and the square, with `/` between rows.
const THIRTEEN: [(&str, &str); 13] = [
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "#./#./#./##"),
    ("N", "##../.###"),
    ("P", "##/##/#."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", "..#./####"),
    ("Z", "##./.#./.##"),
    ("O", "##/##"),
];

const TETROMINOES: [(&str, &str); 5] = [
    ("I", "####"),
    ("L", "#./#./##"),
    ("O", "##/##"),
    ("S", ".##/##."),
    ("T", "###/.#."),
];

/// A named, rigid piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    name: String,
    /// As they were given, so that writing them loses nothing.
    pub(crate) corners: Vec<Point>,
    shape: Shape,
}

impl Piece {
    /// The piece with these corners, which need not be convex.
    ///
    /// # Errors
    /// If the name is not one word, or the corners do not make a simple polygon.
    pub fn new(
        name: &str,
        corners: impl IntoIterator<Item: Into<Point>>,
    ) -> Result<Self, PuzzleError> {
        let name = name.to_owned();
        if name.is_empty()
            || !name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            return Err(PuzzleError::BadName(name));
        }
        let corners: Vec<Point> = corners.into_iter().map(Into::into).collect();
        match Shape::new(corners.iter().copied()) {
            Ok(shape) => Ok(Self {
                name,
                corners,
                shape,
            }),
            Err(error) => Err(PuzzleError::BadPiece(name, error)),
        }
    }

    /// The piece made of these cells.
    ///
    /// # Errors
    /// If the name is not one word, or the cells have a hole or are not joined.
    pub fn from_cells(name: &str, cells: &Polyomino) -> Result<Self, PuzzleError> {
        let shape =
            (cells.to_shape()).map_err(|error| PuzzleError::BadPiece(name.to_owned(), error))?;
        let (low, _) = Point::bounds(shape.corners().iter().copied()).unwrap_or_default();
        let whole = |&corner: &Point| <[f64; 2]>::from(corner - low).map(f64::round);
        Self::new(name, shape.corners().iter().map(whole))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its outline, about its centroid.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }
}

/// The pieces of a puzzle, in any unit. Each may be used once, so a set holds as many copies as there are.
///
/// ```
/// use tangram::{Piece, PieceSet, Rules};
///
/// let pieces = PieceSet::new([
///     Piece::new("wedge", [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])?,
///     Piece::new("block", [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]])?,
/// ])?;
/// let puzzles = tangram::text::Reader::new().rules(Rules::new().pieces(pieces)).read_all("outline 0,0 3,0 2,1 0,1");
/// assert!(tangram::solve(puzzles[0].as_ref().unwrap()).solution().is_some());
/// # Ok::<(), tangram::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PieceSet {
    pieces: Arc<[Piece]>,
}

static CLASSIC: LazyLock<PieceSet> = LazyLock::new(|| {
    let triangle = |name, leg| Piece::new(name, [[0.0, 0.0], [leg, 0.0], [0.0, leg]]);
    built_in([
        triangle("large-triangle-1", 2.0),
        triangle("large-triangle-2", 2.0),
        Piece::new(
            "parallelogram",
            [[0.0, 0.0], [1.0, 0.0], [2.0, 1.0], [1.0, 1.0]],
        ),
        Piece::new("square", [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
        triangle("medium-triangle", SQRT_2),
        triangle("small-triangle-1", 1.0),
        triangle("small-triangle-2", 1.0),
    ])
});

static POLYOMINOES: LazyLock<PieceSet> = LazyLock::new(|| drawn(&THIRTEEN));

fn drawn(pieces: &[(&str, &str)]) -> PieceSet {
    built_in(pieces.iter().map(|(name, rows)| {
        let rows = rows.split('/').enumerate();
        let cells = rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)));
        Piece::from_cells(name, &Polyomino::new(cells))
    }))
}

fn built_in(pieces: impl IntoIterator<Item = Result<Piece, PuzzleError>>) -> PieceSet {
    let pieces: Result<_, _> = pieces.into_iter().collect();
    PieceSet {
        pieces: pieces.expect("the built-in pieces are simple polygons"),
    }
}

impl PieceSet {
    /// The most pieces that a set may have.
    pub const MAX_PIECES: usize = 256;
    /// The most that may make a figure which is not a board.
    pub const MAX_FIGURE_PIECES: usize = 32;
    /// The sets that [`named`](Self::named) knows.
    pub const NAMES: &'static [&'static str] = &[
        "classic",
        "thirteen",
        "tetrominoes",
        "pentominoes",
        "hexominoes",
    ];

    /// A set of your own. A name may repeat.
    ///
    /// # Errors
    /// If there are no pieces, or too many.
    pub fn new(pieces: impl IntoIterator<Item = Piece>) -> Result<Self, PuzzleError> {
        let pieces: Arc<[Piece]> = pieces.into_iter().collect();
        if !(1..=Self::MAX_PIECES).contains(&pieces.len()) {
            return Err(PuzzleError::PieceCount(pieces.len()));
        }
        Ok(Self { pieces })
    }

    /// One of the usual sets. The 5 tetrominoes and the 12 pentominoes are named by their letters, and the
    /// 35 hexominoes `h1` to `h35`.
    ///
    /// ```
    /// let twice = tangram::PieceSet::named("pentominoes").unwrap().times(2)?;
    /// assert_eq!((twice.len(), twice.area().round()), (24, 120.0));
    /// # Ok::<(), tangram::PuzzleError>(())
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        let numbered = |(number, cells)| Piece::from_cells(&format!("h{number}"), &cells);
        Some(match name.to_ascii_lowercase().as_str() {
            "classic" => Self::classic(),
            "thirteen" => Self::thirteen(),
            "tetrominoes" => drawn(&TETROMINOES),
            "pentominoes" => drawn(&THIRTEEN[..12]),
            "hexominoes" => built_in((1_u8..).zip(Polyomino::all_of_size(6)?).map(numbered)),
            _ => return None,
        })
    }

    /// The set with so many `copies` of each piece.
    ///
    /// # Errors
    /// If that makes no pieces, or too many.
    pub fn times(&self, copies: usize) -> Result<Self, PuzzleError> {
        match self.len().saturating_mul(copies) {
            count @ ..=Self::MAX_PIECES => Self::new(self.iter().cycle().take(count).cloned()),
            count => Err(PuzzleError::PieceCount(count)),
        }
    }

    /// Five triangles, a square and a parallelogram. The unit is the small triangle's leg.
    pub fn classic() -> Self {
        CLASSIC.clone()
    }

    /// The twelve pentominoes, by their letters, and the 2 by 2 square, `O`. The unit is a cell.
    pub fn thirteen() -> Self {
        POLYOMINOES.clone()
    }

    pub(crate) fn default_for(mode: Mode) -> Self {
        match mode {
            Mode::Thirteen => Self::thirteen(),
            Mode::Classic | Mode::Any => Self::classic(),
        }
    }

    /// The area of all the pieces.
    pub fn area(&self) -> f64 {
        self.iter().map(|piece| piece.shape.area()).sum()
    }

    /// The length that tolerances are measured by: 1 for the classic set, and in proportion to the
    /// average piece for any other.
    pub(crate) fn yardstick(&self) -> f64 {
        (self.area() / self.len() as f64 * 7.0 / 8.0).sqrt()
    }

    /// For each piece, the number of the first that could stand in for it.
    pub(crate) fn kinds(&self, flips: bool) -> Vec<usize> {
        let kind = |piece: &Piece| {
            let is_twin = |other: &Piece| {
                let poses = other.shape.poses_onto(piece.shape.corners(), 1e-6);
                (poses.iter())
                    .any(|pose| (flips || !pose.flipped) && (pose.scale - 1.0).abs() < 1e-6)
            };
            self.iter().position(is_twin)
        };
        (self.iter().enumerate())
            .map(|(place, piece)| kind(piece).unwrap_or(place))
            .collect()
    }

    pub(crate) fn polyominoes(&self) -> Result<Vec<Polyomino>, PuzzleError> {
        let cells = |piece: &Piece| {
            Polyomino::from_shape(&piece.shape)
                .ok_or_else(|| PuzzleError::NotPolyomino(piece.name.clone()))
        };
        self.iter().map(cells).collect()
    }
}

impl std::ops::Deref for PieceSet {
    type Target = [Piece];

    fn deref(&self) -> &[Piece] {
        &self.pieces
    }
}
