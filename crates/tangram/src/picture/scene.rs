//! The choice between a picture's whole silhouette and the shapes that `vision` finds in it.

use geometry::{Mask, Point};
use vision::image::RgbImage;
use vision::{Figure, FigureFinder, Ink, Rect, Surface};

use super::judge::{Outline, likeness};
use super::reading::bounds_of;
use super::{ReadError, Warning, boards, classic};
use crate::{Mode, Puzzle, PuzzleError, Rules, Silhouette};

/// Specks that add up to less than this share of the figure are not worth a word.
const NOTABLE_SPECKS: f64 = 0.01;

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
    figures: std::cell::OnceCell<Vec<Figure>>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(picture: &'a RgbImage, place: Rect, rules: &'a Rules, ink: Ink) -> Self {
        Self {
            picture,
            place,
            rules,
            ink,
            figures: std::cell::OnceCell::new(),
        }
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
        let mode = self.rules.mode.unwrap_or_default();
        if puzzle.is_some_and(|puzzle| self.is_figure(puzzle)) {
            return Ok(vec![whole?]);
        }
        let chosen = match mode {
            Mode::Classic => classic::choose(self),
            Mode::Thirteen => boards::choose(self)?,
            Mode::Any => Vec::from_iter(self.largest()),
        };
        let is_alone = || {
            self.figures()
                .iter()
                .any(|figure| self.is_all_of(figure, mask))
        };
        let is_mostly_left = |whole: &Puzzle| {
            let found: f64 = chosen
                .iter()
                .map(|choice| choice.puzzle.silhouette().area())
                .sum();
            let is_doubtful = |choice: &Choice| !choice.warnings.is_empty();
            chosen.iter().all(is_doubtful)
                && found < 0.6 * whole.silhouette().area()
                && Outline::of(whole) != Outline::Unsuitable
        };
        match &chosen[..] {
            // The whole is sharper, and one that the pieces cannot make is a puzzle all the same.
            [] if self.figures().is_empty() || is_alone() => Ok(vec![whole?]),
            // So is one of which the pieces make only a small part.
            [_, ..] if puzzle.is_some_and(is_mostly_left) && is_alone() => Ok(vec![whole?]),
            [only] if puzzle.is_some_and(|puzzle| is_same(puzzle, &only.puzzle)) => {
                Ok(vec![whole?])
            }
            [] if mode == Mode::Thirteen => Err(ReadError::NoBoard),
            [] => Err(ReadError::NoneFits),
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

    /// Whether the whole silhouette is beyond doubt the puzzle.
    fn is_figure(&self, whole: &Puzzle) -> bool {
        if whole.mode() == Mode::Classic {
            return Outline::of(whole) == Outline::Distinctive && likeness(whole) == Some(1.0);
        }
        // A shape with holes is a panel too, once they are filled, so its literal form decides.
        let spans = |figure: &&Figure| nearly_equal(self.bounds(figure), bounds_of(whole));
        let is_window = |figure: &Figure| figure.surface() == Surface::Panel;
        let mut spanning = self.figures().iter().filter(spans);
        let is_framed = may_be_framed(self.place, bounds_of(whole));
        !spanning.clone().any(is_window) || !is_framed && spanning.any(|figure| !is_window(figure))
    }

    /// For any shape, the largest thing in a window.
    fn largest(&self) -> Option<Choice> {
        let fills_box = |figure: &Figure| may_be_framed(self.place, figure.bounds());
        let figure = (self.figures().iter())
            .find(|figure| figure.surface() != Surface::Panel && !fills_box(figure))?;
        Some(Choice {
            puzzle: self.puzzle(figure, None).ok()?,
            warnings: vec![Warning::Picked],
        })
    }

    fn bounds(&self, figure: &Figure) -> Rect {
        figure.bounds().moved_by(self.place.left, self.place.top)
    }

    /// Whether a figure is no window, and little else stands out from the ground.
    fn is_all_of(&self, figure: &Figure, mask: &Mask) -> bool {
        let area = mask.area();
        let is_framed = may_be_framed(self.place, figure.bounds())
            && self.figures().iter().any(|other| figure.surrounds(other));
        figure.surface() != Surface::Panel && !is_framed && 10 * figure.area().abs_diff(area) < area
    }
}

fn may_be_framed(picture: Rect, bounds: Rect) -> bool {
    10 * bounds.area() > 9 * picture.area()
}

fn nearly_equal(a: Rect, b: Rect) -> bool {
    100 * a.intersection(b).area() > 93 * a.union(b).area()
}

/// Whether two puzzles are one figure, cut out at different thresholds.
fn is_same(a: &Puzzle, b: &Puzzle) -> bool {
    let ratio = a.silhouette().area() / b.silhouette().area();
    nearly_equal(bounds_of(a), bounds_of(b)) && (ratio - 1.0).abs() < 0.015 && a.grid().is_none()
}

/// Whether the figure lies along nearly as much of the frame as the ground does, or more.
fn may_be_ground(mask: &Mask) -> bool {
    let (width, height) = (mask.width(), mask.height());
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let frame = rows.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let covered = frame.filter(|&(x, y)| mask.get(x, y)).count();
    5 * covered >= 2 * 2 * (width + height)
}
