//! The constraint searches of `search-core` on the n queens: `cargo run --example n_queens -- 20`.
//!
//! The problem is stated twice: as variables with values for backtracking and forward checking, and
//! as true-or-false squares with a propagator for clause learning.

use anyhow::{Context, Result, ensure};
use search_core::constraint::{Backtracker, Conflict, Csp, Engine, Lit, Propagator, Trail};
use search_core::{Budget, Meter, Stop};

/// A row and a column.
type Square = (usize, usize);

/// The queens, the proof that there are none, or the reason for stopping.
type Answer = Result<Option<Vec<Square>>, Stop>;

fn attacks(a: Square, b: Square) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

/// A variable for each row, whose value is its queen's column.
struct Rows {
    size: usize,
    queens: Vec<Square>,
}

impl Rows {
    fn is_safe(&self, square: Square) -> bool {
        !self.queens.iter().any(|&queen| attacks(queen, square))
    }

    fn safe_squares(&self, row: usize) -> usize {
        (0..self.size)
            .filter(|&column| self.is_safe((row, column)))
            .count()
    }
}

impl Csp for Rows {
    type Variable = usize;
    type Value = usize;
    type Solution = Vec<Square>;

    fn variables(&self, _stage: usize) -> Vec<usize> {
        (0..self.size).collect()
    }

    fn values(&self, _row: usize) -> Vec<usize> {
        (0..self.size).collect()
    }

    fn assign(&mut self, row: usize, column: usize) -> bool {
        self.queens.push((row, column));
        self.is_safe((row, column))
    }

    fn undo(&mut self) {
        self.queens.pop();
    }

    fn propagate(&mut self) -> bool {
        (0..self.size).all(|row| self.safe_squares(row) > 0)
    }

    fn solution(&self) -> Option<Vec<Square>> {
        Some(self.queens.clone())
    }
}

/// Any function that sorts the variables is an ordering.
type Sort = fn(&Rows, &mut [usize]);

const ORDERINGS: [(&str, Sort); 2] = [
    ("top down", |_, _| {}),
    // Queens near the middle attack the most squares.
    ("middle out", |board, rows| {
        rows.sort_by_key(|row| row.abs_diff(board.size / 2));
    }),
];

/// A variable for each square. A queen rules out those that she attacks.
struct Attacks {
    size: usize,
}

impl Propagator for Attacks {
    fn propagate(&mut self, literal: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let square = |variable| (variable / self.size, variable % self.size);
        if literal.is_positive() {
            for other in 0..self.size * self.size {
                if attacks(square(literal.variable()), square(other)) {
                    trail.imply(!Lit::new(other), literal)?;
                }
            }
        }
        Ok(())
    }
}

fn by_learning(size: usize, meter: &mut Meter) -> Answer {
    let queen = |(row, column): Square| Lit::new(row * size + column);
    let row = |row| (0..size).map(move |column| (row, column));
    let mut engine = Engine::new(size * size, Attacks { size });
    for number in 0..size {
        engine.add_clause(row(number).map(queen));
    }
    let squares = (0..size).flat_map(row);
    let trail = engine.next_solution(meter)?;
    Ok(trail.map(|trail| {
        squares
            .filter(|&square| trail.is_true(queen(square)))
            .collect()
    }))
}

fn main() -> Result<()> {
    let size = std::env::args().nth(1).map_or(Ok(16), |text| text.parse());
    let size: usize = size.context("expected the number of queens")?;
    ensure!((1..=100).contains(&size), "expected from 1 to 100 queens");

    let mut board = Vec::new();
    let mut run = |name: &str, search: &dyn Fn(&mut Meter) -> Answer| {
        let mut meter = Budget::unlimited().nodes(1_000_000).start();
        let ending = match search(&mut meter) {
            Ok(Some(queens)) => {
                assert!(
                    queens
                        .iter()
                        .all(|&a| queens.iter().all(|&b| !attacks(a, b)))
                );
                board = queens;
                "solved".to_owned()
            }
            Ok(None) => "proven unsolvable".to_owned(),
            Err(stop) => stop.to_string(),
        };
        common::cli::print(&format!(
            "{name:<36}{:>8} nodes  {ending}\n",
            meter.expanded()
        ));
    };
    for (method, forward) in [("backtracking", false), ("forward checking", true)] {
        for (name, ordering) in ORDERINGS {
            run(&format!("{method}, {name}"), &|meter| {
                let mut rows = Rows {
                    size,
                    queens: Vec::new(),
                };
                Backtracker::new(ordering)
                    .forward_checking(forward)
                    .search(&mut rows, meter)
            });
        }
    }
    run("clause learning", &|meter| by_learning(size, meter));

    board.sort_unstable();
    for (_, column) in board {
        common::cli::print(&format!(
            "{}Q{}\n",
            ". ".repeat(column),
            " .".repeat(size - column - 1)
        ));
    }
    Ok(())
}
