//! The sizes, places and borders of numbered regions.

use std::collections::BTreeMap;

use ndarray::Array2;

use super::{NO_REGION, Region, Tiling};
use crate::Rect;

pub(super) fn regions<L: Copy>(numbers: &Array2<u32>, labels: &[L]) -> Vec<Region<L>> {
    let nowhere = Rect {
        left: u32::MAX,
        top: u32::MAX,
        right: 0,
        bottom: 0,
    };
    let unmeasured = |&label| Region {
        label,
        area: 0,
        bounds: nowhere,
        interior: (0, 0),
        mean_color: None,
    };
    let mut regions: Vec<_> = labels.iter().map(unmeasured).collect();
    let mut deepest = vec![0; labels.len()];
    let width = numbers.ncols().max(1);
    let numbers = in_reading_order(numbers);
    let depths = depths(numbers, width);

    for (y, (row, depths)) in (0..).zip(numbers.chunks(width).zip(depths.chunks(width))) {
        let mut left = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let (number, right) = (run[0] as usize, left + run.len());
            if let Some(region) = regions.get_mut(number) {
                let bounds = Rect {
                    left: left as u32,
                    top: y,
                    right: right as u32,
                    bottom: y + 1,
                };
                region.area += run.len();
                region.bounds = region.bounds.union(bounds);
                for (x, &depth) in (left as u32..).zip(&depths[left..right]) {
                    if depth > deepest[number] {
                        (deepest[number], region.interior) = (depth, (x, y));
                    }
                }
            }
            left = right;
        }
    }
    regions
}

/// The number of steps from each cell to the outside of its region.
fn depths(numbers: &[u32], width: usize) -> Vec<u32> {
    let mut depths = vec![1; numbers.len()];
    let inner_rows = 1..(numbers.len() / width).saturating_sub(1);
    let inner = |row: usize| row * width + 1..(row + 1) * width - 1;
    for at in inner_rows.clone().flat_map(inner) {
        let around = [at - 1, at + 1, at - width, at + width];
        if around.iter().all(|&next| numbers[next] == numbers[at]) {
            depths[at] = 1 + depths[at - 1].min(depths[at - width]);
        }
    }
    for at in inner_rows.flat_map(inner).rev() {
        depths[at] = depths[at].min(1 + depths[at + 1].min(depths[at + width]));
    }
    depths
}

/// The length of the border of each pair of regions that have one, the smaller number first.
pub(crate) fn borders(numbers: &Array2<u32>, tiling: Tiling) -> BTreeMap<(u32, u32), usize> {
    let mut lengths = BTreeMap::new();
    let mut meet = |a: u32, b: u32| {
        if a != NO_REGION && b != NO_REGION {
            *lengths.entry((a.min(b), a.max(b))).or_default() += 1;
        }
    };
    let mut above: &[u32] = &[];
    for (y, row) in in_reading_order(numbers)
        .chunks(numbers.ncols().max(1))
        .enumerate()
    {
        for (x, pair) in (1..).zip(row.windows(2)) {
            if pair[0] != pair[1] && tiling.touches_left(y, x) {
                meet(pair[0], pair[1]);
            }
        }
        for (&a, &b) in above.iter().zip(row).filter(|(a, b)| a != b) {
            meet(a, b);
        }
        above = row;
    }
    lengths
}

fn in_reading_order(numbers: &Array2<u32>) -> &[u32] {
    numbers
        .as_slice()
        .expect("region numbers are stored row by row")
}
