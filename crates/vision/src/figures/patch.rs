//! Sets of pixels, stored as runs, so that the work on one grows with its outline and not its area.

use ndarray::{Array2, Axis, Slice};
use petgraph::unionfind::UnionFind;

use crate::Rect;
use crate::regions::run_length;

/// The pixels in columns `left..right` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    y: i32,
    left: i32,
    right: i32,
}

/// A set of pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Patch {
    /// In reading order, and no two in a row touch.
    runs: Vec<Run>,
}

impl Patch {
    /// The pixels of `window` whose values pass a test. `values` has the window's rows in order.
    pub(super) fn select<T: Copy>(window: Rect, values: &[T], is_set: impl Fn(T) -> bool) -> Self {
        let (mut runs, mut row) = (Vec::new(), vec![false; window.width().max(1) as usize]);
        for (y, values) in (window.top as i32..).zip(values.chunks(row.len())) {
            for (pixel, &value) in row.iter_mut().zip(values) {
                *pixel = is_set(value);
            }
            let next = |from: usize, wanted: bool| from + run_length(&row[from..], !wanted);
            let mut start = next(0, true);
            while start < row.len() {
                let end = next(start, false);
                let [left, right] = [start, end].map(|x| window.left as i32 + x as i32);
                runs.push(Run { y, left, right });
                start = next(end, true);
            }
        }
        Self { runs }
    }

    /// The pixels of `window` that are within two of its edge.
    pub(super) fn rim(window: Rect) -> Self {
        let sides = [window.left, window.top, window.right, window.bottom];
        let whole = Self::default().complement_in(sides.map(|side| side as i32));
        whole.difference(&whole.eroded(2))
    }

    fn from_runs(mut runs: Vec<Run>) -> Self {
        // The stable sort is quick on lists that are sorted in stretches, as these are.
        runs.sort_by_key(|run| (i64::from(run.y) << 32) + i64::from(run.left));
        runs.dedup_by(|next, run| {
            let touches = next.y == run.y && next.left <= run.right;
            if touches {
                run.right = run.right.max(next.right);
            }
            touches
        });
        Self { runs }
    }

    pub(super) fn union<'a>(patches: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut runs = Vec::new();
        for patch in patches {
            runs.extend_from_slice(&patch.runs);
        }
        Self::from_runs(runs)
    }

    pub(super) fn intersection(&self, other: &Self) -> Self {
        let [_, top, _, bottom] = self.extent();
        let (mut ours, mut theirs) = (&self.runs[..], other.rows(top, bottom));
        let mut runs = Vec::new();
        while let (Some(&a), Some(&b)) = (ours.first(), theirs.first()) {
            let (left, right) = (a.left.max(b.left), a.right.min(b.right));
            if a.y == b.y && left < right {
                runs.push(Run { left, right, ..a });
            }
            if (a.y, a.right) < (b.y, b.right) {
                ours = &ours[1..];
            } else {
                theirs = &theirs[1..];
            }
        }
        Self { runs }
    }

    pub(super) fn difference(&self, other: &Self) -> Self {
        self.intersection(&other.complement_in(self.extent()))
    }

    /// The runs from row `first` to row `last`.
    fn rows(&self, first: i32, last: i32) -> &[Run] {
        let rest = &self.runs[self.runs.partition_point(|run| run.y < first)..];
        &rest[..rest.partition_point(|run| run.y <= last)]
    }

    pub(super) fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// Whether its runs are long, unlike those of thin lines and of clumps of noise.
    pub(super) fn is_solid(&self) -> bool {
        self.area() >= 5 * self.runs.len()
    }

    pub(super) fn area(&self) -> usize {
        let lengths = self.runs.iter().map(|run| (run.right - run.left) as usize);
        lengths.sum()
    }

    /// The left, top, right and bottom of the box around it. Dilation can make them negative.
    fn extent(&self) -> [i32; 4] {
        let runs = self.runs.iter();
        [
            runs.clone().map(|run| run.left).min().unwrap_or(0),
            self.runs.first().map_or(0, |run| run.y),
            runs.map(|run| run.right).max().unwrap_or(0),
            self.runs.last().map_or(0, |run| run.y + 1),
        ]
    }

    pub(super) fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.extent().map(|at| at.max(0) as u32);
        Rect {
            left,
            top,
            right,
            bottom,
        }
    }

    /// Every `(x, y)`, in reading order.
    pub(super) fn points(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        (self.runs.iter()).flat_map(|run| (run.left..run.right).map(|x| (x as u32, run.y as u32)))
    }

    /// The pixels within its [bounds](Self::bounds).
    pub(super) fn to_array(&self) -> Array2<bool> {
        let [left, top, right, bottom] = self.extent();
        let size = ((bottom - top) as usize, (right - left) as usize);
        let mut array = Array2::from_elem(size, false);
        for run in &self.runs {
            let columns = Slice::from(run.left - left..run.right - left);
            let mut row = array.row_mut((run.y - top) as usize);
            row.slice_axis_mut(Axis(0), columns).fill(true);
        }
        array
    }

    /// The parts whose pixels are joined by their sides, and that have at least `least` pixels.
    pub(super) fn parts(&self, least: usize) -> Vec<Self> {
        self.parts_within(0, least)
    }

    /// The same for pixels that are joined by their sides or their corners.
    pub(super) fn parts_by_corners(&self, least: usize) -> Vec<Self> {
        self.parts_within(1, least)
    }

    /// A run is joined to those in the next rows that it overlaps once it is `reach` longer each way.
    fn parts_within(&self, reach: i32, least: usize) -> Vec<Self> {
        let runs = &self.runs;
        let (mut sets, mut above) = (UnionFind::<usize>::new(runs.len()), 0);
        for (index, run) in runs.iter().enumerate() {
            while (runs[above].y + 1, runs[above].right) <= (run.y, run.left - reach) {
                above += 1;
            }
            let touches =
                |&other: &usize| runs[other].y < run.y && runs[other].left < run.right + reach;
            for other in (above..index).take_while(touches) {
                sets.union(index, other);
            }
        }
        let (roots, mut areas) = (sets.into_labeling(), vec![0; runs.len()]);
        for (run, &root) in runs.iter().zip(&roots) {
            areas[root] += (run.right - run.left) as usize;
        }
        let mut parts = vec![Self::default(); runs.len()];
        for (&run, root) in runs
            .iter()
            .zip(roots)
            .filter(|&(_, root)| areas[root] >= least)
        {
            parts[root].runs.push(run);
        }
        parts.retain(|part| !part.runs.is_empty());
        parts
    }

    /// The other pixels of its box, once that is `margin` wider on every side.
    fn complement(&self, margin: i32) -> Self {
        let [left, top, right, bottom] = self.extent();
        self.complement_in([left - margin, top - margin, right + margin, bottom + margin])
    }

    fn complement_in(&self, [first, top, last, bottom]: [i32; 4]) -> Self {
        let (mut runs, mut rest) = (Vec::new(), self.rows(top, bottom));
        for y in top..bottom {
            let (row, below) = rest.split_at(rest.iter().take_while(|run| run.y == y).count());
            let row = row.iter();
            rest = below;
            let lefts = std::iter::once(first).chain(row.clone().map(|run| run.right));
            let rights = row.map(|run| run.left).chain([last]);
            let between = lefts.zip(rights).filter(|(left, right)| left < right);
            runs.extend(between.map(|(left, right)| Run { y, left, right }));
        }
        Self { runs }
    }

    /// Grown by a square that reaches `radius` pixels each way.
    pub(super) fn dilated(&self, radius: i32) -> Self {
        let wider = self.runs.iter().map(|run| Run {
            y: run.y - radius,
            left: run.left - radius,
            right: run.right + radius,
        });
        let mut grown = Self::from_runs(wider.collect());
        // Each round about doubles the number of rows that a run has spread to.
        let mut rows = 1;
        while rows <= 2 * radius {
            let down = rows.min(2 * radius + 1 - rows);
            let lower = grown.runs.iter().map(|&run| Run {
                y: run.y + down,
                ..run
            });
            grown = Self::from_runs(grown.runs.iter().copied().chain(lower).collect());
            rows += down;
        }
        grown
    }

    pub(super) fn eroded(&self, radius: i32) -> Self {
        self.complement(1).dilated(radius).complement(0)
    }

    pub(super) fn closed(&self, radius: i32) -> Self {
        self.dilated(radius).eroded(radius)
    }

    /// The parts of the complement that it encloses.
    pub(super) fn holes(&self) -> Vec<Self> {
        let outside = self.extent()[1] - 1;
        let mut holes = self.complement(1).parts(1);
        holes.retain(|hole| hole.runs[0].y != outside);
        holes
    }

    /// The width of the narrowest gap to `other`, if that is at most `limit`.
    pub(super) fn gap_to(&self, other: &Self, limit: u32) -> Option<u32> {
        let mut least = limit as i32 + 1;
        for run in &self.runs {
            for near in other.rows(run.y - least, run.y + least) {
                let across = (near.left - run.right).max(run.left - near.right);
                least = least.min(across.max((near.y - run.y).abs() - 1).max(0));
            }
        }
        Some(least as u32).filter(|&gap| gap <= limit)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{RegionGraph, Tiling, morphology};

    const SIDE: usize = 24;

    fn patch(mask: &Array2<bool>) -> Patch {
        let window = Rect::of_size((SIDE as u32, SIDE as u32));
        Patch::select(window, mask.as_slice().unwrap(), |set| set)
    }

    proptest! {
        #[test]
        fn runs_agree_with_arrays(pixels in prop::collection::vec(prop::bool::weighted(0.7), 144), radius in 1..3_u8) {
            let is_inner = |at: usize| (6..18).contains(&at);
            let mask = Array2::from_shape_fn((SIDE, SIDE), |(y, x)| is_inner(y) && is_inner(x) && pixels[y % 12 * 12 + x % 12]);
            let runs = patch(&mask);
            prop_assert_eq!(runs.eroded(radius.into()), patch(&morphology::erode(&mask, radius)));
            prop_assert_eq!(runs.closed(radius.into()), patch(&morphology::close(&mask, radius)));
            let regions = RegionGraph::from_cells(&mask.mapv(Some), Tiling::Squares);
            let count = |wanted| regions.labels().filter(|&label| label == wanted).count();
            prop_assert_eq!((runs.parts(1).len(), runs.holes().len() + 1), (count(true), count(false)));
        }
    }
}
