//! A puzzle's form under serde, which is validated on the way in.

use std::collections::BTreeSet;

use puzzle_io::Rgb;

use super::puzzle::patches;
use super::{Grid, Puzzle};

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Stored {
    colors: Vec<usize>,
    edges: Vec<[usize; 2]>,
    #[serde(default)]
    move_limit: Option<u32>,
    /// Each color as `#rrggbb`.
    #[serde(default)]
    palette: Vec<String>,
    /// The region of each cell, in rows.
    #[serde(default)]
    cells: Option<Vec<Vec<Option<usize>>>>,
}

impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            edges: puzzle.edges().collect(),
            move_limit: puzzle.move_limit(),
            palette: puzzle.palette().iter().map(Rgb::to_string).collect(),
            cells: puzzle
                .layout
                .map(|cells| cells.chunks(Grid::COLUMNS).map(<[_]>::to_vec).collect()),
            colors: puzzle.colors,
        }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let palette: Vec<Rgb> = stored
            .palette
            .iter()
            .map(|color| color.parse())
            .collect::<Result<_, _>>()?;
        let mut puzzle = Self::new(stored.colors, stored.edges)?;
        if let Some(rows) = stored.cells {
            if rows.len() != Grid::ROWS || rows.iter().any(|row| row.len() != Grid::COLUMNS) {
                return Err("`cells` is not 29 rows of 10".into());
            }
            let cells = rows.concat();
            check_cells(&puzzle, &cells)?;
            if puzzle.colors.iter().any(|&color| color >= Grid::MAX_COLORS) {
                return Err("a color's number is too great for a grid".into());
            }
            puzzle.layout = Some(cells);
        }
        Ok(puzzle
            .with_palette(palette)
            .with_move_limit(stored.move_limit))
    }
}

/// A picture that disagreed with the graph would show one puzzle and solve another.
fn check_cells(puzzle: &Puzzle, cells: &[Option<usize>]) -> Result<(), &'static str> {
    let patches = patches(|cell| cells[cell.index()]);
    let regions: Vec<usize> = patches.labels().collect();
    let mut sorted = regions.clone();
    sorted.sort_unstable();
    if !sorted.into_iter().eq(0..puzzle.colors.len()) {
        return Err("`cells` does not give each region one patch of the board");
    }
    let edges = patches.edges().map(|(a, b)| [regions[a], regions[b]]);
    let edges: BTreeSet<_> = edges.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    if !puzzle.edges().eq(edges) {
        return Err("`edges` is not the pairs of regions that touch in `cells`");
    }
    Ok(())
}
