//! Which of the shapes in a scene are classic figures. The solver is the judge.

use std::cmp::Reverse;

use vision::{Figure, Surface};

use super::Warning;
use super::judge::{Outline, likeness};
use super::scene::{Choice, Scene};
use crate::Puzzle;

/// A shape is passed over if it is this many times smaller than a figure beside it. It is a letter,
/// an icon or a thumbnail.
const NEGLIGIBLE: usize = 8;
/// The searches that may fail before the rest of the shapes, which are smaller, are given up.
const MOST_FAILURES: usize = 40;
/// The pieces reach about this IoU on any compact shape, so only what is above it is evidence.
const CHANCE: f64 = 0.5;
/// A shape with this likeness is not tried again in other forms of the same area.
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
    /// Decides between overlapping shapes. A part of a figure loses by its area, and a figure with
    /// something stuck to it by its likeness.
    fn merit(&self) -> f64 {
        merit(self.figure, self.likeness)
    }

    fn is_coarse(&self) -> bool {
        let unit_length = self.puzzle.unit() * self.puzzle.pieces().yardstick();
        unit_length < COARSE * f64::from(self.figure.scale())
    }

    /// Whether this may be only what `other` lies on, such as a sheet of paper with a corner cut off.
    fn may_lie_under(&self, other: &Figure) -> bool {
        (self.likeness < 1.0 || self.figure.surface() != Surface::Plain)
            && self.figure.surrounds(other)
    }
}

fn merit(figure: &Figure, likeness: f64) -> f64 {
    figure.area() as f64 * (likeness - CHANCE)
}

/// The figures, of which no two overlap.
pub(super) fn choose(scene: &Scene<'_>) -> Vec<Choice> {
    let shapes = (scene.figures().iter()).filter(|figure| !is_tray(figure));
    let (suspects, shapes): (Vec<&Figure>, Vec<_>) = shapes.partition(|figure| is_suspect(figure));
    let (singles, clusters) = shapes.into_iter().partition(|figure| figure.parts() == 1);
    let mut jury = Jury::default();
    // Single parts go first: on a page of them, the clusters then need no search.
    let mut simple = jury.hear_distinctive(scene, singles);
    for (figure, puzzle) in &simple {
        if jury.has_twin(figure) {
            jury.hear(figure, puzzle.clone(), Outline::Simple);
        }
    }
    simple.extend(jury.hear_distinctive(scene, clusters));
    // A suspect that is far larger than a figure is its background.
    let is_background = |figure: &Figure| {
        jury.convincing()
            .any(|found| figure.area() > 2 * found.figure.area())
    };
    let suspects = suspects
        .into_iter()
        .filter(|figure| !is_background(figure))
        .collect();
    simple.extend(jury.hear_distinctive(scene, suspects));
    jury.drop_backdrops();
    simple.sort_by_key(|(figure, _)| Reverse(figure.area()));
    for (figure, puzzle) in simple {
        if !jury.excludes_simple(figure) {
            jury.hear(figure, puzzle, Outline::Simple);
        }
    }
    jury.verdict()
}

/// Whether a shape is many loose things in a row, as the pieces are before the game starts.
fn is_tray(figure: &Figure) -> bool {
    figure.is_scattered() && figure.parts() > 3
}

/// Whether a shape looks like a part of a window or of the background.
fn is_suspect(figure: &Figure) -> bool {
    figure.is_cut_off() || figure.surface() == Surface::Panel
}

/// Whether a shape is simple, and shows no seams between pieces.
fn is_bare(figure: &Figure, outline: Outline) -> bool {
    outline == Outline::Simple && figure.surface() != Surface::Faceted
}

/// What the searches have shown so far.
#[derive(Default)]
struct Jury<'a> {
    matches: Vec<Match<'a>>,
    failures: Vec<&'a Figure>,
}

impl<'a> Jury<'a> {
    /// Hears the shapes that are distinctive, and returns those that are simple.
    fn hear_distinctive(
        &mut self,
        scene: &Scene<'_>,
        shapes: Vec<&'a Figure>,
    ) -> Vec<(&'a Figure, Puzzle)> {
        let mut simple = Vec::new();
        for figure in shapes {
            if self.is_settled(figure) {
                continue;
            }
            let closed = figure.closed();
            let forms = closed.iter().chain([figure]);
            for puzzle in forms.filter_map(|form| scene.puzzle(form, None).ok()) {
                match Outline::of(&puzzle) {
                    Outline::Unsuitable => {}
                    Outline::Simple if figure.surface() == Surface::Panel => {}
                    Outline::Simple => simple.push((figure, puzzle)),
                    Outline::Distinctive => self.hear(figure, puzzle, Outline::Distinctive),
                }
            }
        }
        simple
    }

    fn hear(&mut self, figure: &'a Figure, puzzle: Puzzle, outline: Outline) {
        if self.is_settled(figure) {
            return;
        }
        // Beside a real figure, a bare shape that is only nearly right is not worth a word.
        let must_be_exact = is_bare(figure, outline)
            && !self.has_twin(figure)
            && self.convincing().next().is_some();
        match likeness(&puzzle).filter(|&likeness| likeness >= 1.0 || !must_be_exact) {
            Some(likeness) => self.matches.push(Match {
                figure,
                puzzle,
                outline,
                likeness,
            }),
            None => self.failures.push(figure),
        }
    }

    /// Whether a search of `figure` is not worth making.
    fn is_settled(&self, figure: &Figure) -> bool {
        let rivals = || (self.matches.iter()).filter(|found| !found.may_lie_under(figure));
        let largest = rivals().map(|found| found.figure.area()).max().unwrap_or(0);
        let is_one_of_a_page = |found: &Match<'_>| {
            2 * found.figure.area() > largest
                && 2 * figure.area() > 3 * found.figure.area()
                && self.has_twin(found.figure)
        };
        let wins =
            |found: &Match<'_>| found.merit() >= merit(figure, GOOD) || is_one_of_a_page(found);
        self.failures.len() >= MOST_FAILURES
            || self
                .convincing()
                .any(|found| figure.surrounds(found.figure) && found.likeness >= GOOD)
            || largest > NEGLIGIBLE * figure.area()
            || rivals().any(|found| found.figure.overlaps(figure) && wins(found))
    }

    /// Whether another, distinctive figure has the same area, as all on a page have that are made
    /// with one set of pieces.
    fn has_twin(&self, figure: &Figure) -> bool {
        self.matches.iter().any(|other| {
            other.outline == Outline::Distinctive
                && 8 * other.figure.area().abs_diff(figure.area()) < figure.area()
                && !other.figure.overlaps(figure)
                && !other.figure.surrounds(figure)
        })
    }

    /// The matches that can hardly be chance.
    fn convincing(&self) -> impl Iterator<Item = &Match<'a>> {
        (self.matches.iter())
            .filter(|found| found.outline == Outline::Distinctive && !found.is_coarse())
    }

    fn drop_backdrops(&mut self) {
        let figures: Vec<_> = self
            .convincing()
            .map(|found| (found.figure, found.likeness))
            .collect();
        self.matches.retain(|found| {
            !(figures.iter())
                .any(|&(other, likeness)| likeness >= found.likeness && found.may_lie_under(other))
        });
    }

    /// Whether a simple shape is the size of a loose piece, or is what a figure lies on.
    fn excludes_simple(&self, figure: &Figure) -> bool {
        (self.matches.iter()).any(|found| found.figure.area() > 2 * figure.area())
            || self
                .convincing()
                .any(|found| figure.surrounds(found.figure))
    }

    fn verdict(mut self) -> Vec<Choice> {
        let mut matches = std::mem::take(&mut self.matches);
        matches.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let largest = matches.first().map_or(0, |best| best.figure.area());
        for found in matches {
            let is_apart = (self.matches.iter()).all(|other| !other.figure.overlaps(found.figure));
            if is_apart && NEGLIGIBLE * found.figure.area() >= largest {
                self.matches.push(found);
            }
        }
        let choice = |found: &Match<'_>| Choice {
            puzzle: found.puzzle.clone(),
            warnings: Vec::from_iter(self.doubt(found, largest)),
        };
        self.matches.iter().map(choice).collect()
    }

    /// Why a shape that the pieces make may still not be meant as a figure.
    fn doubt(&self, found: &Match<'_>, largest: usize) -> Option<Warning> {
        let figure = found.figure;
        let is_larger_whole = |whole: &&Figure| {
            let inside = self
                .matches
                .iter()
                .filter(|other| other.figure.overlaps(whole));
            let explained: usize = inside.map(|other| other.figure.area()).sum();
            !whole.is_scattered()
                && whole.overlaps(figure)
                && !whole.surrounds(figure)
                && 5 * explained < 4 * whole.area()
        };
        match () {
            () if found.is_coarse() => Some(Warning::Small),
            () if self.has_twin(figure) && 2 * figure.area() > largest => None,
            () if self.failures.iter().any(is_larger_whole) => Some(Warning::MayBePart),
            () if is_bare(figure, found.outline) => Some(Warning::SimpleShape),
            () => (5 * figure.area() < 3 * largest).then_some(Warning::Small),
        }
    }
}
