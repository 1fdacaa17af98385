//! From a photo to its puzzles. `vision` finds the grids, and the rules settle doubtful digits.

use anyhow::{Result, ensure};
use common::adapter::{GridReading, Input};
use search_core::Solve;
use vision::{Face, Glyph, Rect, Symbol};

use super::Sudoku;
use super::rules::{Grid, Move, cells};
use super::solver::Solver;

pub(super) fn read(bytes: &[u8], crop: Option<Rect>) -> Result<Vec<Input<Sudoku>>> {
    let picture = vision::decode(bytes)?;
    let (part, place) = vision::crop(&picture, crop)?;
    let mut found = Vec::new();
    for grid in vision::find_grids(&part) {
        if let Some(input) = read_grid(&grid) {
            let text = input.puzzle.to_string();
            found.push((input, (grid.moved_by(place.left, place.top), text)));
        }
    }
    ensure!(
        !found.is_empty(),
        "no whole grid of 9x9 cells with digits was found"
    );
    Ok(GridReading::attach(picture, found))
}

fn read_grid(grid: &vision::Grid) -> Option<Input<Sudoku>> {
    let glyphs = || grid.faces().iter().map(Face::glyph);
    let digits = glyphs().filter(|glyph| matches!(glyph.symbol().0, Symbol::Digit(_)));
    let mut sizes: Vec<f32> = digits.map(Glyph::stroke_size).collect();
    sizes.sort_by(|a, b| b.total_cmp(a));
    // Clues are the largest digits. Pencil marks are far smaller.
    let clue_size = (sizes.get(sizes.len() / 8)).filter(|_| grid.faces().dim() == (9, 9))?;
    let meaning = |symbol| match symbol {
        Symbol::Blank => Some(0),
        Symbol::Digit(digit @ 1..) => Some(digit),
        _ => None,
    };
    let guesses = glyphs().map(|glyph| match glyph.stroke_size() / clue_size {
        ..0.55 => vec![(0, 1.0)],
        _ => glyph.guesses(meaning),
    });
    let choice = vision::likeliest(&guesses.collect::<Vec<_>>(), |digits| {
        let outcome = Solver::default().solve(&filled(digits));
        outcome.solution().is_some_and(|found| found.is_unique)
    });
    let doubtful = choice
        .doubtful
        .iter()
        .filter_map(|&index| cells().nth(index));
    let unsound =
        "as read, the grid does not have exactly one solution: compare it with the picture";
    let input = Input::new(filled(&choice.values))
        .warned(doubtful.map(|cell| format!("{cell} is hard to read: compare it with the picture")))
        .warned((!choice.is_sound).then_some(unsound))
        .warned(
            grid.is_partial()
                .then_some("a part of the grid seems to be covered"),
        );
    Some(input)
}

fn filled(digits: &[u8]) -> Grid {
    let clues: Vec<Move> = cells().zip(digits.iter().copied()).collect();
    Grid::default().with(&clues)
}
