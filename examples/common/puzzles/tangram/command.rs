use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tangram::{
    Arrangement, Outcome, PieceSet, Placement, Point, Position, Puzzle, Status, samples,
};

use super::{Tangram, show};
use crate::adapter::{Adapter, Input, Verdict};
use crate::cli::terminal::steps;
use crate::cli::{Command, Source};
use crate::words::milliseconds;

impl Command for Tangram {
    const NAME: &str = "tangram";
    const SAMPLE: &str = "cat";
    const SUGGESTIONS: &[&str] = &[
        "solve PICTURE --out steps.png",
        "count --sample rectangle",
        "solve --sample whale --out whale.png",
    ];

    fn sources(&self, files: &[PathBuf]) -> Vec<Source> {
        let figure = |name: &String| Some(Source::inline(name, samples::text(name)?));
        let samples = self.samples.iter().filter_map(figure);
        files.iter().map(Source::file).chain(samples).collect()
    }

    fn other_inputs(&self) -> Vec<Source> {
        let pieces = self.pieces.iter().map(|file| file.source.clone());
        pieces
            .chain(self.placed.iter().map(|file| file.source.clone()))
            .collect()
    }

    fn show(position: &Position, moves: &[Placement]) -> String {
        let puzzle = position.puzzle();
        let step = |placement| {
            let place = format!(", centered at {}", center(placement));
            (Self::step(puzzle, placement), place)
        };
        show::figure(puzzle, &[position.moves(), moves].concat()) + &steps(moves.iter().map(step))
    }

    fn puzzle_fields(puzzle: &Puzzle) -> Value {
        let mut fields = json!({"puzzle": puzzle.to_string(), "mode": puzzle.mode().name(), "unit": puzzle.unit()});
        if let Some(grid) = puzzle.grid() {
            fields["area"] = grid.board().cells().len().into();
        }
        fields
    }

    fn answer_fields(input: &Input<Self>, shown: Option<&Arrangement>) -> Value {
        let puzzle = &input.puzzle;
        json!({
            "pieces": show::pieces_json(puzzle, shown.map_or(&[], Arrangement::placements)),
            "unit": shown.map_or(puzzle.unit(), Arrangement::unit),
            "iou": shown.map(|shown| shown.fit().iou),
            "depth": shown.map(|shown| shown.fit().depth),
        })
    }

    fn move_field(input: &Input<Self>, &placement: &Placement) -> Value {
        show::pieces_json(&input.puzzle, &[placement])[0].take()
    }

    fn row(outcome: &Outcome<Arrangement, f64>, verdict: &Verdict) -> Value {
        let (shown, stats) = (Self::shown(outcome), outcome.stats());
        json!({
            "outcome": match verdict.status {
                Status::Stopped(_) => "stopped",
                _ => verdict.brief,
            },
            "pieces": shown.map(|shown| shown.placements().len()),
            "iou": shown.map(|shown| (shown.fit().iou * 1e3).round() / 1e3),
            "expanded": stats.expanded,
            "generated": stats.generated,
            "ms": milliseconds(stats.elapsed),
        })
    }
}

/// Where a piece is, as exactly as its size calls for.
pub(super) fn center(placement: &Placement) -> String {
    let digits = (2.0 - placement.pose.scale.log10()).clamp(0.0, 8.0) as usize;
    let Point { x, y } = placement.pose.position;
    format!("({x:.digits$}, {y:.digits$})")
}

/// A file that a flag names, and what it holds.
#[derive(Clone, Debug)]
pub(super) struct FlagFile<T> {
    source: Source,
    pub(super) content: T,
}

impl<T: FromStr<Err: Into<anyhow::Error>>> FlagFile<T> {
    pub(super) fn read(path: PathBuf) -> Result<Self, String> {
        let source = Source::file(path);
        let parse = || -> Result<T> {
            puzzle_io::to_text(&source.bytes()?)?
                .parse()
                .map_err(Into::into)
        };
        let content = parse().map_err(|error| format!("{error:#}"))?;
        Ok(Self { source, content })
    }
}

impl FlagFile<PieceSet> {
    /// A file, or else one of the usual sets.
    pub(super) fn pieces(path: PathBuf) -> Result<Self, String> {
        if path.exists() || path.as_os_str() == "-" {
            return Self::read(path);
        }
        let names = PieceSet::NAMES.join(", ");
        let content = path.to_str().and_then(PieceSet::named);
        let content = content.ok_or(format!(
            "there is no such file, and it is none of the sets {names}"
        ))?;
        Ok(Self {
            source: Source::file(path),
            content,
        })
    }
}

/// The pieces that are on the figure already.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Placed {
    pieces: Vec<PlacedPiece>,
}

#[derive(Clone, Debug, Deserialize)]
struct PlacedPiece {
    name: String,
    points: Vec<[f64; 2]>,
}

impl FromStr for Placed {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(text)
    }
}

impl Placed {
    pub(super) fn on(&self, puzzle: &Puzzle) -> Result<Vec<Placement>> {
        let mut position = Position::new(puzzle);
        for piece in &self.pieces {
            let corners: Vec<Point> = piece.points.iter().copied().map(Point::from).collect();
            position.apply(position.placement(&piece.name, &corners)?)?;
        }
        Ok(position.moves().to_vec())
    }
}
