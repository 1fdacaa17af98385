//! The choice between a picture's whole silhouette and the shapes that `vision` finds in it.

use std::cell::OnceCell;

use geometry::{Mask, Point};
use vision::image::RgbImage;
use vision::{Figure, FigureFinder, Ink, Rect, Surface};

use super::judge::{Outline, likeness};
use super::reading::bounds_of;
use super::{ReadError, Warning, boards, classic};
use crate::{Mode, Puzzle, PuzzleError, Rules, Silhouette};

/// Specks that add up to less than this share of the figure are not worth a word.
const NOTABLE_SPECKS: f64 = 0.01;

/// A silhouette of fewer pixels than this is too small to be several things.
const TINY: usize = 1000;

/// A puzzle that was read, and the doubts about it.
pub(super) struct Choice {
    pub(super) puzzle: Puzzle,
    pub(super) warnings: Vec<Warning>,
}

/// The part of a picture that is being read.
pub(super) struct Scene<'a> {
    picture: &'a RgbImage,
    /// Where it lies in the whole picture.
    place: Rect,
    rules: &'a Rules,
    ink: Ink,
    /// They are not looked for if the whole silhouette plainly is the puzzle.
    figures: OnceCell<Vec<Figure>>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(picture: &'a RgbImage, place: Rect, rules: &'a Rules, ink: Ink) -> Self {
        Self {
            picture,
            place,
            rules,
            ink,
            figures: OnceCell::new(),
        }
    }

    /// The number of its pixels.
    pub(super) fn area(&self) -> u64 {
        self.place.area()
    }

    /// Everything that could be a figure, the largest first.
    pub(super) fn figures(&self) -> &[Figure] {
        (self.figures).get_or_init(|| FigureFinder::new().ink(self.ink).find(self.picture))
    }

    /// A figure as a puzzle, with so many `cells` unless the rules give an area.
    pub(super) fn puzzle(
        &self,
        figure: &Figure,
        cells: Option<usize>,
    ) -> Result<Puzzle, PuzzleError> {
        let silhouette = Silhouette::from_mask(figure.mask())?;
        let rules = self
            .rules
            .or(Rules::new().area(cells.map(|cells| cells as f64)));
        Puzzle::new(
            self.placed(silhouette, figure.bounds(), figure.scale()),
            rules,
        )
    }

    /// Moves the silhouette of a mask that shows `part` of the scene into the whole picture.
    fn placed(&self, mut silhouette: Silhouette, part: Rect, scale: u32) -> Silhouette {
        let Rect { left, top, .. } = part.moved_by(self.place.left, self.place.top);
        let scale = f64::from(scale);
        silhouette.origin = Point::new(left.into(), top.into()) + silhouette.origin * scale;
        silhouette.pixel *= scale;
        silhouette
    }

    /// The puzzles, of which there is at least one. `mask` has all that differs from the ground.
    pub(super) fn choose(&self, mask: &Mask) -> Result<Vec<Choice>, ReadError> {
        let whole = self.whole(mask);
        let puzzle = whole.as_ref().ok().map(|whole| &whole.puzzle);
        if puzzle.is_some_and(|puzzle| self.is_beyond_doubt(puzzle)) {
            return Ok(vec![whole?]);
        }
        let (chosen, refusal) = match self.rules.mode.unwrap_or_default() {
            Mode::Classic => (classic::choose(self), ReadError::NoneFits),
            Mode::Thirteen => (boards::choose(self)?, ReadError::NoBoard),
            Mode::Any => (Vec::from_iter(self.largest()), ReadError::NoFigure),
        };
        let is_bare = |whole: &Puzzle| self.is_only_the_picture(whole.silhouette().area() as u64);
        let is_alone = self.shows_one_thing(mask.area()) && !puzzle.is_some_and(is_bare);
        match puzzle {
            // One thing is the puzzle even if the pieces cannot make it.
            _ if chosen.is_empty() && is_alone => Ok(vec![whole?]),
            Some(puzzle) if is_better(puzzle, is_alone, &chosen) => Ok(vec![whole?]),
            Some(puzzle) if self.may_be_patterned(puzzle, &chosen) => {
                let warnings = vec![Warning::Picked];
                Ok(vec![Choice { warnings, ..whole? }])
            }
            _ if chosen.is_empty() => Err(refusal),
            _ => Ok(chosen),
        }
    }

    fn whole(&self, mask: &Mask) -> Result<Choice, PuzzleError> {
        let mut warnings = Vec::new();
        if self.ink == Ink::Auto && may_be_ground(mask) {
            warnings.push(Warning::MayBeGround);
        }
        let (silhouette, dropped) = Silhouette::without_specks(mask)?;
        if dropped as f64 > NOTABLE_SPECKS * silhouette.area() {
            warnings.push(Warning::Specks);
        }
        let silhouette = self.placed(silhouette, Rect::default(), 1);
        let puzzle = Puzzle::new(silhouette, self.rules.clone())?;
        Ok(Choice { puzzle, warnings })
    }

    /// Whether the whole silhouette is the puzzle, whatever shapes there are in it.
    fn is_beyond_doubt(&self, whole: &Puzzle) -> bool {
        if whole.mode() == Mode::Classic {
            return Outline::of(whole) == Outline::Distinctive && likeness(whole, true).is_some();
        }
        // No search can judge it, so it stands unless it is a window.
        let spans = |figure: &&Figure| nearly_equal(self.bounds(figure), bounds_of(whole));
        let spanning = self.figures().iter().filter(spans);
        let closest = spanning
            .min_by_key(|figure| figure.area().abs_diff(whole.silhouette().area() as usize));
        !closest.is_some_and(|figure| self.is_window(figure))
    }

    /// Whether the whole looks like a window only for its pattern, as a board that is already tiled does.
    fn may_be_patterned(&self, whole: &Puzzle, chosen: &[Choice]) -> bool {
        let is_part = |choice: &Choice| {
            !choice.warnings.is_empty()
                && !is_within(bounds_of(&choice.puzzle), bounds_of(whole), 0.02)
        };
        whole.mode() != Mode::Classic
            && !self.is_everything(bounds_of(whole).area())
            && chosen.iter().all(is_part)
    }

    /// For any shape, the largest thing in a window.
    fn largest(&self) -> Option<Choice> {
        let is_content = |figure: &&Figure| !self.is_window(figure) && !figure.is_cut_off();
        Some(Choice {
            puzzle: self
                .puzzle(self.figures().iter().find(is_content)?, None)
                .ok()?,
            warnings: vec![Warning::Picked],
        })
    }

    fn bounds(&self, figure: &Figure) -> Rect {
        figure.bounds().moved_by(self.place.left, self.place.top)
    }

    /// Whether a shape is a panel, or is all of the picture and bare or with something in its middle.
    pub(super) fn is_window(&self, figure: &Figure) -> bool {
        let has_content = || self.figures().iter().any(|other| figure.surrounds(other));
        match figure.surface() {
            Surface::Panel => true,
            Surface::Plain if self.is_only_the_picture(figure.area() as u64) => true,
            _ => self.is_everything(figure.bounds().area()) && figure.is_cut_off() && has_content(),
        }
    }

    fn is_everything(&self, area: u64) -> bool {
        100 * area > 93 * self.area()
    }

    /// Whether a bare shape of this area is no more than the picture's own rectangle. A board may well
    /// be that, and so may a figure whose ink is given.
    fn is_only_the_picture(&self, area: u64) -> bool {
        self.is_everything(area) && self.rules.mode != Some(Mode::Thirteen) && self.ink == Ink::Auto
    }

    /// Whether nearly all the `ink` of the whole silhouette is in one shape, which is no window.
    fn shows_one_thing(&self, ink: usize) -> bool {
        let is_all =
            |figure: &Figure| 10 * figure.area().abs_diff(ink) < ink && !self.is_window(figure);
        // The finder passes over what is tiny.
        ink < TINY || self.figures().iter().any(is_all)
    }
}

/// Whether the `whole` silhouette is a better reading than the shapes that were `chosen` from it.
fn is_better(whole: &Puzzle, is_alone: bool, chosen: &[Choice]) -> bool {
    if whole.mode() != Mode::Classic {
        return false;
    }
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
        Outline::Unsuitable => false,
        Outline::Simple if !is_alone || chosen.iter().any(is_framed) => false,
        // The quick search misses a few figures, and may then match some of their pieces.
        _ => is_alone && is_doubtful && share < 0.6 || is_solved(),
    }
}

/// Whether `inner` lies in `outer`, and leaves this share of it as a `margin` on every side.
pub(super) fn is_within(inner: Rect, outer: Rect, margin: f32) -> bool {
    let middle = outer.part(margin..1.0 - margin, margin..1.0 - margin);
    middle.union(inner) == middle
}

fn nearly_equal(a: Rect, b: Rect) -> bool {
    100 * a.intersection(b).area() > 93 * a.union(b).area()
}

/// Whether the figure lies along nearly as much of the frame as the ground does, or more.
fn may_be_ground(mask: &Mask) -> bool {
    let (width, height) = (mask.width(), mask.height());
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let frame = rows.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let covered = frame.filter(|&(x, y)| mask.get(x, y)).count();
    5 * covered >= 2 * 2 * (width + height)
}
