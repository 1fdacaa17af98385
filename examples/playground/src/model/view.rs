//! The parts that the page's screens are made of.

use std::fmt::Display;

use puzzle_io::{Point, Rgb, Svg};
use serde::Serialize;

/// A drawing, and the size of the plane in which its [`Target`]s lie.
#[derive(Serialize)]
pub(crate) struct Picture {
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

/// A part of a picture that can be clicked. The page refers to it by its place in a list.
#[derive(Serialize)]
pub(crate) struct Target {
    label: String,
    corners: Vec<[f32; 2]>,
}

impl Target {
    pub(crate) fn new(label: impl Display, corners: impl IntoIterator<Item = Point>) -> Self {
        Self {
            label: label.to_string(),
            corners: (corners.into_iter().map(|at| at.map(|x| x as f32))).collect(),
        }
    }
}

/// A color or a mark, as a button or beside a step. Its symbol tells it from the others.
#[derive(Serialize)]
pub(crate) struct Swatch {
    label: String,
    symbol: String,
    fill: String,
    ink: String,
}

impl Swatch {
    pub(crate) fn new(label: impl Display, symbol: impl Display, fill: Rgb) -> Self {
        Self {
            label: label.to_string(),
            symbol: symbol.to_string(),
            fill: fill.to_string(),
            ink: fill.ink().to_string(),
        }
    }
}

/// One move of an answer: in brief, and in a sentence.
#[derive(Serialize)]
pub(crate) struct Step {
    pub(crate) swatch: Swatch,
    pub(crate) text: String,
}
