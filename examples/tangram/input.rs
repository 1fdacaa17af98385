//! From files and flags to puzzles.

use std::path::Path;

use anyhow::{Context, Result};
use common::Source;
use serde_json::Value;
use tangram::picture::{self, Reader, Warning, is_picture};
use tangram::{PieceSet, Point, Position, Puzzle, Rules, text};

use crate::cli::{Ink, ReadFlags};

pub(crate) fn rules(flags: &ReadFlags) -> Result<Rules> {
    let pieces = flags.pieces.as_deref().map(|path| {
        (text_of(path).and_then(|text| Ok(text.parse::<PieceSet>()?)))
            .with_context(|| path.display().to_string())
    });
    let rules = Rules::new()
        .mode(flags.mode)
        .area(flags.area)
        .pieces(pieces.transpose()?);
    Ok(rules.flips(flags.no_flips.then_some(false)))
}

/// A puzzle, and the doubts about the picture that it came from if it did.
pub(crate) struct Input {
    pub(crate) puzzle: Puzzle,
    pub(crate) warnings: Vec<Warning>,
}

pub(crate) fn read(bytes: &[u8], flags: &ReadFlags, rules: &Rules) -> Result<Vec<Result<Input>>> {
    if !is_picture(bytes) {
        let reader = text::Reader::new().rules(rules.clone());
        let input = |puzzle| Input {
            puzzle,
            warnings: Vec::new(),
        };
        let puzzles = reader.read_all(&text::decode(bytes)?).into_iter();
        return Ok(puzzles.map(|puzzle| Ok(input(puzzle?))).collect());
    }
    let reader = Reader::new()
        .rules(rules.clone())
        .fill_holes(flags.fill_holes);
    let reader = reader.ink(match flags.ink {
        Ink::Auto => picture::Ink::Auto,
        Ink::Dark => picture::Ink::Dark,
        Ink::Light => picture::Ink::Light,
    });
    let reading = reader.read_bytes(bytes)?;
    Ok(vec![Ok(Input {
        warnings: reading.warnings().to_vec(),
        puzzle: reading.into_puzzle(),
    })])
}

pub(crate) fn json_of(path: &Path) -> Result<Value> {
    (text_of(path).and_then(|text| Ok(serde_json::from_str(&text)?)))
        .with_context(|| path.display().to_string())
}

/// The puzzle with the pieces that `placed` lists.
pub(crate) fn position(puzzle: &Puzzle, placed: Option<&Value>) -> Result<Position> {
    let mut position = Position::new(puzzle);
    let Some(placed) = placed else {
        return Ok(position);
    };
    for piece in placed["pieces"]
        .as_array()
        .context("--placed has no `pieces` list")?
    {
        let name = piece["name"]
            .as_str()
            .context("a placed piece has no `name`")?;
        let points: Vec<[f64; 2]> = serde_json::from_value(piece["points"].clone())
            .with_context(|| format!("the `points` of `{name}` are not a list of [x, y]"))?;
        let corners: Vec<Point> = points.into_iter().map(Point::from).collect();
        position.apply(puzzle.placement(name, &corners)?)?;
    }
    Ok(position)
}

fn text_of(path: &Path) -> Result<String> {
    Ok(text::decode(&Source::file(path).bytes()?)?)
}
