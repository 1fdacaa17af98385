//! Figures and answers as SVG.
//!
//! ```
//! let puzzle = tangram::samples::get("fish").unwrap();
//! let outcome = tangram::solve(&puzzle);
//! let svg = tangram::draw::steps(&puzzle, outcome.solution().unwrap().placements(), "Fish")?;
//! assert!(svg.to_string().contains("parallelogram"));
//! # Ok::<(), tangram::MoveError>(())
//! ```

mod state;

use std::collections::BTreeSet;

use geometry::{Body, Point, Region};
use puzzle_io::Sheet;
pub use puzzle_io::{Label, Rgb, Style, Svg};
pub use state::state;

use crate::{MoveError, Placement, Position, Puzzle};

const INK: Rgb = Rgb::hex(0x22_2222);
const PALE: Rgb = Rgb::hex(0xD4_D4D4);
/// The longer side of a drawing that stands alone, and of one step.
const LARGE: f64 = 480.0;
const SMALL: f64 = 240.0;

/// The color of piece number `piece`.
pub fn rgb(piece: usize) -> Rgb {
    Rgb::palette(piece)
}

/// The character that marks a piece: its name if every piece has a letter of its own, and else its number
/// from 1, which goes on in letters and starts again after 61.
pub fn symbol(puzzle: &Puzzle, piece: usize) -> char {
    let letters = puzzle
        .pieces()
        .iter()
        .map(|piece| piece.name().parse::<char>().ok());
    let letters = letters
        .collect::<Option<Vec<char>>>()
        .filter(|letters| letters.iter().collect::<BTreeSet<_>>().len() == letters.len());
    let mut numbers = ('1'..='9').chain('a'..='z').chain('A'..='Z');
    let letter = letters.and_then(|letters| letters.get(piece).copied());
    letter.or(numbers.nth(piece % 61)).unwrap_or('?')
}

/// The figure alone, dark on white. As a PNG, it can be read back.
pub fn board(puzzle: &Puzzle) -> Svg {
    let view = View::new(puzzle, &[], LARGE);
    view.canvas(INK)
}

/// The colored pieces over the figure, whose outline shows through, and a pale shape where the
/// `next` piece goes.
///
/// ```
/// let puzzle = tangram::samples::get("fish").unwrap();
/// let first = tangram::solve(&puzzle).solution().unwrap().placements()[0];
/// let start = tangram::Position::new(&puzzle);
/// assert_ne!(tangram::draw::position(&start, Some(first)), tangram::draw::position(&start, None));
/// ```
pub fn position(position: &Position, next: Option<Placement>) -> Svg {
    let (puzzle, mut after) = (position.puzzle(), position.clone());
    let next = next.filter(|&placement| after.apply(placement).is_ok());
    let view = View::new(puzzle, after.moves(), LARGE);
    let mut svg = view.with_pieces(position.moves());
    if let Some(placement) = next {
        let pale = Style::fill(rgb(placement.piece)).outlined(INK, 2.0);
        let corners = view.trace(puzzle.known_body(&placement).corners());
        svg.polygons([corners], pale.opacity(0.35));
    }
    svg
}

/// A sheet that adds the pieces one by one, under `title`. If the figure's outline is too long to
/// draw so often, it adds several at a time, and [says so](Svg::left_out).
///
/// # Errors
/// If the rules refuse a placement.
pub fn steps(puzzle: &Puzzle, placements: &[Placement], title: &str) -> Result<Svg, MoveError> {
    Position::with_moves(puzzle, placements.iter().copied())?;
    let (view, mut sheet) = (View::new(puzzle, placements, SMALL), Sheet::new(title));
    sheet.panel("the figure", view.canvas(INK));
    let name = |placement| {
        let flip = if is_turned_over(puzzle, placement) {
            ", flipped"
        } else {
            ""
        };
        format!("{}{flip}", puzzle.name_of(placement))
    };
    sheet.steps(placements.len(), |run| {
        let drawing = view.with_pieces(&placements[..run.end]);
        let names: Vec<String> = placements[run].iter().map(name).collect();
        (names.join("; "), drawing)
    });
    Ok(sheet.to_svg())
}

/// Whether the piece must be turned over to lie so. One that is its own mirror image never must.
pub fn is_turned_over(puzzle: &Puzzle, placement: &Placement) -> bool {
    puzzle.pieces().get(placement.piece).is_some_and(|piece| {
        let poses = piece
            .shape()
            .poses_onto(puzzle.known_body(placement).corners(), 1e-4);
        poses.iter().all(|pose| pose.flipped)
    })
}

/// The part of the figure's plane that is drawn.
struct View<'a> {
    puzzle: &'a Puzzle,
    outline: Region,
    corner: Point,
    zoom: f64,
    size: Point,
}

impl<'a> View<'a> {
    fn new(puzzle: &'a Puzzle, placements: &[Placement], side: f64) -> Self {
        let (low, high) = puzzle.silhouette().bounds();
        let corners = placements
            .iter()
            .flat_map(|placement| puzzle.known_body(placement).corners().to_vec());
        let (low, high) = Point::bounds(corners.chain([low, high])).unwrap_or_default();
        let longer = (high.x - low.x).max(high.y - low.y);
        let margin = Point::new(longer, longer) * 0.04;
        let zoom = side / (longer + 2.0 * margin.x);
        Self {
            puzzle,
            // A traced outline may be a pixel off, which shows beside straight rows of cells.
            outline: puzzle.grid().map_or_else(
                || puzzle.silhouette().outline(),
                |grid| grid.mask().outline().map(|point| grid.frame().apply(point)),
            ),
            corner: low - margin,
            zoom,
            size: (high - low + margin * 2.0) * zoom,
        }
    }

    fn at(&self, point: Point) -> [f64; 2] {
        ((point - self.corner) * self.zoom).into()
    }

    fn trace(&self, ring: &[Point]) -> Vec<[f64; 2]> {
        ring.iter().map(|&point| self.at(point)).collect()
    }

    fn rings(&self) -> impl Iterator<Item = Vec<[f64; 2]>> {
        self.outline.rings().iter().map(|ring| self.trace(ring))
    }

    fn canvas(&self, ink: Rgb) -> Svg {
        let mut svg = Svg::new(self.size.x.ceil(), self.size.y.ceil());
        svg.rect([0.0, 0.0], svg.size(), Style::fill(Rgb::WHITE));
        svg.polygons(self.rings(), Style::fill(ink));
        svg
    }

    fn with_pieces(&self, placements: &[Placement]) -> Svg {
        let mut svg = self.canvas(PALE);
        for placement in placements {
            let style = Style::fill(rgb(placement.piece))
                .outlined(Rgb::WHITE, 1.2)
                .opacity(0.9);
            svg.polygons(
                [self.trace(self.puzzle.known_body(placement).corners())],
                style,
            );
        }
        svg.polygons(self.rings(), Style::stroke(INK, 1.0));
        for placement in placements {
            let unit_length = placement.pose.scale * self.puzzle.pieces().yardstick() * self.zoom;
            let label = Label::new(
                (0.32 * unit_length).clamp(7.0, 22.0),
                rgb(placement.piece).ink(),
            );
            let place = self.at(self.label_point(&self.puzzle.known_body(placement)));
            svg.text(place, symbol(self.puzzle, placement.piece), label.bold());
        }
        svg
    }

    /// The centroid, or on a board the nearest cell, as a piece may bend around its centroid.
    fn label_point(&self, body: &Body) -> Point {
        let middle = body.pose().position;
        let cells = self.puzzle.grid().into_iter();
        let centers =
            cells.flat_map(|grid| grid.board().cells().iter().map(|&cell| grid.center(cell)));
        let nearer =
            |a: &Point, b: &Point| (*a - middle).length().total_cmp(&(*b - middle).length());
        centers
            .filter(|&center| body.contains(center))
            .min_by(nearer)
            .unwrap_or(middle)
    }
}
