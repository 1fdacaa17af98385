//! The verbs and flags.

use std::path::PathBuf;

use color_flood::solve::Algorithm;
use color_flood::text::Format;
use color_flood::{Solver, Start, picture};
use common::{Options, by_name};

/// Reads a Flood-It board, finds the fewest moves, and plays them on a phone. With no verb, solves
/// a built-in sample.
///
/// A FILE is a screenshot (PNG, JPEG or WebP) or a text of boards; `-` is standard input. Rows and
/// columns are counted from 0.
#[derive(clap::Parser)]
#[command(name = "color_flood")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) verb: Option<Verb>,

    #[command(flatten)]
    pub(crate) options: Options,

    /// Where the flood starts: top-left, center or ROW,COLUMN (default: as the file says, or top-left)
    #[arg(long, global = true, value_name = "CELL")]
    pub(crate) start: Option<Start>,

    /// The number of colors in a screenshot or a new board
    #[arg(long, global = true, value_name = "N")]
    pub(crate) colors: Option<usize>,

    /// The moves allowed (default: as the file says; 22 for a screen of 12x12 in six colors)
    #[arg(long, global = true, value_name = "N")]
    pub(crate) move_limit: Option<u32>,

    /// The format of a text (default: told from its content)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Format>(Format::NAMES))]
    pub(crate) format: Option<Format>,

    /// How to search (default: layered)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Algorithm>(Algorithm::NAMES))]
    pub(crate) algorithm: Option<Algorithm>,

    /// The width of the beam algorithm
    #[arg(long, global = true, value_name = "N", default_value_t = 64)]
    width: usize,
}

impl Cli {
    pub(crate) fn solver(&self) -> Solver {
        Solver::new()
            .algorithm(self.algorithm.unwrap_or_default())
            .width(self.width)
    }

    pub(crate) fn picture_reader(&self) -> picture::Reader {
        picture::Reader::new()
            .start(self.start.unwrap_or_default())
            .colors(self.colors)
            .move_limit(self.move_limit)
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Find the fewest moves for every board in every file
    Solve {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Only tell whether N moves are enough, and how
        #[arg(long, value_name = "N")]
        within: Option<u32>,
    },
    /// Play the game on an Android phone's screen, through adb
    Play(PlayFlags),
    /// Print what was understood, as a grid to correct and solve; --out draws it
    Read {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Run every algorithm, each with the whole budget
    Compare {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print comma-separated values
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Show the next move only
    Hint { file: PathBuf },
    /// Make new boards, as text; if --out ends in .png or .jpg, as a screenshot
    Generate(GenerateFlags),
}

#[derive(clap::Args)]
pub(crate) struct PlayFlags {
    /// The adb program
    #[arg(long, value_name = "PATH", default_value = "adb")]
    pub(crate) adb: PathBuf,
    /// The phone, as `adb devices` lists it (default: the only one)
    #[arg(long)]
    pub(crate) serial: Option<String>,
    /// Read and solve, but tap nothing
    #[arg(long)]
    pub(crate) dry_run: bool,
    /// Time for each call of adb
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) adb_timeout: u64,
}

#[derive(clap::Args)]
pub(crate) struct GenerateFlags {
    /// The side of a square board, or `ROWSxCOLUMNS`
    #[arg(long, default_value = "12", value_parser = size)]
    pub(crate) size: (usize, usize),
    /// The moves allowed beyond the fewest
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub(crate) spare_moves: u32,
    /// How many to make, from consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) count: u64,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    rows.parse()
        .ok()
        .zip(columns.parse().ok())
        .ok_or("expected a size such as 14 or 10x16")
}
