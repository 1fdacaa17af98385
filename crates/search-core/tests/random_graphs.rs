//! Every algorithm against petgraph's Dijkstra, on graphs with free edges, cycles and lost goals.

use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::{EdgeRef, Reversed};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use search_core::heuristic::{Check, Estimate, TwoWay, check};
use search_core::{
    Algorithm, Budget, Buffers, Guarantee, Heuristic, InPlace, Outcome, Path, Problem, Reversible,
    Search, Status, Stop, TieBreak,
};

const OPTIMAL: [Algorithm; 5] = [
    Algorithm::UniformCost,
    Algorithm::AStar,
    Algorithm::AnytimeAStar,
    Algorithm::IdaStar,
    Algorithm::Bidirectional,
];

#[derive(Clone, Debug)]
struct Case {
    graph: DiGraph<u32, u32>,
    starts: Vec<NodeIndex>,
    goals: Vec<NodeIndex>,
    /// Nodes below this have an index, and the others are hashed.
    indexed: usize,
}

type Answer = Outcome<Path<NodeIndex, EdgeIndex, u32>>;

/// Each node's weight is the share, in quarters, of its true distance that the heuristic admits to.
fn cases() -> impl Strategy<Value = Case> {
    let costs = prop_oneof![Just(0..4_u32), Just(3..4), Just(0..100_000)];
    (1..11_usize, costs).prop_flat_map(|(nodes, cost)| {
        let ends = || vec((0..nodes).prop_map(NodeIndex::new), 1..3);
        let edges = vec((0..nodes as u32, 0..nodes as u32, cost), 0..=2 * nodes + 2);
        (vec(0..=4_u32, nodes), edges, ends(), ends(), 0..=nodes).prop_map(
            |(shares, edges, starts, goals, indexed)| {
                let mut graph = DiGraph::new();
                for share in shares {
                    graph.add_node(share);
                }
                graph.extend_with_edges(edges);
                Case {
                    graph,
                    starts,
                    goals,
                    indexed,
                }
            },
        )
    })
}

impl Problem for Case {
    type State = NodeIndex;
    type Move = EdgeIndex;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = NodeIndex> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &NodeIndex) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &NodeIndex, mut emit: impl FnMut(EdgeIndex, NodeIndex, u32)) {
        self.graph
            .edges(node)
            .for_each(|edge| emit(edge.id(), edge.target(), *edge.weight()));
    }

    fn index(&self, node: &NodeIndex) -> Option<usize> {
        Some(node.index()).filter(|&index| index < self.indexed)
    }
}

impl Reversible for Case {
    fn goals(&self) -> impl IntoIterator<Item = NodeIndex> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &NodeIndex, mut emit: impl FnMut(NodeIndex, u32)) {
        let edges = self.graph.edges_directed(node, petgraph::Incoming);
        edges.for_each(|edge| emit(edge.source(), *edge.weight()));
    }
}

impl InPlace for Case {
    type Undo = NodeIndex;
    type Moves = std::vec::IntoIter<EdgeIndex>;

    fn moves(&self, &node: &NodeIndex, _last: Option<&NodeIndex>) -> Self::Moves {
        let edges: Vec<_> = self.graph.edges(node).map(|edge| edge.id()).collect();
        edges.into_iter()
    }

    fn make(&self, node: &mut NodeIndex, &edge: &EdgeIndex) -> (u32, NodeIndex) {
        let (_, target) = self.graph.edge_endpoints(edge).unwrap();
        (self.graph[edge], std::mem::replace(node, target))
    }

    fn undo(&self, node: &mut NodeIndex, before: NodeIndex) {
        *node = before;
    }
}

impl Case {
    fn to_goal(&self, node: NodeIndex, cost: impl Fn(u32) -> u32) -> Option<u32> {
        let costs = dijkstra(&self.graph, node, None, |edge| cost(*edge.weight()));
        self.goals
            .iter()
            .filter_map(|goal| costs.get(goal).copied())
            .min()
    }

    fn best(&self, cost: impl Fn(u32) -> u32) -> Option<u32> {
        self.starts
            .iter()
            .filter_map(|&start| self.to_goal(start, &cost))
            .min()
    }

    /// Admissible both ways, and seldom consistent.
    fn heuristic(&self) -> impl Heuristic<NodeIndex> {
        let share = |node, distance: Option<u32>| distance.unwrap_or(9) * self.graph[node] / 4;
        let from_start = move |&node: &NodeIndex| {
            let costs = dijkstra(Reversed(&self.graph), node, None, |edge| *edge.weight());
            share(
                node,
                self.starts
                    .iter()
                    .filter_map(|start| costs.get(start).copied())
                    .min(),
            )
        };
        let to_goal = move |&node: &NodeIndex| share(node, self.to_goal(node, |cost| cost));
        TwoWay {
            to_goal: Estimate::new(Guarantee::Admissible, to_goal),
            from_start: Estimate::new(Guarantee::Admissible, from_start),
        }
    }

    fn search(&self, algorithm: Algorithm) -> Search<&Self, impl Heuristic<NodeIndex>> {
        Search::new(self)
            .heuristic(self.heuristic())
            .reversible()
            .width(2)
            .transpositions(self.indexed % 2 * 16)
            .algorithm(algorithm)
    }

    /// Fails unless the paths are real and the claims are true.
    fn verify(&self, answer: &Answer) {
        if let Some(path) = answer.solution().or(answer.partial()) {
            let ends: Vec<_> = path
                .moves()
                .iter()
                .map(|&edge| self.graph.edge_endpoints(edge).unwrap())
                .collect();
            assert_eq!(
                ends,
                path.states()
                    .windows(2)
                    .map(|pair| (pair[0], pair[1]))
                    .collect::<Vec<_>>()
            );
            assert_eq!(
                path.cost(),
                path.moves()
                    .iter()
                    .map(|&edge| self.graph[edge])
                    .sum::<u32>()
            );
            assert!(self.starts.contains(&path.states()[0]));
        }
        if let Some(path) = answer.solution() {
            assert!(self.is_goal(path.states().last().unwrap()));
            assert_eq!(answer.cost(), Some(path.cost()));
        }
        if let Some(optimum) = self.best(|cost| cost) {
            assert_ne!(answer.status(), Status::Unsolvable);
            assert!(answer.lower_bound() <= optimum);
        }
    }
}

/// Everything but the clock and the memory.
fn substance(answer: Answer) -> impl PartialEq + std::fmt::Debug {
    let work = (answer.stats().expanded, answer.stats().generated);
    (
        answer.status(),
        answer.lower_bound(),
        work,
        answer.into_solution(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(1500) })]

    #[test]
    fn optimal_algorithms_agree_with_dijkstra(case in cases(), ties in proptest::sample::select(TieBreak::ALL)) {
        let optimum = case.best(|cost| cost);
        for algorithm in OPTIMAL {
            for answer in [
                case.search(algorithm).tie_break(ties).run(),
                case.search(algorithm).in_place().run(),
                case.search(algorithm).transpositions(4).run(),
                case.search(algorithm).transpositions(64).in_place().run(),
                Search::new(&case).reversible().algorithm(algorithm).run(),
            ] {
                let answer = answer.unwrap();
                case.verify(&answer);
                prop_assert_eq!(answer.cost(), optimum, "{}", algorithm);
                prop_assert!(answer.is_optimal() || answer.status() == Status::Unsolvable, "{}", algorithm);
            }
        }
    }

    #[test]
    fn every_algorithm_but_the_beam_settles_the_question(case in cases()) {
        for &algorithm in Algorithm::ALL {
            let answer = case.search(algorithm).run().unwrap();
            case.verify(&answer);
            prop_assert!(answer.stop().is_none() || (algorithm, answer.stop()) == (Algorithm::Beam, Some(Stop::Incomplete)));
        }
    }

    #[test]
    fn counting_algorithms_take_the_fewest_moves(case in cases()) {
        let is_uniform = case.graph.edge_weights().all(|&cost| cost == 3);
        for algorithm in [Algorithm::Bfs, Algorithm::IterativeDeepening] {
            for answer in [case.search(algorithm).run(), case.search(algorithm).in_place().run(), case.search(algorithm).transpositions(64).run()] {
                let answer = answer.unwrap();
                case.verify(&answer);
                prop_assert_eq!(answer.solution().map(|path| path.moves().len() as u32), case.best(|_| 1));
                prop_assert!(!is_uniform || answer.is_optimal() || answer.status() == Status::Unsolvable);
            }
        }
    }

    #[test]
    fn weighted_a_star_keeps_its_bound(case in cases(), weight in 1.0..4.0_f64) {
        let answer = case.search(Algorithm::WeightedAStar).weight(weight).run().unwrap();
        case.verify(&answer);
        if let Some(cost) = answer.cost() {
            prop_assert!(f64::from(cost) <= weight * f64::from(answer.lower_bound()) + 1e-6);
        }
    }

    #[test]
    fn a_wild_heuristic_proves_nothing_false(case in cases(), limit in proptest::option::of(0..12_u32)) {
        for &algorithm in Algorithm::ALL {
            let search = case.search(algorithm).estimate(|node| 3 * case.graph[*node]);
            case.verify(&search.max_cost(limit.unwrap_or(u32::MAX)).run().unwrap());
        }
    }

    #[test]
    fn a_cost_limit_is_met_whenever_it_can_be(case in cases(), limit in 0..12_u32) {
        let is_possible = case.best(|cost| cost).is_some_and(|optimum| optimum <= limit);
        for &algorithm in Algorithm::ALL {
            let answer = case.search(algorithm).width(100).max_cost(limit).run().unwrap();
            case.verify(&answer);
            prop_assert_eq!(answer.cost().map(|cost| cost <= limit), is_possible.then_some(true), "{}", algorithm);
            prop_assert!(answer.stop() != Some(Stop::CostLimit) || answer.lower_bound() > limit, "{}", algorithm);
        }
    }

    #[test]
    fn pausing_and_resuming_change_nothing(case in cases(), stride in 1..4_u64) {
        let mut buffers = Buffers::default();
        for &algorithm in Algorithm::ALL {
            let whole = substance(case.search(algorithm).run().unwrap());
            prop_assert_eq!(&substance(case.search(algorithm).run_in(&mut buffers).unwrap()), &whole);

            let mut stepped = case.search(algorithm);
            while stepped.step(stride).unwrap().is_none() {
                case.verify(&stepped.so_far().unwrap());
            }
            prop_assert_eq!(&substance(stepped.run().unwrap()), &whole);

            let (mut resumed, budget) = (case.search(algorithm).in_place(), Budget::unlimited().nodes(stride));
            let answer = loop {
                resumed.set_budget(budget.clone());
                let answer = resumed.run().unwrap();
                case.verify(&answer);
                if answer.stop() != Some(Stop::NodeLimit) {
                    break answer;
                }
            };
            prop_assert_eq!(substance(answer), substance(case.search(algorithm).in_place().run().unwrap()));
        }
    }

    #[test]
    fn float_costs_agree_with_integers(case in cases()) {
        let graph = case.graph.map(|_, _| (), |_, &cost| f64::from(cost) / 7.0);
        let (start, goal) = (case.starts[0], case.goals[0]);
        for algorithm in OPTIMAL {
            let problem = search_core::graph::GraphProblem::new(&graph, start, goal, |edge| *edge.weight());
            let search = Search::new(problem.also_to(case.goals.clone())).also_from(case.starts.clone());
            let answer = search.reversible().algorithm(algorithm).run().unwrap();
            prop_assert_eq!(answer.cost().map(|cost| (cost * 7.0).round() as u32), case.best(|cost| cost));
            prop_assert!(answer.is_optimal() || answer.status() == Status::Unsolvable, "{}", algorithm);
        }
    }

    #[test]
    fn check_finds_exactly_the_heuristics_that_overestimate(case in cases()) {
        prop_assert_eq!(check(&case, &case.heuristic(), &Budget::unlimited()), Ok(Check::Holds));
        let guess = |node: &NodeIndex| case.graph[*node];
        let reached = case.starts.iter().flat_map(|&start| dijkstra(&case.graph, start, None, |_| 1).into_keys());
        let is_over = |node: &NodeIndex| case.to_goal(*node, |cost| cost).is_some_and(|cost| guess(node) > cost);
        let wrong: Vec<_> = reached.filter(is_over).collect();
        match check(&case, &Estimate::new(Guarantee::Admissible, guess), &Budget::unlimited()).unwrap() {
            Check::Overestimates { state, distance, .. } => {
                prop_assert!(wrong.contains(&state));
                prop_assert_eq!(Some(distance), case.to_goal(state, |cost| cost));
            }
            found => prop_assert_eq!((found, wrong), (Check::Holds, Vec::new())),
        }
    }
}

/// Only a search of hundreds of nodes files its frontier in buckets, of a kind that the costs decide.
#[test]
fn large_graphs_agree_with_dijkstra_at_every_scale_of_cost() {
    const NODES: u32 = 3000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut buffers = Buffers::default();
    for dearest in [3, 300, 1500, 5000, 100_000].repeat(8) {
        let mut graph = DiGraph::new();
        for _ in 0..NODES {
            graph.add_node(random.random_range(0..=4));
        }
        graph.extend_with_edges((0..5 * NODES).map(|edge| {
            let from = edge % NODES;
            let to = (from + random.random_range(1..60)) % NODES;
            (from, to, random.random_range(0..=dearest))
        }));
        let (start, goal) = (NodeIndex::new(0), NodeIndex::new(NODES as usize - 1));
        let to_goal = dijkstra(Reversed(&graph), goal, None, |edge| *edge.weight());
        let case = Case {
            graph,
            starts: vec![start],
            goals: vec![goal],
            indexed: NODES as usize / 2,
        };
        // Mildly inconsistent, so that nodes are reopened and keys fall.
        let estimate = |node: &NodeIndex| {
            let distance = to_goal.get(node).map_or(0, |distance| distance / 2);
            distance.saturating_sub(dearest * case.graph[*node] / 4)
        };
        for algorithm in OPTIMAL {
            if algorithm == Algorithm::IdaStar {
                continue;
            }
            let search = Search::new(&case).admissible(estimate).reversible();
            let answer = search.algorithm(algorithm).run_in(&mut buffers).unwrap();
            case.verify(&answer);
            assert_eq!(answer.cost(), to_goal.get(&start).copied(), "{algorithm}");
        }
    }
}
