//! What an observer is shown.

use std::borrow::Borrow;

use search_core::bits::BitSet;
use search_core::{Meter, Observer, Watch};

use super::Arena;
use super::space::Packed;
use crate::{Color, Direction, Puzzle};

/// A board that a search came to. See [`Solver::solve_observed`](super::Solver::solve_observed) and
/// [`draw::state`](crate::draw::state).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// In the numbers of the puzzle's [`Arena`].
    colors: Vec<u8>,
    cursor: usize,
    answer: Option<Vec<Direction>>,
}

impl State {
    /// The steps, if this state was reported as [solved](crate::Observer::solved).
    pub fn answer(&self) -> Option<&[Direction]> {
        self.answer.as_deref()
    }

    pub(super) fn of(arena: &Arena) -> Self {
        Self {
            colors: arena.colors.clone(),
            cursor: arena.cursor,
            answer: None,
        }
    }

    /// `puzzle` with this state's colors and cursor.
    pub(crate) fn board(&self, puzzle: &Puzzle) -> Puzzle {
        let (cells, mut board) = (Arena::new(puzzle).cells, puzzle.clone());
        for (&cell, &color) in cells.iter().zip(&self.colors) {
            board.set_color(cell, Color::ALL[usize::from(color)]);
        }
        board.cursor = cells.get(self.cursor).copied().unwrap_or(board.cursor);
        board
    }
}

/// Where one search stands in the whole solve.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) whole: &'a Arena,
    /// The tiles that are searched: all of the whole, or a window of it.
    pub(super) part: &'a Arena,
    /// The steps that led here.
    pub(super) spent: usize,
}

impl<'a> Scene<'a> {
    pub(super) fn whole(arena: &'a Arena, spent: usize) -> Self {
        Self {
            whole: arena,
            part: arena,
            spent,
        }
    }

    /// An observer of states that have tile `t` of the part at bit `bit(t)`.
    pub(super) fn relay<B: BitSet, P: Borrow<Packed<B>>>(
        self,
        watch: &mut Watch<'_, State>,
        bit: impl Fn(usize) -> usize,
    ) -> impl Observer<P> {
        let Self { whole, part, spent } = self;
        watch.relay(move |packed: &P, cost: u32| {
            let packed = packed.borrow();
            let place = |tile: usize| whole.cells.partition_point(|cell| *cell < part.cells[tile]);
            let mut state = State::of(whole);
            for (tile, &goal) in part.goal.iter().enumerate() {
                state.colors[place(tile)] = packed.color(bit(tile), goal);
            }
            state.cursor = place(packed.cursor as usize);
            (state, spent as u32 + cost)
        })
    }
}

/// Tells the observer and the progress callback of a better answer.
pub(super) fn announce(
    arena: &Arena,
    moves: &[Direction],
    bound: u32,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) {
    let solved = || {
        let mut end = arena.clone();
        end.play(moves);
        State {
            answer: Some(moves.to_vec()),
            ..State::of(&end)
        }
    };
    watch.solved(solved, moves.len() as u32);
    meter.report(Some(moves.len() as f64), bound.into());
}
