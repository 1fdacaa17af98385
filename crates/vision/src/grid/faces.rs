//! Reading all the cells of a grid, by what they have in common: the width of their borders, the
//! strength of their ink, and which way is up.

use ndarray::{Array2, ArrayRef2};

use super::ink::{Ink, Print, read_print};
use super::pyramid::{Pyramid, Quad, distance};
use crate::{Color, Glyph, Symbol, sort_by_number};

/// The most cells that are looked at to learn something of all.
const SURVEYED: usize = 24;
/// Ink that is this much fainter than the digits may be a stain, or show through from overleaf.
const STAIN: f32 = 0.25;

/// As a multiple of the noise, so that a clean screenshot has next to none.
const BOLDEST_STAIN: f32 = 2.5;

/// What one cell of a [`Grid`](crate::Grid) shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    color: Color,
    glyph: Glyph,
}

impl Face {
    /// The color behind the symbol.
    pub fn color(&self) -> Color {
        self.color
    }

    /// What is printed on it.
    pub fn glyph(&self) -> &Glyph {
        &self.glyph
    }
}

/// The faces, and the clockwise quarter turns that set their digits upright.
pub(super) fn read_faces(pyramid: &Pyramid<'_>, cells: &ArrayRef2<Quad>) -> (Array2<Face>, usize) {
    let [from, to] = face_within(pyramid, cells);
    let prints = cells.map(|&cell| read_print(pyramid, cell.part(from, to)));
    let inks = || prints.iter().filter_map(|print| print.ink.as_ref());
    let mut plain: Vec<&Ink> = inks().filter(|ink| ink.contrast > ink.noise).collect();
    sort_by_number(&mut plain, |ink| -ink.contrast);
    let stain = STAIN * plain.get(plain.len() / 4).map_or(0.0, |ink| ink.contrast);
    plain.retain(|ink| ink.contrast > stain);
    let turns = turns_to_upright(&plain);

    let face = |print: &Print| {
        let inked = print.ink.as_ref().and_then(|ink| {
            let stain = if ink.is_colored {
                0.0
            } else {
                stain.min(BOLDEST_STAIN * ink.noise)
            };
            let strength = |stain: f32| ink.contrast / ink.noise.max(stain);
            let mut glyph = (strength(0.5 * stain) > 0.5).then(|| ink.glyph(turns))?;
            // Few stains look like a digit, and apps do dim the clues that are met.
            glyph.allow_for_noise(strength(stain * (0.5 + glyph.chance_of(Symbol::Other))));
            Some(glyph)
        });
        Face {
            color: print.ground,
            glyph: inked.unwrap_or(Glyph::BLANK),
        }
    };
    (prints.map(face), turns)
}

/// The top left and bottom right of a cell without its lines, gaps and bevels, as shares of it.
fn face_within(pyramid: &Pyramid<'_>, cells: &ArrayRef2<Quad>) -> [[f32; 2]; 2] {
    const SAMPLES: usize = 24;
    let surveyed = cells.iter().step_by(cells.len().div_ceil(SURVEYED));
    let patches: Vec<_> = surveyed.map(|&cell| pyramid.patch(cell, SAMPLES)).collect();
    let [across, down] = [false, true].map(|is_down| {
        // The change that runs along most of a cell, which a symbol's does not.
        let change_at = |at: usize| -> f32 {
            let change = |patch: &Array2<_>| {
                let patch = if is_down { patch.t() } else { patch.view() };
                let step = |line: ndarray::ArrayView1<'_, _>| distance(line[at], line[at + 1]);
                let mut steps: Vec<f32> = patch.outer_iter().map(step).collect();
                *steps.select_nth_unstable_by(SAMPLES / 3, f32::total_cmp).1
            };
            patches.iter().map(change).sum()
        };
        let changes: Vec<f32> = (0..SAMPLES - 1).map(change_at).collect();
        let steep = 0.3 * changes.iter().copied().fold(0.0, f32::max);
        let margin = |outermost: &mut dyn Iterator<Item = &f32>| {
            let steps = (1..=SAMPLES / 4).zip(outermost);
            let last = steps.filter(|(_, change)| **change > steep).last();
            last.map_or(1, |(samples, _)| samples) as f32 / SAMPLES as f32
        };
        [
            margin(&mut changes.iter()),
            1.0 - margin(&mut changes.iter().rev()),
        ]
    });
    [0, 1].map(|end| [across[end], down[end]])
}

/// A grid is taken as upright unless another way shows plainly more digits.
fn turns_to_upright(inks: &[&Ink]) -> usize {
    let surveyed = || inks.iter().step_by(inks.len().div_ceil(SURVEYED).max(1));
    // The other digits look like each other, or like an icon, when they are turned.
    let telling = |glyph: Glyph| [2, 3, 4, 5, 7].map(|digit| glyph.chance_of(Symbol::Digit(digit)));
    let digits = |turns| {
        surveyed()
            .flat_map(|ink| telling(ink.glyph(turns)))
            .sum::<f32>()
    };
    let upright = digits(0);
    if upright > 3.0 {
        return 0;
    }
    let turned = (1..4).map(|turns| (turns, digits(turns)));
    let best = turned.max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|best| best.1 > upright + 1.5)
        .map_or(0, |best| best.0)
}
