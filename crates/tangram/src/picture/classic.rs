//! The order in which the shapes in a scene are tried as classic figures.

use vision::{Figure, Surface, sort_by_number};

use super::ReadError;
use super::judge::{Outline, likeness};
use super::matches::{Matches, is_scenery};
use super::scene::{Choice, Scene};
use crate::Puzzle;

/// A simple shape with less than this share of the picture is a loose piece or an icon, unless it
/// shows its pieces, lies alone, or is one of a page of figures.
const LEAST_SIMPLE_SHARE: f64 = 0.03;
/// A figure has this share of a page that holds some sixty.
const LEAST_PAGE_SHARE: f64 = 0.007;
/// A grid with fewer cells than this may be a table of figures.
const LEAST_GRID_CELLS: usize = 25;

/// The figures, of which no two overlap. The likeliest shapes are tried first, as each figure that is
/// found saves the searches of its parts, and of what it lies on.
///
/// # Errors
/// If the pieces make only scraps, or only cells of a grid.
pub(super) fn choose(scene: &Scene<'_>) -> Result<Vec<Choice>, ReadError> {
    let share = |figure: &Figure| figure.area() as f64 / scene.area() as f64;
    let is_large = |figure: &Figure| 2 * figure.bounds().area() > scene.area();
    let shapes = (scene.figures().iter()).filter(|figure| !is_tray(figure));
    let (last, first): (Vec<&Figure>, Vec<_>) =
        shapes.partition(|figure| is_scenery(figure) || is_large(figure));
    // On a page, the figures are single parts, and their clusters then need no search.
    let may_be_on_page = |figure: &&Figure| figure.parts() == 1 && share(figure) > LEAST_PAGE_SHARE;
    let (singles, others) = first.into_iter().partition(may_be_on_page);

    let mut matches = Matches::default();
    let mut simple = try_distinctive(scene, singles, &mut matches);
    for (figure, puzzle) in &simple {
        if matches.is_on_page(figure) {
            matches.try_shape(figure, puzzle.clone(), Outline::Simple);
        }
    }
    simple.extend(try_distinctive(scene, others, &mut matches));
    let last = last
        .into_iter()
        .filter(|figure| !matches.is_background(figure));
    simple.extend(try_distinctive(scene, last.collect(), &mut matches));
    matches.drop_backdrops();

    let stands_out = |figure: &Figure| {
        share(figure) > LEAST_SIMPLE_SHARE
            || share(figure) > LEAST_PAGE_SHARE
                && (figure.surface() == Surface::Faceted || scene.layout().is_alone(figure))
    };
    simple.retain(|(figure, _)| stands_out(figure) && !scene.layout().is_backdrop(figure));
    sort_by_number(&mut simple, |(figure, _)| -(figure.area() as f64));
    for (figure, puzzle) in simple {
        // An app draws its figure exactly, and the pieces come near many of its panels.
        let is_drawn_by_app = figure.surface() != Surface::Faceted && scene.layout().has_controls();
        let is_panel = || is_drawn_by_app && likeness(&puzzle, true).is_none();
        if !matches.excludes_simple(figure) && !is_panel() {
            matches.try_shape(figure, puzzle, Outline::Simple);
        }
    }
    if !matches.is_beyond_chance() {
        let grids = scene.grids().into_iter();
        let grids = grids.filter(|grid| grid.faces().len() >= LEAST_GRID_CELLS);
        let mut grids: Vec<_> = grids.collect();
        sort_by_number(&mut grids, |grid| -(grid.bounds().area() as f64));
        for grid in &grids {
            matches.drop_cells(grid);
        }
        if let Some(grid) = grids.first().filter(|_| !matches.has_likely_figure()) {
            let (rows, columns) = grid.faces().dim();
            return Err(ReadError::Grid { rows, columns });
        }
    }
    if matches.are_scraps() {
        return Err(ReadError::NoneFits);
    }
    Ok(matches.into_choices())
}

/// Tries the shapes that are distinctive, with their gaps closed and as they are, and returns those
/// that are simple.
fn try_distinctive<'a>(
    scene: &Scene<'_>,
    shapes: Vec<&'a Figure>,
    matches: &mut Matches<'a>,
) -> Vec<(&'a Figure, Puzzle)> {
    let mut simple = Vec::new();
    for figure in shapes {
        if matches.is_settled(figure) {
            continue;
        }
        let closed = figure.closed();
        let forms = closed.iter().chain([figure]);
        for puzzle in forms.filter_map(|form| scene.puzzle(form, None).ok()) {
            match Outline::of(&puzzle) {
                Outline::Distinctive => matches.try_shape(figure, puzzle, Outline::Distinctive),
                Outline::Simple if !scene.is_window(figure) => simple.push((figure, puzzle)),
                _ => {}
            }
        }
    }
    simple
}

/// Whether a shape is many loose things in a row, as the pieces are before the game starts.
fn is_tray(figure: &Figure) -> bool {
    figure.is_scattered() && figure.parts() > 3
}
