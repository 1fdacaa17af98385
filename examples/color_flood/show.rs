//! Boards and moves, for the terminal and as JSON.

use std::fmt::Write;

use color_flood::{Cell, Color, Position, Puzzle};
use common::Report;
use common::terminal::{count, on};
use serde_json::{Value, json};

use crate::input::Input;

/// Adds what was read to a report.
pub(crate) fn describe(input: &Input, report: Report) -> Report {
    let fields = puzzle_fields(input.puzzle()).into_iter();
    fields
        .fold(report, |report, (name, value)| report.field(name, value))
        .warnings(input.warnings())
}

pub(crate) fn puzzle_fields(puzzle: &Puzzle) -> Vec<(&'static str, Value)> {
    let rows = puzzle.colors().chunks(puzzle.columns());
    let mut fields = vec![
        ("grid", rows.map(|row| puzzle.spell(row)).collect()),
        ("start", json!([puzzle.start().row, puzzle.start().column])),
        ("move_limit", puzzle.move_limit().into()),
    ];
    if !puzzle.palette().is_empty() {
        let entry = |color| (puzzle.symbol(color), puzzle.rgb(color).to_string());
        fields.push((
            "palette",
            puzzle.distinct_colors().into_iter().map(entry).collect(),
        ));
    }
    fields
}

/// The board, with brackets around the start, and a line about it.
pub(crate) fn board(puzzle: &Puzzle) -> String {
    let mut text = String::new();
    for (row, colors) in puzzle.colors().chunks(puzzle.columns()).enumerate() {
        for (column, &color) in colors.iter().enumerate() {
            let [open, close] = if Cell::new(row, column) == puzzle.start() {
                ['[', ']']
            } else {
                [' ', ' ']
            };
            text += &on(
                puzzle.rgb(color),
                format!("{open}{}{close}", puzzle.symbol(color)),
            );
        }
        text.push('\n');
    }
    let _ = write!(
        text,
        "{}, {}, {}",
        count(puzzle.rows(), "row"),
        count(puzzle.columns(), "column"),
        count(puzzle.distinct_colors().len(), "color")
    );
    if let Some(limit) = puzzle.move_limit() {
        let _ = write!(text, ", {} allowed", count(limit, "move"));
    }
    text + "\n"
}

/// A color's symbol on its swatch, and its name.
pub(crate) fn swatch(puzzle: &Puzzle, color: Color) -> String {
    let swatch = on(puzzle.rgb(color), format!(" {} ", puzzle.symbol(color)));
    format!("{swatch} {:<12}", puzzle.color_name(color))
}

/// The numbered moves, each with the size of the flood after it.
pub(crate) fn steps(puzzle: &Puzzle, moves: &[Color]) -> String {
    let (mut text, mut position) = (String::new(), Position::new(puzzle));
    for (number, &color) in (1..).zip(moves) {
        if position.apply(color).is_ok() {
            let (flooded, cells) = (position.flooded(), puzzle.colors().len());
            let _ = writeln!(
                text,
                "{number:>3}. {} {flooded:>4} of {cells} cells",
                swatch(puzzle, color)
            );
        }
    }
    text
}
