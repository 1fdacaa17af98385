//! Drawings keep to their limits.

use amado::draw::{self, Svg};
use amado::{Cell, Color, Direction, Puzzle};

/// The sheet for `steps` steps to and fro, on a board whose tiles are all wrong.
fn sheet(side: usize, steps: usize) -> Svg {
    let filled = |color| vec![vec![Some(color); side]; side];
    let puzzle = Puzzle::new(&filled(Color::Red), &filled(Color::Blue), Cell::new(0, 0)).unwrap();
    let moves = [Direction::Right, Direction::Left].repeat(steps / 2);
    draw::steps(&puzzle, &moves, "").unwrap()
}

#[test]
fn a_short_solution_is_drawn_whole() {
    assert_eq!(sheet(5, 60).left_out(), None);
}

#[test]
fn a_long_solution_has_several_steps_to_a_panel() {
    for (side, has_letters) in [(5, true), (Puzzle::MAX_SIDE, false)] {
        let sheet = sheet(side, 100_000);
        let note = sheet.left_out().unwrap();
        assert!(note.contains("of the 100000 steps"));
        assert_eq!(!note.contains("no letters"), has_letters);
        assert!(sheet.render_bytes() <= 160 << 20);
    }
}
