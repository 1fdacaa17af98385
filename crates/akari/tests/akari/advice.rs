use akari::{Cell, HintError, Mistake, Position, Review, Solver};
use proptest::prelude::*;

use crate::support::{agrees, brute_force, config, follow_hints, positions, puzzles};

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn hints_win_from_any_position(position in positions(5, 6)) {
        if akari::solve(position.puzzle()).solution().is_some() {
            follow_hints(position);
        } else {
            prop_assert_eq!(akari::hint(&position), Err(HintError::Unsolvable));
        }
    }

    #[test]
    fn mistakes_are_the_marks_that_no_solution_has(position in positions(4, 5)) {
        let solutions = brute_force(position.puzzle());
        let fits = |marks: &[_]| solutions.iter().any(|s| marks.iter().all(|&m| agrees(s, m)));
        let marks: Vec<_> = position.marks().collect();
        let named: Vec<Cell> = Solver::new().mistakes(&position).unwrap().iter().map(Mistake::cell).collect();
        let wrong: Vec<Cell> = marks.iter().filter(|&&m| !fits(&[m])).map(|m| m.cell).collect();
        if solutions.is_empty() || fits(&marks) {
            prop_assert!(named.is_empty());
        } else if wrong.is_empty() {
            let clashing: Vec<_> = marks.into_iter().filter(|m| named.contains(&m.cell)).collect();
            prop_assert!(!fits(&clashing));
        } else {
            prop_assert_eq!(named, wrong);
        }
    }

    #[test]
    fn reviews_agree_with_brute_force(puzzle in puzzles(4, 5)) {
        let count = |keep: &dyn Fn(Cell) -> bool| brute_force(&puzzle.with_clues(keep)).len();
        match Solver::new().review(&puzzle).unwrap() {
            Review::Unsolvable { conflicting, .. } => {
                prop_assert_eq!(count(&|cell| conflicting.contains(&cell)), 0);
                for &spared in &conflicting {
                    prop_assert!(count(&|cell| cell != spared && conflicting.contains(&cell)) > 0);
                }
            }
            Review::Unique { redundant, .. } => {
                prop_assert_eq!(count(&|_| true), 1);
                for (clue, _) in puzzle.clues() {
                    prop_assert_eq!(redundant.contains(&clue), count(&|cell| cell != clue) == 1);
                }
            }
            Review::Several { differs_at, .. } => {
                let solutions = brute_force(&puzzle);
                let with_bulb = solutions.iter().filter(|s| s.contains(&differs_at)).count();
                prop_assert!((1..solutions.len()).contains(&with_bulb));
            }
        }
    }
}

#[test]
fn a_mistake_gives_its_reason() {
    for (text, reason) in [
        ("b_b1", "the bulb at r1c1 shines on the bulb at r1c3"),
        ("_b0", "the bulb at r1c2 gives the 0 at r1c3 too many bulbs"),
        ("_W+", "the cross at r1c3 leaves no way to light r1c3"),
        (
            "++",
            "the cross at r1c1 is in no solution with the cross at r1c2",
        ),
    ] {
        let position: Position = text.parse().unwrap();
        assert_eq!(
            Solver::new().mistakes(&position).unwrap()[0].to_string(),
            reason
        );
    }
}

#[test]
fn the_reason_for_a_mistake_counts_the_right_bulbs() {
    let puzzle = "https://puzz.link/p?akari/10/10/hcscl.h.idn.i.cgcndg.h.ncs.h"
        .parse()
        .unwrap();
    let bulbs =
        [(0, 3), (1, 2), (7, 8)].map(|(row, column)| akari::Move::bulb(Cell::new(row, column)));
    let position = akari::Position::with_moves(&puzzle, bulbs).unwrap();
    let mistakes = Solver::new().mistakes(&position).unwrap();
    assert!(
        mistakes[0].to_string().contains("the 2 at r2c9"),
        "{}",
        mistakes[0]
    );
}

proptest! {
    #[test]
    fn the_open_cells_are_those_on_which_solutions_differ(position in positions(4, 5)) {
        let puzzle = position.puzzle();
        let all: Vec<Vec<Cell>> = Solver::new().solutions(puzzle).map(Result::unwrap).collect();
        let holders = |cell: &Cell| all.iter().filter(|bulbs| bulbs.contains(cell)).count();
        let agreement = Solver::new().agreement(puzzle).unwrap();
        prop_assert_eq!(agreement.is_none(), all.is_empty());
        if let Some(agreement) = agreement {
            prop_assert!(puzzle.cells().filter(|cell| (1..all.len()).contains(&holders(cell))).eq(agreement.open));
            prop_assert!(agreement.settled.iter().all(|step| (step.mark == akari::Mark::Bulb) == (holders(&step.cell) > 0)));
        }
    }
}
