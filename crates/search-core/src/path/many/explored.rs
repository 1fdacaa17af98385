//! A* that keeps the moves into each state, and so builds a graph.
//!
//! Every path that costs less than the [`horizon`](Explored::horizon) lies wholly in that graph, and each
//! state on such a path has its least cost.

use super::sweep::{Arrival, Sweep};
use crate::cost::{Arithmetic, lesser, valid_estimate};
use crate::growth::vec_bytes;
use crate::path::algorithm::Algorithm;
use crate::path::found::{PathOf, retrace};
use crate::path::priority::Priority;
use crate::path::run::{Dropped, Halt, Run};
use crate::path::search::Task;
use crate::path::tree::ROOT;
use crate::{Cost, Heuristic, Meter, Observer, Outcome, Path, Problem, SearchError, Stop};

/// The graph's vertices are the tree's nodes, counted from here, and two that hold no state. The source
/// has an edge to each start, and each goal has one to the sink, so that every path has the same ends.
const FIRST_NODE: u32 = 2;
pub(super) const SOURCE: u32 = 0;
pub(super) const SINK: u32 = 1;
const NO_EDGE: u32 = u32::MAX;
/// Leaves room for the last expansion's edges to be numbered.
const MAX_EDGES: usize = u32::MAX as usize / 2;

#[derive(Debug)]
pub(super) struct Edge<M, C> {
    pub(super) from: u32,
    pub(super) cost: C,
    /// None from the source, or to the sink.
    pub(super) step: Option<M>,
    /// The next edge into the same vertex.
    next: u32,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    /// The newest edge into it.
    first_edge: u32,
    was_expanded: bool,
}

const NEW_VERTEX: Vertex = Vertex {
    first_edge: NO_EDGE,
    was_expanded: false,
};

pub(super) struct Explored<P: Problem> {
    sweep: Sweep<P::State, P::Cost>,
    graph: Graph<P>,
    /// The open node of least priority, which has left the frontier.
    head: Option<(Priority<P::Cost>, u32)>,
    /// The cheapest goal so far.
    best: Option<(P::Cost, u32)>,
    /// The highest priority so far, before any goal.
    lower_bound: P::Cost,
}

/// What an arrival changes beside the sweep.
struct Graph<P: Problem> {
    vertices: Vec<Vertex>,
    edges: Vec<Edge<P::Move, P::Cost>>,
    /// Whether to leave out a move that is on no shortest path to its state.
    shortest_only: bool,
    dropped: Dropped<P::Cost>,
    /// The node with the lowest estimate.
    nearest: Option<(P::Cost, u32)>,
}

impl<P: Problem> Explored<P> {
    pub(super) fn new(
        task: &Task<P>,
        heuristic: &impl Heuristic<P::State, P::Cost>,
        shortest_only: bool,
    ) -> Result<Self, SearchError> {
        let mut sweep = Sweep::new(Algorithm::AStar, &task.settings);
        let mut graph = Graph {
            vertices: vec![NEW_VERTEX; FIRST_NODE as usize],
            edges: Vec::new(),
            shortest_only,
            dropped: Dropped::NONE,
            nearest: None,
        };
        for start in task.starts() {
            let zero = P::Cost::ZERO;
            let (node, is_new) = sweep.tree.find_or_add(&task.problem, start, zero, ROOT);
            if is_new {
                graph.vertices.push(NEW_VERTEX);
                graph.connect(SOURCE, FIRST_NODE + node, None, zero);
                graph.enqueue(&mut sweep, heuristic, task.settings.ceiling(), node)?;
            }
        }
        Ok(Self {
            head: sweep.pop(),
            sweep,
            graph,
            best: None,
            lower_bound: P::Cost::ZERO,
        })
    }

    /// The least cost plus estimate of any open state, unless there is none.
    pub(super) fn horizon(&self) -> Option<P::Cost> {
        self.head.map(|(priority, _)| priority.cost())
    }

    /// The cost of the cheapest goal so far.
    pub(super) fn best(&self) -> Option<P::Cost> {
        self.best.map(|(cost, _)| cost)
    }

    /// Expands the state at the horizon. A path ends at its first goal, so a goal has no successors.
    #[inline]
    pub(super) fn advance<H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        let Some((priority, parent)) = self.head else {
            return Ok(());
        };
        if self.best.is_none() && priority.cost() > self.lower_bound {
            self.lower_bound = priority.cost();
            run.report(None, self.lower_bound);
        }
        let (node, from) = (self.sweep.tree.node(parent), FIRST_NODE + parent);
        if run.problem.is_goal(&node.state) {
            if !self.graph.vertices[from as usize].was_expanded {
                self.graph.connect(from, SINK, None, P::Cost::ZERO);
            }
            if self.best.is_none() {
                self.best = Some((node.cost, parent));
                run.observer.solved(&node.state, node.cost);
                run.report(Some(node.cost), node.cost);
            }
        } else if self.graph.edges.len() > MAX_EDGES {
            return Err(Stop::MemoryLimit.into());
        } else {
            let (problem, heuristic, ceiling) =
                (run.problem, run.heuristic, run.settings.ceiling());
            let graph = &mut self.graph;
            self.sweep.expand(
                run,
                parent,
                graph.bytes(),
                #[inline(always)]
                |sweep, arrival| match graph.arrive(sweep, problem, parent, arrival) {
                    Some(node) => graph.enqueue(sweep, heuristic, ceiling, node),
                    None => Ok(()),
                },
            )?;
        }
        self.graph.vertices[from as usize].was_expanded = true;
        self.head = self.sweep.pop();
        Ok(())
    }

    pub(super) fn vertices(&self) -> usize {
        self.graph.vertices.len()
    }

    pub(super) fn edge(&self, edge: u32) -> &Edge<P::Move, P::Cost> {
        &self.graph.edges[edge as usize]
    }

    /// The numbers of the edges into `vertex`.
    pub(super) fn edges_into(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.graph.edges_into(vertex)
    }

    /// The least cost from the source to `vertex`.
    pub(super) fn cost(&self, vertex: u32) -> P::Cost {
        match vertex {
            SOURCE => P::Cost::ZERO,
            SINK => self.best().unwrap_or(P::Cost::MAX),
            _ => self.sweep.tree.node(vertex - FIRST_NODE).cost,
        }
    }

    pub(super) fn state(&self, vertex: u32) -> Option<&P::State> {
        Some(&self.sweep.tree.node(vertex.checked_sub(FIRST_NODE)?).state)
    }

    /// The path along `edges`, which lead back from the sink to the source.
    pub(super) fn path(&self, edges: &[u32]) -> Result<PathOf<P>, SearchError> {
        let edges = || edges.iter().rev().map(|&edge| self.edge(edge));
        let states = edges().filter_map(|edge| self.state(edge.from).cloned());
        let moves = edges().filter_map(|edge| edge.step.clone());
        let cost = edges().try_fold(P::Cost::ZERO, |sum, edge| sum.plus_move(edge.cost))?;
        Ok(Path::new(states.collect(), moves.collect(), cost))
    }

    /// A shortest path, or with no goal yet, the path to the lowest estimate.
    pub(super) fn first_path(
        &self,
        problem: &P,
        stop: Option<Stop>,
    ) -> Result<Option<PathOf<P>>, SearchError> {
        let (end, stop) = (
            self.best.or(self.graph.nearest),
            stop.filter(|_| self.best.is_none()),
        );
        let path =
            end.map(|(_, node)| retrace(problem, self.sweep.tree.partial_states_to(node, stop)));
        path.transpose()
    }

    /// Whether the cost limit has dropped any state.
    pub(super) fn has_dropped(&self) -> bool {
        self.graph.dropped.least().is_some()
    }

    /// The outcome of a search that has found no goal.
    pub(super) fn unsolved<T>(
        &self,
        partial: Option<T>,
        stop: Option<Stop>,
        meter: &Meter,
    ) -> Outcome<T, P::Cost> {
        match (stop, self.graph.dropped.least()) {
            (None, None) => Outcome::unreachable(partial, meter.stats()),
            (None, Some(least)) => Outcome::stopped(Stop::CostLimit, partial, least, meter.stats()),
            (Some(stop), least) => {
                let bound = lesser(self.lower_bound, least.unwrap_or(P::Cost::MAX));
                Outcome::stopped(stop, partial, bound, meter.stats())
            }
        }
    }

    pub(super) fn bytes_per_state(&self) -> usize {
        self.sweep.tree.bytes_per_node()
    }

    pub(super) fn bytes(&self) -> usize {
        self.sweep.tree.bytes() + self.sweep.frontier.bytes() + self.graph.bytes()
    }
}

impl<P: Problem> Graph<P> {
    /// Records a move from `parent`. Returns its node if that is new, or has become cheaper.
    #[inline(always)]
    fn arrive(
        &mut self,
        sweep: &mut Sweep<P::State, P::Cost>,
        problem: &P,
        parent: u32,
        arrival: Arrival<P>,
    ) -> Option<u32> {
        let cost = arrival.cost;
        let (node, is_new) = sweep.tree.find_or_add(problem, arrival.state, cost, parent);
        let known = sweep.tree.node(node).cost;
        if is_new {
            self.vertices.push(NEW_VERTEX);
        } else if node == parent || self.shortest_only && !cost.ties_or_beats(known) {
            return None;
        }
        let (from, to) = (FIRST_NODE + parent, FIRST_NODE + node);
        self.connect(from, to, Some(arrival.step), arrival.move_cost);
        if cost < known {
            sweep.tree.reopen(node, cost, parent);
        }
        (is_new || cost < known).then_some(node)
    }

    /// Puts `node` on the frontier. A heuristic that may overestimate could hide a path, so it is
    /// used only to tell the nearest state.
    #[inline(always)]
    fn enqueue(
        &mut self,
        sweep: &mut Sweep<P::State, P::Cost>,
        heuristic: &impl Heuristic<P::State, P::Cost>,
        ceiling: P::Cost,
        node: u32,
    ) -> Result<(), SearchError> {
        let (state, cost) = (&sweep.tree.node(node).state, sweep.tree.node(node).cost);
        let estimate = valid_estimate(heuristic.estimate(state))?;
        if self.nearest.is_none_or(|(least, _)| estimate < least) {
            self.nearest = Some((estimate, node));
        }
        let total = if heuristic.guarantee().is_admissible() {
            cost.plus_capped(estimate)
        } else {
            cost
        };
        if total > ceiling {
            self.dropped.add(total);
        } else {
            sweep.frontier.push(Priority::of(total), cost, node);
        }
        Ok(())
    }

    /// Adds an edge. Of several between two vertices, the first of the cheapest is kept.
    #[inline(always)]
    fn connect(&mut self, from: u32, to: u32, step: Option<P::Move>, cost: P::Cost) {
        // In a first expansion, only the newest edge can be from the same vertex.
        let to_search = if self.vertices[from as usize].was_expanded {
            usize::MAX
        } else {
            1
        };
        let is_parallel = |&edge: &u32| self.edges[edge as usize].from == from;
        let parallel = self.edges_into(to).take(to_search).find(is_parallel);
        if let Some(edge) = parallel {
            let edge = &mut self.edges[edge as usize];
            if cost < edge.cost {
                (edge.step, edge.cost) = (step, cost);
            }
        } else {
            let first = &mut self.vertices[to as usize].first_edge;
            let next = std::mem::replace(first, self.edges.len() as u32);
            self.edges.push(Edge {
                from,
                cost,
                step,
                next,
            });
        }
    }

    #[inline(always)]
    fn edges_into(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let mut next = self.vertices[vertex as usize].first_edge;
        std::iter::from_fn(move || {
            let after = self.edges.get(next as usize)?.next;
            Some(std::mem::replace(&mut next, after))
        })
    }

    #[inline]
    fn bytes(&self) -> usize {
        vec_bytes(&self.vertices) + vec_bytes(&self.edges)
    }
}
