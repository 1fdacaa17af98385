//! The true-or-false variables of a puzzle.
//!
//! There is one for each spot, "it holds a bulb", and then the same for each run. Clauses learned
//! about runs are far shorter than the same ones about their spots.

use search_core::constraint::Lit;

use crate::layout::{Layout, RunId, Spot};

/// "`spot` holds a bulb".
#[inline]
pub(super) fn bulb(spot: Spot) -> Lit {
    Lit::new(spot as usize)
}

/// "Some spot of `run` holds a bulb".
#[inline]
pub(super) fn filled(layout: &Layout, run: RunId) -> Lit {
    Lit::new((layout.spots().end + run) as usize)
}
