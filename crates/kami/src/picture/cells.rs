//! Reading the 290 cells of a fitted board.

use std::collections::BTreeMap;

use vision::image::RgbImage;
use vision::{Color, KMeans, median_color};

use super::Doubt;
use super::blank::{SURE, paper_evidence};
use super::board::Board;
use super::paint::match_cells;
use super::sample::{Sample, Shade, shade};
use crate::{Cell, Grid};

/// A cell with less of its own color than this may straddle two, or be drawn over.
const LEAST_PURITY: f32 = 0.6;
/// A cell with this share of stray pixels has an edge running through it.
const CROSSED: f32 = 0.03;
/// A level that has blanks has more of them than this.
const FEW_BLANKS: usize = 8;
/// The most colors that are looked for when nothing says how many there are.
const MOST_COLORS: usize = 8;

/// What the cells of a board appear to be.
pub(super) struct Cells {
    pub(super) grid: Grid,
    pub(super) palette: Vec<Color>,
    pub(super) doubts: BTreeMap<Cell, Doubt>,
}

impl Cells {
    /// Reads the cells in the colors of the `swatches`. If there are none, or `count` says that
    /// there should be more or fewer, the cells' own colors are clustered.
    pub(super) fn read(
        picture: &RgbImage,
        board: &Board,
        swatches: &[Color],
        count: Option<usize>,
    ) -> Self {
        let trusted = if count.is_none_or(|count| count == swatches.len()) {
            swatches
        } else {
            &[]
        };
        let shades: Vec<Shade> = trusted.iter().copied().map(shade).collect();
        let (mut seen, mut doubts) = (Vec::new(), BTreeMap::new());
        for cell in Cell::all() {
            match Sample::take(picture, &board.pixels_in(cell), board.side, &shades) {
                Ok(sample) => seen.push((cell, sample)),
                Err(doubt) => {
                    doubts.insert(cell, doubt);
                }
            }
        }

        let (mut paper, mut blanks) = (Vec::new(), Vec::new());
        for (&(cell, sample), evidence) in seen.iter().zip(paper_evidence(&seen, &shades)) {
            if evidence > 0.0 {
                paper.push((cell, sample.color));
            } else {
                blanks.push(cell);
            }
            if sample.purity < LEAST_PURITY || is_under_an_edge(cell, &seen) {
                doubts.insert(cell, Doubt::Mixed);
            } else if evidence.abs() < SURE {
                doubts.insert(cell, Doubt::BlankOrPaper);
            }
        }

        for cell in off_the_lattice(&blanks, &seen) {
            doubts.entry(cell).or_insert(Doubt::Overlaid);
        }

        let palette = if trusted.is_empty() {
            cluster(&paper, count)
        } else {
            trusted.to_vec()
        };
        let mut cells = Self {
            grid: Grid::from_fn(|_| None),
            palette,
            doubts,
        };
        cells.paint(&paper);
        cells.guess_unseen();
        cells
    }

    /// The number of cells that are paper beyond doubt.
    pub(super) fn sure_paper(&self) -> usize {
        Cell::all()
            .filter(|cell| self.grid[*cell].is_some() && !self.doubts.contains_key(cell))
            .count()
    }

    fn paint(&mut self, paper: &[(Cell, Color)]) {
        let seen: Vec<_> = paper
            .iter()
            .map(|&(cell, color)| (cell, shade(color)))
            .collect();
        let swatches: Vec<_> = self.palette.iter().copied().map(shade).collect();
        for (&(cell, _), found) in paper.iter().zip(match_cells(&seen, &swatches)) {
            self.grid[cell] = Some(found.color);
            if !found.is_clear {
                self.doubts.entry(cell).or_insert(Doubt::Color);
            }
        }
    }

    /// Makes each cell that could not be seen like most of its neighbors, as most cells are.
    fn guess_unseen(&mut self) {
        let is_unseen =
            |cell: &Cell| matches!(self.doubts.get(cell), Some(Doubt::Hidden | Doubt::Covered));
        for cell in Cell::all().filter(is_unseen) {
            let around: Vec<_> = cell
                .neighbors()
                .filter(|next| !is_unseen(next))
                .map(|next| self.grid[next])
                .collect();
            let votes =
                |color: &&Option<usize>| around.iter().filter(|other| other == color).count();
            self.grid[cell] = around.iter().max_by_key(votes).copied().flatten();
        }
    }
}

/// Whether a level edge runs through this cell and others of its row. The board has none such, but
/// a notification does, and a pale one would pass for blanks.
fn is_under_an_edge(cell: Cell, seen: &[(Cell, Sample)]) -> bool {
    let mut crossed = seen
        .iter()
        .filter(|(other, sample)| other.row() == cell.row() && sample.strays > CROSSED);
    crossed.clone().count() >= 4 && crossed.any(|&(other, _)| other == cell)
}

/// The blanks that may be something pale over the board, such as a banner. The game's own holes end
/// at the sides of triangles, and a banner's edge runs through the cells around it.
fn off_the_lattice(blanks: &[Cell], seen: &[(Cell, Sample)]) -> Vec<Cell> {
    // Over pale paper, an edge has little contrast.
    let is_crossed = |sample: &Sample| {
        sample.strays > 2.0 * CROSSED || blanks.len() <= FEW_BLANKS && sample.purity < 0.9
    };
    let crossed: Vec<_> = seen
        .iter()
        .filter(|(_, sample)| is_crossed(sample))
        .collect();
    let touches = |blank: &Cell| {
        let shares_corner = |other: Cell| {
            other
                .corners()
                .iter()
                .any(|corner| blank.corners().contains(corner))
        };
        crossed.iter().any(|&&(other, _)| shares_corner(other))
    };
    blanks.iter().copied().filter(touches).collect()
}

/// The main colors of the paper, darkest first.
fn cluster(paper: &[(Cell, Color)], count: Option<usize>) -> Vec<Color> {
    // Halving lightness keeps uneven light from counting as much as a change of hue.
    let point = |&(_, color): &(Cell, Color)| {
        let [lightness, a, b] = shade(color);
        [lightness / 2.0, a, b]
    };
    let points: Vec<Shade> = paper.iter().map(point).collect();
    let kmeans = count.map_or(KMeans::automatic(MOST_COLORS), KMeans::new);
    let Ok(clusters) = kmeans.restarts(8).fit(&vision::ndarray::aview2(&points)) else {
        return Vec::new();
    };
    let members = |cluster| {
        paper
            .iter()
            .zip(clusters.labels())
            .filter(move |&(_, &label)| label == cluster)
    };
    (0..clusters.centers().nrows())
        .filter_map(|cluster| median_color(members(cluster).map(|(cell, _)| cell.1)))
        .collect()
}
