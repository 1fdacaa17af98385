//! The five solvers, each with every algorithm, on puzzles too hard for the limit.

use search_core::{Solve, Stop};

use crate::Heap;

/// Solves with each algorithm. Those named in `must_fill` have to reach the memory limit, or the
/// puzzle would be too easy to test it. The node limit ends those that need little memory.
fn check<S: Solve + Default>(
    heap: &Heap,
    puzzle: &S::Puzzle,
    megabytes: usize,
    nodes: u64,
    must_fill: &[&str],
) {
    for name in S::algorithms_for(puzzle) {
        let stop = heap.within(name, megabytes, |budget| {
            let solver = S::default().with_algorithm(name).unwrap();
            solver.with_budget(budget.nodes(nodes)).solve(puzzle).stop()
        });
        if must_fill.contains(&name) {
            assert_eq!(stop, Some(Stop::MemoryLimit), "{name}");
        }
    }
}

/// Solves on several threads, with room for layers that are large enough to be shared.
fn check_threads<S: Solve + Default>(heap: &Heap, puzzle: &S::Puzzle) {
    heap.within("threads", 16, |budget| {
        let budget = budget.nodes(1_000_000).threads(2);
        S::default().with_budget(budget).solve(puzzle).stop()
    });
}

/// A color that looks random, for each cell.
fn color(cell: usize, colors: usize) -> usize {
    (cell * cell * 31 + cell * 7) / 11 % colors
}

#[test]
fn kami() {
    let heap = Heap::lock();
    let side = 13;
    let down = (side..side * side).map(|cell| [cell - side, cell]);
    let across = (0..side * side).filter(|cell| cell % side > 0);
    let edges = down.chain(across.map(|cell| [cell - 1, cell]));
    let puzzle = kami::Puzzle::new((0..side * side).map(|cell| color(cell, 5)), edges).unwrap();
    for limit in [2, 5] {
        check::<kami::Solver>(&heap, &puzzle, limit, 300_000, &["blobs", "astar"]);
    }
    check_threads::<kami::Solver>(&heap, &puzzle);
}

#[test]
fn color_flood() {
    let heap = Heap::lock();
    let cells: Vec<u8> = (0..30 * 30).map(|cell| color(cell, 7) as u8).collect();
    let puzzle = color_flood::Puzzle::new(cells.chunks(30)).unwrap();
    for limit in [2, 5] {
        check::<color_flood::Solver>(&heap, &puzzle, limit, 2_000_000, &["layered", "astar"]);
    }
    check_threads::<color_flood::Solver>(&heap, &puzzle);
}

#[test]
fn amado() {
    let heap = Heap::lock();
    // Pattern databases are built for the first, and states are on the heap for the second.
    for side in [6, 12] {
        let puzzle = amado::Generator::new().size(side, side).generate().unwrap();
        for limit in [2, 5] {
            check::<amado::Solver>(&heap, &puzzle, limit, 1_000_000, &["bfs", "astar"]);
        }
        check_threads::<amado::Solver>(&heap, &puzzle);
    }
}

#[test]
fn akari() {
    let heap = Heap::lock();
    let rows = format!("{}\n{}\n", "___W".repeat(50), "W".repeat(200)).repeat(100);
    let empty = |side: usize| format!("{}\n", "_".repeat(side)).repeat(side);
    for puzzle in [rows, empty(200)] {
        let puzzle: akari::Puzzle = puzzle.parse().unwrap();
        for limit in [2, 3, 5] {
            check::<akari::Solver>(&heap, &puzzle, limit, 20_000, &["learning"]);
        }
    }
    let puzzle = empty(16).parse().unwrap();
    for limit in [2, 3, 5] {
        heap.within("counting", limit, |budget| {
            akari::Solver::new()
                .budget(budget.nodes(200_000))
                .count(&puzzle)
                .stop()
        });
    }
}

#[test]
fn tangram() {
    // Most of the memory is for measuring the figure, so a small limit refuses at the start.
    let heap = Heap::lock();
    for name in ["cat", "heart", "rectangle"] {
        let puzzle = tangram::samples::get(name).unwrap();
        for limit in [2, 3, 5, 7] {
            check::<tangram::Solver>(&heap, &puzzle, limit, 20_000, &[]);
        }
    }
    check_threads::<tangram::Solver>(&heap, &tangram::samples::get("heart").unwrap());

    // Bars cannot tile this board, so beams and counts grow until the limit.
    let bars = "IIII"
        .parse::<tangram::PieceSet>()
        .unwrap()
        .times(169)
        .unwrap();
    let board = format!("{bars}{}", format!("{}\n", "#".repeat(26)).repeat(26));
    let board: tangram::Puzzle = board.parse().unwrap();
    for limit in [8, 20] {
        let solver =
            |budget: tangram::Budget| tangram::Solver::new().budget(budget.nodes(3_000_000));
        heap.within("tiling", limit, |budget| {
            solver(budget).solve(&board).stop()
        });
        heap.within("count", limit, |budget| {
            solver(budget).count_big(&board).is_ok()
        });
    }
}
