//! Which of a player's marks are wrong, and why.

use std::fmt;

use search_core::{Meter, Stop};

use super::minimal_subset;
use crate::hint::{contradiction, load};
use crate::layout::Layout;
use crate::solve::Search;
use crate::{Cell, Mark, Move, Position};

/// A bulb or a cross that has to go. It prints as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mistake {
    placed: Move,
    reason: String,
}

impl Mistake {
    /// Where it is.
    pub fn cell(&self) -> Cell {
        self.placed.cell
    }

    /// Whether it is a bulb or a cross.
    pub fn mark(&self) -> Mark {
        self.placed.mark
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", name(self.placed), self.reason)
    }
}

fn name(placed: Move) -> String {
    let kind = if placed.mark == Mark::Bulb {
        "bulb"
    } else {
        "cross"
    };
    format!("the {kind} at {}", placed.cell)
}

/// The first `most` mistakes.
pub(crate) fn mistakes(
    position: &Position,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Mistake>, Stop> {
    let puzzle = position.puzzle();
    let marks: Vec<Move> = position.marks().collect();
    let Some(solution) = Search::any(puzzle, &[], meter)? else {
        return Ok(Vec::new());
    };
    if Search::any(puzzle, &marks, meter)?.is_some() {
        return Ok(Vec::new());
    }
    let layout = Layout::within(puzzle, meter)?;
    let departs = |m: &Move| solution.binary_search(&m.cell).is_ok() != (m.mark == Mark::Bulb);
    let right: Vec<Move> = marks.iter().copied().filter(|m| !departs(m)).collect();
    let mut found = Vec::new();
    for placed in marks.iter().copied().filter(departs) {
        if found.len() < most && Search::any(puzzle, &[placed], meter)?.is_none() {
            let reason = (clash(&layout, position, placed))
                .or_else(|| dead_end(&layout, &right, placed))
                .unwrap_or_else(|| "breaks no rule yet, but is in no solution".to_owned());
            found.push(Mistake { placed, reason });
        }
    }
    if found.is_empty() {
        let clashing =
            minimal_subset(
                marks,
                |kept| Ok(Search::any(puzzle, kept, meter)?.is_none()),
            )?;
        found.extend(clashing.iter().take(most).map(|&placed| {
            let others: Vec<_> = clashing
                .iter()
                .filter(|&&m| m != placed)
                .map(|&m| name(m))
                .collect();
            let reason = (clash(&layout, position, placed))
                .unwrap_or_else(|| format!("is in no solution with {}", others.join(" and ")));
            Mistake { placed, reason }
        }));
    }
    Ok(found)
}

/// A rule that a bulb breaks as the board stands.
fn clash(layout: &Layout, position: &Position, placed: Move) -> Option<String> {
    let spot = layout
        .spot(placed.cell)
        .filter(|_| placed.mark == Mark::Bulb)?;
    let is_bulb = |&spot: &u32| position.mark_at(layout.cell(spot)) == Mark::Bulb;
    if let Some(other) = layout.in_sight(spot).find(is_bulb) {
        return Some(format!("shines on the bulb at {}", layout.cell(other)));
    }
    let mut clues = layout.clues_of(spot).iter().map(|&clue| layout.clue(clue));
    let clue = clues.find(|c| c.spots.iter().copied().filter(is_bulb).count() > c.number.into())?;
    Some(format!(
        "gives the {} at {} too many bulbs",
        clue.number, clue.cell
    ))
}

/// Where the direct rules lead from this mark and the player's `right` ones, if that is to a
/// contradiction.
fn dead_end(layout: &Layout, right: &[Move], placed: Move) -> Option<String> {
    let mut logic = load(layout, &[right, &[placed]].concat());
    let at_once = (layout
        .clue_ids()
        .find_map(|clue| logic.check_clue(clue).err()))
    .or_else(|| {
        layout
            .spots()
            .find_map(|spot| logic.check_light(spot).err())
    });
    let (verb, end) = match at_once {
        Some(end) => ("leaves", end),
        None => ("forces moves that leave", logic.propagate_all().err()?),
    };
    Some(format!("{verb} {}", contradiction(layout, end)))
}
