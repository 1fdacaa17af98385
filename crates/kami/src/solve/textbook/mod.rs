//! DFS, uniform cost and A* over whole boards, as in alexander-jiang/kami2-solver.

mod heuristic;
mod ordering;
mod patches;

use search_core::heuristic::Estimate;
use search_core::{
    Alarm, Algorithm, Incumbent, Meter, Outcome, Problem, Search, Status, Stop, TieBreak, Watch,
};

pub use self::heuristic::Heuristic;
pub use self::ordering::Ordering;
use self::patches::Patches;
use super::Solver;
use super::state::{Explored, State};
use crate::{Move, Puzzle};

/// The color of each region, by its index among the puzzle's colors.
type Board = Box<[u8]>;

pub(super) fn solve(
    puzzle: &Puzzle,
    algorithm: Algorithm,
    solver: &Solver,
    meter: &mut Meter,
    watch: Watch<'_, State>,
) -> Outcome<Vec<Move>> {
    // One expansion of a large graph can take seconds.
    let alarm = meter.alarm();
    let game = Game {
        alarm: &alarm,
        puzzle,
        colors: puzzle.distinct_colors(),
        ordering: solver.ordering,
        best_last: algorithm != Algorithm::Dfs && solver.tie_break != TieBreak::DeepestFifo,
    };
    let estimate = Estimate::new(solver.heuristic.guarantee(), |board: &Board| {
        solver
            .heuristic
            .estimate(&Patches::new(puzzle, board), &alarm)
    });
    let mut best = Incumbent::new(watch);
    best.raise_bound(game.colors.len() as u32 - 1, meter);
    let mut limit = puzzle.move_limit().unwrap_or(u32::MAX);
    let unpack = |board: &Board, cost| {
        let colors = board.iter().map(|&color| game.colors[usize::from(color)]);
        (State(Explored::Board(colors.collect())), cost)
    };
    // The puzzle's move limit prunes the search. If no solution is that short, the limit is raised.
    loop {
        let result = Search::new(&game)
            .heuristic(&estimate)
            .algorithm(algorithm)
            .tie_break(solver.tie_break)
            .max_cost(limit)
            .observe(best.watch().relay(unpack))
            .run_reporting(meter);
        if let Err(stop) = alarm.check() {
            // Some successors may have been skipped, so this search proved nothing, and its path may
            // not be found again.
            return best.into_outcome(Some(stop), meter);
        }
        let outcome = result.expect("moves cost 1, and estimates are counts");
        if let Some(path) = outcome.solution() {
            best.offer(path.moves().to_vec(), path.cost(), meter, |moves| {
                State(Explored::Answer(moves.clone()))
            });
        }
        best.raise_bound(outcome.lower_bound(), meter);
        match outcome.status() {
            Status::Solved => return best.into_outcome(None, meter),
            Status::Stopped(Stop::CostLimit) => limit = best.lower_bound().max(limit + 1),
            Status::Stopped(stop) => {
                // A partial path is no answer, so the incumbent does not hold it.
                let partial = outcome.partial().map(|path| path.moves().to_vec());
                return Outcome::stopped(stop, partial, best.lower_bound(), outcome.stats());
            }
            Status::Unsolvable => {
                unreachable!("painting every patch in one color solves any puzzle")
            }
        }
    }
}

/// The search problem: a state is a whole board, and a move repaints one patch.
struct Game<'a> {
    alarm: &'a Alarm,
    puzzle: &'a Puzzle,
    colors: Vec<usize>,
    ordering: Ordering,
    /// Whether to list the most promising move last, because the search breaks ties in favor of the
    /// last successor.
    best_last: bool,
}

impl Problem for Game<'_> {
    type State = Board;
    type Move = Move;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        let index = |&color: &usize| self.colors.partition_point(|&other| other < color) as u8;
        [self.puzzle.colors().iter().map(index).collect()]
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.iter().all(|&color| color == board[0])
    }

    /// Bringing back a color that is gone never shortens a solution, so those moves are left out.
    fn successors(&self, board: &Board, mut emit: impl FnMut(Move, Board, u32)) {
        let patches = Patches::new(self.puzzle, board);
        let mut moves = self.ordering.moves(&patches, self.alarm);
        if self.best_last {
            moves.reverse();
        }
        for (patch, color) in moves.into_iter().take_while(|_| self.alarm.check().is_ok()) {
            let mut next = board.clone();
            patches
                .regions(patch)
                .iter()
                .for_each(|&region| next[region] = color);
            let step = Move {
                region: patches.regions(patch)[0],
                color: self.colors[usize::from(color)],
            };
            emit(step, next, 1);
        }
    }

    fn heap_bytes(&self, board: &Board) -> usize {
        // An allocator rounds each block up, and spends a word of its own on it.
        (board.len() + size_of::<usize>()).next_multiple_of(16)
    }
}
