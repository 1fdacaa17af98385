//! Akari beside CaDiCaL, each timed from a puzzle to "none, one or several solutions".
#![expect(clippy::doc_markdown, reason = "CaDiCaL is a name")]

use akari::{Budget, Cell, Puzzle, Solver, Status, Tile, Uniqueness};
use anyhow::{Result, ensure};

use crate::harness::{Comparison, Group, corpus_file, race};

/// CaDiCaL cannot finish the larger pigeonholes. Its time up to this many conflicts is counted.
const PEER_CONFLICTS: i32 = 100_000;

macro_rules! groups {
    ($($name:literal => $file:literal),+ $(,)?) => {
        &[$(Group { name: $name, peer: "CaDiCaL 1.9.5", run: || compare($file) }),+]
    };
}

pub(crate) const GROUPS: &[Group] = groups! {
    "akari_seed" => "seed",
    "akari_janko" => "janko",
    "akari_tatham" => "tatham",
    "akari_unsolvable" => "unsolvable",
    "akari_counting" => "counting",
    "akari_hard_unique" => "hard-unique",
    "akari_hard_many" => "hard-many",
    "akari_hard_sparse" => "hard-sparse",
    "akari_hard_pigeonhole" => "hard-pigeonhole",
};

/// The number of solutions, up to 2; `None` if the solver gave up.
type Verdict = Option<u8>;

fn compare(file: &str) -> Result<Comparison> {
    let text = puzzle_io::to_text(&corpus_file(&format!("akari/{file}.txt"))?)?;
    let puzzles: Vec<Puzzle> = akari::text::read_all(&text)
        .into_iter()
        .collect::<Result<_, _>>()?;
    let all = |decide: fn(&Puzzle) -> Verdict| puzzles.iter().map(decide).collect::<Vec<_>>();
    let (ours, peer) = race(|| all(our_verdict), || all(peer_verdict));
    for (index, (ours, peer)) in (1..).zip(ours.answer.iter().zip(&peer.answer)) {
        ensure!(
            ours.is_some() && (peer.is_none() || peer == ours),
            "puzzle {index}: we find {ours:?} solutions, and CaDiCaL {peer:?}"
        );
    }
    let unfinished = peer
        .answer
        .iter()
        .filter(|verdict| verdict.is_none())
        .count();
    Ok(Comparison {
        ours: ours.time,
        peer: peer.time,
        note: format!(
            "{} puzzles; the peer gave up on {unfinished}",
            puzzles.len()
        ),
    })
}

fn our_verdict(puzzle: &Puzzle) -> Verdict {
    let outcome = Solver::new().budget(Budget::unlimited()).solve(puzzle);
    match outcome.solution().map(akari::Solution::uniqueness) {
        Some(Uniqueness::Unique) => Some(1),
        Some(Uniqueness::Several { .. }) => Some(2),
        _ => (outcome.status() == Status::Unsolvable).then_some(0),
    }
}

fn peer_verdict(puzzle: &Puzzle) -> Verdict {
    let mut sat = Encoding::of(puzzle).sat;
    let solve = |sat: &mut cadical::Solver| {
        sat.set_limit("conflicts", PEER_CONFLICTS).ok()?;
        sat.solve()
    };
    if !solve(&mut sat)? {
        return Some(0);
    }
    // No solution lies within another, so it is enough to forbid all these bulbs together.
    let whites = puzzle.cells().filter_map(|cell| bulb(puzzle, cell));
    let other: Vec<i32> = whites
        .filter(|&v| sat.value(v) == Some(true))
        .map(|v| -v)
        .collect();
    sat.add_clause(other);
    Some(if solve(&mut sat)? { 2 } else { 1 })
}

/// The variable for a bulb in `cell`, if that is white.
fn bulb(puzzle: &Puzzle, cell: Cell) -> Option<i32> {
    let is_white = puzzle.tile_at(cell) == Some(Tile::White);
    is_white.then(|| (cell.row * puzzle.columns() + cell.column + 1) as i32)
}

/// A variable for each cell and each run, as in our own model, so that lighting a cell is a clause
/// of two literals.
struct Encoding {
    sat: cadical::Solver,
    variables: i32,
}

impl Encoding {
    /// Longer runs say "at most one" by a ladder, which is linear in their length.
    const LONGEST_PAIRWISE: usize = 6;

    fn of(puzzle: &Puzzle) -> Self {
        let (rows, columns) = (puzzle.rows(), puzzle.columns());
        let mut encoding = Self {
            sat: cadical::Solver::new(),
            variables: (rows * columns) as i32,
        };
        let at = |row, column| bulb(puzzle, Cell::new(row, column));
        let across = (0..rows).map(|row| (0..columns).map(|c| at(row, c)).collect::<Vec<_>>());
        let down = (0..columns).map(|column| (0..rows).map(|r| at(r, column)).collect());
        let mut row_run = vec![None; rows * columns + 1];
        for line in across.chain(down) {
            for run in line.split(Option::is_none).filter(|run| !run.is_empty()) {
                let cells: Vec<i32> = run.iter().flatten().copied().collect();
                let filled = encoding.run(&cells);
                for cell in cells {
                    if let Some(crossing) = row_run[cell as usize].replace(filled) {
                        encoding.sat.add_clause([filled, crossing]);
                    }
                }
            }
        }
        for (Cell { row, column }, number) in puzzle.clues() {
            let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let sides = [
                at(above, column),
                at(row, left),
                at(row, column + 1),
                at(row + 1, column),
            ];
            encoding.exactly(
                number.into(),
                &sides.into_iter().flatten().collect::<Vec<_>>(),
            );
        }
        encoding
    }

    fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    /// Allows at most one bulb in `cells`, and returns a variable that is true if there is one.
    fn run(&mut self, cells: &[i32]) -> i32 {
        if let [only] = *cells {
            return only;
        }
        let filled = self.fresh();
        self.sat.add_clause(cells.iter().copied().chain([-filled]));
        for &cell in cells {
            self.sat.add_clause([-cell, filled]);
        }
        if cells.len() <= Self::LONGEST_PAIRWISE {
            for (place, &cell) in cells.iter().enumerate() {
                for &earlier in &cells[..place] {
                    self.sat.add_clause([-cell, -earlier]);
                }
            }
        } else {
            let mut earlier = cells[0];
            for &cell in &cells[1..] {
                let so_far = self.fresh();
                for clause in [[-earlier, -cell], [-earlier, so_far], [-cell, so_far]] {
                    self.sat.add_clause(clause);
                }
                earlier = so_far;
            }
        }
        filled
    }

    fn exactly(&mut self, number: u32, cells: &[i32]) {
        let count = cells.len() as u32;
        if number > count {
            self.sat.add_clause([]);
        }
        for subset in 0..1u32 << count {
            let chosen = (0..count)
                .filter(|i| subset >> i & 1 == 1)
                .map(|i| cells[i as usize]);
            if subset.count_ones() == number + 1 {
                self.sat.add_clause(chosen.clone().map(|cell| -cell));
            }
            if subset.count_ones() + number == count + 1 {
                self.sat.add_clause(chosen);
            }
        }
    }
}
