//! A board as the player sees it: fused regions, and which of them touch.

use crate::Puzzle;

/// Many short lists, stored end to end in one allocation.
struct Lists {
    items: Vec<usize>,
    starts: Vec<usize>,
}

impl Lists {
    fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self {
            items: Vec::with_capacity(items),
            starts,
        }
    }

    fn end_list(&mut self) {
        self.starts.push(self.items.len());
    }

    fn get(&self, list: usize) -> &[usize] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}

/// The graph of a board's patches. A patch is a largest connected group of regions of one color.
pub(super) struct Patches {
    pub(super) colors: Vec<u8>,
    regions: Lists,
    neighbors: Lists,
}

impl Patches {
    pub(super) fn new(puzzle: &Puzzle, board: &[u8]) -> Self {
        const NONE: usize = usize::MAX;
        let count = board.len();
        let mut patch_of = vec![NONE; count];
        let (mut colors, mut regions) = (
            Vec::with_capacity(count),
            Lists::with_capacity(count, count),
        );
        // A breadth-first search finds each patch, with the patch's own list as the queue.
        for first in 0..count {
            if patch_of[first] != NONE {
                continue;
            }
            let mut done = regions.items.len();
            patch_of[first] = colors.len();
            regions.items.push(first);
            while let Some(&region) = regions.items.get(done) {
                done += 1;
                for &next in puzzle.neighbors(region) {
                    if board[next] == board[first] && patch_of[next] == NONE {
                        patch_of[next] = colors.len();
                        regions.items.push(next);
                    }
                }
            }
            regions.end_list();
            colors.push(board[first]);
        }

        let mut neighbors = Lists::with_capacity(colors.len(), 4 * count);
        // For each patch, the last patch that listed it as a neighbor. That keeps repeats out.
        let mut last_listed_for = vec![NONE; colors.len()];
        for patch in 0..colors.len() {
            last_listed_for[patch] = patch;
            for &next in regions
                .get(patch)
                .iter()
                .flat_map(|&region| puzzle.neighbors(region))
            {
                if std::mem::replace(&mut last_listed_for[patch_of[next]], patch) != patch {
                    neighbors.items.push(patch_of[next]);
                }
            }
            neighbors.end_list();
        }
        Self {
            colors,
            regions,
            neighbors,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.colors.len()
    }

    pub(super) fn regions(&self, patch: usize) -> &[usize] {
        self.regions.get(patch)
    }

    pub(super) fn neighbors(&self, patch: usize) -> &[usize] {
        self.neighbors.get(patch)
    }

    /// The colors on the board, each with the number of its patches.
    pub(super) fn color_counts(&self) -> Vec<(u8, usize)> {
        let mut counts = vec![
            0;
            self.colors
                .iter()
                .max()
                .map_or(0, |&last| usize::from(last) + 1)
        ];
        self.colors
            .iter()
            .for_each(|&color| counts[usize::from(color)] += 1);
        (0..=u8::MAX)
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .collect()
    }
}
