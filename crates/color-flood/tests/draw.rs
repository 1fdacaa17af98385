//! Drawings keep to their limits.

use color_flood::draw::{self, Svg};
use color_flood::{Algorithm, Puzzle, Solver};
use puzzle_io::MAX_DRAWN_CELLS;

/// The sheet for a board on which no two neighbors have one color, which is the most to draw.
fn sheet(side: usize) -> Svg {
    let row = |row| -> Vec<u8> { (0..side).map(|column| ((row + column) % 6) as u8).collect() };
    let puzzle = Puzzle::new((0..side).map(row)).unwrap();
    let outcome = Solver::new().algorithm(Algorithm::Greedy).solve(&puzzle);
    draw::steps(&puzzle, outcome.solution().unwrap(), "").unwrap()
}

#[test]
fn a_usual_board_is_drawn_whole() {
    assert_eq!(sheet(14).left_out(), None);
}

#[test]
fn a_large_board_is_drawn_after_some_of_its_moves() {
    for (side, has_symbols) in [(30, true), (MAX_DRAWN_CELLS.isqrt(), false)] {
        let sheet = sheet(side);
        let note = sheet.left_out().unwrap();
        assert!(note.contains(&format!("of the {} steps", 2 * side - 2)));
        assert_eq!(!note.contains("no symbols"), has_symbols);
        assert!(sheet.render_bytes() <= 64 << 20);
    }
}
