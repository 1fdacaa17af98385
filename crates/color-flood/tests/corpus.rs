//! Published boards and real screenshots, from the folder that `PUZZLE_CORPUS` names.

use std::path::PathBuf;

use color_flood::solve::Algorithm;
use color_flood::text::Reader;
use color_flood::{Solver, Start};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PUZZLE_CORPUS").expect("set PUZZLE_CORPUS"))
        .join("flood")
        .join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn check_lengths(boards: &str, lengths: &str, count: usize, algorithm: Algorithm) {
    let start = boards.starts_with("floodtest").then_some(Start::Center);
    let puzzles = Reader::new()
        .start(start)
        .read_all(&text(&format!("boards/{boards}")));
    let lengths = text(&format!("boards/{lengths}"));
    assert_eq!(puzzles.len(), lengths.lines().count());
    for (number, (puzzle, length)) in (1..=count).zip(puzzles.into_iter().zip(lengths.lines())) {
        let puzzle = puzzle.unwrap();
        let outcome = Solver::new().algorithm(algorithm).solve(&puzzle);
        puzzle.check(outcome.solution().unwrap()).unwrap();
        assert_eq!(outcome.cost(), length.parse().ok(), "{boards} {number}");
        assert!(
            outcome.is_optimal() || algorithm == Algorithm::Greedy,
            "{boards} {number}"
        );
    }
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn boards_are_proven_at_the_published_optimum() {
    let sets = [
        ("pc19", 1000),
        ("b12c6", 1000),
        ("b10c15", 200),
        ("b10c35", 200),
        ("b12c12", 200),
        ("b14c8", 200),
        ("b18c6", 200),
        ("b24c4", 200),
        ("floodtest", 50),
        ("b24c6", 20),
    ];
    for (set, count) in sets {
        check_lengths(
            &format!("{set}.txt"),
            &format!("{set}.opt"),
            count,
            Algorithm::Layered,
        );
    }
    check_lengths("tatham12c6.ids", "tatham12c6.opt", 200, Algorithm::AStar);
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn greedy_plays_as_color_flood_automated_does() {
    check_lengths("b12c6.txt", "b12c6.greedy", 1000, Algorithm::Greedy);
}

#[cfg(feature = "picture")]
#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn screenshots_are_read_exactly_or_refused() {
    /// For each cell, the first cell of its color.
    fn pattern(cells: &[u8]) -> Vec<Option<usize>> {
        cells
            .iter()
            .map(|cell| cells.iter().position(|other| other == cell))
            .collect()
    }
    for row in text("screenshots/expected.tsv").lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let file = path("screenshots").join(fields[0]);
        let reading = color_flood::picture::read(&file);
        let Ok(grid) = std::fs::read_to_string(file.with_extension("grid")) else {
            assert!(reading.is_err(), "{}", fields[0]);
            continue;
        };
        let reading = reading.unwrap();
        assert_eq!(
            pattern(reading.puzzle().colors()),
            pattern(grid.replace('\n', "").as_bytes()),
            "{}",
            fields[0]
        );
        assert_eq!(
            reading.button(1).is_some(),
            fields[8] != "-",
            "{}",
            fields[0]
        );
    }
}
