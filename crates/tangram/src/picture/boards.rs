//! Which of the shapes in a scene are boards to tile.

use vision::{Figure, Surface};

use super::Warning;
use super::scene::{Choice, Scene};
use crate::{Puzzle, PuzzleError};

/// Fewer parts or holes than this are not taken for a board's cells.
const LEAST_CELLS: usize = 10;
/// Only so many shapes are tried, the largest.
const MOST_SHAPES: usize = 60;

/// The largest board, and those of at least half its area. Smaller ones are loose pieces, each of
/// which is a board too, on a finer grid.
///
/// # Errors
/// If the largest board shows cells that the pieces cannot fill.
pub(super) fn choose(scene: &Scene<'_>) -> Result<Vec<Choice>, PuzzleError> {
    let mut boards: Vec<(&Figure, Choice)> = Vec::new();
    for figure in scene.figures().iter().take(MOST_SHAPES) {
        let is_outdone =
            |&(other, _): &(&Figure, _)| other.area() > 2 * figure.area() || other.overlaps(figure);
        if figure.is_cut_off() && figure.cells() < LEAST_CELLS || boards.iter().any(is_outdone) {
            continue;
        }
        let (puzzle, doubt) = match by_its_cells(scene, figure) {
            Some(Err(error)) if boards.is_empty() => return Err(error),
            Some(puzzle) => (puzzle.ok(), None),
            None if figure.surface() == Surface::Panel => continue,
            None => (scene.puzzle(figure, None).ok(), Some(Warning::Picked)),
        };
        let warnings = Vec::from_iter(doubt);
        boards.extend(puzzle.map(|puzzle| (figure, Choice { puzzle, warnings })));
    }
    Ok(boards.into_iter().map(|(_, choice)| choice).collect())
}

/// The board, if the figure is ruled or tiled with as many cells as lie on its grid.
fn by_its_cells(scene: &Scene<'_>, figure: &Figure) -> Option<Result<Puzzle, PuzzleError>> {
    let cells = Some(figure.cells()).filter(|&cells| cells >= LEAST_CELLS)?;
    let puzzle = scene.puzzle(figure.closed().as_ref().unwrap_or(figure), Some(cells));
    matches!(puzzle, Ok(_) | Err(PuzzleError::NoSuchArea(_))).then_some(puzzle)
}
