//! Connected components, by runs and union-find.
//!
//! imageproc has them too, but only for square pixels, and it panics on the smallest pictures.

use ndarray::{Array2, ArrayRef2};
use petgraph::unionfind::UnionFind;

use super::Tiling;

/// The number of a hole.
pub(crate) const NO_REGION: u32 = u32::MAX;

/// Numbers the regions in reading order, and lists their labels.
pub(crate) fn number_regions<T: Copy, L: Copy + Eq>(
    cells: &ArrayRef2<T>,
    tiling: Tiling,
    label_of: impl Fn(T) -> Option<L>,
) -> (Array2<u32>, Vec<L>) {
    let mut numbers = Array2::from_elem(cells.dim(), NO_REGION);
    let mut run_labels: Vec<L> = Vec::new();
    let mut runs = UnionFind::<u32>::new_empty();
    let mut runs_above = vec![NO_REGION; cells.ncols()];

    for (y, (row, mut out)) in cells.outer_iter().zip(numbers.outer_iter_mut()).enumerate() {
        let (mut run, mut last_label, mut last_above) = (NO_REGION, None, NO_REGION);
        for (x, ((&cell, out), above)) in row.iter().zip(&mut out).zip(&mut runs_above).enumerate()
        {
            let label = label_of(cell);
            if label != last_label || !tiling.touches_left(y, x) {
                run = label.map_or(NO_REGION, |label| {
                    run_labels.push(label);
                    runs.new_set()
                });
                (last_label, last_above) = (label, NO_REGION);
            }
            if *above != last_above {
                if label.is_some() && run_labels.get(*above as usize).copied() == label {
                    runs.union(run, *above);
                }
                last_above = *above;
            }
            (*out, *above) = (run, run);
        }
    }

    let mut labels = Vec::new();
    let mut region_of = vec![NO_REGION; run_labels.len()];
    for (run, &label) in run_labels.iter().enumerate() {
        let root = runs.find_mut(run as u32) as usize;
        if region_of[root] == NO_REGION {
            region_of[root] = labels.len() as u32;
            labels.push(label);
        }
        region_of[run] = region_of[root];
    }
    numbers.mapv_inplace(|run| region_of.get(run as usize).copied().unwrap_or(NO_REGION));
    (numbers, labels)
}
