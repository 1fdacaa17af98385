//! The next step from any position, with its reason.

mod direct;
mod probe;
mod search;
mod wording;

use std::fmt;

use search_core::{Meter, Stop};

use crate::layout::Layout;
use crate::logic::{Cause, Logic, ProbeDepth};
use crate::solve::Search;
use crate::{Cell, Mark, Move, Position, Solver};

/// The simplest next step, within the default budget. `None` if the position is solved.
///
/// ```
/// let hint = akari::hint(&"_____\n__2W_\n11___".parse()?)?.unwrap();
/// assert_eq!(hint.rule(), akari::Rule::ClueNeedsAll);
/// assert_eq!(
///     hint.to_string(),
///     "Clue needs all: the 1 at r3c1 has just enough free cells left, so put a bulb at r2c1."
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle has no solution, or the budget runs out.
pub fn hint(position: &Position) -> Result<Option<Hint>, HintError> {
    Solver::new().hint(position)
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// No move can help.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// The kind of a hint, in the order that they are looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Rule {
    /// A bulb or a cross has to come off the board before it can be solved.
    Mistake,
    /// A clue has only as many free cells as it lacks bulbs.
    ClueNeedsAll,
    /// A clue has all its bulbs, so its other cells have none.
    ClueIsFull,
    /// Only one place is left from which to light a cell.
    OnlyLight,
    /// The opposite leads to a contradiction in one step of the three rules above.
    WhatIf,
    /// The opposite leads to a contradiction by a longer chain of them.
    Chain,
    /// The opposite fails too, but it takes a search through several cases to show it.
    Cases,
    /// Nothing is forced, as several solutions are left. This leads to one of them.
    Choice,
}

search_core::names!(Rule, "rule", {
    Mistake => "mistake",
    ClueNeedsAll => "clue-needs-all",
    ClueIsFull => "clue-is-full",
    OnlyLight => "only-light",
    WhatIf => "what-if",
    Chain => "chain",
    Cases => "cases",
    Choice => "choice",
});

/// A step, and why. It prints as a sentence that names its rule and cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    rule: Rule,
    moves: Vec<Move>,
    cited: Vec<Cell>,
    sentence: String,
}

impl Hint {
    fn new(rule: Rule, moves: Vec<Move>, mut cited: Vec<Cell>, reason: &str) -> Self {
        cited.sort_unstable();
        cited.dedup();
        Self {
            sentence: wording::sentence(rule, reason, &moves),
            rule,
            moves,
            cited,
        }
    }

    /// The rule that gives it.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What to do: one move or more.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The clues, bulbs, crosses and dark cells that the reason rests on, row by row. Unless the
    /// hint is a [mistake](Rule::Mistake) or a [choice](Rule::Choice), its moves would still be
    /// forced with every other number and mark rubbed out.
    pub fn cited(&self) -> &[Cell] {
        &self.cited
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Solver {
    /// The simplest next step, or `None` if the position is solved.
    ///
    /// # Errors
    /// If the puzzle has no solution, or the budget runs out.
    pub fn hint(&self, position: &Position) -> Result<Option<Hint>, HintError> {
        self.hints(position).next().transpose()
    }

    /// The hints that lead from `position` to a solution, each given that those before it were
    /// followed. One budget covers them all, and its clock runs only while one is sought.
    pub fn hints(&self, position: &Position) -> Hints {
        let mut meter = self.meter();
        let layout = Layout::within(position.puzzle(), &mut meter)
            .and_then(|layout| meter.reserve(layout.bytes()).map(|()| layout));
        meter.pause();
        Hints {
            meter,
            layout,
            position: position.clone(),
            is_winnable: false,
            has_failed: false,
        }
    }
}

/// See [`Solver::hints`]. It ends when the position is solved, or after an error.
#[derive(Debug)]
pub struct Hints {
    meter: Meter,
    layout: Result<Layout, Stop>,
    position: Position,
    is_winnable: bool,
    has_failed: bool,
}

impl Hints {
    fn find(&mut self) -> Result<Option<Hint>, HintError> {
        let (position, meter) = (&self.position, &mut self.meter);
        let layout = self.layout.as_ref().map_err(|&stop| stop)?;
        meter.poll()?;
        let marks: Vec<Move> = position.marks().collect();
        // Sound steps from a wrong bulb would only lead the player further astray.
        if !self.is_winnable && Search::any(position.puzzle(), &marks, meter)?.is_none() {
            let mistakes = crate::review::mistakes(position, 1, meter)?;
            let mistake = mistakes.first().ok_or(HintError::Unsolvable)?;
            let (moves, cited) = (vec![Move::erase(mistake.cell())], vec![mistake.cell()]);
            return Ok(Some(Hint::new(
                Rule::Mistake,
                moves,
                cited,
                &mistake.to_string(),
            )));
        }
        self.is_winnable = true;

        let mut logic = load(layout, &marks);
        meter.poll()?;
        if layout.spots().all(|spot| logic.is_lit(spot)) {
            return Ok(None);
        }
        if let Some(hint) = direct::find(&logic) {
            return Ok(Some(hint));
        }
        for depth in [ProbeDepth::OneStep, ProbeDepth::Chain] {
            if let Some(hint) = probe::find(&mut logic, depth, meter)? {
                return Ok(Some(hint));
            }
        }
        search::find(position.puzzle(), &marks, &logic, meter).map(Some)
    }
}

impl Iterator for Hints {
    type Item = Result<Hint, HintError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.meter.resume();
        let found = self.find().transpose();
        self.meter.pause();
        let found = found?;
        self.has_failed = !found
            .as_ref()
            .is_ok_and(|hint| (hint.moves.iter()).all(|&step| self.position.apply(step).is_ok()));
        Some(found)
    }
}

/// The marks and their light, with no rule applied. A bulb in another's light is left out.
pub(crate) fn load<'a>(layout: &'a Layout, marks: &[Move]) -> Logic<'a> {
    let mut logic = Logic::new(layout);
    for kind in [Mark::Bulb, Mark::Cross] {
        let cells = marks.iter().filter(|m| m.mark == kind).map(|m| m.cell);
        for spot in cells.filter_map(|cell| layout.spot(cell)) {
            if logic.is_open(spot) {
                logic.set(spot, kind == Mark::Bulb, Cause::Given);
            }
        }
    }
    logic
}

pub(crate) use wording::contradiction;
