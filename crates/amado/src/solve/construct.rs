//! A solution for any board that has one, in time that is about linear in its size.
//!
//! Tiles are fixed and retired one at a time, leaves of a spanning tree first, so that those left
//! stay connected. The last two are neighbors that differ in the goal, and one has the color that
//! the cursor must end on. So what is left has no [obstacle](super::obstacle()) as long as it is not
//! all one color, and each tile is fixed in a way that keeps it so.

use search_core::{Algorithm, Meter, Search, Stop, Watch, search};

use super::packed::{Packed, Small};
use super::space::Space;
use super::{Arena, State};
use crate::Direction;

/// How many tiles are searched together. Five can reach any coloring that the invariant allows, and
/// have only 3⁵ colorings.
const WINDOW: usize = 5;

pub(super) fn solve(
    arena: &Arena,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Result<Vec<Direction>, Stop> {
    if arena.wrong_tiles() == 0 {
        return Ok(Vec::new());
    }
    let mut construction = Construction {
        arena: arena.clone(),
        is_retired: vec![false; arena.len()],
        moves: Vec::new(),
    };
    let order = retiring_order(arena);
    let (early, last) = order.split_at(order.len().saturating_sub(WINDOW));
    for &tile in early {
        meter.tick()?;
        watch.expanded(|| construction.observed_state());
        construction.retire(tile);
    }
    watch.expanded(|| construction.observed_state());
    construction.solve_window(last.to_vec(), &|_, state| state.is_goal());
    Ok(construction.moves)
}

/// The tiles in post-order of a depth-first tree, which keeps the walks between them short. The
/// tree grows from the two tiles that must go last.
fn retiring_order(arena: &Arena) -> Vec<usize> {
    let end = arena.end_color();
    let with_unlike_neighbor = |tile: usize| {
        Some([
            tile,
            arena
                .neighbors(tile)
                .find(|&next| arena.goal[next] != end)?,
        ])
    };
    let last_two = (0..arena.len())
        .filter(|&tile| arena.goal[tile] == end)
        .find_map(with_unlike_neighbor);
    let last_two = last_two.expect("a solvable goal has the end color, and another");

    let mut is_seen = vec![false; arena.len()];
    for tile in last_two {
        is_seen[tile] = true;
    }
    let (mut order, mut path) = (Vec::new(), last_two.to_vec());
    while let Some(&tile) = path.last() {
        if let Some(child) = arena.neighbors(tile).find(|&next| !is_seen[next]) {
            is_seen[child] = true;
            path.push(child);
        } else {
            order.extend(path.pop().filter(|tile| !last_two.contains(tile)));
        }
    }
    order.extend(last_two);
    order
}

/// The board as the steps so far have left it. The cursor never again enters a retired tile.
///
/// Its goals are trait objects, since each type of goal would compile another copy of the search.
struct Construction {
    arena: Arena,
    is_retired: Vec<bool>,
    moves: Vec<Direction>,
}

impl Construction {
    fn observed_state(&self) -> (State, u32) {
        (State::of(&self.arena), self.moves.len() as u32)
    }

    /// Gives `leaf` its goal color, and leaves the cursor off it and two colors on the other tiles.
    fn retire(&mut self, leaf: usize) {
        // No search is needed if all three hold already.
        let window = self.window_around(leaf);
        let colors = &self.arena.colors;
        let is_mixed = window[1..]
            .iter()
            .any(|&tile| colors[tile] != colors[window[1]]);
        if colors[leaf] != self.arena.goal[leaf] || self.arena.cursor == leaf || !is_mixed {
            let leaf_in_window = window.iter().filter(|&&tile| tile < leaf).count();
            self.solve_window(window, &|part, state| {
                let color = |tile: usize| state.color(tile, part.goal[tile]);
                let mut others = (0..part.len())
                    .filter(|&tile| tile != leaf_in_window)
                    .map(color);
                let first = others.next();
                color(leaf_in_window) == part.goal[leaf_in_window]
                    && state.cursor as usize != leaf_in_window
                    && others.any(|other| Some(other) != first)
            });
        }
        self.is_retired[leaf] = true;
    }

    /// `leaf` first, and the live tiles nearest to it.
    fn window_around(&self, leaf: usize) -> Vec<usize> {
        let mut window = vec![leaf];
        for visited in 0..WINDOW - 1 {
            for next in self.arena.neighbors(window[visited]) {
                if window.len() < WINDOW && !self.is_retired[next] && !window.contains(&next) {
                    window.push(next);
                }
            }
        }
        window
    }

    /// Walks into `window`, and takes the fewest steps within it to a state that `is_done`.
    fn solve_window(
        &mut self,
        window: Vec<usize>,
        is_done: &dyn Fn(&Arena, &Packed<Small>) -> bool,
    ) {
        self.walk_to(&|_, tile| window.contains(&tile));
        let color = self.arena.colors[window[0]];
        if window.iter().all(|&tile| self.arena.colors[tile] == color) {
            // Fetch another color: each step back from it leaves a tile that differs too.
            self.walk_to(&|arena, tile| arena.colors[tile] != color);
            self.walk_to(&|_, tile| window.contains(&tile));
        }
        let part = self.arena.part(window);
        let space = Space::<Small>::new(&part);
        let moves = shortest_moves(search(
            space.start(),
            |state| space.steps(state),
            |state| is_done(&part, state),
        ));
        self.play(&moves);
    }

    /// Takes the shortest walk over live tiles to one that `is_there`.
    fn walk_to(&mut self, is_there: &dyn Fn(&Arena, usize) -> bool) {
        let arena = &self.arena;
        if !is_there(arena, arena.cursor) {
            let live = |&tile: &usize| {
                arena
                    .exits(tile)
                    .filter(|&(_, next)| !self.is_retired[next])
                    .map(|(direction, next)| (direction, next, 1))
            };
            let moves = shortest_moves(search(arena.cursor, live, |&tile| is_there(arena, tile)));
            self.play(&moves);
        }
    }

    fn play(&mut self, moves: &[Direction]) {
        self.arena.play(moves);
        self.moves.extend(moves);
    }
}

/// Breadth-first search, for a goal that is known to be reachable.
fn shortest_moves<P: search_core::Problem<Move = Direction, Cost = u32>>(
    search: Search<P>,
) -> Vec<Direction> {
    let found = search
        .algorithm(Algorithm::Bfs)
        .run()
        .ok()
        .and_then(search_core::Outcome::into_solution);
    found
        .expect("the live tiles are connected, and never of one color")
        .into_parts()
        .1
}
