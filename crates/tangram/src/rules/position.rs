//! Playing a puzzle.

use geometry::{Body, Fit, Point, Pose};
use search_core::Play;

use super::{Mode, MoveError, Puzzle};

/// Right answers to sloppy drawings go down to 0.967, and impossible shapes up to 0.969...
const LEAST_IOU: f64 = 0.96;
/// ...but right answers are at most 0.04 deep, and wrong ones at least 0.06.
const DEEPEST_MISMATCH: f64 = 0.05;
/// The widest gap drawn between pieces that is not held against the IoU.
const WIDEST_CRACK: f64 = 0.08;
/// Pieces placed by hand may press into each other this far.
const DEEPEST_OVERLAP: f64 = 0.01;

/// A piece and where it lies, in the figure's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Placement {
    /// The piece's number in its set.
    pub piece: usize,
    /// Its pose, whose scale is the length of the set's unit in the figure.
    pub pose: Pose,
}

/// A puzzle with some pieces on it.
///
/// Pieces are rigid, at one scale, used once, and may not overlap. A classic figure is solved when
/// all are down, the IoU is at least 0.96, and no mismatch is deeper than 0.05 of the small
/// triangle's leg. A board is solved when every cell is covered. One that may have gaps, and any other
/// shape, is solved as soon as all the pieces are down.
///
/// ```
/// let puzzle = tangram::samples::get("house").unwrap();
/// let mut position = tangram::Position::new(&puzzle);
/// for &placement in tangram::solve(&puzzle).solution().unwrap().placements() {
///     position.apply(placement)?;
/// }
/// assert!(position.is_solved());
/// position.undo();
/// assert!(!position.is_solved());
/// # Ok::<(), tangram::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    puzzle: Puzzle,
    placements: Vec<Placement>,
    bodies: Vec<Body>,
}

impl Play for Position {
    type Puzzle = Puzzle;
    type Move = Placement;
    type Error = MoveError;

    fn start(puzzle: &Puzzle) -> Self {
        Self::new(puzzle)
    }

    fn apply(&mut self, step: Placement) -> Result<(), MoveError> {
        self.apply(step)
    }

    fn undo(&mut self) -> Option<Placement> {
        self.undo()
    }

    fn moves(&self) -> &[Placement] {
        self.moves()
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }
}

impl Position {
    /// With no piece placed.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            placements: Vec::new(),
            bodies: Vec::new(),
        }
    }

    /// The puzzle with these pieces placed, in order.
    ///
    /// # Errors
    /// If the rules refuse a placement.
    pub fn with_moves(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Placement>,
    ) -> Result<Self, MoveError> {
        Self::replay(puzzle, moves)
    }

    /// The puzzle being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The pieces placed so far, in order.
    pub fn moves(&self) -> &[Placement] {
        &self.placements
    }

    /// The placement that puts a piece called `name` on these corners: one that is not yet placed, if any.
    ///
    /// # Errors
    /// If there is no such piece, or it has another shape.
    pub fn placement(&self, name: &str, corners: &[Point]) -> Result<Placement, MoveError> {
        let pieces = self.puzzle.pieces();
        let mut named = (0..pieces.len())
            .filter(|&piece| pieces[piece].name() == name)
            .peekable();
        named
            .peek()
            .ok_or_else(|| MoveError::NoSuchPiece(name.to_owned()))?;
        let placements = named.filter_map(|piece| {
            let poses = pieces[piece].shape().poses_onto(corners, 0.03);
            poses.first().map(|&pose| Placement { piece, pose })
        });
        let is_placed = |new: &Placement| self.placements.iter().any(|old| old.piece == new.piece);
        (placements.min_by_key(|new| {
            (
                !self.allows_scale(new.pose.scale),
                is_placed(new),
                !self.is_allowed_form(new),
            )
        }))
        .ok_or_else(|| MoveError::WrongShape(name.to_owned()))
    }

    /// Whether a piece is flipped and turned no more than it may be.
    fn is_allowed_form(&self, &Placement { piece, pose }: &Placement) -> bool {
        let Some(grid) = self.puzzle.grid().filter(|_| !self.puzzle.allows_turns()) else {
            return !pose.flipped || self.puzzle.allows_flips();
        };
        // A symmetric piece looks the same in several poses.
        let shape = self.puzzle.pieces()[piece].shape();
        let as_given = shape.at(Pose {
            angle: grid.frame().angle,
            flipped: false,
            ..pose
        });
        let is_near = |&corner: &Point| {
            (as_given.corners().iter()).any(|&other| (other - corner).length() < 0.1 * pose.scale)
        };
        !pose.flipped && shape.at(pose).corners().iter().all(is_near)
    }

    /// Puts a piece down.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes.
    pub fn apply(&mut self, placement: Placement) -> Result<(), MoveError> {
        let (puzzle, Placement { piece, pose }) = (&self.puzzle, placement);
        if piece >= puzzle.pieces().len() {
            return Err(MoveError::NoSuchPiece(piece.to_string()));
        }
        let (name, body) = (
            || puzzle.name_of(&placement).to_owned(),
            puzzle.known_body(&placement),
        );
        if self.placements.iter().any(|placed| placed.piece == piece) {
            return Err(MoveError::Repeated(name()));
        }
        if pose.flipped && !puzzle.allows_flips() {
            return Err(MoveError::Flipped(name()));
        }
        if !self.allows_scale(pose.scale) {
            return Err(MoveError::WrongScale(name()));
        }
        if !self.is_allowed_form(&placement) {
            return Err(MoveError::Turned(name()));
        }
        if !self.is_in_bounds(&placement, &body) {
            return Err(MoveError::Outside(name()));
        }
        let limit = DEEPEST_OVERLAP * pose.scale * puzzle.pieces().yardstick();
        if let Some(other) = self
            .bodies
            .iter()
            .position(|other| other.penetration(&body) > limit)
        {
            let other = puzzle.name_of(&self.placements[other]);
            return Err(MoveError::Overlap(name(), other.to_owned()));
        }
        self.placements.push(placement);
        self.bodies.push(body);
        Ok(())
    }

    /// Takes back the last piece, if there is one.
    pub fn undo(&mut self) -> Option<Placement> {
        self.bodies.pop();
        self.placements.pop()
    }

    /// How well the pieces placed so far match the figure, with the depth in the pieces' unit.
    pub fn fit(&self) -> Fit {
        let figure = self.puzzle.silhouette();
        let mut fit = figure.fit(&self.bodies, 0.0);
        fit.iou = figure.exact_iou(&self.bodies).unwrap_or(fit.iou);
        fit.depth /= self.unit();
        fit
    }

    /// Whether the puzzle is solved.
    pub fn is_solved(&self) -> bool {
        self.verdict().is_ok()
    }

    pub(crate) fn verdict(&self) -> Result<Fit, MoveError> {
        let (puzzle, pieces) = (&self.puzzle, self.puzzle.pieces());
        let due = puzzle
            .grid()
            .filter(|_| !puzzle.allows_gaps())
            .map_or(pieces.area(), |grid| grid.board().cells().len() as f64);
        let areas = self
            .placements
            .iter()
            .map(|placed| pieces[placed.piece].shape().area());
        if areas.sum::<f64>() < due * (1.0 - 1e-9) {
            return Err(MoveError::Unfinished);
        }
        let fit = self.fit();
        let (figure, unit_length) = (puzzle.silhouette(), self.unit() * pieces.yardstick());
        // In a small picture, whole rows of edge pixels are in doubt.
        let least = LEAST_IOU - 0.5 * figure.grain() / unit_length;
        let is_close = || {
            fit.depth <= DEEPEST_MISMATCH * pieces.yardstick()
                && (fit.iou >= least
                    || figure.fit(&self.bodies, WIDEST_CRACK * unit_length).iou >= least)
        };
        (puzzle.mode() != Mode::Classic || is_close())
            .then_some(fit)
            .ok_or(MoveError::Misfit(fit))
    }

    fn unit(&self) -> f64 {
        self.placements
            .first()
            .map_or(self.puzzle.unit(), |first| first.pose.scale)
    }

    fn allows_scale(&self, scale: f64) -> bool {
        let leeway = match self.puzzle.mode() {
            _ if !self.placements.is_empty() => 1.01,
            Mode::Thirteen => 1.01,
            Mode::Classic => 1.15,
            Mode::Any => 2.0,
        };
        (self.unit() / leeway..=self.unit() * leeway).contains(&scale)
    }

    fn is_in_bounds(&self, placement: &Placement, body: &Body) -> bool {
        let (puzzle, mut corners) = (&self.puzzle, body.corners().iter());
        let Some(grid) = puzzle.grid() else {
            let (low, high) = puzzle.silhouette().bounds();
            let pieces = puzzle
                .pieces()
                .iter()
                .flat_map(|piece| piece.shape().corners());
            let radius = pieces.map(|corner| corner.length()).fold(0.0, f64::max);
            let reach = (high - low).length() / 2.0 + 6.0 * radius * placement.pose.scale;
            return corners.all(|&corner| (corner - (low + high) * 0.5).length() <= reach);
        };
        let cells = grid.board().cells().iter();
        let covered = cells
            .filter(|&&cell| body.contains(grid.center(cell)))
            .count();
        corners.all(|&corner| grid.has_corner(corner))
            && covered == puzzle.pieces()[placement.piece].shape().area().round() as usize
    }
}
