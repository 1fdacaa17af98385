//! Conflict-driven clause learning, with the problem's own constraints plugged in.

mod analysis;
mod at_most_one;
mod branching;
mod clauses;
mod engine;
mod matching;
mod propagator;
mod trail;

pub use engine::Engine;
pub use matching::Matching;
pub use propagator::Propagator;
pub use trail::{Conflict, Lit, Trail};
