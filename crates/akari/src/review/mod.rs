//! Judging a setter's puzzle, and a player's work so far.

mod agreement;
mod mistake;

use search_core::{Meter, Stop};

pub use agreement::Agreement;
pub use mistake::Mistake;
pub(crate) use mistake::mistakes;

use crate::layout::Layout;
use crate::logic::Logic;
use crate::solve::{Search, compare};
use crate::{Cell, Position, Puzzle, Solver, Uniqueness};

/// The simplest reasoning that solves a puzzle which has one solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Grade {
    /// The direct rules: a clue needs all its cells, a clue is full, or a cell has only one light.
    Easy,
    /// One-step probing: try a value, apply the direct rules once, and see a contradiction.
    #[default]
    Medium,
    /// Deeper probing: follow the direct rules, one from another, to a contradiction.
    Hard,
    /// No probe helps, so it takes a search through cases. Such puzzles are rare, and slow to make.
    Expert,
}

search_core::names!(Grade, "grade", { Easy => "easy", Medium => "medium", Hard => "hard", Expert => "expert" });

/// What a setter needs to know of a puzzle. It has no solution, one or several, so this enum may be
/// matched exhaustively.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Review {
    /// There is no solution.
    #[non_exhaustive]
    Unsolvable {
        /// Clues that cannot all be met, though without any one of them the others can.
        conflicting: Vec<Cell>,
    },
    /// There is one solution.
    #[non_exhaustive]
    Unique {
        /// How hard it is to find.
        grade: Grade,
        /// Clues of which any one may lose its number, and the solution stay the only one.
        redundant: Vec<Cell>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Several {
        /// A cell that holds a bulb in one and none in another.
        differs_at: Cell,
    },
}

impl Solver {
    /// Grades a puzzle and finds its redundant clues, or says what is wrong with it.
    ///
    /// ```
    /// use akari::{Cell, Review, Solver};
    ///
    /// let review = Solver::new().review(&"1__1_0".parse()?)?;
    /// let Review::Unsolvable { conflicting, .. } = review else { panic!() };
    /// assert_eq!(conflicting, [Cell::new(0, 5)]); // nothing can light the cell beside the 0
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn review(&self, puzzle: &Puzzle) -> Result<Review, Stop> {
        let meter = &mut self.meter();
        let clues: Vec<Cell> = puzzle.clues().map(|(cell, _)| cell).collect();
        let mut search = Search::new(puzzle, &[], meter)?;
        let Some(bulbs) = search.next(meter)? else {
            let conflicting = minimal_subset(clues, |kept| {
                let fewer = puzzle.with_clues(|cell| kept.binary_search(&cell).is_ok());
                Ok(Search::any(&fewer, &[], meter)?.is_none())
            })?;
            return Ok(Review::Unsolvable { conflicting });
        };
        if let Uniqueness::Several { differs_at, .. } = compare(&bulbs, search.next(meter)?) {
            return Ok(Review::Several { differs_at });
        }
        let mut redundant = Vec::new();
        for clue in clues {
            if Search::is_unique(&puzzle.with_clues(|cell| cell != clue), meter)? {
                redundant.push(clue);
            }
        }
        let grade = grade(puzzle, meter)?;
        Ok(Review::Unique { grade, redundant })
    }

    /// The player's bulbs and crosses that no solution has, row by row, each with its reason. If
    /// each fits some solution but they do not fit one together, a least set of those that clash.
    /// Empty if the position can be finished, or if the puzzle has no solution at all.
    ///
    /// ```
    /// let mistakes = akari::Solver::new().mistakes(&"b_1".parse()?)?;
    /// assert_eq!(mistakes[0].to_string(), "the bulb at r1c1 leaves the 1 at r1c3 short of bulbs");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn mistakes(&self, position: &Position) -> Result<Vec<Mistake>, Stop> {
        mistakes(position, usize::MAX, &mut self.meter())
    }
}

/// The grade of a puzzle that is known to have one solution.
pub(crate) fn grade(puzzle: &Puzzle, meter: &mut Meter) -> Result<Grade, Stop> {
    let layout = Layout::within(puzzle, meter)?;
    let mut logic = Logic::new(&layout);
    let is_consistent = logic.propagate_all().is_ok();
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
        if is_consistent && logic.probe_all(grade, meter)? && logic.is_complete() {
            return Ok(grade);
        }
    }
    Ok(Grade::Expert)
}

/// Drops items, many at a time at first, until none can go and leave the rest enough. Keeps their
/// order. All of them must be enough, and so must more than enough.
pub(crate) fn minimal_subset<T: Copy>(
    mut items: Vec<T>,
    mut is_enough: impl FnMut(&[T]) -> Result<bool, Stop>,
) -> Result<Vec<T>, Stop> {
    let mut stride = items.len().next_power_of_two();
    while stride > 0 {
        let mut start = 0;
        while start < items.len() {
            let fewer = [&items[..start], &items[items.len().min(start + stride)..]].concat();
            if is_enough(&fewer)? {
                items = fewer;
            } else {
                start += stride;
            }
        }
        stride /= 2;
    }
    Ok(items)
}
