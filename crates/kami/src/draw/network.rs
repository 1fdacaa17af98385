//! A puzzle that has no grid, as discs and lines.

use puzzle_io::{Label, Point, Rgb, Style, Svg};
use search_core::Distances;

use super::{INK, Numbering, mark_tap};
use crate::{Move, Position, Puzzle};

/// The length that an edge is meant to have.
const EDGE: f64 = 58.0;
const RADIUS: f64 = 11.0;
const MARGIN: f64 = 28.0;
/// A larger graph is set out in plain rows, as a proper layout takes quadratic time.
const MOST_RELAXED: usize = 600;
/// The labels of a larger graph would be too small to read, and slow to render.
const MOST_LABELED: usize = 300;
const ROUNDS: usize = 120;

/// Where each region is drawn.
pub(super) struct Network {
    pub(super) places: Vec<Point>,
    size: [f64; 2],
}

impl Network {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let count = puzzle.colors().len();
        // Steps of the golden angle spread points evenly over a disc.
        let spiral = |region: usize| {
            let (radius, angle) = (0.6 * (region as f64).sqrt(), 2.399_963 * region as f64);
            [radius * libm::cos(angle), radius * libm::sin(angle)]
        };
        // Every other row runs backward, so that regions with consecutive numbers are neighbors.
        let columns = count.isqrt();
        let in_rows = |region: usize| {
            let (row, along) = (region / columns, region % columns);
            let column = if row % 2 == 0 {
                along
            } else {
                columns - 1 - along
            };
            [column as f64, row as f64]
        };
        let mut places: Vec<Point>;
        if count <= MOST_RELAXED {
            places = (0..count).map(spiral).collect();
            relax(&mut places, &distances(puzzle));
        } else {
            places = (0..count).map(in_rows).collect();
        }
        let mut size = [0.0; 2];
        for axis in 0..2 {
            let least = places
                .iter()
                .map(|place| place[axis])
                .fold(f64::INFINITY, f64::min);
            for place in &mut places {
                place[axis] = MARGIN + (place[axis] - least) * EDGE;
                size[axis] = f64::max(size[axis], place[axis] + MARGIN);
            }
        }
        Self { places, size }
    }

    pub(super) fn draw(
        &self,
        position: &Position,
        next: Option<Move>,
        numbering: Numbering,
    ) -> Svg {
        let puzzle = position.current();
        let mut svg = Svg::new(self.size[0], self.size[1]);
        svg.rect(
            [0.0, 0.0],
            self.size,
            Style::fill(Rgb::WHITE).outlined(Rgb::hex(0xCC_CCCC), 1.0),
        );
        svg.lines(
            puzzle.edges().map(|edge| self.line(edge)),
            Style::stroke(Rgb::hex(0x99_9999), 1.0),
        );
        if self.places.len() <= MOST_LABELED {
            self.draw_labeled_regions(&mut svg, puzzle, numbering);
        } else {
            self.draw_plain_regions(&mut svg, puzzle);
        }
        if let Some(step) = next {
            // Beside the region and not over it, so that its present color still shows.
            let [x, y] = self.places[step.region];
            svg.circle([x, y], RADIUS + 3.0, Style::stroke(INK, 3.0));
            mark_tap(
                &mut svg,
                [x + 15.0, y - 15.0],
                7.5,
                puzzle.rgb(step.color),
                numbering.of(step.color),
            );
        }
        svg
    }

    fn line(&self, edge: [usize; 2]) -> [Point; 2] {
        edge.map(|region| self.places[region])
    }

    /// Numbered discs, with a thick line between those that have fused.
    fn draw_labeled_regions(&self, svg: &mut Svg, puzzle: &Puzzle, numbering: Numbering) {
        for color in puzzle.distinct_colors() {
            let fused = puzzle
                .edges()
                .filter(|edge| edge.iter().all(|&region| puzzle.colors()[region] == color));
            svg.lines(
                fused.map(|edge| self.line(edge)),
                Style::stroke(puzzle.rgb(color), 7.0),
            );
        }
        for (region, (&[x, y], &color)) in self.places.iter().zip(puzzle.colors()).enumerate() {
            let paint = puzzle.rgb(color);
            svg.circle([x, y], RADIUS, Style::fill(paint).outlined(INK, 0.8));
            svg.text([x, y], numbering.of(color), Label::new(11.0, paint.ink()));
            svg.text(
                [x, y + RADIUS + 9.0],
                format_args!("#{}", numbering.of(region)),
                Label::new(8.0, INK),
            );
        }
    }

    /// Discs alone. Thousands of thick lines that cross would take many seconds to render.
    fn draw_plain_regions(&self, svg: &mut Svg, puzzle: &Puzzle) {
        for color in puzzle.distinct_colors() {
            let regions = self.places.iter().zip(puzzle.colors());
            let centers = regions.filter_map(|(&center, &own)| (own == color).then_some(center));
            svg.discs(centers, RADIUS, puzzle.rgb(color), (INK, 0.8));
        }
        svg.note_left_out(&format!(
            "The regions are not numbered, as there are more than {MOST_LABELED}."
        ));
    }
}

/// The steps between each two regions. Islands are set a little farther apart than any is wide.
fn distances(puzzle: &Puzzle) -> Vec<Vec<f64>> {
    let count = puzzle.colors().len();
    let mut walk = Distances::new(count);
    let from = |start| -> Vec<Option<u32>> {
        walk.measure([start], |region| puzzle.neighbors(region).iter().copied());
        (0..count).map(|region| walk.get(region)).collect()
    };
    let steps: Vec<_> = (0..count).map(from).collect();
    let apart = 1 + steps.iter().flatten().flatten().max().unwrap_or(&0);
    steps
        .iter()
        .map(|row| {
            row.iter()
                .map(|steps| steps.unwrap_or(apart).into())
                .collect()
        })
        .collect()
}

/// Stress majorization: each point moves to where the others would have it, near ones counting most.
fn relax(places: &mut [Point], distances: &[Vec<f64>]) {
    for round in 0..ROUNDS {
        // Far points count fully at first, which unfolds the graph before its details are settled.
        let power = if round < ROUNDS / 3 { 0 } else { -2 };
        for (region, wanted) in distances.iter().enumerate() {
            let ([x, y], mut sum, mut total) = (places[region], [0.0; 2], 0.0);
            for (&[other_x, other_y], &distance) in
                places.iter().zip(wanted).filter(|(_, d)| **d > 0.0)
            {
                let (weight, stretch) = (
                    distance.powi(power),
                    distance / libm::hypot(x - other_x, y - other_y).max(1e-6),
                );
                sum[0] += weight * (other_x + stretch * (x - other_x));
                sum[1] += weight * (other_y + stretch * (y - other_y));
                total += weight;
            }
            if total > 0.0 {
                places[region] = sum.map(|coordinate| coordinate / total);
            }
        }
    }
}
