//! Settling a piece that a player has dropped.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use geometry::{Body, Point, Pose, Region};

use crate::{Budget, Mode, Placement, Position, Puzzle, Solver};

/// How far a piece is pulled, and how near two corners count as meeting, in the small triangle's leg.
const REACH: f64 = 0.3;
const MEETING: f64 = 0.04;
/// A piece with less of its area on the figure has been put aside.
const LEAST_INSIDE: f64 = 0.5;
/// A piece that presses into others is pushed out of them this many times.
const NUDGES: usize = 4;

/// Turns a piece that is dropped by hand into a placement that the rules accept.
///
/// On a board, the piece goes to the nearest cells. On a figure, it is turned along a nearby edge, and
/// pulled to a corner of the figure or of another piece.
///
/// ```
/// use tangram::{Budget, Point, Position, Snapper};
///
/// let puzzle = tangram::samples::get("house").unwrap();
/// let (snapper, mut position) = (Snapper::new(&puzzle, Budget::default()), Position::new(&puzzle));
/// for mut dropped in tangram::solve(&puzzle).solution().unwrap().placements().to_vec() {
///     dropped.pose = dropped.pose.moved(Point::new(0.1, -0.1) * snapper.unit()).turned(0.1);
///     position.apply(snapper.snap(&position, dropped).unwrap())?;
/// }
/// assert!(position.is_solved());
/// # Ok::<(), tangram::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapper {
    outline: Region,
    /// The rings whose corners and edges pull. A picture's outline is too rough for the rules'
    /// tolerance, so these are the pieces of a solution if there is one.
    guides: Vec<Vec<Point>>,
    upright: Pose,
    unit: f64,
    turn: f64,
}

impl Snapper {
    /// For `puzzle`. A classic figure is solved first, within `budget`, to learn its exact scale and corners.
    pub fn new(puzzle: &Puzzle, budget: Budget) -> Self {
        let is_classic = puzzle.mode() == Mode::Classic;
        let solution = is_classic.then(|| Solver::new().budget(budget).solve(puzzle));
        let solution = solution.and_then(crate::Outcome::into_solution);
        let placed = solution
            .as_ref()
            .map_or(&[][..], |found| found.placements());
        let outline = puzzle.silhouette().outline();
        let ring = |placement| puzzle.known_body(placement).corners().to_vec();
        let guides = match placed {
            [] => outline.rings().to_vec(),
            _ => placed.iter().map(ring).collect(),
        };
        let scale = placed
            .first()
            .map_or(puzzle.unit(), |first| first.pose.scale);
        let (angle, unit, turn) = match puzzle.grid() {
            Some(grid) => (grid.frame().angle, scale, FRAC_PI_2),
            None => (0.0, scale * puzzle.pieces().yardstick(), FRAC_PI_4),
        };
        Self {
            outline,
            guides,
            upright: Pose::at(Point::default()).turned(angle).scaled(scale),
            unit,
            turn,
        }
    }

    /// The pose of a piece as it is given, at the origin and the figure's scale.
    pub fn upright(&self) -> Pose {
        self.upright
    }

    /// The side of a cell, or the small triangle's leg. A piece that is moved by half of this or more
    /// is not pulled back.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// The angle by which a player should turn a piece: a quarter turn on a board, and else an eighth.
    pub fn turn(&self) -> f64 {
        self.turn
    }

    /// Where the `dropped` piece settles in `position`. `None` if it is off the figure, on other pieces,
    /// or in a form that the rules forbid.
    pub fn snap(&self, position: &Position, dropped: Placement) -> Option<Placement> {
        let (puzzle, mut trial) = (position.puzzle(), position.clone());
        let body = puzzle.body(&dropped)?;
        let mut is_allowed = |pose| {
            let placement = Placement { pose, ..dropped };
            (trial.apply(placement).is_ok()).then(|| trial.undo())?
        };
        if let Some(grid) = puzzle.grid() {
            let (frame, corner) = (grid.frame(), body.corners()[0]);
            let at = (corner - frame.position).rotated(Point::toward(-frame.angle))
                * frame.scale.recip();
            let nearest = frame.apply(Point::new(at.x.round(), at.y.round()));
            return is_allowed(dropped.pose.moved(nearest - corner));
        }

        let shape = puzzle.pieces()[dropped.piece].shape();
        let others: Vec<Body> = position
            .moves()
            .iter()
            .map(|placed| puzzle.known_body(placed))
            .collect();
        let rings =
            || (self.guides.iter().map(Vec::as_slice)).chain(others.iter().map(Body::corners));
        let anchors: Vec<Point> = rings().flatten().copied().collect();
        let mut poses = vec![dropped.pose];
        for turn in self.turns(&body, rings()) {
            let turned = shape.at(dropped.pose.turned(turn));
            let pulls = (turned.corners().iter())
                .flat_map(|&from| anchors.iter().map(move |&to| to - from));
            let near = pulls.filter(|pull| pull.length() < REACH * self.unit);
            poses.extend(near.map(|pull| turned.pose().moved(pull)));
        }
        let scored = poses.into_iter().filter_map(|mut pose| {
            for other in others.iter().cycle().take(NUDGES * others.len()) {
                let way_out = shape.at(pose).escape(other);
                pose = pose.moved(way_out * f64::from(way_out.length() < MEETING * self.unit));
            }
            let body = shape.at(pose);
            let inside = body.area_within(&self.outline) / (shape.area() * pose.scale.powi(2));
            let meets = |&&corner: &&Point| {
                (anchors.iter()).any(|&anchor| (anchor - corner).length() < MEETING * self.unit)
            };
            let pull = (pose.position - dropped.pose.position).length() / self.unit;
            // Staying inside counts most, then the corners that meet, and then moving little.
            let score = 20.0 * inside + body.corners().iter().filter(meets).count() as f64 - pull;
            Some((score, is_allowed(pose).filter(|_| inside >= LEAST_INSIDE)?))
        });
        scored
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, placement)| placement)
    }

    /// No turn, and each of up to half a step that lays an edge of `body` along one of the `rings` nearby.
    fn turns<'a>(&self, body: &Body, rings: impl Iterator<Item = &'a [Point]>) -> Vec<f64> {
        let edges = |ring: &'a [Point]| {
            ring.iter()
                .zip(ring.iter().cycle().skip(1))
                .map(|(&from, &to)| (from, to - from))
        };
        let is_near = |&(from, along): &(Point, Point)| {
            let near = |end: Point| {
                body.corners()
                    .iter()
                    .any(|&corner| (corner - end).length() < self.unit)
            };
            along.length() > REACH * self.unit && (near(from) || near(from + along))
        };
        let own: Vec<Point> = (body.corners().windows(2))
            .map(|ends| ends[1] - ends[0])
            .collect();
        let mut turns = vec![0.0];
        for (_, along) in rings.flat_map(edges).filter(is_near) {
            for edge in &own {
                // An edge may lie along another in either direction.
                let turn = (edge.angle_to(along) + TAU + FRAC_PI_2) % PI - FRAC_PI_2;
                if turn.abs() <= self.turn / 2.0
                    && turns.iter().all(|known: &f64| (known - turn).abs() > 1e-4)
                {
                    turns.push(turn);
                }
            }
        }
        turns
    }
}
