//! Hints for a board on which no short argument works.

use search_core::Meter;

use super::{Hint, HintError, Rule, wording};
use crate::logic::Logic;
use crate::review::minimal_subset;
use crate::solve::Search;
use crate::{Cell, Move, Puzzle};

/// A move whose opposite a search refutes, or else a free choice. A solution only suggests which
/// moves to test: the refutation is what makes one a hint.
pub(super) fn find(
    puzzle: &Puzzle,
    marks: &[Move],
    logic: &Logic<'_>,
    meter: &mut Meter,
) -> Result<Hint, HintError> {
    let solution = Search::any(puzzle, marks, meter)?.ok_or(HintError::Unsolvable)?;
    let open: Vec<Cell> = logic
        .open_spots()
        .map(|spot| logic.layout.cell(spot))
        .collect();
    let is_bulb = |solution: &[Cell], cell: &Cell| solution.binary_search(cell).is_ok();
    // Bulbs are at the end, to be tested first: they tell the player more.
    let mut untested = open.clone();
    untested.sort_by_key(|cell| is_bulb(&solution, cell));
    while let Some(cell) = untested.pop() {
        let [step, opposite] = if is_bulb(&solution, &cell) {
            [Move::bulb(cell), Move::cross(cell)]
        } else {
            [Move::cross(cell), Move::bulb(cell)]
        };
        match Search::any(puzzle, &[marks, &[opposite]].concat(), meter)? {
            Some(other) => {
                untested.retain(|cell| is_bulb(&other, cell) == is_bulb(&solution, cell));
            }
            None => return explain(puzzle, marks, [step, opposite], meter),
        }
    }
    let choice = open.into_iter().find(|cell| is_bulb(&solution, cell));
    let moves = vec![Move::bulb(choice.ok_or(HintError::Unsolvable)?)];
    let reason = "several solutions are left and they agree on no free cell";
    Ok(Hint::new(Rule::Choice, moves, Vec::new(), reason))
}

/// Finds the clues and marks that the refutation needs.
fn explain(
    puzzle: &Puzzle,
    marks: &[Move],
    [step, opposite]: [Move; 2],
    meter: &mut Meter,
) -> Result<Hint, HintError> {
    let clues = puzzle.clues().map(|(cell, _)| cell);
    let mut premises: Vec<Cell> = clues.chain(marks.iter().map(|m| m.cell)).collect();
    premises.sort_unstable();
    let cited = minimal_subset(premises, |kept| {
        let is_kept = |cell: Cell| kept.binary_search(&cell).is_ok();
        let marks = marks.iter().copied().filter(|m| is_kept(m.cell));
        let marks: Vec<Move> = marks.chain([opposite]).collect();
        Ok(Search::any(&puzzle.with_clues(is_kept), &marks, meter)?.is_none())
    })?;
    let given = match cited[..] {
        [] => "the walls alone".to_owned(),
        _ => wording::list(&cited),
    };
    let reason = format!(
        "given {given}, {} fails in every case",
        wording::opposite(step)
    );
    Ok(Hint::new(Rule::Cases, vec![step], cited, &reason))
}
