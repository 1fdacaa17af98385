//! The verbs and flags.

use std::path::PathBuf;

use akari::text::Format;
use akari::{Algorithm, Generator, Grade, Order, Symmetry};
use common::{Options, Source, by_name};

/// Solves, counts, explains and generates Akari (Light Up). With no verb, solves a built-in sample.
///
/// A FILE holds `# Start` blocks, Tatham IDs or saves, puzz.link URLs, pzprv3, janko or bare grids;
/// `-` is standard input. A link or a game ID, in quotes, may stand in place of a file.
/// Cells are named by row and column, from r1c1 at the top left.
#[derive(clap::Parser)]
#[command(name = "akari")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) verb: Option<Verb>,

    #[command(flatten)]
    pub(crate) options: Options,

    /// How to solve (default: learning); the others stop at 100,000 nodes unless told otherwise
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Algorithm>(Algorithm::NAMES))]
    pub(crate) algorithm: Option<Algorithm>,

    /// What backtracking and forward checking try first (default: hybrid)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Order>(Order::NAMES))]
    pub(crate) ordering: Option<Order>,
}

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Solve every puzzle, and say whether its solution is the only one; placed bulbs are ignored
    Solve(Files),
    /// Count the solutions exactly
    Count(Files),
    /// Print the solutions one after another
    List {
        #[command(flatten)]
        files: Files,
        /// The most to print for each puzzle
        #[arg(long, value_name = "N", default_value_t = 10)]
        limit: usize,
    },
    /// Find wrong bulbs, and give the grade and the redundant clues, or the clues that conflict
    Check(Files),
    /// Give the simplest next step from the bulbs and crosses in the file, and its reason
    Hint {
        #[command(flatten)]
        files: Files,
        /// Go on for this many steps, or until the puzzle is solved
        #[arg(long, value_name = "N", default_value_t = 1)]
        steps: usize,
    },
    /// Run every algorithm and ordering on each puzzle
    Compare {
        #[command(flatten)]
        files: Files,
        /// Print comma-separated values
        #[arg(long)]
        csv: bool,
    },
    /// Print the puzzles in another format; --out takes a text file, or draws them unsolved
    Convert {
        #[command(flatten)]
        files: Files,
        /// The format to write (default: blocks)
        #[arg(long, value_name = "FORMAT", value_parser = by_name::<Format>(Format::NAMES))]
        to: Option<Format>,
    },
    /// Make puzzles with one solution; --out takes a text file, or a .svg or .png to print
    Generate(Recipe),
}

#[derive(clap::Args)]
pub(crate) struct Files {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Files {
    pub(crate) fn sources(&self) -> Vec<Source> {
        let source = |path: &PathBuf| match path.to_str() {
            Some(text) if !path.exists() && is_link_or_id(text) => Source::inline(path, text),
            _ => Source::file(path),
        };
        self.files.iter().map(source).collect()
    }
}

fn is_link_or_id(text: &str) -> bool {
    let is_id = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '#']);
    is_id || text.contains("://") || (text.contains('?') && text.contains('/'))
}

#[derive(clap::Args)]
pub(crate) struct Recipe {
    /// Rows by columns, or one number for a square
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "10x10", value_parser = size)]
    size: (usize, usize),
    /// The reasoning that it needs: direct rules, one-step probing, chains, or cases (default: medium)
    #[arg(long, value_name = "NAME", value_parser = by_name::<Grade>(Grade::NAMES))]
    grade: Option<Grade>,
    /// The pattern of the walls (default: half-turn)
    #[arg(long, value_name = "NAME", value_parser = by_name::<Symmetry>(Symmetry::NAMES))]
    symmetry: Option<Symmetry>,
    /// The share of walls to start from
    #[arg(long, value_name = "PERCENT", default_value_t = 20)]
    walls: u8,
    /// How many to make, from consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) count: u64,
    /// The format to write (default: blocks)
    #[arg(long, value_name = "FORMAT", value_parser = by_name::<Format>(Format::NAMES))]
    pub(crate) to: Option<Format>,
}

impl Recipe {
    pub(crate) fn generator(&self) -> Generator {
        Generator::new()
            .size(self.size.0, self.size.1)
            .grade(self.grade.unwrap_or_default())
            .symmetry(self.symmetry.unwrap_or_default())
            .wall_percent(self.walls)
    }
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    (rows.parse().ok().zip(columns.parse().ok())).ok_or("expected a size such as 10 or 8x12")
}
