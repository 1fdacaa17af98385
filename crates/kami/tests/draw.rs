//! Drawings keep to their limits.

use kami::{Move, Puzzle, draw};

/// A path of alternating colors, and the moves that flood it from one end.
fn path(regions: usize) -> (Puzzle, Vec<Move>) {
    let edges = (1..regions).map(|region| [region - 1, region]);
    let puzzle = Puzzle::new((0..regions).map(|region| region % 2), edges).unwrap();
    let moves = (1..regions).map(|number| Move {
        region: 0,
        color: number % 2,
    });
    (puzzle, moves.collect())
}

#[test]
fn a_short_solution_is_drawn_whole() {
    let (puzzle, moves) = path(20);
    let sheet = draw::steps(&puzzle, &moves, "").unwrap();
    assert_eq!(sheet.left_out(), None);
    assert_eq!(sheet.to_string().matches(">paint ").count(), 19);
}

#[test]
fn a_long_solution_makes_a_small_sheet_that_says_what_it_leaves_out() {
    let (puzzle, mut moves) = path(2000);
    let sheet = draw::steps(&puzzle, &moves, "").unwrap();
    let (note, text) = (sheet.left_out().unwrap(), sheet.to_string());
    assert!(note.contains("of the 1999 steps") && note.contains("not numbered"));
    assert!(text.contains("of the 1999 steps") && text.contains(">solved<"));
    assert!(text.len() < 8 << 20, "{} bytes", text.len());

    // A move is checked even if it is not drawn.
    moves[1000].region = 2000;
    assert!(draw::steps(&puzzle, &moves, "").is_err());
}
