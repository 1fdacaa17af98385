//! Tangram.

mod command;
mod game;
pub mod show;
mod tab;

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use serde_json::json;
use tangram::draw::{self, Svg};
use tangram::generate::Difficulty;
use tangram::picture::{self, Reading};
use tangram::{
    Arrangement, Budget, Closeness, Generator, Hint, HintError, Mode, Outcome, PieceSet, Placement,
    Position, Puzzle, Rules, Solver, Status, Stop, samples, text,
};

use self::command::{FlagFile, Placed, center};
use crate::adapter::{
    Adapter, Advice, DEFAULT_TIME_LIMIT, Input, Proof, Setup, Step, Swatch, Verdict,
};
use crate::cli::by_name;
use crate::words::{count, size};

/// Annealing takes all the time that it gets.
const ANY_SHAPE_TIME: Duration = Duration::from_secs(2);
const LOOSE: &str = "it is drawn or photographed loosely, or the pieces cannot quite make it";
const OTHER_MODES: &str = "the mode “thirteen” tiles a board of cells, and “any” finds a likeness";

/// Places tangram pieces or polyominoes on a silhouette. With no verb, solves a built-in sample.
///
/// A FILE is a picture (PNG, JPEG, WebP, GIF, BMP or SVG) with any number of figures, a grid of `#`
/// and `.`, or an outline. In any-shape mode the time limit is 2 seconds by default, and all of it is used.
#[derive(Debug, Default, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Tangram {
    /// Make the figure from seven pieces, tile it with polyominoes, or resemble it (default:
    /// classic; thirteen for a text grid, `count` and `list`)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Mode>(Mode::NAMES))]
    pub mode: Option<Mode>,

    /// The figure's area, in cells or in squares of the small triangle's leg (default: inferred)
    #[arg(long, global = true, value_name = "N")]
    area: Option<f64>,

    /// Do not turn pieces over
    #[arg(long, global = true)]
    no_flips: bool,

    /// On a board, keep each piece as it is given: neither turned nor turned over
    #[arg(long, global = true)]
    no_turns: bool,

    /// On a board, use every piece, and leave the other cells empty
    #[arg(long, global = true)]
    gaps: bool,

    /// Other pieces: tetrominoes, pentominoes, hexominoes, or a file that draws each in a letter or has
    /// a line `piece NAME X,Y X,Y ...` for each
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(FlagFile::pieces))]
    pieces: Option<FlagFile<PieceSet>>,

    /// How many there are of each of those pieces
    #[arg(long, global = true, value_name = "N", requires = "pieces")]
    copies: Option<usize>,

    /// The pieces that `hint` goes on from: JSON with a `pieces` list, such as `hint --json` prints
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(FlagFile::<Placed>::read))]
    placed: Option<FlagFile<Placed>>,

    /// Which side of a picture is the figure
    #[arg(long, global = true, value_name = "NAME", default_value = "auto")]
    ink: Ink,

    /// Fill a picture's holes, which makes a line drawing solid
    #[arg(long, global = true)]
    fill_holes: bool,

    /// Use a built-in figure in place of a FILE. May be repeated
    #[arg(long = "sample", global = true, value_name = "NAME", value_parser = PossibleValuesParser::new(samples::names()))]
    samples: Vec<String>,

    /// For any shape, the extra weight of thin parts such as legs and tails; try 1
    #[arg(long, global = true, value_name = "WEIGHT", default_value_t = 0.0)]
    detail: f64,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Ink {
    #[default]
    Auto,
    Dark,
    Light,
}

/// The settings for a new figure.
#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// How much of the pieces the outline hides
    #[arg(long, value_name = "NAME", default_value = "medium", value_parser = by_name::<Difficulty>(Difficulty::NAMES))]
    difficulty: Difficulty,
    /// Make a board from this many of the pieces (default: all)
    #[arg(long, value_name = "N")]
    piece_count: Option<usize>,
}

impl Tangram {
    fn rules(&self) -> Result<Rules> {
        let copies = |file: &FlagFile<PieceSet>| file.content.times(self.copies.unwrap_or(1));
        Ok(Rules::new()
            .mode(self.mode)
            .pieces(self.pieces.as_ref().map(copies).transpose()?)
            .area(self.area)
            .flips(self.no_flips.then_some(false))
            .turns(self.no_turns.then_some(false))
            .gaps(self.gaps.then_some(true)))
    }

    fn input(&self, puzzle: Puzzle) -> Result<Input<Self>> {
        let placed = self.placed.as_ref().map(|file| file.content.on(&puzzle));
        Ok(Input::new(puzzle).after(placed.transpose()?.unwrap_or_default()))
    }
}

impl Adapter for Tangram {
    type Solver = Solver;
    type Reading = Reading;
    type Recipe = Recipe;

    const READS_SVG: bool = true;

    fn samples() -> Vec<(&'static str, &'static [u8])> {
        let mut files = vec![
            ("Picture", fixture!("tangram/figure.png")),
            ("Boards", fixture!("tangram/boards.txt")),
        ];
        files.extend(
            samples::names().filter_map(|name| Some((name, samples::text(name)?.as_bytes()))),
        );
        files
    }

    fn read_text(&self, text: &str) -> Vec<Result<Input<Self>>> {
        match self.rules().map(|rules| text::Reader::new().rules(rules)) {
            Ok(reader) => Input::each(reader.read(text), |puzzle| self.input(puzzle)),
            Err(error) => vec![Err(error)],
        }
    }

    fn read_picture(&self, bytes: &[u8], crop: Option<vision::Rect>) -> Result<Vec<Input<Self>>> {
        let ink = match self.ink {
            Ink::Auto => picture::Ink::Auto,
            Ink::Dark => picture::Ink::Dark,
            Ink::Light => picture::Ink::Light,
        };
        let reader = picture::Reader::new().rules(self.rules()?);
        let reader = reader.ink(ink).fill_holes(self.fill_holes).crop(crop);
        let input = |reading: Reading| {
            let input = self.input(reading.puzzle().clone())?;
            Ok(input.warned(reading.warnings()).seen_in(reading))
        };
        reader
            .read_all_bytes(bytes)?
            .into_iter()
            .map(input)
            .collect()
    }

    fn generate(&self, recipe: &Recipe, seed: u64, _: Budget) -> Result<Puzzle> {
        ensure!(
            self.area.is_none(),
            "a new figure takes no area; --piece-count sets a board's size"
        );
        let generator = Generator::new()
            .rules(self.rules()?)
            .difficulty(recipe.difficulty);
        Ok(generator
            .piece_count(recipe.piece_count)
            .seed(seed)
            .generate()?)
    }

    fn facts(puzzle: &Puzzle) -> Vec<String> {
        let mode = match puzzle.mode() {
            Mode::Any => "any-shape mode".to_owned(),
            mode => format!("{mode} mode"),
        };
        let mut facts = vec![mode, count(puzzle.pieces().len(), "piece")];
        if let Some(grid) = puzzle.grid() {
            facts.push(count(grid.board().cells().len(), "cell"));
            facts.push(size(grid.rows(), grid.columns()));
        }
        facts
    }

    fn time_limit(puzzle: &Puzzle) -> Duration {
        match puzzle.mode() {
            Mode::Any => ANY_SHAPE_TIME,
            _ => DEFAULT_TIME_LIMIT,
        }
    }

    fn solver(&self, setup: &Setup<'_>) -> Result<Solver> {
        setup.apply(Solver::new().seed(setup.seed).detail(self.detail))
    }

    fn verdict(&self, input: &Input<Self>, outcome: &Outcome<Arrangement, f64>) -> Verdict {
        let (mode, closeness) = (input.puzzle.mode(), Closeness::of(&input.puzzle, outcome));
        let mut verdict = match (outcome.status(), mode) {
            (Status::Solved, Mode::Any) => Verdict::solved(Proof::Found, "Best found"),
            (Status::Solved, _) => Verdict::solved(Proof::Proven, "Solved, and checked"),
            (Status::Stopped(Stop::Incomplete), _) if closeness == Closeness::Near => {
                let verdict = Verdict::solved(Proof::Open, "A near fit").adding(Some(LOOSE));
                verdict.in_brief(Status::Unsolvable, "near fit")
            }
            (Status::Stopped(Stop::Incomplete), Mode::Classic) => {
                let verdict = Verdict::solved(Proof::Open, "No fit").adding(Some(OTHER_MODES));
                verdict.in_brief(Status::Unsolvable, "no fit")
            }
            (status @ Status::Unsolvable, _) => {
                Verdict::unanswered(status).adding(tangram::obstacle(&input.puzzle))
            }
            (status, _) => Verdict::unanswered(status),
        };
        if let Some(shown) = Self::shown(outcome) {
            let overlap = 100.0 * shown.fit().iou;
            (verdict.details).insert(0, format!("the pieces overlap the figure by {overlap:.1}%"));
        }
        verdict.fields = json!({"fit": closeness.name()});
        if verdict.status == Status::Unsolvable {
            verdict.fields["reason"] = verdict.to_string().into();
        }
        verdict
    }

    fn shown(outcome: &Outcome<Arrangement, f64>) -> Option<&Arrangement> {
        outcome.solution().or(outcome.partial())
    }

    fn step(puzzle: &Puzzle, placement: &Placement) -> Step {
        let (name, piece) = (puzzle.name_of(placement), placement.piece);
        let flip = if draw::is_turned_over(puzzle, placement) {
            ", flipped"
        } else {
            ""
        };
        let swatch = Swatch::new(name, draw::symbol(puzzle, piece), draw::rgb(piece));
        swatch.step(format_args!("Place {}{flip}", name.replace('-', " ")))
    }

    fn hint(&self, input: &Input<Self>, setup: &Setup<'_>) -> Result<Advice<Self>> {
        let (puzzle, mut pieces) = (&input.puzzle, input.moves.clone());
        let advice = match self.solver(setup)?.hint(&input.position()?) {
            Ok(Some(Hint::Place(placement))) => {
                pieces.push(placement);
                let place = format!("Center it at {}.", center(&placement));
                Advice::make(input, placement, place)
            }
            Ok(Some(Hint::TakeBack(placement))) => {
                pieces.pop();
                let name = puzzle.name_of(&placement);
                Advice::say(format_args!(
                    "Take back {name}: the rest do not fit around these pieces"
                ))
            }
            Ok(_) => Advice::solved(),
            Err(HintError::Stopped(stop)) => Advice::failed(Some(stop), stop),
            Err(error) => Advice::failed(None, error),
        };
        Ok(advice.with(json!({"pieces": show::pieces_json(puzzle, &pieces)})))
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.pieces().len()
    }

    fn draw(position: &Position, next: Option<&Placement>) -> Svg {
        draw::position(position, next.copied())
    }

    fn draw_input(input: &Input<Self>) -> Result<Svg> {
        Ok(draw::board(&input.puzzle))
    }

    fn draw_answer(puzzle: &Puzzle, answer: &Arrangement, title: &str) -> Result<Svg> {
        Ok(draw::steps(puzzle, answer.placements(), title)?)
    }
}
