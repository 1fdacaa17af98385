//! Hints in words.

use super::Rule;
use crate::layout::{ClueId, Layout};
use crate::logic::Contradiction;
use crate::{Cell, Mark, Move};

/// A sentence names this many cells of a list, and counts the rest.
const LONGEST_LIST: usize = 8;

pub(super) fn sentence(rule: Rule, reason: &str, moves: &[Move]) -> String {
    let title = match rule {
        Rule::Mistake => "Mistake",
        Rule::ClueNeedsAll => "Clue needs all",
        Rule::ClueIsFull => "Clue is full",
        Rule::OnlyLight => "Only light",
        Rule::WhatIf => "What if",
        Rule::Chain => "Chain",
        Rule::Cases => "Cases",
        Rule::Choice => "Choice",
    };
    let action = match moves {
        [
            Move {
                mark: Mark::Bulb, ..
            },
        ] => "put a bulb at",
        [
            Move {
                mark: Mark::Bulb, ..
            },
            ..,
        ] => "put bulbs at",
        [
            Move {
                mark: Mark::Cross, ..
            },
            ..,
        ] => "cross out",
        _ => "clear",
    };
    let cells: Vec<Cell> = moves.iter().map(|step| step.cell).collect();
    format!("{title}: {reason}, so {action} {}.", list(&cells))
}

/// "r1c1, r1c2 and r1c3".
pub(super) fn list(cells: &[Cell]) -> String {
    let mut names: Vec<_> = cells
        .iter()
        .take(LONGEST_LIST)
        .map(Cell::to_string)
        .collect();
    if cells.len() > LONGEST_LIST {
        names.push(format!("{} more", cells.len() - LONGEST_LIST));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Something done to some cells, and a comma; nothing if there is no cell.
pub(super) fn effect(on_one: &str, on_several: &str, cells: &[Cell]) -> String {
    match cells {
        [] => String::new(),
        [only] => format!("{on_one} {only}, "),
        _ => format!("{on_several} {}, ", list(cells)),
    }
}

pub(super) fn clue(layout: &Layout, clue: ClueId) -> String {
    let clue = layout.clue(clue);
    format!("the {} at {}", clue.number, clue.cell)
}

/// The opposite of a move, as the subject of a sentence.
pub(super) fn opposite(step: Move) -> String {
    match step.mark {
        Mark::Bulb => format!("leaving {} empty", step.cell),
        _ => format!("a bulb at {}", step.cell),
    }
}

/// What follows "would leave" or "leaves".
pub(crate) fn contradiction(layout: &Layout, contradiction: Contradiction) -> String {
    match contradiction {
        Contradiction::TooManyBulbs(id) => format!("{} with too many bulbs", clue(layout, id)),
        Contradiction::TooFewSpots(id) => format!("{} short of bulbs", clue(layout, id)),
        Contradiction::Dark(spot) => format!("no way to light {}", layout.cell(spot)),
    }
}
