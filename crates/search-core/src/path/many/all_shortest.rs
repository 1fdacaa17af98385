//! Every shortest path, and their number.

use super::explored::{Explored, SINK};
use super::path_set::{ShortestPaths, Way};
use crate::cost::Arithmetic;
use crate::growth::vec_bytes;
use crate::path::run::Halt;
use crate::{Cost, Heuristic, Meter, Observer, Outcome, Problem, Search, SearchError, Stop, Walk};

/// About what a state takes in the lists that gather and count the paths.
const BYTES_PER_COUNT: usize = 128;

type ShortestPathsOf<P> =
    ShortestPaths<<P as Problem>::State, <P as Problem>::Move, <P as Problem>::Cost>;

impl<P, H, O, W> Search<P, H, O, W>
where
    P: Problem,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
    W: Walk<P>,
{
    /// All the paths of least cost, by A*. They are counted without being listed, so there may be
    /// astronomically many. The algorithm is ignored, and so is a heuristic that is not admissible.
    ///
    /// A path ends at its first goal and repeats no state, and two paths differ in their states. Floats
    /// tie if they differ by one part in 10¹² (in 10⁶ for `f32`), as sums in different orders may. Where
    /// moves that cost nothing form a cycle, the paths must be counted one by one, each step as a node.
    ///
    /// If the budget ends after the first path is found, the outcome is solved but not
    /// [complete](Outcome::is_complete). With no goal, its partial answer is the path that came nearest.
    /// Each call starts afresh, with the whole budget.
    ///
    /// ```
    /// let streets = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)];
    /// let outcome = search_core::explore((0, 0), streets).until(|&p| p == (2, 3)).all_shortest()?;
    /// assert!(outcome.is_complete());
    ///
    /// let all = outcome.solution().unwrap();
    /// assert_eq!((all.count(), all.states().len()), (&10_u8.into(), 12));
    /// assert!(all.paths().all(|path| path.cost() == 5));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn all_shortest(&mut self) -> Result<Outcome<ShortestPathsOf<P>, P::Cost>, SearchError> {
        let mut meter = self.task.budget.start();
        let mut explored = Explored::new(&self.task, &self.heuristic, true)?;
        let run = &mut (self.task).run(&self.heuristic, &mut self.observer, &mut meter);
        let mut explore = || {
            while let Some(horizon) = explored.horizon()
                && explored
                    .best()
                    .is_none_or(|best| horizon.ties_or_beats(best))
            {
                explored.advance(run)?;
            }
            Ok(())
        };
        let stop = Halt::sort(explore())?;

        let only_first = || {
            let path = explored.first_path(&self.task.problem, stop)?;
            Ok(path.map(ShortestPaths::only))
        };
        let Some(cost) = explored.best() else {
            return Ok(explored.unsolved(only_first()?, stop, &meter));
        };
        let (paths, stop) = match gather(&explored, &mut meter) {
            Ok(paths) => (paths, stop),
            Err(stop) => (only_first()?.ok_or(SearchError::Unrepeatable)?, Some(stop)),
        };
        Ok(Outcome::solved(paths, cost, cost, meter.stats()).cut_short(stop))
    }
}

/// Goes back from the sink along the edges that are on a shortest path, and counts those paths.
fn gather<P: Problem>(
    explored: &Explored<P>,
    meter: &mut Meter,
) -> Result<ShortestPathsOf<P>, Stop> {
    let mut numbers: Vec<Option<u32>> = vec![None; explored.vertices()];
    let (mut found, mut states, mut ways_into) = (vec![SINK], Vec::new(), Vec::new());
    let mut bytes = explored.bytes() + vec_bytes(&numbers);
    while let Some(&to) = found.get(ways_into.len()) {
        meter.tick()?;
        let mut ways = Vec::new();
        for edge in explored.edges_into(to).map(|edge| explored.edge(edge)) {
            let cost = explored.cost(edge.from).checked_sum(edge.cost);
            if cost.is_some_and(|cost| cost.ties_or_beats(explored.cost(to))) {
                let from = explored.state(edge.from).map(|state| {
                    *numbers[edge.from as usize].get_or_insert_with(|| {
                        found.push(edge.from);
                        states.push(state.clone());
                        states.len() as u32 - 1
                    })
                });
                let step = edge.step.clone();
                ways.push(Way { from, step });
            }
        }
        // Beside its ways, a state has its copy, and an entry in each list that counts.
        bytes += vec_bytes(&ways) + 2 * explored.bytes_per_state() + BYTES_PER_COUNT;
        meter.hold(bytes)?;
        ways_into.push(ways);
    }
    ways_into.rotate_left(1);
    ShortestPaths::new(states, ways_into, explored.cost(SINK), meter)
}
