use std::collections::BTreeSet;

use akari::{
    Algorithm, BigUint, Budget, Generator, Grade, Order, Puzzle, Solver, Status, Stop, Uniqueness,
};
use proptest::prelude::*;

use crate::support::{brute_force, config, puzzles};

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_solver_agrees_with_brute_force(puzzle in puzzles(5, 5)) {
        let expected = brute_force(&puzzle);
        for &algorithm in Algorithm::ALL {
            for &order in Order::ALL {
                let solver = Solver::new().algorithm(algorithm).ordering(order);
                let outcome = solver.budget(Budget::unlimited()).solve(&puzzle);
                prop_assert_eq!(outcome.status() == Status::Unsolvable, expected.is_empty());
                prop_assert!(outcome.solution().is_none_or(|s| expected.contains(&s.bulbs().to_vec())));
            }
        }
        if let Some(solution) = akari::solve(&puzzle).solution() {
            prop_assert_eq!(solution.is_unique(), expected.len() == 1);
            if let Uniqueness::Several { differs_at, other, .. } = solution.uniqueness() {
                prop_assert!(expected.contains(other));
                prop_assert!(solution.bulbs().contains(differs_at) && !other.contains(differs_at));
            }
        }
        let count = Solver::new().count(&puzzle).into_solution().unwrap_or_default();
        prop_assert_eq!(count, expected.len().into());
        let mut listed: Vec<_> = Solver::new().solutions(&puzzle).map(Result::unwrap).collect();
        listed.sort();
        prop_assert_eq!(listed, expected);
    }
}

/// Boards large enough for long searches, on which the matchings and the counter's memory matter.
#[test]
fn counting_and_listing_agree_on_loosened_puzzles() {
    for seed in 0..60 {
        let generator = Generator::new()
            .size(8, 9)
            .wall_percent(15)
            .grade(Grade::Easy);
        let puzzle = generator.seed(seed).generate().unwrap();
        let loose = puzzle.with_clues(|cell| (cell.row + cell.column) % 3 > 0);
        let count = Solver::new().count(&loose).into_solution().unwrap();
        if count < 3000u32.into() {
            let listed = Solver::new()
                .solutions(&loose)
                .map(|bulbs| loose.check(&bulbs.unwrap()).unwrap());
            assert_eq!(count, listed.count().into(), "{loose}");
        }
    }
}

fn empty(rows: usize, columns: usize) -> Puzzle {
    Puzzle::new(rows, columns, vec![akari::Tile::White; rows * columns]).unwrap()
}

#[test]
fn counts_pass_128_bits() {
    let rooms: Puzzle = format!("{}\n", "___W".repeat(60))
        .repeat(3)
        .parse()
        .unwrap();
    assert_eq!(
        Solver::new().count(&rooms).into_solution(),
        Some(BigUint::from(6u32).pow(60))
    );
}

#[test]
fn the_orderings_differ() {
    let puzzles: Vec<_> = (0..20)
        .map(|seed| Generator::new().size(7, 7).seed(seed).generate().unwrap())
        .collect();
    for algorithm in [Algorithm::Backtracking, Algorithm::ForwardChecking] {
        let nodes = |&order: &Order| -> Vec<u64> {
            let solver = Solver::new().algorithm(algorithm).ordering(order);
            puzzles
                .iter()
                .map(|puzzle| solver.solve(puzzle).stats().expanded)
                .collect()
        };
        assert_eq!(
            Order::ALL.iter().map(nodes).collect::<BTreeSet<_>>().len(),
            4
        );
    }
}

#[test]
fn forward_checking_needs_no_node_for_an_easy_puzzle() {
    let puzzle = Generator::new().grade(Grade::Easy).generate().unwrap();
    let outcome = Solver::new()
        .algorithm(Algorithm::ForwardChecking)
        .solve(&puzzle);
    assert_eq!(
        (outcome.status(), outcome.stats().expanded),
        (Status::Solved, 0)
    );
}

/// Boards on which 30 rows, or 30 pairs of rows, need a bulb from 29 columns.
fn pigeonholes() -> [Puzzle; 2] {
    let line = |start: &str| format!("{start}{}\n", "_".repeat(29));
    [&["WW", "0_"][..], &["__", "10", "__", "WW"]].map(|starts| {
        starts
            .iter()
            .map(|s| line(s))
            .collect::<String>()
            .repeat(30)
            .parse()
            .unwrap()
    })
}

#[test]
fn matching_refutes_pigeonholes() {
    for puzzle in pigeonholes() {
        let outcome = Solver::new()
            .budget(Budget::unlimited().nodes(5000))
            .solve(&puzzle);
        assert_eq!(outcome.status(), Status::Unsolvable);
    }
}

#[test]
fn limits_stop_every_search() {
    let [pigeonhole, _] = pigeonholes();
    let outcome = Solver::new()
        .algorithm(Algorithm::Backtracking)
        .solve(&pigeonhole);
    assert_eq!(
        (outcome.stop(), outcome.stats().expanded),
        (Some(Stop::NodeLimit), 100_000)
    );

    let solver = Solver::new().budget(Budget::unlimited().nodes(3));
    assert_eq!(
        solver.solve(&empty(9, 9)).status(),
        Status::Stopped(Stop::NodeLimit)
    );
    assert_eq!(solver.count(&empty(9, 9)).stop(), Some(Stop::NodeLimit));
    assert_eq!(
        solver.solutions(&empty(9, 9)).collect::<Vec<_>>(),
        [Err(Stop::NodeLimit)]
    );
    let solver = Solver::new().budget(Budget::unlimited().megabytes(1));
    assert_eq!(
        solver.solve(&empty(200, 200)).stop(),
        Some(Stop::MemoryLimit)
    );
}

#[test]
fn thousands_of_decisions_need_no_deep_stack() {
    let rows = format!("{}\n{}\n", "___W".repeat(50), "W".repeat(200)).repeat(100);
    let puzzle: Puzzle = rows.parse().unwrap();
    let solve_all = move || {
        for &algorithm in Algorithm::ALL {
            let outcome = Solver::new().algorithm(algorithm).solve(&puzzle);
            puzzle.check(outcome.solution().unwrap().bulbs()).unwrap();
            assert!(outcome.stats().expanded >= 5000);
        }
    };
    let thread = std::thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(solve_all);
    thread.unwrap().join().unwrap();
}

#[test]
fn the_types_cross_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(
        Solver,
        Generator,
        akari::Position,
        akari::solve::Solutions,
        akari::hint::Hints,
    )>();
}
