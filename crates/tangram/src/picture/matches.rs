//! The shapes that the pieces make, and what each of them says about the other shapes.

use vision::{Figure, Grid, Surface, sort_by_number};

use super::Warning;
use super::judge::{CLEAN, EXACT, Outline, likeness};
use super::scene::{Choice, is_within};
use crate::Puzzle;

/// A shape is passed over if it is this many times smaller than a figure beside it. It is a letter,
/// an icon or a thumbnail.
const NEGLIGIBLE: usize = 8;
/// The searches that may fail before the rest of the shapes are given up.
const MOST_FAILURES: usize = 70;
/// Chance gives shapes a [`likeness`] of up to about 0.9. A real figure that was photographed or
/// drawn loosely mostly has more, and one that has `GOOD` is not tried again in other forms.
const FAIR: f64 = 0.9;
const GOOD: f64 = 0.93;
/// A figure whose unit length has fewer pixels than this is too coarse to tell from an icon.
const COARSE: f64 = 14.0;

/// A shape that the pieces make, or come near.
struct Match<'a> {
    figure: &'a Figure,
    puzzle: Puzzle,
    outline: Outline,
    likeness: f64,
}

impl Match<'_> {
    fn merit(&self) -> f64 {
        merit(self.figure, self.likeness)
    }

    fn unit_length(&self) -> f64 {
        self.puzzle.unit() * self.puzzle.pieces().yardstick()
    }

    fn is_coarse(&self) -> bool {
        self.unit_length() < COARSE * f64::from(self.figure.scale())
    }

    fn may_be_hole_in(&self, other: &Figure) -> bool {
        is_within(self.figure.bounds(), other.bounds(), 0.0)
            && 2 * self.figure.area() < other.area()
    }

    /// Whether this may be only what `other` lies on, such as a sheet of paper with a corner cut off.
    fn may_lie_under(&self, other: &Figure) -> bool {
        (self.likeness < EXACT || self.figure.surface() != Surface::Plain)
            && self.figure.surrounds(other)
    }
}

/// Decides between overlapping shapes. A part of a figure loses by its area, and a figure with
/// something stuck to it by its likeness, which counts double.
fn merit(figure: &Figure, likeness: f64) -> f64 {
    figure.area() as f64 * (2.0 * likeness - 1.0)
}

/// Whether a shape looks like a part of a window or of the background.
pub(super) fn is_scenery(figure: &Figure) -> bool {
    figure.is_cut_off() || figure.surface() == Surface::Panel
}

/// What the searches have shown so far.
#[derive(Default)]
pub(super) struct Matches<'a> {
    found: Vec<Match<'a>>,
    failures: Vec<&'a Figure>,
}

impl<'a> Matches<'a> {
    /// Searches `puzzle`, which is one form of `figure`, if that is worth it.
    pub(super) fn try_shape(&mut self, figure: &'a Figure, puzzle: Puzzle, outline: Outline) {
        if self.is_settled(figure) {
            return;
        }
        // Beside a real figure, an unlikely shape is worth a word only if it is exact. So is any shape
        // beside a figure that was drawn by a program.
        let is_unlikely = outline == Outline::Simple && figure.surface() != Surface::Faceted
            || is_scenery(figure);
        let sets_the_bar = |found: &Match<'_>| {
            (is_unlikely || found.likeness >= CLEAN) && !found.figure.overlaps(figure)
        };
        let must_be_exact =
            self.twins(figure).next().is_none() && self.convincing().any(sets_the_bar);
        match likeness(&puzzle, must_be_exact) {
            Some(likeness) => self.found.push(Match {
                figure,
                puzzle,
                outline,
                likeness,
            }),
            None => self.failures.push(figure),
        }
    }

    /// Whether a search of `figure` is not worth making.
    pub(super) fn is_settled(&self, figure: &Figure) -> bool {
        let rivals: Vec<_> = (self.found.iter())
            .filter(|found| !found.may_lie_under(figure))
            .collect();
        let largest = rivals
            .iter()
            .map(|found| found.figure.area())
            .max()
            .unwrap_or(0);
        // On a page, the cluster of a figure and its neighbor is no figure.
        let is_whole = |part: &Figure| {
            2 * part.area() > largest
                && 2 * figure.area() > 3 * part.area()
                && self.is_on_page(part)
        };
        let wins =
            |found: &Match<'_>| found.merit() >= merit(figure, GOOD) || is_whole(found.figure);
        self.failures.len() >= MOST_FAILURES
            || largest > NEGLIGIBLE * figure.area()
            || (rivals.iter()).any(|found| found.figure.overlaps(figure) && wins(found))
            || (self.convincing())
                .any(|found| found.likeness >= GOOD && figure.surrounds(found.figure))
    }

    /// The matches that can hardly be chance.
    fn convincing(&self) -> impl Iterator<Item = &Match<'a>> {
        (self.found.iter()).filter(|found| {
            found.outline == Outline::Distinctive && found.likeness >= FAIR && !found.is_coarse()
        })
    }

    /// The other figures of the same area. All that are made with one set of pieces have one area.
    fn twins(&self, figure: &Figure) -> impl Iterator<Item = &Figure> {
        self.convincing().map(|found| found.figure).filter(|other| {
            8 * other.area().abs_diff(figure.area()) < figure.area() && !other.overlaps(figure)
        })
    }

    /// Whether a shape has two twins. One might be the other large triangle of the same figure.
    pub(super) fn is_on_page(&self, figure: &Figure) -> bool {
        let mut twins = self.twins(figure);
        (twins.next()).is_some_and(|first| twins.any(|second| !second.overlaps(first)))
    }

    /// Whether a shape is scenery and far larger than a figure, or has a figure in its middle.
    pub(super) fn is_background(&self, shape: &Figure) -> bool {
        self.convincing().any(|Match { figure, .. }| {
            is_scenery(shape) && shape.area() > 2 * figure.area()
                || is_within(figure.bounds(), shape.bounds(), 0.05) && shape.area() > figure.area()
        })
    }

    /// Whether a simple shape is the size of a loose piece, or is what a figure lies on.
    pub(super) fn excludes_simple(&self, shape: &Figure) -> bool {
        let is_framed = |figure: &Figure| {
            is_within(figure.bounds(), shape.bounds(), 0.015) && 2 * figure.area() > shape.area()
        };
        (self.found.iter()).any(|found| found.figure.area() > 2 * shape.area())
            || self
                .convincing()
                .any(|found| is_framed(found.figure) || shape.surrounds(found.figure))
    }

    /// Forgets the matches that a figure lies on.
    pub(super) fn drop_backdrops(&mut self) {
        let figures: Vec<_> = self
            .convincing()
            .map(|found| (found.figure, found.likeness))
            .collect();
        self.found.retain(|found| {
            !figures.iter().any(|&(figure, likeness)| {
                // A figure that fits better than something in its middle is made of that something.
                (found.likeness < FAIR || likeness >= found.likeness) && found.may_lie_under(figure)
            })
        });
    }

    /// Whether some match is too large and too good to be cells of a grid, or a scrap.
    pub(super) fn is_beyond_chance(&self) -> bool {
        (self.convincing())
            .any(|found| found.likeness >= CLEAN && found.unit_length() > 2.0 * COARSE)
    }

    /// Forgets the matches that are a few cells of a grid. A figure on graph paper is larger: its
    /// unit length is about a cell's side, or more.
    pub(super) fn drop_cells(&mut self, grid: &Grid) {
        let cell = grid.cell_side();
        self.found.retain(|found| {
            found.figure.bounds().overlap(grid.bounds()) == 0.0 || found.unit_length() > 0.9 * cell
        });
    }

    /// Whether some match is convincing, or is exact and not coarse.
    pub(super) fn has_likely_figure(&self) -> bool {
        let is_exact = |found: &Match<'_>| found.likeness >= EXACT && !found.is_coarse();
        self.convincing().next().is_some() || self.found.iter().any(is_exact)
    }

    /// Whether every match is coarse and inexact. The pieces come near some scrap of any picture.
    pub(super) fn are_scraps(&self) -> bool {
        (self.found.iter()).all(|found| found.is_coarse() && found.likeness < EXACT)
    }

    /// The best matches that do not overlap.
    pub(super) fn into_choices(mut self) -> Vec<Choice> {
        let mut all = std::mem::take(&mut self.found);
        sort_by_number(&mut all, |each| -each.merit());
        let largest = all.first().map_or(0, |best| best.figure.area());
        for next in all {
            let clashes = |kept: &Match<'_>| {
                kept.figure.overlaps(next.figure) || next.may_be_hole_in(kept.figure)
            };
            if NEGLIGIBLE * next.figure.area() >= largest && !self.found.iter().any(clashes) {
                self.found.push(next);
            }
        }
        let choice = |found: &Match<'_>| Choice {
            puzzle: found.puzzle.clone(),
            warnings: Vec::from_iter(self.doubt(found, largest)),
        };
        self.found.iter().map(choice).collect()
    }

    /// Why a shape that the pieces make may still not be meant as a figure.
    fn doubt(&self, found: &Match<'_>, largest: usize) -> Option<Warning> {
        let figure = found.figure;
        let is_larger_whole = |whole: &&Figure| {
            let inside = self
                .found
                .iter()
                .filter(|other| other.figure.overlaps(whole));
            let explained: usize = inside.map(|other| other.figure.area()).sum();
            whole.overlaps(figure)
                && !whole.is_scattered()
                && !whole.surrounds(figure)
                && 5 * explained < 4 * whole.area()
        };
        if found.is_coarse() {
            Some(Warning::Small)
        } else if self.is_on_page(figure) && 2 * figure.area() > largest {
            None
        } else if self.failures.iter().any(is_larger_whole) {
            Some(Warning::MayBePart)
        } else if found.outline == Outline::Simple && self.twins(figure).next().is_none() {
            Some(Warning::SimpleShape)
        } else if found.likeness < FAIR {
            Some(Warning::Rough)
        } else {
            (5 * figure.area() < 3 * largest).then_some(Warning::Small)
        }
    }
}
