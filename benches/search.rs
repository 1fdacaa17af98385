//! Every path algorithm, on scrambled fifteen puzzles and on a grid with walls.

#[path = "../crates/search-core/tests/problems/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod problems;
mod sampling;

use std::time::Instant;

use criterion::Criterion;
use problems::grid::{Map, Trip};
use problems::tiles::{Manhattan, Tiles, Trays, scrambled};
use search_core::{Algorithm, Buffers, Search};

const SIDE: u16 = 200;

fn tiles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tiles");
    // Depth-first search would wander through most of the ten trillion boards.
    for &algorithm in Algorithm::ALL
        .iter()
        .filter(|&&algorithm| algorithm != Algorithm::Dfs)
    {
        let is_blind = matches!(
            algorithm,
            Algorithm::Bfs | Algorithm::IterativeDeepening | Algorithm::UniformCost
        );
        let board = scrambled(if is_blind { 14 } else { 40 }, 1);
        let search = || {
            Search::new(Tiles(board))
                .heuristic(Manhattan)
                .reversible()
                .algorithm(algorithm)
        };
        group.bench_function(algorithm.name(), |b| b.iter(|| search().run().unwrap()));
    }
    let in_place = || {
        Search::new(Trays(scrambled(40, 1)))
            .admissible(|tray| tray.manhattan)
            .in_place()
    };
    group.bench_function("idastar_in_place", |b| {
        b.iter(|| {
            in_place()
                .algorithm(Algorithm::IdaStar)
                .cycle_check(false)
                .run()
                .unwrap()
        });
    });
    group.finish();
}

fn grid(criterion: &mut Criterion) {
    // A wall across every tenth row, with a gap at alternate ends.
    let is_wall = |x: u16, y: u16| y % 10 == 5 && x != if y % 20 == 5 { SIDE - 1 } else { 0 };
    let row = |y| {
        (0..SIDE)
            .map(|x| if is_wall(x, y) { '@' } else { '.' })
            .collect::<String>()
    };
    let map = Map::parse(&("\n".repeat(4) + &(0..SIDE).map(row).collect::<Vec<_>>().join("\n")));
    let trip = Trip {
        map: &map,
        start: (0, 0),
        goal: (SIDE - 1, SIDE - 1),
    };
    let (mut group, mut buffers) = (criterion.benchmark_group("grid"), Buffers::default());
    for algorithm in [Algorithm::AStar, Algorithm::UniformCost, Algorithm::Dfs] {
        let search = || Search::new(trip).heuristic(trip).algorithm(algorithm);
        group.bench_function(algorithm.name(), |b| {
            b.iter(|| search().run_in(&mut buffers).unwrap());
        });
    }
    group.finish();
}

/// The longest of a large search's steps, which a game would see as a dropped frame.
fn steps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("longest_step");
    for (name, is_short) in [("default", false), ("short_steps", true)] {
        let longest = || {
            let search = Search::new(Tiles(scrambled(1000, 1))).heuristic(Manhattan);
            let mut search = if is_short {
                search.short_steps()
            } else {
                search
            };
            let step = |_| {
                let start = Instant::now();
                search.step(2000).unwrap();
                start.elapsed()
            };
            (0..200).map(step).max().unwrap_or_default()
        };
        group.bench_function(name, |b| {
            b.iter_custom(|runs| (0..runs).map(|_| longest()).sum());
        });
    }
    group.finish();
}

fn main() {
    sampling::run(&[tiles, grid, steps]);
}
