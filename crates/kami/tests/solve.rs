//! The solvers against brute force, and under budgets.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kami::solve::{Algorithm, Heuristic, Ordering, TieBreak};
use kami::{Budget, CancelToken, Generator, Move, Position, Puzzle, Solver, Status, Stop};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Breadth-first search over whole boards, by the rules alone.
fn brute_force(puzzle: &Puzzle) -> u32 {
    let mut seen = HashSet::new();
    let mut layer = vec![Position::new(puzzle)];
    let mut depth = 0;
    while !layer.iter().any(Position::is_solved) {
        let mut next = Vec::new();
        for mut position in layer {
            for region in 0..puzzle.colors().len() {
                for color in puzzle.distinct_colors() {
                    if position.apply(Move { region, color }).is_ok() {
                        if seen.insert(position.current().colors().to_vec()) {
                            next.push(position.clone());
                        }
                        position.undo();
                    }
                }
            }
        }
        (layer, depth) = (next, depth + 1);
    }
    depth
}

/// A tree with some edges cut, which makes islands, and some added.
fn graphs(most_regions: usize) -> impl Strategy<Value = Puzzle> {
    let region = (0..4_usize, 0..3_usize, proptest::bool::weighted(0.88));
    (
        vec(region, 1..=most_regions),
        vec([0..64_usize, 0..64], 0..4),
    )
        .prop_map(|(regions, extra)| {
            let links = regions.iter().enumerate().filter(|(_, region)| region.2);
            let tree = links.map(|(number, region)| [number, number.saturating_sub(1 + region.1)]);
            let extra = extra.iter().map(|edge| edge.map(|end| end % regions.len()));
            // Colors need not be numbered from 0.
            Puzzle::new(
                regions.iter().map(|region| 3 * region.0 + 1),
                tree.chain(extra),
            )
            .unwrap()
        })
}

fn path(colors: &str) -> Puzzle {
    let edges = (1..colors.len()).map(|region| [region - 1, region]);
    Puzzle::new(
        colors.bytes().map(|letter| usize::from(letter - b'a')),
        edges,
    )
    .unwrap()
}

/// A square of cells in colors that have no pattern.
fn scrambled(side: usize, colors: usize) -> Puzzle {
    let color = |cell: usize| (cell * cell * 31 + cell * 7) / 11 % colors;
    let down = (side..side * side).map(|cell| [cell - side, cell]);
    let across = (0..side * side)
        .filter(|cell| cell % side > 0)
        .map(|cell| [cell - 1, cell]);
    Puzzle::new((0..side * side).map(color), down.chain(across)).unwrap()
}

fn proven(puzzle: &Puzzle) -> u32 {
    let outcome = kami::solve(puzzle);
    let moves = outcome.solution().unwrap();
    puzzle.check(moves).unwrap();
    assert!(outcome.is_optimal());
    assert_eq!(outcome.lower_bound() as usize, moves.len());
    outcome.lower_bound()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(cases)
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_default_solver_equals_brute_force(puzzle in graphs(10)) {
        prop_assert_eq!(proven(&puzzle), brute_force(&puzzle));
    }

    #[test]
    fn a_short_budget_gives_a_valid_answer_and_a_true_bound(puzzle in graphs(30), nodes in 0..300_u64) {
        let outcome = Solver::new().budget(Budget::unlimited().nodes(nodes)).solve(&puzzle);
        let moves = outcome.solution().unwrap();
        prop_assert_eq!(puzzle.check(moves), Ok(()));
        prop_assert_eq!(outcome.cost(), Some(moves.len() as u32));
        prop_assert!(outcome.lower_bound() <= proven(&puzzle));
        prop_assert!(outcome.stats().expanded <= nodes);
        prop_assert_eq!(outcome.stop().is_none(), outcome.is_optimal());
    }

    #[test]
    fn following_hints_wins_on_any_budget(puzzle in graphs(20), nodes in 0..100_u64) {
        let optimum = proven(&puzzle) as usize;
        for (budget, most) in [
            (Budget::unlimited(), optimum),
            (Budget::unlimited().nodes(nodes), 2 * puzzle.colors().len()),
            (Budget::unlimited().time(Duration::ZERO), 2 * puzzle.colors().len()),
        ] {
            let (solver, mut position) = (Solver::new().budget(budget), Position::new(&puzzle));
            while let Some(hint) = solver.hint(&position) {
                prop_assert_eq!(position.apply(hint.step), Ok(()));
                prop_assert!(position.moves().len() <= most);
            }
            prop_assert!(position.is_solved());
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Whole-board A* shares nothing with the blob search, and reaches past brute force.
    #[test]
    fn the_default_solver_equals_a_star(puzzle in graphs(16)) {
        let solver = Solver::new().algorithm(Algorithm::AStar).heuristic(Heuristic::ColorCount);
        let outcome = solver.budget(Budget::unlimited().nodes(5000)).solve(&puzzle);
        let optimum = proven(&puzzle);
        prop_assert!(outcome.lower_bound() <= optimum);
        prop_assert!(outcome.cost().is_none_or(|cost| cost == optimum));
    }

    #[test]
    fn the_textbook_algorithms_claim_only_what_is_true(puzzle in graphs(7), limit in proptest::option::of(0..6_u32)) {
        let optimum = brute_force(&puzzle);
        let puzzle = puzzle.with_move_limit(limit);
        for algorithm in [Algorithm::Dfs, Algorithm::UniformCost, Algorithm::AStar] {
            for (&ordering, &ties) in Ordering::ALL.iter().zip(TieBreak::ALL.iter().cycle()) {
                for &heuristic in Heuristic::ALL {
                    let solver = Solver::new().algorithm(algorithm).heuristic(heuristic).ordering(ordering);
                    let outcome = solver.tie_break(ties).solve(&puzzle);
                    prop_assert_eq!(puzzle.check(outcome.solution().unwrap()), Ok(()));
                    prop_assert!(outcome.lower_bound() <= optimum);
                    if algorithm != Algorithm::Dfs && heuristic == Heuristic::ColorCount {
                        prop_assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(optimum), true));
                    }
                }
            }
        }
    }
}

#[test]
fn the_origin_may_move() {
    assert_eq!(proven(&path("abaca")), 2);
}

#[test]
fn islands_end_in_the_color_that_suits_them_all() {
    assert_eq!(
        proven(&Puzzle::new([0, 1, 1, 2], [[0, 1], [2, 3]]).unwrap()),
        2
    );
    assert_eq!(proven(&Puzzle::new([0, 1, 2, 2], []).unwrap()), 2);
}

#[test]
fn color_distance_never_claims_a_proof() {
    let puzzle = path("abcbacbca");
    assert_eq!(proven(&puzzle), 4);
    for puzzle in [puzzle.clone().with_move_limit(4), puzzle] {
        let outcome = Solver::new().algorithm(Algorithm::AStar).solve(&puzzle);
        puzzle.check(outcome.solution().unwrap()).unwrap();
        assert_eq!((outcome.lower_bound(), outcome.is_optimal()), (2, false));
    }
}

#[test]
fn orderings_and_tie_breaks_change_the_work() {
    let boards: Vec<_> = (0..6)
        .map(|seed| Generator::new().moves(6).seed(seed).generate().unwrap())
        .collect();
    let work = |solver: Solver| -> Vec<u64> {
        let solver = solver.budget(Budget::unlimited().nodes(200));
        boards
            .iter()
            .map(|board| solver.solve(board).stats().generated)
            .collect()
    };
    let dfs = |&ordering| work(Solver::new().algorithm(Algorithm::Dfs).ordering(ordering));
    assert_eq!(
        Ordering::ALL.iter().map(dfs).collect::<HashSet<_>>().len(),
        Ordering::ALL.len()
    );
    let astar = |ties| work(Solver::new().algorithm(Algorithm::AStar).tie_break(ties));
    assert_ne!(astar(TieBreak::DeepestLifo), astar(TieBreak::DeepestFifo));
}

#[test]
fn every_width_of_set_gives_the_same_proof() {
    for arms in [10, 20, 40, 70, 120, 200] {
        // Each arm of the star is b c a c: too long for the greedy rule's bound to settle it.
        let colors = std::iter::once(0).chain((0..arms).flat_map(|_| [1, 2, 0, 2]));
        let edges =
            (1..=4 * arms).map(|region| [if region % 4 == 1 { 0 } else { region - 1 }, region]);
        let tail = [[4 * arms, 4 * arms + 1]];
        assert_eq!(
            proven(&Puzzle::new(colors.chain([1]), edges.chain(tail)).unwrap()),
            5
        );
    }
}

#[test]
fn a_graph_too_large_for_the_tables_still_gets_an_answer() {
    let puzzle = scrambled(120, 5);
    let outcome = Solver::new()
        .budget(Budget::unlimited().megabytes(32))
        .solve(&puzzle);
    puzzle.check(outcome.solution().unwrap()).unwrap();
    assert_eq!(outcome.stop(), Some(Stop::MemoryLimit));
}

#[test]
fn a_deadline_within_an_expansion_stops_the_textbook_algorithms() {
    let solver = Solver::new().budget(Budget::unlimited().time(Duration::from_millis(50)));
    for &heuristic in Heuristic::ALL {
        for algorithm in [Algorithm::UniformCost, Algorithm::AStar] {
            let outcome = solver
                .clone()
                .algorithm(algorithm)
                .heuristic(heuristic)
                .solve(&scrambled(40, 5));
            assert_eq!(outcome.status(), Status::Stopped(Stop::TimeLimit));
        }
    }
}

#[test]
fn the_memory_limit_leaves_an_answer() {
    let outcome = Solver::new()
        .budget(Budget::unlimited().megabytes(2))
        .solve(&scrambled(13, 5));
    assert_eq!(
        (outcome.status(), outcome.stop()),
        (Status::Solved, Some(Stop::MemoryLimit))
    );
}

#[test]
fn progress_is_reported_and_canceling_keeps_the_best_so_far() {
    let (token, seen) = (CancelToken::new(), Arc::new(Mutex::new(Vec::new())));
    let (handle, log) = (token.clone(), Arc::clone(&seen));
    let budget = Budget::unlimited()
        .cancel_with(&token)
        .on_progress(move |progress| {
            log.lock().unwrap().extend(progress.best);
            handle.cancel();
        });
    let outcome = Solver::new().budget(budget).solve(&scrambled(13, 5));
    assert_eq!(outcome.stop(), Some(Stop::Canceled));
    assert_eq!(
        seen.lock().unwrap().last().copied(),
        outcome.cost().map(f64::from)
    );
}

#[test]
fn generated_boards_have_the_optimum_asked_for() {
    for (moves, seed) in (1..=Generator::MAX_MOVES).zip(40..) {
        let generator = Generator::new().moves(moves).seed(seed);
        let puzzle = generator.generate().unwrap();
        assert_eq!((proven(&puzzle), puzzle.move_limit()), (moves, Some(moves)));
        assert_eq!(generator.generate().unwrap(), puzzle);
    }
    let puzzle = Generator::new()
        .moves(5)
        .colors(6)
        .blanks(true)
        .generate()
        .unwrap();
    assert_eq!(puzzle.distinct_colors().len(), 6);
    assert!(kami::Cell::all().any(|cell| puzzle.region_at(cell).is_none()));
    let error = Generator::new().moves(2).colors(5).generate().unwrap_err();
    assert_eq!(
        error.to_string(),
        "a board of 2 moves can have 2 to 3 colors, not 5"
    );
}

#[test]
fn types_can_cross_threads() {
    fn crosses<T: Send + Sync>() {}
    crosses::<(
        Puzzle,
        Position,
        Solver,
        Generator,
        kami::Outcome<Vec<Move>>,
    )>();
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn journey_levels_take_their_best_known_moves() {
    let folder = std::env::var("PUZZLE_CORPUS").expect("PUZZLE_CORPUS names the corpus");
    let text = std::fs::read_to_string(format!("{folder}/kami/journey.jsonl")).unwrap();
    let puzzles = kami::text::read_all(&text);
    assert_eq!(puzzles.len(), 114);
    for (line, puzzle) in text.lines().zip(puzzles) {
        let level: serde_json::Value = serde_json::from_str(line).unwrap();
        let puzzle = puzzle.unwrap();
        let outcome = kami::solve(&puzzle);
        puzzle.check(outcome.solution().unwrap()).unwrap();
        assert_eq!(
            outcome.cost().unwrap(),
            level["best_known_moves"],
            "level {}",
            level["level"]
        );
        assert!(outcome.is_optimal(), "level {}", level["level"]);
    }
}

#[test]
fn a_position_counts_its_move_limit_down() {
    let puzzle = Puzzle::new([0, 1], [[0, 1]]).unwrap().with_move_limit(3);
    let mut position = kami::Position::new(&puzzle);
    position
        .apply(kami::Move {
            region: 0,
            color: 1,
        })
        .unwrap();
    assert_eq!(position.current().move_limit(), Some(2));
    position.undo();
    assert_eq!(position.current(), &puzzle);
}
