//! Random boards, and judges that know only the rules.

use akari::{Cell, Hint, Mark, Move, Position, Puzzle, Rule, Solver, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn puzzles(rows: usize, columns: usize) -> impl Strategy<Value = Puzzle> {
    let tile = prop_oneof![
        40 => Just(Tile::White),
        6 => Just(Tile::Wall),
        6 => (0..3u8).prop_map(Tile::Clue),
        1 => (3..5u8).prop_map(Tile::Clue),
    ];
    let tiles = prop::collection::vec(tile, rows * columns);
    (1..=rows, 1..=columns, tiles).prop_map(|(rows, columns, tiles)| {
        Puzzle::new(rows, columns, tiles.into_iter().take(rows * columns)).unwrap()
    })
}

/// Puzzles with some bulbs and crosses, right or wrong.
pub(crate) fn positions(rows: usize, columns: usize) -> impl Strategy<Value = Position> {
    let marks = prop::collection::vec((0..rows, 0..columns, any::<bool>()), 0..8);
    (puzzles(rows, columns), marks).prop_map(|(puzzle, marks)| {
        let moves = marks.into_iter().map(|(row, column, is_bulb)| {
            (if is_bulb { Move::bulb } else { Move::cross })(Cell::new(row, column))
        });
        let legal = moves.filter(|step| puzzle.tile_at(step.cell) == Some(Tile::White));
        Position::with_moves(&puzzle, legal).unwrap()
    })
}

/// Every solution, sorted: tries each set of bulbs in which none shines on another.
pub(crate) fn brute_force(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    fn extend(position: &mut Position, cells: &[Cell], found: &mut Vec<Vec<Cell>>) {
        let Some((&cell, rest)) = cells.split_first() else {
            found.extend(position.is_solved().then(|| position.bulbs().collect()));
            return;
        };
        if !position.is_lit(cell) && position.apply(Move::bulb(cell)).is_ok() {
            extend(position, rest, found);
            position.undo();
        }
        extend(position, rest, found);
    }
    let mut found = Vec::new();
    extend(
        &mut Position::new(puzzle),
        &puzzle.cells().collect::<Vec<_>>(),
        &mut found,
    );
    found.sort();
    found
}

pub(crate) fn agrees(solution: &[Cell], step: Move) -> bool {
    solution.contains(&step.cell) == (step.mark == Mark::Bulb)
}

/// Follows hints to a solution, and returns the hardest rule. Checks each deduction on a board with
/// nothing but what it cites: its opposite must be a mistake there.
pub(crate) fn follow_hints(mut position: Position) -> Option<Rule> {
    let hints: Vec<Hint> = Solver::new().hints(&position).map(Result::unwrap).collect();
    for hint in &hints {
        assert!(hint.to_string().contains(&hint.moves()[0].cell.to_string()));
        let bare = position
            .puzzle()
            .with_clues(|cell| hint.cited().contains(&cell));
        let cited: Vec<Move> = position
            .marks()
            .filter(|m| hint.cited().contains(&m.cell))
            .collect();
        for &step in hint.moves() {
            if !matches!(hint.rule(), Rule::Mistake | Rule::Choice) {
                let opposite = if step.mark == Mark::Bulb {
                    Move::cross
                } else {
                    Move::bulb
                };
                let moves = cited.iter().copied().chain([opposite(step.cell)]);
                let contrary = Position::with_moves(&bare, moves).unwrap();
                let first = akari::hint(&contrary).unwrap().map(|hint| hint.rule());
                assert_eq!(first, Some(Rule::Mistake), "{hint}\n{position}");
            }
            position.apply(step).unwrap();
        }
    }
    assert!(position.is_solved(), "{position}");
    hints.iter().map(Hint::rule).max()
}
