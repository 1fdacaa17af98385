//! Running a layered search with the narrowest bit sets that fit the board.

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::layered::{LayeredSearch, Maximal};
use search_core::{Meter, Outcome, Stop, Watch};

use super::problem::FloodProblem;
use super::{Graph, State};
use crate::Color;

/// Searches one board. The trait hides the type of its bit sets, which depends on the board's size.
pub(super) trait Searcher {
    /// Runs one pass. Its solution and its lower bound count only the paid moves.
    fn run(
        &mut self,
        search: LayeredSearch,
        by_distances: bool,
        meter: &mut Meter,
        watch: &mut Watch<'_, State>,
    ) -> Outcome<Vec<Color>>;

    /// The sieve's [comparisons](Maximal::comparisons) so far.
    fn comparisons(&self) -> u64;
}

pub(super) fn searcher<'a>(
    graph: &'a Graph,
    meter: &mut Meter,
) -> Result<Box<dyn Searcher + 'a>, Stop> {
    struct Build<'a, 'm>(&'a Graph, &'m mut Meter);

    impl<'a> BitTask for Build<'a, '_> {
        type Output = Result<Box<dyn Searcher + 'a>, Stop>;

        fn run<B: BitSet>(self) -> Self::Output {
            let Self(graph, meter) = self;
            Ok(Box::new(FloodSearcher::<B> {
                graph,
                problem: FloodProblem::new(graph, meter)?,
                sieve: Maximal::new(graph.len()),
            }))
        }
    }
    with_narrowest(graph.len(), Build(graph, meter))
}

struct FloodSearcher<'a, B> {
    graph: &'a Graph,
    problem: FloodProblem<'a, B>,
    sieve: Maximal,
}

impl<B: BitSet> Searcher for FloodSearcher<'_, B> {
    fn run(
        &mut self,
        search: LayeredSearch,
        by_distances: bool,
        meter: &mut Meter,
        watch: &mut Watch<'_, State>,
    ) -> Outcome<Vec<Color>> {
        let graph = self.graph;
        let observer = watch.relay(|reached: &B, paid| {
            let state = State::reaching(graph, &|region| reached.contains(region));
            (state, paid)
        });
        self.problem.rank_by_distances(by_distances);
        let outcome = search.run_shared(&mut self.problem, &mut self.sieve, meter, observer);
        outcome.map(|goals| goals.steps())
    }

    fn comparisons(&self) -> u64 {
        self.sieve.comparisons()
    }
}
