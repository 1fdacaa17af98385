//! Yen's algorithm for the cheapest loopless paths, on a graph that has been explored.
//!
//! Each path after the first follows a known one for a while, leaves it by another edge, and then takes
//! the cheapest way that repeats no vertex. As Lawler showed, a path need only be left at or after the
//! place where it left its own parent, and then no path is found twice.
//!
//! The paths are built backward, from the sink. The exploration knows every vertex's cost from the source,
//! which is a perfect heuristic until something is in the way. So most searches run straight to their end.

use std::collections::BTreeMap;

use super::explored::{Explored, SINK, SOURCE};
use crate::cost::Arithmetic;
use crate::growth::vec_bytes;
use crate::path::priority::{Heap, Priority};
use crate::path::run::Halt;
use crate::{Cost, Meter, Problem};

/// The cheapest of the paths that begin with its first `shared` edges, and go on by no `banned` one.
struct Candidate {
    edges: Vec<u32>,
    shared: usize,
    banned: Vec<u32>,
}

impl Candidate {
    fn bytes(&self) -> usize {
        2 * size_of::<(Self, u128)>() + vec_bytes(&self.edges) + vec_bytes(&self.banned)
    }
}

/// What the latest search knows of a vertex.
#[derive(Clone, Copy)]
struct Mark<C> {
    /// The number of that search, if it has reached the vertex.
    search: u64,
    is_closed: bool,
    /// Whether the vertex is on the shared part, which the search must avoid.
    is_shared: bool,
    /// The cost to the sink, and the edge and vertex that lead there.
    cost: C,
    toward_sink: (u32, u32),
}

pub(super) struct Yen<'a, P: Problem> {
    graph: &'a Explored<P>,
    /// No costlier path is looked for.
    limit: P::Cost,
    /// How many more paths are wanted.
    wanted: usize,
    /// By cost, and then by the search that found them.
    candidates: BTreeMap<(Priority<P::Cost>, u64), Candidate>,
    /// The path that was given last, whose deviations are yet to be found.
    last: Option<Candidate>,
    marks: Vec<Mark<P::Cost>>,
    heap: Heap<P::Cost>,
    searches: u64,
    /// The memory in use, the graph's and the caller's included.
    pub(super) bytes: usize,
    /// Whether a search has turned back at the limit.
    pub(super) has_met_limit: bool,
}

impl<'a, P: Problem> Yen<'a, P> {
    pub(super) fn new(graph: &'a Explored<P>, wanted: usize, limit: P::Cost) -> Self {
        let mark = Mark {
            search: 0,
            is_closed: false,
            is_shared: false,
            cost: P::Cost::ZERO,
            toward_sink: (0, SINK),
        };
        let marks = vec![mark; graph.vertices()];
        Self {
            graph,
            limit,
            wanted,
            candidates: BTreeMap::new(),
            last: None,
            bytes: graph.bytes() + size_of_val(marks.as_slice()),
            marks,
            heap: Heap::new(true),
            searches: 0,
            has_met_limit: false,
        }
    }

    /// The edges of the next cheapest path, from the sink to the source.
    pub(super) fn next(&mut self, meter: &mut Meter) -> Result<Option<&[u32]>, Halt> {
        if self.wanted == 0 {
            return Ok(None);
        }
        match self.last.take() {
            Some(last) => self.deviate_from(&last, meter)?,
            None => self.complete(&[], (SINK, P::Cost::ZERO), Vec::new(), meter)?,
        }
        self.last = self.candidates.pop_first().map(|(_, candidate)| candidate);
        self.wanted = self.last.as_ref().map_or(0, |_| self.wanted - 1);
        Ok(self.last.as_ref().map(|last| last.edges.as_slice()))
    }

    fn deviate_from(&mut self, path: &Candidate, meter: &mut Meter) -> Result<(), Halt> {
        let (mut vertex, mut cost) = (SINK, P::Cost::ZERO);
        for (index, &edge) in path.edges.iter().enumerate() {
            self.marks[vertex as usize].is_shared = true;
            if index >= path.shared {
                let inherited = path.banned.iter().filter(|_| index == path.shared);
                let banned = inherited.copied().chain([edge]).collect();
                self.complete(&path.edges[..index], (vertex, cost), banned, meter)?;
            }
            let edge = self.graph.edge(edge);
            (vertex, cost) = (edge.from, cost.plus_move(edge.cost)?);
        }
        for &edge in &path.edges {
            self.marks[self.graph.edge(edge).from as usize].is_shared = false;
        }
        self.bytes -= path.bytes();
        Ok(())
    }

    /// Adds the cheapest path that begins with `shared`, which leads to the `spur` vertex at its cost.
    fn complete(
        &mut self,
        shared: &[u32],
        (spur, cost): (u32, P::Cost),
        banned: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Some(total) = self.search(spur, cost, &banned, meter)? else {
            return Ok(());
        };
        let (mut edges, mut vertex) = (shared.to_vec(), SOURCE);
        while vertex != spur {
            let (edge, next) = self.marks[vertex as usize].toward_sink;
            edges.push(edge);
            vertex = next;
        }
        edges[shared.len()..].reverse();
        let candidate = Candidate {
            edges,
            shared: shared.len(),
            banned,
        };
        self.bytes += candidate.bytes();
        (self.candidates).insert((Priority::of(total), self.searches), candidate);
        if self.candidates.len() > self.wanted {
            self.bytes -= self
                .candidates
                .pop_last()
                .map_or(0, |(_, worst)| worst.bytes());
        }
        Ok(meter.hold(self.bytes + self.heap.bytes())?)
    }

    /// A* from `spur` back to the source. Returns the cost of the whole path, if that is low enough to
    /// be wanted.
    fn search(
        &mut self,
        spur: u32,
        cost: P::Cost,
        banned: &[u32],
        meter: &mut Meter,
    ) -> Result<Option<P::Cost>, Halt> {
        let is_full = self.candidates.len() >= self.wanted;
        let worst = self.candidates.last_key_value().filter(|_| is_full);
        let to_beat = worst.map(|((priority, _), _)| priority.cost());
        self.searches += 1;
        self.heap.clear();
        self.reach(spur, cost, (0, spur), cost);
        while let Some((_, to)) = self.heap.pop() {
            let mark = &mut self.marks[to as usize];
            let cost = mark.cost;
            if to == SOURCE {
                return Ok(Some(cost));
            } else if std::mem::replace(&mut mark.is_closed, true) {
                continue;
            }
            meter.expand()?;
            let graph = self.graph;
            for number in graph.edges_into(to) {
                let (edge, from) = (graph.edge(number), graph.edge(number).from);
                let (mark, cost) = (&self.marks[from as usize], cost.plus_capped(edge.cost));
                let is_known =
                    mark.search == self.searches && (mark.is_closed || mark.cost <= cost);
                if mark.is_shared || is_known || to == spur && banned.contains(&number) {
                    continue;
                }
                let total = cost.plus_capped(graph.cost(from));
                if !total.ties_or_beats(self.limit) {
                    self.has_met_limit = true;
                } else if to_beat.is_none_or(|worst| total < worst) {
                    self.reach(from, cost, (number, to), total);
                }
            }
        }
        Ok(None)
    }

    fn reach(&mut self, vertex: u32, cost: P::Cost, toward_sink: (u32, u32), total: P::Cost) {
        let mark = &mut self.marks[vertex as usize];
        (mark.search, mark.is_closed) = (self.searches, false);
        (mark.cost, mark.toward_sink) = (cost, toward_sink);
        self.heap.push(Priority::of(total), cost, vertex);
    }
}
