//! Which of the shapes in a scene are boards to tile.

use vision::{Figure, Grid, Surface, median_color, rgb_distance};

use super::Warning;
use super::scene::{Choice, Scene};
use crate::{Puzzle, PuzzleError};

/// Fewer parts or holes than this are not taken for a board's cells.
const LEAST_CELLS: usize = 10;
/// Only so many shapes are tried, the largest.
const MOST_SHAPES: usize = 60;
/// Cells whose colors are nearer than this look alike.
const ALIKE: f32 = 20.0;

/// The largest board, and those of at least half its area. Smaller ones are loose pieces, each of
/// which is a board too, on a finer grid.
///
/// # Errors
/// If the largest board shows cells that the pieces cannot fill.
pub(super) fn choose(scene: &Scene<'_>) -> Result<Vec<Choice>, PuzzleError> {
    let grids = scene.grids();
    let mut boards: Vec<(&Figure, Choice)> = Vec::new();
    for figure in scene.figures().iter().take(MOST_SHAPES) {
        let is_outdone =
            |&(other, _): &(&Figure, _)| other.area() > 2 * figure.area() || other.overlaps(figure);
        if figure.is_cut_off() && figure.cells() < LEAST_CELLS || boards.iter().any(is_outdone) {
            continue;
        }
        let bounds = figure.bounds();
        // A loose piece is no answer even if the board beside it could not be read.
        let is_beside = |grid: &Grid| {
            grid.bounds().intersection(bounds).area() == 0
                && grid.bounds().area() > 2 * figure.area() as u64
        };
        if grids.iter().any(is_beside) {
            continue;
        }
        let grid = (grids.iter()).find(|grid| grid.bounds().overlap(bounds) > 0.85);
        let (puzzle, doubt) = match by_its_cells(scene, figure) {
            Some(Err(error)) if boards.is_empty() => return Err(error),
            Some(puzzle) => (puzzle.ok(), None),
            None if figure.surface() == Surface::Panel && grid.is_none() => continue,
            None => (scene.puzzle(figure, None).ok(), Some(Warning::Picked)),
        };
        let Some(puzzle) = puzzle else { continue };
        let cells = puzzle.grid().map_or(0, |grid| grid.board().cells().len());
        let is_uneven = grid.is_some_and(|grid| cells_alike(grid) < cells.min(grid.faces().len()));
        let warnings = doubt
            .into_iter()
            .chain(is_uneven.then_some(Warning::UnlikeCells));
        let warnings = warnings.collect();
        boards.push((figure, Choice { puzzle, warnings }));
    }
    Ok(boards.into_iter().map(|(_, choice)| choice).collect())
}

/// The board, if the figure is ruled or tiled with as many cells as lie on its grid.
fn by_its_cells(scene: &Scene<'_>, figure: &Figure) -> Option<Result<Puzzle, PuzzleError>> {
    let cells = Some(figure.cells()).filter(|&cells| cells >= LEAST_CELLS)?;
    let puzzle = scene.puzzle(figure.closed().as_ref().unwrap_or(figure), Some(cells));
    matches!(puzzle, Ok(_) | Err(PuzzleError::NoSuchArea(_))).then_some(puzzle)
}

/// The number of a grid's cells that have its usual color.
fn cells_alike(grid: &Grid) -> usize {
    let colors = grid.evenly_lit_colors();
    let usual = median_color(colors.iter().copied()).unwrap_or_default();
    let is_usual = |&&color: &&_| rgb_distance(color, usual) < ALIKE;
    colors.iter().filter(is_usual).count()
}
