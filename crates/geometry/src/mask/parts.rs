//! Connected parts.

use std::ops::Range;

use super::Mask;

/// The runs of one part, each with its row.
type Part = Vec<(usize, Range<usize>)>;

impl Mask {
    /// The parts whose pixels are joined by their sides, in reading order, each in a mask of this
    /// size.
    pub fn parts(&self) -> Vec<Self> {
        let parts = self.runs_by_part();
        parts.iter().map(|part| self.with_only([part])).collect()
    }

    /// Without the parts that have fewer than `least` pixels.
    pub fn without_specks(&self, least: usize) -> Self {
        let is_large = |part: &&Part| part.iter().map(|(_, run)| run.len()).sum::<usize>() >= least;
        self.with_only(self.runs_by_part().iter().filter(is_large))
    }

    fn with_only<'a>(&self, parts: impl IntoIterator<Item = &'a Part>) -> Self {
        let mut mask = Self::new(self.width, self.height);
        for (y, run) in parts.into_iter().flatten() {
            mask.row_mut(*y)[run.clone()].fill(true);
        }
        mask
    }

    fn runs_by_part(&self) -> Vec<Part> {
        let runs: Part = self.runs().collect();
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
        let mut parts = vec![Part::new(); runs.len()];
        for (place, run) in runs.into_iter().enumerate() {
            parts[root(&mut parents, place)].push(run);
        }
        parts.retain(|part| !part.is_empty());
        parts
    }
}

fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
