//! Drawings keep to their limits.

use akari::{Position, Puzzle, Solver, Tile, draw};

#[test]
fn many_hints_make_a_small_sheet_that_says_what_it_leaves_out() {
    // Each white cell is walled in, so each takes a hint of its own.
    let tile = |index: usize| [Tile::White, Tile::Wall][index % 2];
    let start = Position::new(&Puzzle::new(31, 31, (0..31 * 31).map(tile)).unwrap());
    let hints: Vec<_> = Solver::new().hints(&start).map(Result::unwrap).collect();

    let sheet = draw::hints(&start, &hints);
    assert!(sheet.left_out().unwrap().contains("of the 481 steps"));
    assert!(sheet.render_bytes() <= 64 << 20);
    assert_eq!(draw::hints(&start, &hints[..20]).left_out(), None);
}
