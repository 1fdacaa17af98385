//! Hints by trying a value and following the direct rules to a contradiction.

use search_core::{Meter, Stop};

use super::{Hint, Rule, wording};
use crate::layout::Spot;
use crate::logic::{Cause, Contradiction, Logic, ProbeDepth};
use crate::{Cell, Move};

/// What a deduction rests on.
pub(super) struct Trace {
    pub(super) cited: Vec<Cell>,
    /// The bulbs that had to be deduced on the way, in order.
    bulbs: Vec<Cell>,
    /// The clues that were filled on the way, and so ruled out a cell.
    filled: Vec<Cell>,
    /// The uses of a rule on the way.
    steps: usize,
}

/// Follows back a rule that gave, or would give, a spot the value `bulb`. The player's marks are
/// the trail up to `assumed`.
pub(super) fn trace(logic: &Logic<'_>, cause: Cause, bulb: bool, assumed: usize) -> Trace {
    let layout = logic.layout;
    let mut needed = vec![false; layout.spots().len()];
    let mut trace = Trace {
        cited: Vec::new(),
        bulbs: Vec::new(),
        filled: Vec::new(),
        steps: 0,
    };
    // Spots that were set later may be marked too. The walk has passed them, so it does no harm.
    let need = |cause, bulb: bool, needed: &mut [bool], trace: &mut Trace| {
        let (cell, premises): (Cell, Vec<Spot>) = match cause {
            Cause::Given => return,
            Cause::LitBy(source) => return needed[source as usize] = true,
            Cause::Clue(clue) => (layout.clue(clue).cell, layout.clue(clue).spots.to_vec()),
            Cause::Dark(dark) => (
                layout.cell(dark),
                layout.in_sight(dark).chain([dark]).collect(),
            ),
        };
        trace.cited.push(cell);
        trace.steps += 1;
        for spot in premises {
            needed[spot as usize] |= logic.value(spot) == Some(!bulb);
        }
    };
    need(cause, bulb, &mut needed, &mut trace);
    for (index, &(spot, cause)) in logic.trail().iter().enumerate().rev() {
        if needed[spot as usize] {
            let bulb = logic.value(spot) == Some(true);
            match cause {
                Cause::Given if index < assumed => trace.cited.push(layout.cell(spot)),
                Cause::Clue(_) | Cause::Dark(_) if bulb => trace.bulbs.push(layout.cell(spot)),
                Cause::Clue(clue) => trace.filled.push(layout.clue(clue).cell),
                _ => {}
            }
            need(cause, bulb, &mut needed, &mut trace);
        }
    }
    trace.bulbs.reverse();
    trace.filled.reverse();
    trace.filled.dedup();
    trace
}

/// The refutation with the fewest steps. No direct rule may apply to the board.
pub(super) fn find(
    logic: &mut Logic<'_>,
    depth: ProbeDepth,
    meter: &mut Meter,
) -> Result<Option<Hint>, Stop> {
    let layout = logic.layout;
    if logic.propagate().is_err() {
        return Ok(None);
    }
    let start = logic.checkpoint();
    let mut best: Option<(Move, Contradiction, Trace)> = None;
    for (spot, bulb) in layout
        .spots()
        .flat_map(|spot| [(spot, true), (spot, false)])
    {
        if !logic.is_open(spot) {
            continue;
        }
        meter.tick()?;
        if let Err(contradiction) = logic.probe(spot, bulb, depth) {
            let found = match contradiction {
                Contradiction::TooManyBulbs(clue) => trace(logic, Cause::Clue(clue), false, start),
                Contradiction::TooFewSpots(clue) => trace(logic, Cause::Clue(clue), true, start),
                Contradiction::Dark(dark) => trace(logic, Cause::Dark(dark), true, start),
            };
            if best
                .as_ref()
                .is_none_or(|(.., best)| found.steps < best.steps)
            {
                let step = if bulb { Move::cross } else { Move::bulb };
                best = Some((step(layout.cell(spot)), contradiction, found));
            }
        }
        logic.rewind(start);
        if best.as_ref().is_some_and(|(.., best)| best.steps == 1) {
            break;
        }
    }
    Ok(best.map(|(step, contradiction, trace)| {
        let effects = [
            wording::effect("force a bulb at", "force bulbs at", &trace.bulbs),
            wording::effect("fill the clue at", "fill the clues at", &trace.filled),
        ]
        .concat();
        let link = if effects.is_empty() { "" } else { "and then " };
        let end = wording::contradiction(layout, contradiction);
        let reason = format!(
            "{} would {effects}{link}leave {end}",
            wording::opposite(step)
        );
        let rule = if depth == ProbeDepth::OneStep {
            Rule::WhatIf
        } else {
            Rule::Chain
        };
        Hint::new(rule, vec![step], trace.cited, &reason)
    }))
}
