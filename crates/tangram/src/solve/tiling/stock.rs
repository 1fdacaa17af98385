//! What is left to do on a board: the open cells, and the pieces by kind.

use geometry::{Board, Cell, Checkerboard, Mask, Polyomino};

use crate::rules::{Totals, can_total};
use crate::{Position, Puzzle};

/// A reason, found without a search, why a board has no tiling.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The piece of this name is needed, and is too large for the board or the wrong way round.
    #[error("piece `{0}` fits nowhere on the board, and the others are not enough")]
    FitsNowhere(String),
    /// No choice of pieces has the area of a part of the board.
    #[error("a part of the board has {0} cells, and no set of the pieces has that area")]
    PartArea(usize),
    /// The pieces fail the [checkerboard test](Board::checkerboard_test).
    #[error(transparent)]
    Checkerboard(#[from] Checkerboard),
}

/// Why a board has no tiling, if that shows without a search. `None` does not mean that it has one, and
/// is also the answer for a figure that is no board.
///
/// ```
/// let board: tangram::Puzzle = "pieces tetrominoes\n#####\n#####\n#####\n#####".parse()?;
/// assert!(tangram::obstacle(&board).unwrap().to_string().contains("checkerboard"));
/// # Ok::<(), tangram::ParseError>(())
/// ```
pub fn obstacle(puzzle: &Puzzle) -> Option<Obstacle> {
    Stock::new(&Position::new(puzzle))?.err()
}

/// Pieces that could stand in for each other.
pub(super) struct Kind {
    /// Their numbers in the set. The gaps are a kind with none.
    pub(super) pieces: Vec<usize>,
    /// The ways in which one may lie.
    pub(super) forms: Vec<Polyomino>,
    pub(super) copies: usize,
    /// How many of them every tiling has.
    pub(super) needed: usize,
}

impl Kind {
    pub(super) fn area(&self) -> usize {
        self.forms[0].cells().len()
    }

    /// The area of each copy.
    fn areas(&self) -> impl Iterator<Item = usize> + Clone {
        std::iter::repeat_n(self.area(), self.copies)
    }
}

pub(in crate::solve) struct Stock {
    /// The cells that the player has left open, and where that board's top left is on the whole one.
    pub(super) board: Board,
    pub(super) corner: Cell,
    /// Those that could be part of a tiling, in the order in which to try them.
    pub(super) kinds: Vec<Kind>,
}

impl Stock {
    /// `None` if the puzzle is not a board.
    pub(in crate::solve) fn new(position: &Position) -> Option<Result<Self, Obstacle>> {
        let (puzzle, given) = (position.puzzle(), position.moves());
        let (grid, shapes) = (puzzle.grid()?, puzzle.pieces().polyominoes().ok()?);
        let bodies: Vec<_> = given
            .iter()
            .map(|placed| puzzle.known_body(placed))
            .collect();
        let is_open = |x, y| {
            grid.board().number((x, y)).is_some()
                && !bodies.iter().any(|body| body.contains(grid.center((x, y))))
        };
        let open = Mask::from_fn(grid.columns(), grid.rows(), is_open);
        let corner = open
            .bounds()
            .map_or((0, 0), |(columns, rows)| (columns.start, rows.start));

        let mut kinds: Vec<Kind> = Vec::new();
        for (piece, shape) in shapes.into_iter().enumerate() {
            if given.iter().any(|placed| placed.piece == piece) {
                continue;
            }
            let forms = if puzzle.allows_turns() {
                shape.orientations(puzzle.allows_flips())
            } else {
                vec![shape]
            };
            match kinds.iter_mut().find(|kind| kind.forms == forms) {
                Some(kind) => {
                    kind.pieces.push(piece);
                    kind.copies += 1;
                }
                None => kinds.push(Kind {
                    pieces: vec![piece],
                    forms,
                    copies: 1,
                    needed: 0,
                }),
            }
        }
        // A jagged piece, or one with few forms, is the hardest to fit into the last space.
        kinds.sort_by_cached_key(|kind| {
            let corners = puzzle.pieces()[kind.pieces[0]].shape().corners();
            let perimeter: f64 = geometry::Edge::around(corners)
                .map(geometry::Edge::length)
                .sum();
            i64::from(kind.forms.len().ilog2()) - perimeter.round() as i64 - corners.len() as i64
        });
        let stock = Self {
            board: Board::large(&open)?,
            corner,
            kinds,
        };
        Some(stock.checked(puzzle))
    }

    /// Without the kinds that no tiling has, and with the gaps.
    fn checked(mut self, puzzle: &Puzzle) -> Result<Self, Obstacle> {
        let area = self.board.cells().len();
        let gaps = if puzzle.allows_gaps() {
            area.saturating_sub(self.areas().sum())
        } else {
            0
        };
        let fits = |kind: &Kind| {
            (kind.forms.iter()).any(|form| self.board.positions(form).next().is_some())
        };
        let unfit: Vec<Kind>;
        (self.kinds, unfit) = std::mem::take(&mut self.kinds).into_iter().partition(fits);
        if let Some(kind) = unfit
            .first()
            .filter(|_| !can_total(self.areas(), area - gaps))
        {
            return Err(Obstacle::FitsNowhere(
                puzzle.pieces()[kind.pieces[0]].name().to_owned(),
            ));
        }
        let totals = Totals::of(self.areas().chain(std::iter::repeat_n(1, gaps)), area);
        let mut parts = self.board.part_areas(|_| true).into_iter();
        if let Some(part) = parts.find(|&part| !totals.has(part)) {
            return Err(Obstacle::PartArea(part));
        }
        let shapes = self
            .kinds
            .iter()
            .flat_map(|kind| std::iter::repeat_n(&kind.forms[0], kind.copies));
        self.board.checkerboard_test(shapes, gaps)?;

        if gaps > 0 {
            let forms = vec![Polyomino::new([(0, 0)])];
            self.kinds.push(Kind {
                pieces: Vec::new(),
                forms,
                copies: gaps,
                needed: 0,
            });
        }
        self.settle_copies();
        Ok(self)
    }

    /// Narrows the copies of each kind to those with which the areas add up.
    fn settle_copies(&mut self) {
        let area = self.board.cells().len();
        for index in 0..self.kinds.len() {
            let others = self
                .kinds
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != index);
            let totals = Totals::of(others.flat_map(|(_, kind)| kind.areas()), area);
            let (kind, size) = (&self.kinds[index], self.kinds[index].area());
            let possible = (0..=kind.copies.min(area / size))
                .filter(|copies| totals.has(area - copies * size));
            let range = (
                possible.clone().min().unwrap_or(0),
                possible.max().unwrap_or(0),
            );
            (self.kinds[index].needed, self.kinds[index].copies) = range;
        }
        self.kinds.retain(|kind| kind.copies > 0);
    }

    fn areas(&self) -> impl Iterator<Item = usize> + Clone {
        self.kinds.iter().flat_map(Kind::areas)
    }
}
