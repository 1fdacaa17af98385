use anyhow::{Result, ensure};
use color_flood::picture::image::RgbImage;
use color_flood::picture::{Reader, Screen};
use color_flood::{Color, Outcome, Position, Puzzle, Solver};
use serde_json::{Value, json};

use super::ColorFlood;
use crate::adapter::{Adapter, Input};
use crate::cli::Command;
use crate::cli::terminal::{grid, steps, tile};

impl Command for ColorFlood {
    const NAME: &str = "color_flood";
    const SUGGESTIONS: &[&str] = &[
        "solve SCREENSHOT --out steps.png",
        "play --dry-run",
        "generate --size 14 --out new.png",
    ];

    fn search(&self, solver: &Solver, puzzle: &Puzzle) -> Outcome<Vec<Color>> {
        match self.within {
            Some(moves) => solver.within(puzzle, moves),
            None => solver.solve(puzzle),
        }
    }

    /// The board has brackets around the start, and each move the size of the flood after it.
    fn show(position: &Position, moves: &[Color]) -> String {
        let (puzzle, mut after) = (position.current(), position.clone());
        let board = grid(puzzle.rows(), puzzle.columns(), 0, |cell| {
            let color = puzzle.color_at(cell).unwrap_or_default();
            tile(
                puzzle.rgb(color),
                puzzle.symbol(color),
                cell == puzzle.start(),
            )
        });
        board
            + &steps(moves.iter().map_while(|color| {
                after.apply(*color).ok()?;
                let flooded = format!(": {} of {} cells", after.flooded(), puzzle.colors().len());
                Some((Self::step(puzzle, color), flooded))
            }))
    }

    fn puzzle_fields(puzzle: &Puzzle) -> Value {
        let rows = puzzle.colors().chunks(puzzle.columns());
        let mut fields = json!({
            "grid": rows.map(|row| puzzle.spell(row)).collect::<Value>(),
            "start": [puzzle.start().row, puzzle.start().column],
            "move_limit": puzzle.move_limit(),
        });
        if !puzzle.palette().is_empty() {
            let entry = |color| (puzzle.symbol(color), puzzle.rgb(color).to_string());
            fields["palette"] = puzzle.distinct_colors().into_iter().map(entry).collect();
        }
        fields
    }

    fn answer_fields(input: &Input<Self>, moves: Option<&Vec<Color>>) -> Value {
        let mut fields = json!({"moves": moves.map(|moves| input.puzzle.spell(moves))});
        if let Some(reading) = &input.reading {
            fields["taps"] = json!(moves.and_then(|moves| reading.taps(moves)));
        }
        fields
    }

    fn move_field(input: &Input<Self>, &color: &Color) -> Value {
        input.puzzle.spell(&[color]).into()
    }

    fn screenshot(puzzle: &Puzzle, _: u64) -> Result<Option<RgbImage>> {
        let screen = Screen::new(720, 1280).draw(puzzle)?;
        let size = |puzzle: &Puzzle| (puzzle.rows(), puzzle.columns());
        let seen = Reader::new().read_image(screen.clone());
        ensure!(
            seen.is_ok_and(|seen| size(seen.puzzle()) == size(puzzle)),
            "`solve` could not read a screenshot of this board; give --out a .txt file"
        );
        Ok(Some(screen))
    }
}
