//! Connected components, by runs and union-find.
//!
//! imageproc has them too, but only for square pixels, and it panics on the smallest pictures.

use std::ops::Range;

use ndarray::{Array2, ArrayRef2};
use petgraph::unionfind::UnionFind;

use super::Tiling;

/// The number of a hole.
pub(crate) const NO_REGION: u32 = u32::MAX;

/// Cells of one row that are joined, and have a label.
struct Run<L> {
    /// Their places among all the cells, row by row.
    cells: Range<usize>,
    label: L,
}

/// How many of the first values are `value`.
#[inline]
pub(crate) fn run_length<T: Copy + Eq>(values: &[T], value: T) -> usize {
    const BLOCK: usize = 16;
    let is_same =
        |block: &&[T; BLOCK]| block.iter().map(|&at| u8::from(at != value)).sum::<u8>() == 0;
    let skipped = BLOCK * values.as_chunks().0.iter().take_while(is_same).count();
    skipped
        + values[skipped..]
            .iter()
            .take_while(|&&at| at == value)
            .count()
}

/// Numbers the regions in reading order, and lists their labels.
pub(crate) fn number_regions<T: Copy + Eq, L: Copy + Eq>(
    cells: &ArrayRef2<T>,
    tiling: Tiling,
    label_of: impl Fn(T) -> Option<L>,
) -> (Array2<u32>, Vec<L>) {
    let (runs, width) = (runs_of(cells, tiling, label_of), cells.ncols());
    let (mut sets, mut above) = (UnionFind::<u32>::new(runs.len()), 0);
    for (index, run) in runs.iter().enumerate() {
        while runs[above].cells.end + width <= run.cells.start {
            above += 1;
        }
        let touching =
            (above..index).take_while(|&at| runs[at].cells.start + width < run.cells.end);
        for other in touching.filter(|&other| runs[other].label == run.label) {
            sets.union(index as u32, other as u32);
        }
    }

    let (mut numbers, mut labels) = (Array2::from_elem(cells.dim(), NO_REGION), Vec::new());
    let mut region_of = vec![NO_REGION; runs.len()];
    for (run, root) in runs.into_iter().zip(sets.into_labeling()) {
        let region = &mut region_of[root as usize];
        if *region == NO_REGION {
            *region = labels.len() as u32;
            labels.push(run.label);
        }
        numbers.as_slice_mut().unwrap_or_default()[run.cells].fill(*region);
    }
    (numbers, labels)
}

fn runs_of<T: Copy + Eq, L>(
    cells: &ArrayRef2<T>,
    tiling: Tiling,
    label_of: impl Fn(T) -> Option<L>,
) -> Vec<Run<L>> {
    let (cells, mut runs) = (cells.as_standard_layout(), Vec::new());
    for (y, row) in cells.outer_iter().enumerate() {
        let (row, mut x) = (row.as_slice().unwrap_or_default(), 0);
        while let Some(&cell) = row.get(x) {
            let length = run_length(&row[x..row.len().min(tiling.end_of_run(y, x))], cell);
            let cells = y * row.len() + x..y * row.len() + x + length;
            runs.extend(label_of(cell).map(|label| Run { cells, label }));
            x += length;
        }
    }
    runs
}

/// The bounds and the area of each of `count` numbered regions.
#[cfg(feature = "image")]
pub(crate) fn extents(numbers: &Array2<u32>, count: usize) -> Vec<(crate::Rect, u32)> {
    let mut extents = vec![(crate::Rect::default(), 0); count];
    for (y, row) in (0..).zip(numbers.outer_iter()) {
        let (row, mut x) = (row.as_slice().unwrap_or_default(), 0);
        while let Some(&number) = row.get(x) {
            let length = run_length(&row[x..], number);
            if let Some((bounds, area)) = extents.get_mut(number as usize) {
                let run = crate::Rect::of_size((length as u32, 1)).moved_by(x as u32, y);
                *bounds = if *area == 0 { run } else { bounds.union(run) };
                *area += length as u32;
            }
            x += length;
        }
    }
    extents
}
