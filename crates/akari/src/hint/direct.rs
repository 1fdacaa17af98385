//! Hints by one direct rule.

use super::probe::trace;
use super::{Hint, Rule, wording};
use crate::Move;
use crate::logic::{Cause, Finding, Logic};

pub(super) fn find(logic: &Logic<'_>) -> Option<Hint> {
    let layout = logic.layout;
    let by_clues = || {
        layout
            .clue_ids()
            .filter_map(|clue| logic.check_clue(clue).ok()?)
    };
    let finding = by_clues()
        .find(|finding| matches!(finding, Finding::Clue { bulbs: true, .. }))
        .or_else(|| by_clues().next())
        .or_else(|| {
            layout
                .spots()
                .find_map(|spot| logic.check_light(spot).ok()?)
        })?;
    Some(match finding {
        Finding::Clue { clue, bulbs } => {
            let open = layout
                .clue(clue)
                .spots
                .iter()
                .filter(|&&spot| logic.is_open(spot));
            let step = if bulbs { Move::bulb } else { Move::cross };
            let moves = open.map(|&spot| step(layout.cell(spot))).collect();
            let (rule, state) = match (bulbs, layout.clue(clue).number) {
                (true, _) => (Rule::ClueNeedsAll, "has just enough free cells left"),
                (false, 0) => (Rule::ClueIsFull, "may touch no bulb"),
                (false, _) => (Rule::ClueIsFull, "has all its bulbs"),
            };
            let cited = trace(logic, Cause::Clue(clue), bulbs, logic.checkpoint()).cited;
            Hint::new(
                rule,
                moves,
                cited,
                &format!("{} {state}", wording::clue(layout, clue)),
            )
        }
        Finding::Light { dark, source } => {
            let cited = trace(logic, Cause::Dark(dark), true, logic.checkpoint()).cited;
            let reason = format!("no other cell can light {}", layout.cell(dark));
            Hint::new(
                Rule::OnlyLight,
                vec![Move::bulb(layout.cell(source))],
                cited,
                &reason,
            )
        }
    })
}
