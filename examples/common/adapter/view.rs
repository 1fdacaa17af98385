//! The parts that a board and its moves are shown with.

use std::fmt::Display;

use puzzle_io::{Point, Rgb, Svg};
use serde::Serialize;

/// A drawing, and the size of the plane in which its [`Target`]s lie.
#[derive(Debug, Serialize)]
pub struct Picture {
    svg: String,
    size: [f64; 2],
}

impl From<Svg> for Picture {
    fn from(drawing: Svg) -> Self {
        Self {
            svg: drawing.to_string(),
            size: drawing.size(),
        }
    }
}

/// A part of a picture that can be clicked. The page refers to it by its index in a list.
#[derive(Debug, Serialize)]
pub struct Target {
    label: String,
    corners: Vec<[f32; 2]>,
}

impl Target {
    /// The polygon with these corners. A screen reader calls it `label`.
    pub fn new(label: impl Display, corners: impl IntoIterator<Item = Point>) -> Self {
        Self {
            label: label.to_string(),
            corners: (corners.into_iter().map(|at| at.map(|x| x as f32))).collect(),
        }
    }
}

/// A color or a mark, as a button or beside a step. Its symbol tells it from the others.
#[derive(Clone, Debug, Serialize)]
pub struct Swatch {
    pub(crate) label: String,
    pub(crate) symbol: String,
    fill: String,
    ink: String,
    #[serde(skip)]
    pub(crate) color: Rgb,
}

impl Swatch {
    /// `symbol` on `color`. A screen reader calls it `label`.
    pub fn new(label: impl Display, symbol: impl Display, color: Rgb) -> Self {
        Self {
            label: label.to_string(),
            symbol: symbol.to_string(),
            fill: color.to_string(),
            ink: color.ink().to_string(),
            color,
        }
    }

    /// The step that this swatch stands beside.
    pub fn step(self, text: impl Display) -> Step {
        let text = text.to_string();
        Step { swatch: self, text }
    }
}

/// One move of an answer: in brief, and in a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub(crate) swatch: Swatch,
    pub(crate) text: String,
}

/// Where a picture's rows and columns are, for the page to number them in its margin.
#[derive(Debug, Serialize)]
pub struct Axes {
    rows: Vec<f32>,
    columns: Vec<f32>,
}

impl Axes {
    /// For a board of so many rows and columns, given the corners of a cell.
    pub fn new<const N: usize>(
        rows: usize,
        columns: usize,
        corners: impl Fn(usize, usize) -> [Point; N],
    ) -> Self {
        let middle = |row, column, axis: usize| {
            let along = corners(row, column).map(|corner| corner[axis] as f32);
            f32::midpoint(
                along.into_iter().fold(f32::MAX, f32::min),
                along.into_iter().fold(f32::MIN, f32::max),
            )
        };
        Self {
            rows: (0..rows).map(|row| middle(row, 0, 1)).collect(),
            columns: (0..columns).map(|column| middle(0, column, 0)).collect(),
        }
    }
}
