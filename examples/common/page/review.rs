//! What a setter is told of a puzzle.

use serde::Serialize;

use crate::adapter::{Picture, Verdict};

/// A judgment of a puzzle, and the forms in which to pass it on.
#[derive(Debug, Serialize)]
pub struct Review {
    /// Whether it is sound, and if not, why.
    pub verdict: Verdict,
    /// The board, with what is wrong marked.
    pub marked: Picture,
    /// Solutions to compare, if there are several.
    pub solutions: Vec<Picture>,
    /// The board to print.
    pub blank: Picture,
    /// Such as a link, each with its label.
    pub texts: Vec<(&'static str, String)>,
}
