use anyhow::Result;
use kami::picture::Screen;
use kami::picture::image::RgbImage;
use kami::solve::{Algorithm, Heuristic, Ordering, TieBreak};
use kami::{Cell, Grid, Move, Position, Puzzle, Solver, draw};
use serde_json::{Value, json};

use super::{Kami, show};
use crate::adapter::Input;
use crate::cli::Command;

impl Command for Kami {
    const NAME: &str = "kami";
    const SUGGESTIONS: &[&str] = &[
        "solve SCREENSHOT --out steps.png",
        "read SCREENSHOT --out seen.png",
        "generate --moves 7 --out new.png",
    ];

    fn show(position: &Position, moves: &[Move]) -> String {
        show::solution(position.current(), moves)
    }

    fn colored(puzzle: &Puzzle, text: &str) -> String {
        show::colored(puzzle, text)
    }

    fn puzzle_fields(puzzle: &Puzzle) -> Value {
        let mut fields = json!({
            "colors": puzzle.colors(),
            "edges": puzzle.edges().collect::<Value>(),
            "move_limit": puzzle.move_limit(),
        });
        if puzzle.grid().is_some() {
            let regions: Vec<_> = Cell::all().map(|cell| puzzle.region_at(cell)).collect();
            let used = puzzle.colors().iter().map(|color| color + 1);
            let colors = 0..used.fold(puzzle.palette().len(), usize::max);
            fields["cells"] = regions.chunks(Grid::COLUMNS).collect();
            fields["palette"] = colors.map(|color| puzzle.rgb(color).to_string()).collect();
        }
        fields
    }

    fn move_field(input: &Input<Self>, step: &Move) -> Value {
        let mut object = json!({"region": step.region, "color": step.color});
        if let Some(cell) = draw::tap_cell(&input.puzzle, step.region) {
            object["cell"] = json!([cell.row(), cell.column()]);
            if let Some(reading) = &input.reading {
                object["tap"] = json!(reading.0.cell_point(cell).map(|length| length as i64));
            }
        }
        object
    }

    fn variants(&self, _: &Puzzle, algorithm: &str, solver: Solver) -> Vec<(Value, Solver)> {
        fn choices<T: Copy>(chosen: Option<T>, all: &[T]) -> Vec<T> {
            chosen.map_or_else(|| all.to_vec(), |choice| vec![choice])
        }
        let labels = |heuristic, ordering, ties| json!({"algorithm": algorithm, "heuristic": heuristic, "ordering": ordering, "ties": ties});
        if algorithm == Algorithm::Blobs.name() {
            return vec![(labels("-", "-", "-"), solver)];
        }
        let mut variants = Vec::new();
        for heuristic in choices(self.heuristic, Heuristic::ALL) {
            for ordering in choices(self.ordering, Ordering::ALL) {
                let solver = solver.clone().heuristic(heuristic).ordering(ordering);
                let labels = |ties| labels(heuristic.name(), ordering.name(), ties);
                if algorithm == Algorithm::Dfs.name() {
                    variants.push((labels("-"), solver));
                    continue;
                }
                // First in, first out is shown once, beside the plain ordering.
                let usual: &[_] = match ordering {
                    Ordering::None => &[TieBreak::DeepestLifo, TieBreak::DeepestFifo],
                    _ => &[TieBreak::DeepestLifo],
                };
                for ties in choices(self.tie_break, usual) {
                    variants.push((labels(ties.name()), solver.clone().tie_break(ties)));
                }
            }
        }
        variants
    }

    fn screenshot(puzzle: &Puzzle, seed: u64) -> Result<Option<RgbImage>> {
        Ok(Some(Screen::new(750, 1334).seed(seed).draw(puzzle)?))
    }
}

pub(super) fn correction(text: &str) -> Result<(Cell, Option<usize>), &'static str> {
    let parts: Vec<&str> = text.split([',', '=']).map(str::trim).collect();
    let [row, column, color] = parts[..] else {
        return Err("expected ROW,COLUMN=COLOR, such as 12,3=1");
    };
    let cell = || Cell::new(row.parse().ok()?, column.parse().ok()?);
    let symbol = || kami::text::color_of_symbol(color.parse().ok()?);
    let color = color.parse().ok().map(Some).or_else(symbol);
    Ok((
        cell().ok_or("the row must be 0 to 28, and the column 0 to 9")?,
        color.ok_or("the color must be a number, or . for a blank")?,
    ))
}
