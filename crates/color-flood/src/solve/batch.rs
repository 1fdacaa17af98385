//! Expanding a batch of states at once.
//!
//! The parents are bit-sliced: each region has a column with a bit for each parent. Playing a color
//! in all of them is then one OR for each pair of a region of that color and its neighbor.

use fearless_simd::{Level, dispatch};
use search_core::bits::{BitSet, Inline, Lanes, Sliced};

use super::Graph;

/// Transposing costs the same however few the parents are, once for each color, while expanding
/// them one by one costs in proportion to parents times regions. Batches are used when that product
/// is at least this for each color.
const LEAST_WORK_PER_COLOR: usize = 2048;

/// Makes the children of up to [`Lanes::COUNT`] states, before their free moves.
#[derive(Clone)]
pub(super) struct BatchExpander<B> {
    level: Level,
    /// For each color of the palette, every pair of a region of that color and a neighbor.
    borders: Vec<Vec<(u32, u32)>>,
    parents: Sliced,
    /// For the color in hand, a column for each region, with a bit for each child that has reached
    /// it.
    reached: Vec<Inline<8>>,
    /// The transpose of `reached`, in which each column is the set of one child.
    unsliced: Sliced,
    /// For each parent, a child for each color.
    children: Vec<B>,
}

impl<B: BitSet> BatchExpander<B> {
    /// Whether it pays to expand this many parents as a batch.
    pub(super) fn is_worthwhile(graph: &Graph, parents: usize) -> bool {
        parents * graph.len().min(Lanes::COUNT) >= LEAST_WORK_PER_COLOR * graph.palette.len()
    }

    /// About the memory that one takes: a column for each region, for the parents, for the color in
    /// hand and for each color's children.
    pub(super) fn bytes(graph: &Graph) -> usize {
        (graph.palette.len() + 3) * graph.len() * size_of::<Lanes>()
    }

    #[inline(never)]
    pub(super) fn new(graph: &Graph) -> Self {
        let pairs = |region| {
            let around = graph.neighbors(region).iter();
            around.map(move |&next| (region as u32, next))
        };
        let border = |&color| graph.regions_of(color).flat_map(pairs).collect();
        Self {
            level: Level::new(),
            borders: graph.palette.iter().map(border).collect(),
            parents: Sliced::new(graph.len()),
            reached: vec![Inline::empty(Lanes::COUNT); graph.len()],
            unsliced: Sliced::new(Lanes::COUNT),
            children: vec![B::empty(graph.len()); Lanes::COUNT * graph.palette.len()],
        }
    }

    /// Makes every child of `parents`, for [`children`](Self::children) to return.
    #[inline(never)]
    pub(super) fn expand(&mut self, parents: &[B]) {
        self.parents.load(parents);
        let colors = self.borders.len();
        for (color, border) in self.borders.iter().enumerate() {
            play_color(
                self.level,
                border,
                self.parents.columns(),
                &mut self.reached,
            );
            // A column has room for eight words of a set.
            for (first, regions) in (0..).step_by(8).zip(self.reached.chunks(Lanes::COUNT)) {
                self.unsliced.load(regions);
                let children = self.children[color..].iter_mut().step_by(colors);
                for (child, column) in children.zip(&self.unsliced.columns()[..parents.len()]) {
                    let words = child.words_mut().iter_mut().skip(first);
                    words.zip(column.0).for_each(|(word, new)| *word = new);
                }
            }
        }
    }

    /// One parent's children, in the order of the palette.
    #[inline(always)]
    pub(super) fn children(&self, parent: usize) -> &[B] {
        &self.children[parent * self.borders.len()..][..self.borders.len()]
    }
}

/// Sets `reached` to the columns of the parents after they play the color that has this `border`.
#[inline(never)]
fn play_color(level: Level, border: &[(u32, u32)], parents: &[Lanes], reached: &mut [Inline<8>]) {
    dispatch!(level, _ => {
        for (reached, column) in reached.iter_mut().zip(parents) {
            *reached = column.0.into();
        }
        for &(region, next) in border {
            reached[next as usize].add_all(&parents[region as usize].0.into());
        }
    });
}
