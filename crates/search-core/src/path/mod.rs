//! The search for a path, and its algorithms.

#![allow(
    unreachable_pub,
    reason = "older compilers do not see what `Walk::Engine` makes reachable"
)]

mod algorithm;
mod best_first;
mod bidirectional;
mod control;
mod deepening;
mod found;
mod frontier;
mod many;
pub(crate) mod priority;
mod queue;
mod run;
mod search;
mod split;
pub(crate) mod tree;

pub use algorithm::{Algorithm, TieBreak};
pub use deepening::{Copying, Undoing, Walk};
pub use found::{Path, PathResult};
pub use many::{Reached, ShortestPaths, Visits};
pub(crate) use run::Halt;
pub use search::{Buffers, Search};
pub use split::SplitIdaStar;
