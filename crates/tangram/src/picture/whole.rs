//! The choice between a picture's whole silhouette and the shapes in it.

use geometry::Mask;
use vision::{Figure, Ink, Rect};

use super::judge::{Outline, likeness};
use super::reading::bounds_of;
use super::scene::{Choice, Scene, is_within, nearly_equal};
use super::{ReadError, Warning, boards, classic};
use crate::{Mode, Puzzle, PuzzleError, Silhouette};

/// Specks that add up to less than this share of the figure are not worth a word.
const NOTABLE_SPECKS: f64 = 0.01;

/// A silhouette of fewer pixels than this is too small to be several things.
const TINY: usize = 1000;

/// The puzzles in a scene, of which there is at least one. `mask` is its whole silhouette.
pub(super) fn choose(scene: &Scene<'_>, mask: &Mask) -> Result<Vec<Choice>, ReadError> {
    let mut choices = whole_or_shapes(scene, mask)?;
    for Choice { puzzle, warnings } in &mut choices {
        let is_classic = puzzle.mode() == Mode::Classic;
        if is_classic && scene.may_cut(puzzle) && likeness(puzzle, true).is_none() {
            warnings.push(Warning::CutOff);
        }
    }
    Ok(choices)
}

fn whole_or_shapes(scene: &Scene<'_>, mask: &Mask) -> Result<Vec<Choice>, ReadError> {
    let mut whole = match whole(scene, mask) {
        Ok(whole) => whole,
        Err(error) => {
            return among_shapes(scene).map_err(|refusal| match refusal {
                ReadError::Puzzle(_) => refusal,
                _ if shows_one_thing(scene, mask) => error.into(),
                _ => refusal,
            });
        }
    };
    let (puzzle, mode) = (&whole.puzzle, whole.puzzle.mode());
    if scene.is_only_the_picture(puzzle.silhouette().area() as u64) {
        return among_shapes(scene);
    }
    if mode == Mode::Classic {
        if Outline::of(puzzle) == Outline::Distinctive && likeness(puzzle, true).is_some() {
            return Ok(vec![whole]);
        }
        let (shapes, is_alone) = (among_shapes(scene), shows_one_thing(scene, mask));
        let chosen = shapes.as_deref().unwrap_or_default();
        if Outline::of(puzzle) == Outline::Simple {
            if (scene.shape_of(puzzle)).is_some_and(|shape| scene.layout().is_sheet(shape)) {
                return shapes;
            }
            // A figure in the color of the table looks like a hole in its sheet.
            let is_inside =
                |choice: &&Choice| is_within(bounds_of(&choice.puzzle), bounds_of(puzzle), 0.015);
            if let Some(inner) = chosen.iter().find(is_inside)
                && likeness(puzzle, true).is_none()
            {
                if 8.0 * inner.puzzle.silhouette().area() < puzzle.silhouette().area() {
                    return shapes;
                } else if !whole.warnings.contains(&Warning::MayBeGround) {
                    whole.warnings.push(Warning::MayBeGround);
                }
            }
        }
        let keeps_whole = is_better(puzzle, is_alone, chosen);
        return if keeps_whole { Ok(vec![whole]) } else { shapes };
    }
    // No search can judge a board or a free shape, so the whole stands unless it is a window.
    match scene.shape_of(puzzle) {
        Some(shape) if scene.is_window(shape) => {
            let shapes = among_shapes(scene);
            if !may_be_patterned(scene, puzzle, shapes.as_deref().unwrap_or_default()) {
                return shapes;
            }
            whole.warnings.push(Warning::Picked);
        }
        shape
            if mode == Mode::Any
                && mask.area() >= TINY
                && shape.is_none_or(Figure::is_scattered) =>
        {
            whole.warnings.push(Warning::Scattered);
        }
        _ => {}
    }
    Ok(vec![whole])
}

fn whole(scene: &Scene<'_>, mask: &Mask) -> Result<Choice, PuzzleError> {
    let mut warnings = Vec::new();
    if scene.ink == Ink::Auto && may_be_ground(mask) {
        warnings.push(Warning::MayBeGround);
    }
    let (silhouette, dropped) = Silhouette::without_specks(mask)?;
    if dropped as f64 > NOTABLE_SPECKS * silhouette.area() {
        warnings.push(Warning::Specks);
    }
    let silhouette = scene.placed(silhouette, Rect::default(), 1);
    let puzzle = Puzzle::new(silhouette, scene.rules.clone())?;
    Ok(Choice { puzzle, warnings })
}

/// The shapes that are puzzles, if there is one.
fn among_shapes(scene: &Scene<'_>) -> Result<Vec<Choice>, ReadError> {
    let (chosen, refusal) = match scene.rules.mode.unwrap_or_default() {
        Mode::Classic => (classic::choose(scene)?, ReadError::NoneFits),
        Mode::Thirteen => (boards::choose(scene)?, ReadError::NoBoard),
        Mode::Any => (Vec::from_iter(largest(scene)), ReadError::NoFigure),
    };
    (!chosen.is_empty()).then_some(chosen).ok_or(refusal)
}

/// For any shape, the largest thing in a window.
fn largest(scene: &Scene<'_>) -> Option<Choice> {
    let is_content = |figure: &&Figure| !scene.is_window(figure) && !figure.is_cut_off();
    let figure = scene.figures().iter().find(is_content)?;
    Some(Choice {
        puzzle: scene.puzzle(figure, None).ok()?,
        warnings: vec![Warning::Picked],
    })
}

/// Whether nearly all of the whole silhouette is in one shape, which is no window.
fn shows_one_thing(scene: &Scene<'_>, mask: &Mask) -> bool {
    let ink = mask.area();
    let is_all =
        |figure: &Figure| 10 * figure.area().abs_diff(ink) < ink && !scene.is_window(figure);
    ink < TINY || scene.figures().iter().any(is_all) && !scene.layout().has_controls()
}

/// Whether a classic `whole` is a better reading than the shapes that were `chosen` from it.
fn is_better(whole: &Puzzle, is_alone: bool, chosen: &[Choice]) -> bool {
    let areas = chosen
        .iter()
        .map(|choice| choice.puzzle.silhouette().area());
    let share = areas.sum::<f64>() / whole.silhouette().area();
    if let [only] = chosen
        && nearly_equal(bounds_of(whole), bounds_of(&only.puzzle))
        && (share - 1.0).abs() < 0.015
    {
        // It is the same figure, and the whole has not been reduced.
        return true;
    }
    let is_doubtful = chosen.iter().all(|choice| !choice.warnings.is_empty());
    let is_framed = |choice: &Choice| {
        choice.warnings.is_empty() && is_within(bounds_of(&choice.puzzle), bounds_of(whole), 0.015)
    };
    let is_solved =
        || (chosen.len() != 1 || share < 0.95) && crate::solve(whole).solution().is_some();
    match Outline::of(whole) {
        // One thing is the puzzle even if the pieces cannot make it.
        _ if is_alone && chosen.is_empty() => true,
        Outline::Simple if !is_alone || chosen.iter().any(is_framed) => false,
        // The pieces make some scrap of almost any shape.
        _ if is_alone && is_doubtful && share < 0.6 => true,
        Outline::Unsuitable => false,
        // The quick search misses a few figures, and may then match some of their pieces.
        _ => is_solved(),
    }
}

/// Whether the whole looks like a window only for its pattern, as a board that is already tiled does.
fn may_be_patterned(scene: &Scene<'_>, whole: &Puzzle, chosen: &[Choice]) -> bool {
    let bounds = bounds_of(whole);
    let is_part = |choice: &Choice| {
        !choice.warnings.is_empty() && !is_within(bounds_of(&choice.puzzle), bounds, 0.02)
    };
    !scene.is_everything(bounds.area()) && chosen.iter().all(is_part)
}

/// Whether the figure lies along nearly as much of the frame as the ground does, or more.
fn may_be_ground(mask: &Mask) -> bool {
    let (width, height) = (mask.width(), mask.height());
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let frame = rows.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let covered = frame.filter(|&(x, y)| mask.get(x, y)).count();
    5 * covered >= 2 * 2 * (width + height)
}
