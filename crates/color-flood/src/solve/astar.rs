//! The usual method, to compare with: A* over sets of flooded regions, with Puchert's bound.

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::{Alarm, Meter, Outcome, Problem, Search, Status, Stop, Watch};

use super::{Graph, Setup, State, announce};
use crate::Color;

pub(super) fn solve(
    graph: &Graph,
    most: Option<u32>,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Color>> {
    let outcome = with_narrowest(
        graph.len(),
        Task {
            graph,
            most,
            meter,
            watch,
        },
    );
    if let Some(moves) = outcome.solution() {
        announce(graph, moves, outcome.lower_bound(), meter, watch);
    }
    outcome
}

struct Task<'a, 'w> {
    graph: &'a Graph,
    most: Option<u32>,
    meter: &'a mut Meter,
    watch: &'a mut Watch<'w, State>,
}

impl BitTask for Task<'_, '_> {
    type Output = Outcome<Vec<Color>>;

    fn run<B: BitSet>(self) -> Self::Output {
        let least = self.graph.plain_bound();
        let stopped =
            |stop, bound: u32, stats| Outcome::stopped(stop, None, bound.max(least), stats);
        let floods =
            match Floods::<B>::new(self.graph, &mut Setup::new(self.graph.cells, self.meter)) {
                Ok(floods) => floods,
                Err(stop) => return stopped(stop, 0, self.meter.stats()),
            };
        let alarm = self.meter.alarm();
        let unpack = |flooded: &B, cost| {
            (
                State::new(self.graph, |region| flooded.contains(region)),
                cost,
            )
        };
        let search = Search::new(&floods)
            .admissible(|flooded| floods.bound(flooded, &alarm))
            .max_cost(self.most.unwrap_or(u32::MAX))
            .observe(self.watch.relay(unpack))
            .run_reporting(self.meter);
        // A search fails only if a cost overflows, and no board has that many cells.
        let Ok(outcome) = search else {
            return stopped(Stop::Incomplete, 0, self.meter.stats());
        };
        match outcome.status() {
            Status::Stopped(stop) => stopped(stop, outcome.lower_bound(), outcome.stats()),
            _ => outcome.map(|path| path.moves().to_vec()),
        }
    }
}

struct Floods<'a, B> {
    graph: &'a Graph,
    neighbors: Vec<B>,
    classes: Vec<(Color, B)>,
}

impl<'a, B: BitSet> Floods<'a, B> {
    fn new(graph: &'a Graph, setup: &mut Setup<'_>) -> Result<Self, Stop> {
        let count = graph.len();
        let class = |&color: &Color| {
            setup
                .poll()
                .map(|()| (color, B::from_members(count, graph.regions_of(color))))
        };
        Ok(Self {
            graph,
            neighbors: graph.neighbor_table(),
            classes: graph.palette.iter().map(class).collect::<Result<_, _>>()?,
        })
    }

    fn add_neighbors(&self, regions: &B, reached: &mut B) {
        for region in regions.members() {
            self.graph.add_neighbors(&self.neighbors, region, reached);
        }
    }

    /// Finishes a color whenever one move can, and otherwise makes a color-blind move. A count
    /// that the alarm cuts short is still a bound.
    fn bound(&self, flooded: &B, alarm: &Alarm) -> u32 {
        let (mut flooded, mut reached, mut moves) = (flooded.clone(), flooded.clone(), 0);
        let mut gained = flooded.clone();
        loop {
            self.add_neighbors(&gained, &mut reached);
            let shore = reached.difference(&flooded);
            if shore.is_empty() || (self.neighbors.is_empty() && alarm.check().is_err()) {
                return moves;
            }
            gained = B::empty(self.graph.len());
            for (_, regions) in &self.classes {
                if regions.is_subset(&reached) && regions.intersects(&shore) {
                    gained.add_all(&regions.intersection(&shore));
                    moves += 1;
                }
            }
            if gained.is_empty() {
                gained = shore;
                moves += 1;
            }
            flooded.add_all(&gained);
        }
    }
}

impl<B: BitSet> Problem for Floods<'_, B> {
    type State = B;
    type Move = Color;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = B> {
        [B::from_members(self.graph.len(), [0])]
    }

    fn is_goal(&self, flooded: &B) -> bool {
        flooded.len() == self.graph.len()
    }

    fn successors(&self, flooded: &B, mut emit: impl FnMut(Color, B, u32)) {
        let mut reached = flooded.clone();
        self.add_neighbors(flooded, &mut reached);
        let shore = reached.difference(flooded);
        let useful = self
            .classes
            .iter()
            .filter(|(_, regions)| regions.intersects(&shore));
        let finishing = useful
            .clone()
            .find(|(_, regions)| regions.is_subset(&reached));
        for (color, regions) in useful {
            if finishing.is_none_or(|(only, _)| only == color) {
                emit(*color, flooded.union(&regions.intersection(&shore)), 1);
            }
        }
    }

    fn heap_bytes(&self, flooded: &B) -> usize {
        flooded.heap_bytes()
    }
}
