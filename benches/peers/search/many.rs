//! The searches for more than one path. Both sides get closures, and the default settings.

use anyhow::{Context, Result, ensure};
use pathfinding::prelude as peer;
use search_core::{explore, search};

use super::problems::grid::{Trip, octile};
use super::problems::tiles::{Board, GOAL, manhattan, scrambled};
use super::{compare, on_den520d, slides, worst_of};
use crate::harness::{Comparison, race};

/// How many boards of the fifteen puzzle are visited.
const BOARDS: usize = 1_000_000;
/// pathfinding has no cost limit, so both sides measure the boards within this Manhattan distance.
const NEAR: u32 = 10;

fn every<T: Copy>(stride: usize, cases: &[T]) -> Vec<T> {
    cases.iter().copied().step_by(stride).collect()
}

/// The answer is the sum of all the distances.
pub(super) fn dijkstra_all() -> Result<Comparison> {
    let on_grid = on_den520d(|trips| {
        let ours = |Trip { map, start, .. }| {
            let reached = explore(start, |&spot| map.steps(spot)).distances().ok()?;
            Some(reached.iter().map(|(_, cost)| u64::from(cost)).sum::<u64>())
        };
        let theirs = |Trip { map, start, .. }| {
            let reached = peer::dijkstra_all(&start, |&spot| map.steps(spot));
            Some(reached.values().map(|&(_, cost)| u64::from(cost)).sum())
        };
        compare(&every(40, trips), ours, theirs, "den520d")
    })?;

    let near = |&board: &Board| slides(board).filter(|&(next, _)| manhattan(next) <= NEAR);
    let ours = |start| {
        let reached = explore(start, near).distances().ok()?;
        Some(reached.iter().map(|(_, cost)| u64::from(cost)).sum::<u64>())
    };
    let theirs = |start| {
        let reached = peer::dijkstra_all(&start, near);
        Some(reached.values().map(|&(_, cost)| u64::from(cost)).sum())
    };
    worst_of(vec![on_grid, compare(&[GOAL], ours, theirs, "tiles")?])
}

/// The peer can count only by listing, so on the grid, which has far too many, both list the first 100.
pub(super) fn all_shortest() -> Result<Comparison> {
    let on_grid = on_den520d(|trips| {
        let ours = |Trip { map, start, goal }| {
            let outcome = search(start, |&spot| map.steps(spot), |&spot| spot == goal)
                .admissible(|&spot| octile(spot, goal))
                .all_shortest()
                .ok()?;
            Some((
                outcome.solution()?.paths().take(100).count(),
                outcome.cost()?,
            ))
        };
        let theirs = |Trip { map, start, goal }| {
            let (paths, cost) = peer::astar_bag(
                &start,
                |&spot| map.steps(spot),
                |&spot| octile(spot, goal),
                |&spot| spot == goal,
            )?;
            Some((paths.take(100).count(), cost))
        };
        compare(&every(8, trips), ours, theirs, "den520d")
    })?;

    let ours = |start| {
        let outcome = search(start, |&board| slides(board), |&board| board == GOAL)
            .admissible(|&board| manhattan(board))
            .all_shortest()
            .ok()?;
        Some((outcome.solution()?.paths().count(), outcome.cost()?))
    };
    let theirs = |start| {
        let (paths, cost) = peer::astar_bag(
            &start,
            |&board| slides(board),
            |&board| manhattan(board),
            |&board| board == GOAL,
        )?;
        Some((paths.count(), cost))
    };
    let boards: Vec<Board> = (0..10).map(|seed| scrambled(44, seed)).collect();
    worst_of(vec![on_grid, compare(&boards, ours, theirs, "tiles")?])
}

/// The peer takes no heuristic, so we get none either. Where paths tie, it may take a costlier one
/// before it has looked for the rest, so our costs need only be no higher.
pub(super) fn k_shortest() -> Result<Comparison> {
    let on_grid = |k: usize, stride: usize, note: &str| {
        let ours = |Trip { map, start, goal }: Trip<'_>| {
            let mut search = search(start, |&spot| map.steps(spot), |&spot| spot == goal);
            let paths = search.k_shortest(k).ok()?.into_solution()?;
            Some(paths.iter().map(search_core::Path::cost).collect())
        };
        let theirs = |Trip { map, start, goal }: Trip<'_>| {
            let paths = peer::yen(&start, |&spot| map.steps(spot), |&spot| spot == goal, k);
            paths.iter().map(|&(_, cost)| cost).collect()
        };
        on_den520d(|trips| {
            let trips = every(stride, &trips[..200]);
            let (ours, theirs) = race(
                || {
                    trips
                        .iter()
                        .copied()
                        .map(ours)
                        .collect::<Option<Vec<Vec<u32>>>>()
                },
                || trips.iter().copied().map(theirs).collect::<Vec<Vec<u32>>>(),
            );
            let lists = ours.answer.context("no answer")?;
            let pairs = || lists.iter().zip(&theirs.answer);
            let is_no_worse = |(ours, theirs): (&Vec<u32>, &Vec<u32>)| {
                ours.len() == theirs.len()
                    && ours[0] == theirs[0]
                    && ours.iter().zip(theirs).all(|(a, b)| a <= b)
            };
            ensure!(pairs().all(is_no_worse), "the answers differ");
            let missed = pairs().filter(|(ours, theirs)| ours != theirs).count();
            Ok(Comparison {
                ours: ours.time,
                peer: theirs.time,
                note: format!(
                    "{note} (the peer misses a cheaper path in {missed} of {})",
                    trips.len()
                ),
            })
        })
    };
    worst_of(vec![
        on_grid(2, 4, "den520d, k = 2")?,
        on_grid(20, 20, "k = 20")?,
    ])
}

/// The answer is the number of states, and the last of them.
pub(super) fn bfs_reach() -> Result<Comparison> {
    fn tally<S>(states: impl Iterator<Item = S>) -> Option<(usize, S)> {
        states.enumerate().last()
    }

    let on_grid = on_den520d(|trips| {
        let ours = |Trip { map, start, .. }| {
            let visits = explore(start, |&spot| map.steps(spot).map(|(next, _)| next));
            tally(visits.breadth_first().flatten().map(|(spot, _)| spot))
        };
        let theirs = |Trip { map, start, .. }| {
            tally(peer::bfs_reach(start, |&spot| {
                map.steps(spot).map(|(next, _)| next)
            }))
        };
        compare(&every(20, trips), ours, theirs, "den520d")
    })?;

    let next = |&board: &Board| slides(board).map(|(next, _)| next);
    let ours = |start| {
        let visits = explore(start, next).breadth_first();
        tally(visits.flatten().map(|(board, _)| board).take(BOARDS))
    };
    let theirs = |start| tally(peer::bfs_reach(start, next).take(BOARDS));
    worst_of(vec![on_grid, compare(&[GOAL], ours, theirs, "tiles")?])
}
