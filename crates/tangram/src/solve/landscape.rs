//! Layouts as a landscape to anneal: their energy, and the moves between them.

use std::f64::consts::{FRAC_PI_4, PI};

use fearless_simd::{Level, dispatch};
use geometry::{Coverage, Edge, Point, Pose};
use rand::RngExt;
use search_core::sampling::{Landscape, Random};

use super::figure::{Figure, Laid};

/// With this factor, a unit of area is worth about a unit of energy.
const SCALE: f64 = 0.6;

/// What stays the same through a search.
pub(super) struct Ground<'a> {
    pub(super) figure: &'a Figure<'a>,
    pub(super) coverage: Coverage,
    /// The most that any area counts for.
    pub(super) heaviest: f64,
    /// Places on the figure, to throw pieces at.
    pub(super) spots: Vec<Point>,
    pub(super) can_scale: bool,
}

impl Ground<'_> {
    pub(super) fn thrown(&self, pose: Pose, random: &mut Random) -> Pose {
        Pose {
            position: self.spots[random.random_range(0..self.spots.len())],
            angle: PI * signed(random),
            ..self.maybe_flipped(pose, random)
        }
    }

    fn maybe_flipped(&self, pose: Pose, random: &mut Random) -> Pose {
        let flipped = self.figure.puzzle.allows_flips() && random.random();
        Pose { flipped, ..pose }
    }
}

#[derive(Clone, Copy, Default)]
struct Totals {
    /// The pieces' area, and how much of it lies on the figure.
    area: f64,
    inside: f64,
    /// The sum of their penetrations. It costs far less to find than their overlap.
    pressed: f64,
}

/// A layout in which pieces may overlap, at a price.
pub(super) struct Table<'a> {
    level: Level,
    ground: &'a Ground<'a>,
    pub(super) layout: Vec<Laid>,
    inside: Vec<f64>,
    /// The penetration of each pair, both ways round.
    pressed: Vec<f64>,
    totals: Totals,
    /// The pieces that the last proposal moves. Its own values are at their places in the rest.
    moved: Vec<usize>,
    next_layout: Vec<Laid>,
    next_inside: Vec<f64>,
    next_pressed: Vec<(usize, usize, f64)>,
    next_totals: Totals,
    stiffness: f64,
    step: f64,
}

impl<'a> Table<'a> {
    pub(super) fn new(ground: &'a Ground<'a>, layout: Vec<Laid>) -> Self {
        let count = layout.len();
        let mut table = Self {
            level: Level::new(),
            ground,
            next_layout: layout.clone(),
            layout,
            inside: vec![0.0; count],
            pressed: vec![0.0; count * count],
            totals: Totals::default(),
            moved: (0..count).collect(),
            next_inside: vec![0.0; count],
            next_pressed: Vec::new(),
            next_totals: Totals::default(),
            stiffness: 0.0,
            step: 0.0,
        };
        table.totals.area = table
            .layout
            .iter()
            .map(|laid| ground.figure.area_of(laid))
            .sum();
        table.evaluate(f64::INFINITY);
        table.accept();
        table
    }

    /// The IoU, negated and scaled.
    fn energy_of(&self, totals: Totals) -> f64 {
        let figure = self.ground.coverage.area();
        let covered = (totals.inside - self.stiffness * totals.pressed).min(figure);
        -SCALE * figure * covered / (figure + totals.area - covered)
    }

    /// The most penetration that leaves the energy at or below `ceiling`.
    fn most_pressed(&self, totals: Totals, ceiling: f64) -> f64 {
        let figure = self.ground.coverage.area();
        if ceiling >= 0.0 {
            return f64::INFINITY;
        }
        let covered = ceiling * (figure + totals.area) / (ceiling - SCALE * figure);
        (totals.inside - covered) / self.stiffness
    }

    fn evaluate(&mut self, ceiling: f64) -> Option<f64> {
        dispatch!(self.level, _ => self.evaluate_inlined(ceiling))
    }

    /// Starts from the best that the move could be, and gives up once that is above `ceiling`.
    #[inline(always)]
    fn evaluate_inlined(&mut self, ceiling: f64) -> Option<f64> {
        let (ground, count) = (self.ground, self.layout.len());
        let mut totals = self.totals;
        let moved = self.moved.iter().fold(0_u64, |set, place| set | 1 << place);
        // A pair of moved pieces belongs to the later one.
        let partners = |a: usize| (u64::MAX >> (64 - count)) & !(moved >> a << a);
        for &a in &self.moved {
            let area = ground.figure.area_of(&self.next_layout[a]);
            totals.area += area - ground.figure.area_of(&self.layout[a]);
            self.next_inside[a] = area * ground.heaviest;
            totals.inside += self.next_inside[a] - self.inside[a];
            for (b, &depth) in self.pressed[a * count..][..count].iter().enumerate() {
                totals.pressed -= if partners(a) >> b & 1 == 1 {
                    depth
                } else {
                    0.0
                };
            }
        }
        let most_pressed = self.most_pressed(totals, ceiling);
        self.next_pressed.clear();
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
                totals.pressed += depth;
                if totals.pressed > most_pressed {
                    return None;
                }
                self.next_pressed.push((a, b, depth));
            }
        }
        // Until it is measured, each piece is taken to lie wholly on the figure.
        for &a in &self.moved {
            if self.energy_of(totals) > ceiling {
                return None;
            }
            let inside = ground.coverage.inside(self.next_layout[a].body.corners());
            totals.inside += inside - std::mem::replace(&mut self.next_inside[a], inside);
        }
        self.next_totals = totals;
        Some(self.energy_of(totals))
    }

    fn put(&mut self, place: usize, pose: Pose) {
        let laid = &mut self.next_layout[place];
        laid.body.place(self.ground.figure.shape(laid.piece), pose);
        if !self.moved.contains(&place) {
            self.moved.push(place);
        }
    }

    fn any_edge(ring: &[Point], random: &mut Random) -> Edge {
        Edge::of(ring, random.random_range(0..ring.len() as u32) as usize)
    }

    /// A small move: a shift, a slide along an edge, or a swing about a corner.
    fn jiggled(&self, place: usize, step: f64, random: &mut Random) -> Pose {
        let body = &self.layout[place].body;
        let (pose, edge) = (body.pose(), Self::any_edge(body.corners(), random));
        match random.random_range(0..4_u32) {
            0 => pose.moved(edge.step() * (step * signed(random))),
            1 => pose.swung(edge.from, step * signed(random), 1.0),
            2 => pose.moved(Point::new(signed(random), signed(random)) * step),
            _ => (pose.moved(Point::new(signed(random), signed(random)) * step))
                .turned(step * signed(random)),
        }
    }

    /// The piece laid along an edge of another, with a corner of each together.
    fn attach(&mut self, place: usize, host: usize, random: &mut Random) {
        let pose = self
            .ground
            .maybe_flipped(self.layout[place].body.pose(), random);
        let shape = self.ground.figure.shape(self.layout[place].piece);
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
        self.put(
            place,
            Pose {
                position,
                angle,
                ..pose
            },
        );
    }

    /// The piece at `position`, turned by some eighths and perhaps flipped.
    fn spin(&mut self, place: usize, position: Point, random: &mut Random) {
        let pose = self
            .ground
            .maybe_flipped(self.layout[place].body.pose(), random);
        let turn = FRAC_PI_4 * f64::from(random.random_range(0..8_u32));
        self.put(
            place,
            Pose {
                position,
                ..pose.turned(turn)
            },
        );
    }

    /// Moves a piece, and shoves aside those that it runs into.
    fn shove(&mut self, place: usize, pose: Pose) {
        self.put(place, pose);
        for other in
            (self.ground.figure.pinned.len()..self.layout.len()).filter(|&other| other != place)
        {
            let (body, mover) = (&self.layout[other].body, &self.next_layout[place].body);
            if body.penetration(mover) > 0.0 {
                self.put(other, body.pose().moved(body.escape(mover)));
            }
        }
    }

    /// Moves a piece together with its neighbors, or scales them all.
    fn swing_group(&mut self, place: usize, step: f64, random: &mut Random) {
        let pivot = self.layout[place].body.pose().position;
        let (shift, turn) = (
            Point::new(signed(random), signed(random)) * step,
            step * signed(random) / 2.0,
        );
        let is_whole = self.ground.can_scale && random.random();
        let reach = if is_whole {
            f64::INFINITY
        } else {
            2.0 + signed(random)
        };
        let scale = self.layout[place].body.pose().scale / self.ground.figure.scale;
        let growth = if is_whole {
            (scale + step * signed(random) / 2.0).clamp(0.7, 1.4) / scale
        } else {
            1.0
        };
        for other in self.ground.figure.pinned.len()..self.layout.len() {
            let pose = self.layout[other].body.pose();
            if (pose.position - pivot).length() < reach {
                self.put(other, pose.swung(pivot, turn, growth).moved(shift));
            }
        }
    }
}

impl Landscape for Table<'_> {
    type Solution = Vec<Pose>;

    fn energy(&self) -> f64 {
        self.energy_of(self.totals)
    }

    fn propose(&mut self, ceiling: f64, random: &mut Random) -> Option<f64> {
        let (pinned, count) = (self.ground.figure.pinned.len(), self.layout.len());
        let place = random.random_range(pinned as u32..count as u32) as usize;
        let other = random.random_range(0..count as u32) as usize;
        let position = |place: usize| self.layout[place].body.pose().position;
        let (here, there) = (position(place), position(other));
        let step = self.step * random.random::<f64>();
        self.moved.clear();
        match random.random_range(0..100_u32) {
            0..35 if other != place => self.attach(place, other, random),
            35..40 => self.put(
                place,
                self.ground.thrown(self.layout[place].body.pose(), random),
            ),
            40..46 => self.spin(
                place,
                here + Point::new(signed(random), signed(random)) * 0.3,
                random,
            ),
            46..49 if other != place && other >= pinned => {
                self.spin(place, there, random);
                self.spin(other, here, random);
            }
            49..52 => self.swing_group(place, step / 2.0, random),
            52..56 => self.shove(place, self.jiggled(place, step, random)),
            _ => self.put(place, self.jiggled(place, step, random)),
        }
        self.evaluate(ceiling)
    }

    fn accept(&mut self) {
        let count = self.layout.len();
        for &place in &self.moved {
            std::mem::swap(&mut self.layout[place], &mut self.next_layout[place]);
            self.inside[place] = self.next_inside[place];
        }
        for &(a, b, depth) in &self.next_pressed {
            (self.pressed[a * count + b], self.pressed[b * count + a]) = (depth, depth);
        }
        self.totals = self.next_totals;
    }

    fn solution(&self) -> Vec<Pose> {
        self.layout.iter().map(|laid| laid.body.pose()).collect()
    }

    fn cool(&mut self, _progress: f64, temperature: f64) -> bool {
        // As it cools, steps shorten and pieces harden.
        self.step = 5.0 * temperature.powf(0.75);
        self.stiffness = self.ground.heaviest * (0.7 * (0.05 / temperature).powf(0.35)).min(2.5);
        true
    }
}

/// Evenly from -1 to 1.
fn signed(random: &mut Random) -> f64 {
    random.random::<f64>() * 2.0 - 1.0
}
