//! A puzzle's connected parts, each as a small puzzle of its own.

use search_core::graph::petgraph::unionfind::UnionFind;
use search_core::{Meter, Stop};

use super::state::{Explored, State};
use crate::{Move, Position, Puzzle};

/// A move takes time in proportion to the island. Only with more regions than this is that long
/// enough to be worth a look at the clock after each move.
const MOST_REPLAYED_UNPOLLED: usize = 1000;

/// A connected puzzle in which no two neighbors have one color, and colors are numbered from 0.
pub(super) struct Island {
    pub(super) puzzle: Puzzle,
    /// For each region of the island, a region of the whole puzzle that is part of it.
    regions: Vec<usize>,
    /// For each color of the island, its number in the whole puzzle. They are in rising order.
    pub(super) colors: Vec<usize>,
}

impl Island {
    /// The islands of `puzzle`. Each patch, a group of touching regions of one color, becomes one
    /// region.
    pub(super) fn split(puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let colors = puzzle.colors();
        let (mut patches, mut components) =
            (UnionFind::new(colors.len()), UnionFind::new(colors.len()));
        for [a, b] in puzzle.edges() {
            meter.tick()?;
            components.union(a, b);
            if colors[a] == colors[b] {
                patches.union(a, b);
            }
        }
        let (patch_of, component_of) = (patches.into_labeling(), components.into_labeling());

        // Islands, and the patches of each, are numbered in the order of their first regions.
        let (mut island_number, mut patch_number) =
            (vec![None; colors.len()], vec![None; colors.len()]);
        let mut parts: Vec<(Vec<usize>, Vec<[usize; 2]>)> = Vec::new();
        for region in 0..colors.len() {
            meter.tick()?;
            let island = *island_number[component_of[region]].get_or_insert_with(|| {
                parts.push(Default::default());
                parts.len() - 1
            });
            let (regions, edges) = &mut parts[island];
            let patch = *patch_number[patch_of[region]].get_or_insert_with(|| {
                regions.push(region);
                regions.len() - 1
            });
            let earlier = puzzle
                .neighbors(region)
                .iter()
                .filter(|&&other| other < region);
            edges
                .extend(earlier.filter_map(|&other| Some([patch_number[patch_of[other]]?, patch])));
        }
        let island = |(regions, edges)| meter.tick().map(|()| Self::new(puzzle, regions, edges));
        parts.into_iter().map(island).collect()
    }

    /// `regions` are in the whole puzzle's numbers, and `edges` in the island's.
    fn new(whole: &Puzzle, regions: Vec<usize>, edges: Vec<[usize; 2]>) -> Self {
        let color_of = |&region: &usize| whole.colors()[region];
        let mut colors: Vec<usize> = regions.iter().map(color_of).collect();
        colors.sort_unstable();
        colors.dedup();
        let local = regions
            .iter()
            .map(|region| colors.partition_point(|&color| color < color_of(region)));
        Self {
            puzzle: Puzzle::new(local, edges).expect("part of a valid puzzle is valid"),
            regions,
            colors,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.regions.len()
    }

    /// One of the island's regions, in the whole puzzle's numbers.
    pub(super) fn first_region(&self) -> usize {
        self.regions[0]
    }

    /// Replays `moves` by the rules, and leaves out any that would change nothing. Returns them
    /// and the final color if they solve the island.
    pub(super) fn replay(
        &self,
        moves: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<(Vec<Move>, usize)>, Stop> {
        let mut position = Position::new(&self.puzzle);
        for &step in moves {
            if self.len() > MOST_REPLAYED_UNPOLLED {
                meter.poll()?;
            }
            let _changed_nothing = position.apply_for_good(step);
        }
        let color = position.current().colors()[0];
        Ok(position
            .is_solved()
            .then(|| (position.moves().to_vec(), color)))
    }

    /// A blob of the island's `regions`, in the whole puzzle's numbers.
    pub(super) fn blob(&self, regions: impl Iterator<Item = usize>, color: usize) -> State {
        State(Explored::Blob {
            patches: regions.map(|region| self.regions[region]).collect(),
            color: self.colors[color],
        })
    }

    /// The island's `moves` as moves of the whole puzzle.
    pub(super) fn to_whole(&self, moves: &[Move]) -> impl Iterator<Item = Move> {
        moves.iter().map(|step| Move {
            region: self.regions[step.region],
            color: self.colors[step.color],
        })
    }
}
