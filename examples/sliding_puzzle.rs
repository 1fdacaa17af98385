//! The fifteen puzzle through the `Problem` trait, with the algorithm chosen by name:
//! `cargo run --release --example sliding_puzzle -- idastar`.

use std::time::Duration;

use search_core::{Algorithm, Budget, Guarantee, Heuristic, Problem, Reversible, Search, Status};

/// The tile at each place, row by row. The blank is 0.
type Board = [u8; 16];

const START: Board = [5, 1, 7, 3, 9, 2, 11, 4, 14, 6, 0, 15, 13, 10, 12, 8];
const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0];

fn distance(a: usize, b: usize) -> u32 {
    ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u32
}

struct Sliding;

impl Problem for Sliding {
    type State = Board;
    /// The tile that slides.
    type Move = u8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [START]
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == GOAL
    }

    fn successors(&self, board: &Board, mut emit: impl FnMut(u8, Board, u32)) {
        let blank = board.iter().take_while(|&&tile| tile != 0).count();
        for place in (0..16).filter(|&place| distance(place, blank) == 1) {
            let mut next = *board;
            next.swap(place, blank);
            emit(board[place], next, 1);
        }
    }
}

/// Only bidirectional search needs this.
impl Reversible for Sliding {
    fn goals(&self) -> impl IntoIterator<Item = Board> {
        [GOAL]
    }

    fn predecessors(&self, board: &Board, mut emit: impl FnMut(Board, u32)) {
        self.successors(board, |_, before, cost| emit(before, cost));
    }
}

/// The sum of the tiles' distances from home.
struct Manhattan;

impl Heuristic<Board> for Manhattan {
    fn estimate(&self, board: &Board) -> u32 {
        let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles
            .map(|(place, &tile)| distance(place, usize::from(tile) - 1))
            .sum()
    }

    /// A move takes one tile one step, so it changes the sum by 1.
    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

fn main() -> anyhow::Result<()> {
    let name = std::env::args().nth(1);
    let algorithm = name.map_or(Ok(Algorithm::AStar), |name| name.parse())?;
    let budget = Budget::unlimited().time(Duration::from_secs(5));
    let outcome = Search::new(Sliding)
        .heuristic(Manhattan)
        .reversible()
        .algorithm(algorithm)
        .budget(budget.megabytes(512))
        .run()?;

    let (bound, nodes) = (outcome.lower_bound(), outcome.stats().expanded);
    println!("{algorithm} expanded {nodes} boards; no solution is under {bound} moves.");
    match (outcome.solution(), outcome.status()) {
        (Some(path), _) => println!("{} moves: slide {:?}", path.cost(), path.moves()),
        (_, Status::Stopped(reason)) => println!("It stopped: {reason}."),
        _ => println!("The board cannot be solved."),
    }
    Ok(())
}
