//! Tests on the outside corpus, in the folder that `PUZZLE_CORPUS` names.

use std::path::PathBuf;

use akari::{Position, Puzzle, Rule, Solver, Status};

use crate::support::follow_hints;

fn read(name: &str) -> String {
    let corpus = PathBuf::from(std::env::var_os("PUZZLE_CORPUS").expect("PUZZLE_CORPUS is set"));
    puzzle_io::to_text(&std::fs::read(corpus.join("akari").join(name)).unwrap()).unwrap()
}

fn puzzles(name: &str) -> Vec<Puzzle> {
    akari::text::read_all(&read(name))
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn every_puzzle_has_its_number_of_solutions() {
    for folder in ["", "wild/"] {
        let table = read(&format!("{folder}expected.tsv"));
        let rows: Vec<Vec<&str>> = table
            .lines()
            .skip(1)
            .map(|l| l.split('\t').collect())
            .collect();
        for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
            let puzzles = puzzles(&format!("{folder}{}", rows[0][0]));
            assert_eq!(puzzles.len(), rows.len());
            for (puzzle, row) in puzzles.iter().zip(rows) {
                let outcome = akari::solve(puzzle);
                assert_eq!(outcome.stop(), None, "{row:?}");
                assert_eq!(
                    outcome.status() == Status::Unsolvable,
                    row[3] == "0",
                    "{row:?}"
                );
                if let Some(solution) = outcome.solution() {
                    puzzle.check(solution.bulbs()).unwrap();
                    assert_eq!(solution.is_unique(), row[3] == "1", "{row:?}");
                }
                if !matches!(row[3], "0" | "2+") {
                    let count = Solver::new().count(puzzle).into_solution().unwrap();
                    assert_eq!(count.to_string(), row[3], "{row:?}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn hints_solve_every_janko_puzzle_without_a_guess() {
    for puzzle in puzzles("janko.txt") {
        assert!(follow_hints(Position::new(&puzzle)) < Some(Rule::Choice));
    }
}
