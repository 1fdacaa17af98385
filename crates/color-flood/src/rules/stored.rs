//! A puzzle's form under serde, which is validated on the way in.

use std::collections::BTreeSet;

use puzzle_io::Rgb;

use super::{Cell, Color, Puzzle};

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Stored {
    rows: Vec<Vec<Color>>,
    #[serde(default)]
    start: Cell,
    #[serde(default)]
    move_limit: Option<u32>,
    /// Each color as `#rrggbb`.
    #[serde(default)]
    palette: Vec<String>,
    #[serde(default)]
    labels: Vec<String>,
}

impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            rows: puzzle
                .cells
                .chunks(puzzle.columns())
                .map(<[_]>::to_vec)
                .collect(),
            start: puzzle.start(),
            move_limit: puzzle.move_limit(),
            palette: puzzle.palette().iter().map(Rgb::to_string).collect(),
            labels: puzzle.labels,
        }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let palette: Result<Vec<Rgb>, _> = stored.palette.iter().map(|rgb| rgb.parse()).collect();
        let puzzle = Self::new(stored.rows)?.with_start(stored.start)?;
        let labels = stored.labels;
        let are_distinct = labels.iter().collect::<BTreeSet<_>>().len() == labels.len();
        let are_enough = puzzle
            .cells
            .iter()
            .all(|&color| usize::from(color) < labels.len());
        if !(labels.is_empty() || are_distinct && are_enough) {
            return Err("`labels` does not give each color a label of its own".into());
        }
        Ok(puzzle
            .with_move_limit(stored.move_limit)
            .with_palette(palette?)
            .with_labels(labels))
    }
}
