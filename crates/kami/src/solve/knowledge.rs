//! What is known of each island, and what that says of the whole.

use super::island::Island;
use crate::Move;

/// The best answers and the bounds for one island. Colors are in the island's own numbers.
pub(super) struct Knowledge {
    /// For each final color, moves that end in it, if some of the best length are known.
    plans: Vec<Option<Vec<Move>>>,
    /// The length of the plans.
    pub(super) best: u32,
    /// No fewer moves solve the island.
    pub(super) bound: u32,
    /// For each final color, whether it is proven to cost more than `bound`.
    is_dearer: Vec<bool>,
}

impl Knowledge {
    pub(super) fn new(colors: usize, bound: u32) -> Self {
        Self {
            plans: vec![None; colors],
            best: u32::MAX,
            bound,
            is_dearer: vec![false; colors],
        }
    }

    /// Records moves that solve the island.
    pub(super) fn add_plan(&mut self, moves: Vec<Move>, color: usize) {
        let length = moves.len() as u32;
        if length < self.best {
            self.best = length;
            self.plans.fill(None);
        }
        if length == self.best {
            self.plans[color].get_or_insert(moves);
        }
    }

    /// Whether `cost` moves that end in `color` would be news.
    pub(super) fn would_gain(&self, cost: u32, color: usize) -> bool {
        cost < self.best || (cost == self.best && self.plans[color].is_none())
    }

    pub(super) fn raise_bound(&mut self, bound: u32) {
        if bound > self.bound {
            self.bound = bound;
            self.is_dearer.fill(false);
        }
    }

    /// Records that only `colors` can be reached in `bound` moves.
    pub(super) fn limit_colors(&mut self, colors: impl Iterator<Item = usize>) {
        self.is_dearer.fill(true);
        colors.for_each(|color| self.is_dearer[color] = false);
    }

    /// The least and the most that it can cost to end in `color`; `None` is one the island lacks.
    fn range(&self, color: Option<usize>) -> (u32, u32) {
        let is_dearer = color.is_none_or(|color| self.is_dearer[color]);
        let has_plan = color.is_some_and(|color| self.plans[color].is_some());
        (
            self.bound + u32::from(is_dearer),
            self.best + u32::from(!has_plan),
        )
    }
}

/// For each final color of the whole puzzle, the least and the most that it can cost.
pub(super) struct Totals(Vec<Total>);

struct Total {
    color: usize,
    least: u32,
    most: u32,
}

impl Totals {
    pub(super) fn new<'a>(
        colors: &[usize],
        parts: impl Iterator<Item = (&'a Island, &'a Knowledge)>,
    ) -> Self {
        let mut totals: Vec<_> = colors
            .iter()
            .map(|&color| Total {
                color,
                least: 0,
                most: 0,
            })
            .collect();
        for (island, known) in parts {
            for total in &mut totals {
                let (least, most) = known.range(local(island, total.color));
                total.least += least;
                total.most += most;
            }
        }
        Self(totals)
    }

    pub(super) fn lower_bound(&self) -> u32 {
        self.0.iter().map(|total| total.least).min().unwrap_or(0)
    }

    /// The length of the best answer, and its final color.
    pub(super) fn best(&self) -> (u32, usize) {
        self.0
            .iter()
            .map(|total| (total.most, total.color))
            .min()
            .unwrap_or_default()
    }

    /// Whether the island is in doubt for some final color that might yet beat the best answer.
    pub(super) fn depend_on(&self, island: &Island, known: &Knowledge) -> bool {
        let (best, _) = self.best();
        self.0
            .iter()
            .filter(|total| total.least < best)
            .any(|total| {
                let (least, most) = known.range(local(island, total.color));
                least < most
            })
    }
}

/// The best moves known that leave `island` in `color`. All are in the whole puzzle's numbers.
pub(super) fn moves_to(island: &Island, known: &Knowledge, color: usize) -> Vec<Move> {
    if let Some(plan) = local(island, color).and_then(|color| known.plans[color].as_ref()) {
        return island.lift(plan).collect();
    }
    let plan = known
        .plans
        .iter()
        .flatten()
        .next()
        .map_or(&[][..], Vec::as_slice);
    let mut moves: Vec<Move> = island.lift(plan).collect();
    let region = moves
        .last()
        .map_or(island.first_region(), |last| last.region);
    moves.push(Move { region, color });
    moves
}

fn local(island: &Island, color: usize) -> Option<usize> {
    island.colors.binary_search(&color).ok()
}
