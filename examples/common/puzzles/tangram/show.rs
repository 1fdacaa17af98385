//! Figures and pieces, for the terminal and as JSON.

use serde_json::{Value, json};
use tangram::draw::{is_turned_over, rgb, symbol};
use tangram::{Placement, Point, Puzzle};

use crate::cli::terminal::on;

/// The most characters across a figure, and down. One is about twice as tall as it is wide.
const COLUMNS: f64 = 60.0;
const ROWS: f64 = 22.0;

/// Each piece's name and corners.
pub fn pieces_json(puzzle: &Puzzle, placements: &[Placement]) -> Value {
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

/// The figure in characters, with each piece's mark where it lies.
pub fn figure(puzzle: &Puzzle, placements: &[Placement]) -> String {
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
