//! What the page is told of a search.

use common::adapter::{Picture, Puzzle, Step, Verdict};
use common::page::Tab;
use search_core::Stats;
use serde::Serialize;

use super::run::Steps;

/// Depth-first search finds answers of many thousands of moves; only the first are listed.
const LISTED: usize = 500;

/// A line of what the page is told during a search.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum Event {
    Progress { work: Work, lower_bound: f64 },
    Improved { path: Path, picture: Picture },
    Done { run: u64, summary: Summary },
    Failed { message: String },
}

#[derive(Serialize)]
pub(crate) struct Work {
    expanded: u64,
    generated: u64,
    milliseconds: f64,
}

impl From<Stats> for Work {
    fn from(stats: Stats) -> Self {
        Self {
            expanded: stats.expanded,
            generated: stats.generated,
            milliseconds: common::words::milliseconds(stats.elapsed),
        }
    }
}

/// An answer, in brief.
#[derive(Serialize)]
pub(crate) struct Path {
    score: f64,
    length: usize,
    /// The frame to show first.
    pub(super) opening: usize,
    steps: Vec<Step>,
}

impl Path {
    pub(super) fn new<T: Tab>(puzzle: &Puzzle<T>, steps: &Steps<T>) -> Self {
        Self {
            score: T::score(&steps.answer),
            length: steps.len(),
            opening: if T::IS_A_PICTURE { steps.len() } else { 0 },
            steps: (0..LISTED)
                .map_while(|index| steps.step(puzzle, index))
                .collect(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub(super) verdict: Verdict,
    pub(super) work: Work,
    pub(super) path: Option<Path>,
    /// The explored states that were kept.
    pub(super) explored: usize,
    /// Whether a limit or the user ended the search.
    pub(super) is_stopped: bool,
}
