//! The cheapest way across a map, through closures: `cargo run --example grid_path`.

use std::f64::consts::SQRT_2;

use search_core::{Budget, SearchError, search};

/// `#` is a wall, and wading through `~` costs five times as much as walking.
const MAP: [&str; 9] = [
    "......#.........~~~...........",
    "......#.........~~~....####...",
    "......#...####..~~~.......#...",
    "......#......#..~~~.......#...",
    "......#......#..~~~~~.....#...",
    ".............#...~~~~~....#...",
    "..############....~~~~....#...",
    ".............#.....~~.....#...",
    ".............#.....~......#...",
];

/// A column and a row.
type Spot = (i32, i32);

const START: Spot = (1, 1);
const GOAL: Spot = (28, 7);

/// What a step onto `spot` costs, if it can be made.
fn toll((x, y): Spot) -> Option<f64> {
    let row = MAP.get(usize::try_from(y).ok()?)?.as_bytes();
    match row.get(usize::try_from(x).ok()?)? {
        b'#' => None,
        b'~' => Some(5.0),
        _ => Some(1.0),
    }
}

/// The eight neighbors that can be entered, each with the cost of the step.
fn steps((x, y): Spot) -> impl Iterator<Item = (Spot, f64)> {
    let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
    around
        .filter(|&step| step != (0, 0))
        .filter_map(move |(dx, dy)| {
            let length = if dx == 0 || dy == 0 { 1.0 } else { SQRT_2 };
            Some(((x + dx, y + dy), length * toll((x + dx, y + dy))?))
        })
}

fn show(path: &[Spot]) {
    for (y, row) in (0..).zip(MAP) {
        let draw = |(x, ground)| if path.contains(&(x, y)) { 'o' } else { ground };
        println!("{}", (0..).zip(row.chars()).map(draw).collect::<String>());
    }
}

fn main() -> Result<(), SearchError> {
    let mut trip = search(START, |&spot| steps(spot), |&spot| spot == GOAL)
        .admissible(|&(x, y)| f64::from(GOAL.0 - x).hypot(f64::from(GOAL.1 - y)))
        .budget(Budget::unlimited().nodes(60));

    // A search that runs out of budget still knows where to head for.
    if let Some(path) = trip.run()?.partial() {
        println!("The nearest path after 60 nodes:");
        show(path.states());
    }

    // With a new budget, it goes on from where it was.
    let outcome = trip.budget(Budget::unlimited()).run()?;
    if let Some(path) = outcome.solution() {
        let (cost, nodes) = (path.cost(), outcome.stats().expanded);
        println!("\nThe cheapest path costs {cost:.2}, and took {nodes} nodes:");
        show(path.states());
    }
    Ok(())
}
