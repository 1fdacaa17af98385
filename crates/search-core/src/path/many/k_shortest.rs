//! The k shortest paths.

use super::explored::Explored;
use super::yen::Yen;
use crate::path::found::PathOf;
use crate::path::priority::Priority;
use crate::path::run::{Halt, Run};
use crate::{Heuristic, Observer, Outcome, Problem, Search, SearchError, Stop, Walk};

/// When the explored graph has too few paths, it grows by this fraction of itself. Yen's algorithm
/// then starts over, so growing by less would repeat more work.
const GROWTH_DIVISOR: usize = 4;

impl<P, H, O, W> Search<P, H, O, W>
where
    P: Problem,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
    W: Walk<P>,
{
    /// The `k` cheapest paths, cheapest first, by Yen's algorithm; or all, if there are fewer. The outcome's
    /// cost is the first one's. The algorithm is ignored, and so is a heuristic that is not admissible.
    ///
    /// A path ends at its first goal and repeats no state, and two paths differ in their states. Only states
    /// near the paths are explored, so the problem may be infinite if it has `k` paths.
    ///
    /// If the budget or [`max_cost`](Self::max_cost) ends the list early, the outcome is not
    /// [complete](Outcome::is_complete), but the list still begins with the cheapest. With no goal, the partial
    /// answer is the path that came nearest. Each call starts afresh, with the whole budget.
    ///
    /// ```
    /// let hops = |&n: &u32| [(n + 1, 2), (n + 2, 3), (n + 3, 7)];
    /// let outcome = search_core::search(0, hops, |&n| n == 3).k_shortest(3)?;
    /// let costs: Vec<_> = outcome.solution().unwrap().iter().map(|path| path.cost()).collect();
    /// assert_eq!((costs, outcome.is_complete()), (vec![5, 5, 6], true));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn k_shortest(
        &mut self,
        k: usize,
    ) -> Result<Outcome<Vec<PathOf<P>>, P::Cost>, SearchError> {
        let mut meter = self.task.budget.start();
        let mut explored = Explored::new(&self.task, &self.heuristic, false)?;
        let run = &mut (self.task).run(&self.heuristic, &mut self.observer, &mut meter);
        let mut paths = Vec::new();
        let stop = Halt::sort(find(&mut explored, k, &mut paths, run))?;

        if paths.is_empty() {
            paths.extend(explored.first_path(&self.task.problem, stop)?);
        }
        let Some(cost) = explored.best() else {
            let partial = Some(paths).filter(|paths| !paths.is_empty());
            return Ok(explored.unsolved(partial, stop, &meter));
        };
        // Floats were summed from the other end, which may have rounded them otherwise.
        paths.sort_by_key(|path| Priority::of(path.cost()));
        paths.truncate(k);
        Ok(Outcome::solved(paths, cost, cost, meter.stats()).cut_short(stop))
    }
}

/// Explores until `k` paths are within the horizon, or there is nothing more to explore.
fn find<P, H, O>(
    explored: &mut Explored<P>,
    k: usize,
    paths: &mut Vec<PathOf<P>>,
    run: &mut Run<'_, P, H, O>,
) -> Result<(), Halt>
where
    P: Problem,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    while explored.best().is_none() && explored.horizon().is_some() {
        explored.advance(run)?;
    }
    while explored.best().is_some() {
        let limit = explored.horizon().unwrap_or(run.settings.ceiling());
        let (mut yen, mut found) = (Yen::new(explored, k, limit), Vec::new());
        let mut list = || {
            while let Some(edges) = yen.next(run.meter)? {
                let path = explored.path(edges)?;
                yen.bytes += edges.len() * (explored.bytes_per_state() + size_of::<P::Move>());
                found.push(path);
            }
            Ok(())
        };
        let listed: Result<(), Halt> = list();
        if found.len() >= paths.len() {
            *paths = found;
        }
        listed?;
        if paths.len() == k {
            break;
        } else if explored.horizon().is_none() {
            let is_cut = yen.has_met_limit || explored.has_dropped();
            return if is_cut {
                Err(Stop::CostLimit.into())
            } else {
                Ok(())
            };
        }
        for _ in 0..=explored.vertices() / GROWTH_DIVISOR {
            explored.advance(run)?;
        }
    }
    Ok(())
}
