//! A board as a graph of one-color regions.

use search_core::Stop;
use search_core::bits::BitSet;

use super::Setup;
use crate::{Color, Puzzle};

/// Up to this many regions, each one's neighbors are also kept as a bit set. Those take memory
/// quadratic in the regions, and on a larger board the lists are quicker too.
const MOST_TABLED: usize = 1024;
/// The memory for one region's color, area and offset.
const BYTES_PER_ENTRY: usize = size_of::<Color>() + size_of::<u32>() + size_of::<usize>();
/// A lookup takes nanoseconds, so this many pass between two checks of the budget.
const LOOKUPS_PER_POLL: usize = 1 << 18;
const UNSEEN: u32 = u32::MAX;

/// The regions and their neighbors. They are numbered in breadth-first order from the start, which
/// is in region 0.
pub(super) struct Graph {
    /// The number of cells of the board.
    pub(super) cells: usize,
    /// Each region's color.
    pub(super) colors: Vec<Color>,
    /// Each region's number of cells.
    pub(super) areas: Vec<u32>,
    /// The colors of the regions other than region 0, lowest first. Each needs a last move.
    pub(super) palette: Vec<Color>,
    /// The distance of the farthest region.
    depth: u32,
    /// Where each region's neighbors begin in `neighbors`, and where the last one's end.
    offsets: Vec<usize>,
    neighbors: Vec<u32>,
    /// For each cell of the framed board, its number in [`Patches`], or `UNSEEN` for the frame.
    patch_of: Vec<u32>,
    /// For each of those patches, its number as a region.
    region_of: Vec<u32>,
}

impl Graph {
    pub(super) fn new(puzzle: &Puzzle, setup: &mut Setup<'_>) -> Result<Self, Stop> {
        let patches = Patches::new(puzzle, setup)?;
        let held = patches.bytes();
        let count = patches.colors.len();
        let mut graph = Self {
            cells: puzzle.colors().len(),
            colors: Vec::with_capacity(count),
            areas: Vec::with_capacity(count),
            palette: Vec::new(),
            depth: 0,
            offsets: Vec::with_capacity(count + 1),
            neighbors: Vec::with_capacity(patches.touching.len()),
            patch_of: patches.patch_of,
            region_of: Vec::new(),
        };
        let mut numbers = setup.filled(UNSEEN, count, held)?;
        let held = held + size_of_val(&numbers[..]);
        // For each patch, the last region that listed it as a neighbor. That keeps repeats out.
        let mut last_listed_by = setup.filled(UNSEEN, count, held)?;
        let mut queue = Vec::with_capacity(count);
        queue.push((patches.start, 0));
        graph.offsets.push(0);
        numbers[patches.start] = 0;
        for region in 0..count {
            setup.step(region, || {
                held + size_of_val(&last_listed_by[..])
                    + size_of_val(&queue[..])
                    + graph.list_bytes()
            })?;
            let (patch, depth) = queue[region];
            for &next in &patches.touching[patches.offsets[patch]..patches.offsets[patch + 1]] {
                let next = next as usize;
                if numbers[next] == UNSEEN {
                    numbers[next] = queue.len() as u32;
                    queue.push((next, depth + 1));
                }
                if std::mem::replace(&mut last_listed_by[next], region as u32) != region as u32 {
                    graph.neighbors.push(numbers[next]);
                }
            }
            graph.offsets.push(graph.neighbors.len());
            graph.colors.push(patches.colors[patch]);
            graph.areas.push(patches.areas[patch]);
            graph.depth = depth;
        }
        let present = graph.colors[1..]
            .iter()
            .fold(0_u64, |set, color| set | 1 << color);
        graph.palette = (0..64).filter(|color| present >> color & 1 == 1).collect();
        graph.region_of = numbers;
        Ok(graph)
    }

    pub(super) fn bytes(&self) -> usize {
        self.list_bytes() + size_of_val(&self.patch_of[..]) + size_of_val(&self.region_of[..])
    }

    fn list_bytes(&self) -> usize {
        self.len() * BYTES_PER_ENTRY + size_of_val(&self.neighbors[..])
    }

    /// The region of each cell, row by row.
    pub(super) fn cell_regions(&self) -> impl Iterator<Item = usize> {
        let patches = self.patch_of.iter().filter(|&&patch| patch != UNSEEN);
        patches.map(|&patch| self.region_of[patch as usize] as usize)
    }

    /// The number of regions.
    pub(super) fn len(&self) -> usize {
        self.colors.len()
    }

    pub(super) fn neighbors(&self, region: usize) -> &[u32] {
        &self.neighbors[self.offsets[region]..self.offsets[region + 1]]
    }

    /// Each region's neighbors as a set. The table is empty if the graph is too large for one.
    pub(super) fn neighbor_table<B: BitSet>(&self) -> Vec<B> {
        let tabled = if self.len() <= MOST_TABLED {
            self.len()
        } else {
            0
        };
        let around = |region| self.neighbors(region).iter().map(|&next| next as usize);
        (0..tabled)
            .map(|region| B::from_members(self.len(), around(region)))
            .collect()
    }

    /// Adds a region's neighbors to `set`, from the [table](Self::neighbor_table) if they are in it.
    #[inline(always)]
    pub(super) fn add_neighbors<B: BitSet>(&self, table: &[B], region: usize, set: &mut B) {
        match table.get(region) {
            Some(neighbors) => set.add_all(neighbors),
            None => self
                .neighbors(region)
                .iter()
                .for_each(|&next| set.insert(next as usize)),
        }
    }

    /// The regions of one color.
    pub(super) fn regions_of(&self, color: Color) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(move |&region| self.colors[region] == color)
    }

    /// A lower bound on the moves that takes no search: a move advances the flood by one region at
    /// most, and finishes one color at most.
    pub(super) fn plain_bound(&self) -> u32 {
        self.depth.max(self.palette.len() as u32)
    }
}

/// The board's one-color areas, numbered in reading order. [`Graph`] renumbers them as its regions.
struct Patches {
    /// The patch that holds the start cell.
    start: usize,
    patch_of: Vec<u32>,
    colors: Vec<Color>,
    areas: Vec<u32>,
    offsets: Vec<usize>,
    /// The neighbors of each patch, from its entry in `offsets` on. A neighbor is listed once for
    /// each side of a cell that the two share.
    touching: Vec<u32>,
}

impl Patches {
    fn bytes(&self) -> usize {
        self.colors.len() * BYTES_PER_ENTRY
            + size_of_val(&self.patch_of[..])
            + size_of_val(&self.touching[..])
    }

    fn new(puzzle: &Puzzle, setup: &mut Setup<'_>) -> Result<Self, Stop> {
        // A frame of walls saves testing for the board's edges.
        const WALL: Color = Color::MAX;
        let stride = puzzle.columns() + 1;
        let mut cells = setup.filled(WALL, stride * (puzzle.rows() + 2), 0)?;
        for (framed, row) in cells[stride..]
            .chunks_mut(stride)
            .zip(puzzle.colors().chunks(stride - 1))
        {
            framed[..row.len()].copy_from_slice(row);
        }

        let (mut colors, mut areas, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
        let mut touching = Vec::with_capacity(4 * puzzle.colors().len());
        let (mut patch_of, mut stack) =
            (setup.filled(UNSEEN, cells.len(), cells.len())?, Vec::new());
        let (held, mut visited) = (cells.len() + size_of_val(&patch_of[..]), 0);
        for (first, &color) in cells.iter().enumerate() {
            if color == WALL || patch_of[first] != UNSEEN {
                continue;
            }
            let (patch, mut area) = (colors.len() as u32, 0);
            patch_of[first] = patch;
            stack.push(first);
            while let Some(cell) = stack.pop() {
                setup.step(visited, || {
                    held + colors.len() * BYTES_PER_ENTRY
                        + size_of_val(&touching[..])
                        + size_of_val(&stack[..])
                })?;
                (area, visited) = (area + 1, visited + 1);
                for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    if cells[next] != color && cells[next] != WALL {
                        touching.push(next as u32);
                    } else if cells[next] == color && patch_of[next] == UNSEEN {
                        patch_of[next] = patch;
                        stack.push(next);
                    }
                }
            }
            colors.push(color);
            areas.push(area);
            offsets.push(touching.len());
        }
        // `touching` has listed cells so far, as their patches were not all known.
        for chunk in touching.chunks_mut(LOOKUPS_PER_POLL) {
            setup.poll()?;
            for cell in chunk {
                *cell = patch_of[*cell as usize];
            }
        }
        let start = patch_of[(puzzle.start().row + 1) * stride + puzzle.start().column] as usize;
        Ok(Self {
            start,
            patch_of,
            colors,
            areas,
            offsets,
            touching,
        })
    }
}
