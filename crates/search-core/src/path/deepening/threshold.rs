//! The limit on a walk, and what passing it proves.

use crate::cost::lesser;
use crate::path::algorithm::Settings;
use crate::path::run::{Dropped, Findings, MoveCosts, Run};
use crate::{Cost, Heuristic, Problem};

/// For IDA*, a limit on cost plus estimate. For iterative deepening, a limit on depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold<C> {
    /// The greatest f-value (as a key) or depth that this walk visits. If the cost type has no keys,
    /// IDA* numbers its walks here instead.
    pub(super) limit: u64,
    /// The smallest pruned f-value or depth, minus `limit + 1`.
    excess: u64,
    /// The greatest f-value that IDA* visits.
    cost_limit: C,
    /// The smallest pruned f-value, if the cost type has no keys.
    least_pruned: Option<C>,
    dropped: Dropped<C>,
    move_costs: MoveCosts<C>,
    is_exhausted: bool,
}

impl<C: Cost> Threshold<C> {
    pub(super) fn new() -> Self {
        Self {
            limit: 0,
            excess: u64::MAX,
            cost_limit: C::ZERO,
            least_pruned: None,
            dropped: Dropped::NONE,
            move_costs: MoveCosts::NONE,
            is_exhausted: false,
        }
    }

    /// Whether this walk goes on to a state at `depth`, whose cost plus estimate is `total`.
    #[inline(always)]
    pub(super) fn admits<const BY_DEPTH: bool>(
        &mut self,
        total: C,
        depth: usize,
        ceiling: C,
    ) -> bool {
        // IDA* never raises its limit past the ceiling, so it need not test for that here.
        if BY_DEPTH && total > ceiling {
            self.dropped.add(total);
            return false;
        }
        if !BY_DEPTH && !C::HAS_KEY {
            if total > self.cost_limit && self.least_pruned.is_none_or(|least| total < least) {
                self.least_pruned = Some(total);
            }
            return total <= self.cost_limit;
        }
        let key = if BY_DEPTH {
            depth as u64
        } else {
            total.to_key()
        };
        // For a key within the limit, the subtraction wraps around to a huge number, which `min`
        // ignores. A branch here would be mispredicted half the time.
        self.excess = self
            .excess
            .min(key.wrapping_sub(self.limit).wrapping_sub(1));
        key <= self.limit
    }

    #[inline(always)]
    pub(super) fn record_move<const BY_DEPTH: bool>(&mut self, cost: C) {
        if BY_DEPTH {
            self.move_costs.record(cost);
        }
    }

    /// Sets the limit for another walk. Returns false if another would find nothing new.
    pub(super) fn raise<P, H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> bool
    where
        P: Problem<Cost = C>,
        H: Heuristic<P::State, C>,
    {
        let (settings, ceiling) = (run.settings, run.settings.ceiling());
        let excess = std::mem::replace(&mut self.excess, u64::MAX);
        let next_key = (self.limit.checked_add(excess)).and_then(|key| key.checked_add(1));
        let next = match (self.least_pruned.take(), next_key) {
            (Some(total), _) => Some((self.limit + 1, total)),
            (None, Some(depth)) if settings.is_by_depth() => Some((depth, C::ZERO)),
            (None, key) => key.map(|key| (key, C::from_key(key))),
        };
        match next {
            Some((_, total)) if total > ceiling => self.dropped.add(total),
            Some((key, total)) => {
                (self.limit, self.cost_limit) = if settings.walks_once {
                    (ceiling.to_key().max(key), ceiling)
                } else {
                    (key, total)
                };
                let admissible = run.heuristic.guarantee().is_admissible();
                run.report(None, self.lower_bound(&settings, admissible, false));
                return true;
            }
            None => {}
        }
        self.is_exhausted = true;
        false
    }

    fn lower_bound(&self, settings: &Settings<C>, admissible: bool, is_solved: bool) -> C {
        let dropped = self.dropped.least();
        if !admissible && (!settings.is_by_depth() || dropped.is_some()) {
            return C::ZERO;
        }
        let unpruned = if self.is_exhausted {
            C::MAX
        } else if !settings.is_by_depth() {
            self.cost_limit
        } else if is_solved && self.move_costs.are_equal() {
            C::MAX
        } else {
            self.move_costs.bound(self.limit)
        };
        dropped.map_or(unpruned, |least| lesser(unpruned, least))
    }

    /// `path` leads to a goal if `is_solved`, and otherwise as near to one as the walks came.
    pub(super) fn findings<S>(
        &self,
        settings: &Settings<C>,
        admissible: bool,
        path: Vec<S>,
        is_solved: bool,
    ) -> Findings<S, C> {
        let path = Some(path).filter(|path| !path.is_empty());
        let (solution, partial) = if is_solved {
            (path, None)
        } else {
            (None, path)
        };
        Findings {
            solution,
            partial,
            lower_bound: self.lower_bound(settings, admissible, is_solved),
            incomplete_because: self.dropped.incomplete_because(),
        }
    }
}
