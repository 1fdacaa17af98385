//! On large puzzles, set-up and clean-up are part of the budget too.

use search_core::{Budget, CancelToken, Status, Stop};

/// Budgets that no large puzzle can be set up in, each with the stop that it must give.
fn starved() -> [(Budget, Stop); 2] {
    let token = CancelToken::new();
    token.cancel();
    [
        (Budget::unlimited().cancel_with(&token), Stop::Canceled),
        (Budget::unlimited().megabytes(1), Stop::MemoryLimit),
    ]
}

fn stripes(side: usize) -> color_flood::Puzzle {
    let row = |row: usize| {
        (0..side)
            .map(|column| ((row + column) % 3) as u8)
            .collect::<Vec<_>>()
    };
    color_flood::Puzzle::new((0..side).map(row)).unwrap()
}

#[test]
fn color_flood_stops_while_it_builds_a_large_graph() {
    use color_flood::{Algorithm, GenerateError, Generator, Position, Solver};
    let puzzle = stripes(500);
    for (budget, stop) in starved() {
        for &algorithm in Algorithm::ALL {
            let solver = Solver::new().algorithm(algorithm).budget(budget.clone());
            assert_eq!(
                solver.solve(&puzzle).status(),
                Status::Stopped(stop),
                "{algorithm}"
            );
            let hint = solver.hint(&Position::new(&puzzle)).unwrap();
            assert_eq!((hint.step, hint.gains, hint.moves_left), (1, 2, None));
        }
        let generator = Generator::new().size(2000, 2000).budget(budget);
        assert_eq!(generator.generate(), Err(GenerateError::Stopped(stop)));
    }
}

#[test]
fn color_flood_has_its_greedy_answer_before_it_searches_a_large_board() {
    let token = CancelToken::new();
    let budget = (Budget::unlimited().cancel_with(&token)).on_progress(move |progress| {
        if progress.best.is_some() {
            token.cancel();
        }
    });
    let outcome = color_flood::Solver::new()
        .budget(budget)
        .solve(&stripes(200));
    assert_eq!((outcome.cost(), outcome.stats().expanded), (Some(398), 0));
}

#[test]
fn akari_asks_the_budget_before_it_builds_its_tables() {
    use akari::{Algorithm, GenerateError, Generator, HintError, Position, Puzzle, Solver, Tile};
    let puzzle = Puzzle::new(300, 300, vec![Tile::White; 90_000]).unwrap();
    let position = Position::new(&puzzle);
    for (budget, stop) in starved() {
        let solver = Solver::new().budget(budget.clone());
        for &algorithm in Algorithm::ALL {
            let outcome = solver.clone().algorithm(algorithm).solve(&puzzle);
            assert_eq!(
                (outcome.status(), outcome.stats().expanded),
                (Status::Stopped(stop), 0)
            );
        }
        assert_eq!(solver.count(&puzzle).stop(), Some(stop));
        assert!(solver.solutions(&puzzle).eq([Err(stop)]));
        assert_eq!(solver.hint(&position), Err(HintError::Stopped(stop)));
        assert_eq!(solver.review(&puzzle), Err(stop));
        assert_eq!(solver.mistakes(&position), Err(stop));
        let generator = Generator::new().size(300, 300).budget(budget);
        assert_eq!(generator.generate(), Err(GenerateError::Stopped(stop)));
    }
}

struct CancelAtOnce(CancelToken);

impl kami::Observer<kami::State> for CancelAtOnce {
    fn expanded(&mut self, _: &kami::State, _: u32) {
        self.0.cancel();
    }
}

/// Betweenness on this path, or a replay of its answer, would take a minute.
#[test]
fn the_largest_kami_graph_takes_no_quadratic_time() {
    use kami::solve::{Heuristic, Ordering};
    use kami::{Algorithm, Puzzle, PuzzleError, Solver};
    let path = |regions| {
        Puzzle::new(
            (0..regions).map(|n| n % 3),
            (1..regions).map(|n| [n - 1, n]),
        )
    };
    assert_eq!(path(Puzzle::MAX_REGIONS + 1), Err(PuzzleError::TooLarge));
    assert_eq!(
        Puzzle::new([0, 1], std::iter::repeat([0, 1])),
        Err(PuzzleError::TooLarge)
    );
    let puzzle = path(Puzzle::MAX_REGIONS).unwrap();
    let outcome = Solver::new().solve(&puzzle);
    assert_eq!(
        (outcome.status(), outcome.stop()),
        (Status::Solved, Some(Stop::MemoryLimit))
    );

    let token = CancelToken::new();
    let solver = (Solver::new().algorithm(Algorithm::AStar))
        .heuristic(Heuristic::ColorCount)
        .ordering(Ordering::Betweenness)
        .budget(Budget::unlimited().cancel_with(&token));
    let outcome = solver.solve_observed(&puzzle, CancelAtOnce(token));
    assert_eq!(
        (outcome.stop(), outcome.stats().generated),
        (Some(Stop::Canceled), 0)
    );
}

#[test]
fn a_stopped_tangram_beam_has_an_answer() {
    let heart = tangram::samples::get("heart").unwrap();
    let solver = tangram::Solver::new().algorithm(tangram::Algorithm::Beam);
    let outcome = solver.budget(Budget::unlimited().nodes(20)).solve(&heart);
    assert_eq!(outcome.stop(), Some(Stop::NodeLimit));
    heart
        .check(outcome.solution().unwrap().placements())
        .unwrap();
}

#[test]
fn a_deep_search_leaves_room_for_its_path() {
    let chain = search_core::search([0_u64; 8], |&state| [(state.map(|n| n + 1), 1)], |_| false);
    let outcome = (chain.estimate(|state| u32::MAX - state[0] as u32))
        .algorithm(search_core::Algorithm::Dfs)
        .budget(Budget::unlimited().megabytes(4))
        .run()
        .unwrap();
    assert_eq!(outcome.stop(), Some(Stop::MemoryLimit));
    let path = size_of_val(outcome.partial().unwrap().states());
    assert!((1 << 20..2 << 20).contains(&path), "{path}");
}

#[test]
fn a_canceled_search_does_not_retrace_a_long_path() {
    let token = CancelToken::new();
    let step = |&number: &u32| {
        if number == 100_000 {
            token.cancel();
        }
        [(number + 1, 1)]
    };
    let chain = search_core::search(0, step, |_| false).estimate(|number| 1_000_000 - number);
    let outcome = chain
        .budget(Budget::unlimited().cancel_with(&token))
        .run()
        .unwrap();
    assert_eq!(outcome.partial().unwrap().states().last(), Some(&4096));
}
