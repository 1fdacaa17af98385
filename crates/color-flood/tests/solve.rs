//! The solvers against brute force, and under small budgets.

use std::collections::HashSet;

use color_flood::generate::GenerateError;
use color_flood::solve::Algorithm;
use color_flood::{
    Budget, CancelToken, Cell, Generator, MoveError, Position, Puzzle, Solver, Status, Stop, draw,
    solve,
};
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn random(rows: usize, columns: usize, colors: u8, seed: u64) -> Puzzle {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let cells: Vec<u8> = (0..rows * columns)
        .map(|_| rng.random_range(0..colors))
        .collect();
    let start = Cell::new(rng.random_range(0..rows), rng.random_range(0..columns));
    Puzzle::new(cells.chunks(columns))
        .unwrap()
        .with_start(start)
        .unwrap()
}

/// Breadth-first search by the rules alone.
fn fewest_moves(puzzle: &Puzzle) -> u32 {
    let (mut layer, mut seen) = (vec![Position::new(puzzle)], HashSet::new());
    let mut moves = 0;
    while !layer.iter().any(Position::is_solved) {
        let mut next = Vec::new();
        for position in &layer {
            for color in puzzle.distinct_colors() {
                let mut child = position.clone();
                if child.apply(color).is_ok() && seen.insert(child.current().colors().to_vec()) {
                    next.push(child);
                }
            }
        }
        (layer, moves) = (next, moves + 1);
    }
    moves
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn every_algorithm_agrees_with_brute_force(rows in 1usize..7, columns in 1usize..7, colors in 1u8..6, seed: u64) {
        let puzzle = random(rows, columns, colors, seed);
        let fewest = fewest_moves(&puzzle);
        for &algorithm in Algorithm::ALL {
            let solver = Solver::new().algorithm(algorithm).width(2);
            let outcome = solver.solve(&puzzle);
            puzzle.check(outcome.solution().unwrap())?;
            prop_assert!(outcome.lower_bound() <= fewest && Some(fewest) <= outcome.cost());
            if matches!(algorithm, Algorithm::Layered | Algorithm::AStar) {
                prop_assert!(outcome.is_optimal());
                let enough = solver.within(&puzzle, fewest);
                prop_assert_eq!(enough.cost(), Some(fewest));
                if let Some(fewer) = fewest.checked_sub(1) {
                    prop_assert_eq!(solver.within(&puzzle, fewer).status(), Status::Unsolvable);
                }
            }
        }
    }
}

#[test]
fn the_layered_search_agrees_with_astar_on_boards_of_every_width_of_set() {
    let shapes = [
        (12, 12, 6),
        (7, 7, 36),
        (9, 9, 12),
        (18, 18, 4),
        (26, 26, 3),
        (3, 150, 3),
        (2, 700, 3),
        (1, 2000, 3),
    ];
    for (seed, (rows, columns, colors)) in (0..).zip(shapes) {
        let puzzle = random(rows, columns, colors, seed)
            .with_start(Cell::new(0, 0))
            .unwrap();
        let (ours, astar) = (
            solve(&puzzle),
            Solver::new().algorithm(Algorithm::AStar).solve(&puzzle),
        );
        puzzle.check(ours.solution().unwrap()).unwrap();
        assert!(ours.is_optimal() && astar.is_optimal(), "{rows}x{columns}");
        assert_eq!(ours.cost(), astar.cost(), "{rows}x{columns}");
    }
}

#[test]
fn any_budget_gives_an_answer_and_a_true_bound() {
    let puzzle = random(17, 17, 6, 3);
    let fewest = solve(&puzzle).cost().unwrap();
    let canceled = CancelToken::new();
    canceled.cancel();
    for (budget, stop) in [
        (Budget::unlimited().nodes(0), Stop::NodeLimit),
        (Budget::unlimited().nodes(500), Stop::NodeLimit),
        (Budget::unlimited().megabytes(0), Stop::MemoryLimit),
        (Budget::unlimited().cancel_with(&canceled), Stop::Canceled),
    ] {
        let solver = Solver::new().budget(budget);
        let outcome = solver.solve(&puzzle);
        puzzle.check(outcome.solution().unwrap()).unwrap();
        assert!(outcome.lower_bound() <= fewest && !outcome.is_optimal());
        assert_eq!(outcome.stop(), Some(stop));
        assert_eq!(
            solver.within(&puzzle, fewest - 1).status(),
            Status::Stopped(stop)
        );
    }
}

#[test]
fn a_board_too_hard_to_prove_ends_at_the_memory_limit() {
    let puzzle = random(30, 30, 7, 1);
    let outcome = Solver::new()
        .budget(Budget::unlimited().megabytes(1))
        .solve(&puzzle);
    puzzle.check(outcome.solution().unwrap()).unwrap();
    assert_eq!(outcome.stop(), Some(Stop::MemoryLimit));
}

#[test]
fn following_hints_wins_whatever_the_budget() {
    let puzzle = random(10, 10, 6, 5);
    let starved = Solver::new()
        .algorithm(Algorithm::AStar)
        .budget(Budget::unlimited().nodes(1));
    let lengths = [Solver::new(), starved].map(|solver| {
        let mut position = Position::new(&puzzle);
        while let Some(hint) = solver.hint(&position) {
            let before = position.flooded();
            position.apply(hint.step).unwrap();
            assert_eq!(position.flooded() - before, hint.gains);
        }
        assert!(position.is_solved());
        position.moves().len() as u32
    });
    assert_eq!(Some(lengths[0]), solve(&puzzle).cost());
}

#[test]
fn generated_boards_have_every_color_and_a_true_limit() {
    let generator = Generator::new().size(4, 5).colors(7).spare_moves(1).seed(9);
    let puzzle = generator.generate().unwrap();
    assert_eq!(puzzle.distinct_colors().len(), 7);
    assert_eq!(puzzle.move_limit(), Some(fewest_moves(&puzzle) + 1));
    assert_eq!(generator.generate().unwrap(), puzzle);
    assert_ne!(generator.clone().seed(10).generate().unwrap(), puzzle);
    assert_eq!(
        generator.colors(21).generate(),
        Err(GenerateError::Colors(21))
    );
    let starved = Generator::new().budget(Budget::unlimited().nodes(5));
    assert_eq!(
        starved.generate(),
        Err(GenerateError::Stopped(Stop::NodeLimit))
    );
}

#[test]
fn wrong_answers_are_refused() {
    let puzzle = Puzzle::new([[0, 1], [1, 2]]).unwrap();
    assert_eq!(puzzle.check(&[1]), Err(MoveError::Unfinished { cells: 1 }));
    assert_eq!(
        puzzle.check(&[1, 1]),
        Err(MoveError::SameColor {
            number: 2,
            color: 1
        })
    );
    assert_eq!(
        puzzle.check(&[36]),
        Err(MoveError::NoSuchColor {
            number: 1,
            color: 36
        })
    );
    assert!(draw::steps(&puzzle, &[0], "").is_err());
}
