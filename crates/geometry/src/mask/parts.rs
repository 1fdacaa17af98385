//! Connected parts.

use std::ops::Range;

use super::Mask;

/// A row, and the columns of some set pixels that touch.
type Run = (usize, Range<usize>);

impl Mask {
    /// The parts whose pixels are joined by their sides, in reading order, each in a mask of this
    /// size.
    pub fn parts(&self) -> Vec<Self> {
        let (runs, roots) = self.runs_with_roots();
        let mut parts = vec![Vec::new(); runs.len()];
        for (run, root) in runs.iter().zip(roots) {
            parts[root].push(run);
        }
        parts.retain(|part| !part.is_empty());
        parts.into_iter().map(|part| self.with_only(part)).collect()
    }

    /// Without the parts that have fewer than `least` pixels.
    pub fn without_specks(&self, least: usize) -> Self {
        let (runs, roots) = self.runs_with_roots();
        let mut areas = vec![0; runs.len()];
        for ((_, run), &root) in runs.iter().zip(&roots) {
            areas[root] += run.len();
        }
        let kept = runs
            .iter()
            .zip(roots)
            .filter(|&(_, root)| areas[root] >= least);
        self.with_only(kept.map(|(run, _)| run))
    }

    fn with_only<'a>(&self, runs: impl IntoIterator<Item = &'a Run>) -> Self {
        let mut mask = Self::new(self.width, self.height);
        for (y, run) in runs {
            mask.row_mut(*y)[run.clone()].fill(true);
        }
        mask
    }

    /// The runs, and for each the place of the first run of its part.
    fn runs_with_roots(&self) -> (Vec<Run>, Vec<usize>) {
        let runs: Vec<Run> = self.runs().collect();
        let mut parents: Vec<usize> = (0..runs.len()).collect();
        let mut above = 0;
        for (place, (y, run)) in runs.iter().enumerate() {
            while (runs[above].0 + 1, runs[above].1.end) <= (*y, run.start) {
                above += 1;
            }
            let touches = |&other: &usize| runs[other].0 + 1 == *y && runs[other].1.start < run.end;
            for other in (above..place).take_while(touches) {
                let (a, b) = (root(&mut parents, place), root(&mut parents, other));
                parents[a.max(b)] = a.min(b);
            }
        }
        let roots = (0..runs.len())
            .map(|place| root(&mut parents, place))
            .collect();
        (runs, roots)
    }
}

fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
