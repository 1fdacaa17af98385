//! Figures and pieces, for the terminal and as JSON.

use std::fmt::Write;

use common::terminal::{count, on};
use serde_json::{Value, json};
use tangram::draw::{self, Svg, is_turned_over, rgb, symbol};
use tangram::{Arrangement, Mode, Outcome, Placement, Point, Position, Puzzle, Status, Stop};

/// The most characters across a figure, and down. One is about twice as tall as it is wide.
const COLUMNS: f64 = 60.0;
const ROWS: f64 = 22.0;

pub(crate) fn pieces_json(puzzle: &Puzzle, placements: &[Placement]) -> Value {
    let piece = |placement: &Placement| {
        let body = puzzle.body(placement)?;
        let points: Value = body
            .corners()
            .iter()
            .map(|at| json!([at.x, at.y]))
            .collect();
        let flipped = is_turned_over(puzzle, placement);
        Some(json!({"name": puzzle.name_of(placement), "points": points, "flipped": flipped}))
    };
    placements.iter().filter_map(piece).collect()
}

/// The pieces over the figure, unless the rules refuse one.
pub(crate) fn drawing(puzzle: &Puzzle, placements: &[Placement]) -> Option<Svg> {
    let position = Position::with_moves(puzzle, placements.iter().copied()).ok()?;
    Some(draw::position(&position, None))
}

/// The figure in characters, with each piece's mark where it lies.
pub(crate) fn figure(puzzle: &Puzzle, placements: &[Placement]) -> String {
    let bodies: Vec<_> = placements
        .iter()
        .filter_map(|placed| Some((placed.piece, puzzle.body(placed)?)))
        .collect();
    let paint = |point: Point, is_ink: bool, gap: &str| match bodies
        .iter()
        .find(|(_, body)| body.contains(point))
    {
        Some(&(piece, _)) => on(rgb(piece), format!("{}{gap}", symbol(puzzle, piece))),
        None => format!("{}{gap}", if is_ink { '.' } else { ' ' }),
    };
    let lines = |columns: usize, rows: usize, at: &dyn Fn(usize, usize) -> String| {
        let line = |y| {
            (0..columns)
                .map(|x| at(x, y))
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        (0..rows).map(line).collect()
    };
    if let Some(grid) = puzzle.grid() {
        return lines(grid.columns(), grid.rows(), &|x, y| {
            paint(
                grid.center((x, y)),
                grid.board().number((x, y)).is_some(),
                " ",
            )
        });
    }
    let (low, high) = puzzle.silhouette().bounds();
    let size = high - low;
    let width = (size.x / COLUMNS).max(size.y / ROWS / 2.0);
    let (columns, rows) = ((size.x / width).round(), (size.y / width / 2.0).round());
    lines(columns as usize, rows as usize, &|x, y| {
        let at = low + Point::new(x as f64 + 0.5, 2.0 * y as f64 + 1.0) * width;
        paint(at, puzzle.silhouette().contains(at), "")
    })
}

/// A numbered line for each piece.
pub(crate) fn steps(puzzle: &Puzzle, placements: &[Placement]) -> String {
    let mut text = String::new();
    for (number, placement) in (1..).zip(placements) {
        let _ = writeln!(text, "{number:>3}. {}", step(puzzle, placement));
    }
    text
}

pub(crate) fn step(puzzle: &Puzzle, placement: &Placement) -> String {
    let swatch = on(
        rgb(placement.piece),
        format!(" {} ", symbol(puzzle, placement.piece)),
    );
    let digits = (2.0 - placement.pose.scale.log10()).clamp(0.0, 8.0) as usize;
    let Point { x, y } = placement.pose.position;
    let flip = if is_turned_over(puzzle, placement) {
        ", flipped"
    } else {
        ""
    };
    format!(
        "{swatch} {}, centered at ({x:.digits$}, {y:.digits$}){flip}",
        puzzle.name_of(placement)
    )
}

/// What was inferred about a board.
pub(crate) fn grid_line(puzzle: &Puzzle) -> String {
    puzzle.grid().map_or_else(String::new, |grid| {
        let (rows, columns) = (grid.rows(), grid.columns());
        let cells = count(grid.board().cells().len(), "cell");
        let side = (puzzle.unit() * 100.0).round() / 100.0;
        format!("{cells} of side {side}, in {rows} rows and {columns} columns\n")
    })
}

pub(crate) fn is_no_fit(puzzle: &Puzzle, outcome: &Outcome<Arrangement, f64>) -> bool {
    puzzle.mode() == Mode::Classic && outcome.status() == Status::Stopped(Stop::Incomplete)
}

pub(crate) fn verdict(puzzle: &Puzzle, outcome: &Outcome<Arrangement, f64>) -> String {
    let closest = outcome.partial().map_or_else(String::new, |closest| {
        let fit = closest.fit();
        format!(
            "; the closest has IoU {:.3}, and a mismatch {:.2} units deep",
            fit.iou, fit.depth
        )
    });
    match (outcome.solution(), outcome.stop()) {
        (Some(found), _) => {
            let word = if puzzle.mode() == Mode::Any {
                "Best found"
            } else {
                "Solved"
            };
            format!(
                "{word}: IoU {:.3}, unit {:.2}",
                found.fit().iou,
                found.unit()
            )
        }
        (None, None) => "Unsolvable: it is proven that there is no tiling".to_owned(),
        (None, Some(Stop::Incomplete)) => format!("No fit{closest}"),
        (None, Some(stop)) => format!("Stopped: {stop}{closest}"),
    }
}
