//! What is kept of a search, to be drawn on demand.

use std::sync::Arc;

use anyhow::{Context, Result};
use puzzle_io::Svg;
use search_core::Trace;

use super::{Solvable, Step};

/// A search that has ended.
pub(crate) trait Run: Send + Sync {
    /// The board after `made` moves of the answer, and the next step.
    fn frame(&self, made: usize) -> Result<(Svg, Option<Step>)>;

    /// One of the explored states that were kept, and how many were expanded before it.
    fn explored(&self, place: usize) -> Result<(Svg, u64)>;

    fn sheet(&self) -> Result<Svg>;
}

pub(super) struct Finished<P: Solvable> {
    pub(super) puzzle: Arc<P>,
    pub(super) title: String,
    pub(super) moves: Option<Vec<P::Move>>,
    pub(super) trace: Trace<P::State>,
}

impl<P: Solvable> Finished<P> {
    fn moves(&self) -> Result<&[P::Move]> {
        self.moves.as_deref().context("this search found no answer")
    }
}

impl<P: Solvable> Run for Finished<P> {
    fn frame(&self, made: usize) -> Result<(Svg, Option<Step>)> {
        let (made, rest) = (self.moves()?.split_at_checked(made))
            .with_context(|| format!("the answer has fewer than {made} steps"))?;
        let drawing = self.puzzle.frame(made, rest.first())?;
        Ok((drawing, rest.first().map(|next| self.puzzle.step(next))))
    }

    fn explored(&self, place: usize) -> Result<(Svg, u64)> {
        let (ordinal, state) = (self.trace.states().nth(place))
            .with_context(|| format!("no explored state number {place} was kept"))?;
        Ok((self.puzzle.draw_state(state), ordinal))
    }

    fn sheet(&self) -> Result<Svg> {
        self.puzzle.sheet(self.moves()?, &self.title)
    }
}
