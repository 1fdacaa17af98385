//! What an observer is shown.

use std::borrow::Borrow;

use search_core::bits::BitSet;
use search_core::{Incumbent, Meter, Observer, Watch};

use super::Arena;
use super::packed::Packed;
use crate::{Color, Direction, Puzzle};

/// A board that a search came to. See [`Solver::solve_observed`](super::Solver::solve_observed) and
/// [`draw::state`](crate::draw::state).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The color of each tile of the puzzle's [`Arena`].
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

/// What one search works on, and how its states fit into the whole solve, so that an observer can
/// be shown the whole board.
#[derive(Clone, Copy)]
pub(super) struct Subproblem<'a> {
    pub(super) whole: &'a Arena,
    /// The tiles that are searched: all of the whole, or a window of it.
    pub(super) part: &'a Arena,
    /// The number of steps made before this search starts.
    pub(super) spent: usize,
}

impl<'a> Subproblem<'a> {
    pub(super) fn whole(arena: &'a Arena, spent: usize) -> Self {
        Self {
            whole: arena,
            part: arena,
            spent,
        }
    }

    /// An observer for this search, which unpacks its states for `watch`. They must have tile `t`
    /// of `part` at bit `bit(t)`.
    pub(super) fn relay<B: BitSet, P: Borrow<Packed<B>>>(
        self,
        watch: &mut Watch<'_, State>,
        bit: impl Fn(usize) -> usize,
    ) -> impl Observer<P> {
        let Self { whole, part, spent } = self;
        watch.relay(move |packed: &P, cost: u32| {
            let packed = packed.borrow();
            let in_whole =
                |tile: usize| whole.cells.partition_point(|cell| *cell < part.cells[tile]);
            let mut state = State::of(whole);
            for (tile, &goal) in part.goal.iter().enumerate() {
                state.colors[in_whole(tile)] = packed.color(bit(tile), goal);
            }
            state.cursor = in_whole(packed.cursor as usize);
            (state, spent as u32 + cost)
        })
    }
}

/// The shortest solution so far, and the best lower bound.
pub(super) type Best<'w> = Incumbent<'w, Vec<Direction>, State>;

/// Offers `best` a solution of `arena`. Its observer is shown the board that the steps lead to.
pub(super) fn offer(best: &mut Best<'_>, arena: &Arena, moves: Vec<Direction>, meter: &mut Meter) {
    let cost = moves.len() as u32;
    best.offer(moves, cost, meter, |moves| {
        let mut end = arena.clone();
        end.play(moves);
        State {
            answer: Some(moves.clone()),
            ..State::of(&end)
        }
    });
}
