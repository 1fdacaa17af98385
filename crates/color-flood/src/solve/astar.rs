//! The usual method, to compare with: A* over sets of flooded regions, with Puchert's bound.

use search_core::bits::{BitSet, Boxed, Inline};
use search_core::{Alarm, Meter, Outcome, Problem, Search, Stop, Watch};

use super::{Best, Graph, Setup, State, offer};
use crate::Color;

pub(super) fn solve(
    graph: &Graph,
    max_cost: Option<u32>,
    best: &mut Best<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    // Each kind of set is another copy of the whole search to compile, so there are fewer than in
    // the default solver. Five words hold a board of 19 by 19, and A* seldom finishes a larger one.
    let search = match graph.len().div_ceil(64) {
        ..=2 => search::<Inline<2>>,
        3 => search::<Inline<3>>,
        4 | 5 => search::<Inline<5>>,
        _ => search::<Boxed>,
    };
    let outcome = search(graph, max_cost, meter, best.watch())?;
    if let Some(moves) = outcome.solution() {
        offer(best, graph, moves.clone(), meter);
    }
    best.raise_bound(outcome.lower_bound(), meter);
    outcome.stop().map_or(Ok(()), Err)
}

fn search<B: BitSet>(
    graph: &Graph,
    max_cost: Option<u32>,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Result<Outcome<Vec<Color>>, Stop> {
    let floods = Floods::<B>::new(graph, &mut Setup::new(graph.cells, meter))?;
    let alarm = meter.alarm();
    let unpack = |flooded: &B, cost| (State::new(graph, &|region| flooded.contains(region)), cost);
    let result = Search::new(&floods)
        .admissible(|flooded| floods.bound(flooded, &alarm))
        .max_cost(max_cost.unwrap_or(u32::MAX))
        .observe(watch.relay(unpack))
        .run_reporting(meter);
    // A search fails only if a cost overflows, and no board has that many cells.
    let outcome = result.map_err(|_| Stop::Incomplete)?;
    Ok(outcome.map(|path| path.moves().to_vec()))
}

/// The search problem: a state is the set of flooded regions, and every move costs 1.
struct Floods<'a, B> {
    graph: &'a Graph,
    /// The graph's [`neighbor_table`](Graph::neighbor_table).
    neighbors: Vec<B>,
    /// Each color, with its regions.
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

    /// Takes `emit` as a trait object, so that it is not compiled again for each part of the
    /// search.
    fn emit_children(&self, flooded: &B, emit: &mut dyn FnMut(Color, B, u32)) {
        let mut reached = flooded.clone();
        self.add_neighbors(flooded, &mut reached);
        let frontier = reached.difference(flooded);
        let useful = self
            .classes
            .iter()
            .filter(|(_, regions)| regions.intersects(&frontier));
        // A move that finishes a color is never wrong, so if there is one, it is the only move
        // tried.
        let finishing = useful
            .clone()
            .find(|(_, regions)| regions.is_subset(&reached));
        for (color, regions) in useful {
            if finishing.is_none_or(|(only, _)| only == color) {
                emit(*color, flooded.union(&regions.intersection(&frontier)), 1);
            }
        }
    }

    /// Puchert's bound: the moves that flood the board if a color is finished whenever one move can
    /// do it, and otherwise a color-blind move takes every neighbor. A count that the alarm cuts
    /// short is still a lower bound.
    fn bound(&self, flooded: &B, alarm: &Alarm) -> u32 {
        let (mut flooded, mut reached, mut moves) = (flooded.clone(), flooded.clone(), 0);
        let mut gained = flooded.clone();
        loop {
            self.add_neighbors(&gained, &mut reached);
            let frontier = reached.difference(&flooded);
            // Only a graph that is too large for a neighbor table is slow enough to need the alarm.
            if frontier.is_empty() || (self.neighbors.is_empty() && alarm.check().is_err()) {
                return moves;
            }
            gained = B::empty(self.graph.len());
            for (_, regions) in &self.classes {
                if regions.is_subset(&reached) && regions.intersects(&frontier) {
                    gained.add_all(&regions.intersection(&frontier));
                    moves += 1;
                }
            }
            if gained.is_empty() {
                gained = frontier;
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
        self.emit_children(flooded, &mut emit);
    }

    fn heap_bytes(&self, flooded: &B) -> usize {
        flooded.heap_bytes()
    }
}
