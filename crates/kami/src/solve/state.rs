//! What an observer is shown.

use search_core::Distances;

use crate::{Move, Puzzle};

/// A board or a [blob](super) that a search came to. See
/// [`Solver::solve_observed`](super::Solver::solve_observed) and
/// [`draw::state`](crate::draw::state).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(pub(super) Explored);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Explored {
    /// The color of each region.
    Board(Vec<usize>),
    /// One region of each starting patch that the blob holds.
    Blob {
        patches: Vec<usize>,
        color: usize,
    },
    Answer(Vec<Move>),
}

impl State {
    /// The moves, if this state was reported as [solved](crate::Observer::solved).
    pub fn answer(&self) -> Option<&[Move]> {
        match &self.0 {
            Explored::Answer(moves) => Some(moves),
            _ => None,
        }
    }

    /// `puzzle` in this state's colors.
    pub(crate) fn board(&self, puzzle: &Puzzle) -> Puzzle {
        let (before, mut board) = (puzzle.colors(), puzzle.clone());
        let after = board.colors_mut();
        match &self.0 {
            Explored::Board(colors) => after
                .iter_mut()
                .zip(colors)
                .for_each(|(old, new)| *old = *new),
            Explored::Blob { patches, color } => {
                let mut blob = Distances::new(before.len());
                let seeds = patches.iter().copied().filter(|&seed| seed < before.len());
                blob.measure(seeds, |region| {
                    let around = puzzle.neighbors(region).iter().copied();
                    around.filter(move |&next| before[next] == before[region])
                });
                blob.nearest_first()
                    .for_each(|(region, _)| after[region] = *color);
            }
            Explored::Answer(moves) => {
                after.fill(moves.last().map_or(before[0], |last| last.color));
            }
        }
        board
    }

    /// A region of the blob, and its color.
    pub(crate) fn blob(&self) -> Option<Move> {
        match self.0 {
            Explored::Blob { ref patches, color } => {
                patches.first().map(|&region| Move { region, color })
            }
            _ => None,
        }
    }
}
