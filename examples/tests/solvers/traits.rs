//! One function serves all five puzzles.

use std::time::Duration;

use search_core::{Budget, Play, Solve, Stop};

fn every_algorithm_wins_by_the_rules<S: Solve>(puzzle: &S::Puzzle) {
    for name in S::algorithms_for(puzzle) {
        let solver = S::default().with_algorithm(name).unwrap();
        let moves = S::moves(solver.solve(puzzle).solution().expect(name));
        let mut position = S::Position::replay(puzzle, moves.clone()).unwrap();
        assert!(position.is_solved(), "{name}");
        assert_eq!(position.moves().len(), moves.len());
        while position.undo().is_some() {}
        assert!(position.moves().is_empty() && !position.is_solved());
    }
    let error = S::default().with_algorithm("luck").err().unwrap();
    assert!(error.to_string().ends_with(&S::ALGORITHMS.join(", ")));
}

#[test]
fn solvers_and_positions_share_their_traits() {
    let graph = kami::Puzzle::new([0, 1, 2, 1], [[0, 1], [1, 2], [2, 3]]).unwrap();
    every_algorithm_wins_by_the_rules::<kami::Solver>(&graph);
    every_algorithm_wins_by_the_rules::<color_flood::Solver>(&"123\n231".parse().unwrap());
    every_algorithm_wins_by_the_rules::<tangram::Solver>(&"#####\n".repeat(3).parse().unwrap());
    every_algorithm_wins_by_the_rules::<akari::Solver>(&"5x3:g2Ba11c".parse().unwrap());
    let level = "cursor 0 0\nstart\nry\ngoal\nrb".parse().unwrap();
    every_algorithm_wins_by_the_rules::<amado::Solver>(&level);
}

#[test]
fn setting_one_limit_keeps_the_others() {
    let timed = || Budget::default().time(Duration::from_secs(3600));

    let regions = kami::Puzzle::MAX_REGIONS;
    let path = kami::Puzzle::new(
        (0..regions).map(|n| n % 3),
        (1..regions).map(|n| [n - 1, n]),
    );
    let outcome = kami::Solver::new().budget(timed()).solve(&path.unwrap());
    assert_eq!(outcome.stop(), Some(Stop::MemoryLimit));

    // The default node limit depends on the algorithm, even if that is chosen after the budget.
    let hard = include_str!("../../../fixtures/akari/hard-25.txt");
    let solver = akari::Solver::new().budget(timed());
    let outcome = (solver.algorithm(akari::Algorithm::Backtracking)).solve(&hard.parse().unwrap());
    assert_eq!(outcome.stats().expanded, akari::solve::TEXTBOOK_NODE_LIMIT);
}
