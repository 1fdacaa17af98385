//! The searches for more than one path, against pathfinding, petgraph and brute force.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude as peer;
use petgraph::graph::{DiGraph, NodeIndex};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{
    BigUint, Budget, Heuristic, Pair, Path, Problem, Search, SearchError, Status, Stop, Visits,
    explore, search,
};

/// A graph with loops, parallel edges, and perhaps edges that cost nothing. It starts at node 0.
#[derive(Clone, Debug)]
struct Case {
    /// A move is an index into this.
    edges: Vec<(usize, usize, u32)>,
    /// The share, in quarters, of each node's true distance that the heuristic admits to.
    shares: Vec<u32>,
    goals: Vec<usize>,
    /// Nodes below this have an index, and the others are hashed.
    indexed: usize,
}

fn cases(costs: impl Strategy<Value = std::ops::Range<u32>>) -> impl Strategy<Value = Case> {
    (1..9_usize, costs).prop_flat_map(|(nodes, cost)| {
        let edges = vec((0..nodes, 0..nodes, cost), 0..=4 * nodes);
        (edges, vec(0..=4_u32, nodes), vec(0..nodes, 1..3), 0..=nodes).prop_map(
            |(edges, shares, goals, indexed)| Case {
                edges,
                shares,
                goals,
                indexed,
            },
        )
    })
}

fn any_cases() -> impl Strategy<Value = Case> {
    cases(prop_oneof![Just(0..2), Just(1..3), Just(0..100_000)])
}

impl Problem for Case {
    type State = usize;
    type Move = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, u32)) {
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == *node {
                emit(edge, to, cost);
            }
        }
    }

    fn index(&self, &node: &usize) -> Option<usize> {
        (node < self.indexed).then_some(node)
    }
}

type Found = (u32, Vec<usize>);

impl Case {
    fn weighted(&self, node: usize) -> Vec<(usize, u32)> {
        let mut list = Vec::new();
        self.successors(&node, |_, to, cost| list.push((to, cost)));
        list
    }

    fn bare(&self, node: usize) -> Vec<usize> {
        self.weighted(node).iter().map(|&(to, _)| to).collect()
    }

    fn graph(&self) -> DiGraph<(), u32, usize> {
        let mut graph = DiGraph::default();
        self.shares.iter().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(&self.edges);
        graph
    }

    /// With a heuristic that is admissible, and seldom consistent.
    fn search(&self) -> Search<&Self, impl Heuristic<usize>> {
        let search = Search::new(self).admissible(|&node| {
            let found = peer::dijkstra(
                &node,
                |&node| self.weighted(node),
                |node| self.is_goal(node),
            );
            found.map_or(9, |(_, cost)| cost) * self.shares[node] / 4
        });
        if self.indexed % 3 == 1 {
            search.short_steps()
        } else {
            search
        }
    }

    /// Every loopless path that ends at its first goal, cheapest first.
    fn every_path(&self, starts: &[usize]) -> Vec<Found> {
        let mut open: BTreeSet<Found> = starts.iter().map(|&start| (0, vec![start])).collect();
        let (mut seen, mut whole) = (BTreeSet::new(), Vec::new());
        while let Some((cost, path)) = open.pop_first() {
            let end = path[path.len() - 1];
            if !seen.insert(path.clone()) {
                continue;
            }
            if self.is_goal(&end) {
                whole.push((cost, path));
                continue;
            }
            for (to, step) in self
                .weighted(end)
                .into_iter()
                .filter(|(to, _)| !path.contains(to))
            {
                open.insert((cost + step, [&path[..], &[to]].concat()));
            }
        }
        whole.sort();
        whole
    }

    /// Fails unless the moves join the states, and add up to the cost.
    fn checked(&self, path: &Path<usize, usize, u32>) -> Found {
        let edges = || path.moves().iter().map(|&edge| self.edges[edge]);
        assert!(
            edges()
                .map(|(from, to, _)| [from, to])
                .eq(path.states().windows(2))
        );
        assert_eq!(edges().map(|(.., cost)| cost).sum::<u32>(), path.cost());
        (path.cost(), path.states().to_vec())
    }
}

fn costs(paths: &[Found]) -> Vec<u32> {
    paths.iter().map(|&(cost, _)| cost).collect()
}

fn whole(mut visits: Visits<&Case>) -> Vec<(usize, u32)> {
    let list: Vec<_> = visits.by_ref().map(Result::unwrap).collect();
    assert!(visits.is_complete());
    let (case, reached) = (*visits.problem(), visits.into_reached());
    for (state, cost) in &list {
        let path = Search::new(case).path_through(reached.states_to(state).unwrap());
        assert_eq!(case.checked(&path.unwrap()).0, *cost);
    }
    list
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn distances_agree_with_both_peers(case in any_cases(), limit in 0..5_u32) {
        let reached = case.search().distances().unwrap();
        let ours: BTreeMap<usize, u32> = reached.iter().map(|(&node, cost)| (node, cost)).collect();
        let theirs = peer::dijkstra_all(&0, |&node| case.weighted(node));
        prop_assert_eq!(&ours, &theirs.iter().map(|(&node, &(_, cost))| (node, cost)).chain([(0, 0)]).collect());
        let theirs = petgraph::algo::dijkstra(&case.graph(), NodeIndex::new(0), None, |edge| *edge.weight());
        prop_assert_eq!(&ours, &theirs.iter().map(|(node, &cost)| (node.index(), cost)).collect());
        prop_assert!(reached.is_complete() && reached.len() == ours.len() && reached.parent(&0).is_none());
        for (node, &cost) in ours.iter().skip(1) {
            let parent = reached.parent(node).unwrap();
            prop_assert!(case.weighted(*parent).contains(&(*node, cost - ours[parent])));
        }

        let near = case.search().max_cost(limit).distances().unwrap();
        let few = case.search().budget(Budget::unlimited().nodes(limit.into())).distances().unwrap();
        for (node, &cost) in &ours {
            prop_assert_eq!(near.cost(node), (cost <= limit).then_some(cost));
            prop_assert!(few.cost(node).is_none_or(|known| known == cost));
        }
        prop_assert_eq!(near.stop(), (near.len() < ours.len()).then_some(Stop::CostLimit));
        prop_assert_eq!(few.stop(), (ours.len() > limit as usize).then_some(Stop::NodeLimit));
    }

    #[test]
    fn visits_come_in_the_peers_orders(case in any_cases()) {
        let states = |visits| whole(visits).into_iter().map(|(state, _)| state).collect::<Vec<_>>();
        let breadth = states(case.search().breadth_first());
        prop_assert_eq!(&breadth, &peer::bfs_reach(0, |&node| case.bare(node)).collect::<Vec<_>>());
        let depth = states(case.search().depth_first());
        prop_assert_eq!(&depth, &peer::dfs_reach(0, |&node| case.bare(node)).collect::<Vec<_>>());
        let cheapest = whole(case.search().cheapest_first());
        let theirs = peer::dijkstra_reach(&0, |&node| case.weighted(node));
        prop_assert!(cheapest.iter().map(|&(_, cost)| cost).eq(theirs.map(|item| item.total_cost)));

        // petgraph lists a node's edges newest first, and its stack turns them round again.
        let graph = case.graph();
        let mut walker = petgraph::visit::Dfs::new(&graph, NodeIndex::new(0));
        prop_assert!(std::iter::from_fn(|| walker.next(&graph)).map(NodeIndex::index).eq(depth));
        let moves = petgraph::algo::dijkstra(&graph, NodeIndex::new(0), None, |_| 1);
        prop_assert!(breadth.len() == moves.len() && breadth.is_sorted_by_key(|&node| moves[&NodeIndex::new(node)]));
    }

    #[test]
    fn several_paths_agree_with_brute_force(case in any_cases(), other in 0..8_usize, k in 0..12_usize) {
        let other = other % case.shares.len();
        let every = case.every_path(&[0, other]);
        let all = case.search().also_from([other]).all_shortest().unwrap();
        let first = case.search().also_from([other]).k_shortest(k).unwrap();
        prop_assert!(all.is_complete() && first.is_complete());
        let Some(&(least, _)) = every.first() else {
            prop_assert_eq!([all.status(), first.status()], [Status::Unsolvable; 2]);
            return Ok(());
        };
        prop_assert!(all.is_optimal() && all.cost() == Some(least) && first.cost() == Some(least));

        let shortest: Vec<Found> = every.iter().filter(|&&(cost, _)| cost == least).cloned().collect();
        let all = all.into_solution().unwrap();
        let mut listed: Vec<Found> = all.paths().map(|path| case.checked(&path)).collect();
        listed.sort();
        prop_assert_eq!((&listed, all.count()), (&shortest, &shortest.len().into()));
        let states: BTreeSet<usize> = shortest.into_iter().flat_map(|(_, path)| path).collect();
        prop_assert!(all.states().len() == states.len() && all.states().iter().all(|state| states.contains(state)));

        let first: Vec<Found> = first.solution().unwrap().iter().map(|path| case.checked(path)).collect();
        prop_assert_eq!(costs(&first), costs(&every[..k.min(every.len())]));
        prop_assert!(first.iter().all(|path| every.contains(path)));
        prop_assert_eq!(first.iter().collect::<BTreeSet<_>>().len(), first.len());
    }

    /// The peers want costs above zero, and go on past a goal.
    #[test]
    fn several_paths_agree_with_both_peers(mut case in cases(prop_oneof![Just(1..3), Just(1..100_000)])) {
        case.goals.truncate(1);
        let (next, is_goal) = (|&node: &usize| case.weighted(node), |node: &usize| case.is_goal(node));
        let all = case.search().all_shortest().unwrap().into_solution();
        let ours = all.map(|all| all.paths().map(|path| path.into_parts().0).collect::<BTreeSet<_>>());
        prop_assert_eq!(ours, peer::astar_bag(&0, next, |_| 0, is_goal).map(|(paths, _)| paths.collect()));

        let every = case.search().k_shortest(usize::MAX).unwrap().into_solution().unwrap_or_default();
        let ours: BTreeSet<_> = every.iter().map(|path| (path.states().to_vec(), path.cost())).collect();
        prop_assert_eq!(&ours, &peer::yen(&0, next, is_goal, usize::MAX).into_iter().collect());
        if case.goals != [0] {
            let (graph, goal) = (case.graph(), NodeIndex::new(case.goals[0]));
            let theirs = petgraph::algo::all_simple_paths::<Vec<_>, _, std::hash::RandomState>(&graph, NodeIndex::new(0), goal, 0, None);
            let theirs: BTreeSet<Vec<usize>> = theirs.map(|path| path.into_iter().map(NodeIndex::index).collect()).collect();
            prop_assert_eq!(ours.into_iter().map(|(path, _)| path).collect::<BTreeSet<_>>(), theirs);
        }
    }

    #[test]
    fn a_list_that_a_limit_cuts_short_says_so(case in any_cases(), nodes in 0..40_u64, limit in 0..6_u32) {
        let every = case.every_path(&[0]);
        let budget = Budget::unlimited().nodes(nodes);
        let few = case.search().budget(budget.clone()).k_shortest(6).unwrap();
        let found: Vec<Found> = few.solution().into_iter().flatten().map(|path| case.checked(path)).collect();
        prop_assert_eq!(costs(&found), costs(&every[..found.len()]));
        prop_assert!(found.len() == every.len().min(6) || few.stop() == Some(Stop::NodeLimit));
        prop_assert!(few.stats().expanded <= nodes && every.iter().all(|&(cost, _)| few.lower_bound() <= cost));

        let some = case.search().budget(budget).all_shortest().unwrap();
        let ties = every.iter().filter(|path| path.0 == every[0].0).count();
        let listed: Vec<Found> = some.solution().iter().flat_map(|all| all.paths()).map(|path| case.checked(&path)).collect();
        prop_assert!(listed.iter().all(|path| every[..ties].contains(path)));
        prop_assert!(listed.len() == ties || some.stop() == Some(Stop::NodeLimit));

        let cheap = case.search().max_cost(limit).k_shortest(usize::MAX).unwrap();
        let within = every.iter().filter(|&&(cost, _)| cost <= limit).count();
        prop_assert_eq!(cheap.solution().map_or(0, Vec::len), within);
        prop_assert!(within == every.len() || cheap.stop() == Some(Stop::CostLimit));
    }

    #[test]
    fn other_cost_types_and_wild_heuristics_find_the_same_paths(case in any_cases()) {
        let every = case.every_path(&[0]);
        let ties = BigUint::from(every.iter().filter(|path| path.0 == every[0].0).count());
        let count = |count: Option<BigUint>| count.unwrap_or_default() == ties;
        let wild = Search::new(&case).estimate(|&node| 50 * case.shares[node]).all_shortest().unwrap();
        prop_assert!(count(wild.solution().map(|all| all.count().clone())));

        let sevenths = |&node: &usize| case.weighted(node).into_iter().map(|(to, cost)| (to, f64::from(cost) / 7.0));
        let mut floats = search(0, sevenths, |node| case.is_goal(node));
        prop_assert!(count(floats.all_shortest().unwrap().solution().map(|all| all.count().clone())));
        let first = floats.k_shortest(5).unwrap().into_solution().unwrap_or_default();
        prop_assert!(first.iter().map(|path| (path.cost() * 7.0).round() as u32).eq(costs(&every).into_iter().take(5)));

        let paired = |&node: &usize| case.weighted(node).into_iter().map(|(to, cost)| (to, Pair(cost, 1)));
        let first = search(0, paired, |node| case.is_goal(node)).k_shortest(5).unwrap().into_solution().unwrap_or_default();
        let mut expected: Vec<_> = every.iter().map(|(cost, path)| Pair(*cost, path.len() - 1)).collect();
        expected.sort();
        prop_assert!(first.iter().map(Path::cost).eq(expected.into_iter().take(5)));
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "searches pass states so")]
fn around(&(x, y): &(i32, i32)) -> [(i32, i32); 4] {
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
}

#[test]
fn an_endless_plane_has_more_shortest_paths_than_128_bits_count() {
    let mut trip = (explore((0, 0), around).until(|&spot| spot == (100, 100)))
        .admissible(|&(x, y)| x.abs_diff(100) + y.abs_diff(100));
    let all = trip.all_shortest().unwrap().into_solution().unwrap();
    let binomial = (1..=100_u32).fold(BigUint::from(1_u8), |ways, n| ways * (100 + n) / n);
    assert_eq!((all.count(), all.states().len()), (&binomial, 101 * 101));
    let first = trip.k_shortest(30).unwrap().into_solution().unwrap();
    assert!(first.len() == 30 && first.iter().all(|path| path.cost() == 200));
}

/// Large enough for every size of table, and for successors to be looked up in batches.
#[test]
fn large_tours_agree_with_pathfinding() {
    const STATES: usize = 200_000;
    let ours = explore((0, 0), around).breadth_first().map(Result::unwrap);
    let theirs = peer::bfs_reach((0, 0), around);
    let with_distance = |spot: (i32, i32)| (spot, spot.0.unsigned_abs() + spot.1.unsigned_abs());
    assert!(ours.take(STATES).eq(theirs.map(with_distance).take(STATES)));

    let tolls = |&spot: &(i32, i32)| {
        let near = around(&spot)
            .into_iter()
            .filter(|&(x, y)| x.abs().max(y.abs()) < 200);
        near.map(|(x, y)| ((x, y), (x * x + 7 * y).rem_euclid(90)))
    };
    let theirs = peer::dijkstra_all(&(0, 0), tolls);
    for mut search in [explore((0, 0), tolls), explore((0, 0), tolls).short_steps()] {
        let ours = search.distances().unwrap();
        assert_eq!(ours.len(), theirs.len() + 1);
        assert!(
            theirs
                .iter()
                .all(|(spot, &(_, cost))| ours.cost(spot) == Some(cost))
        );
    }
}

#[test]
fn an_overflow_is_the_last_item_and_no_list_is_then_complete() {
    let narrow = || explore(0, |&n| [(n + 1, 100_u8)]).until(|&n| n == 9);
    for mut visits in [
        narrow().breadth_first(),
        narrow().depth_first(),
        narrow().cheapest_first(),
    ] {
        let items: Vec<_> = visits.by_ref().collect();
        assert_eq!(
            items,
            [
                Ok((0, 0)),
                Ok((1, 100)),
                Ok((2, 200)),
                Err(SearchError::Overflow)
            ]
        );
        assert!(!visits.is_complete() && !visits.into_reached().is_complete());
    }
    assert_eq!(narrow().distances().err(), Some(SearchError::Overflow));
    assert_eq!(narrow().all_shortest().err(), Some(SearchError::Overflow));
    assert_eq!(narrow().k_shortest(2).err(), Some(SearchError::Overflow));
}

#[test]
fn the_time_between_visits_does_not_count() {
    let budget = Budget::unlimited().time(std::time::Duration::from_secs(3600));
    let mut visits = explore(0, |&n| [n + 1]).budget(budget).depth_first();
    visits.nth(5);
    let spent = visits.stats().elapsed;
    std::thread::sleep(std::time::Duration::from_millis(2));
    assert_eq!(visits.stats().elapsed, spent);
}

#[test]
fn edges_count_against_the_memory_limit_when_no_state_is_new() {
    let mut dense = explore(0, |_| 0..3000)
        .until(|&n| n == 3000)
        .budget(Budget::unlimited().megabytes(4));
    let outcome = dense.k_shortest(2).unwrap();
    assert!(outcome.stop() == Some(Stop::MemoryLimit) && outcome.stats().expanded < 100);
}

#[test]
fn states_that_crowd_a_hash_table_are_all_found_again() {
    // Multiples of a Fibonacci number are the worst case of Fibonacci hashing.
    let reached = explore(0_u64, |&n| [n + 832_040])
        .max_cost(50_000)
        .distances()
        .unwrap();
    assert!((0..=50_000).all(|step| reached.cost(&(u64::from(step) * 832_040)) == Some(step)));
}
