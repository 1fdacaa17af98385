//! Layouts as a landscape to anneal: their energy, and the moves between them.

use std::f64::consts::{FRAC_PI_4, PI};

use fearless_simd::{Level, dispatch};
use geometry::{Coverage, Edge, Point, Pose};
use rand::RngExt;
use search_core::sampling::{Landscape, Random};

use super::figure::{Figure, PlacedPiece};

/// With this factor, a unit of area is worth about a unit of energy.
const ENERGY_SCALE: f64 = 0.6;

/// The figure to be covered, which stays the same through a search.
pub(super) struct Target<'a> {
    pub(super) figure: &'a Figure<'a>,
    pub(super) coverage: Coverage,
    /// The greatest weight of any part of the figure: 1, unless thin parts count extra.
    pub(super) max_weight: f64,
    /// Points spread over the figure, from which random positions are drawn.
    pub(super) sample_points: Vec<Point>,
    /// Whether moves may change the pieces' size.
    pub(super) can_scale: bool,
}

impl Target<'_> {
    /// A random position on the figure, angle and flip, at the scale of `pose`.
    pub(super) fn random_pose(&self, pose: Pose, random: &mut Random) -> Pose {
        Pose {
            position: self.sample_points[random.random_range(0..self.sample_points.len())],
            angle: PI * signed(random),
            ..self.maybe_flipped(pose, random)
        }
    }

    fn maybe_flipped(&self, pose: Pose, random: &mut Random) -> Pose {
        let flipped = self.figure.puzzle.allows_flips() && random.random();
        Pose { flipped, ..pose }
    }
}

/// The sums over a layout from which its energy follows.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// The pieces' area, and how much of it lies on the figure.
    area: f64,
    inside: f64,
    /// The sum of the depths to which pairs of pieces overlap. It stands in for the overlapping
    /// area, which costs far more to find.
    penetration: f64,
}

/// A layout in which pieces may overlap, at a cost in energy. It keeps each piece's and each pair's
/// share of the totals, so that a proposal measures only the pieces that it moves.
pub(super) struct LayoutState<'a> {
    /// The vector instructions that this processor has.
    level: Level,
    target: &'a Target<'a>,
    pub(super) layout: Vec<PlacedPiece>,
    /// For each piece, its area on the figure.
    inside: Vec<f64>,
    /// The penetration of each pair, as a symmetric matrix.
    penetration: Vec<f64>,
    totals: Totals,
    /// The indices of the pieces that the last proposal moves. The `next_` fields hold the proposed
    /// values, and are valid only for these pieces.
    moved: Vec<usize>,
    next_layout: Vec<PlacedPiece>,
    next_inside: Vec<f64>,
    next_penetration: Vec<(usize, usize, f64)>,
    next_totals: Totals,
    /// The covered area that a unit of penetration cancels.
    stiffness: f64,
    /// The size of the largest small move.
    step: f64,
}

impl<'a> LayoutState<'a> {
    pub(super) fn new(target: &'a Target<'a>, layout: Vec<PlacedPiece>) -> Self {
        let count = layout.len();
        let mut state = Self {
            level: Level::new(),
            target,
            next_layout: layout.clone(),
            layout,
            inside: vec![0.0; count],
            penetration: vec![0.0; count * count],
            totals: Totals::default(),
            moved: (0..count).collect(),
            next_inside: vec![0.0; count],
            next_penetration: Vec::new(),
            next_totals: Totals::default(),
            stiffness: 0.0,
            step: 0.0,
        };
        state.totals.area = state
            .layout
            .iter()
            .map(|placed| target.figure.area_of(placed))
            .sum();
        state.evaluate(f64::INFINITY);
        state.accept();
        state
    }

    /// The IoU, with a penalty for overlap, negated so that lower is better and scaled to an area.
    fn energy_of(&self, totals: Totals) -> f64 {
        let figure = self.target.coverage.area();
        let covered = (totals.inside - self.stiffness * totals.penetration).min(figure);
        -ENERGY_SCALE * figure * covered / (figure + totals.area - covered)
    }

    /// The most penetration that leaves the energy at or below `ceiling`.
    fn max_penetration(&self, totals: Totals, ceiling: f64) -> f64 {
        let figure = self.target.coverage.area();
        if ceiling >= 0.0 {
            return f64::INFINITY;
        }
        let covered = ceiling * (figure + totals.area) / (ceiling - ENERGY_SCALE * figure);
        (totals.inside - covered) / self.stiffness
    }

    fn evaluate(&mut self, ceiling: f64) -> Option<f64> {
        dispatch!(self.level, _ => self.evaluate_inlined(ceiling))
    }

    /// The energy of the proposed layout. It starts from the most hopeful totals and corrects them
    /// one measurement at a time, so it can give up as soon as the energy must be above `ceiling`.
    #[inline(always)]
    fn evaluate_inlined(&mut self, ceiling: f64) -> Option<f64> {
        let (target, count) = (self.target, self.layout.len());
        let mut totals = self.totals;
        let moved = self.moved.iter().fold(0_u64, |set, index| set | 1 << index);
        // The pieces to test `a` against, as bits. A pair of moved pieces is tested once, from the
        // later of the two.
        let partners = |a: usize| (u64::MAX >> (64 - count)) & !(moved >> a << a);
        for &a in &self.moved {
            let area = target.figure.area_of(&self.next_layout[a]);
            totals.area += area - target.figure.area_of(&self.layout[a]);
            self.next_inside[a] = area * target.max_weight;
            totals.inside += self.next_inside[a] - self.inside[a];
            for (b, &depth) in self.penetration[a * count..][..count].iter().enumerate() {
                totals.penetration -= if partners(a) >> b & 1 == 1 {
                    depth
                } else {
                    0.0
                };
            }
        }
        let max_penetration = self.max_penetration(totals, ceiling);
        self.next_penetration.clear();
        for &a in &self.moved {
            let mut left = partners(a);
            while left != 0 {
                let b = left.trailing_zeros() as usize;
                left &= left - 1;
                let layout = if moved >> b & 1 == 0 {
                    &self.layout
                } else {
                    &self.next_layout
                };
                let depth = self.next_layout[a].body.penetration(&layout[b].body);
                totals.penetration += depth;
                if totals.penetration > max_penetration {
                    return None;
                }
                self.next_penetration.push((a, b, depth));
            }
        }
        // Until it is measured, each piece is taken to lie wholly on the figure.
        for &a in &self.moved {
            if self.energy_of(totals) > ceiling {
                return None;
            }
            let inside = target.coverage.inside(self.next_layout[a].body.corners());
            totals.inside += inside - std::mem::replace(&mut self.next_inside[a], inside);
        }
        self.next_totals = totals;
        Some(self.energy_of(totals))
    }

    /// Adds to the proposal that the piece at `index` takes `pose`.
    fn propose_pose(&mut self, index: usize, pose: Pose) {
        let placed = &mut self.next_layout[index];
        placed
            .body
            .place(self.target.figure.shape(placed.piece), pose);
        if !self.moved.contains(&index) {
            self.moved.push(index);
        }
    }

    fn any_edge(ring: &[Point], random: &mut Random) -> Edge {
        Edge::of(ring, random.random_range(0..ring.len() as u32) as usize)
    }

    /// A small move: a shift, a slide along an edge, or a swing about a corner.
    fn nudged(&self, index: usize, step: f64, random: &mut Random) -> Pose {
        let body = &self.layout[index].body;
        let (pose, edge) = (body.pose(), Self::any_edge(body.corners(), random));
        match random.random_range(0..4_u32) {
            0 => pose.moved(edge.step() * (step * signed(random))),
            1 => pose.swung(edge.from, step * signed(random), 1.0),
            2 => pose.moved(Point::new(signed(random), signed(random)) * step),
            _ => (pose.moved(Point::new(signed(random), signed(random)) * step))
                .turned(step * signed(random)),
        }
    }

    /// Proposes to lay a piece along an edge of `host`, with a corner of each together.
    fn attach(&mut self, index: usize, host: usize, random: &mut Random) {
        let pose = self
            .target
            .maybe_flipped(self.layout[index].body.pose(), random);
        let shape = self.target.figure.shape(self.layout[index].piece);
        // The edge as it lies before the piece is turned or moved, so that it is placed only once.
        let own = Self::any_edge(shape.corners(), random);
        let own = if pose.flipped { own.reversed() } else { own };
        let mirror = if pose.flipped { -1.0 } else { 1.0 };
        let [start, end] =
            [own.from, own.to].map(|at| Point::new(at.x, at.y * mirror) * pose.scale);
        let target = Self::any_edge(self.layout[host].body.corners(), random).reversed();
        let (from, to) = if random.random() {
            (start, target.from)
        } else {
            (end, target.to)
        };
        let (own, target) = (end - start, target.step());
        let turn = Point::new(own.dot(target), own.cross(target)).normalized();
        let (angle, position) = (turn.angle(), to - from.rotated(turn));
        self.propose_pose(
            index,
            Pose {
                position,
                angle,
                ..pose
            },
        );
    }

    /// Proposes a piece at `position`, turned by a multiple of 45° and perhaps flipped.
    fn spin(&mut self, index: usize, position: Point, random: &mut Random) {
        let pose = self
            .target
            .maybe_flipped(self.layout[index].body.pose(), random);
        let turn = FRAC_PI_4 * f64::from(random.random_range(0..8_u32));
        self.propose_pose(
            index,
            Pose {
                position,
                ..pose.turned(turn)
            },
        );
    }

    /// Moves a piece, and shoves aside those that it runs into.
    fn shove(&mut self, index: usize, pose: Pose) {
        self.propose_pose(index, pose);
        for other in
            (self.target.figure.pinned.len()..self.layout.len()).filter(|&other| other != index)
        {
            let (body, mover) = (&self.layout[other].body, &self.next_layout[index].body);
            if body.penetration(mover) > 0.0 {
                self.propose_pose(other, body.pose().moved(body.escape(mover)));
            }
        }
    }

    /// Moves a piece together with its neighbors, or scales them all.
    fn move_group(&mut self, index: usize, step: f64, random: &mut Random) {
        let pivot = self.layout[index].body.pose().position;
        let (shift, turn) = (
            Point::new(signed(random), signed(random)) * step,
            step * signed(random) / 2.0,
        );
        let is_whole = self.target.can_scale && random.random();
        let radius = if is_whole {
            f64::INFINITY
        } else {
            2.0 + signed(random)
        };
        let scale = self.layout[index].body.pose().scale / self.target.figure.scale;
        let growth = if is_whole {
            (scale + step * signed(random) / 2.0).clamp(0.7, 1.4) / scale
        } else {
            1.0
        };
        for other in self.target.figure.pinned.len()..self.layout.len() {
            let pose = self.layout[other].body.pose();
            if (pose.position - pivot).length() < radius {
                self.propose_pose(other, pose.swung(pivot, turn, growth).moved(shift));
            }
        }
    }
}

impl Landscape for LayoutState<'_> {
    type Solution = Vec<Pose>;

    fn energy(&self) -> f64 {
        self.energy_of(self.totals)
    }

    fn propose(&mut self, ceiling: f64, random: &mut Random) -> Option<f64> {
        let (pinned, count) = (self.target.figure.pinned.len(), self.layout.len());
        let index = random.random_range(pinned as u32..count as u32) as usize;
        let other = random.random_range(0..count as u32) as usize;
        let position = |index: usize| self.layout[index].body.pose().position;
        let (here, there) = (position(index), position(other));
        let step = self.step * random.random::<f64>();
        self.moved.clear();
        // The ranges are percentages. Small moves and edge-to-edge ones get most of them, since
        // good layouts have their pieces in contact.
        match random.random_range(0..100_u32) {
            0..35 if other != index => self.attach(index, other, random),
            35..40 => self.propose_pose(
                index,
                self.target
                    .random_pose(self.layout[index].body.pose(), random),
            ),
            40..46 => self.spin(
                index,
                here + Point::new(signed(random), signed(random)) * 0.3,
                random,
            ),
            46..49 if other != index && other >= pinned => {
                self.spin(index, there, random);
                self.spin(other, here, random);
            }
            49..52 => self.move_group(index, step / 2.0, random),
            52..56 => self.shove(index, self.nudged(index, step, random)),
            _ => self.propose_pose(index, self.nudged(index, step, random)),
        }
        self.evaluate(ceiling)
    }

    fn accept(&mut self) {
        let count = self.layout.len();
        for &index in &self.moved {
            std::mem::swap(&mut self.layout[index], &mut self.next_layout[index]);
            self.inside[index] = self.next_inside[index];
        }
        for &(a, b, depth) in &self.next_penetration {
            (
                self.penetration[a * count + b],
                self.penetration[b * count + a],
            ) = (depth, depth);
        }
        self.totals = self.next_totals;
    }

    fn solution(&self) -> Vec<Pose> {
        self.layout
            .iter()
            .map(|placed| placed.body.pose())
            .collect()
    }

    fn cool(&mut self, _progress: f64, temperature: f64) -> bool {
        // As it cools, steps shorten and pieces harden.
        self.step = 5.0 * libm::pow(temperature, 0.75);
        self.stiffness =
            self.target.max_weight * (0.7 * libm::pow(0.05 / temperature, 0.35)).min(2.5);
        true
    }
}

/// Evenly from -1 to 1.
fn signed(random: &mut Random) -> f64 {
    random.random::<f64>() * 2.0 - 1.0
}
