use akari::{
    Cell, GenerateError, Generator, Grade, Position, Puzzle, Review, Rule, Solver, Symmetry, Tile,
};

use crate::support::follow_hints;

#[test]
fn a_puzzle_is_unique_and_needs_its_grade() {
    let usual = [Grade::Easy, Grade::Medium, Grade::Hard]
        .map(|grade| (0..10).map(move |seed| (grade, seed)));
    for (grade, seed) in usual.into_iter().flatten().chain([(Grade::Expert, 0)]) {
        let generator = Generator::new()
            .size(12, 15)
            .wall_percent(14)
            .grade(grade)
            .seed(seed);
        let puzzle = generator.generate().unwrap();
        assert_eq!(generator.generate().unwrap(), puzzle);
        let review = Solver::new().review(&puzzle).unwrap();
        assert!(matches!(review, Review::Unique { grade: found, .. } if found == grade));
        let needed = match follow_hints(Position::new(&puzzle)).unwrap() {
            Rule::ClueNeedsAll | Rule::ClueIsFull | Rule::OnlyLight => Grade::Easy,
            Rule::WhatIf => Grade::Medium,
            Rule::Chain => Grade::Hard,
            Rule::Cases => Grade::Expert,
            other => panic!("a unique puzzle needed {other}"),
        };
        assert_eq!(needed, grade);
    }
}

#[test]
fn walls_have_their_symmetry() {
    for (symmetry, expected) in [
        (Symmetry::None, [false, false]),
        (Symmetry::HalfTurn, [true, false]),
        (Symmetry::Mirror, [false, true]),
        (Symmetry::DoubleMirror, [true, true]),
    ] {
        let puzzle = Generator::new()
            .size(9, 12)
            .symmetry(symmetry)
            .generate()
            .unwrap();
        let is_white = |cell| puzzle.tile_at(cell) == Some(Tile::White);
        let turned = |c: Cell| is_white(c) == is_white(Cell::new(8 - c.row, 11 - c.column));
        let mirrored = |c: Cell| is_white(c) == is_white(Cell::new(c.row, 11 - c.column));
        assert_eq!(
            [puzzle.cells().all(turned), puzzle.cells().all(mirrored)],
            expected
        );
    }
}

#[test]
fn odd_settings_give_a_puzzle_or_a_reason() {
    let easy = Generator::new().grade(Grade::Easy);
    for (rows, columns, walls) in [(1, 1, 20), (1, 30, 20), (2, 2, 0), (12, 12, 0), (6, 6, 90)] {
        let generator = easy.clone().size(rows, columns).wall_percent(walls);
        let puzzle: Puzzle = generator.generate().unwrap();
        assert!(akari::solve(&puzzle).solution().unwrap().is_unique());
    }
    let tiny = Generator::new().size(1, 2).grade(Grade::Hard);
    assert_eq!(tiny.generate(), Err(GenerateError::TooEasy(Grade::Hard)));
    assert!(matches!(
        easy.clone().size(0, 5).generate(),
        Err(GenerateError::Puzzle(_))
    ));
    assert_eq!(
        easy.wall_percent(91).generate(),
        Err(GenerateError::TooManyWalls(91))
    );
}
