//! What is printed in a cell, and how sure that is.

mod likeliest;
mod network;

pub use likeliest::{Choice, likeliest};
pub(crate) use network::SIDE;
use network::{CLASSES, classify};

/// Something that may be printed in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// Nothing, or only noise.
    Blank,
    /// One digit, from 0 to 9.
    Digit(u8),
    /// A solid disk or square.
    Dot,
    /// An ×.
    Cross,
    /// Anything else: a ring, an icon, a letter, a number of two digits, a stain.
    Other,
}

/// The chance of each [`Symbol`]. [`read_symbol`](crate::read_symbol) has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    blank: f32,
    /// Given that it is not blank.
    chances: [f32; CLASSES],
    shape: Shape,
}

/// What is measured of the ink. [`Glyph`]'s methods describe the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub(crate) size: f32,
    pub(crate) stroke_size: f32,
}

impl Glyph {
    pub(crate) const BLANK: Self = Self {
        blank: 1.0,
        chances: [0.0; CLASSES],
        shape: Shape {
            size: 0.0,
            stroke_size: 0.0,
        },
    };

    /// From [`SIDE`] by [`SIDE`] samples of ink.
    pub(crate) fn new(ink: &[f32], shape: Shape) -> Self {
        Self {
            blank: 0.0,
            chances: classify(ink),
            shape,
        }
    }

    /// Allows for the ink being noise, given how many times stronger than that it is.
    pub(crate) fn allow_for_noise(&mut self, strength: f32) {
        let cube = strength * strength * strength;
        self.blank = 1.0 / (1.0 + cube * cube);
    }

    /// The likeliest symbol, and its chance from 0 to 1.
    pub fn symbol(&self) -> (Symbol, f32) {
        let likeliest = self.chances().max_by(|a, b| a.1.total_cmp(&b.1));
        likeliest.unwrap_or((Symbol::Blank, 1.0))
    }

    /// The chance that it is this symbol.
    pub fn chance_of(&self, symbol: Symbol) -> f32 {
        let found = self.chances().find(|guess| guess.0 == symbol);
        found.map_or(0.0, |guess| guess.1)
    }

    /// The longer side of the ink, as a share of the cell's.
    pub fn size(&self) -> f32 {
        self.shape.size
    }

    /// The same for its largest connected stroke, which tells small notes from one large symbol.
    pub fn stroke_size(&self) -> f32 {
        self.shape.stroke_size
    }

    /// The chance of each thing that a cell may mean, for [`likeliest`].
    ///
    /// A symbol with no `meaning` was misread, and could be anything: its chance is shared evenly.
    pub fn guesses<T: PartialEq>(&self, meaning: impl Fn(Symbol) -> Option<T>) -> Vec<(T, f32)> {
        let (mut guesses, mut unexplained) = (Vec::<(T, f32)>::new(), 0.0);
        for (symbol, chance) in self.chances() {
            let Some(value) = meaning(symbol) else {
                unexplained += chance;
                continue;
            };
            match guesses.iter_mut().find(|guess| guess.0 == value) {
                Some(guess) => guess.1 += chance,
                None => guesses.push((value, chance)),
            }
        }
        let share = unexplained / guesses.len() as f32;
        for guess in &mut guesses {
            guess.1 += share;
        }
        guesses
    }

    fn chances(&self) -> impl Iterator<Item = (Symbol, f32)> {
        let inked = (0..10)
            .map(Symbol::Digit)
            .chain([Symbol::Dot, Symbol::Cross, Symbol::Other]);
        let chances = self.chances.map(|chance| chance * (1.0 - self.blank));
        std::iter::once((Symbol::Blank, self.blank)).chain(inked.zip(chances))
    }
}
