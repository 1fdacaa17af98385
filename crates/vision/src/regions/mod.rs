//! Connected regions of equal labels, and which of them touch.

mod measure;
mod numbering;

use std::fmt::{Display, Write};

use ndarray::{Array2, ArrayRef2};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use crate::{Color, Rect};
#[cfg(feature = "image")]
pub(crate) use measure::borders;
pub(crate) use numbering::{NO_REGION, number_regions};
#[cfg(feature = "image")]
pub(crate) use numbering::{extents, run_length};

/// Which cells of an array share a side. Cells that share only a corner never touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiling {
    /// Squares or pixels, with four neighbors each.
    #[default]
    Squares,
    /// Columns of triangles, which point right where row + column is even and left elsewhere.
    /// Each touches the one above, the one below, and the one across its upright side.
    Triangles,
}

impl Tiling {
    fn touches_left(self, row: usize, column: usize) -> bool {
        column > 0 && (self == Self::Squares || (row + column).is_multiple_of(2))
    }

    /// The first column after `column` that does not touch the one to its left.
    fn end_of_run(self, row: usize, column: usize) -> usize {
        match self {
            Self::Squares => usize::MAX,
            Self::Triangles => column + 1 + usize::from(self.touches_left(row, column + 1)),
        }
    }
}

/// A connected set of pixels or cells with one label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region<L = u8> {
    label: L,
    area: usize,
    bounds: Rect,
    interior: (u32, u32),
    mean_color: Option<Color>,
}

impl<L: Copy> Region<L> {
    /// The label that its pixels or cells share.
    pub fn label(&self) -> L {
        self.label
    }

    /// The number of its pixels or cells.
    pub fn area(&self) -> usize {
        self.area
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The `(x, y)`, or `(column, row)`, that lies deepest inside it: a place to tap or to write.
    pub fn interior(&self) -> (u32, u32) {
        self.interior
    }

    /// Its mean color, if the graph was given [colors](RegionGraph::with_colors).
    pub fn mean_color(&self) -> Option<Color> {
        self.mean_color
    }
}

/// Where two regions touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    length: usize,
}

impl Border {
    /// The number of pixel or cell sides that the two regions share.
    pub fn length(self) -> usize {
        self.length
    }
}

/// The regions of a label image or a cell grid as nodes, with an edge wherever two share a side.
///
/// Regions are numbered in the reading order of their first cells, and edges are sorted by their
/// ends, the smaller first.
///
/// ```
/// use vision::ndarray::array;
/// use vision::{RegionGraph, Tiling};
///
/// // The two `a`s meet only at a corner. `None` is a hole.
/// let cells = array![[Some('a'), Some('b')], [None, Some('a')]];
/// let regions = RegionGraph::from_cells(&cells, Tiling::Squares);
/// assert_eq!(regions.labels().collect::<String>(), "aba");
/// assert_eq!(regions.edges().collect::<Vec<_>>(), [(0, 1), (1, 2)]);
/// assert_eq!(regions.region_at(1, 1), Some(2));
/// assert_eq!(regions.region_at(0, 1), None);
/// ```
#[derive(Clone, Debug)]
pub struct RegionGraph<L = u8> {
    graph: UnGraph<Region<L>, Border>,
    numbers: Array2<u32>,
}

impl<L: Copy + Eq> RegionGraph<L> {
    /// The regions of a grid, indexed `[row, column]`, in which `None` is a hole.
    pub fn from_cells(cells: &ArrayRef2<Option<L>>, tiling: Tiling) -> Self {
        let (numbers, labels) = number_regions(cells, tiling, |cell| cell);
        Self::from_numbers(numbers, &labels, tiling)
    }

    /// The regions of a label image, indexed `[y, x]`.
    ///
    /// ```
    /// let labels = vision::ndarray::array![[0, 0, 1], [0, 1, 1]];
    /// let regions = vision::RegionGraph::from_labels(&labels);
    /// assert_eq!(regions.graph().edge_weights().next().unwrap().length(), 3);
    /// ```
    pub fn from_labels(labels: &ArrayRef2<L>) -> Self {
        let (numbers, labels) = number_regions(labels, Tiling::Squares, Some);
        Self::from_numbers(numbers, &labels, Tiling::Squares)
    }

    /// `numbers` holds indices into `labels`, each at least once, or [`NO_REGION`].
    pub(crate) fn from_numbers(numbers: Array2<u32>, labels: &[L], tiling: Tiling) -> Self {
        let mut graph = UnGraph::default();
        for region in measure::regions(&numbers, labels) {
            graph.add_node(region);
        }
        for ((a, b), length) in measure::borders(&numbers, tiling) {
            graph.add_edge(a.into(), b.into(), Border { length });
        }
        Self { graph, numbers }
    }

    /// Drops the borders shorter than `length`: in a picture, regions that meet at a corner often
    /// share a few pixels.
    #[must_use]
    pub fn without_borders_under(mut self, length: usize) -> Self {
        self.graph = self.graph.filter_map(
            |_, region| Some(region.clone()),
            |_, border| (border.length >= length).then_some(*border),
        );
        self
    }

    /// Gives every region its mean color, from the color at each `(x, y)`.
    #[must_use]
    pub fn with_colors(mut self, color_at: impl Fn(u32, u32) -> Color) -> Self {
        let mut sums = vec![[0_u64; 3]; self.graph.node_count()];
        for (y, row) in self.numbers.outer_iter().enumerate() {
            for (x, &number) in row.iter().enumerate() {
                if let Some(sum) = sums.get_mut(number as usize) {
                    let color = color_at(x as u32, y as u32);
                    *sum = std::array::from_fn(|channel| sum[channel] + u64::from(color[channel]));
                }
            }
        }
        for (region, sum) in self.graph.node_weights_mut().zip(sums) {
            let area = region.area as u64;
            region.mean_color = Some(sum.map(|total| ((total + area / 2) / area) as u8));
        }
        self
    }

    /// The graph, whose node indices are the region numbers.
    pub fn graph(&self) -> &UnGraph<Region<L>, Border> {
        &self.graph
    }

    /// The region with this number.
    pub fn region(&self, number: usize) -> Option<&Region<L>> {
        self.graph
            .node_weight(NodeIndex::from(u32::try_from(number).ok()?))
    }

    /// Each region's label, in order.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = L> {
        self.graph.raw_nodes().iter().map(|node| node.weight.label)
    }

    /// The pairs of regions that touch.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.graph
            .edge_references()
            .map(|edge| (edge.source().index(), edge.target().index()))
    }

    /// The number of regions.
    pub fn len(&self) -> usize {
        self.graph.node_count()
    }

    /// Whether there is no region.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The width and the height of the label image or the grid.
    pub fn size(&self) -> (u32, u32) {
        (self.numbers.ncols() as u32, self.numbers.nrows() as u32)
    }

    /// The regions that touch this one, in order. There are none for a number that is no region's.
    pub fn neighbors(&self, number: usize) -> Vec<usize> {
        let node = self.region(number).map(|_| NodeIndex::new(number));
        let nodes = node.into_iter().flat_map(|node| self.graph.neighbors(node));
        let mut neighbors: Vec<usize> = nodes.map(NodeIndex::index).collect();
        neighbors.sort_unstable();
        neighbors
    }

    /// A region's pixels or cells, indexed `[y, x]`, in an array of the whole [size](Self::size).
    ///
    /// ```
    /// use vision::ndarray::array;
    ///
    /// let regions = vision::RegionGraph::from_labels(&array![[7, 7, 8], [9, 7, 8]]);
    /// assert_eq!((regions.len(), regions.size()), (3, (3, 2)));
    /// assert_eq!(regions.neighbors(0), [1, 2]);
    /// assert_eq!(regions.mask(0), Some(array![[true, true, false], [false, true, false]]));
    /// assert_eq!((regions.mask(3), regions.neighbors(3)), (None, vec![]));
    /// ```
    pub fn mask(&self, number: usize) -> Option<Array2<bool>> {
        (self.region(number)).map(|_| self.numbers.mapv(|own| own as usize == number))
    }

    /// The number of the region in column `x` of row `y`; `None` in a hole or outside.
    pub fn region_at(&self, x: u32, y: u32) -> Option<usize> {
        let number = *self.numbers.get((y as usize, x as usize))?;
        (number != NO_REGION).then_some(number as usize)
    }

    /// The graph in Graphviz's DOT language. Nodes show their labels and mean colors, and edges
    /// the lengths of their borders.
    pub fn to_dot(&self) -> String
    where
        L: Display,
    {
        let mut dot = String::from("graph regions {\n");
        for (number, region) in self.graph.node_weights().enumerate() {
            let label = format!("{number}: {}", region.label);
            let fill = region.mean_color.map_or_else(String::new, |[r, g, b]| {
                format!(", style=filled, fillcolor=\"#{r:02x}{g:02x}{b:02x}\"")
            });
            // Writing to a string cannot fail.
            let _ = writeln!(dot, "    {number} [label={label:?}{fill}];");
        }
        for ((a, b), border) in self.edges().zip(self.graph.edge_weights()) {
            let _ = writeln!(dot, "    {a} -- {b} [label={}];", border.length);
        }
        dot + "}\n"
    }
}
