//! Removing the numbers that a grade's rules can do without.

use rand::seq::SliceRandom;
use search_core::sampling::Random;
use search_core::{Meter, Stop};

use crate::layout::{ClueId, Layout, Spot};
use crate::logic::Logic;
use crate::{Cell, Grade, Puzzle};

/// Keeps just enough numbers for the grade's rules to solve the puzzle (chains, if it is expert).
pub(super) fn thin(
    numbered: &Puzzle,
    grade: Grade,
    rng: &mut Random,
    meter: &mut Meter,
) -> Result<Puzzle, Stop> {
    let layout = Layout::within(numbered, meter)?;
    let mut order: Vec<ClueId> = layout.clue_ids().collect();
    order.shuffle(rng);
    let mut thinner = Thinner {
        logic: Logic::new(&layout),
        grade,
        kept: Vec::new(),
    };
    for &clue in &order {
        thinner.logic.show_clue(clue, false);
    }
    if thinner.logic.propagate_all().is_ok() {
        thinner.decide(&order, &layout.spots().collect::<Vec<_>>(), meter)?;
    }
    let mut kept: Vec<Cell> = thinner
        .kept
        .iter()
        .map(|&clue| layout.clue(clue).cell)
        .collect();
    kept.sort_unstable();
    Ok(numbered.with_clues(|cell| kept.binary_search(&cell).is_ok()))
}

/// Drops each clue in turn if the others still solve the board.
///
/// Solving afresh for each would repeat nearly all the work. Instead the list is halved again and
/// again, and what follows from the clues outside a half is deduced once for all those in it.
struct Thinner<'a> {
    logic: Logic<'a>,
    grade: Grade,
    kept: Vec<ClueId>,
}

impl Thinner<'_> {
    /// Chooses which of `clues` to keep. On entry they are hidden, and every other clue that has
    /// not been dropped is shown. `spots` includes every open spot.
    fn decide(&mut self, clues: &[ClueId], spots: &[Spot], meter: &mut Meter) -> Result<(), Stop> {
        // The meter paces its readings of the clock by earlier steps, which may be far shorter than
        // one over so many spots.
        if spots.len() > 1000 {
            meter.poll()?;
        }
        meter.tick()?;
        let mut open = spots.to_vec();
        open.retain(|&spot| self.logic.is_open(spot));
        self.logic.probe_among(&mut open, self.grade, meter)?;
        if self.logic.is_complete() {
            return Ok(());
        }
        if clues.len() <= 1 {
            self.kept.extend(clues);
            return Ok(());
        }
        let (first, second) = clues.split_at(clues.len() / 2);
        let kept_before = self.kept.len();
        self.decide_given(first, second, &open, meter)?;
        let kept = self.kept[kept_before..].to_vec();
        self.decide_given(second, &kept, &open, meter)
    }

    /// Shows the clues in `given`, [decides](Self::decide) `clues`, and hides `given` again.
    fn decide_given(
        &mut self,
        clues: &[ClueId],
        given: &[ClueId],
        spots: &[Spot],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let checkpoint = self.logic.checkpoint();
        let show = |&clue: &ClueId| {
            self.logic.show_clue(clue, true);
            self.logic.apply_clue_rule(clue)
        };
        let deduced = given
            .iter()
            .try_for_each(show)
            .and_then(|()| self.logic.propagate());
        debug_assert!(deduced.is_ok(), "the planted solution meets every clue");
        self.decide(clues, spots, meter)?;
        self.logic.rewind(checkpoint);
        for &clue in given {
            self.logic.show_clue(clue, false);
        }
        Ok(())
    }
}
