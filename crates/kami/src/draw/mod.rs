//! Puzzles and solutions as SVG.
//!
//! A puzzle with a grid is drawn as its board, and any other as a network of its regions. Every
//! patch bears the number of its color, so nothing depends on telling colors apart, except in a
//! network of more than 300 regions.

mod network;
mod numbering;
mod state;
mod triangles;

pub use numbering::Numbering;
use puzzle_io::Sheet;
pub use puzzle_io::{Label, Point, Rgb, Style, Svg};
pub use state::state;
pub use triangles::{cell_corners, tap_cell};

use self::network::Network;
use crate::{Move, MoveError, Position, Puzzle};

const INK: Rgb = Rgb::hex(0x22_2222);

/// The puzzle as it stands.
///
/// ```
/// let puzzle = kami::Generator::new().generate()?;
/// assert!(kami::draw::board(&puzzle).to_string().starts_with("<svg"));
/// # Ok::<(), kami::generate::GenerateError>(())
/// ```
pub fn board(puzzle: &Puzzle) -> Svg {
    position(&Position::new(puzzle), None)
}

/// The board in play, with the place to tap for the `next` move if that is on the board.
///
/// ```
/// let puzzle = kami::Generator::new().moves(3).generate()?;
/// let start = kami::Position::new(&puzzle);
/// let hinted = kami::draw::position(&start, kami::hint(&start).map(|hint| hint.step));
/// assert_ne!(hinted, kami::draw::board(&puzzle));
/// # Ok::<(), kami::generate::GenerateError>(())
/// ```
pub fn position(position: &Position, next: Option<Move>) -> Svg {
    Numbering::FromZero.position(position, next)
}

/// A point in the drawing of a [`board`] for each region, well inside it.
pub fn region_points(puzzle: &Puzzle) -> Vec<Point> {
    match Canvas::new(puzzle) {
        Canvas::Triangles => triangles::region_points(puzzle),
        Canvas::Network(network) => network.places,
    }
}

/// A sheet that shows the board before each of `moves`, with the place to tap, and after the last.
/// If they do not all fit, it shows the first move of each run, and [says so](Svg::left_out).
///
/// ```
/// let puzzle = kami::Generator::new().moves(3).generate()?;
/// let outcome = kami::solve(&puzzle);
/// let sheet = kami::draw::steps(&puzzle, outcome.solution().unwrap(), "3 moves")?;
/// assert!(sheet.to_string().contains("solved"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a move is not legal.
pub fn steps(puzzle: &Puzzle, moves: &[Move], title: &str) -> Result<Svg, MoveError> {
    Numbering::FromZero.steps(puzzle, moves, title)
}

/// A color in words and by its number, which is its place in the toolbar, counted from 0.
///
/// ```
/// let puzzle = kami::Puzzle::new([0], [])?.with_palette([kami::Rgb([200, 40, 60])]);
/// assert_eq!(kami::draw::color_name(&puzzle, 0), "red (0)");
/// # Ok::<(), kami::PuzzleError>(())
/// ```
pub fn color_name(puzzle: &Puzzle, color: usize) -> String {
    Numbering::FromZero.color_name(puzzle, color)
}

impl Numbering {
    /// As [`position()`].
    pub fn position(self, position: &Position, next: Option<Move>) -> Svg {
        let puzzle = position.current();
        let next = next.filter(|step| step.region < puzzle.colors().len());
        Canvas::new(puzzle).draw(position, next, self)
    }

    /// As [`steps()`].
    ///
    /// # Errors
    /// If a move is not legal.
    pub fn steps(self, puzzle: &Puzzle, moves: &[Move], title: &str) -> Result<Svg, MoveError> {
        let (canvas, mut position) = (Canvas::new(puzzle), Position::new(puzzle));
        let (mut sheet, mut played) = (Sheet::new(title), Ok(()));
        let is_on_board = |step: &Move| step.region < puzzle.colors().len();
        sheet.steps(moves.len(), |run| {
            let first = moves[run.start];
            let drawing = canvas.draw(&position, Some(first).filter(is_on_board), self);
            let more = if run.len() > 1 { ", …" } else { "" };
            if played.is_ok() {
                played = (moves[run].iter()).try_for_each(|&step| position.apply_for_good(step));
            }
            (
                format!("paint {}{more}", self.color_name(puzzle, first.color)),
                drawing,
            )
        });
        played?;
        let caption = if position.is_solved() {
            "solved"
        } else {
            "the result"
        };
        sheet.panel(caption, canvas.draw(&position, None, self));
        Ok(sheet.to_svg())
    }

    /// As [`color_name()`].
    pub fn color_name(self, puzzle: &Puzzle, color: usize) -> String {
        format!(
            "{} ({})",
            Rgb::distinct_name(puzzle.palette(), color),
            self.of(color)
        )
    }
}

enum Canvas {
    Triangles,
    Network(Network),
}

impl Canvas {
    fn new(puzzle: &Puzzle) -> Self {
        puzzle
            .grid()
            .map_or_else(|| Self::Network(Network::new(puzzle)), |_| Self::Triangles)
    }

    fn draw(&self, position: &Position, next: Option<Move>, numbering: Numbering) -> Svg {
        match self {
            Self::Triangles => triangles::draw(position, next, numbering),
            Self::Network(network) => network.draw(position, next, numbering),
        }
    }
}

/// The place to tap: a disc of the color to paint with, ringed so that it shows on any ground.
fn mark_tap(svg: &mut Svg, at: Point, radius: f64, paint: Rgb, number: usize) {
    svg.circle(at, radius + 4.0, Style::fill(Rgb::WHITE).outlined(INK, 1.5));
    svg.circle(at, radius, Style::fill(paint).outlined(INK, 1.0));
    svg.text(at, number, Label::new(radius * 1.3, paint.ink()).bold());
}
