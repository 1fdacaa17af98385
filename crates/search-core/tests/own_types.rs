//! Costs, closures, heuristics and observers of the caller's own making.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pathfinding::prelude as peer;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::heuristic::{Check, Estimate, Zero, check};
use search_core::{
    Algorithm, Budget, Cost, Guarantee, Heuristic, Observer, Pair, SearchError, SplitIdaStar,
    Status, Trace, Watch, explore, search, try_explore,
};

const OPTIMAL: [Algorithm; 4] = [
    Algorithm::UniformCost,
    Algorithm::AStar,
    Algorithm::IdaStar,
    Algorithm::Bidirectional,
];

/// Has only what `Cost` requires.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Toll(u32);

impl std::ops::Add for Toll {
    type Output = Self;

    fn add(self, _: Self) -> Self {
        unreachable!("a search checks every sum")
    }
}

impl Cost for Toll {
    const ZERO: Self = Self(0);
    const MAX: Self = Self(u32::MAX);

    fn checked_sum(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

/// From node 0 to node 1, every algorithm must agree with pathfinding. A cost of 9 is a `wall`, if the type has one.
fn agrees<C: Cost>(edges: &[(u8, u8, u32)], convert: impl Fn(u32) -> C, wall: Option<C>) {
    let open = || edges.iter().filter(|edge| edge.2 < 9 || wall.is_none());
    let to_goal = |node: u8| {
        let next = |&at: &u8| {
            open()
                .filter(move |edge| edge.0 == at)
                .map(|edge| (edge.1, edge.2))
        };
        peer::dijkstra(&node, next, |&at| at == 1).map(|(_, cost)| cost)
    };
    let cost = |cost| wall.filter(|_| cost == 9).unwrap_or(convert(cost));
    let forward = |&at: &u8| {
        edges
            .iter()
            .filter(move |edge| edge.0 == at)
            .map(|edge| (edge.1, cost(edge.2)))
    };
    let back = |&at: &u8| {
        edges
            .iter()
            .filter(move |edge| edge.1 == at)
            .map(|edge| (edge.0, cost(edge.2)))
    };
    let estimate = |&node: &u8| convert(to_goal(node).unwrap_or(5) * u32::from(node % 3) / 2);
    let optimum = to_goal(0).map(&convert);
    for &algorithm in Algorithm::ALL {
        let search = explore(0, forward)
            .both_ways([1], back)
            .admissible(estimate);
        let outcome = match search
            .transpositions(edges.len() % 2 * 8)
            .algorithm(algorithm)
            .run()
        {
            Err(SearchError::NotANumber) if C::ZERO.to_number().is_none() => continue,
            result => result.unwrap(),
        };
        assert_eq!(
            outcome.status() == Status::Unsolvable,
            optimum.is_none(),
            "{algorithm}"
        );
        assert!(
            optimum.is_none_or(|optimum| outcome.lower_bound() <= optimum),
            "{algorithm}"
        );
        if OPTIMAL.contains(&algorithm) || algorithm == Algorithm::AnytimeAStar {
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (optimum, optimum.is_some()),
                "{algorithm}"
            );
        }
    }
    let (mut problem, heuristic) = (
        search(0, forward, |&at| at == 1),
        Estimate::new(Guarantee::Admissible, estimate),
    );
    assert_eq!(
        check(problem.problem(), &heuristic, &Budget::unlimited()),
        Ok(Check::Holds)
    );
    assert_eq!(problem.distances().unwrap().cost(&1), optimum);
    assert_eq!(problem.all_shortest().unwrap().cost(), optimum);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn every_kind_of_cost_agrees_with_pathfinding(edges in vec((0..8_u8, 0..8_u8, 0..10_u32), 0..24)) {
        agrees(&edges, Toll, None);
        agrees(&edges, |cost| Duration::from_millis(cost.into()), None);
        agrees(&edges, f64::from, Some(f64::INFINITY));
        agrees(&edges, |cost| Pair(u128::from(cost) << 70, 0.0), Some(Pair(0, f32::INFINITY)));
    }
}

#[test]
fn wide_costs_are_exact_and_checked() {
    let huge = u128::MAX / 4;
    let steps = |&n: &u32| [(n + 1, huge), (n + 2, 2 * huge - 1)];
    assert_eq!(
        search(0, steps, |&n| n == 2).run().unwrap().cost(),
        Some(2 * huge - 1)
    );
    assert_eq!(
        search(0, steps, |&n| n == 9).run(),
        Err(SearchError::Overflow)
    );
    let spoiled = search(0, |&n| [(n + 1, Pair(1, f64::NAN))], |&n| n == 2).run();
    assert_eq!(spoiled, Err(SearchError::InvalidCost));

    let counting = search(
        0,
        |&n: &u32| [(n + 1, 1_u128 << 70), (n + 3, 2 << 70)],
        |&n| n == 10,
    );
    let meter = &mut Budget::unlimited().start();
    let split = SplitIdaStar::new(2).run(counting.problem(), &Zero, meter, &mut Watch::none());
    assert_eq!(split.unwrap().cost(), Some(7 << 70));
}

#[test]
fn a_failure_ends_every_search_at_once_and_comes_back_as_it_is() {
    #[derive(Debug, PartialEq)]
    struct Unreadable(u32);

    let failing = || {
        let mut has_failed = false;
        move |&n: &u32| {
            assert!(!has_failed, "it was called again");
            has_failed = n == 3;
            if has_failed {
                Err(Unreadable(n))
            } else {
                Ok([n + 1])
            }
        }
    };
    let counting = || try_explore(0, failing());
    for &algorithm in Algorithm::ALL {
        let search = counting().both_ways([50], |&n| [n - 1]);
        assert_eq!(
            search.algorithm(algorithm).try_run(),
            Err(Unreadable(3)),
            "{algorithm}"
        );
    }
    let back = try_explore(0, |&n| Ok([n + 1]))
        .try_both_ways([50], |_| Err::<[u32; 1], _>("lost"))
        .try_run();
    assert_eq!(back, Err("lost"));

    let failed = Some(SearchError::SuccessorsFailed);
    assert_eq!(counting().distances().err(), failed);
    assert_eq!(counting().until(|&n| n == 9).all_shortest().err(), failed);
    assert_eq!(counting().until(|&n| n == 9).k_shortest(2).err(), failed);
    let mut visits = counting().breadth_first();
    assert_eq!(visits.by_ref().last().unwrap().err(), failed);
    assert_eq!(visits.problem().take_error(), Some(Unreadable(3)));
}

#[test]
fn successors_may_keep_a_cache() {
    let mut cache = BTreeMap::new();
    let cached = |&n: &u32| cache.entry(n).or_insert_with(|| vec![n + 1, n * 2]).clone();
    let mut search = explore(1, cached).until(|&n| n == 12);
    assert_eq!(search.run().unwrap().cost(), Some(4));
    assert_eq!(cache[&6], [7, 12]);
}

#[test]
fn heuristics_and_observers_may_be_behind_pointers() {
    let left = Estimate::new(Guarantee::Admissible, |&n: &u32| 5 - n);
    let counting = || search(0, |&n: &u32| [(n + 1, 1_u32)], |&n| n == 5);
    let boxed: Box<dyn Heuristic<u32>> = Box::new(left);
    let shared: Arc<dyn Heuristic<u32>> = Arc::new(left);
    let trace = Arc::new(Mutex::new(Trace::new(20)));
    let observer: Box<dyn Observer<u32>> = Box::new(Arc::clone(&trace));
    let bounds = [
        counting().heuristic(boxed).observe(observer).so_far(),
        counting().heuristic(Arc::clone(&shared)).so_far(),
    ];
    assert_eq!(bounds.map(|outcome| outcome.unwrap().lower_bound()), [5, 5]);
    let observer: Box<dyn Observer<u32>> = Box::new(Arc::clone(&trace));
    assert!(
        counting()
            .heuristic(shared)
            .observe(observer)
            .run()
            .unwrap()
            .is_optimal()
    );
    assert_eq!(trace.lock().unwrap().states().count(), 5);
}

#[test]
fn a_pair_keeps_its_order_when_a_bound_overflows_and_its_ties_when_floats_round() {
    let roads = |&at: &u8| match at {
        0 => vec![(1, Pair(1_u32, 200_u8)), (3, Pair(9, 0))],
        _ => vec![(3, Pair(1, 0))],
    };
    let mut trip =
        search(0, roads, |&at| at == 3).admissible(|&at| Pair(0, 100 * u8::from(at == 1)));
    assert_eq!(trip.run().unwrap().cost(), Some(Pair(2, 200)));

    let steps = |&(x, y): &(u8, u8)| {
        [
            ((x + 1, y), Pair(1.0, 0)),
            ((x + 1, y + 1), Pair(2_f64.sqrt(), 0)),
        ]
    };
    let all = search((0, 0), steps, |&at| at == (30, 10))
        .all_shortest()
        .unwrap();
    assert_eq!(all.solution().unwrap().count(), &30_045_015_u32.into());
}
