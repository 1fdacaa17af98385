//! Searches for an assignment that meets constraints.
//!
//! | To | Use |
//! | --- | --- |
//! | run the textbook methods on variables and values | [`Backtracker`] on a [`Csp`], with an [`Ordering`] |
//! | solve hard problems on true-or-false variables | [`Engine`], with clauses, exactly-one groups and a [`Propagator`] |
//! | tile a board, or cover any items exactly once | [`ExactCover`] |
//! | refute "too many for too few" at once | [`Matching`], inside a propagator |
//!
//! None of them recurses, so a search may be as deep as memory allows.

mod backtrack;
mod cover;
mod learning;
mod ordering;

pub use backtrack::{Backtracker, Csp};
pub use cover::{CoverError, ExactCover};
pub use learning::{Conflict, Engine, Lit, Matching, Propagator, Trail};
pub use num_bigint::BigUint;
pub use ordering::{Order, Ordering, Scored};
