//! Boards and moves, for the terminal and as JSON.

use std::fmt::Write;

use common::Report;
use common::terminal::{bold, count, on};
use kami::draw::{color_name, tap_cell};
use kami::text::symbol;
use kami::{Cell, Grid, Move, Puzzle, Rgb};
use serde_json::{Value, json};

use crate::input::Input;

/// Adds what was read to a report.
pub(crate) fn describe(input: &Input, report: Report) -> Report {
    let fields = puzzle_fields(&input.puzzle).into_iter();
    fields
        .fold(report, |report, (name, value)| report.field(name, value))
        .warnings(input.warnings())
}

pub(crate) fn puzzle_fields(puzzle: &Puzzle) -> Vec<(&'static str, Value)> {
    let mut fields = vec![
        ("colors", puzzle.colors().into()),
        ("edges", puzzle.edges().collect()),
        ("move_limit", puzzle.move_limit().into()),
    ];
    if puzzle.grid().is_some() {
        let regions: Vec<_> = Cell::all().map(|cell| puzzle.region_at(cell)).collect();
        let colors = puzzle
            .colors()
            .iter()
            .map(|color| color + 1)
            .fold(puzzle.palette().len(), usize::max);
        fields.push(("cells", regions.chunks(Grid::COLUMNS).collect()));
        fields.push((
            "palette",
            (0..colors)
                .map(|color| puzzle.rgb(color).to_string())
                .collect(),
        ));
    }
    fields
}

pub(crate) fn move_json(input: &Input, step: Move) -> Value {
    let mut object = json!({"region": step.region, "color": step.color});
    if let Some(cell) = tap_cell(&input.puzzle, step.region) {
        object["cell"] = json!([cell.row(), cell.column()]);
        if let Some(reading) = &input.reading {
            object["tap"] = json!(reading.cell_point(cell).map(|length| length as i64));
        }
    }
    object
}

/// The puzzle as `solve` reads it, and in color on a terminal.
pub(crate) fn as_text(puzzle: &Puzzle) -> String {
    let text = puzzle.to_string();
    let Some(grid) = puzzle.grid() else {
        return text;
    };
    let heading = text.lines().take(text.lines().count() - Grid::ROWS);
    let mut lines: Vec<String> = heading.map(str::to_owned).collect();
    lines.extend(rows(|cell| {
        paint(puzzle, grid[cell], &format!(" {} ", symbol(grid[cell])))
    }));
    lines.join("\n")
}

/// The board with a letter at each place to tap, and the numbered moves.
pub(crate) fn solution(puzzle: &Puzzle, moves: &[Move]) -> String {
    let mut taps: Vec<Cell> = Vec::new();
    let mut steps = String::new();
    for (number, step) in (1..).zip(moves) {
        let place = match tap_cell(puzzle, step.region) {
            Some(cell) => {
                if !taps.contains(&cell) {
                    taps.push(cell);
                }
                format!("{} ({cell})", bold(mark(&taps, cell).unwrap_or_default()))
            }
            None => format!("region {}", step.region),
        };
        let swatch = on(
            puzzle.rgb(step.color),
            format!(" {} ", color_name(puzzle, step.color)),
        );
        let _ = writeln!(steps, "{number:>3}. Paint {place} {swatch}");
    }
    let colors = count(puzzle.distinct_colors().len(), "color");
    let limit = puzzle
        .move_limit()
        .map(|limit| format!(", {} allowed", count(limit, "move")));
    let summary = format!(
        "{}, {colors}{}\n",
        count(puzzle.colors().len(), "region"),
        limit.unwrap_or_default()
    );
    board(puzzle, &taps) + &summary + &steps
}

fn board(puzzle: &Puzzle, taps: &[Cell]) -> String {
    let Some(grid) = puzzle.grid() else {
        return String::new();
    };
    let cell_text = |cell| match mark(taps, cell) {
        Some(mark) => on(Rgb::WHITE, bold(mark)),
        None => paint(puzzle, grid[cell], &format!(" {} ", symbol(grid[cell]))),
    };
    let columns: Vec<String> = (0..Grid::COLUMNS)
        .map(|column| column.to_string())
        .collect();
    let mut text = format!(
        "     {}\n   +{}+\n",
        columns.join("  "),
        "---".repeat(Grid::COLUMNS)
    );
    for (row, line) in rows(cell_text).iter().enumerate() {
        let _ = writeln!(text, "{row:>2} |{line}|");
    }
    text + &format!("   +{}+\n", "---".repeat(Grid::COLUMNS))
}

/// `[A]` for the first place that is tapped, `[B]` for the second, and so on.
fn mark(taps: &[Cell], cell: Cell) -> Option<String> {
    let place = taps.iter().position(|&tap| tap == cell)?;
    Some(format!(
        "[{}]",
        ('A'..='Z').chain('a'..='z').nth(place).unwrap_or('*')
    ))
}

fn paint(puzzle: &Puzzle, color: Option<usize>, text: &str) -> String {
    color.map_or_else(|| text.to_owned(), |color| on(puzzle.rgb(color), text))
}

fn rows(cell_text: impl Fn(Cell) -> String) -> Vec<String> {
    let cells: Vec<String> = Cell::all().map(cell_text).collect();
    cells
        .chunks(Grid::COLUMNS)
        .map(<[String]>::concat)
        .collect()
}
