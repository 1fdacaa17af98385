//! What an observer is shown.

use search_core::bits::{BitSet, Boxed};

use super::Graph;
use crate::Color;

/// A flood that a search came to. See [`Solver::solve_observed`](super::Solver::solve_observed) and
/// [`draw::state`](crate::draw::state).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The flooded cells, by their indices in the puzzle.
    flooded: Boxed,
    answer: Option<Vec<Color>>,
}

impl State {
    /// The moves, if this state was reported as [solved](crate::Observer::solved).
    pub fn answer(&self) -> Option<&[Color]> {
        self.answer.as_deref()
    }

    pub(crate) fn flooded(&self) -> impl Iterator<Item = usize> {
        self.flooded.members()
    }

    pub(super) fn new(graph: &Graph, is_flooded: &dyn Fn(usize) -> bool) -> Self {
        let is_flooded: Vec<bool> = (0..graph.len()).map(is_flooded).collect();
        let cells = graph.cell_regions().enumerate();
        let flooded = cells.filter_map(|(cell, region)| is_flooded[region].then_some(cell));
        Self {
            flooded: Boxed::from_members(graph.cells, flooded),
            answer: None,
        }
    }

    /// The largest flood that reaches just these regions. The search does not keep the flood
    /// itself, since all floods that reach the same regions play alike.
    pub(super) fn reaching(graph: &Graph, is_reached: &dyn Fn(usize) -> bool) -> Self {
        Self::new(graph, &|region| {
            let mut around = graph.neighbors(region).iter();
            is_reached(region) && around.all(|&next| is_reached(next as usize))
        })
    }

    pub(super) fn solved(graph: &Graph, moves: &[Color]) -> Self {
        Self {
            answer: Some(moves.to_vec()),
            ..Self::new(graph, &|_| true)
        }
    }
}
