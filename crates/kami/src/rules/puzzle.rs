//! A validated puzzle.

use puzzle_io::Rgb;
use vision::ndarray::Array2;
use vision::{RegionGraph, Tiling};

use super::{Cell, Grid, Move, MoveError, Position};

/// Why a graph or a grid is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There is nothing to paint.
    #[error("the puzzle has no regions")]
    Empty,
    /// There are more than [`Puzzle::MAX_REGIONS`] or [`Puzzle::MAX_EDGES`].
    #[error(
        "a puzzle may have at most {} regions and {} edges",
        Puzzle::MAX_REGIONS,
        Puzzle::MAX_EDGES
    )]
    TooLarge,
    /// An edge names a region that has no color.
    #[error(
        "edge [{}, {}] names a region that does not exist: there are {regions}, numbered from 0",
        edge[0], edge[1]
    )]
    NoSuchRegion {
        /// The edge at fault.
        edge: [usize; 2],
        /// The number of regions.
        regions: usize,
    },
    /// There are more colors than [`Puzzle::MAX_COLORS`] or [`Grid::MAX_COLORS`].
    #[error("the puzzle has {found} colors, but at most {limit} are supported")]
    TooManyColors {
        /// The number of colors.
        found: usize,
        /// The most that are supported.
        limit: usize,
    },
}

/// Colored regions, and which of them touch.
///
/// A puzzle that came from a [`Grid`] also knows where its regions lie on the board.
///
/// ```
/// use kami::{Move, Puzzle};
///
/// let path = Puzzle::new([0, 1, 0], [[0, 1], [1, 2]])?;
/// path.check(&[Move { region: 1, color: 0 }])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::stored::Stored", try_from = "super::stored::Stored")
)]
pub struct Puzzle {
    pub(super) colors: Vec<usize>,
    neighbors: Vec<Vec<usize>>,
    /// The region of each cell.
    pub(super) layout: Option<Vec<Option<usize>>>,
    palette: Vec<Rgb>,
    pub(super) move_limit: Option<u32>,
}

impl Puzzle {
    /// The most different colors that a puzzle may have. Their numbers may be any.
    pub const MAX_COLORS: usize = 256;
    /// The most regions. The game's board has 290 cells.
    pub const MAX_REGIONS: usize = 50_000;
    /// The most edges that may be given.
    pub const MAX_EDGES: usize = 500_000;

    /// The puzzle in which region `i` has color `colors[i]`, and each edge joins two regions that
    /// touch. Regions that touch and have one color act as one.
    ///
    /// # Errors
    /// If there is no region, an edge names one that does not exist, or there are too many
    /// [regions](Self::MAX_REGIONS), [edges](Self::MAX_EDGES) or [colors](Self::MAX_COLORS).
    pub fn new(
        colors: impl IntoIterator<Item = usize>,
        edges: impl IntoIterator<Item = [usize; 2]>,
    ) -> Result<Self, PuzzleError> {
        let colors: Vec<usize> = colors.into_iter().take(Self::MAX_REGIONS + 1).collect();
        let regions = colors.len();
        if regions == 0 {
            return Err(PuzzleError::Empty);
        }
        if regions > Self::MAX_REGIONS {
            return Err(PuzzleError::TooLarge);
        }
        let mut neighbors = vec![Vec::new(); regions];
        for (number, edge @ [a, b]) in edges.into_iter().enumerate() {
            if number == Self::MAX_EDGES {
                return Err(PuzzleError::TooLarge);
            }
            if a.max(b) >= regions {
                return Err(PuzzleError::NoSuchRegion { edge, regions });
            }
            if a != b {
                neighbors[a].push(b);
                neighbors[b].push(a);
            }
        }
        for list in &mut neighbors {
            list.sort_unstable();
            list.dedup();
        }
        let puzzle = Self {
            colors,
            neighbors,
            layout: None,
            palette: Vec::new(),
            move_limit: None,
        };
        limit_colors(puzzle.distinct_colors().len(), Self::MAX_COLORS)?;
        Ok(puzzle)
    }

    /// The puzzle on a board of triangles. Regions are numbered by their first cell, row by row.
    ///
    /// # Errors
    /// If every cell is blank, or a color's number is not below [`Grid::MAX_COLORS`].
    pub fn from_grid(grid: &Grid) -> Result<Self, PuzzleError> {
        let highest = Cell::all().filter_map(|cell| grid[cell]).max();
        limit_colors(highest.unwrap_or(0).saturating_add(1), Grid::MAX_COLORS)?;

        let regions = patches(|cell| grid[cell]);
        let region = |cell: Cell| regions.region_at(cell.column() as u32, cell.row() as u32);
        Ok(Self {
            layout: Some(Cell::all().map(region).collect()),
            ..Self::new(regions.labels(), regions.edges().map(<[usize; 2]>::from))?
        })
    }

    /// Sets the number of moves that the game allows. Solvers report the fewest moves whatever the
    /// limit is; the textbook algorithms use it to prune.
    #[must_use]
    pub fn with_move_limit(mut self, limit: impl Into<Option<u32>>) -> Self {
        self.move_limit = limit.into();
        self
    }

    /// Sets how each color looks, by its number.
    #[must_use]
    pub fn with_palette(mut self, palette: impl IntoIterator<Item = Rgb>) -> Self {
        self.palette = palette.into_iter().collect();
        self
    }

    /// The color of each region.
    pub fn colors(&self) -> &[usize] {
        &self.colors
    }

    pub(crate) fn colors_mut(&mut self) -> &mut [usize] {
        &mut self.colors
    }

    /// The colors in use, in order, each once.
    pub fn distinct_colors(&self) -> Vec<usize> {
        let mut colors = self.colors.clone();
        colors.sort_unstable();
        colors.dedup();
        colors
    }

    /// The regions that touch `region`, in order; none if there is no such region.
    pub fn neighbors(&self, region: usize) -> &[usize] {
        self.neighbors.get(region).map_or(&[], Vec::as_slice)
    }

    /// Each pair of regions that touch, once, in order.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let lists = self.neighbors.iter().enumerate();
        lists.flat_map(|(a, list)| list.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
    }

    /// The number of moves that the game allows, if known.
    pub fn move_limit(&self) -> Option<u32> {
        self.move_limit
    }

    /// The palette that was [given](Self::with_palette); empty if none was.
    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    /// How `color` looks: as in the palette, or else as in a color-blind-safe one.
    pub fn rgb(&self, color: usize) -> Rgb {
        (self.palette.get(color).copied()).unwrap_or_else(|| Rgb::palette(color))
    }

    /// The color of each cell, if the puzzle came from a grid.
    pub fn grid(&self) -> Option<Grid> {
        let color = |cell| self.region_at(cell).map(|region| self.colors[region]);
        self.layout.is_some().then(|| Grid::from_fn(color))
    }

    /// The region that holds `cell`. `None` for a blank, or if the puzzle has no grid.
    pub fn region_at(&self, cell: Cell) -> Option<usize> {
        self.layout.as_ref()?[cell.index()]
    }

    /// Replays `moves` by the rules. Each move takes time in proportion to the number of regions.
    ///
    /// # Errors
    /// If a move is not legal, or more than one color is left at the end.
    pub fn check(&self, moves: &[Move]) -> Result<(), MoveError> {
        let mut position = Position::new(self);
        moves
            .iter()
            .try_for_each(|&step| position.apply_for_good(step))?;
        match position.current().distinct_colors().len() {
            1 => Ok(()),
            colors => Err(MoveError::Unfinished { colors }),
        }
    }
}

/// The board's connected patches of one label.
pub(super) fn patches(label: impl Fn(Cell) -> Option<usize>) -> RegionGraph<usize> {
    let label = |(row, column)| Cell::new(row, column).and_then(&label);
    let cells = Array2::from_shape_fn((Grid::ROWS, Grid::COLUMNS), label);
    RegionGraph::from_cells(&cells, Tiling::Triangles)
}

fn limit_colors(found: usize, limit: usize) -> Result<(), PuzzleError> {
    if found > limit {
        return Err(PuzzleError::TooManyColors { found, limit });
    }
    Ok(())
}
