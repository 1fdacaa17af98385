//! Growing the cores of regions until they meet.

use ndarray::Array2;
use petgraph::unionfind::UnionFind;

use crate::regions::{NO_REGION, borders, number_regions};
use crate::{RegionGraph, Tiling};

/// Grows all regions at one pace, for at most so many `steps`, over
/// the unnumbered `(y, x)` that they `may_take`.
pub(super) fn grow(
    numbers: &mut Array2<u32>,
    steps: usize,
    may_take: impl Fn(u32, (usize, usize)) -> bool,
) {
    let neighbors = |(y, x): (usize, usize)| {
        [
            (y.wrapping_sub(1), x),
            (y, x.wrapping_sub(1)),
            (y, x + 1),
            (y + 1, x),
        ]
    };
    let mut front = Vec::new();
    for (y, row) in numbers.outer_iter().enumerate() {
        for (x, _) in row
            .iter()
            .enumerate()
            .filter(|&(_, &number)| number == NO_REGION)
        {
            let is_numbered =
                |&at: &(usize, usize)| numbers.get(at).is_some_and(|&number| number != NO_REGION);
            front.extend(neighbors((y, x)).into_iter().filter(is_numbered));
        }
    }
    for _ in 0..steps {
        if front.is_empty() {
            break;
        }
        for from in std::mem::take(&mut front) {
            let number = numbers[from];
            for to in neighbors(from) {
                if numbers.get(to) == Some(&NO_REGION) && may_take(number, to) {
                    numbers[to] = number;
                    front.push(to);
                }
            }
        }
    }
}

/// Makes one region of any two that have one color, and a border of at least `shortest_border`.
pub(super) fn join_alike(numbers: &mut Array2<u32>, colors: &[u8], shortest_border: usize) {
    let mut areas = UnionFind::<u32>::new(colors.len());
    for ((a, b), length) in borders(numbers, Tiling::Squares) {
        if colors[a as usize] == colors[b as usize] && length >= shortest_border {
            areas.union(a, b);
        }
    }
    let areas = areas.into_labeling();
    numbers.mapv_inplace(|number| areas.get(number as usize).copied().unwrap_or(NO_REGION));
}

/// The graph of regions that have grown over the whole picture, numbered afresh in reading order.
pub(super) fn graph(numbers: &Array2<u32>, colors: &[u8]) -> RegionGraph {
    let (numbers, cores) = number_regions(numbers, Tiling::Squares, Some);
    let colors: Vec<u8> = cores.iter().map(|&core| colors[core as usize]).collect();
    RegionGraph::from_numbers(numbers, &colors, Tiling::Squares)
}
