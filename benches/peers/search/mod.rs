//! search-core beside the pathfinding crate. Both get the same states, successors and heuristic,
//! none of which allocates.

#[path = "../../../crates/search-core/tests/problems/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod problems;

mod many;

use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use pathfinding::prelude as peer;
use search_core::{Algorithm, Buffers, Outcome, Search, SearchError, search};

use self::problems::grid::{self, Map, Trip, octile};
use self::problems::tiles::{self, Board, GOAL, Manhattan, Tiles, Trays, manhattan};
use crate::harness::{Comparison, Group, corpus_file, race};

pub(crate) const GROUPS: &[Group] = &[
    group("idastar_copied", idastar_copied),
    group("idastar_in_place", idastar_in_place),
    group("astar_tiles", astar_tiles),
    group("astar_grid", astar_grid),
    group("astar_closures", astar_closures),
    group("dijkstra_all", many::dijkstra_all),
    group("all_shortest", many::all_shortest),
    group("k_shortest", many::k_shortest),
    group("bfs_reach", many::bfs_reach),
];

/// The ten of Korf's instances that Manhattan distance solves soonest.
const EASY_TEN: [usize; 10] = [12, 19, 31, 42, 48, 55, 73, 79, 85, 94];
/// Makes this program solve the easy ten for one side, and print its peak memory.
const MEMORY_PROBE: &str = "PEERS_MEMORY_PROBE";

const fn group(name: &'static str, run: fn() -> Result<Comparison>) -> Group {
    Group {
        name,
        peer: "pathfinding",
        run,
    }
}

fn text(name: &str) -> Result<String> {
    Ok(String::from_utf8(corpus_file(&format!("search/{name}"))?)?)
}

fn easy_ten() -> Result<Vec<Board>> {
    let all = tiles::korf(&text("korf100.tsv")?);
    Ok(EASY_TEN.map(|number| all[number - 1].0).to_vec())
}

fn cost<S>(result: Result<Outcome<S>, SearchError>) -> Option<u32> {
    result.ok()?.cost()
}

/// Races the two sides over all the cases.
fn compare<T: Copy, A: PartialEq>(
    cases: &[T],
    mut ours: impl FnMut(T) -> Option<A>,
    peer: impl Fn(T) -> Option<A>,
    note: &str,
) -> Result<Comparison> {
    let (ours, peer) = race(
        || {
            cases
                .iter()
                .map(|&case| ours(case))
                .collect::<Option<Vec<_>>>()
        },
        || {
            cases
                .iter()
                .map(|&case| peer(case))
                .collect::<Option<Vec<_>>>()
        },
    );
    ensure!(
        ours.answer.is_some() && ours.answer == peer.answer,
        "the answers differ"
    );
    Ok(Comparison {
        ours: ours.time,
        peer: peer.time,
        note: note.to_owned(),
    })
}

fn slides(board: Board) -> impl Iterator<Item = (Board, u32)> {
    tiles::slides(board).map(|(_, next)| (next, 1))
}

fn peer_idastar(start: Board) -> Option<u32> {
    let found = peer::idastar(
        &start,
        |&board| slides(board),
        |&board| manhattan(board),
        |&board| board == GOAL,
    );
    found.map(|(_, cost)| cost)
}

fn peer_astar(start: Board) -> Option<u32> {
    let found = peer::astar(
        &start,
        |&board| slides(board),
        |&board| manhattan(board),
        |&board| board == GOAL,
    );
    found.map(|(_, cost)| cost)
}

fn peer_trip(Trip { map, start, goal }: Trip<'_>) -> Option<u32> {
    let found = peer::astar(
        &start,
        |&spot| map.steps(spot),
        |&spot| octile(spot, goal),
        |&spot| spot == goal,
    );
    found.map(|(_, cost)| cost)
}

fn our_astar(start: Board) -> Option<u32> {
    cost(Search::new(Tiles(start)).heuristic(Manhattan).run())
}

fn idastar_copied() -> Result<Comparison> {
    let ours = |start| {
        cost(
            Search::new(Tiles(start))
                .heuristic(Manhattan)
                .algorithm(Algorithm::IdaStar)
                .run(),
        )
    };
    compare(
        &easy_ten()?,
        ours,
        peer_idastar,
        "easy ten; both check for cycles",
    )
}

fn idastar_in_place() -> Result<Comparison> {
    let ours = |start| {
        let search = Search::new(Trays(start)).admissible(|tray| tray.manhattan);
        cost(
            search
                .algorithm(Algorithm::IdaStar)
                .in_place()
                .cycle_check(false)
                .run(),
        )
    };
    compare(
        &easy_ten()?,
        ours,
        peer_idastar,
        "easy ten; running estimate, no cycle check",
    )
}

fn astar_tiles() -> Result<Comparison> {
    let boards = easy_ten()?;
    let memory = match (peak_megabytes("ours"), peak_megabytes("peer")) {
        (Ok(ours), Ok(peer)) => format!("peak memory {ours:.1} MB against {peer:.1} MB"),
        (Err(error), _) | (_, Err(error)) => format!("peak memory not measured: {error}"),
    };
    compare(
        &boards,
        our_astar,
        peer_astar,
        &format!("easy ten; {memory}"),
    )
}

fn on_den520d<T>(work: impl FnOnce(&[Trip<'_>]) -> Result<T>) -> Result<T> {
    let map = Map::parse(&text("den520d.map")?);
    let trips = grid::trips(&map, &text("den520d.map.scen")?);
    work(&trips.into_iter().map(|(trip, _)| trip).collect::<Vec<_>>())
}

fn astar_grid() -> Result<Comparison> {
    on_den520d(|trips| {
        let mut buffers = Buffers::default();
        let ours = |trip| cost(Search::new(trip).heuristic(trip).run_in(&mut buffers));
        compare(
            trips,
            ours,
            peer_trip,
            "den520d; indexed states, buffers reused",
        )
    })
}

/// With default settings, on large searches and on many small ones. The row is the worst for us.
fn astar_closures() -> Result<Comparison> {
    let on_tiles = |start| {
        cost(
            search(start, |&board| slides(board), |&board| board == GOAL)
                .admissible(|&board| manhattan(board))
                .run(),
        )
    };
    let on_grid = |Trip { map, start, goal }: Trip<'_>| {
        cost(
            search(start, |&spot| map.steps(spot), |&spot| spot == goal)
                .admissible(|&spot| octile(spot, goal))
                .run(),
        )
    };
    let mut rows = vec![compare(&easy_ten()?, on_tiles, peer_astar, "easy ten")?];
    on_den520d(|trips| {
        rows.push(compare(trips, on_grid, peer_trip, "den520d")?);
        rows.push(compare(
            &trips[..30].repeat(100),
            on_grid,
            peer_trip,
            "its 30 shortest",
        )?);
        Ok(())
    })?;
    worst_of(rows)
}

/// The row in which we gain least, with a note of them all.
fn worst_of(rows: Vec<Comparison>) -> Result<Comparison> {
    let ratio = |row: &Comparison| row.peer.div_duration_f64(row.ours);
    let ratios: Vec<String> = rows
        .iter()
        .map(|row| format!("{} {:.2}x", row.note, ratio(row)))
        .collect();
    let worst = rows
        .into_iter()
        .min_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    Ok(Comparison {
        note: format!("the worst of: {}", ratios.join(", ")),
        ..worst.context("no rows")?
    })
}

/// How far one side raises the resident memory of a fresh process.
fn peak_megabytes(side: &str) -> Result<f64> {
    let output = Command::new(std::env::current_exe()?)
        .env(MEMORY_PROBE, side)
        .output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? / 1024.0)
}

/// Does the work of a process that [`peak_megabytes`] started, if this is one.
pub(crate) fn serve_memory_probe() -> Option<ExitCode> {
    let solve = if std::env::var(MEMORY_PROBE).ok()? == "ours" {
        our_astar
    } else {
        peer_astar
    };
    let rise = easy_ten().and_then(|boards| {
        let before = peak_kilobytes()?;
        ensure!(
            boards.into_iter().all(|board| solve(board).is_some()),
            "no answer"
        );
        Ok(peak_kilobytes()? - before)
    });
    match rise {
        Ok(kilobytes) => println!("{kilobytes}"),
        Err(ref error) => eprintln!("{error}"),
    }
    Some(rise.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS))
}

fn peak_kilobytes() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status").context("it needs Linux")?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .context("no VmHWM")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}
