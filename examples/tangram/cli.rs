//! The verbs and flags.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use common::{Options, by_name};
use tangram::generate::Difficulty;
use tangram::solve::Algorithm;
use tangram::{Mode, Solver};

/// Places tangram or pentomino pieces on a silhouette. With no verb, solves a built-in sample.
///
/// A FILE is a picture (PNG, JPEG or WebP), a grid of `#` and `.`, or an outline; `-` is standard
/// input. In any-shape mode the time limit is 2 seconds by default, and all of it is used.
#[derive(clap::Parser)]
#[command(name = "tangram")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) verb: Option<Verb>,

    #[command(flatten)]
    pub(crate) options: Options,

    #[command(flatten)]
    pub(crate) reading: ReadFlags,

    /// Use a built-in figure in place of a FILE. May be repeated
    #[arg(long = "sample", global = true, value_name = "NAME", value_parser = PossibleValuesParser::new(tangram::samples::names()))]
    pub(crate) samples: Vec<String>,

    /// How to search (default: corners, exact-cover or annealing, by mode)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Algorithm>(Algorithm::NAMES))]
    pub(crate) algorithm: Option<Algorithm>,

    /// For any shape, the extra weight of thin parts such as legs and tails; try 1
    #[arg(long, global = true, value_name = "WEIGHT", default_value_t = 0.0)]
    pub(crate) detail: f64,
}

impl Cli {
    pub(crate) fn solver(&self) -> Solver {
        Solver::new()
            .algorithm(self.algorithm)
            .seed(self.options.seed)
            .detail(self.detail)
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Place the pieces on every figure in every file
    Solve {
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Count a board's tilings
    Count {
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List a board's tilings
    List {
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Also list those that are turned or flipped copies of others
        #[arg(long)]
        all: bool,
        /// Stop after this many
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
        limit: u64,
    },
    /// Run each of the mode's algorithms, each with the whole budget
    Compare {
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print comma-separated values
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Show one more piece
    Hint {
        file: Option<PathBuf>,
        /// The pieces already placed: JSON with a `pieces` list, such as `hint --json` prints
        #[arg(long, value_name = "FILE")]
        placed: Option<PathBuf>,
    },
    /// Make new figures, as text; if --out ends in .png, as a picture
    Generate {
        /// How much of the pieces the outline hides
        #[arg(long, value_name = "NAME", default_value = "medium", value_parser = by_name::<Difficulty>(Difficulty::NAMES))]
        difficulty: Difficulty,
        /// Make a board from this many of the pieces (default: all)
        #[arg(long, value_name = "N")]
        piece_count: Option<usize>,
        /// How many to make, from consecutive seeds
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        count: u64,
    },
}

#[derive(clap::Args)]
pub(crate) struct ReadFlags {
    /// Make the figure from seven pieces, tile it with pentominoes, or resemble it (default:
    /// classic; thirteen for a text grid, `count` and `list`)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Mode>(Mode::NAMES))]
    pub(crate) mode: Option<Mode>,

    /// The figure's area, in cells or in squares of the small triangle's leg (default: inferred)
    #[arg(long, global = true, value_name = "N")]
    pub(crate) area: Option<f64>,

    /// Do not turn pieces over
    #[arg(long, global = true)]
    pub(crate) no_flips: bool,

    /// Your own pieces: a file with a line `piece NAME X,Y X,Y ...` for each
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) pieces: Option<PathBuf>,

    /// Which side of a picture is the figure
    #[arg(long, global = true, value_name = "NAME", default_value = "auto")]
    pub(crate) ink: Ink,

    /// Fill a picture's holes, which makes a line drawing solid
    #[arg(long, global = true)]
    pub(crate) fill_holes: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Ink {
    Auto,
    Dark,
    Light,
}
