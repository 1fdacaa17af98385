//! Limits, errors and observers, under every algorithm.

use std::time::Duration;

use search_core::heuristic::{Check, Estimate, check};
use search_core::{
    Algorithm, Budget, CancelToken, Guarantee, InPlace, Observer, Problem, Reversible, Search,
    SearchError, Status, Stop, explore, search,
};

/// From 0 to a number, by the given steps up.
struct Climb(u64, &'static [u64]);

impl Problem for Climb {
    type State = u64;
    type Move = u64;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    fn is_goal(&self, &height: &u64) -> bool {
        height == self.0
    }

    fn successors(&self, &height: &u64, mut emit: impl FnMut(u64, u64, u64)) {
        self.1.iter().for_each(|&step| emit(step, height + step, 1));
    }
}

impl Reversible for Climb {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [self.0]
    }

    fn predecessors(&self, &height: &u64, mut emit: impl FnMut(u64, u64)) {
        self.1
            .iter()
            .filter_map(|&step| height.checked_sub(step))
            .for_each(|lower| emit(lower, 1));
    }
}

impl InPlace for Climb {
    type Undo = u64;
    type Moves = std::iter::Copied<std::slice::Iter<'static, u64>>;

    fn moves(&self, _height: &u64, _last: Option<&u64>) -> Self::Moves {
        self.1.iter().copied()
    }

    fn make(&self, height: &mut u64, &step: &u64) -> (u64, u64) {
        *height += step;
        (1, step)
    }

    fn undo(&self, height: &mut u64, step: u64) {
        *height -= step;
    }
}

fn climb(goal: u64, algorithm: Algorithm) -> Search<Climb, Estimate<impl Fn(&u64) -> u64>> {
    let search =
        Search::new(Climb(goal, &[1])).admissible(move |&height| goal.saturating_sub(height));
    search.reversible().algorithm(algorithm)
}

/// Iterative deepening takes time quadratic in the depth.
fn all_that_go_deep() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL
        .iter()
        .copied()
        .filter(|&algorithm| algorithm != Algorithm::IterativeDeepening)
}

#[test]
fn no_depth_overflows_the_stack() {
    for algorithm in all_that_go_deep() {
        assert_eq!(
            climb(300_000, algorithm).run().unwrap().cost(),
            Some(300_000)
        );
    }
    let outcome = climb(300_000, Algorithm::IdaStar).in_place().run().unwrap();
    assert_eq!(outcome.solution().unwrap().moves().len(), 300_000);
}

#[test]
fn a_node_limit_is_exact_and_leaves_the_nearest_path() {
    for &algorithm in Algorithm::ALL {
        let outcome = climb(1000, algorithm)
            .budget(Budget::unlimited().nodes(50))
            .run()
            .unwrap();
        assert_eq!(
            (outcome.status(), outcome.stats().expanded),
            (Status::Stopped(Stop::NodeLimit), 50)
        );
        let reached = match algorithm {
            Algorithm::IterativeDeepening => 8,
            // With no estimate of its own, the backward half has the lower priorities and takes every node.
            Algorithm::Bidirectional => 0,
            _ => 50,
        };
        assert_eq!(outcome.partial().unwrap().cost(), reached, "{algorithm}");
    }
}

#[test]
fn a_memory_limit_stops_a_search_and_a_greater_one_lets_it_go_on() {
    for algorithm in all_that_go_deep() {
        let mut search = climb(200_000, algorithm).budget(Budget::unlimited().megabytes(1));
        let outcome = search.run().unwrap();
        assert_eq!(
            outcome.status(),
            Status::Stopped(Stop::MemoryLimit),
            "{algorithm}"
        );
        assert!(
            outcome.stats().peak_bytes >= 1 << 19,
            "{algorithm} stopped with half of its memory unused"
        );
        assert_eq!(
            search.budget(Budget::unlimited()).run().unwrap().cost(),
            Some(200_000)
        );
    }
}

#[test]
fn the_memory_limit_holds_within_one_expansion() {
    let fan = search(
        0,
        |&n| {
            (1..500_000_u32)
                .take_while(move |_| n == 0)
                .map(|next| (next, 1))
        },
        |&n| n == 499_999,
    );
    let mut fan = fan.budget(Budget::unlimited().megabytes(1));
    let outcome = fan.run().unwrap();
    assert_eq!(
        (outcome.stop(), outcome.stats().expanded),
        (Some(Stop::MemoryLimit), 1)
    );
    assert_eq!(
        fan.budget(Budget::unlimited()).run().unwrap().cost(),
        Some(1)
    );
}

#[test]
fn time_and_canceling_stop_an_endless_search() {
    for &algorithm in Algorithm::ALL {
        let endless = |budget| climb(u64::MAX / 4, algorithm).budget(budget);
        let timed = endless(Budget::unlimited().time(Duration::from_millis(2)))
            .run()
            .unwrap();
        assert_eq!(timed.stop(), Some(Stop::TimeLimit));

        let token = CancelToken::new();
        let mut search = endless(Budget::unlimited().cancel_with(&token));
        assert_eq!(search.step(100), Ok(None));
        let running = std::thread::spawn(move || search.run().unwrap());
        token.cancel();
        assert_eq!(running.join().unwrap().stop(), Some(Stop::Canceled));
    }
}

#[test]
fn a_bad_cost_is_an_error_under_every_algorithm() {
    for &algorithm in Algorithm::ALL
        .iter()
        .filter(|&&algorithm| algorithm != Algorithm::Bidirectional)
    {
        let mut narrow = search(0, |&n| [(n + 1, 100_u8)], |&n| n == 3).algorithm(algorithm);
        assert_eq!(narrow.run(), Err(SearchError::Overflow));
        assert_eq!(narrow.run(), Err(SearchError::Overflow));

        let run = |cost: f64, estimate: f64| {
            let search = search(0, |&n| [(n + 1, cost)], |&n| n == 3).estimate(|_| estimate);
            search.algorithm(algorithm).run().err()
        };
        for cost in [f64::NAN, -1.0, f64::NEG_INFINITY] {
            assert_eq!(run(cost, 0.0), Some(SearchError::InvalidCost));
        }
        assert_eq!(run(f64::MAX, 0.0), Some(SearchError::Overflow));
        assert_eq!(run(1.0, f64::NAN), Some(SearchError::InvalidEstimate));
        assert_eq!(run(-0.0, -0.0), None);
        assert_eq!(run(f64::INFINITY, 0.0), None);
        assert_eq!(
            search(0, |&n| [(n + 1, -1)], |&n| n == 3)
                .algorithm(algorithm)
                .run(),
            Err(SearchError::InvalidCost)
        );
    }
}

#[test]
fn bad_settings_are_errors() {
    let one_way = Search::new(Climb(3, &[1]))
        .algorithm(Algorithm::Bidirectional)
        .run();
    assert_eq!(one_way, Err(SearchError::NotReversible));
    assert_eq!(
        climb(3, Algorithm::WeightedAStar).weight(0.5).run(),
        Err(SearchError::InvalidWeight)
    );
}

#[derive(Default)]
struct Log {
    expanded: Vec<u64>,
    generated: u64,
    solved: Vec<u64>,
}

impl Observer<u64, u64> for Log {
    fn expanded(&mut self, &state: &u64, _cost: u64) {
        self.expanded.push(state);
    }

    fn generated(&mut self, _state: &u64, _cost: u64) {
        self.generated += 1;
    }

    fn solved(&mut self, _state: &u64, cost: u64) {
        self.solved.push(cost);
    }
}

#[test]
fn an_observer_sees_what_the_statistics_count() {
    for &algorithm in Algorithm::ALL {
        let mut log = Log::default();
        let search = Search::new(Climb(12, &[1, 2]))
            .max_cost(20)
            .reversible()
            .algorithm(algorithm);
        let outcome = search.observe(&mut log).run().unwrap();
        assert_eq!(
            (log.expanded.len() as u64, log.generated),
            (outcome.stats().expanded, outcome.stats().generated)
        );
        assert_eq!(log.solved.last().copied(), outcome.cost());
    }
}

#[test]
fn depth_first_search_tries_the_first_successor_first() {
    let mut log = Log::default();
    let _ = Search::new(Climb(6, &[2, 1]))
        .algorithm(Algorithm::Dfs)
        .observe(&mut log)
        .run();
    assert_eq!(log.expanded, [0, 2, 4]);
}

#[test]
fn anytime_a_star_improves_on_its_first_path() {
    let edges = |&n: &u64| {
        if n == 0 {
            vec![(2, 10), (1, 1)]
        } else {
            vec![(2, 5_u64)]
        }
    };
    let mut log = Log::default();
    let search = search(0, edges, |&n| n == 2).admissible(|&n| if n == 1 { 5 } else { 0 });
    let outcome = search
        .algorithm(Algorithm::AnytimeAStar)
        .weight(3.0)
        .observe(&mut log)
        .run()
        .unwrap();
    assert_eq!((log.solved, outcome.is_optimal()), (vec![10, 6], true));
}

#[test]
fn check_finds_a_move_that_breaks_consistency() {
    let line = search(0, |&n: &u32| (n < 3).then_some((n + 1, 1)), |&n| n == 3);
    let jumpy = |guarantee| Estimate::new(guarantee, |&n: &u32| if n == 0 { 3 } else { 0 });
    let found = |guarantee| check(line.problem(), &jumpy(guarantee), &Budget::unlimited()).unwrap();
    assert_eq!(found(Guarantee::Admissible), Check::Holds);
    assert_eq!(
        found(Guarantee::Consistent),
        Check::Inconsistent {
            from: 0,
            to: 1,
            cost: 1
        }
    );
}

#[test]
fn a_goal_that_is_walled_in_gives_the_path_that_gets_nearest() {
    let steps = |&(x, y): &(i32, i32)| {
        let next = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
        next.filter(|&(x, y)| (0..3).contains(&x) && (0..3).contains(&y))
    };
    for &algorithm in Algorithm::ALL
        .iter()
        .filter(|&&algorithm| algorithm != Algorithm::Bidirectional)
    {
        let mut trip = (explore((0, 0), steps).until(|&spot| spot == (6, 1)))
            .admissible(|&(x, y)| x.abs_diff(6) + y.abs_diff(1))
            .algorithm(algorithm);
        let outcome = trip.run().unwrap();
        assert_eq!(outcome.status(), Status::Unsolvable, "{algorithm}");
        assert_eq!(
            outcome.partial().unwrap().states().last(),
            Some(&(2, 1)),
            "{algorithm}"
        );
        assert_eq!(trip.k_shortest(2).unwrap().partial().unwrap()[0].cost(), 3);
    }
}

#[test]
fn short_steps_find_the_same_costs() {
    for algorithm in all_that_go_deep() {
        let usual = climb(20_000, algorithm).run().unwrap();
        let mut search = climb(20_000, algorithm).short_steps();
        while search.step(100).unwrap().is_none() {}
        assert_eq!(search.run().unwrap().cost(), usual.cost(), "{algorithm}");
    }
}
