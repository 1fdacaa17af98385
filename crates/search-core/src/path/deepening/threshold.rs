//! The limit on a walk, and what passing it proves.

use crate::cost::lesser;
use crate::path::algorithm::Settings;
use crate::path::run::{Dropped, Findings, MoveCosts, Run};
use crate::{Cost, Heuristic, Problem};

/// For IDA*, a limit on cost plus estimate. For iterative deepening, a limit on depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold<C> {
    /// The greatest f-value (as a key) or depth that this walk visits.
    pub(super) limit: u64,
    /// The smallest pruned f-value or depth, minus `limit + 1`.
    excess: u64,
    dropped: Dropped<C>,
    move_costs: MoveCosts<C>,
    is_exhausted: bool,
}

impl<C: Cost> Threshold<C> {
    pub(super) fn new() -> Self {
        Self {
            limit: 0,
            excess: u64::MAX,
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
        let excess = std::mem::replace(&mut self.excess, u64::MAX);
        match self
            .limit
            .checked_add(excess)
            .and_then(|key| key.checked_add(1))
        {
            Some(key)
                if !run.settings.is_by_depth() && C::from_key(key) > run.settings.ceiling() =>
            {
                self.dropped.add(C::from_key(key));
            }
            Some(key) => {
                let ceiling = run.settings.ceiling().to_key();
                self.limit = if run.settings.walks_once {
                    ceiling
                } else {
                    key
                };
                run.report(
                    None,
                    self.lower_bound(
                        &run.settings,
                        run.heuristic.guarantee().is_admissible(),
                        false,
                    ),
                );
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
            C::from_key(self.limit)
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
