//! Searches that sample at random, for problems too large to search in order.
//!
//! | To | Use |
//! | --- | --- |
//! | improve a whole solution by small changes | [`Annealer`] on a [`Landscape`] |
//! | choose the next move by random play | [`MonteCarlo`] |
//!
//! They prove nothing. With the same seed and node limit, they give the same answer.

mod annealing;
mod monte_carlo;

pub use annealing::{Annealer, Landscape};
pub use monte_carlo::MonteCarlo;
pub use rand;

/// The random generator of these searches. A seed gives the same numbers on every machine.
pub type Random = rand::rngs::Xoshiro256PlusPlus;
