//! The part of a picture that is being read, and the shapes that `vision` finds in it.

use std::cell::OnceCell;

use geometry::Point;
use vision::image::RgbImage;
use vision::{Figure, FigureFinder, Grid, Ink, Layout, Rect, Surface};

use super::Warning;
use super::reading::bounds_of;
use crate::{Mode, Puzzle, PuzzleError, Rules, Silhouette};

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
    pub(super) rules: &'a Rules,
    pub(super) ink: Ink,
    /// Figures are not looked for if the whole silhouette plainly is the puzzle.
    layout: OnceCell<Layout>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(picture: &'a RgbImage, place: Rect, rules: &'a Rules, ink: Ink) -> Self {
        Self {
            picture,
            place,
            rules,
            ink,
            layout: OnceCell::new(),
        }
    }

    /// The number of its pixels.
    pub(super) fn area(&self) -> u64 {
        self.place.area()
    }

    /// Everything that could be a figure, the largest first.
    pub(super) fn figures(&self) -> &[Figure] {
        self.layout().figures()
    }

    pub(super) fn layout(&self) -> &Layout {
        let find = || FigureFinder::new().ink(self.ink).find(self.picture);
        (self.layout).get_or_init(|| Layout::new(find(), self.picture.dimensions()))
    }

    /// The ruled or tiled grids, whose places are in the scene as those of its figures are.
    pub(super) fn grids(&self) -> Vec<Grid> {
        vision::find_grids(self.picture)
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
    pub(super) fn placed(&self, mut silhouette: Silhouette, part: Rect, scale: u32) -> Silhouette {
        let Rect { left, top, .. } = part.moved_by(self.place.left, self.place.top);
        let scale = f64::from(scale);
        silhouette.origin = Point::new(left.into(), top.into()) + silhouette.origin * scale;
        silhouette.pixel *= scale;
        silhouette
    }

    /// The shape that is most like the whole silhouette, if any has its bounds.
    pub(super) fn shape_of(&self, whole: &Puzzle) -> Option<&Figure> {
        let bounds = |figure: &Figure| figure.bounds().moved_by(self.place.left, self.place.top);
        let spanning =
            (self.figures().iter()).filter(|figure| nearly_equal(bounds(figure), bounds_of(whole)));
        spanning.min_by_key(|figure| figure.area().abs_diff(whole.silhouette().area() as usize))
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

    /// Whether a puzzle reaches the scene's edge, and the scene is not just cropped to it.
    pub(super) fn may_cut(&self, puzzle: &Puzzle) -> bool {
        let bounds = bounds_of(puzzle);
        let sides = |rect: Rect| [rect.left, rect.top, rect.right, rect.bottom];
        let mut sides = sides(bounds).into_iter().zip(sides(self.place));
        let reaches = |(side, edge): (u32, u32)| side.abs_diff(edge) <= 1;
        let inside = bounds.intersection(self.place);
        (inside != bounds || sides.any(reaches)) && !self.is_everything(inside.area())
    }

    pub(super) fn is_everything(&self, area: u64) -> bool {
        100 * area > 93 * self.area()
    }

    /// Whether a bare shape of this area is no more than the picture's own rectangle. A board may well
    /// be that, and so may a figure whose ink is given.
    pub(super) fn is_only_the_picture(&self, area: u64) -> bool {
        self.is_everything(area) && self.rules.mode != Some(Mode::Thirteen) && self.ink == Ink::Auto
    }
}

/// Whether `inner` lies in `outer`, and leaves this share of it as a `margin` on every side.
pub(super) fn is_within(inner: Rect, outer: Rect, margin: f32) -> bool {
    let middle = outer.part(margin..1.0 - margin, margin..1.0 - margin);
    middle.union(inner) == middle
}

pub(super) fn nearly_equal(a: Rect, b: Rect) -> bool {
    100 * a.intersection(b).area() > 93 * a.union(b).area()
}
