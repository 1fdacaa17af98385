//! What is known of each island, and what that says of the whole.

use super::island::Island;
use crate::Move;

/// The best answers and the bounds for one island. Colors are in the island's own numbers.
pub(super) struct Knowledge {
    /// For each final color, a solution of length `best` that ends in it, if one is known.
    plans: Vec<Option<Vec<Move>>>,
    /// The length of the shortest solution known.
    pub(super) best: u32,
    /// No fewer moves solve the island.
    pub(super) bound: u32,
    /// For each final color, whether it is proven to cost more than `bound`.
    exceeds_bound: Vec<bool>,
}

impl Knowledge {
    pub(super) fn new(colors: usize, bound: u32) -> Self {
        Self {
            plans: vec![None; colors],
            best: u32::MAX,
            bound,
            exceeds_bound: vec![false; colors],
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

    /// Whether a solution of `cost` moves that ends in `color` would be shorter than those known,
    /// or as short and in a new color.
    pub(super) fn would_improve(&self, cost: u32, color: usize) -> bool {
        cost < self.best || (cost == self.best && self.plans[color].is_none())
    }

    pub(super) fn raise_bound(&mut self, bound: u32) {
        if bound > self.bound {
            self.bound = bound;
            self.exceeds_bound.fill(false);
        }
    }

    /// Records that a solution of `bound` moves can end only in one of `colors`.
    pub(super) fn limit_colors(&mut self, colors: impl Iterator<Item = usize>) {
        self.exceeds_bound.fill(true);
        colors.for_each(|color| self.exceeds_bound[color] = false);
    }

    /// A lower and an upper bound on the cost of ending in `color`, which is `None` for a color
    /// that the island lacks. One more move turns any solution into one that ends in `color`.
    fn range(&self, color: Option<usize>) -> (u32, u32) {
        let exceeds_bound = color.is_none_or(|color| self.exceeds_bound[color]);
        let has_plan = color.is_some_and(|color| self.plans[color].is_some());
        (
            self.bound + u32::from(exceeds_bound),
            self.best + u32::from(!has_plan),
        )
    }
}

/// For each final color, a lower and an upper bound on the cost of the whole puzzle.
pub(super) struct Totals(Vec<Total>);

struct Total {
    color: usize,
    lower: u32,
    upper: u32,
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
                lower: 0,
                upper: 0,
            })
            .collect();
        for (island, known) in parts {
            for total in &mut totals {
                let (lower, upper) = known.range(island_color(island, total.color));
                total.lower += lower;
                total.upper += upper;
            }
        }
        Self(totals)
    }

    pub(super) fn lower_bound(&self) -> u32 {
        self.0.iter().map(|total| total.lower).min().unwrap_or(0)
    }

    /// The length of the best answer, and its final color.
    pub(super) fn best(&self) -> (u32, usize) {
        self.0
            .iter()
            .map(|total| (total.upper, total.color))
            .min()
            .unwrap_or_default()
    }

    /// Whether more work on this island could matter: its bounds differ for some final color that
    /// might yet beat the best answer.
    pub(super) fn depend_on(&self, island: &Island, known: &Knowledge) -> bool {
        let (best, _) = self.best();
        self.0
            .iter()
            .filter(|total| total.lower < best)
            .any(|total| {
                let (lower, upper) = known.range(island_color(island, total.color));
                lower < upper
            })
    }
}

/// The best moves known that leave `island` in `color`. All are in the whole puzzle's numbers.
pub(super) fn moves_to(island: &Island, known: &Knowledge, color: usize) -> Vec<Move> {
    if let Some(plan) = island_color(island, color).and_then(|color| known.plans[color].as_ref()) {
        return island.to_whole(plan).collect();
    }
    // No plan ends in that color, so take any and repaint the island at the end.
    let plan = known
        .plans
        .iter()
        .flatten()
        .next()
        .map_or(&[][..], Vec::as_slice);
    let mut moves: Vec<Move> = island.to_whole(plan).collect();
    let region = moves
        .last()
        .map_or(island.first_region(), |last| last.region);
    moves.push(Move { region, color });
    moves
}

/// The island's own number for a color of the whole puzzle, if it has that color.
fn island_color(island: &Island, color: usize) -> Option<usize> {
    island.colors.binary_search(&color).ok()
}
